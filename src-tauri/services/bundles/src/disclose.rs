//! Which library content a bundle would show to whoever gets it. It is read from the bundle itself.

use carrel_common::{Text, catalog::Shows, text};
use carrel_model::plain_title;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{
    mentions::{Mention, mentions, subject},
    recorded::{Entry, RecordedProposal, RecordedRead, arguments, reference},
    wording::phrase,
};

#[derive(Debug, Default, Serialize, TS)]
pub struct Disclosure {
    /// Those with the most content first.
    pub items: Vec<DisclosedItem>,
    /// Other answers of Zotero's that it holds, such as a topic's report.
    pub others: Vec<Text>,
}

#[derive(Debug, Serialize, TS)]
pub struct DisclosedItem {
    pub title: String,
    pub parts: Vec<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Summary,
    Record,
    NoteStart,
    NoteText,
    Highlights,
    FullText,
    Citation,
    Values,
}

#[derive(Default)]
pub struct Found {
    /// By `LIBRARY:KEY`, or by title where the bundle has no key.
    items: IndexMap<String, (String, IndexSet<Part>)>,
    /// Titles, perhaps shortened, of items that rows only mention.
    named: IndexSet<String>,
    pub others: IndexSet<Text>,
}

impl Part {
    fn words(self) -> Text {
        match self {
            Self::Summary => text!("disclosed-summary"),
            Self::Record => text!("disclosed-full-record"),
            Self::NoteStart => text!("disclosed-start-note"),
            Self::NoteText => text!("disclosed-note-text"),
            Self::Highlights => text!("disclosed-highlights"),
            Self::FullText => text!("disclosed-full-text"),
            Self::Citation => text!("disclosed-citation"),
            Self::Values => text!("disclosed-old-new-values"),
        }
    }

    fn of_change(kind: &str) -> Self {
        match kind {
            "note" | "newNote" | "payload" => Self::NoteText,
            "annotation" => Self::Highlights,
            "newItem" => Self::Record,
            _ => Self::Values,
        }
    }
}

impl Found {
    pub fn disclosure(mut self) -> Disclosure {
        let start = |title: &str| format!("{:.60}", title.trim_end_matches('…'));
        let listed: IndexSet<_> = self.items.values().map(|(title, _)| start(title)).collect();
        for title in
            std::mem::take(&mut self.named).into_iter().filter(|it| !listed.contains(&start(it)))
        {
            self.add(title.clone(), &title, Part::Summary);
        }
        let disclosed = |(title, mut parts): (String, IndexSet<Part>)| {
            if parts.contains(&Part::Record) || parts.contains(&Part::NoteText) {
                parts.retain(|part| ![Part::Summary, Part::NoteStart].contains(part));
            }
            DisclosedItem { title, parts: parts.into_iter().map(Part::words).collect() }
        };
        let mut items: Vec<_> = self.items.into_values().map(disclosed).collect();
        items.sort_by_key(|item| std::cmp::Reverse(item.parts.len()));
        Disclosure { items, others: self.others.into_iter().collect() }
    }

    fn add(&mut self, item: String, title: &str, part: Part) {
        let (known, parts) = self.items.entry(item.clone()).or_insert((item, IndexSet::new()));
        if !title.is_empty() {
            *known = plain_title(title);
        }
        parts.insert(part);
    }

    pub fn take(&mut self, entry: &Entry) {
        match entry {
            Entry::Task(_) => {}
            Entry::Proposal(proposal) => self.take_proposal(proposal),
            Entry::Run(run) => {
                for change in &run.changes {
                    self.add(
                        change.item.clone(),
                        &change.item_title,
                        Part::of_change(&change.kind),
                    );
                }
            }
            Entry::Read(read) => self.take_read(read),
        }
    }

    fn take_proposal(&mut self, proposal: &RecordedProposal) {
        self.take_mentions(&Value::Null, &proposal.answers, Shows::Other);
        // An operation's card lists its items as "Title (LIBRARY:KEY)".
        let shown = proposal
            .shown
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|fact| fact["text"].as_str());
        for (title, item) in
            shown.flat_map(str::lines).filter_map(|line| line.strip_suffix(')')?.rsplit_once(" ("))
        {
            reference(item)
                .into_iter()
                .for_each(|item| self.add(item.to_string(), title, Part::Summary));
        }
        for recorded in &proposal.rows {
            let row = &recorded.report;
            if row.kind == "operation" {
                self.others.insert(proposal.title.clone());
                continue;
            }
            self.named.extend(arguments(&recorded.byline).map(String::from));
            if ["parent", "relation"].contains(&row.kind.as_str()) {
                self.named.extend(recorded.names.values().cloned());
            }
            let item =
                row.item.as_ref().or(row.created.as_ref()).unwrap_or(&row.item_title).clone();
            self.add(item, &row.item_title, Part::of_change(&row.kind));
        }
    }

    fn take_read(&mut self, read: &RecordedRead) {
        let RecordedRead { input, answer, .. } = read;
        if answer.is_null() || (read.failed && answer.get("error").is_some()) {
            return;
        }
        let shows = read.operation.map_or(Shows::Other, |it| it.shows);
        let whole = match shows {
            Shows::Note => Some(Part::NoteText),
            Shows::Highlights => Some(Part::Highlights),
            Shows::FullText => Some(Part::FullText),
            _ => None,
        };
        let first_in = |part| mentions(input, part).into_iter().next().map(|it| it.item);
        // The answer knows best: the input may name its item by a citation key.
        let source = first_in(&answer["item"])
            .filter(|_| shows != Shows::Note)
            .or_else(|| subject(input))
            .or_else(|| first_in(answer).filter(|_| shows != Shows::Highlights));
        match whole.zip(source) {
            Some((part, item)) => self.add(item.to_string(), "", part),
            // Their items are listed, and a file is there only by its name.
            None if shows == Shows::Records
                || read.operation.is_some_and(|it| it.role.carries_file()) => {}
            None => {
                let summary = read.operation.map(phrase);
                self.others.insert(summary.unwrap_or_else(|| read.name.as_str().into()));
            }
        }
        if shows == Shows::Citations {
            for title in cited_titles(answer["text"].as_str().unwrap_or_default()) {
                self.add(title.clone(), &title, Part::Citation);
            }
        }
        self.take_mentions(input, answer, shows);
    }

    fn take_mentions(&mut self, input: &Value, answer: &Value, shows: Shows) {
        for Mention { item, entry, title } in mentions(input, answer) {
            let text = |names: &[&str]| {
                names.iter().filter_map(|name| entry[name].as_str()).find(|it| !it.is_empty())
            };
            if let Some(paper) = text(&["item"]).filter(|_| shows == Shows::Highlights) {
                let paper = item.sibling(paper).to_string();
                self.add(paper, title.unwrap_or_default(), Part::Highlights);
                continue;
            }
            let mut names = entry.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
            let has_values = names.any(|name| !["key", "libraryId", "id"].contains(&name));
            let part = if text(&["note"]).is_some() {
                Part::NoteText
            } else if text(&["textExcerpt"]).is_some() {
                Part::NoteStart
            } else if text(&["annotationText", "annotationComment"]).is_some()
                && shows != Shows::Highlights
            {
                Part::Highlights
            } else if shows == Shows::Records
                && (entry.get("itemType").is_some()
                    || entry.get("fields").is_some()
                    || entry.get("abstractNote").is_some())
            {
                Part::Record
            } else if title.is_some()
                || shows == Shows::Duplicates
                || (has_values && matches!(shows, Shows::Records | Shows::Search))
            {
                Part::Summary
            } else {
                continue;
            };
            let note = text(&["note", "textExcerpt", "annotationText"]).map(first_line);
            self.add(item.to_string(), title.or(note.as_deref()).unwrap_or_default(), part);
        }
    }
}

/// The titles in CSL JSON, BibTeX or RIS. A bibliography in a style is its own list of entries.
fn cited_titles(text: &str) -> Vec<String> {
    if let Ok(records) = serde_json::from_str::<Vec<Value>>(text) {
        return records.iter().filter_map(|it| Some(it["title"].as_str()?.to_owned())).collect();
    }
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let label = match text.trim_start() {
        bibtex if bibtex.starts_with('@') => "title = ",
        ris if ris.starts_with("TY  -") => "TI  - ",
        _ => "",
    };
    let titles = lines.filter_map(|line| line.strip_prefix(label));
    titles.map(|title| title.trim_end_matches(',').replace(['{', '}'], "")).collect()
}

/// Of a note in HTML, Markdown or plain text.
fn first_line(note: &str) -> String {
    let text = carrel_prose::diff::note::text(&format!("{note:.2000}"));
    format!("{:.80}", text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']))
}
