//! The reads, dry runs, rollbacks and stored outcomes of v2-B.

use carrel_demo::{DemoHost, Dialect, Fault, Library, Prompt, TagKind};
use serde_json::{Value, json};

use crate::wire::{Answer, begin_call, call, refused, sample, until};

fn own(key: &str) -> Value {
    json!({"libraryId": 1, "key": key})
}

fn add_tag(id: &str, tag: &str) -> Value {
    json!({"operationId": id, "itemRef": own("ARTBAS22"), "add": [tag], "remove": []})
}

fn operation(host: &DemoHost, id: &str) -> Value {
    call(host, "mutation.get_operation", json!({"operationId": id})).data()
}

#[test]
fn a_read_is_whole_or_fails() {
    let host = sample(Dialect::V2B);
    let detail = |key| call(&host, "library.get_item_detail", own(key));
    assert_eq!(
        detail("SECTTRC2").data()["item"]["fields"]["bookTitle"],
        "A Handbook of Ecohydrology"
    );
    assert_eq!(detail("ARTCNSR2").data()["item"]["creators"].as_array().unwrap().len(), 13);
    assert!(detail("NTDIARY2").data()["item"]["htmlLength"].as_u64() > Some(50_000));
    assert_eq!(detail("ARTDUPL2").data()["item"]["state"], "trashed");
    for unreadable in ["ARTREVW2", "ZZZZZZZZ"] {
        assert_eq!(detail(unreadable).refusal(), refused(500, "capability_failed"));
    }
}

#[test]
fn a_dry_run_neither_asks_nor_writes_and_plans_only_real_changes() {
    let host = sample(Dialect::V2B);
    let input = json!({"dryRun": true, "itemRef": own("ARTBAS22"), "add": ["to-read", "new"], "remove": ["absent"]});
    let plan = call(&host, "item.updateTags", input).data()["plan"].take();
    assert_eq!((&plan["added"], &plan["removed"]), (&json!(["new"]), &json!([])));
    assert_eq!((host.library(), host.prompts_shown()), (Library::sample(), 0));
}

#[test]
fn a_loose_reference_or_a_creator_as_read_is_refused() {
    let host = sample(Dialect::V2B);
    let read = call(&host, "library.get_item_detail", own("ARTBAS22")).data()["item"].take();
    for input in [
        json!({"itemRef": "ARTBAS22", "patch": {}}),
        json!({"itemRef": own("ARTBAS22"), "patch": {"creators": read["creators"]}}),
    ] {
        assert_eq!(
            call(&host, "item.updateMetadata", input).refusal(),
            refused(400, "invalid_capability_input")
        );
    }
}

#[test]
fn any_change_of_tags_turns_the_automatic_ones_manual() {
    let host = sample(Dialect::V2B);
    call(&host, "item.updateTags", add_tag("one", "new")).data();
    assert_eq!(host.library().tag_kind(1, "ARTBAS22", "Rewetting"), Some(TagKind::Manual));
}

#[test]
fn a_change_of_type_plans_too_little_and_overwrites_extra() {
    let host = sample(Dialect::V2B);
    host.with_library(|library| library.set_field(1, "ARTBAS22", "seriesText", "Dry soils"));
    let mut input = json!({
        "dryRun": true, "itemRef": own("ARTBAS22"), "targetItemType": "thesis",
        "incompatibleData": "move_to_extra",
    });
    let plan = call(&host, "item.changeType", input.clone()).data()["plan"].to_string();
    assert!(plan.contains("volume: 18") && !plan.contains("seriesText") && !plan.contains("PMID"));
    (input["dryRun"], input["operationId"]) = (false.into(), "retype".into());
    call(&host, "item.changeType", input).data();
    let stored = host.library().api_json()["items"]["1:ARTBAS22"].to_string();
    assert!(
        stored.contains("volume: 18") && !stored.contains("Dry soils") && !stored.contains("PMID")
    );
}

#[test]
fn the_diagnostics_of_every_dialect_give_away_both_ends_of_the_token() {
    for host in Dialect::ALL.map(sample) {
        let (token, status) =
            (host.token(), call(&host, "diagnostic.get_status", json!({})).data());
        assert_eq!(status["tokenMasked"], format!("{}...{}", &token[..6], &token[44..]));
    }
}

#[test]
fn a_value_stored_differently_is_written_and_answered_500() {
    let host = sample(Dialect::V2B);
    let input = json!({"itemRef": own("ARTBAS22"), "patch": {"fields": {"volume": " 19 "}}});
    let answer = call(&host, "item.updateMetadata", input);
    assert_eq!(answer.refusal(), refused(500, "capability_output_contract_violation"));
    assert_eq!(answer.json()["error"]["stateChange"], "unchanged");
    assert_eq!(host.library().field(1, "ARTBAS22", "volume"), "19");
}

#[test]
fn a_failed_save_rolls_the_earlier_ones_back() {
    let host = sample(Dialect::V2B);
    let members = [own("ARTFUNG2"), own("ARTPEAT2")];
    let create =
        json!({"name": "New", "placement": {"kind": "root"}, "initialMemberRefs": members});
    let file = json!({"collectionRef": own("CLEMPTY2"), "add": members, "remove": []});
    for (capability, input) in
        [("collection.create", create), ("collection.updateMembership", file)]
    {
        host.inject(Fault::SaveFails(2));
        assert_eq!(call(&host, capability, input).status, 500);
        assert!(host.library() == Library::sample());
    }
}

#[test]
fn an_id_is_claimed_only_after_approval() {
    let host = sample(Dialect::V2B);
    host.set_prompt(Prompt::Manual);
    host.inject(Fault::Stall);
    let first = begin_call(&host, "item.updateTags", add_tag("one", "new"));
    until(|| host.open_prompts() == 1);
    assert_eq!(operation(&host, "one")["state"], "unavailable");
    host.answer_prompt(true);
    assert_eq!(operation(&host, "one")["state"], "running");

    let repeat = begin_call(&host, "item.updateTags", add_tag("one", "new"));
    host.release_stalls();
    let [first, repeat] = [first, repeat].map(|stream| Answer::read(stream).unwrap().data());
    assert_eq!([&first, &repeat], [&operation(&host, "one")["result"]; 2]);
    assert_eq!((&first["outcome"], host.prompts_shown()), (&json!("committed"), 1));
    assert_eq!(
        call(&host, "item.updateTags", add_tag("one", "other")).refusal(),
        refused(500, "capability_failed")
    );
}

#[test]
fn a_restart_during_the_write_settles_it_as_unknown() {
    let host = sample(Dialect::V2B);
    host.inject(Fault::Stall);
    let _waiting = begin_call(&host, "item.updateTags", add_tag("one", "new"));
    until(|| host.stalled() == 1);
    host.restart().unwrap();
    assert_eq!(operation(&host, "one")["result"]["outcome"], "unknown");
}

#[test]
fn restoring_a_parent_restores_its_trashed_children() {
    let host = sample(Dialect::V2B);
    let set = |key, state| {
        call(&host, "trash.setItemsState", json!({"itemRefs": [own(key)], "state": state}))
    };
    set("NTREAD22", "trashed").data();
    set("ARTBAS22", "trashed").data();
    let restored = set("ARTBAS22", "active").data()["result"]["expandedRefs"].take();
    assert_eq!(restored, json!([own("ARTBAS22"), own("NTREAD22")]));
    assert!(host.library() == Library::sample());
}

#[test]
fn a_cascade_erases_descendants_and_the_other_policy_refuses() {
    let host = sample(Dialect::V2B);
    let remove = |policy| {
        let input =
            json!({"itemRef": own("ARTBAS22"), "disposition": "permanent", "childPolicy": policy});
        call(&host, "item.remove", input).status
    };
    assert_eq!((remove("reject_if_present"), remove("cascade")), (500, 200));
    assert!(
        ["ARTBAS22", "NTREAD22", "ANNSPEL2"]
            .iter()
            .all(|key| host.library().item(1, key).is_none())
    );
    // Its related book now names an item that is gone.
    assert_eq!(call(&host, "library.get_item_detail", own("BKTRUTH2")).status, 500);
}

#[test]
fn an_ingest_can_attach_a_pdf_and_report_no_change() {
    let host = sample(Dialect::V2B);
    let paper = json!({
        "itemType": "journalArticle", "fields": {"title": "Another title"}, "creators": [],
        "identifiers": {"doi": "10.5555/alr.2015.204"}, "pdfUrl": "https://example.org/crusts.pdf",
    });
    let input = json!({"collectionRef": own("CLDRGHT2"), "paper": paper});
    let data = call(&host, "literature.ingest", input).data();
    assert_eq!([&data["outcome"], &data["result"]["itemOutcome"]], ["unchanged", "existing"]);
    assert_eq!(host.library().attachments(1, "ARTCRUS2").len(), 1);
}
