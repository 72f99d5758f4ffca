//! Writes to the library, in the spelling of each dialect.

use super::{Dialect::*, Handle::*, Operation, *};

pub(super) const COMMON: &[Operation] = &[
    read("mutation.preview", "Ask the host whether it would accept a change")
        .until(V2A)
        .on(WRITEBACK)
        .cli(&["mutation preview"])
        .input("operation! ...")
        .example(r#"{"operation":"item.addTags","items":[{"libraryId":1,"key":"ABCD2345"}],"tags":["checked"]}"#),
    capability("mutation.execute", Effect::Mutation, "Make the change that `operation` names")
        .until(V2A)
        .on(WRITEBACK)
        .cli(&["mutation apply"])
        .by_carrel(Some(V1Early))
        .instead("item.updateFields")
        .input("operation! ...")
        .example(r#"{"operation":"item.addTags","items":[{"libraryId":1,"key":"ABCD2345"}],"tags":["checked"]}"#),
    mutation("item.updateFields", "Change an item's fields, creators or type, or an annotation")
        .until(V2A)
        .takes(&[Item])
        .cli(&["mutation item update"])
        .by_carrel(Some(V1Early))
        .input("item!:ref fields!:object")
        .details(
            "`fields` is in the shape of Zotero's API JSON, and null clears one. It also takes \
             itemType, creators and parentItem, and of an annotation annotationComment and \
             annotationColor. No annotation can be made or removed, since Zotero could not take \
             that back.",
        )
        .example(r#"{"item":{"libraryId":1,"key":"ABCD2345"},"fields":{"date":"2021"}}"#),
    mutation("item.addTags", "Add tags to items")
        .until(V2A)
        .takes(&[Item])
        .cli(&["mutation tag add"])
        .by_carrel(Some(V1Early))
        .input("items:[ref] find:object tags!:[text]")
        .example(r#"{"items":[{"libraryId":1,"key":"ABCD2345"}],"tags":["checked"]}"#),
    mutation("item.removeTags", "Remove tags from items")
        .until(V2A)
        .takes(&[Item])
        .cli(&["mutation tag remove"])
        .by_carrel(Some(V1Early))
        .input("items:[ref] find:object tags!:[text]")
        .example(r#"{"items":[{"libraryId":1,"key":"ABCD2345"}],"tags":["to-read"]}"#),
    mutation("item.attachFile", "Attach an uploaded file to an item")
        .since(V1Late)
        .until(V2A)
        .on(FILES)
        .takes(&[Item, File])
        .gives(&[Item])
        .cli(&["mutation item attach-file"])
        .by_carrel(Some(V1Late))
        .input("item!:ref path fileId url displayName contentType")
        .details("Give a local `path`, the `fileId` of an upload, or a `url` to link to.")
        .example(r#"{"item":{"libraryId":1,"key":"ABCD2345"},"fileId":"file-1"}"#),
    mutation("note.createChild", "Add a note to an item")
        .until(V2A)
        .takes(&[Item])
        .gives(&[Note])
        .cli(&["mutation note create"])
        .by_carrel(Some(V1Early))
        .input("parent!:ref markdown content tags:[text] as")
        .details("Give `markdown`, or HTML as `content`.")
        .example(r#"{"parent":{"libraryId":1,"key":"ABCD2345"},"content":"<p>Check the sample.</p>"}"#),
    mutation("note.update", "Replace a note's text")
        .until(V2A)
        .takes(&[Note])
        .cli(&["mutation note update"])
        .by_carrel(Some(V1Early))
        .input("note!:ref markdown content")
        .details(
            "Give `markdown`, or HTML as `content`. Keep the placeholders of citations and \
             images as they were read.",
        )
        .example(r#"{"note":{"libraryId":1,"key":"NTAB2345"},"content":"<p>Sample checked.</p>"}"#),
    mutation("note.upsertPayload", "Embed data in a note")
        .until(V2A)
        .takes(&[Note])
        .gives(&[PayloadType])
        .cli(&["mutation note upsert-payload"])
        .by_plugin()
        .input("note!:ref payloadType! payload!:any payloadFormat:json|markdown|text noteKind")
        .example(r#"{"note":{"libraryId":1,"key":"NTAB2345"},"payloadType":"review-json","payload":{"score":4}}"#),
    mutation("collection.create", "Create a collection")
        .since(V1Late)
        .gives(&[Collection])
        .cli(&["mutation collection create"])
        .by_carrel(Some(V1Late))
        .input("name! parent:ref items:[ref] find:object as libraryId:int")
        .details("`as` names it, and new:NAME stands for it in later changes of the proposal.")
        .example(r#"{"name":"Reading list"}"#),
    mutation("collection.addItems", "Put items in a collection")
        .until(V2A)
        .takes(&[Collection, Item])
        .cli(&["mutation collection add-items"])
        .by_carrel(Some(V1Early))
        .input("collection!:ref items:[ref] find:object")
        .example(r#"{"collection":{"libraryId":1,"key":"CLLN2345"},"items":[{"libraryId":1,"key":"ABCD2345"}]}"#),
    mutation("collection.removeItems", "Take items out of a collection")
        .until(V2A)
        .takes(&[Collection, Item])
        .cli(&["mutation collection remove-items"])
        .by_carrel(Some(V1Early))
        .input("collection!:ref items:[ref] find:object")
        .example(r#"{"collection":{"libraryId":1,"key":"CLLN2345"},"items":[{"libraryId":1,"key":"ABCD2345"}]}"#),
    mutation("literature.ingest", "Add a paper, unless the library has it")
        .gives(&[Item])
        .cli(&["mutation literature-ingest"])
        .by_carrel(Some(V1Early))
        .instead("literature.import")
        .input("paper!:object collection:ref")
        .example(r#"{"paper":{"itemType":"journalArticle","fields":{"title":"Soil carbon"},"creators":[],"identifiers":{"doi":"10.5555/soil.7"}}}"#),
];

pub(super) const V2B_ONLY: &[Operation] = &[
    read("mutation.get_operation", "Read the stored outcome of a mutation")
        .since(V2B)
        .on(WRITEBACK)
        .takes(&[Handle::Operation])
        .input("operationId!")
        .example(r#"{"operationId":"op-1"}"#),
    mutation("item.create", "Create an item")
        .since(V2B)
        .gives(&[Item])
        .by_carrel(Some(V2B))
        .input(
            "itemType! fields!:object creators:[object] collection:ref tags:[text] as \
             libraryId:int",
        )
        .example(r#"{"itemType":"book","fields":{"title":"Soil carbon"}}"#),
    mutation("item.updateMetadata", "Change an item's fields or creators")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V1Early))
        .instead("item.updateFields")
        .input("itemRef!:ref patch!:object")
        .example(r#"{"itemRef":{"libraryId":1,"key":"ABCD2345"},"patch":{"fields":{"date":"2021"}}}"#),
    mutation("item.changeType", "Change an item's type")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("itemRef!:ref targetItemType! incompatibleData:drop|move_to_extra|reject")
        .example(r#"{"itemRef":{"libraryId":1,"key":"ABCD2345"},"targetItemType":"report","incompatibleData":"reject"}"#),
    mutation("item.updateTags", "Add and remove an item's tags")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V1Early))
        .instead("item.addTags")
        .input("itemRef!:ref add:[text] remove:[text]")
        .example(r#"{"itemRef":{"libraryId":1,"key":"ABCD2345"},"add":["checked"],"remove":[]}"#),
    mutation("item.addRelated", "Link an item to related items")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("sourceRef!:ref relatedRefs!:[ref]")
        .example(r#"{"sourceRef":{"libraryId":1,"key":"ABCD2345"},"relatedRefs":[{"libraryId":1,"key":"EFGH6789"}]}"#),
    mutation("item.removeRelated", "Unlink an item from related items")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("sourceRef!:ref relatedRefs!:[ref]")
        .example(r#"{"sourceRef":{"libraryId":1,"key":"ABCD2345"},"relatedRefs":[{"libraryId":1,"key":"EFGH6789"}]}"#),
    mutation("statusTags.transition", "Change an item's status tags")
        .since(V2B)
        .takes(&[Item])
        .input("itemRef!:object add:[text] remove:[text]")
        .example(r#"{"itemRef":{"libraryId":1,"key":"ABCD2345"},"add":["need-fulltext"]}"#),
    mutation("trash.setItemsState", "Move items to the trash, or restore them")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .instead("item.trash")
        .input("itemRefs!:[ref] state!:trashed|active")
        .example(r#"{"itemRefs":[{"libraryId":1,"key":"ABCD2345"}],"state":"trashed"}"#),
    mutation("collection.update", "Rename or move a collection")
        .since(V2B)
        .takes(&[Collection])
        .by_carrel(Some(V2B))
        .instead("collection.rename")
        .input("collectionRef!:ref patch!:object")
        .example(r#"{"collectionRef":{"libraryId":1,"key":"CLLN2345"},"patch":{"name":"Soils"}}"#),
    mutation("collection.updateMembership", "Put items in a collection, or take them out")
        .since(V2B)
        .takes(&[Collection, Item])
        .by_carrel(Some(V1Early))
        .instead("collection.addItems")
        .input("collectionRef!:ref add:[ref] remove:[ref]")
        .example(r#"{"collectionRef":{"libraryId":1,"key":"CLLN2345"},"add":[{"libraryId":1,"key":"ABCD2345"}],"remove":[]}"#),
    mutation("notes.create", "Create a note")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .by_carrel(Some(V1Early))
        .instead("note.create")
        .input("placement!:object content!:object initialTags:[text]")
        .example(r#"{"placement":{"kind":"child","parentRef":{"libraryId":1,"key":"ABCD2345"}},"content":{"format":"html","value":"<p>Check the sample.</p>"}}"#),
    mutation("notes.updateContent", "Replace a note's text")
        .since(V2B)
        .takes(&[Note])
        .by_carrel(Some(V1Early))
        .instead("note.update")
        .input("noteRef!:ref content!:object")
        .example(r#"{"noteRef":{"libraryId":1,"key":"NTAB2345"},"content":{"format":"html","value":"<p>Sample checked.</p>"}}"#),
    mutation("notes.upsertPayload", "Embed data in a note")
        .since(V2B)
        .takes(&[Note])
        .gives(&[PayloadType])
        .instead("note.upsertPayload")
        .input("noteRef!:ref payload!:object")
        .example(r#"{"noteRef":{"libraryId":1,"key":"NTAB2345"},"payload":{"payloadType":"review-json","noteKind":"review","schemaVersion":"1","format":"json","value":{"score":4}}}"#),
    mutation("managed_note.write_custom", "Write a Markdown note that the plugin manages")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .input("target!:object content!:object")
        .example(r#"{"target":{"kind":"create","parentRef":{"libraryId":1,"key":"ABCD2345"}},"content":{"title":"Reading","markdown":"Two sites."}}"#),
    mutation("managed_note.write_conversation", "Save a conversation as a note that the plugin manages")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .input("target!:object content!:object")
        .example(r#"{"target":{"kind":"create","parentRef":{"libraryId":1,"key":"ABCD2345"}},"content":{"title":"Chat","markdown":"Two sites."}}"#),
    mutation("literature_artifact.upsert_digest", "Write or replace a paper's digest")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .input("parentRef!:object markdown!")
        .example(r#"{"parentRef":{"libraryId":1,"key":"ABCD2345"},"markdown":"Carbon rose at both sites."}"#),
    mutation("literature_artifact.upsert_references", "Write or replace a paper's reference list")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .input("parentRef!:object references!:object")
        .example(r#"{"parentRef":{"libraryId":1,"key":"ABCD2345"},"references":{}}"#),
    mutation("literature_artifact.upsert_citation_analysis", "Write or replace a paper's citation analysis")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .input("parentRef!:object citationAnalysis!:object")
        .example(r#"{"parentRef":{"libraryId":1,"key":"ABCD2345"},"citationAnalysis":{}}"#),
    mutation("literature_artifact.upsert_score", "Write or replace a paper's score")
        .since(V2B)
        .takes(&[Item])
        .gives(&[Note])
        .input("parentRef!:object score!:object")
        .example(r#"{"parentRef":{"libraryId":1,"key":"ABCD2345"},"score":{}}"#),
    mutation("attachments.create", "Attach an uploaded file or a web address")
        .since(V2B)
        .on(FILES)
        .takes(&[Item, File])
        .gives(&[Item])
        .by_carrel(Some(V1Late))
        .instead("item.attachFile")
        .input("placement!:object source!:object metadata:object")
        .example(r#"{"placement":{"kind":"child","parentRef":{"libraryId":1,"key":"ABCD2345"}},"source":{"kind":"stored_file","fileId":"file-1"}}"#),
    mutation("attachments.updateMetadata", "Change an attachment's title or address")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .instead("item.updateFields")
        .input("attachmentRef!:ref patch!:object")
        .example(r#"{"attachmentRef":{"libraryId":1,"key":"PDFA2345"},"patch":{"title":"Published version"}}"#),
    mutation("attachments.replaceFile", "Replace an attachment's file")
        .since(V2B)
        .on(FILES)
        .takes(&[Item, File])
        .input("attachmentRef!:object source!:object")
        .example(r#"{"attachmentRef":{"libraryId":1,"key":"PDFA2345"},"source":{"kind":"stored_file","fileId":"file-1"}}"#),
    mutation("attachments.move", "Move an attachment to another item")
        .since(V2B)
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("attachmentRef!:ref placement!:object")
        .example(r#"{"attachmentRef":{"libraryId":1,"key":"PDFA2345"},"placement":{"kind":"child","parentRef":{"libraryId":1,"key":"ABCD2345"}}}"#),
    removal("item.remove", "Erase an item for good")
        .since(V2B)
        .takes(&[Item])
        .instead("item.trash")
        .input("...")
        .example(r#"{"itemRef":{"libraryId":1,"key":"ABCD2345"},"disposition":"permanent","childPolicy":"reject_if_present"}"#),
    removal("notes.remove", "Erase a note for good")
        .since(V2B)
        .takes(&[Note])
        .instead("item.trash")
        .input("...")
        .example(r#"{"noteRef":{"libraryId":1,"key":"NTAB2345"},"disposition":"permanent"}"#),
    removal("attachments.remove", "Erase an attachment for good")
        .since(V2B)
        .takes(&[Item])
        .instead("item.trash")
        .input("...")
        .example(r#"{"attachmentRef":{"libraryId":1,"key":"PDFA2345"},"disposition":"permanent"}"#),
    removal("collection.remove", "Erase a collection for good")
        .since(V2B)
        .takes(&[Collection])
        .instead("collection.trash")
        .input("...")
        .example(r#"{"collectionRef":{"libraryId":1,"key":"CLLN2345"},"childPolicy":"reject_if_present"}"#),
];

pub(super) const OWN: &[Operation] = &[
    mutation("item.appendExtra", "Add a line to Extra and keep the rest")
        .own()
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("items:[ref] find:object line!")
        .example(r#"{"items":[{"libraryId":1,"key":"ABCD2345"}],"line":"Score: 3"}"#),
    mutation("item.merge", "Merge duplicates into one item")
        .own()
        .takes(&[Item])
        .by_carrel(None)
        .input("items!:[ref] into:ref take:object")
        .details("Without `into`, the oldest is kept. `take` names, for a field, the item whose value is kept.")
        .example(r#"{"into":"ABCD2345","items":["EFGH6789"]}"#),
    mutation("item.trash", "Move items to the trash")
        .own()
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("items:[ref] find:object")
        .example(r#"{"items":["ABCD2345"]}"#),
    mutation("item.restore", "Restore items from the trash")
        .own()
        .takes(&[Item])
        .by_carrel(Some(V2B))
        .input("items:[ref] find:object")
        .example(r#"{"items":["ABCD2345"]}"#),
    mutation("tag.rename", "Rename or merge tags across a library")
        .own()
        .by_carrel(None)
        .input("from!:[text] to! libraryId:int")
        .example(r#"{"from":["ML","machine-learning"],"to":"machine learning"}"#),
    mutation("tag.remove", "Remove tags from every item of a library")
        .own()
        .by_carrel(None)
        .input("tags!:[text] libraryId:int")
        .example(r#"{"tags":["_imported"]}"#),
    mutation("collection.rename", "Rename a collection")
        .own()
        .takes(&[Collection])
        .by_carrel(None)
        .input("collection!:ref name!")
        .example(r#"{"collection":"CLLN2345","name":"Soils"}"#),
    mutation("collection.move", "Move a collection into another, or to the top")
        .own()
        .takes(&[Collection])
        .by_carrel(None)
        .input("collection!:ref parent!:any")
        .details("A `parent` of null means the top.")
        .example(r#"{"collection":"CLLN2345","parent":"Thesis"}"#),
    mutation("collection.trash", "Move a collection to the trash, and keep its items")
        .own()
        .takes(&[Collection])
        .by_carrel(None)
        .input("collection!:ref")
        .example(r#"{"collection":"CLLN2345"}"#),
    mutation("collection.restore", "Restore a collection from the trash")
        .own()
        .takes(&[Collection])
        .by_carrel(None)
        .input("collection!:ref")
        .example(r#"{"collection":"CLLN2345"}"#),
    mutation(
        "literature.import",
        "Add items from BibTeX, RIS or CSL JSON, or by DOI, ISBN, arXiv id or PMID",
    )
    .own()
    .by_carrel(None)
    .input("text path identifiers:[text] collection:ref tags:[text] as libraryId:int")
    .example(r#"{"identifiers":["10.5555/soil.7"],"collection":"CLLN2345"}"#),
    mutation("note.create", "Create a note that stands alone")
        .own()
        .by_carrel(None)
        .input("markdown content collection:ref tags:[text] as libraryId:int")
        .details("Give `markdown`, or HTML as `content`.")
        .example(r#"{"markdown":"Read Okafor first.","collection":"CLLN2345"}"#),
    mutation("note.append", "Add to the end of a note")
        .own()
        .takes(&[Note])
        .by_carrel(Some(V1Early))
        .input("note!:ref markdown content")
        .details("Give `markdown`, or HTML as `content`.")
        .example(r#"{"note":"NTAB2345","markdown":"Checked."}"#),
];
