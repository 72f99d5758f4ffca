//! After a plan each object is its old data overlaid with the new values, and nothing else moves.

use carrel_demo::File;
use serde_json::{Value, json};

use super::client::{Client, book, create, edit, key, keys, note, own, sorted, word};
use crate::wire::refused;

fn change(kind: &str, key: &str, set: Value) -> Value {
    edit(kind, key, json!({}), set)
}

#[test]
fn a_new_item_reads_back_as_zotero_stores_it() {
    let (client, [key, shelf]) = (Client::any(), keys());
    let creators = json!([
        {"firstName": "Piet", "lastName": "van der Berg", "creatorType": "editor"},
        {"name": "Fen Society", "creatorType": "author"},
    ]);
    let set = json!({
        "itemType": "book", "title": " Cafe\u{301}\nfens ", "extra": "One\nTwo", "ISBN": "9780306406157",
        "date": "3 April 2020", "accessDate": "2024-05-01T10:00:00Z", "creators": creators,
        "tags": [{"tag": " peat "}, {"tag": "fen", "type": 1}], "collections": [shelf],
        "dateAdded": "2021-02-03T04:05:06Z",
    });
    client.commit(&[
        create("collection", &shelf, json!({"name": "Wetlands"})),
        create("item", &key, set),
    ]);
    let stored = json!({
        "itemType": "book", "title": "Café fens", "extra": "One\nTwo", "ISBN": "978-0-306-40615-7",
        "date": "2020-04-03 3 April 2020", "accessDate": "2024-05-01 10:00:00", "creators": creators,
        "tags": [{"tag": "fen", "type": 1}, {"tag": "peat"}], "collections": [shelf],
        "relations": {}, "dateAdded": "2021-02-03T04:05:06Z",
    });
    assert_eq!(client.data(&key), stored);
}

#[test]
fn a_typed_date_is_parsed_and_a_stored_one_is_kept() {
    let (client, key) = (Client::any(), key());
    client.commit(&[book(&key, "Fens")]);
    let days = [
        ("2020", "2020-00-00"),
        ("2020-4", "2020-04-00"),
        ("2020-04-03 10:00", "2020-04-03"),
        ("03/04/2020", "2020-03-04"),
        ("23.04.2020", "2020-04-23"),
        ("4/2020", "2020-04-00"),
        ("May 2nd, 1961", "1961-05-02"),
        ("Spring 2019", "2019-00-00"),
        ("2018年10月5日", "2018-10-05"),
        ("2018年10月", "2018-00-10"),
        ("2019-2020", "2019-00-00"),
        ("in press", "0000-00-00"),
    ];
    let stored = |date: &str| {
        client.commit(&[change("item", &key, json!({"date": date}))]);
        client.data(&key)["date"].take()
    };
    assert_eq!(
        days.map(|(typed, _)| stored(typed)),
        days.map(|(typed, day)| json!(format!("{day} {typed}")))
    );
    assert_eq!(stored("2020-04-03 03/04/2020"), "2020-04-03 03/04/2020");
}

#[test]
fn a_change_of_type_moves_only_what_the_plan_moves_and_is_undone_exactly() {
    let (client, key) = (Client::any(), key());
    let person = |role| json!([{"firstName": "Ada", "lastName": "Lind", "creatorType": role}]);
    let date = "2020-04-03 03/04/2020";
    let as_book =
        json!({"itemType": "book", "date": date, "edition": "2", "creators": person("author")});
    client.commit(&[create("item", &key, as_book.clone())]);
    let before = client.data(&key);
    let as_patent = json!({
        "itemType": "patent", "date": "", "issueDate": date, "edition": null, "creators": person("inventor"),
    });
    for left_out in ["date", "edition", "creators"] {
        let mut partial = as_patent.clone();
        partial.as_object_mut().unwrap().remove(left_out);
        assert_eq!(
            client.apply(&[change("item", &key, partial)])["outcome"],
            "failed",
            "{left_out}"
        );
        assert_eq!(client.data(&key), before);
    }
    client.commit(&[change("item", &key, as_patent)]);
    assert_eq!(client.data(&key)["issueDate"], date);
    let mut back = as_book;
    back["issueDate"] = "".into();
    client.commit(&[change("item", &key, back)]);
    assert_eq!(client.data(&key), before);
}

#[test]
fn what_zotero_cannot_store_fails_the_whole_plan() {
    let (client, [first, paper, child, loose, shelf, new]) = (Client::any(), keys());
    client.commit(&[
        book(&first, "Fens"),
        book(&paper, "Bogs"),
        note(&child, &paper, "<p>Wet</p>"),
        create("item", &loose, json!({"itemType": "note", "note": "<p>Dry</p>"})),
        create("collection", &shelf, json!({"name": "Wetlands"})),
    ]);
    let all = || [&first, &paper, &child, &loose, &new].map(|key| client.data(key));
    let before = all();
    let cases = [
        change("item", &paper, json!({"issue": "4"})),
        change("item", &paper, json!({"medium": "A base name"})),
        change("item", &paper, json!({"colour": "red"})),
        change("item", &paper, json!({"title": 7})),
        change("item", &paper, json!({"accessDate": "2024-5-1"})),
        change("item", &paper, json!({"accessDate": "2024-05-01 10:00"})),
        change("item", &paper, json!({"itemType": "scroll"})),
        change("item", &paper, json!({"itemType": "note"})),
        change("item", &paper, json!({"creators": [{"name": "X", "creatorType": "inventor"}]})),
        change("item", &paper, json!({"creators": [{"name": "X"}]})),
        change("item", &paper, json!({"tags": [{"tag": " "}]})),
        change("item", &paper, json!({"collections": ["ZZZZZZZZ"]})),
        change("item", &paper, json!({"parentItem": first})),
        change("item", &paper, json!({"note": "<p>On a book</p>"})),
        change("item", &paper, json!({"annotationComment": "On a book"})),
        change("item", &paper, json!({"dateAdded": "yesterday"})),
        change("item", &child, json!({"collections": [shelf]})),
        change("item", &child, json!({"parentItem": loose})),
        change("item", &child, json!({"parentItem": "ZZZZZZZZ"})),
        change("collection", &shelf, json!({"name": ""})),
        change("collection", &shelf, json!({"parentCollection": shelf})),
        change("collection", &shelf, json!({"parentCollection": "ZZZZZZZZ"})),
        book("not a key", "Mires"),
        create("item", &new, json!({"title": "No type"})),
        create("item", &new, json!({"itemType": "annotation", "parentItem": paper})),
        create("item", &new, json!({"itemType": "attachment", "linkMode": "imported_file"})),
        json!({"kind": "library", "libraryId": 1, "set": {"tagColors": [{"name": "a", "color": "red"}]}}),
    ];
    for case in cases {
        let answer =
            client.apply(&[change("item", &first, json!({"title": "Changed"})), case.clone()]);
        assert_eq!(
            (&answer["outcome"], &answer["object"]),
            (&json!("failed"), &json!(1)),
            "{case}"
        );
        assert_eq!(all(), before, "{case}");
    }
}

#[test]
fn a_merge_made_of_edits_reverses_exactly() {
    let (client, [keeper, copy, child, friend]) = (Client::any(), keys());
    let related = |key| json!({"relations": {"dc:relation": [client.uri(key)]}});
    client.commit(&[
        book(&keeper, "Fens"),
        book(&copy, "Fens."),
        note(&child, &copy, "<p>Wet</p>"),
        book(&friend, "Bogs"),
    ]);
    client.commit(&[change("item", &friend, related(&copy))]);
    let all = || [&keeper, &copy, &child, &friend].map(|key| client.data(key));
    let before = all();
    let replaces = json!({"dc:replaces": [client.uri(&copy)]});
    client.commit(&[
        change(
            "item",
            &keeper,
            json!({"relations": replaces, "dateAdded": "2001-01-01T00:00:00Z"}),
        ),
        change("item", &child, json!({"parentItem": keeper})),
        change("item", &friend, related(&keeper)),
        edit("item", &copy, json!({"children": [child]}), json!({"deleted": true})),
    ]);
    assert_eq!(client.object("item", &keeper)["children"], json!([child]));
    assert_eq!(client.object("item", &copy).get("children"), None);
    assert_eq!(client.data(&copy)["deleted"], true);

    client.commit(&[change("item", &copy, json!({"deleted": false}))]);
    assert_eq!(client.data(&keeper)["relations"], replaces);
    client.commit(&[
        change("item", &keeper, json!({"relations": {}, "dateAdded": before[0]["dateAdded"]})),
        change("item", &child, json!({"parentItem": copy})),
        change("item", &friend, related(&copy)),
    ]);
    assert_eq!(all(), before);
}

#[test]
fn a_note_that_gets_a_parent_hands_it_no_collection() {
    let (client, [paper, loose, shelf]) = (Client::any(), keys());
    client.commit(&[
        create("collection", &shelf, json!({"name": "Wetlands"})),
        book(&paper, "Fens"),
        create(
            "item",
            &loose,
            json!({"itemType": "note", "note": "<p>Wet</p>", "collections": [shelf]}),
        ),
    ]);
    let before = [client.data(&paper), client.data(&loose)];
    assert_eq!(
        client.apply(&[change("item", &loose, json!({"parentItem": paper}))])["outcome"],
        "failed"
    );
    client.commit(&[change("item", &loose, json!({"parentItem": paper, "collections": []}))]);
    assert_eq!(client.data(&paper), before[0]);
    client.commit(&[change("item", &loose, json!({"parentItem": false, "collections": [shelf]}))]);
    assert_eq!([client.data(&paper), client.data(&loose)], before);
}

#[test]
fn collections_swap_places_in_one_plan_and_are_trashed_alone() {
    let (client, [upper, lower, paper]) = (Client::any(), keys());
    client.commit(&[
        create("collection", &upper, json!({"name": "Upper"})),
        create("collection", &lower, json!({"name": " Lower ", "parentCollection": upper})),
        create("item", &paper, json!({"itemType": "book", "collections": [lower]})),
    ]);
    let descend = change("collection", &upper, json!({"parentCollection": lower}));
    assert_eq!(client.apply(std::slice::from_ref(&descend))["outcome"], "failed");
    client.commit(&[descend, change("collection", &lower, json!({"parentCollection": false}))]);
    let expect = json!({"members": [paper], "children": [upper]});
    client.commit(&[edit("collection", &lower, expect, json!({"deleted": true}))]);
    let data = |key| client.object("collection", key)["data"].take();
    assert_eq!(data(&lower), json!({"name": "Lower", "deleted": true}));
    assert_eq!(data(&upper), json!({"name": "Upper", "parentCollection": lower}));
    assert_eq!(client.data(&paper)["collections"], json!([lower]));
    let listed = client.call("collections", json!({"libraryId": 1}))["collections"].take();
    let listed = sorted(&listed).into_iter().find(|found| found["key"] == lower).unwrap();
    assert_eq!((&listed["count"], listed.get("members")), (&json!(1), None));
}

#[test]
fn tag_colours_are_set_whole_and_roll_back_with_their_plan() {
    let client = Client::any();
    let before = client.library()["tagColors"].take();
    let colors =
        json!([{"name": word(), "color": "#2ea8e5"}, {"name": word(), "color": "#ff6666"}]);
    let set = |from: &Value, to: &Value| json!({"kind": "library", "libraryId": 1, "expect": {"tagColors": from}, "set": {"tagColors": to}});
    assert_eq!(
        client.apply(&[set(&before, &colors), book("not a key", "Fens")])["outcome"],
        "failed"
    );
    client.commit(&[set(&before, &colors)]);
    assert_eq!(client.library()["tagColors"], colors);
    assert_eq!(client.apply(&[set(&json!([colors[1], colors[0]]), &before)])["outcome"], "stale");
    client.commit(&[set(&colors, &before)]);
}

#[test]
fn a_file_is_attached_only_with_its_digest_and_keeps_its_name() {
    let (client, [paper, pdf, link]) = (Client::any(), keys());
    let file = File::pdf("Fens");
    let mut attach = client.attach(&pdf, &paper, "application/pdf", &file);
    attach["set"]["filename"] = "./Fens: 1?.pdf".into();
    let mut altered = attach.clone();
    altered["file"]["sha256"] = "00".repeat(32).into();
    assert_eq!(client.apply(&[book(&paper, "Fens"), altered])["outcome"], "failed");
    let set = json!({"itemType": "attachment", "parentItem": paper, "linkMode": "linked_url", "url": "https://example.org"});
    client.commit(&[book(&paper, "Fens"), attach.clone(), create("item", &link, set)]);
    client.commit(&[change("item", &paper, json!({"title": "Bogs"}))]);

    let object = client.object("item", &pdf);
    assert_eq!(
        object["file"],
        json!({"size": file.bytes().len(), "sha256": attach["file"]["sha256"]})
    );
    let stored = json!({
        "itemType": "attachment", "parentItem": paper, "title": "Full Text", "linkMode": "imported_file",
        "contentType": "application/pdf", "charset": "", "filename": "Fens 1.pdf", "tags": [],
        "relations": {}, "dateAdded": object["data"]["dateAdded"],
    });
    assert_eq!(client.data(&pdf), stored);
    assert_eq!(client.ask("file", json!({"item": own(&pdf)})).body, file.bytes());
    assert_eq!(
        client.ask("file", json!({"item": own(&link)})).refusal(),
        refused(404, "not_found")
    );
}
