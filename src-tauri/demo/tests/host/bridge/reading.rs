//! Objects with their relatives, searches, lists and text.

use carrel_demo::File;
use serde_json::{Value, json};

use super::client::{Client, book, create, edit, keys, note, own, sorted, word};
use crate::wire::until;

fn keys_of(objects: &Value) -> Vec<Value> {
    sorted(&sorted(objects).iter().map(|object| object["key"].clone()).collect())
}

#[test]
fn the_schema_names_base_fields_and_the_usual_role() {
    let schema = Client::any().call("schema", json!({}));
    let types = sorted(&schema["itemTypes"]);
    let thesis = types.iter().find(|found| found["itemType"] == "thesis").unwrap();
    assert!(
        sorted(&thesis["fields"])
            .contains(&json!({"field": "university", "baseField": "publisher"}))
    );
    assert!(sorted(&thesis["fields"]).contains(&json!({"field": "title"})));
    let roles = json!([{"creatorType": "author", "primary": true}, {"creatorType": "contributor"}]);
    assert_eq!((types.len(), &thesis["creatorTypes"]), (40, &roles));

    let copy = Client::of(carrel_demo::DemoHost::start_plain(Default::default()).unwrap());
    let shape =
        |kind: &Value| json!([kind["itemType"], sorted(&kind["fields"]), kind["creatorTypes"]]);
    let shapes = |schema: &Value| sorted(&sorted(&schema["itemTypes"]).iter().map(shape).collect());
    assert_eq!(shapes(&copy.call("schema", json!({}))), shapes(&schema));
}

#[test]
fn ancestors_always_come_and_family_and_referrers_when_asked() {
    let (client, [paper, first, second, friend, upper, lower]) = (Client::any(), keys());
    client.commit(&[
        book(&paper, "Fens"),
        note(&first, &paper, "<h1>Wet &amp; cold</h1><p>Very</p>"),
        note(&second, &paper, "<p>Dry</p>"),
        create(
            "item",
            &friend,
            json!({"itemType": "book", "relations": {"dc:relation": [client.uri(&paper)]}}),
        ),
        create("collection", &upper, json!({"name": "Upper"})),
        create("collection", &lower, json!({"name": "Lower", "parentCollection": upper})),
    ]);
    client.commit(&[edit("item", &second, json!({}), json!({"deleted": true}))]);
    let id = client.object("item", &first)["id"].take();
    let cases = [
        (json!({"items": [own(&first), {"id": id}, own("ZZZZZZZZ")]}), json!([first, paper])),
        (json!({"items": [own(&first)], "family": true}), json!([first, paper])),
        (json!({"items": [own(&paper)], "family": true}), json!([paper, first, second])),
        (json!({"items": [own(&paper)], "referrers": true}), json!([paper, friend])),
        (json!({"collections": [own(&lower)]}), json!([lower, upper])),
        (json!({"collections": [own(&upper)]}), json!([upper])),
        (json!({"collections": [own(&upper)], "family": true}), json!([upper, lower])),
    ];
    for (wanted, expected) in cases {
        let found = client.call("objects", wanted.clone());
        assert_eq!(
            [keys_of(&found["items"]), keys_of(&found["collections"])].concat(),
            sorted(&expected),
            "{wanted}"
        );
    }
    assert_eq!(client.object("item", &first)["title"], "Wet & cold");
    assert_eq!(sorted(&client.object("item", &paper)["children"]), sorted(&json!([first, second])));
}

#[test]
fn by_relevance_a_title_comes_first_and_hits_bring_their_objects_when_asked() {
    let (client, [tagged, titled, child], mark) = (Client::any(), keys(), word());
    client.commit(&[
        create("item", &tagged, json!({"itemType": "book", "tags": [{"tag": mark}]})),
        book(&titled, &format!("On {mark}")),
        note(&child, &tagged, &format!("<p>{mark}</p>")),
    ]);
    let mut search = json!({"libraryId": 1, "text": mark, "sort": {"by": "relevance"}});
    assert_eq!(
        client.call("search", search.clone()),
        json!({"total": 2, "keys": [titled, tagged]})
    );
    (search["objects"], search["limit"]) = (json!(true), json!(1));
    let mut expected = client.call("objects", json!({"items": [own(&titled)]}));
    (expected["total"], expected["keys"]) = (json!(2), json!([titled]));
    assert_eq!(client.call("search", search), expected);
}

#[test]
fn search_conditions_combine_and_children_stand_for_their_parents() {
    let (client, [fens, bogs, gone, child, shelf]) = (Client::any(), keys());
    let [mark, tag, other, inside] = [word(), word(), word(), word()];
    let author = json!([{"firstName": "Ada", "lastName": other, "creatorType": "author"}]);
    client.commit(&[
        create("collection", &shelf, json!({"name": "Wetlands"})),
        create("item", &fens, json!({
            "itemType": "book", "title": format!("Cold Fens {mark}"), "creators": author,
            "tags": [{"tag": tag}, {"tag": other, "type": 1}], "collections": [shelf],
        })),
        create("item", &bogs, json!({
            "itemType": "thesis", "title": format!("Bogs {mark}"), "university": "Upland", "tags": [{"tag": tag, "type": 1}],
        })),
        create("item", &gone, json!({"itemType": "book", "title": mark, "tags": [{"tag": tag}], "deleted": true})),
        note(&child, &bogs, &format!("<p>Very wet {inside} indeed</p>")),
    ]);
    let cases = [
        (json!({"text": mark}), json!([fens, bogs])),
        (json!({"text": format!("{} cold {other}", mark.to_uppercase())}), json!([fens])),
        (json!({"text": mark, "trashed": true}), json!([gone])),
        (json!({"text": mark, "trashed": "any"}), json!([fens, bogs, gone])),
        (json!({"text": mark, "itemType": "thesis"}), json!([bogs])),
        (json!({"text": mark, "missing": ["publisher"]}), json!([fens])),
        (json!({"text": mark, "missing": ["creators", "collections", "pdf"]}), json!([bogs])),
        (json!({"text": mark, "missing": ["notes"]}), json!([fens])),
        (json!({"text": mark, "field": {"name": "publisher", "contains": "UPL"}}), json!([bogs])),
        (json!({"text": inside}), json!([bogs])),
        (json!({"fulltext": format!("WET {inside}")}), json!([bogs])),
        (json!({"fulltext": format!("{inside} wet")}), json!([])),
        (json!({"fulltext": inside, "children": true}), json!([child])),
        (json!({"fulltext": mark}), json!([])),
        (json!({"tags": [tag, other]}), json!([fens])),
        (json!({"tags": [tag.to_uppercase()]}), json!([])),
        (json!({"anyTag": [tag, other]}), json!([fens, bogs])),
        (json!({"collection": shelf}), json!([fens])),
    ];
    for (mut search, keys) in cases {
        search["libraryId"] = 1.into();
        let total = sorted(&keys).len();
        assert_eq!(
            client.call("search", search.clone()),
            json!({"total": total, "keys": keys}),
            "{search}"
        );
    }
    let page =
        client.call("search", json!({"libraryId": 1, "text": mark, "offset": 1, "limit": 5}));
    assert_eq!(page, json!({"total": 2, "keys": [bogs]}));

    let tags = sorted(&client.call("tags", json!({"libraryId": 1}))["tags"]);
    assert!(tags.contains(&json!({"name": tag, "count": 2, "automatic": false})));
    assert!(tags.contains(&json!({"name": other, "count": 1, "automatic": true})));
}

#[test]
fn pages_keep_their_numbers_among_blank_ones_and_can_be_searched() {
    let (client, [paper, pdf], rare) = (Client::any(), keys(), word());
    let second = format!("Peat (and café) {rare}");
    let file = File::pdf_of(&["", &second, "", "The end", ""]);
    client.commit(&[book(&paper, "Fens"), client.attach(&pdf, &paper, "application/pdf", &file)]);
    let pages = json!([{"page": 2, "text": second}, {"page": 3, "text": ""}, {"page": 4, "text": "The end"}]);
    let read = client.call("text", json!({"item": own(&pdf), "pages": [4, 2, 3, 9]}));
    assert_eq!(read, json!({"pageCount": 5, "pages": pages}));
    assert_eq!(
        client.call("text", json!({"item": own(&pdf)}))["pages"][4],
        json!({"page": 5, "text": ""})
    );
    // Zotero indexes a file some time after the commit.
    until(|| {
        client.call("search", json!({"libraryId": 1, "fulltext": rare}))["keys"] == json!([paper])
    });
}

#[test]
fn a_text_file_is_one_page_and_stays_utf8_once_it_is_indexed() {
    let (client, [paper, plain], rare) = (Client::any(), keys(), word());
    let text = format!("泥炭 {rare}\n");
    client.commit(&[
        book(&paper, "Fens"),
        client.attach(&plain, &paper, "text/plain", &File::new(&*text)),
    ]);
    until(|| client.call("search", json!({"libraryId": 1, "fulltext": rare}))["total"] == 1);
    let read = client.call("text", json!({"item": own(&plain)}));
    assert_eq!(read, json!({"pageCount": 1, "pages": [{"page": 1, "text": text}]}));
}

#[test]
fn duplicates_share_a_doi_or_a_title_that_nothing_speaks_against() {
    let (client, [a, b, later, other, c, d], title) = (Client::any(), keys(), word());
    let paper = |key, title: String, date, name| {
        let creators = json!([{"firstName": "Ada", "lastName": name, "creatorType": "author"}]);
        create(
            "item",
            key,
            json!({"itemType": "book", "title": title, "date": date, "creators": creators}),
        )
    };
    let with_doi = |key, doi: String| {
        create("item", key, json!({"itemType": "report", "title": word(), "DOI": doi}))
    };
    client.commit(&[
        paper(&a, format!("Café {title}"), "2020", "Lind"),
        paper(&b, format!("CAFE: {title}."), "2021", "Lind"),
        paper(&later, format!("Café {title}"), "2024", "Lind"),
        paper(&other, format!("Café {title}"), "2020", "Berg"),
        with_doi(&c, format!("10.5555/{title}")),
        with_doi(&d, format!("10.5555/{}", title.to_uppercase())),
    ]);
    let groups = sorted(&client.call("duplicates", json!({"libraryId": 1}))["groups"]);
    assert!(groups.contains(&json!([a, b])) && groups.contains(&json!([c, d])), "{groups:?}");
}

#[test]
fn what_is_shown_is_in_view() {
    let (client, [paper, shelf]) = (Client::any(), keys());
    client.commit(&[
        create("collection", &shelf, json!({"name": "Wetlands"})),
        create(
            "item",
            &paper,
            json!({"itemType": "book", "title": "Fens", "collections": [shelf]}),
        ),
    ]);
    client.call("show", json!({"collection": own(&shelf)}));
    assert_eq!(
        client.call("view", json!({})),
        json!({"libraryId": 1, "collection": shelf, "selected": []})
    );
    client.call("show", json!({"items": [own(&paper)]}));
    let view = json!({"libraryId": 1, "collection": shelf, "selected": [own(&paper)]});
    assert_eq!(client.call("view", json!({})), view);
}
