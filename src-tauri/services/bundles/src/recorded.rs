//! Reads back the documents that Carrel puts into a bundle. Anyone may have written them.

use std::{
    collections::{BTreeMap, HashSet},
    iter,
};

use carrel_common::{
    Result, Text,
    api::{self, Artifact, Diagnostic, DoneBefore, RowReport, RunReport, TaskStatus},
    catalog::{self, Operation},
    message::{self, Argument},
    text,
};
use carrel_evidence::{Artifacts, BundleFile, Content, DraftArtifact};
use carrel_model::{Lookup, Ref};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Deserializer, Map, Value, json};

pub const MAX_DOCUMENT_BYTES: u64 = 64 << 20;
/// Deeper than any message that Carrel makes.
const MAX_MESSAGE_DEPTH: usize = 8;
/// More than any merge has.
const MAX_COPIES: usize = 100;

pub enum Entry {
    Task(Box<RecordedTask>),
    Read(Box<RecordedRead>),
    Proposal(Box<RecordedProposal>),
    Run(Box<RunReport>),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordedTask {
    pub request: String,
    pub agent: String,
    pub journey: Option<String>,
    pub status: TaskStatus,
    pub summary: Option<String>,
    pub started_at: Timestamp,
    pub finished_at: Option<Timestamp>,
    #[serde(default)]
    pub files: Vec<Artifact>,
    #[serde(default)]
    pub diagnostics: Vec<Diagnostic>,
    #[serde(default)]
    pub done_before: Vec<DoneBefore>,
}

pub struct RecordedRead {
    pub name: String,
    /// `None` for one that a later Carrel has.
    pub operation: Option<&'static Operation>,
    /// In English.
    pub about: String,
    pub input: Value,
    /// Null where it was not kept.
    pub answer: Value,
    pub failed: bool,
}

pub struct RecordedProposal {
    /// Without its rows.
    pub report: api::Report,
    pub title: Text,
    pub rows: Vec<RecordedRow>,
    /// By a row's `group`. Bundles of 0.2.0 and before have none.
    pub groups: Vec<RecordedGroup>,
    /// The host's answers, and what an operation's card showed.
    pub answers: Value,
    pub shown: Value,
}

pub struct RecordedGroup {
    pub title: Text,
    /// The keys of a merge's copies.
    pub copies: Vec<String>,
}

/// Bundles of 0.2.0 and before have only the report.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RecordedRow {
    #[serde(flatten)]
    pub report: RowReport,
    #[serde(skip)]
    pub byline: Text,
    /// Of the collections and items that it mentions, by key.
    #[serde(default)]
    pub names: BTreeMap<String, String>,
    /// For a library's own setting.
    pub library_id: Option<u32>,
    /// The line of Extra that it adds or removes.
    pub line: Option<String>,
    /// All of a new item, in the shape of Zotero's API JSON.
    pub values: Option<Map<String, Value>>,
}

/// Visits what the documents among `files` record, each with its time, one document in memory at once.
/// It stops at `max_reads` reads. Answers the names of the documents that are too long to read.
pub fn each_entry(
    artifacts: &Artifacts,
    files: &[BundleFile],
    mut max_reads: usize,
    mut visit: impl FnMut(Timestamp, Entry),
) -> Result<Vec<String>> {
    let (mut unread, mut seen) = (Vec::new(), HashSet::new());
    for file in files {
        let mut unlimited = usize::MAX;
        let (role, left) = match file.role.as_deref() {
            Some(role @ "reads") => (role, &mut max_reads),
            Some(role @ ("task" | "proposal" | "run")) => (role, &mut unlimited),
            _ => continue,
        };
        // A description can name one document any number of times.
        if *left == 0 || !seen.insert(&file.sha256) {
            continue;
        }
        if file.size > Some(MAX_DOCUMENT_BYTES) {
            unread.push(file.name.clone());
            continue;
        }
        let bytes = artifacts.read(&file.name, MAX_DOCUMENT_BYTES)?.bytes;
        for (at, entry) in entries(role, &text::decode(&bytes).unwrap_or_default()).take(*left) {
            *left -= 1;
            visit(at, entry);
        }
    }
    Ok(unread)
}

/// What a bundle that is about to be written records.
pub fn drafted(artifacts: &[DraftArtifact]) -> impl Iterator<Item = (Timestamp, Entry)> {
    let documents = artifacts.iter().filter_map(|artifact| match &artifact.content {
        Content::Bytes(bytes) => Some(entries(&artifact.role, str::from_utf8(bytes).ok()?)),
        Content::File(_) => None,
    });
    documents.flatten()
}

/// What one file records, parsed as far as it is asked for. It is one document or a list of them.
/// Another producer may use Carrel's roles for other things.
fn entries(role: &str, file: &str) -> impl Iterator<Item = (Timestamp, Entry)> {
    let mut rest = file.trim_start().strip_prefix('[').unwrap_or(file);
    let documents = iter::from_fn(move || {
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        let document = values.next()?.ok()?;
        rest = rest[values.byte_offset()..].trim_start().strip_prefix(',').unwrap_or_default();
        Some(document)
    });
    documents.filter_map(move |document| entry(role, document))
}

fn entry(role: &str, mut document: Value) -> Option<(Timestamp, Entry)> {
    let last_answer = document["hostAnswers"].as_array().and_then(|all| all.last());
    let times = [
        &last_answer.unwrap_or(&document)["at"],
        &document["decidedAt"],
        &document["createdAt"],
        &document["startedAt"],
    ];
    let at = times.into_iter().find_map(|time| time.as_str()?.parse().ok())?;
    let entry = match role {
        "task" => Entry::Task(Box::deserialize(&document).ok()?),
        "proposal" => Entry::Proposal(Box::new(proposal(document)?)),
        "run" => Entry::Run(Box::new(RunReport {
            title: words(&document, "title"),
            ..RunReport::deserialize(&document).ok()?
        })),
        _ => {
            let name = document["operation"].as_str()?.to_owned();
            Entry::Read(Box::new(RecordedRead {
                operation: catalog::all().find(|operation| operation.name == name),
                name,
                about: document["about"].as_str().unwrap_or_default().to_owned(),
                input: document["input"].take(),
                answer: document["answer"].take(),
                failed: !document["error"].is_null(),
            }))
        }
    };
    Some((at, entry))
}

fn proposal(mut document: Value) -> Option<RecordedProposal> {
    let rows = std::mem::take(document["rows"].as_array_mut()?);
    let row = |row: Value| {
        Some(RecordedRow {
            byline: words(&row, "itemByline"),
            ..RecordedRow::deserialize(&row).ok()?
        })
    };
    let group = |group: &Value| {
        let copies = Vec::deserialize(&group["copies"]).ok().filter(|it| it.len() <= MAX_COPIES);
        RecordedGroup { title: words(group, "title"), copies: copies.unwrap_or_default() }
    };
    Some(RecordedProposal {
        groups: document["groups"].as_array().into_iter().flatten().map(group).collect(),
        report: api::Report::deserialize(&document).ok()?,
        title: words(&document, "title"),
        rows: rows.into_iter().map(row).collect::<Option<_>>()?,
        answers: document["hostAnswers"].take(),
        shown: document["shown"].take(),
    })
}

/// Sets `name` to the English. Where the words are Carrel's own, their message goes beside it, so
/// that a reader sees them in their language.
pub fn put_words(document: &mut Value, name: &str, text: &Text) {
    document[name] = text.as_str().into();
    if text.as_message().is_some() {
        document[format!("{name}Message")] = message::stored(|| json!(text));
    }
}

fn words(document: &Value, name: &str) -> Text {
    let english = document[name].as_str().unwrap_or_default();
    let message = Text::deserialize(&document[format!("{name}Message")]).ok();
    message
        .filter(|it| *it == english && depth(it) <= MAX_MESSAGE_DEPTH)
        .unwrap_or_else(|| english.into())
}

fn depth(text: &Text) -> usize {
    1 + arguments(text).map(depth).max().unwrap_or(0)
}

/// The words that a message was filled in with.
pub fn arguments(text: &Text) -> impl Iterator<Item = &Text> {
    let all = text.as_message().into_iter().flat_map(|it| &it.arguments);
    all.filter_map(|(_, it)| if let Argument::Text(text) = it { Some(text) } else { None })
}

pub fn reference(text: &str) -> Option<Ref> {
    Lookup::parse(&json!(text)).ok()?.as_ref()
}
