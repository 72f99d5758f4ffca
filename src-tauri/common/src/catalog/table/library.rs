//! Reads of the library and of what Zotero shows, and moving its window.

use super::{Dialect::*, Handle::*, Operation, *};

pub(super) const NAVIGATION: &[Operation] = &[
    read(
        "context.get_current_view",
        "Read the library, collection and item that Zotero is showing",
    )
    .on(CONTEXT)
    .gives(&[Item])
    .by_either()
    .input("limit:int cursor:any"),
    read("context.get_selected_items", "Read the items selected in Zotero")
        .on(CONTEXT)
        .rows(&["/items"])
        .gives(&[Item])
        .by_either(),
    read("context.current", "Read Zotero's current view, as a route")
        .get("/context/current")
        .since(V1Late)
        .on(CONTEXT)
        .rows(&["/selectedItems"])
        .gives(&[Item])
        .cli(&["context current"])
        .by_either()
        .instead("context.get_current_view"),
    read("context.selection", "Read Zotero's selection, as a route")
        .get("/context/selection")
        .since(V1Late)
        .on(CONTEXT)
        .rows(&["/items"])
        .gives(&[Item])
        .cli(&["context selection get"])
        .by_either()
        .instead("context.get_selected_items"),
    harmless("context.open_item", "Show an item in Zotero")
        .post("/context/items/open")
        .since(V1Late)
        .until(V2A)
        .on(CONTEXT)
        .takes(&[Item])
        .cli(&["context item open"])
        .example(r#"{"item":{"libraryId":1,"key":"ABCD2345"}}"#)
        .by_either()
        .instead("context.open_selection")
        .input("item!:ref"),
    harmless("context.open_note", "Show a note in Zotero")
        .post("/context/notes/open")
        .since(V1Late)
        .until(V2A)
        .on(CONTEXT)
        .takes(&[Note])
        .cli(&["context note open"])
        .example(r#"{"note":{"libraryId":1,"key":"NTAB2345"}}"#)
        .by_either()
        .instead("context.open_selection")
        .input("note!:ref"),
    harmless("context.open_collection", "Show a collection in Zotero")
        .post("/context/collections/open")
        .since(V1Late)
        .until(V2A)
        .on(CONTEXT)
        .takes(&[Collection])
        .cli(&["context collection open"])
        .example(r#"{"libraryId":1,"key":"CLLN2345"}"#)
        .by_either()
        .input("key id:int libraryId:int"),
    harmless("context.open_selection", "Select several items in Zotero")
        .post("/context/selection/open")
        .since(V1Late)
        .until(V2A)
        .on(CONTEXT)
        .takes(&[Item])
        .cli(&["context selection open"])
        .example(r#"{"items":[{"libraryId":1,"key":"ABCD2345"}]}"#)
        .by_either()
        .input("items!:[ref] limit:int cursor:any"),
    harmless("navigation.focus_zotero", "Bring Zotero's window to the front")
        .since(V2B)
        .on(CONTEXT),
    harmless(
        "navigation.select_library_view",
        "Show a library, its trash, its duplicates or its unfiled items",
    )
    .since(V2B)
    .on(CONTEXT)
    .example(r#"{"libraryId":1,"view":"unfiled"}"#)
    .input("libraryId:int view!"),
    harmless("navigation.select_collection", "Show a collection in Zotero")
        .since(V2B)
        .on(CONTEXT)
        .takes(&[Collection])
        .example(r#"{"libraryId":1,"key":"CLLN2345"}"#)
        .instead("context.open_collection")
        .input("libraryId!:int key!"),
    harmless("navigation.select_saved_search", "Show a saved search in Zotero")
        .since(V2B)
        .on(CONTEXT)
        .example(r#"{"libraryId":1,"key":"SRCH2345"}"#)
        .input("libraryId!:int key!"),
    harmless("navigation.reveal_items", "Select several items in Zotero")
        .since(V2B)
        .on(CONTEXT)
        .takes(&[Item])
        .example(r#"{"items":[{"libraryId":1,"key":"ABCD2345"}]}"#)
        .instead("context.open_selection")
        .input("items!:[object]"),
    harmless("navigation.open_item", "Open an item in Zotero")
        .since(V2B)
        .on(CONTEXT)
        .takes(&[Item])
        .example(r#"{"libraryId":1,"key":"ABCD2345"}"#)
        .input("libraryId!:int key!"),
    harmless("navigation.open_reader_location", "Open Zotero's reader at a page or an annotation")
        .since(V2B)
        .on(CONTEXT)
        .takes(&[Item])
        .example(r#"{"kind":"page","attachment":{"libraryId":1,"key":"PDFA2345"},"pageIndex":0}"#)
        .input("kind! attachment:object pageIndex:int ..."),
];

pub(super) const READS: &[Operation] = &[
    read("library.search_items", "Find a few items that contain a piece of text")
        .shows(Shows::Search)
        .on(CONTEXT)
        .gives(&[Item])
        .cli(&["library item search"])
        .example(r#"{"query":"soil"}"#)
        .by_either()
        .instead("library.find")
        .input("query! libraryId:int limit:int"),
    read("library.list_items", "List items, by collection, tag, type or text")
        .shows(Shows::Items)
        .on(CONTEXT)
        .rows(&["/items"])
        .gives(&[Item])
        .cli(&["library items list"])
        .example(r#"{"tag":"to-read"}"#)
        .by_either()
        .instead("library.find")
        .input(
            "libraryId:int collection:ref collectionKey collectionId:int \
             collectionLibraryId:int tag itemType query filter@B",
        ),
    read("library.sync_snapshot", "Read the metadata of a whole library in bulk")
        .shows(Shows::Inventory)
        .on(CONTEXT)
        .rows(&["/items"])
        .gives(&[Item])
        .cli(&["library snapshot"])
        .example(r#"{"libraryId":1}"#)
        .by_either()
        .instead("library.find")
        .input(
            "libraryId:int collection:ref collectionKey collectionId:int \
             collectionLibraryId:int tag itemType query filter@B \
             snapshotId@B batchSize:int@B",
        ),
    read("library.list_saved_searches", "List the saved searches")
        .shows(Shows::Inventory)
        .since(V2B)
        .on(CONTEXT)
        .rows(&["/savedSearches"])
        .example(r#"{"libraryId":1}"#)
        .input("libraryId:int"),
    read("library.get_item_detail", "Read an item's fields, creators, tags and collections")
        .shows(Shows::Records)
        .on(CONTEXT)
        .takes(&[Item])
        .cli(&["library item get"])
        .example(r#"{"libraryId":1,"key":"ABCD2345"}"#)
        .by_either()
        .instead("library.get")
        .of_one_item(),
    read("library.get_item_notes", "List an item's notes, with excerpts")
        .shows(Shows::Notes)
        .on(CONTEXT)
        .paged(Paging::RowsOrArray(&["/items", "/notes"]))
        .takes(&[Item])
        .gives(&[Note])
        .cli(&["library item notes"])
        .example(r#"{"libraryId":1,"key":"ABCD2345"}"#)
        .by_either()
        .instead("library.get")
        .of_one_item()
        .input("maxExcerptChars:int"),
    read("library.get_note_detail", "Read a note as text or HTML")
        .shows(Shows::Note)
        .on(NOTES)
        .paged(Paging::Text(&["/content"]))
        .takes(&[Note])
        .cli(&["library note get"])
        .example(r#"{"key":"NTAB2345","format":"html"}"#)
        .by_either()
        .instead("library.get")
        .of_one_item()
        .input("format:text|html"),
    read("library.list_note_payloads", "List the data embedded in a note")
        .shows(Shows::Inventory)
        .on(NOTES)
        .rows(&["/payloads"])
        .takes(&[Note])
        .gives(&[PayloadType])
        .cli(&["library note payloads"])
        .example(r#"{"libraryId":1,"key":"NTAB2345"}"#)
        .of_one_item(),
    read("library.get_note_payload", "Read one piece of data embedded in a note")
        .shows(Shows::Note)
        .on(NOTES)
        .paged(Paging::Text(&["/content"]))
        .takes(&[Note, PayloadType])
        .cli(&["library note payload"])
        .example(r#"{"key":"NTAB2345","payloadType":"digest-markdown"}"#)
        .of_one_item()
        .input("payloadType"),
    read("library.get_item_attachments", "List an item's attachments, with download handles")
        .shows(Shows::Attachments)
        .on(NOTES)
        .rows(&["/attachments"])
        .takes(&[Item])
        .gives(&[File])
        .cli(&["library item attachments"])
        .example(r#"{"libraryId":1,"key":"ABCD2345"}"#)
        .by_either()
        .instead("library.get")
        .of_one_item(),
    read("library.export_annotations", "Export an item's highlights as Markdown or JSON")
        .role(Role::Exports)
        .shows(Shows::Highlights)
        .since(V1Late)
        .on(NOTES)
        .takes(&[Item])
        .gives(&[File])
        .cli(&["library annotation export"])
        .example(r#"{"ref":{"libraryId":1,"key":"ABCD2345"},"format":"markdown"}"#)
        .by_either()
        .instead("library.list_annotations")
        .of_one_item()
        .input("format:markdown|json"),
    read("library.readiness_audit", "Check which items lack a PDF, Markdown or an analysis")
        .shows(Shows::Inventory)
        .since(V1Late)
        .on(NOTES)
        .rows(&["/items"])
        .gives(&[Item])
        .cli(&[
            "library readiness audit",
            "library readiness missing-pdf",
            "library readiness missing-markdown",
            "library readiness missing-analysis",
        ])
        .example(r#"{"checks":["pdf"],"missingOnly":true}"#)
        .by_either()
        .input(
            "libraryId:int collection:ref collectionKey collectionId:int \
             collectionLibraryId:int tag itemType query filter@B \
             checks:[pdf|markdown|analysis] missingOnly/missing_only:bool",
        ),
];
