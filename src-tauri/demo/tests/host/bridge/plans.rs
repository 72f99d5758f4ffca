//! Which plans run, and what is known of them afterwards.

use serde_json::{Value, json};

use super::client::{Client, book, create, edit, key, keys, new_signing_key, note, signature};
use crate::wire::{Answer, refused};

fn refusal(reason: &str) -> Value {
    json!({"outcome": "refused", "reason": reason})
}

#[test]
fn a_token_without_the_paired_signature_writes_nothing() {
    let (client, key) = (Client::any(), key());
    let plan = client.plan(&[book(&key, "Fens")]);
    let forged = signature(&new_signing_key(), &plan.to_string());
    for sent in
        [client.begin("apply", plan.clone()), client.begin_signed(&plan.to_string(), &forged)]
    {
        assert_eq!(Answer::read(sent).unwrap().refusal(), refused(403, "bad_signature"));
    }
    assert_eq!(client.object("item", &key), Value::Null);
    assert_eq!(client.run(&plan)["outcome"], "committed");
}

#[test]
fn a_plan_must_be_recent_and_for_this_library_and_its_refusal_spends_it() {
    let (client, key) = (Client::any(), key());
    let now = jiff::Timestamp::now().as_millisecond();
    let cases = [
        ("/issuedAt", json!(now - 360_000), "expired"),
        ("/issuedAt", json!(now + 360_000), "expired"),
        ("/bridge", json!("00".repeat(32)), "other_library"),
        ("/library/key", json!("another"), "other_library"),
        ("/library/folder", json!("/another"), "other_library"),
    ];
    for (place, value, reason) in cases {
        let plan = client.plan(&[book(&key, "Fens")]);
        let mut unfit = plan.clone();
        *unfit.pointer_mut(place).unwrap() = value;
        assert_eq!(client.run(&unfit), refusal(reason), "{place}");
        assert_eq!(client.run(&plan), refusal("spent"), "{place}");
    }
    assert_eq!(client.object("item", &key), Value::Null);
}

#[test]
fn an_id_runs_once_and_asking_first_revokes_it() {
    let (client, [first, second]) = (Client::any(), keys());
    let done = client.plan(&[book(&first, "Fens")]);
    assert_eq!(client.run(&done)["outcome"], "committed");
    assert_eq!(client.run(&done), refusal("spent"));
    assert_eq!(client.outcome(&done), "committed");

    let late = client.plan(&[book(&second, "Bogs")]);
    assert_eq!(client.outcome(&late), "revoked");
    assert_eq!(client.run(&late), refusal("spent"));
    assert_eq!(client.object("item", &second), Value::Null);
}

#[test]
fn every_stale_object_is_named_and_nothing_is_written() {
    let (client, [fens, bogs, mires, child, gone]) = (Client::any(), keys());
    client.commit(&[
        book(&fens, "Fens"),
        book(&bogs, "Bogs"),
        book(&mires, "Mires"),
        note(&child, &mires, "<p>Wet</p>"),
    ]);
    let plan = client.plan(&[
        edit("item", &fens, json!({"title": "Fens"}), json!({"title": "Changed"})),
        edit("item", &bogs, json!({"title": "bogs"}), json!({})),
        edit("item", &mires, json!({"children": []}), json!({"deleted": true})),
        edit("item", &gone, json!({}), json!({"title": "Changed"})),
        book(&child, "Its key is taken"),
    ]);
    assert_eq!(client.run(&plan), json!({"outcome": "stale", "objects": [1, 2, 3, 4]}));
    assert_eq!(
        (client.outcome(&plan), &client.data(&fens)["title"]),
        (json!("revoked"), &json!("Fens"))
    );
}

#[test]
fn sets_compare_in_any_order_and_every_blank_is_the_same() {
    let (client, key) = (Client::any(), key());
    let person = |last| json!({"creatorType": "author", "firstName": "A.", "lastName": last});
    let tags = json!([{"tag": "peat"}, {"tag": "fen", "type": 1}]);
    let set =
        json!({"itemType": "book", "tags": tags, "creators": [person("Berg"), person("Lind")]});
    client.commit(&[create("item", &key, set)]);
    let outcome = |expect| client.apply(&[edit("item", &key, expect, json!({}))])["outcome"].take();
    let same = json!({
        "tags": [{"type": 1, "tag": "fen"}, {"tag": "peat", "type": 0}], "title": "", "extra": null,
        "deleted": false, "collections": [], "relations": {"dc:relation": []}, "children": [],
    });
    assert_eq!(outcome(same), "committed");
    assert_eq!(outcome(json!({"tags": [{"tag": "peat"}, {"tag": "fen"}]})), "stale");
    assert_eq!(outcome(json!({"creators": [person("Lind"), person("Berg")]})), "stale");
}

#[test]
fn a_misshapen_plan_is_a_bad_request() {
    let (client, key) = (Client::any(), key());
    let cases = [
        vec![book(&key, "Fens"), book(&key, "Twice")],
        vec![json!({"kind": "item", "libraryId": 1})],
        vec![json!({"kind": "library", "libraryId": 1, "key": key})],
        vec![json!({"kind": "search", "libraryId": 1, "key": key})],
        vec![json!({"kind": "item", "libraryId": 1, "key": key, "erase": true})],
    ];
    for objects in cases {
        let answer = Answer::read(client.begin_plan(&client.plan(&objects))).unwrap();
        assert_eq!(answer.refusal(), refused(400, "bad_request"), "{objects:?}");
    }
}
