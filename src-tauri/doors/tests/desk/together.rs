//! Applying through Carrel Bridge: one transaction, and an exact undo.

use carrel_demo::{Fault, Library, Prompt};
use serde_json::json;

use crate::bench::*;

fn live(library: &Library) -> Vec<&carrel_demo::Item> {
    library.items().filter(|item| !item.trashed).collect()
}

#[test]
fn a_job_takes_one_transaction_and_its_undo_leaves_nothing_over() {
    let bench = Bench::new().with_bridge();
    let before = bench.host.library();
    let id = bench.propose(job([
        set_fields("ARTREVW2", json!({"abstractNote": "Short"})),
        set_fields("SECTTRC2", json!({"publicationTitle": "Another book", "extra": "New"})),
        json!({"operation": "note.update", "note": "NTDIARY2", "content": "<p>Gone</p>"}),
        json!({"operation": "item.appendExtra", "items": ["ARTBAS22"], "line": "Score: 3"}),
        json!({"operation": "item.removeTags", "items": ["ARTPEAT2"], "tags": ["Methane"]}),
        new_note("2:GRPART22", "<p>In a group</p>"),
        add_tag(&["ARTPEAT2", "2:GRPART22"], "x"),
    ]));
    let view = bench.view(&id);
    assert_eq!((&view["plan"]["prompts"], &view["irreversible"]), (&json!(0), &json!(0)));
    let report = bench.apply(&id);
    assert_eq!(report["state"], "applied", "{report:#}");
    assert_eq!(report["rows"][3]["before"]["value"], before.note(1, "NTDIARY2"));
    assert_eq!(bench.field("ARTBAS22", "extra"), "PMID: 90410412\nScore: 3");
    let undone = bench.apply(&bench.undo(&report));
    assert_eq!(undone["state"], "applied", "{undone:#}");
    assert_eq!(live(&bench.host.library()), live(&before));
    assert_eq!(bench.host.plans_committed(), 2);
}

#[test]
fn an_edit_made_while_zotero_asks_is_kept() {
    let bench = Bench::new().with_bridge();
    bench.host.set_bridge_asks(true);
    bench.host.set_prompt(Prompt::Manual);
    let id = bench.propose(job([
        add_tag(&["ARTPEAT2"], "x"),
        set_fields("ARTFUNG2", json!({"title": "Agent's"})),
    ]));
    bench.approve(&id);
    eventually("the prompt opens", || bench.host.open_prompts() == 1);
    bench.host.with_library(|library| library.set_field(1, "ARTFUNG2", "title", "Mine"));
    bench.host.set_prompt(Prompt::Approve);
    bench.host.answer_prompt(true);
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!(column(&report, "status"), json!(["verified", "stale"]));
    assert_eq!(bench.field("ARTFUNG2", "title"), "Mine");
}

#[test]
fn a_failure_in_the_last_row_leaves_the_library_unchanged_and_unticks_that_row() {
    let bench = Bench::new().with_bridge();
    let before = bench.host.library();
    bench.host.inject(Fault::SaveFails(2));
    let report = bench.run(add_tag(&["ARTPEAT2", "ARTFUNG2"], "x"));
    assert_eq!(
        (&report["state"], column(&report, "ticked")),
        (&json!("pending"), json!([true, false]))
    );
    assert_eq!(bench.host.library(), before);
}

#[test]
fn a_read_only_library_is_refused_before_review() {
    let refused = Bench::new()
        .with_bridge()
        .try_propose(add_tag(&["ARTPEAT2", "3:GRPRDN22"], "x"))
        .unwrap_err();
    assert_eq!(refused.code, "library_read_only");
    assert!(refused.message.contains("“Soil survey of the eastern uplands”"));
}

#[test]
fn a_plan_that_never_arrived_is_revoked_and_no_single_call_follows() {
    let bench = Bench::new().with_bridge();
    bench.host.inject(Fault::DroppedBeforeCommit);
    let id = bench.propose(new_note("ARTPEAT2", "<p>Once</p>"));
    bench.approve(&id);
    assert_eq!(bench.once_past(&id, &["applying", "uncertain"])["state"], "pending");
    assert_eq!(bench.note_count("ARTPEAT2"), 0);
    assert_eq!(bench.apply(&id)["state"], "applied");
    assert_eq!((bench.note_count("ARTPEAT2"), bench.host.prompts_shown()), (1, 0));
}

#[test]
fn a_job_far_over_the_plugins_request_limit_is_one_transaction() {
    let bench = Bench::new().with_bridge();
    let id = bench.propose(job((0..30)
        .map(|number| new_note("ARTPEAT2", &format!("<p>{number} {}</p>", "x".repeat(49_000))))));
    assert_eq!(bench.view(&id)["plan"]["calls"], 1);
    assert_eq!(bench.apply(&id)["state"], "applied");
    assert_eq!((bench.note_count("ARTPEAT2"), bench.host.plans_committed()), (30, 1));
}

#[test]
fn what_was_approved_as_undoable_is_not_sent_without_carrel_bridge() {
    let bench = Bench::new().with_bridge();
    let before = bench.host.library();
    let id = bench.propose(set_fields("ARTREVW2", json!({"abstractNote": "Short"})));
    let shown = bench.view(&id);
    bench.host.remove_bridge();
    eventually("Carrel sees the add-on gone", || bench.view(&id)["plan"]["withBridge"] == false);
    bench.approve_as_shown(&shown);
    let report = bench.once_past(&id, &["applying"]);
    assert_eq!(
        (&report["state"], &report["cause"]["code"]),
        (&json!("pending"), &json!("host_changed"))
    );
    assert_eq!(bench.host.library(), before);
}
