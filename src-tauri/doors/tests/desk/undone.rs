//! Every view tells the same of what is undone, and an undo takes back only what still stands.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{
    bench::{Bench, add_tag, column, job, set_fields},
    librarian::{COPY, KEEPER, everything, merge, showcase},
};

fn id_of(value: &Value) -> String {
    value["id"].as_str().unwrap().to_owned()
}

/// Answers the id of the new proposal, or the code of the refusal.
fn offer(bench: &Bench, ids: &[&str], rows: &[usize]) -> Result<String, String> {
    let offered = bench.try_window("Undo", json!({"ids": ids, "rows": rows}));
    offered.map(|id| id.as_str().unwrap().to_owned()).map_err(|error| error.code.to_string())
}

#[track_caller]
fn undo(bench: &Bench, ids: &[&str], rows: &[usize]) -> String {
    let id = offer(bench, ids, rows).unwrap();
    assert_eq!(bench.apply(&id)["state"], "applied");
    id
}

fn entries(bench: &Bench) -> Value {
    bench.agent("history", json!({}))["entries"].take()
}

/// What the Inbox, History, Tasks, Evidence and `carrel history` say, which must be one thing.
#[track_caller]
fn told(bench: &Bench, id: &str) -> String {
    let own =
        |list: &Value| list.as_array().unwrap().iter().find(|it| it["id"] == id).unwrap().clone();
    let (view, for_agent) = (bench.view(id), own(&entries(bench)));
    let listed = own(&bench.window("History", json!({"query": {"text": ""}}))["entries"]);
    let task = bench.window("Task", json!({"id": view["summary"]["task"]}));
    let all = [
        &listed["undone"],
        &listed["fate"]["undone"],
        &own(&task["proposals"])["undone"],
        &bench.window("Undoing", json!({"ids": [id]}))["each"][id],
        &json!(match (for_agent["undoneBy"].is_null(), for_agent["partlyUndone"] == true) {
            (true, _) => "no",
            (_, true) => "partly",
            _ => "wholly",
        }),
    ];
    assert_eq!(all, [&view["summary"]["undone"]; 5]);
    view["summary"]["undone"].as_str().unwrap().to_owned()
}

#[test]
fn a_cancelled_undo_reopens_only_while_something_is_left_to_undo() {
    let bench = showcase();
    let id = id_of(&bench.run(job([add_tag(&["ARTPEAT2"], "bog")])));
    let cancelled = offer(&bench, &[&id], &[]).unwrap();
    let cancel = || bench.window("Reject", json!({"id": cancelled, "feedback": null}));
    let reopen = || bench.try_window("Reopen", json!({"id": cancelled}));
    cancel();
    reopen().unwrap();
    cancel();
    undo(&bench, &[&id], &[]);
    assert_eq!(reopen().unwrap_err().code, "already_undone");
    assert_eq!(bench.view(&cancelled)["summary"]["state"], "rejected");
}

#[test]
fn an_undone_task_says_so_everywhere_and_is_not_undone_twice() {
    let mut bench = showcase();
    let task = bench.start_task("Merge them", None);
    let id = id_of(&bench.run(job([add_tag(&["ARTPEAT2"], "bog"), merge(KEEPER, COPY)])));
    let file = bench.try_finish("completed").unwrap()["evidence_file"].take();
    let sums = || fs::read(Path::new(file.as_str().unwrap()).with_file_name("SHA256SUMS")).unwrap();
    bench.task = None;
    let sealed = sums();
    assert_eq!(told(&bench, &id), "no");

    undo(&bench, &[&id], &[0]);
    assert_eq!(told(&bench, &id), "partly");
    assert_eq!(bench.view(&id)["undoneRows"], json!([0]));
    assert_eq!(offer(&bench, &[&id], &[0]).unwrap_err(), "already_undone");

    let rest = undo(&bench, &[&task], &[]);
    assert!(!bench.has_tag("ARTPEAT2", "bog"));
    assert_eq!(told(&bench, &id), "wholly");
    let before = entries(&bench);
    for ids in [&[&*id][..], &[&task], &[&id, &rest], &[&task, &rest]] {
        assert_eq!(offer(&bench, ids, &[]).unwrap_err(), "already_undone");
    }
    let by_agent = bench.try_agent("undo", json!({"id": task, "rows": []}));
    assert_eq!(by_agent.unwrap_err().code, "already_undone");
    assert_eq!(entries(&bench), before);
    let offers = |id| json!([bench.view(id)["canUndo"], bench.view(id)["canUndoTask"]]);
    assert_eq!([offers(&id), offers(&rest)], [json!([false, false]), json!([true, false])]);
    assert_eq!(bench.window("Task", json!({"id": task}))["canUndo"], false);

    let bundle = bench.window("Bundle", json!({"id": task}));
    assert_eq!((&bundle["asWritten"], sums()), (&json!(true), sealed));
    let undoing = bench.window("Undoing", json!({"ids": [bundle["story"]["proposals"][0]["id"]]}));
    assert_eq!(undoing["undone"], "wholly");
    assert_eq!(undoing["at"], bench.view(&rest)["summary"]["appliedAt"]);
}

#[test]
fn an_agent_that_repeats_its_undo_gets_the_first_one() {
    let mut bench = showcase();
    let task = bench.start_task("Tag it", None);
    let report = bench.run(add_tag(&["ARTPEAT2"], "bog"));
    let first = bench.undo(&report);
    assert_eq!(bench.undo(&report), first);
    let undone_by = |bench: &Bench| bench.report(&id_of(&report))["undoneBy"].take();
    assert!(undone_by(&bench).is_null());
    bench.apply(&first);
    assert_eq!(undone_by(&bench), first);
    assert_eq!([bench.undo(&report), bench.undo(&json!({"id": task}))], [&*first; 2]);
    bench.task = None;
    assert_eq!(bench.undo(&report), first);
    assert_eq!(entries(&bench).as_array().unwrap().len(), 2);
}

#[test]
fn undoing_a_task_does_not_bring_back_what_was_undone_along_with_its_work() {
    let mut bench = showcase();
    let task = bench.start_task("Tag it", None);
    let [own, rest] = ["bog", "fen"].map(|tag| id_of(&bench.run(add_tag(&["ARTPEAT2"], tag))));
    bench.start_task("Tag it more", None);
    let other = id_of(&bench.run(add_tag(&["ARTPEAT2"], "mire")));
    undo(&bench, &[&own, &other], &[]);
    assert_eq!(column(&bench.report(&undo(&bench, &[&task], &[])), "name"), json!(["fen"]));
    assert_eq!([own, rest, other].map(|id| told(&bench, &id)), ["wholly"; 3]);
}

#[test]
fn a_merge_that_was_taken_back_by_hand_in_part_is_wholly_undone_by_its_undo() {
    let mut bench = showcase();
    bench.start_task("Merge them", None);
    let id = id_of(&bench.run(merge(KEEPER, COPY)));
    bench.host.with_library(|library| library.set_trashed(1, COPY, false));
    undo(&bench, &[&id], &[]);
    assert_eq!(told(&bench, &id), "wholly");
}

#[test]
fn a_write_whose_row_was_left_out_of_an_undo_is_not_undone() {
    let mut bench = showcase();
    let task = bench.start_task("Fix the volume", None);
    let first = id_of(&bench.run(set_fields("ARTPEAT2", json!({"volume": "97"}))));
    bench.host.with_library(|library| library.set_field(1, "ARTPEAT2", "volume", "98"));
    let second = id_of(&bench.run(set_fields("ARTPEAT2", json!({"volume": "99"}))));
    bench.apply(&offer(&bench, &[&task], &[]).unwrap());
    assert_eq!(bench.field("ARTPEAT2", "volume"), "98");
    assert_eq!([told(&bench, &first), told(&bench, &second)], ["no", "wholly"]);
}

#[test]
fn after_any_undos_and_redos_what_is_told_is_what_zotero_holds() {
    for seed in 0..4 {
        let (mut bench, mut rng) = (showcase(), fastrand::Rng::with_seed(seed));
        let (task, before) = (bench.start_task("Tidy up", None), everything(&bench));
        let changes = [merge(KEEPER, COPY), add_tag(&["ARTPEAT2"], "bog")];
        let mut all = Vec::from(changes.map(|it| id_of(&bench.run(it))));
        for _ in 0..14 {
            let one = rng.choice(&all).unwrap().clone();
            let ids = if rng.u8(..6) == 0 { &task } else { &one };
            match offer(&bench, &[ids], &[]) {
                Ok(id) => {
                    assert!(bench.apply(&id)["counts"]["verified"].is_u64(), "seed {seed}");
                    all.push(id);
                }
                Err(code) => assert_eq!(code, "already_undone", "seed {seed}"),
            }
            let is_merged = bench.host.with_library(|library| library.is_trashed(1, COPY));
            let held = [is_merged, bench.has_tag("ARTPEAT2", "bog")];
            let expected = held.map(|stands| if stands { "no" } else { "wholly" });
            assert_eq!([told(&bench, &all[0]), told(&bench, &all[1])], expected, "seed {seed}");
        }
        if let Ok(id) = offer(&bench, &Vec::from_iter(all.iter().map(String::as_str)), &[]) {
            let title = bench.window("Rows", json!({"id": id, "rows": [0], "source": false}));
            assert!(!title.to_string().contains("Undo: Undo"), "seed {seed}");
            bench.apply(&id);
        }
        assert_eq!(everything(&bench), before, "seed {seed}");
    }
}
