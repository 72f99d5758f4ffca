//! Each limit of `docs/limits.md`, just under and just over, and the worst input below it.
//! `bridge_limits` has Carrel Bridge's, and `in_part` those past which something is cut.

use std::{io::Write, net::TcpStream};

use carrel_common::{Error, api, text::read_json};
use carrel_demo::{Dialect, Library};
use serde_json::{Value, json};

use crate::{bench::*, capped::capped};

const PAPER: &str = "ARTBAS22";
const NOTE: &str = "NTREAD22";

/// `proposal` is taken at `limit`. At one more it is refused, in words that give the limit, and the first still waits.
#[track_caller]
pub fn at_limit(bench: &Bench, limit: usize, proposal: impl Fn(usize) -> Value) -> Value {
    let report = bench.try_propose(proposal(limit)).unwrap();
    let waiting = bench.inbox();
    assert_refused(bench.try_propose(proposal(limit + 1)), &limit.to_string());
    assert!(bench.inbox() == waiting && waiting.last().unwrap() == &report["id"]);
    report
}

#[track_caller]
pub fn assert_refused(outcome: Result<Value, Error>, cause: &str) {
    let error = outcome.map(drop).unwrap_err();
    assert!(error.message.contains(cause) && !error.hint.is_empty(), "{error}");
}

/// With every row ticked, also those that a warning has unticked.
#[track_caller]
pub fn assert_applies(bench: &Bench, report: &Value) {
    let id = report["id"].as_str().unwrap();
    let rows = bench.report(id)["rows"].as_array().unwrap().len();
    bench.tick(id, &Vec::from_iter(0..rows), true);
    assert_eq!(bench.apply(id)["state"], "applied", "{}", report["title"]);
}

/// Text of `units` UTF-16 units, but of about half as many characters.
pub fn astral(units: usize) -> String {
    "🌱".repeat(units / 2) + &"x".repeat(units % 2)
}

/// A note of `units` UTF-16 units, with its markup.
pub fn paragraph(units: usize) -> String {
    format!("<p>{}</p>", astral(units - "<p></p>".len()))
}

pub fn set_note(html: &str) -> Value {
    json!({"operation": "note.update", "note": NOTE, "content": html})
}

fn payload(value: Value) -> Value {
    json!({"operation": "note.upsertPayload", "note": NOTE, "payloadType": "data", "payload": value})
}

fn nested(depth: usize, inner: Value) -> Value {
    (0..depth).fold(inner, |inner, _| Value::Array(vec![inner]))
}

#[test]
fn the_longest_values_are_written_whole() {
    capped(256, 20, || {
        let bench = Bench::on(Dialect::V2B);
        let reports = [
            at_limit(&bench, 4_000, |units| set_fields(PAPER, json!({"title": astral(units)}))),
            at_limit(&bench, 200, |units| add_tag(&[PAPER], &astral(units))),
            at_limit(&bench, 50_000, |units| set_note(&paragraph(units))),
            at_limit(
                &bench,
                255,
                |units| json!({"operation": "collection.create", "name": astral(units)}),
            ),
            at_limit(&bench, 50, |count| {
                let paper = json!({"title": "Moss", "authors": vec!["Ada Okafor"; count]});
                json!({"operation": "literature.ingest", "paper": paper, "collection": "CLTHESIS"})
            }),
            at_limit(&bench, 1_000, |length| {
                let paper = json!({"title": "Peat", "url": format!("{:a<length$}", "https://example.org/")});
                json!({"operation": "literature.ingest", "paper": paper, "collection": "CLTHESIS"})
            }),
            at_limit(&bench, 100, |count| {
                let had = Library::sample().tags(1, "ARTFUNG2").len();
                json!({"operation": "item.addTags", "items": "ARTFUNG2", "tags": (had..count).collect::<Value>()})
            }),
        ];
        reports.iter().for_each(|report| assert_applies(&bench, report));
        assert_eq!(bench.field(PAPER, "title"), astral(4_000));
        assert!(bench.has_tag(PAPER, &astral(200)));
        assert_eq!(bench.host.library().note(1, NOTE), paragraph(50_000));
    });
}

#[test]
fn what_an_older_host_would_cut_is_refused() {
    capped(256, 20, || {
        let bench = Bench::on(Dialect::V2A);
        at_limit(
            &bench,
            200,
            |units| json!({"operation": "collection.create", "name": astral(units)}),
        );
        for (name, limit) in [("payloadType", 120), ("noteKind", 80)] {
            at_limit(&bench, limit, |length| {
                let mut change = payload(json!({}));
                change[name] = json!("x".repeat(length));
                change
            });
        }
        let bench = Bench::new();
        for name in ["venue", "title"] {
            at_limit(
                &bench,
                500,
                |units| json!({"operation": "literature.ingest", "paper": {"doi": "10.5555/x", name: astral(units)}}),
            );
        }
    });
}

#[test]
fn the_words_around_a_job_are_kept_whole() {
    capped(256, 20, || {
        let bench = Bench::new();
        for (name, limit) in [("title", 300), ("reason", 10_000), ("operationId", 200)] {
            let report = at_limit(
                &bench,
                limit,
                |length| json!({name: "🌱".repeat(length), "changes": [add_tag(&[PAPER], name)]}),
            );
            assert!(name == "operationId" || report[name] == "🌱".repeat(limit));
        }
        let start = |length| bench.try_agent("task_start", json!({"request": "🌱".repeat(length)}));
        assert_refused(start(10_001), "10000");
        let task = start(10_000).unwrap();
        let finish = |length| {
            bench.try_agent(
                "task_finish",
                json!({"id": task["id"], "status": "canceled", "summary": "🌱".repeat(length)}),
            )
        };
        assert_refused(finish(10_001), "10000");
        assert!(
            [&task["request"], &finish(10_000).unwrap()["summary"]]
                == [&json!("🌱".repeat(10_000)); 2]
        );
    });
}

#[test]
fn an_undo_takes_a_thousand_proposals() {
    capped(256, 20, || {
        let bench = Bench::new();
        let id = bench.run(add_tag(&[PAPER], "x"))["id"].take();
        let undo = |count| bench.try_window("Undo", json!({"ids": vec![&id; count], "rows": []}));
        assert_refused(undo(1_001), "1000 proposals");
        undo(1_000).unwrap();
        assert_eq!(bench.inbox().len(), 1);
    });
}

#[test]
fn one_item_can_have_all_the_rows_of_a_proposal() {
    capped(512, 60, || {
        let bench = Bench::new();
        let tags = |count| json!({"operation": "item.addTags", "items": PAPER, "tags": (0..count).collect::<Value>()});
        let report = at_limit(&bench, 50_000, tags);
        let id = report["id"].as_str().unwrap();
        assert_eq!(bench.report(id)["rows"][49_999]["proposed"], "49999");
        assert_eq!(bench.view(id)["plan"]["calls"], 500);
    });
}

#[test]
fn a_short_change_cannot_ask_for_endless_text() {
    capped(512, 30, || {
        let bench = Bench::new().with_bridge();
        // 32 MiB is 16,384 times this line. The rows are one and the same, so one is stored.
        let lines = |count| json!({"operation": "item.appendExtra", "items": vec![PAPER; count], "line": "x".repeat(2_048)});
        bench.propose(lines(16_384));
        assert_refused(bench.try_propose(lines(16_385)), "32 MiB");
        let indented = payload(nested(90, json!(vec![0; 200_000])));
        assert_refused(bench.try_propose(indented), "32 MiB");
    });
}

#[test]
fn lines_for_extra_are_refused_at_the_first_that_is_too_many() {
    let line = |n| json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": format!("{n:0999}")});
    assert_refused(Bench::on(Dialect::V2B).try_propose(job((0..9).map(line))), "Change 4");
}

#[test]
fn a_payload_fills_the_hosts_request() {
    capped(256, 30, || {
        let bench = Bench::on(Dialect::V2A);
        let of_size = |bytes: usize| payload(json!("x".repeat(bytes - 2)));
        assert_refused(bench.try_propose(of_size((1 << 20) - 999)), "1 MiB");
        let report = bench.run(of_size((1 << 20) - 1_000));
        assert_eq!(
            report["state"],
            "applied",
            "{} {:.200}",
            report["rows"][0]["problem"],
            report["rows"][0]["actual"].to_string()
        );
    });
}

#[test]
fn a_request_is_bounded_in_size_and_values() {
    capped(768, 30, || {
        let bench = Bench::new();
        let mut request =
            json!({"method": "propose", "wait_seconds": 0, "proposal": add_tag(&[PAPER], "x")})
                .to_string();
        request += &" ".repeat((16 << 20) - request.len());
        assert_eq!(
            bench.json("POST", api::PATH, &[], request.as_bytes()).unwrap()["state"],
            "pending"
        );

        let values = |count: usize| {
            let request = format!(r#"{{"capability": [{}0]}}"#, "0,".repeat(count - 3));
            bench.json("POST", "/bridge/v1/call", &[], request.as_bytes())
        };
        assert_refused(values(1_000_000), "capability must be a name");
        assert_refused(values(1_000_001), "1000000 values");
        let twice = br#"{"capability": "topics.list", "input": {"limit": 1, "limit": 2}}"#;
        assert_refused(bench.json("POST", "/bridge/v1/call", &[], twice), "“limit” appears twice");
    });
}

#[test]
fn the_largest_upload_reaches_zotero() {
    capped(256, 20, || {
        let bench = Bench::on(Dialect::V1Late);
        // One byte more is refused by its header, whatever the route: see `gateway`.
        let sent = bench.json("POST", "/bridge/v1/files/upload", &[], &vec![0; 16 << 20]);
        assert_eq!(sent.unwrap()["file"]["size"], 16 << 20);
    });
}

#[test]
fn the_deepest_request_is_still_read_from_the_ledger_and_the_evidence() {
    capped(256, 20, || {
        let mut bench = Bench::on(Dialect::V2A);
        let task = bench.agent("task_start", json!({"request": "Go deep"}))["id"].take();
        bench.task = task.as_str().map(str::to_owned);
        // The request and its input are two of the levels.
        let held = |depth: usize| json!({"deep": nested(depth - 2, json!(0))});
        let takes_any_input = "debug.synthesis.cleanInstallReset";
        assert_refused(bench.try_call(takes_any_input, held(101)), "100 levels");
        let id = bench.call(takes_any_input, held(100))["id"].take();
        bench.try_call("library.list_items", json!({"cursor": nested(98, json!(0))})).ok();
        bench.agent("task_show", json!({"id": task}));
        bench.restart();
        assert_eq!(bench.report(id.as_str().unwrap())["state"], "pending");
        bench.agent("task_finish", json!({"id": task, "status": "canceled", "summary": "Deep."}));
        let bundle = bench.home.root().join("evidence").join(task.as_str().unwrap());
        for folder in ["proposals", "reads"] {
            let file = std::fs::read_dir(bundle.join(folder)).unwrap().next().unwrap().unwrap();
            assert!(
                read_json::<Value>(&file.path()).unwrap().to_string().contains(&"[".repeat(98))
            );
        }
    });
}

#[test]
fn the_last_free_connection_is_served_and_the_next_is_told_why_not() {
    capped(256, 20, || {
        let bench = Bench::new();
        let id = bench.propose(add_tag(&[PAPER], "x"));
        let wait = json!({"method": "wait", "id": id, "timeout_seconds": 600}).to_string();
        let head = format!(
            "POST {} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {}",
            api::PATH,
            bench.token()
        );
        let waiter = || {
            let mut socket = TcpStream::connect(&bench.origin()["http://".len()..]).unwrap();
            write!(socket, "{head}\r\nContent-Length: {}\r\n\r\n{wait}", wait.len()).unwrap();
            socket
        };
        let ask = || bench.try_agent("wait", json!({"id": id, "timeout_seconds": 0}));
        let mut waiters: Vec<_> = (0..255).map(|_| waiter()).collect();
        eventually("the 256th is served", || ask().is_ok());
        // The place of a request that has been answered is free a moment later.
        eventually("the 257th is refused", || {
            waiters.push(waiter());
            ask().is_err_and(|error| error.message.contains("256 requests"))
        });
        assert!(waiters.len() < 260);
        drop(waiters);
        eventually("there is room again", || ask().is_ok_and(|it| it["state"] == "pending"));
    });
}

#[test]
#[ignore = "reads 10,000 pages"]
fn all_follows_its_last_page_and_no_further() {
    capped(256, 90, || {
        let bench = Bench::new();
        let read = |pages: usize| {
            bench.host.with_library(|library| library.set_note(1, NOTE, &"x".repeat(pages)));
            let input = json!({"key": NOTE, "format": "html", "maxChars": 1});
            bench.try_agent(
                "call",
                json!({"operation": "library.get_note_detail", "input": input, "all": true}),
            )
        };
        assert_eq!(read(5_000).unwrap()["data"]["content"], "x".repeat(5_000));
        assert_refused(read(5_001), "5000 pages");
    });
}

#[test]
fn text_that_zotero_would_strip_is_stripped_in_one_pass() {
    capped(256, 30, || {
        let bench = Bench::new();
        let wrapped =
            r#"<div class="zotero-note znv1">"#.repeat(30_000) + "Moss" + &"</div>".repeat(30_000);
        let padded = format!("{}moss", " ".repeat(1 << 20));
        let report = bench.try_propose(job([
            set_note(&wrapped),
            set_fields(PAPER, json!({"date": "2020-03-00 ".repeat(50_000) + "March"})),
            add_tag(&[PAPER; 5_000], &padded),
        ]));
        assert_eq!(column(&report.unwrap(), "proposed"), json!(["Moss", "March", "moss"]));
    });
}

/// What the window shows when the note goes from `old` to `new`.
fn prose(bench: &Bench, old: &str, new: &str) -> String {
    bench.host.with_library(|library| library.set_note(1, NOTE, old));
    bench.row(&bench.propose(set_note(new)), 0)["prose"].as_str().unwrap().to_owned()
}

#[test]
fn a_note_nested_too_deep_is_shown_as_its_source() {
    capped(256, 20, || {
        let bench = Bench::new();
        let shown = |depth| prose(&bench, "", &("<div>".repeat(depth) + "Moss"));
        assert!(shown(100).starts_with(&("<div>".repeat(100) + "<ins>Moss</ins>")));
        assert_eq!(shown(101), format!("<pre><ins>{}Moss</ins></pre>", "&lt;div&gt;".repeat(101)));
    });
}

#[test]
fn a_note_that_parses_to_over_ten_times_its_length_is_shown_as_its_source() {
    capped(256, 20, || {
        let bench = Bench::new();
        // The link is most of the note, and is made again in each paragraph.
        let link = format!("<p><a href=\"https://example.org/{}\">", "a".repeat(5_000));
        let is_source = |times: usize| {
            prose(&bench, "", &(link.clone() + &"<p>x".repeat(times - 1))).starts_with("<pre>")
        };
        assert_eq!([9, 11].map(is_source), [false, true]);
    });
}

#[test]
fn the_worst_notes_cost_no_more_than_their_length() {
    capped(256, 60, || {
        let bench = Bench::new();
        let unclosed: String = (0..90).map(|number| format!("<b id={number}>")).collect();
        for (start, repeated) in [
            (String::new(), "<div>"),
            (format!("<p>{unclosed}"), "<p>x"),
            (format!("<p><a href=\"https://example.org/{}\">", "a".repeat(25_000)), "<p>x"),
            (String::new(), "<table><td>"),
            ("<p>".to_owned(), "x"),
            ("<p>".to_owned(), "🇯🇵"),
            ("<p>e".to_owned(), "\u{301}"),
        ] {
            let html = start.clone()
                + &repeated.repeat((49_990 - start.len()) / repeated.encode_utf16().count());
            let page = prose(&bench, "<p>Before</p>", &format!("{html} After"));
            assert!(
                page.contains("After") && page.len() < html.len() * 10,
                "{repeated}: {}",
                page.len()
            );
        }
        let every_other = |word: &str| {
            (0..4_000).fold("<p>".to_owned(), |all, at| all + &format!("w{at} a b {word} "))
        };
        assert!(prose(&bench, &every_other("x"), &every_other("y")).contains("w3999"));
    });
}
