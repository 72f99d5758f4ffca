//! The window gets the desk's words in its language, and nobody else's words are touched.

use std::{collections::HashSet, fs, path::Path};

use carrel_demo::{Dialect, Fault};
use carrel_doors::language::Language::{self, English, Japanese, SimplifiedChinese};
use regex::Regex;
use serde_json::{Value, json};

use crate::{
    bench::{Bench, add_tag, job, new_note, set_fields},
    errands::{each, selection},
    librarian::{COPY, KEEPER, import, merge, showcase},
    messages::messages,
};

/// The members of views that hold only the desk's words.
const OURS: [&str; 18] = [
    "/agent",
    "/agents",
    "/card/kind",
    "/card/library",
    "/cautions/text",
    "/facts/about",
    "/facts/error",
    "/hint",
    "/label",
    "/lacks",
    "/libraries",
    "/message",
    "/missing",
    "/others",
    "/outcome",
    "/parts",
    "/problem",
    "/run/title",
];

fn speak(bench: &Bench, language: Language) {
    *bench.dialogs.1.lock().unwrap() = language;
}

/// Everything that the window can draw, by the command that answers it.
fn every_view(bench: &Bench) -> Vec<(&'static str, Value)> {
    let mut all = Vec::new();
    let mut ask = |command, arguments| {
        let view = bench.try_window(command, arguments).unwrap_or_else(|error| json!(error));
        all.push((command, view.clone()));
        view
    };
    for command in ["Overview", "Connections", "Agents", "Journeys", "TaskFiles", "Keys"] {
        ask(command, json!({}));
    }
    for entry in ask("History", json!({"query": {"text": ""}}))["entries"].as_array().unwrap() {
        let view = ask("Proposal", json!({"id": entry["id"]}));
        let rows: Vec<_> = (0..view["statuses"].as_array().unwrap().len()).collect();
        ask("Rows", json!({"id": entry["id"], "rows": rows, "source": false}));
    }
    let tasks = ask("Tasks", json!({"text": "", "finished": false, "limit": 50}));
    for task in tasks["entries"].as_array().unwrap() {
        for command in ["Task", "Bundle", "Disclosure", "CompareWithZotero"] {
            ask(command, json!({"id": task["id"]}));
        }
    }
    all
}

fn strings<'a>(path: String, value: &'a Value, found: &mut Vec<(String, &'a str)>) {
    match value {
        Value::String(text) if !text.is_empty() => found.push((path, text)),
        Value::Array(all) => all.iter().for_each(|each| strings(path.clone(), each, found)),
        Value::Object(all) => {
            all.iter().for_each(|(name, each)| strings(format!("{path}/{name}"), each, found))
        }
        _ => {}
    }
}

/// What is ours has East Asian letters, and no sentence of ours is left anywhere else.
#[track_caller]
fn assert_no_english(bench: &Bench) {
    assert_no_english_but(bench, &[]);
}

#[track_caller]
fn assert_no_english_but(bench: &Bench, paths: &[&str]) {
    // These are for programs. The window draws the view's own agent and request, and no diagnostics.
    let undrawn = ["Task/report/agent", "Task/report/request", "Bundle/story/diagnostics/message"];
    let translated = Regex::new(r"[\p{Han}\p{Hiragana}\p{Katakana}]|^[A-Z0-9-]+$").unwrap();
    let english: HashSet<_> = messages(English).into_values().collect();
    for language in [Japanese, SimplifiedChinese] {
        speak(bench, language);
        let (views, mut found) = (every_view(bench), Vec::new());
        views.iter().for_each(|(command, view)| strings(command.to_string(), view, &mut found));
        assert!(found.len() > 300);
        found.retain(|(path, _)| !undrawn.contains(&&**path) && !paths.contains(&&**path));
        found.retain(|(path, text)| match OURS.iter().any(|member| path.ends_with(member)) {
            true => !translated.is_match(text),
            // A manual's commands and advice are written for agents.
            false if path.starts_with("Journeys/branches") => false,
            false => text.contains(' ') && english.contains(*text),
        });
        assert_eq!(found, [], "{language:?}");
    }
    speak(bench, English);
}

#[test]
fn reviews_failures_and_undos_leave_no_english() {
    let mut bench = Bench::new();
    bench.start_task("Tidy up", Some("concrete-writeback"));
    bench.call("library.search_items", json!({"query": "peat"}));
    bench.call("library.get_item_notes", json!("ARTBAS22"));
    bench.call("topics.list", json!({}));
    bench.try_call("library.get_item_detail", json!("1:ZZZZ2222")).unwrap_err();
    let tagged = bench.run(add_tag(&["ARTBAS22", "3:GRPRDN22", "ARTFUNG2"], "x"));
    bench.undo(&tagged);
    bench.host.inject(Fault::SaveFails(1));
    let failed = bench.run(set_fields("ARTPEAT2", json!({"volume": "99", "pages": "1-2"})));
    bench.window("ReviewAgain", json!({"id": failed["id"]}));
    let paper = json!({"title": "New", "authors": ["A. Oda"], "doi": "10.5555/new"});
    bench.propose(job([
        set_fields("ARTBAS22", json!({"extra": "unseen", "title": "Sol ??"})),
        new_note("ARTPEAT2", "<p>New</p><script>x()</script>"),
        json!({"operation": "note.update", "note": "NTREAD22", "content": "<p>Gone</p>"}),
        json!({"operation": "literature.ingest", "paper": paper}),
    ]));
    assert_no_english(&bench);

    bench.finish("failed");
    let evidence = bench.home.evidence_dir().join(bench.task.take().unwrap());
    bench.propose(add_tag(&["ARTPEAT2"], "outside"));
    assert_no_english(&bench);

    fs::write(evidence.join("report.html"), "altered").unwrap();
    fs::write(evidence.join("stray.txt"), "").unwrap();
    bench.host.stop();
    bench.window("CheckConnection", json!({"id": "plugin"}));
    assert_no_english(&bench);
}

#[test]
fn runs_and_operations_leave_no_english() {
    let mut bench = Bench::on(Dialect::V2B);
    bench.start_task("Suggest tags", None);
    let item = json!({"libraryId": 1, "key": "BKSTATS2"});
    bench.run(json!({"operation": "trash.setItemsState", "itemRefs": [item], "state": "trashed"}));
    let profile = json!({"backendId": carrel_demo::BACKEND_ID});
    let input = json!({"workflowId": "suggest-tags", "selection": selection(&["ARTPEAT2"]), "providerProfile": profile});
    bench.call_approved("workflow.submit", input);
    let handles = bench.run_once("state", "waiting")["handles"].take();
    assert_no_english(&bench);

    let step = handles.as_array().unwrap().iter().find(|it| it["kind"] == "skillRunId").unwrap();
    bench.call_approved("skill_run.reply", json!({"skillRunId": step["value"], "message": "bog"}));
    bench.run_once("progress", "compared");
    bench.finish("completed");
    assert_no_english(&bench);
}

#[test]
fn a_librarians_chores_leave_no_english() {
    let mut bench = showcase();
    bench.start_task("Tidy the library", None);
    for operation in ["library.find", "library.list_tags", "library.find_duplicates"] {
        bench.call(operation, json!({}));
    }
    let merged = bench.run(merge(KEEPER, COPY));
    bench.undo(&merged);
    bench.run(job([
        import("@book{fens, title = {Fens}, author = {Oda, Aki}, year = {2020}}"),
        json!({"operation": "collection.create", "name": "Chapter 2", "parent": "CLTHESIS"}),
        json!({"operation": "item.changeType", "item": "ARTPEAT2", "itemType": "book"}),
        json!({"operation": "item.trash", "items": ["ARTBAS22"]}),
    ]));
    bench.propose(json!({"operation": "tag.rename", "from": "ML", "to": "machine learning"}));
    assert_no_english(&bench);
    bench.finish("failed");
    assert_no_english(&bench);
}

#[test]
fn what_an_earlier_release_stored_is_translated_but_for_its_sentences() {
    let mut bench = Bench::on(Dialect::V2B);
    bench.kill();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/desk/fixtures/1/ledger.sqlite");
    fs::copy(stored, bench.home.ledger_file()).unwrap();
    bench.start().unwrap();
    let stored_as_english = [
        "Rows/problem",
        "Rows/cautions/text",
        "Rows/facts/label",
        "Task/report/facts/about",
        "Task/runs/run/title",
    ];
    assert_no_english_but(&bench, &stored_as_english);
}

#[test]
fn text_that_only_looks_like_the_desks_stays_as_it_is() {
    let bench = Bench::new();
    speak(&bench, Japanese);
    let title = |id: &str| bench.view(id)["summary"]["title"].take();
    let tag = bench.propose(add_tag(&["ARTPEAT2", "ARTFUNG2"], "Title"));
    bench.window("Edit", json!({"id": tag, "rows": [0], "value": "In the trash"}));
    assert_eq!(title(&tag), "2 件のアイテムにタグ「Title」を追加");
    assert_eq!(bench.row(&tag, 0)["after"]["spans"][0]["text"], "In the trash");
    assert_eq!(
        title(&bench.undo(&bench.apply(&tag))),
        "元に戻す：2 件のアイテムにタグ「Title」を追加"
    );

    let changes = [set_fields("ARTPEAT2", json!({"title": "Try again."}))];
    let own =
        bench.run(json!({"title": "Edit 2 notes", "reason": "Shorten it.", "changes": changes}));
    let view = bench.view(own["id"].as_str().unwrap());
    assert_eq!(
        (&view["summary"]["title"], &view["reason"]),
        (&own["title"], &json!("Shorten it."))
    );
    let undo = bench.undo(&own);
    assert_eq!(title(&undo), "元に戻す：Edit 2 notes");
    let row = bench.row(&undo, 0);
    assert_eq!(row["label"], "タイトル");
    assert_eq!(each(&row["before"]["spans"], "text"), json!(["Try again."]));
    let titled = bench.propose(add_tag(&["ARTPEAT2"], "y"));
    assert_eq!(bench.row(&titled, 0)["card"]["title"], "Try again.");
}

#[test]
fn agents_and_records_stay_in_english() {
    let mut bench = Bench::new();
    speak(&bench, SimplifiedChinese);
    let task = bench.start_task("Tag it", None);
    let report = bench.run(add_tag(&["ARTPEAT2", "3:GRPRDN22"], "x"));
    assert_eq!(report["title"], "Add tag “x” to 2 items");
    assert!(report["rows"][1]["problem"].as_str().unwrap().starts_with("The library is read-only"));
    bench.finish("failed");
    let read = |name: &str| fs::read_to_string(bench.home.evidence_dir().join(&task).join(name));
    let record = read(&format!("proposals/{}.json", report["id"].as_str().unwrap())).unwrap();
    assert_eq!(record.parse::<Value>().unwrap()["title"], "Add tag “x” to 2 items");
    // The page is for the researcher.
    assert!(read("report.html").unwrap().contains("将标签“x”添加到2个条目"));

    let history = |agent| bench.window("History", json!({"query": {"text": "", "agent": agent}}));
    assert_eq!(history(None)["agents"], json!(["默认智能体"]));
    assert_eq!(
        each(&history(Some("默认智能体"))["entries"], "title"),
        json!(["将标签“x”添加到2个条目"])
    );
}
