use std::fs;

use carrel_workflow::{Change, Expect, MAX_ROW_BYTES, Plan, PlanRow};
use hmac::{Hmac, KeyInit, Mac};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::Value;
use sha2::Sha256;

use crate::{contract, installed};

const REQUEST_LIMIT: usize = 1_048_576;

fn row(key: &str, change: Change, expect: Expect, value: &str) -> PlanRow {
    PlanRow { library_id: 1, key: key.into(), change, expect, value: value.into() }
}

fn plan(rows: Vec<PlanRow>) -> Plan {
    Plan { id: "one".into(), rows }
}

#[test]
fn the_body_carries_the_rows_under_a_signature() {
    let whole = |text: &str| Expect::Whole(text.into());
    let tag = |name: &str, automatic| Change::Tag { name: name.into(), automatic };
    let membership = Change::Membership { collection_key: "COLLECT2".into() };
    let rows = vec![
        row(
            "ARTICLE2",
            Change::Field { name: "title".into() },
            whole("Old title"),
            "苔藓 \"moss\"",
        ),
        row("ARTICLE2", Change::ExtraLine, Expect::Prefix("PMID".into()), "PMID: 2"),
        row("ARTICLE2", tag("guessed", false), whole("guessed"), ""),
        row("ARTICLE3", tag("soil", true), whole(""), "soil"),
        row("ARTICLE2", membership, whole(""), "COLLECT2"),
        row("NOTE2222", Change::Note, Expect::Anything, ""),
        PlanRow { library_id: 2, ..row("GROUPED2", Change::NewNote, whole(""), "<p>New</p>") },
        row("TRASHED2", Change::Trash, whole("trashed"), ""),
    ];
    let (_workflows, package) = installed();
    let options = package.submit_body(&plan(rows)).unwrap()["workflowOptions"].take();
    let text = options["plan"].as_str().unwrap();
    assert_eq!(serde_json::from_str::<Value>(text).unwrap()["rows"], contract()["rows"]);

    let key = fs::read(package.folder().join("key")).unwrap();
    let mac = Hmac::<Sha256>::new_from_slice(&key).unwrap().chain_update(text);
    assert_eq!(options["signature"], hex::encode(mac.finalize().into_bytes()));
}

#[test]
fn the_largest_plan_fits_one_request() {
    let (_workflows, package) = installed();
    let note = |length| row("NOTE2222", Change::Note, Expect::Anything, &"a".repeat(length));
    let room = MAX_ROW_BYTES - note(0).wire_size();
    let body = package.submit_body(&plan(vec![note(room)])).unwrap();
    assert!(body.to_string().len() <= REQUEST_LIMIT);
    let error = package.submit_body(&plan(vec![note(room + 1)])).unwrap_err();
    assert_eq!(error.code, "plan_too_large");
}

#[test]
fn a_used_id_is_never_signed_again() {
    let (_workflows, package) = installed();
    package.revoke("one").unwrap();
    assert_eq!(package.submit_body(&plan(vec![])).unwrap_err().code, "plan_already_used");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rows_never_add_more_than_their_wire_size(
        texts in prop::collection::vec(r#"[\x00-\x20"\\a苔🌱\u{2028}]{0,40}"#, 0..20),
    ) {
        let (_workflows, package) = installed();
        let size = |rows| package.submit_body(&plan(rows)).unwrap().to_string().len();
        let field = |text: &String| {
            row(text, Change::Field { name: text.clone() }, Expect::Prefix(text.clone()), text)
        };
        let rows: Vec<_> = texts.iter().map(field).collect();
        let bound = size(vec![]) + rows.iter().map(PlanRow::wire_size).sum::<usize>();
        prop_assert!(size(rows) <= bound);
    }
}
