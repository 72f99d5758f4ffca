//! Zotero's idea of duplicates: the same DOI, books with the same ISBN, or the same title where
//! identifiers, years and creators do not speak against it.

use std::collections::{BTreeMap, HashMap};

use serde_json::json;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::request::{self, Answer, InLibrary};
use crate::zotero::Zotero;
use crate::{Creator, Item, js};

pub fn duplicates(zotero: &mut Zotero, InLibrary { library_id }: InLibrary) -> Answer {
    let mut papers: Vec<_> = request::load(zotero, library_id)?.papers(library_id).collect();
    papers.sort_by_key(|paper| paper.id);
    // Each paper points at an earlier one of its group, or at itself.
    let mut links: Vec<_> = (0..papers.len()).collect();
    let mut earlier = HashMap::<_, Vec<usize>>::new();
    for (at, paper) in papers.iter().enumerate() {
        let marks = [
            ("DOI", doi(paper)),
            ("ISBN", isbn(paper)),
            ("title", simplify(paper.base_field("title"))),
        ];
        for (name, value) in marks.into_iter().filter(|(_, value)| !value.is_empty()) {
            let alike = earlier.entry((name, value)).or_default();
            for other in
                alike.iter().filter(|other| name != "title" || agree(paper, papers[**other]))
            {
                let (one, other) = (first(&links, at), first(&links, *other));
                links[one.max(other)] = one.min(other);
            }
            alike.push(at);
        }
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (at, paper) in papers.iter().enumerate() {
        groups.entry(first(&links, at)).or_default().push(&paper.key);
    }
    Ok(json!({"groups": groups.values().filter(|group| group.len() > 1).collect::<Vec<_>>()}))
}

fn first(links: &[usize], mut at: usize) -> usize {
    while links[at] != at {
        at = links[at];
    }
    at
}

fn simplify(text: &str) -> String {
    let letters: String = text.nfd().filter(|c| !is_combining_mark(*c)).collect();
    js::collapse_spaces(&letters.replace(|c: char| c.is_ascii_punctuation(), " ")).to_lowercase()
}

/// A DOI that was saved as a link does not count.
fn doi(paper: &Item) -> String {
    Some(paper.field("DOI")).filter(|doi| doi.starts_with("10.")).unwrap_or_default().to_uppercase()
}

fn isbn(paper: &Item) -> String {
    let first = paper.field("ISBN").split(' ').next().filter(|_| paper.item_type == "book");
    first.unwrap_or_default().replace('-', "")
}

fn agree(one: &Item, other: &Item) -> bool {
    let differ = |mark: fn(&Item) -> String| {
        let (one, other) = (mark(one), mark(other));
        !one.is_empty() && !other.is_empty() && one != other
    };
    let year = |paper: &Item| {
        paper.stored_field("date").get(..4)?.parse::<u32>().ok().filter(|year| *year > 0)
    };
    let years_apart =
        year(one).zip(year(other)).is_some_and(|(one, other)| one.abs_diff(other) > 1);
    let name = |creator: &Creator| {
        let initial =
            creator.first_name.as_deref().and_then(|first| simplify(first).chars().next());
        (simplify(&creator.last_name), initial)
    };
    let shared =
        one.creators.iter().any(|one| other.creators.iter().any(|it| name(it) == name(one)));
    let anonymous = one.creators.is_empty() && other.creators.is_empty();
    !differ(doi) && !differ(isbn) && !years_apart && (shared || anonymous)
}
