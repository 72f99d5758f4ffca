//! What `docs/limits.md` says is shown or kept in part: all of it at the limit, and less just past it.

use std::{
    fs,
    time::{Duration, SystemTime},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use carrel_common::text::read_json;
use carrel_demo::{Dialect, Item, Library, TagKind};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    bench::*,
    capped::capped,
    errands::{each, selection},
};

const PAPER: &str = "ARTBAS22";

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

/// Reads that can be told apart by their numbers.
fn search(bench: &Bench, numbers: impl Iterator<Item = usize>) {
    numbers.for_each(|number| {
        drop(bench.call("library.search_items", json!({"query": format!("#{number}#")})))
    });
}

#[track_caller]
fn assert_spans(facts: &Value, first: usize, last: usize) {
    assert_eq!(length(facts), last - first + 1);
    for (index, number) in [(0, first), (last - first, last)] {
        let about = facts[index]["about"].to_string();
        assert!(about.contains(&format!("#{number}#")), "{about}");
    }
}

/// Ends the task, and answers the reads in its evidence.
fn recorded_reads(bench: &Bench) -> Value {
    bench.finish("canceled");
    let folder = bench.home.evidence_dir().join(bench.task.as_ref().unwrap()).join("reads");
    let files = (1..).map(|n| read_json::<Vec<Value>>(&folder.join(format!("{n:03}.json"))));
    files.map_while(Result::ok).flatten().collect()
}

/// Opens a task's bundle of this one file in the window, and answers its id.
fn open_bundle(bench: &Bench, role: &str, name: &str, bytes: &[u8]) -> Value {
    let (input, bundle) = (bench.folder.path().join("input.json"), bench.choose("evidence.json"));
    let description = json!({
        "producer": {"surfaceVersion": "0.3.1", "cliVersion": "0.3.0"},
        "operation": {"kind": "search", "command": ["carrel"]},
        "subjects": [],
        "artifacts": [
            {"path": "task.json", "role": "task", "mediaType": "application/json"},
            {"path": name, "role": role, "mediaType": "application/octet-stream"},
        ],
        "writeback": {"state": "not-requested"},
    });
    fs::write(&input, description.to_string()).unwrap();
    let task = json!({"request": "Tag", "agent": "Tagger", "status": "completed", "startedAt": "2026-03-14T09:26:00Z"});
    fs::write(input.with_file_name("task.json"), task.to_string()).unwrap();
    fs::write(input.with_file_name(name), bytes).unwrap();
    carrel_evidence::build(&input, &bundle, &|_| {}).unwrap();
    bench.window("PickBundle", json!({}));
    bench.window("OpenedBundles", json!({}))[0]["id"].take()
}

/// The record of a run that added this many tags.
fn run_document(changes: usize) -> String {
    let change = |number: usize| {
        json!({"item": "1:ARTBAS22", "itemTitle": "Moss", "kind": "tag", "name": number.to_string(), "label": "Tag",
               "before": {"state": "known", "value": ""}, "after": {"state": "known", "value": number.to_string()}})
    };
    let run = json!({
        "at": "2026-03-14T09:26:53Z", "proposal": "p1", "title": "Tag", "operation": "workflow.submit", "handles": [],
        "state": "succeeded", "progress": "compared", "items": 1, "results": [], "remarks": [],
        "changes": (0..changes).map(change).collect::<Value>(),
    });
    run.to_string()
}

#[test]
fn an_ingests_match_is_looked_for_in_thirty_pages() {
    capped(256, 60, || {
        let paper = |doi| Item::new("journalArticle").with_field("DOI", doi);
        let mut library = Library::default();
        // A page of this dialect has 100 items.
        (1..3_000).for_each(|_| _ = library.add(paper("")));
        library.add(paper("10.5555/last"));
        let bench = Bench::with(library, Dialect::V1Late);
        let forecasts = |dois: [&str; 2]| {
            let ingest = |doi| json!({"operation": "literature.ingest", "paper": {"title": doi, "doi": doi}});
            let id = bench.propose(job(dois.map(ingest)));
            [0, 1].map(|row| bench.row(&id, row).to_string())
        };
        let [last, absent] = forecasts(["10.5555/last", "10.5555/absent"]);
        assert!(last.contains("by its DOI"), "{last}");
        assert!(absent.contains("No item has this title, or this identifier"), "{absent}");

        bench.host.with_library(|library| _ = library.add(paper("10.5555/beyond")));
        let [last, beyond] = forecasts(["10.5555/last", "10.5555/beyond"]);
        assert!(last.contains("by its DOI"), "{last}");
        assert!(beyond.contains("Not every item could be checked"), "{beyond}");
    });
}

#[test]
fn five_hundred_items_are_compared_around_a_run() {
    capped(256, 60, || {
        let mut library = Library::default();
        let keys: Vec<_> = (0..501).map(|_| library.add(Item::new("book")).key.clone()).collect();
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        let mut bench = Bench::with(library, Dialect::V1Early);
        bench.host.set_workflow_pace(None);
        bench.start_task("Check them all", None);
        let submit = |keys| {
            bench.call_approved(
                "workflow.submit",
                json!({"workflowId": "mark-checked", "selection": selection(keys)}),
            )
        };
        submit(&keys);
        (0..3).for_each(|_| bench.host.step_workflows());
        assert!(bench.has_tag(keys[500], "checked"));
        let changed = || each(&bench.show_task()["runs"][0]["changes"], "item");
        eventually("the changes are seen", || length(&changed()) >= 500);
        assert_eq!(changed(), keys[..500].iter().map(|key| format!("1:{key}")).collect::<Value>());

        submit(&keys[..500]);
        let runs = bench.show_task()["runs"].take();
        assert_eq!(each(&runs, "items"), json!([500, 500]));
        assert_eq!(each(&runs, "remarks"), json!([["Not compared: 1 more item."], []]));
    });
}

#[test]
fn an_answer_over_a_mebibyte_is_kept_as_its_size_and_digest() {
    capped(256, 30, || {
        let mut bench = Bench::new();
        bench.start_task("List the books", None);
        // The host cuts long values, so 6,000 tags share the padding.
        let read = |padding: usize| {
            let mut library = Library::default();
            for first in (0..6_000).step_by(100) {
                let mut book = Item::new("book");
                for at in first..first + 100 {
                    let tag = format!("{at}{}", "x".repeat((padding + at) / 6_000));
                    book.tags.insert(&tag, TagKind::Manual);
                }
                library.add(book);
            }
            bench.host.with_library(|held| *held = library);
            // A stock tool gets an answer of any size.
            let call = json!({"capability": "library.list_items", "input": {}}).to_string();
            bench.json("POST", "/bridge/v1/call", &[], call.as_bytes()).unwrap()["data"].take()
        };
        let room = (1 << 20) - read(0).to_string().len();
        let [whole, larger] = [room, room + 1].map(read);
        assert_eq!(whole.to_string().len(), 1 << 20);
        let reads = recorded_reads(&bench);
        assert!(reads[1]["answer"] == whole && reads[2]["answer"].is_null());
        assert_eq!(reads[2]["answerBytes"], (1 << 20) + 1);
        assert_eq!(reads[2]["answerSha256"], hex::encode(Sha256::digest(larger.to_string())));
    });
}

#[test]
fn the_latest_calls_outside_a_task_are_kept_without_their_answers() {
    capped(256, 60, || {
        let bench = Bench::with(Library::default(), Dialect::V1Early);
        let ledger = rusqlite::Connection::open(bench.home.ledger_file()).unwrap();
        for (numbers, oldest) in [(1..=2_000, 1), (2_001..=2_001, 2)] {
            search(&bench, numbers.clone());
            let tasks = bench.window("Tasks", json!({"text": "", "finished": false, "limit": 1}));
            let shown = bench.agent("task_show", json!({"id": tasks["entries"][0]["id"]}));
            assert_eq!(shown["factCount"], 2_000);
            let sql = "SELECT json_group_array(json(fact) ORDER BY seq), count(content) FROM facts";
            let (facts, answers): (String, u32) =
                ledger.query_row(sql, [], |row| row.try_into()).unwrap();
            assert_spans(&facts.parse().unwrap(), oldest, *numbers.end());
            assert_eq!(answers, 0);
        }
    });
}

#[test]
fn a_task_shows_its_latest_calls_and_its_evidence_has_all() {
    capped(256, 20, || {
        let mut bench = Bench::with(Library::default(), Dialect::V1Early);
        bench.start_task("Search and search", None);
        search(&bench, 1..=200);
        assert_spans(&bench.show_task()["facts"], 1, 200);
        search(&bench, 201..=201);
        assert_spans(&bench.show_task()["facts"], 2, 201);
        assert_eq!(bench.show_task()["factCount"], 201);
        assert_spans(&recorded_reads(&bench), 1, 201);
    });
}

#[test]
fn the_copy_of_an_upload_is_kept_for_a_week() {
    capped(256, 20, || {
        let mut bench = Bench::on(Dialect::V1Late);
        let copies = [7 * 24 - 1, 7 * 24 + 1].map(|hours: u64| {
            let sent =
                bench.json("POST", "/bridge/v1/files/upload", &[], &hours.to_le_bytes()).unwrap();
            let copy =
                bench.home.uploads_dir().join(&sent["file"]["sha256"].as_str().unwrap()[7..]);
            let then = SystemTime::now() - Duration::from_secs(hours * 3600);
            fs::File::options().write(true).open(&copy).unwrap().set_modified(then).unwrap();
            copy
        });
        bench.restart();
        assert_eq!(copies.map(|copy| copy.exists()), [true, false]);
    });
}

#[test]
fn a_thousand_recorded_changes_of_a_proposal_or_run_are_shown() {
    capped(256, 30, || {
        let mut bench = Bench::new();
        for (count, left_out) in [(1_000, ""), (1_001, "1 more change is listed in report.html.")] {
            let task = bench.start_task("Tag it", None);
            let id = bench.propose(json!({"operation": "item.addTags", "items": PAPER, "tags": (0..count).collect::<Value>()}));
            bench.finish("canceled");
            let file = bench.home.evidence_dir().join(format!("{task}/proposals/{id}.json"));
            assert_eq!(length(&read_json::<Value>(&file).unwrap()["rows"]), count);
            let run = open_bundle(&bench, "run", "run.json", run_document(count).as_bytes());
            for id in [json!(task), run] {
                let shown = bench.story(id.as_str().unwrap())["proposals"][0].take();
                let rows = length(&shown["items"][0]["rows"]);
                assert_eq!((rows, &shown["remark"]), (1_000, &json!(left_out)));
            }
        }
    });
}

#[test]
fn a_document_too_long_to_read_is_still_named_as_disclosed() {
    capped(512, 30, || {
        let (bench, run) = (Bench::new(), run_document(1));
        let of_size = |size: usize| {
            open_bundle(
                &bench,
                "run",
                "run.json",
                (run.clone() + &" ".repeat(size - run.len())).as_bytes(),
            )
        };
        let shown = |id: &Value| length(&bench.story(id.as_str().unwrap())["proposals"]);
        assert_eq!(shown(&of_size(64 << 20)), 1);
        let id = of_size((64 << 20) + 1);
        assert_eq!(
            bench.window("Disclosure", json!({"id": id})),
            json!({"items": [], "others": ["run.json"]})
        );
        assert_eq!(shown(&id), 0);
    });
}

#[test]
fn a_preview_cuts_long_text_and_leaves_out_a_large_image() {
    capped(256, 30, || {
        let bench = Bench::new();
        let preview = |bytes: &[u8]| {
            bench.window(
                "Preview",
                json!({"id": open_bundle(&bench, "record", "file", bytes), "name": "file"}),
            )
        };
        let start = "x".repeat(199_997);
        for (end, kept) in [("abc", "abc"), ("abcd", "abc"), ("苔", "苔"), ("🌱", "")] {
            let expected =
                json!({"kind": "text", "text": format!("{start}{kept}"), "cut": end != kept});
            assert!(preview(format!("{start}{end}").as_bytes()) == expected, "{end}");
        }
        let mut image = b"\x89PNG".to_vec();
        image.resize(8 << 20, 0);
        assert!(preview(&image)["base64"] == BASE64_STANDARD.encode(&image));
        image.push(0);
        assert_eq!(preview(&image)["kind"], "none");
    });
}

#[test]
fn a_search_ignores_its_twenty_fifth_word() {
    capped(256, 20, || {
        let mut bench = Bench::new();
        bench.start_task("Tidy", None);
        bench.propose(add_tag(&[PAPER], "moss"));
        for (words, found) in [(24, 0), (25, 1)] {
            let text = |word: &str| format!("{word} ").repeat(words - 1) + "absent";
            let history = bench.window("History", json!({"query": {"text": text("moss")}}));
            let tasks =
                bench.window("Tasks", json!({"text": text("tidy"), "finished": false, "limit": 9}));
            assert_eq!([history, tasks].map(|page| length(&page["entries"])), [found; 2]);
        }
    });
}
