//! Zotero's names for fields.

use carrel_model::{Schema, labels::label};

#[test]
fn a_base_name_lands_in_the_types_own_field() {
    let own_name = |item_type, name| Schema::built_in().own_name(item_type, name);
    assert_eq!(own_name("bookSection", "publicationTitle"), Some("bookTitle"));
    assert_eq!(own_name("case", "title"), Some("caseName"));
    assert_eq!(own_name("journalArticle", "publicationTitle"), Some("publicationTitle"));
    assert_eq!(own_name("book", "publicationTitle"), None);
}

#[test]
fn labels_are_zoteros() {
    let labels = ["publicationTitle", "shortTitle", "DOI", "archiveID", "bookSection"].map(label);
    assert_eq!(labels, ["Publication", "Short Title", "DOI", "Archive ID", "Book Section"]);
}
