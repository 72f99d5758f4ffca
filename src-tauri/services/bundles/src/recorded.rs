//! Reads back the documents that Carrel puts into a bundle. Anyone may have written them.

use std::{collections::HashSet, path::Path};

use carrel_common::{
    Result,
    api::{Report, RunReport},
    text,
};
use carrel_evidence::{Artifacts, BundleFileState, inspect};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    bridge::{Collection, Lookup, PayloadKind, Ref},
    review::{Slot, Upload},
};

const MAX_DOCUMENT_BYTES: u64 = 64 << 20;

pub enum Entry {
    Read { operation: String, input: Value, answer: Value, failed: bool },
    Proposal(Box<Report>),
    Run(RunReport),
}

/// Visits what the bundle's intact documents record, each with its time, one document in memory at once.
/// Answers the names of those that are too long to read.
pub fn each_entry(bundle: &Path, mut visit: impl FnMut(Timestamp, Entry)) -> Result<Vec<String>> {
    let mut unread = Vec::new();
    let (artifacts, mut seen) = (Artifacts::open(bundle)?, HashSet::new());
    for file in inspect(bundle, &[], &|_| {})?.files {
        let role = file.role.as_deref().unwrap_or_default();
        let is_ours = ["reads", "proposal", "run"].contains(&role);
        // A description can name one document any number of times.
        if file.state != BundleFileState::Intact || !is_ours || !seen.insert(file.sha256) {
            continue;
        }
        if file.size > Some(MAX_DOCUMENT_BYTES) {
            unread.push(file.name);
            continue;
        }
        let bytes = artifacts.read(&file.name, MAX_DOCUMENT_BYTES)?.bytes;
        entries(role, &bytes).for_each(|(at, entry)| visit(at, entry));
    }
    Ok(unread)
}

/// What one file records. Another producer may use Carrel's roles for other things.
pub fn entries(role: &str, bytes: &[u8]) -> impl Iterator<Item = (Timestamp, Entry)> {
    let documents = match text::parse_json::<Value>(bytes).unwrap_or_default() {
        Value::Array(reads) => reads,
        one => vec![one],
    };
    documents.into_iter().filter_map(move |document| entry(role, document))
}

fn entry(role: &str, mut document: Value) -> Option<(Timestamp, Entry)> {
    let last_answer = document["hostAnswers"].as_array().and_then(|all| all.last());
    let times =
        [&last_answer.unwrap_or(&document)["at"], &document["decidedAt"], &document["createdAt"]];
    let at = times.into_iter().find_map(|time| time.as_str()?.parse().ok())?;
    let entry = match role {
        "proposal" => Entry::Proposal(Box::new(Report::deserialize(&document).ok()?)),
        "run" => Entry::Run(RunReport::deserialize(&document).ok()?),
        _ => Entry::Read {
            operation: document["operation"].as_str()?.to_owned(),
            input: document["input"].take(),
            answer: document["answer"].take(),
            failed: !document["error"].is_null(),
        },
    };
    Some((at, entry))
}

pub fn reference(text: &str) -> Option<Ref> {
    Lookup::parse(&json!(text)).ok()?.as_ref()
}

/// The reverse of [`Slot::naming`], as far as a read needs it.
pub fn slot(kind: &str, name: &str) -> Option<Slot> {
    let (name, none) = (name.to_owned(), String::new);
    Some(match kind {
        "field" | "extraLine" => Slot::Field { name },
        "creators" => Slot::Creators,
        "tag" => Slot::Tag { name, automatic: false },
        "collection" => Slot::Membership {
            collection: Collection { reference: reference(&name)?, id: None, name: None },
        },
        "trash" => Slot::Trash,
        "note" => Slot::Note,
        "payload" => Slot::Payload {
            stored: PayloadKind { payload_type: name, note_kind: none(), format: none() },
            replaces: None,
        },
        "newAttachment" => Slot::NewAttachment {
            upload: Upload { name: none(), content_type: none(), size: 0, sha256: name },
        },
        _ => return None,
    })
}
