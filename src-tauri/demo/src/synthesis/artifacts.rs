//! The digest, references and citation analysis that the plugin keeps in a paper's notes.

use serde_json::{Value, json};

use super::{index, paper_ref, requested_refs};
use crate::http::Failure;
use crate::state::handles::Offer;
use crate::zotero::Zotero;
use crate::{File, Item, MY_LIBRARY, files, js};

const KINDS: [(&str, &str); 3] = [
    ("digest", "digest-markdown"),
    ("references", "references-json"),
    ("citation_analysis", "citation-analysis-json"),
];

/// Adds a paper's three artifacts, and its lines of diagnostics.
fn probe(
    zotero: &Zotero,
    paper: &Item,
    whole: bool,
    artifacts: &mut Vec<Value>,
    log: &mut Vec<String>,
) {
    let (name, notes) = (paper_ref(paper), zotero.library.live_children(paper.id, "note"));
    let types = zotero.library.payload_types(paper);
    let seen = js::text_or(&json!(types), "none");
    log.push(format!("{name}:probe:notes={}:payloads={seen}", notes.len()));
    for (kind, payload_type) in KINDS {
        let head = json!({
            "probe_source": "paper_artifacts.read", "item_found": true,
            "child_note_count": notes.len(), "payload_types_seen": types, "paper_ref": name,
            "note_keys_seen": notes.iter().map(|note| &note.key).collect::<Vec<_>>(),
            "artifact_type": kind, "payload_type": payload_type,
        });
        let mut payloads = notes.iter().flat_map(|note| zotero.library.payloads(note));
        let found = payloads.find(|(_, payload)| payload.payload_type == payload_type);
        let tail = match found {
            Some((image, payload)) => js::defined(json!({
                "status": "available", "diagnostics": [],
                "note_key": zotero.library.parent(image).map(|note| &note.key),
                "payload_hash": crate::library::sha256(payload.text()),
                "decoded_text": whole.then(|| payload.text()),
            })),
            None => {
                let line = format!("{name}:{payload_type}:missing");
                log.push(line.clone());
                let counts = [
                    format!("child_note_count={}", notes.len()),
                    format!("payload_types_seen={seen}"),
                ];
                json!({
                    "status": "missing", "missing_reason": "payload_not_found",
                    "diagnostics": [line, counts[0], counts[1]],
                })
            }
        };
        artifacts.push(js::merge(head, tail));
    }
}

fn probe_all(zotero: &Zotero, input: &Value, whole: bool) -> Value {
    let (requested, mut artifacts, mut log) = (requested_refs(input), Vec::new(), Vec::new());
    let papers = zotero.library.papers(MY_LIBRARY);
    for paper in
        papers.filter(|paper| requested.is_empty() || requested.contains(&paper_ref(paper)))
    {
        probe(zotero, paper, whole, &mut artifacts, &mut log);
    }
    json!({"artifacts": artifacts, "diagnostics": log})
}

pub fn manifest(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let mut manifest = probe_all(zotero, input, false);
    manifest["total"] = js::entries(&manifest["artifacts"]).len().into();
    Ok(manifest)
}

/// Whatever is asked for, plugin 0.5.6 adds all of My Library with its child notes uncut. Later
/// dialects answer with a file.
pub fn read(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let mut read = probe_all(zotero, input, true);
    if !zotero.dialect.is_early() {
        let file = File::new(js::stringify(&read));
        let offer = Offer::new("bridge-export", "paper-artifacts.json", "application/json", file);
        return Ok(
            json!({"delivery": {"mode": "bridge-download", "file": files::register(zotero, offer)}}),
        );
    }
    let papers = zotero.library.papers(MY_LIBRARY);
    read["sourceItems"] = papers.map(|paper| source_item(zotero, paper)).collect();
    Ok(read)
}

fn source_item(zotero: &Zotero, paper: &Item) -> Value {
    let mut notes = zotero.library.live_children(paper.id, "note");
    notes.sort_by_cached_key(|note| note.display_title().to_lowercase());
    let note = |note: &&Item| {
        json!({
            "key": note.key, "title": note.display_title(), "html": note.note,
            "updatedAt": zotero.modified_at(note), "payloadBlocks": [],
        })
    };
    let row = index::row(paper);
    json!({
        "libraryId": paper.library_id, "itemKey": paper.key, "title": row["title"],
        "year": row["year"], "itemType": paper.item_type, "tags": row["tags"],
        "collections": row["collections"], "notes": notes.iter().map(note).collect::<Value>(),
        "creators": row["creators"], "doi": paper.field("DOI"), "isbn": paper.field("ISBN"),
        "url": paper.field("url"), "citekey": paper.field("citationKey"),
        "dateAdded": zotero.added_at(paper),
    })
}
