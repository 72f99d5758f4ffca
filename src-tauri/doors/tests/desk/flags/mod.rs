//! The rows to look at first.

mod jobs;
mod score;

use carrel_demo::{Dialect, Item, Library, Request};
use serde_json::{Value, json};

use self::score::{Score, bench_with, score};
use crate::bench::{Bench, add_tag, column, job, seeds, set_fields};

/// The labelled jobs in the folder that `FLAG_JOBS` names.
fn folder() -> Vec<(String, Value)> {
    let folder = std::env::var("FLAG_JOBS").expect("FLAG_JOBS names a folder");
    let mut files: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == "json"));
    files.sort();
    assert!(!files.is_empty(), "the folder has no .json file");
    let read = |file: std::path::PathBuf| {
        let job = serde_json::from_slice(&std::fs::read(&file).unwrap());
        let name = file.file_stem().unwrap().to_string_lossy().into_owned();
        let job = job.unwrap_or_else(|cause| panic!("{name}: {cause}"));
        (name, job)
    };
    files.into_iter().map(read).collect()
}

fn score_all(jobs: impl IntoIterator<Item = (String, Value)>) -> Score {
    let mut total = Score::default();
    for (name, job) in jobs {
        let score = score(&name, &job);
        println!("{name:24} {score}");
        total.add(score);
    }
    println!("{:24} {total}\n{}", "in all", total.faults.join("\n"));
    total
}

/// It tells nothing about flags, so a set can be checked by someone who must not learn the rules.
#[test]
#[ignore = "needs FLAG_JOBS"]
fn check_folder() {
    for (name, job) in folder() {
        let Score { rows, visible, invisible, .. } = score(&name, &job);
        println!("{name}: {} rows, {} visible, {} invisible", rows.1, visible.1, invisible.1);
    }
}

#[test]
#[ignore = "needs FLAG_JOBS"]
fn score_folder() {
    score_all(folder());
}

#[test]
fn nine_in_ten_visible_mistakes_are_flagged_and_hardly_any_good_row() {
    let jobs = seeds(0..1).flat_map(|seed| {
        let all =
            jobs::KINDS.iter().flat_map(|kind| jobs::LANGUAGES.iter().map(move |it| (kind, it)));
        all.zip(seed * 100..).map(|((kind, language), seed)| {
            (format!("{kind} {} {seed}", language.code), jobs::labelled(kind, language, seed))
        })
    });
    let total = score_all(jobs);
    assert!(total.visible.percent() >= 90.0 && total.good.percent() <= 2.0, "{total}");
}

const KEYS: [&str; 6] = ["AAAA2222", "BBBB2222", "CCCC2222", "DDDD2222", "EEEE2222", "FFFF2222"];

fn bench_of(field: &str, values: [&str; 6]) -> Bench {
    let item = |(key, value)| json!({"key": key, "itemType": "journalArticle", field: value});
    bench_with(&json!({"items": KEYS.into_iter().zip(values).map(item).collect::<Value>()}))
}

fn propose(bench: &Bench, field: &str, values: &[&str]) -> String {
    let change = |(key, value)| set_fields(key, json!({field: value}));
    bench.propose(job(KEYS.into_iter().zip(values).map(change)))
}

fn edit(bench: &Bench, id: &str, row: usize, text: &str) -> Value {
    bench.window("Edit", json!({"id": id, "rows": [row], "value": text}));
    column(&bench.report(id), "flags")
}

#[test]
fn flags_say_why_follow_an_edit_and_spare_an_undo() {
    let old = [
        "Snow From MODIS",
        "Peat Holds Water",
        "Old Soils",
        "Dry Years",
        "Wet Years",
        "Deep Roots",
    ];
    let new = [
        "Snow from modis",
        "Peat holds no water",
        "Old soils",
        "Dry years",
        "Wet years",
        "Deep roots",
    ];
    let bench = bench_of("title", old);
    let id = propose(&bench, "title", &new);
    let report = bench.report(&id);
    assert_eq!(
        column(&report, "flags"),
        json!([["loses_capitals"], ["unlike_siblings"], null, null, null, null])
    );
    assert_eq!(report["rows"][0]["warnings"], json!(["It writes “modis” for “MODIS”."]));
    assert_eq!(column(&report, "ticked"), json!(vec![true; 6]));
    let reassures =
        |row| bench.row(&id, row)["cautions"].to_string().contains("Only upper and lower");
    assert_eq!([reassures(0), reassures(2)], [false, true]);

    assert_eq!(edit(&bench, &id, 0, "Snow from MODIS")[0], Value::Null);
    assert_eq!(edit(&bench, &id, 5, "")[5], json!(["emptied"]));
    let undo = bench.report(&bench.undo(&bench.apply(&id)));
    assert_eq!(column(&undo, "flags"), json!(vec![Value::Null; 6]));
}

#[test]
fn a_doi_that_the_library_or_the_job_has_already_is_flagged_until_it_is_corrected() {
    let bench = bench_of("DOI", ["", "", "", "", "", "10.5555/Taken"]);
    let id =
        propose(&bench, "DOI", &["10.5555/taken", "10.5555/twice", "10.5555/twice", "10.5555/own"]);
    let shared = json!(["others_value"]);
    assert_eq!(column(&bench.report(&id), "flags"), json!([shared, shared, shared, null]));
    assert_eq!(edit(&bench, &id, 1, "10.5555/once"), json!([shared, null, null, null]));
    assert_eq!(edit(&bench, &id, 3, "10.5555/taken")[3], shared);
}

#[test]
fn flags_follow_a_refresh() {
    let mut bench = bench_of("title", ["Snow From AVHRR", "Ice From Lidar", "A", "B", "C", "D"]);
    let id = propose(&bench, "title", &["Snow from avhrr", "Ice from lidar"]);
    let lost = |bench: &Bench| [0, 1].map(|row| loses_capitals(&bench.report(&id)["rows"][row]));
    assert_eq!(lost(&bench), [true, false]);

    bench.apply(&propose(&bench, "title", &["Snow From Avhrr", "Ice From LiDAR"]));
    bench.kill();
    let age = "UPDATE proposals SET head = json_set(head, '$.read_at', '2020-01-01T00:00:00Z')";
    rusqlite::Connection::open(bench.home.ledger_file()).unwrap().execute_batch(age).unwrap();
    bench.start().unwrap();
    bench.window("Refresh", json!({"id": id}));
    assert_eq!(lost(&bench), [false, true]);
}

#[test]
fn flags_follow_the_choice_of_a_merges_value() {
    let bench = bench_of("title", ["Snow From Avhrr", "Snow From AVHRR", "A", "B", "C", "D"]);
    let id = bench.propose(job([
        json!({"operation": "item.merge", "into": KEYS[0], "items": [KEYS[1]]}),
        set_fields(KEYS[0], json!({"title": "Snow from avhrr"})),
    ]));
    let is_flagged_with = |copy: usize| {
        let revision = &bench.view(&id)["revision"];
        let choice =
            json!({"id": id, "revision": revision, "row": 0, "copy": copy, "field": "title"});
        bench.window("Choose", choice);
        loses_capitals(bench.report(&id)["rows"].as_array().unwrap().last().unwrap())
    };
    assert_eq!([1, 0].map(is_flagged_with), [true, false]);
}

fn loses_capitals(row: &Value) -> bool {
    row["flags"].as_array().is_some_and(|all| all.contains(&json!("loses_capitals")))
}

#[test]
fn a_tag_that_the_items_have_already_may_be_the_replacement() {
    let item = |(n, key)| {
        let tags = match n {
            0 => &["GW", "ice"][..],
            3 | 4 => &["GW", "warming", "ice"],
            _ => &["GW", "warming"],
        };
        json!({"key": key, "itemType": "book", "tags": Value::from_iter(tags.iter().map(|it| json!({"tag": it})))})
    };
    let bench = bench_with(&json!({"items": Value::from_iter(KEYS.iter().enumerate().map(item))}));
    let id = bench.propose(job([
        json!({"operation": "item.removeTags", "items": KEYS, "tags": ["GW"]}),
        json!({"operation": "item.addTags", "items": [KEYS[0]], "tags": ["warming"]}),
        json!({"operation": "item.addTags", "items": KEYS[1..3], "tags": ["ice"]}),
    ]));
    assert!(!column(&bench.report(&id), "flags").to_string().contains("unpaired"));
}

#[test]
fn the_plugin_is_asked_for_abstracts_only_where_a_rule_looks_at_them() {
    let mut library = Library::default();
    let mut paper = |n| {
        let title = format!("{} of site {n}", if n % 2 == 0 { "Peat" } else { "Water" });
        let summary = if n == 1 { "We counted birds." } else { "We cored the peat." };
        let item = Item::new("report").with_field("title", &title);
        library.add(item.with_field("abstractNote", summary)).key.clone()
    };
    let keys: Vec<_> = (0..120).map(&mut paper).collect();
    let bench = Bench::with(library, Dialect::V1Early);
    let tag_all = |tag| {
        bench.host.clear_requests();
        let id =
            bench.propose(job([add_tag(&Vec::from_iter(keys.iter().map(String::as_str)), tag)]));
        let is_read = |it: &&Request| String::from_utf8_lossy(&it.body).contains("get_item_detail");
        let flags = column(&bench.report(&id), "flags");
        let flagged = Vec::from_iter((0..keys.len()).filter(|&row| flags[row].is_array()));
        (bench.host.requests().iter().filter(is_read).count(), flagged)
    };
    assert_eq!(tag_all("to read"), (0, vec![]));
    assert_eq!(tag_all("peat"), (keys.len(), vec![1]));
}
