//! Histories in which a careless desk writes the wrong thing, loses the researcher's work, or claims
//! what did not happen. Each runs on every host, and is judged by what Zotero holds.

use carrel_demo::{Dialect, Library};
use serde_json::{Value, json};

use crate::{
    bench::{add_tag, column, job, new_note, set_fields},
    researcher::Act::*,
    stage::{Front, Stage},
};

fn paper(stage: &Stage) -> String {
    stage.act(&[Paper("journalArticle", "Old")]).remove(0)
}

fn folder(stage: &Stage) -> String {
    stage.act(&[Collection("New papers", "")]).remove(0)
}

fn cautions(stage: &Stage, id: &str, row: usize) -> String {
    stage.row(id, row)["cautions"].to_string()
}

fn created(report: &Value) -> &str {
    &report["rows"][0]["created"].as_str().unwrap()[2..]
}

#[test]
fn another_library_with_the_same_key_is_not_written_to() {
    for stage in Stage::each().filter(|it| !it.is_real()) {
        let key = paper(&stage);
        let id = stage.propose(add_tag(&[&key], "x"));
        let mut other: Library = stage.host.library().with_user_key("Another1");
        other.set_field(1, &key, "title", "Another paper");
        other.set_field(1, &key, "date", "1999");
        stage.host.swap_library(other.clone(), "Elsewhere");
        assert_ne!(stage.apply(&id)["state"], "applied");
        assert_eq!(stage.host.library(), other);
    }
}

#[test]
fn undoing_a_task_keeps_what_the_researcher_wrote_between_its_proposals() {
    for mut stage in Stage::each() {
        let key = paper(&stage);
        stage.start_task("Fix the title", None);
        stage.run(set_fields(&key, json!({"title": "A"})));
        stage.act(&[Field(&key, "title", "B")]);
        stage.run(set_fields(&key, json!({"title": "B, checked"})));
        stage.apply_as_offered(&stage.undo(&json!({"id": stage.task})));
        assert_eq!(stage.look().get(&key)["title"], "B");
    }
}

#[test]
fn an_undo_leaves_what_was_worked_on_after_the_undo_was_made() {
    for stage in
        Stage::each().filter(|it| it.front.has_bridge() || it.front == Front::Plugin(Dialect::V2B))
    {
        let note = stage.run(new_note(&paper(&stage), "<p>Made</p>"));
        let book = stage.run(json!({"operation": "item.create", "itemType": "book", "fields": {"title": format!("Made {}", fastrand::u32(..))}}));
        let undos = [&note, &book].map(|it| stage.undo(it));
        stage.act(&[
            Write(created(&note), "<p>Made, and mine</p>"),
            Pdf(created(&book)),
            Highlight("#1", "Mine"),
        ]);
        for (undo, report) in undos.iter().zip([&note, &book]) {
            stage.apply(undo);
            assert!(!stage.look().is_in_trash(created(report)));
            let again = stage.undo(report);
            assert_eq!(stage.view(&again)["ticked"], json!([false]));
            assert!(cautions(&stage, &again, 0).contains("added_since"));
        }
    }
}

#[test]
fn an_undo_restores_the_stored_date_or_the_row_says_first_that_it_cannot() {
    for stage in Stage::each() {
        let key = stage
            .act(&[Paper("book", "Old"), Field("#0", "date", "2020-04-03 03/04/2020")])
            .remove(0);
        let id = stage.propose(set_fields(&key, json!({"date": "2021"})));
        let said = cautions(&stage, &id, 0);
        stage.tick(&id, &[0], true);
        stage.apply_as_offered(&stage.undo(&stage.apply(&id)));
        let is_exact = stage.look().get(&key)["storedDate"] == "2020-04-03 03/04/2020";
        assert!(if stage.front.has_bridge() { is_exact } else { said.contains("day") }, "{said}");
    }
}

#[test]
fn a_job_that_tags_and_trashes_an_item_is_undone_exactly() {
    for stage in
        Stage::each().filter(|it| it.front.has_bridge() || it.front == Front::Plugin(Dialect::V2B))
    {
        let key = paper(&stage);
        let before = stage.look();
        let report = stage
            .run(job([add_tag(&[&key], "x"), json!({"operation": "item.trash", "items": [key]})]));
        assert!(stage.look().is_in_trash(&key) && stage.look().has_tag(&key, "x"));
        assert_eq!(stage.apply(&stage.undo(&report))["state"], "applied");
        assert_eq!(before.differences(&stage.look()), [""; 0]);
    }
}

#[test]
fn a_note_that_is_not_html_is_markdown_and_keeps_every_character() {
    for stage in Stage::each() {
        let key = paper(&stage);
        let stored = |change: Value| {
            let report = stage.run(change);
            stage.look().get(created(&report))["note"].to_string()
        };
        assert!(
            stored(new_note(&key, "Holds if a<b and c>d & dry"))
                .contains("Holds if a&lt;b and c&gt;d &amp; dry")
        );
        for (word, more) in [("Peat", json!({})), ("Fen", json!({"format": "markdown"}))] {
            let mut change =
                new_note(&key, &format!("## Findings\n\n- **{word}** held more water"));
            change.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            let html = stored(change);
            assert!(
                html.contains("<h2>Findings</h2>")
                    && html.contains(&format!("<strong>{word}</strong> held"))
                    && html.contains("<li>"),
                "{html}"
            );
        }
    }
}

#[test]
fn a_list_that_comes_as_a_string_is_that_list() {
    for stage in Stage::each() {
        let key = paper(&stage);
        stage.run(json!({"operation": "item.addTags", "items": json!([key]).to_string(), "tags": "[\"bog\"]"}));
        assert_eq!(stage.look().get(&key)["tags"], json!([{"tag": "bog"}]));
    }
}

#[test]
fn a_new_papers_card_shows_the_names_that_are_stored() {
    for stage in Stage::each() {
        let (title, creator) = (
            format!("Fens {}", fastrand::u32(..)),
            json!({"firstName": "Piet", "lastName": "van der Berg"}),
        );
        let id = stage.propose(json!({"operation": "literature.ingest", "collection": folder(&stage), "paper": {"fields": {"title": title}, "creators": [creator]}}));
        let shown = stage.row(&id, 0).to_string();
        let report = stage.apply(&id);
        assert_eq!(column(&report, "status"), json!(["verified"]));
        let stored = stage.look().get(created(&report))["creators"][0].clone();
        let name = ["lastName", "firstName"].map(|part| stored[part].as_str().unwrap()).join(", ");
        assert!(shown.contains(&name), "{shown} against {name}");
        assert!(name == "van der Berg, Piet" || !stage.front.has_bridge());
    }
}

#[test]
fn a_paper_whose_doi_is_in_extra_is_a_likely_duplicate() {
    for stage in Stage::each() {
        let own = fastrand::u32(..);
        let (title, doi) = (format!("Water in fens {own}"), format!("10.5555/fen.{own}"));
        stage.act(&[Paper("report", &title), Field("#0", "extra", &format!("DOI: {doi}"))]);
        let id = stage.propose(json!({"operation": "literature.ingest", "collection": folder(&stage), "paper": {"title": format!("{title}."), "doi": doi}}));
        assert_eq!(stage.view(&id)["ticked"], json!([false]));
        assert!(cautions(&stage, &id, 0).contains("likely_duplicate"));
    }
}

#[test]
fn the_report_and_the_undo_match_the_library_when_a_collection_was_trashed_meanwhile() {
    for stage in Stage::each() {
        let keys = stage.act(&[
            Paper("book", "Old"),
            Collection("Soon gone", ""),
            Paper("book", "Member"),
            File("#2", "#1"),
        ]);
        let id = stage.propose(
            json!({"operation": "collection.addItems", "collection": keys[1], "items": [keys[0]]}),
        );
        stage.act(&[TrashCollection(&keys[1])]);
        let report = stage.apply(&id);
        let is_member = || stage.look().get(&keys[0])["collections"] == json!([keys[1]]);
        let status = report["rows"][0]["status"].as_str().unwrap();
        assert_eq!(is_member(), ["verified", "unconfirmed"].contains(&status), "{report:#}");
        if is_member() {
            let undo = stage.undo(&report);
            stage.tick(&undo, &[0], true);
            stage.apply(&undo);
            assert!(!is_member());
        }
    }
}

#[test]
fn items_that_went_to_the_trash_meanwhile_are_all_named_and_none_is_written() {
    for stage in Stage::each() {
        let keys = [(); 3].map(|()| paper(&stage));
        let id = stage.propose(add_tag(&keys.each_ref().map(|it| &**it), "x"));
        stage.act(&[Trash(&keys[0]), Trash(&keys[2])]);
        let report = stage.apply(&id);
        assert_eq!(column(&report, "status"), json!(["failed", "verified", "failed"]));
        assert!(report["rows"][2]["problem"].to_string().contains("trash"));
        let sight = stage.look();
        assert_eq!(keys.map(|it| sight.has_tag(&it, "x")), [false, true, false]);
    }
}

#[test]
fn a_tag_change_turns_no_automatic_tag_manual_unseen() {
    for stage in Stage::each() {
        let key = stage.act(&[Paper("book", "Old"), Tag("#0", "keyword", true)]).remove(0);
        let id = stage.propose(add_tag(&[&key], "x"));
        let is_offered = stage.view(&id)["ticked"] == json!([true]);
        assert!(is_offered || cautions(&stage, &id, 0).contains("automatic"));
        stage.apply_as_offered(&id);
        assert_eq!(stage.look().get(&key)["tags"][0], json!({"tag": "keyword", "type": 1}));
        assert_eq!(is_offered, stage.front != Front::Plugin(Dialect::V2B));
    }
}

#[test]
fn a_change_of_type_shows_what_it_drops_and_is_checked_again() {
    for stage in
        Stage::each().filter(|it| it.front.has_bridge() || it.front == Front::Plugin(Dialect::V2B))
    {
        let key = stage
            .act(&[Paper("journalArticle", "Old"), Field("#0", "issue", "Number nine")])
            .remove(0);
        let id = stage.propose(json!({"operation": "item.changeType", "itemRef": {"libraryId": 1, "key": key}, "targetItemType": "thesis", "incompatibleData": "drop"}));
        let rows = Vec::from_iter(0..stage.view(&id)["ticked"].as_array().unwrap().len());
        assert!(rows.iter().any(|&row| stage.row(&id, row).to_string().contains("Number nine")));
        assert!(stage.front.has_bridge() || stage.view(&id)["ticked"] == json!([false]));
        stage.tick(&id, &rows, true);
        stage.act(&[Field(&key, "journalAbbreviation", "Mine")]);
        assert_ne!(stage.apply(&id)["state"], "applied");
        assert_eq!(stage.look().get(&key)["journalAbbreviation"], "Mine");
    }
}

#[test]
fn lines_of_extra_come_and_go_one_by_one() {
    let Some(stage) = Stage::bridged() else { return };
    let key = paper(&stage);
    let append = |line| json!({"operation": "item.appendExtra", "items": [key], "line": line});
    let report =
        stage.run(job([set_fields(&key, json!({"extra": "Set"})), append("One"), append("Two")]));
    assert_eq!(report["state"], "applied");
    let undo = stage.window("Undo", json!({"ids": [report["id"]], "rows": [1]}));
    stage.apply(undo.as_str().unwrap());
    assert_eq!(stage.look().get(&key)["extra"], "Set\nTwo");
}

#[test]
fn a_task_that_removed_an_automatic_tag_and_added_it_again_is_undone_to_the_automatic_one() {
    let Some(mut stage) = Stage::bridged() else { return };
    let key = stage.act(&[Paper("book", "Old"), Tag("#0", "keyword", true)]).remove(0);
    let before = stage.look();
    stage.start_task("Tidy", None);
    stage.run(json!({"operation": "item.removeTags", "items": [key], "tags": ["keyword"]}));
    let added = stage.run(add_tag(&[&key], "keyword"));
    let undo = stage.undo(&json!({"id": stage.task}));
    assert_ne!(added["id"], undo);
    stage.apply(&undo);
    assert_eq!(before.differences(&stage.look()), [""; 0]);
}

#[test]
fn an_access_date_that_zotero_would_drop_never_gets_past_the_check() {
    for stage in Stage::each() {
        let key = paper(&stage);
        match stage.try_propose(set_fields(&key, json!({"accessDate": "2024-5-1"}))) {
            Err(refusal) => assert_eq!(refusal.code, "invalid_date"),
            Ok(report) => {
                stage.tick(report["id"].as_str().unwrap(), &[0], true);
                stage.apply(report["id"].as_str().unwrap());
                assert_eq!(stage.look().get(&key)["accessDate"], "2024-05-01");
            }
        }
    }
}

#[test]
fn an_item_with_more_tags_than_the_plugin_shows_costs_only_its_own_row() {
    for stage in Stage::each() {
        let (names, keys) = (
            Vec::from_iter((0..101).map(|it| format!("many {it}"))),
            [(); 2].map(|()| paper(&stage)),
        );
        stage.act(&names.iter().map(|name| Tag(&keys[0], name, false)).collect::<Vec<_>>());
        let report =
            stage.run(job(keys.each_ref().map(|key| set_fields(key, json!({"title": "New"})))));
        let first = &report["rows"][0];
        assert!(
            first["status"] == "verified" || first["problem"].to_string().contains("100"),
            "{first}"
        );
        assert_eq!(stage.look().get(&keys[1])["title"], "New");
    }
}

#[test]
fn a_copy_in_a_trashed_collection_is_merged_and_hands_on_its_place() {
    let Some(stage) = Stage::bridged() else { return };
    let keys = stage.act(&[
        Paper("book", "Twin"),
        Paper("book", "Twin"),
        Collection("Old", ""),
        File("#1", "#2"),
        TrashCollection("#2"),
    ]);
    let before = stage.look();
    let report = stage.run(json!({"operation": "item.merge", "into": keys[0], "items": [keys[1]]}));
    assert_eq!(report["state"], "applied", "{report:#}");
    assert_eq!(stage.look().get(&keys[0])["collections"], json!([keys[2]]));
    stage.apply(&stage.undo(&report));
    assert_eq!(before.differences(&stage.look()), [""; 0]);
}
