//! Carrel's own reads, which have the same input and answer on every host.

use super::{Dialect::*, Handle::*, Operation, *};

pub(super) const READS: &[Operation] = &[
    read("library.find", "Find items, a line for each or the fields asked for")
        .own()
        .by_carrel(Some(V1Early))
        .shows(Shows::Search)
        .on(CONTEXT)
        .rows(&["/items"])
        .gives(&[Item])
        .input(
            "text fulltext tags:[text] anyTag:[text] notTags:[text] collection:ref \
             subcollections:bool itemType missing:[text] where:object trashed:bool sort \
             fields:[text] format:markdown|html libraryId:int",
        )
        .details(
            "Conditions combine with AND. `text`: every word, in any field. `fulltext`: a phrase in \
             attachments, notes and annotations. `missing`: fields, or creators, tags, collections, \
             notes, attachments, pdf, parentItem. `where`: for each field, text that it contains, \
             or a range such as {\"year\":\"2019..2021\",\"dateAdded\":\"2026-01..\"}. \
             `sort`: a field, with a leading - for descending. \
             `itemType` note, attachment or annotation finds children too. \
             It gives 25 lines, or with `fields` as many as fit; `limit` 0 only counts.",
        )
        .example(r#"{"text":"soil","tags":["to-read"],"sort":"-year"}"#),
    read("library.get", "Read whole records, with notes as Markdown")
        .own()
        .by_carrel(Some(V1Early))
        .shows(Shows::Records)
        .on(CONTEXT)
        .rows(&["/items"])
        .takes(&[Item])
        .gives(&[Item, Note])
        .input(
            "items/item!:[ref] fields:[text] children:bool format:markdown|html offset:int \
             libraryId:int",
        )
        .details(
            "Each is the `data` of Zotero's API JSON. `children` adds its notes and attachments. \
             `fields` also takes year and citation. `offset` goes on in a note that was cut.",
        )
        .example(r#"{"items":["ABCD2345"],"children":true}"#),
    read("library.read_text", "Read a paper's text by page, or the passages around a query")
        .own()
        .by_carrel(None)
        .shows(Shows::FullText)
        .on(NOTES)
        .rows(&["/pages"])
        .takes(&[Item])
        .of_one_item()
        .input("pages:[text] query")
        .details(
            "`item` is a paper or its PDF, EPUB or snapshot. `pages` counts from 1, as [2,3] or \
             \"2-5\". `query` ignores case, accents and line breaks.",
        )
        .example(r#"{"item":"ABCD2345","query":"water table"}"#),
    read("library.list_annotations", "List highlights and comments")
        .by_carrel(Some(V1Late))
        .shows(Shows::Highlights)
        .since(V1Late)
        .on(NOTES)
        .rows(&["/annotations"])
        .takes(&[Item])
        .of_one_item()
        .input("collection:ref query color tags:[text]")
        .details(
            "Those of a paper or an attachment, of a collection, or else of the whole library. \
             `color` is #ffd400 or a name such as yellow.",
        )
        .cli(&["library annotation list"])
        .example(r#"{"ref":{"libraryId":1,"key":"ABCD2345"}}"#),
    read("library.list_collections", "List the collections, with their paths and sizes")
        .own()
        .by_carrel(Some(V1Early))
        .shows(Shows::Collections)
        .on(CONTEXT)
        .rows(&["/collections"])
        .gives(&[Collection])
        .input("text libraryId:int")
        .details("`text` keeps those whose path contains it."),
    read("library.list_tags", "List the tags, with how many items have each")
        .own()
        .by_carrel(Some(V1Early))
        .shows(Shows::Tags)
        .on(CONTEXT)
        .rows(&["/tags"])
        .input("text variants:bool libraryId:int")
        .details(
            "`text` keeps those that contain it. `variants` keeps those that differ from another \
             only in case, accents, punctuation or a last s, side by side.",
        ),
    read("library.list_libraries", "List My Library and the groups")
        .own()
        .by_carrel(None)
        .shows(Shows::Inventory)
        .on(CONTEXT),
    read("library.find_duplicates", "List the sets of items that Zotero takes for duplicates")
        .own()
        .by_carrel(None)
        .shows(Shows::Duplicates)
        .on(CONTEXT)
        .rows(&["/groups"])
        .gives(&[Item])
        .input("collection:ref libraryId:int")
        .details("Each group has what its items share, and each item what tells it apart, oldest first."),
    read("library.cite", "Make a bibliography, or export records")
        .own()
        .by_carrel(None)
        .shows(Shows::Citations)
        .on(CONTEXT)
        .rows(&["/text"])
        .takes(&[Item, Collection])
        .input("items/item:[ref] collection:ref subcollections:bool tags:[text] format libraryId:int")
        .details(
            "`format` is bibtex, biblatex, ris, csljson, or a style that Zotero has, such as apa, \
             the default.",
        )
        .example(r#"{"collection":"Thesis/Chapter 2","format":"bibtex"}"#),
];
