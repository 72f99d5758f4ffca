//! BibTeX and BibLaTeX.

use std::collections::HashMap;

use biblatex::{Bibliography, Chunk, ChunksExt, ChunksRef, Person, RawBibliography};
use unicode_normalization::UnicodeNormalization;

use super::names::Format;
use super::{Entry, creators, date_parts, iso_date};
use crate::library::normalise::pattern;
use crate::library::{dates, schema};
use crate::{Creator, Item, js};

const ROLES: [&str; 3] = ["author", "editor", "translator"];

pub fn recognises(text: &str) -> bool {
    pattern!(r"(?m)^\s*@[A-Za-z]+\s*\{").is_match(text)
}

/// Entries are read one by one, so a broken one is skipped and a repeated key does no harm.
pub fn read(text: &str) -> Vec<Entry> {
    let starts = pattern!(r"(?m)^\s*@[A-Za-z]+\s*\{").find_iter(text).map(|start| start.start());
    let starts: Vec<_> = starts.chain([text.len()]).collect();
    let parts =
        starts.windows(2).filter_map(|span| RawBibliography::parse(&text[span[0]..span[1]]).ok());
    let (mut abbreviations, mut entries) = (Vec::new(), Vec::new());
    for part in parts {
        abbreviations.extend(part.abbreviations);
        for raw in part.entries {
            let kind = raw.v.kind.v.to_lowercase();
            let alone = RawBibliography {
                preamble: String::new(),
                entries: vec![raw],
                abbreviations: abbreviations.clone(),
            };
            let parsed = Bibliography::from_raw(alone).unwrap_or_default();
            entries.extend(parsed.iter().map(|source| entry(&kind, source)));
        }
    }
    entries
}

fn plain(chunks: ChunksRef) -> String {
    js::collapse_spaces(&chunks.format_verbatim())
}

fn entry(kind: &str, source: &biblatex::Entry) -> Entry {
    let item_type = Format::Bibtex.item_type(kind).or(Format::Biblatex.item_type(kind));
    let item_type = item_type.unwrap_or("document");
    let mut entry = Entry::of(Item::new(item_type));
    entry.put("citationKey", &source.key);
    match kind {
        "phdthesis" => entry.put("type", "PhD Thesis"),
        "mastersthesis" => entry.put("type", "Master's Thesis"),
        _ => {}
    }
    let value = |name| source.get(name).map(plain).unwrap_or_default();
    for name in source.fields.keys() {
        match (name.as_str(), base_name(item_type, name)) {
            (_, Some(base)) => entry.put(base, &value(name)),
            ("keywords", _) => entry.add_tags(value(name).split([',', ';'])),
            ("howpublished", _) => entry.add_to_extra(&format!("Published: {}", value(name))),
            _ => {}
        }
    }
    let month = value("month").parse().ok().or_else(|| dates::month(&value("month")));
    match (source.get("date"), month) {
        (Some(date), _) => entry.put("date", &plain(date)),
        (None, Some(month)) => entry.put("date", &format!("{}-{month:02}", value("year"))),
        (None, None) => entry.put("date", &value("year")),
    }
    for role in ROLES {
        add_people(&mut entry, role, source.get(role).unwrap_or_default());
    }
    for note in ["note", "annote", "annotation"].map(value).iter().filter(|it| !it.is_empty()) {
        entry.add_note(note);
    }
    entry
}

fn base_name(item_type: &str, name: &str) -> Option<&'static str> {
    let first_held = |bases: &[&'static str]| {
        let held = bases.iter().find(|base| schema::own_name(item_type, base).is_some());
        held.or(bases.first()).copied()
    };
    match name {
        "number" => first_held(&["number", "issue", "seriesNumber"]),
        "pages" => first_held(&["pages", "numPages"]),
        "booktitle" => Some("publicationTitle"),
        "school" | "institution" | "organization" => Some("publisher"),
        "urldate" => Some("accessDate"),
        _ => Format::Bibtex.field(name).or(Format::Biblatex.field(name)),
    }
}

/// A name in braces of its own is kept in one field.
fn add_people(entry: &mut Entry, role: &str, chunks: ChunksRef) {
    let braced =
        |name: &str| chunks.iter().any(|it| matches!(&it.v, Chunk::Verbatim(text) if text == name));
    for person in chunks.parse::<Vec<Person>>().unwrap_or_default() {
        let given = [person.given_name, person.suffix].into_iter().filter(|part| !part.is_empty());
        let (given, family) =
            (given.collect::<Vec<_>>().join(", "), format!("{} {}", person.prefix, person.name));
        let whole = given.is_empty() && braced(&person.name);
        entry.add_creator(role, (!whole).then_some(&given), &family);
    }
}

pub fn write(papers: &[&Item], biblatex: bool) -> String {
    let format = if biblatex { Format::Biblatex } else { Format::Bibtex };
    let mut uses = HashMap::<_, usize>::new();
    let record = |paper: &&Item| {
        let mut key = citation_key(paper);
        let used = uses.entry(key.clone()).or_default();
        if *used > 0 {
            key += &format!("-{used}");
        }
        *used += 1;
        let fields = fields(paper, format).into_iter().filter(|(_, value)| !value.is_empty());
        let fields: String =
            fields.map(|(name, value)| format!("\t{name} = {{{value}}},\n")).collect();
        format!("\n@{}{{{key},\n{fields}}}\n", format.type_of(paper))
    };
    papers.iter().map(record).collect()
}

fn escape(text: &str) -> String {
    pattern!(r"[&%$#_{}]").replace_all(text, r"\$0").into_owned()
}

fn fields(paper: &Item, format: Format) -> Vec<(&'static str, String)> {
    let value = |(name, value): (&'static str, &str)| match (name, format.type_of(paper)) {
        ("doi" | "url", _) => (name, value.to_owned()),
        ("pages", _) => (name, pattern!("[-–]+").replace_all(value, "--").into_owned()),
        ("journal" | "journaltitle", kind) if kind != "article" => ("booktitle", escape(value)),
        ("publisher", "phdthesis") => ("school", escape(value)),
        ("publisher", "techreport" | "report" | "thesis") => ("institution", escape(value)),
        _ => (name, escape(value)),
    };
    let mut fields: Vec<_> =
        format.values(paper).filter(|(name, _)| *name != "issue").map(value).collect();
    let numbers = ["number", "issue", "seriesNumber"].map(|base| paper.base_field(base));
    fields
        .extend(numbers.iter().find(|it| !it.is_empty()).map(|number| ("number", escape(number))));
    let name = |creator: &Creator| match &creator.first_name {
        Some(given) => escape(&format!("{}, {given}", creator.last_name)),
        None => format!("{{{}}}", escape(&creator.last_name)),
    };
    for role in ROLES {
        let names: Vec<_> = creators(paper, role).into_iter().map(name).collect();
        fields.push((role, names.join(" and ")));
    }
    let date = date_parts(paper);
    match format {
        Format::Biblatex => fields.push(("date", iso_date(&date))),
        _ => fields.extend(["year", "month"].into_iter().zip(date.iter().map(u32::to_string))),
    }
    fields.push(("note", escape(paper.field("extra"))));
    fields.push(("keywords", escape(&paper.tags.names().collect::<Vec<_>>().join(", "))));
    fields
}

/// The item's own, or one such as `van_der_berg_peat_2020`.
fn citation_key(paper: &Item) -> String {
    if !paper.field("citationKey").is_empty() {
        return paper.field("citationKey").to_owned();
    }
    let author = paper.creators.first().map_or("noauthor", |creator| &creator.last_name);
    let mut words = paper.base_field("title").split_whitespace().map(str::to_lowercase);
    let word = words.find(|word| !matches!(word.as_str(), "a" | "an" | "the" | "on" | "of"));
    let year = date_parts(paper).first().map_or("nodate".to_owned(), u32::to_string);
    let key = format!("{author} {} {year}", word.as_deref().unwrap_or("notitle"));
    let key = key.to_lowercase().replace(' ', "_");
    key.nfd().filter(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-')).collect()
}
