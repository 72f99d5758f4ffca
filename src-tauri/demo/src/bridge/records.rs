//! Records that come in from text or a registry, and citations that go out. Nothing is saved.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{self, Answer, Ref, Refusal};
use crate::formats::{self, Entry};
use crate::library::normalise::pattern;
use crate::web::Web;
use crate::zotero::Zotero;
use crate::{TagKind, js};

const MOST_IDENTIFIERS: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parse {
    text: String,
}

pub fn parse(_: &mut Zotero, Parse { text }: Parse) -> Answer {
    let (format, entries) = formats::parse(&text).map_err(Refusal::bad_request)?;
    Ok(json!({"format": format, "entries": entries.iter().map(Entry::json).collect::<Value>()}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cite {
    items: Vec<Ref>,
    format: String,
}

pub fn cite(zotero: &mut Zotero, Cite { items, format }: Cite) -> Answer {
    request::require_few(items.len())?;
    let papers = items.iter().map(|reference| reference.item(&zotero.library));
    let (mut papers, mut seen) = (papers.collect::<Result<Vec<_>, _>>()?, HashSet::new());
    papers.retain(|paper| paper.is_regular() && seen.insert(paper.id));
    let unknown = || Refusal::not_found(format!("Zotero has no style “{format}”. It has apa."));
    Ok(json!({"text": formats::cite(&zotero.library, &papers, &format).ok_or_else(unknown)?}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    identifiers: Vec<String>,
}

pub fn lookup(zotero: &mut Zotero, Lookup { identifiers }: Lookup) -> Answer {
    if identifiers.len() > MOST_IDENTIFIERS {
        return Err(Refusal::too_large(format!(
            "A lookup takes {MOST_IDENTIFIERS} identifiers at most"
        )));
    }
    let result = |text: &String| match look_up(&zotero.web, text) {
        Ok(entry) => json!({"entry": entry.json()}),
        Err(error) => json!({"error": error}),
    };
    Ok(json!({"results": identifiers.iter().map(result).collect::<Value>()}))
}

/// A record's tags arrive as automatic ones.
fn look_up(web: &Web, text: &str) -> Result<Entry, &'static str> {
    let wanted = identifier(text).ok_or("unrecognised")?;
    let is_wanted = |known: &String| identifier(known).is_some_and(|known| known == wanted);
    if web.unanswered.iter().any(is_wanted) {
        return Err("timeout");
    }
    let (_, record) = web.records.iter().find(|(known, _)| is_wanted(known)).ok_or("not_found")?;
    let mut entry = Entry::of(record.clone());
    record.tags.names().for_each(|name| entry.item.tags.insert(name, TagKind::Automatic));
    Ok(entry)
}

/// The DOI, ISBN, arXiv id or PMID in a text, in one spelling.
fn identifier(text: &str) -> Option<String> {
    let (text, found) =
        (js::trim(text).to_lowercase(), |found: regex::Match| found.as_str().to_owned());
    let digits = text.replace('-', "");
    let mut isbns = pattern!(r"\b(97[89])?[0-9]{9}[0-9x]\b").find_iter(&digits).map(found);
    (pattern!(r"10\.[0-9]{4,}/\S*[^\s.,]").find(&text).map(found))
        .or_else(|| isbns.find(|isbn| isbn.to_uppercase().parse::<isbn::Isbn>().is_ok()))
        .or_else(|| pattern!(r"[0-9]{4}\.[0-9]{4,5}|[a-z.-]+/[0-9]{7}").find(&text).map(found))
        .or_else(|| {
            pattern!(r"(?:^|[\s,:])([0-9]{1,9})(?:[\s,]|$)").captures(&text)?.get(1).map(found)
        })
}
