//! The sample library, generated libraries and the scripted jobs.

use carrel_demo::{DemoHost, Dialect, File, Library, script};
use serde_json::json;

use crate::wire::{call, download, sample};

#[test]
fn every_scripted_change_succeeds_and_changes_the_library() {
    let host = sample(Dialect::V1Early);
    let tasks = script::proposals();
    assert_eq!(tasks.len(), 3);
    for change in tasks.iter().flat_map(|task| task.proposal["changes"].as_array().unwrap()) {
        let before = host.library();
        assert_eq!(call(&host, "mutation.execute", change.clone()).data()["ok"], true, "{change}");
        assert!(host.library() != before, "{change}");
    }
}

#[test]
fn the_sample_has_values_that_reads_cut() {
    let host = sample(Dialect::V1Early);
    let detail = call(&host, "library.get_item_detail", json!("ARTREVW2")).data();
    let cut = detail["fields"]["abstractNote"].as_str().unwrap();
    assert_eq!((cut.chars().count(), cut.chars().last()), (4_000, Some('…')));

    let input = json!({"key": "NTDIARY2", "format": "html", "offset": 49_990});
    let chunk = call(&host, "library.get_note_detail", input).data();
    assert_eq!((&chunk["totalChars"], &chunk["truncated"]), (&json!(50_000), &json!(false)));
    assert!(host.library().note(1, "NTDIARY2").len() > 50_000);
}

#[test]
fn a_sample_pdf_downloads_whole_and_points_at_its_objects() {
    let host = sample(Dialect::V1Early);
    let listed = call(&host, "library.get_item_attachments", json!("ARTLESS2")).data();
    let descriptor = &listed[0]["access"]["file"];
    let pdf = download(&host, descriptor);
    assert_eq!(File::new(pdf.clone()).sha256(), descriptor["sha256"]);

    let pdf = String::from_utf8(pdf).unwrap();
    let table: usize = pdf.lines().rev().nth(1).unwrap().parse().unwrap();
    for (number, entry) in (1..=5).zip(pdf[table..].lines().skip(3)) {
        let offset: usize = entry[..10].parse().unwrap();
        assert!(pdf[offset..].starts_with(&format!("{number} 0 obj")));
    }
}

#[test]
fn a_generated_library_follows_its_seed_and_pages_completely() {
    let library = Library::generated(450, 7);
    assert!(library == Library::generated(450, 7) && library != Library::generated(450, 8));

    let host = DemoHost::start(library.clone(), Dialect::V1Early).unwrap();
    let mut listed = Vec::new();
    for cursor in ["0", "200", "400"] {
        let page =
            call(&host, "library.list_items", json!({"cursor": cursor, "limit": 999})).data();
        listed.extend(page["items"].as_array().unwrap().iter().map(|row| row["key"].clone()));
    }
    let stored = library.items().filter(|item| item.is_regular()).map(|item| json!(item.key));
    assert_eq!(listed, stored.collect::<Vec<_>>());
    assert_eq!(listed.len(), 450);
}

#[test]
fn values_are_normalised_as_zotero_stores_them() {
    let mut library = Library::sample();
    let cases = [
        ("title", "\u{a0}Cafe\u{301}\r\n\nau  lait ", "Café au  lait"),
        ("extra", " a\r\nb ", "a\r\nb"),
        ("date", "2020-03-00 March 2020", "March 2020"),
        ("date", "2020-03-05 10:11:12", "2020-03-05 10:11:12"),
        ("ISBN", "9781861972712; 0306406152", "978-1-86197-271-2 0-306-40615-2"),
        ("ISBN", "9781861972713", "9781861972713"),
        ("publicationTitle", "Through the base name", "Through the base name"),
        ("accessDate", "2024-05-06 07:08:09", "2024-05-06T07:08:09Z"),
        ("accessDate", "last Tuesday", "2024-05-06T07:08:09Z"),
    ];
    for (field, sent, stored) in cases {
        library.set_field(1, "SECTTRC2", field, sent);
        assert_eq!(library.field(1, "SECTTRC2", field), stored);
    }
    assert_eq!(library.field(1, "SECTTRC2", "bookTitle"), "Through the base name");
}

#[test]
fn an_import_names_the_item_that_is_wrong() {
    let orphan = json!({"key": "NTEAAAA2", "itemType": "note", "parentItem": "MISSING2"});
    let own = json!({
        "libraryId": 1, "name": "Mine", "editable": true, "collections": [], "items": [orphan],
    });
    let error = Library::from_json(&json!({"libraries": [own]}).to_string()).unwrap_err();
    assert_eq!(error.to_string(), "item NTEAAAA2: its parent must come before it");
}
