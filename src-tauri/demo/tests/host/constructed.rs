//! Holds v2-A and v2-B to the examples constructed from upstream's source. Each stands alone.

use carrel_demo::{
    Creator, DemoHost, Dialect, File, Item, Library, Prompt, Provider, TagKind, Workflow,
};
use serde_json::{Value, json};

use crate::likeness::{Likeness, same};
use crate::wire::{self, Answer};

/// The examples invent their ids, digests and wording, and a PDF that they do not contain.
const INVENTED: &[&str] = &[
    "receiptId",
    "attemptId",
    "committedAt",
    "observedAt",
    "modifiedAt",
    "effectDigest",
    "domainPlanDigest",
    "sourceRevision",
    "sha256",
    "message",
    "reason",
    "summary",
];

/// The examples that are not compared, and why.
const LEFT_OUT: &[(&str, &str)] = &[
    ("managed_note.write_custom", "not served"),
    ("managed_note.write_conversation", "not served"),
    ("literature_artifact.upsert_digest", "not served"),
    ("attachments.move", "not served"),
];

fn library(example: &str) -> Library {
    let mut library = Library::default();
    while library.collections().count() < 6 {
        library.add_collection(1, "", "Filler, so that the next id is 7", None);
    }
    library.add_collection(1, "CLLA2345", "Estuaries", None);
    let mut heron = Item { id: 101, ..Item::new("journalArticle").with_key("HERN2345") }
        .with_field("title", "Tidal timing in grey heron foraging")
        .with_field("date", "2021-03-15")
        .with_field("publicationTitle", "Journal of Invented Ecology")
        .with_field("DOI", "10.5555/heron.2021.7")
        .with_field("volume", "12")
        .with_field("extra", "Citation Key: oakes2021");
    heron.creators =
        vec![Creator::author(Some("Mara"), "Oakes"), Creator::author(None, "Estuary Survey Group")];
    heron.collections.insert(7);
    heron.tags.insert("estuary", TagKind::Manual);
    heron.tags.insert("to-read", TagKind::Manual);
    heron.related.extend((example == "item.removeRelated").then(|| "TERN6789".to_owned()));
    let child = |kind, key| Item::child_of(&heron, kind).with_key(key);
    let pdf = child("attachment", "PDFA2345").with_field("title", "Full Text");
    library.add(heron.clone());
    library.add(pdf.with_file("heron.pdf", "application/pdf", File::new([0; 48_213])));
    library.add(Item {
        id: 204,
        ..child("note", "NTEA2345").with_note("<p>Herons feed at low tide.</p>")
    });
    library.add(Item::new("book").with_key("TERN6789").with_field("title", "Tern colony counts"));
    match example {
        "notes.remove" => drop(library.add(child("note", "NTEB6789"))),
        "attachments.remove" => drop(library.add(child("attachment", "PDFB6789"))),
        "attachments.replaceFile" => {
            let table = child("attachment", "PDFB6789").with_field("title", "Counts");
            library.add(table.with_file("old.csv", "text/csv", File::new("site,count\n")));
        }
        "collection.update" | "collection.remove" => {
            library.add_collection(1, "CLLB6789", "Waders", None);
        }
        _ => {}
    }
    library
}

fn send(host: &DemoHost, request: &Value) -> Answer {
    let path = request["path"].as_str().unwrap().strip_prefix("/bridge/v2").unwrap();
    let headers = request["headers"].as_object().unwrap().iter();
    let headers = headers.map(|(name, value)| (name.as_str(), value.as_str().unwrap()));
    let headers: Vec<_> = headers.filter(|(name, _)| *name != "Authorization").collect();
    let mut body = match (&request["bodyText"], &request["body"]) {
        (Value::String(text), _) => text.clone(),
        (_, Value::Null) => String::new(),
        (_, json) => json.to_string(),
    };
    if let Some(handle) = request["body"]["input"]["source"]["fileId"].as_str() {
        body = body.replace(handle, wire::upload(host).as_str().unwrap());
    }
    let line = format!("{} {path}", request["method"].as_str().unwrap());
    Answer::read(wire::send(host, &line, &headers, body.as_bytes())).unwrap()
}

fn check(examples: &[Value], example: &Value, dialect: Dialect) -> Result<(), String> {
    let name = example["name"].as_str().unwrap();
    let host = DemoHost::start(library(name), dialect).unwrap();
    let unlike: &[_] = match name {
        // The example gives no HTML to go with its length.
        "notes.upsertPayload" => &["htmlLength"],
        // The example leaves out the handle with which the plugin starts an unnamed file's name.
        "attachments.create" => &["filename", "displayName"],
        _ => &[],
    };
    let mut likeness = Likeness::new(&host, &[INVENTED, unlike].concat());
    match name {
        "denied-in-zotero" => host.set_prompt(Prompt::Deny),
        "a-workflow-submit-queued" => {
            host.install_workflow(Workflow::new(
                "demo-digest",
                "Demo digest",
                Provider::Agent,
                |_, _| Ok(()),
            ));
        }
        "get-operation-settled" => {
            send(
                &host,
                &examples.iter().find(|e| e["name"] == "item.updateTags").unwrap()["request"],
            );
        }
        _ => {}
    }
    let answer = send(&host, &example["request"]);
    same("status", &example["response"]["status"], &json!(answer.status))
        .and_then(|()| likeness.check(&example["response"]["body"], answer.json(), &host))
        .map_err(|why| format!("{name} in {dialect:?}: {why}"))
}

#[test]
fn the_v2_examples_are_answered_as_written() {
    let Some(path) = wire::recording("v2-examples.jsonl") else { return };
    let examples = wire::json_lines(&path);
    let mut outcomes = Vec::new();
    for example in examples.iter().filter(|e| LEFT_OUT.iter().all(|(name, _)| e["name"] != *name)) {
        for generation in example["generation"].as_str().unwrap().split(',') {
            let dialect = if generation == "A" { Dialect::V2A } else { Dialect::V2B };
            outcomes.push(check(&examples, example, dialect));
        }
    }
    let differences: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert_eq!((examples.len(), outcomes.len()), (40, 38));
}
