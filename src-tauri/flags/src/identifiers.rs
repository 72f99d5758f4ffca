//! DOIs, ISBNs, ISSNs and addresses that are malformed, have changed, or are another item's.

use carrel_common::{Text, text};
use carrel_model::{
    Flag, Object, Target,
    labels::label,
    likeness::Mark,
    maps::{HashMap, HashSet},
    normalise::valid_isbns,
    words::shorten,
};

use crate::{
    calendar::years_in,
    change::{Change, Surroundings, mention},
    checks::{Checks, When},
    words::{folded, plain},
};

/// What publishers' addresses have after the DOI.
const PAGE_ENDINGS: [&str; 9] =
    ["/abstract", "/full", "/fulltext", "/pdf", "/epdf", "/meta", "/html", ".pdf", ".full"];

pub fn check(siblings: &[Change], around: &Surroundings, checks: &mut Checks) {
    let slot = siblings[0].slot;
    let read = |text: &str| match slot {
        "DOI" => Vec::from_iter(doi_in(text)),
        "ISBN" => isbns_in(text),
        "ISSN" => issns_in(text),
        _ => Vec::new(),
    };
    let values: Vec<_> =
        siblings.iter().map(|it| (read(it.old.as_str()), read(it.new.as_str()))).collect();
    let own: HashSet<_> = siblings.iter().map(|it| it.target).collect();
    let others = || around.papers().filter(|it| !own.contains(&it.target));
    let mut owners = HashMap::<String, Vec<(&Target, &str)>>::default();
    // The chapters of a book share its ISBN, and the articles of a journal its ISSN.
    let is_unique = |item_type: &str| slot == "DOI" || (slot, item_type) == ("ISBN", "book");
    for item in others().filter(|it| is_unique(it.item_type())) {
        let held = if slot == "DOI" { dois_of(item) } else { read(item.field(slot)) };
        held.into_iter()
            .for_each(|it| owners.entry(it).or_default().push((&item.target, &item.title)));
    }
    for (change, (old, new)) in
        siblings.iter().zip(&values).filter(|it| is_unique(&it.0.card.item_type))
    {
        for value in old.iter().chain(new).collect::<HashSet<_>>() {
            owners.entry(value.clone()).or_default().push((change.target, &change.card.title));
        }
    }
    let prefixes = Prefixes::of(siblings, others());
    for (change, (old, new)) in siblings.iter().zip(&values) {
        let typed = change.new.as_str();
        if let Some(why) = fault(slot, typed) {
            checks.flag(change, Flag::Malformed, why);
            continue;
        }
        let sources = ["url", "extra"].map(|name| read(change.field(name))).concat();
        let is_old =
            |it: &String| old.contains(it) || (slot == "DOI" && is_mended(change.old.as_str(), it));
        let fresh: Vec<_> = new.iter().filter(|it| !is_old(it) && !sources.contains(it)).collect();
        let owner =
            |it: &&String| owners.get(*it)?.iter().find(|(other, _)| *other != change.target);
        if let Some((target, title)) =
            fresh.iter().find_map(owner).filter(|_| is_unique(&change.card.item_type))
        {
            let why =
                text!("flag-others-identifier", label = label(slot), item = mention(title, target));
            checks.flag(change, Flag::OthersValue, why);
            continue;
        }
        if !old.is_empty() {
            let why = || text!("flag-other-identifier", label = label(slot));
            checks.ask(
                change,
                "same",
                (When::UnlessUsual, Flag::ChangesFact),
                (!fresh.is_empty()).then(why),
            );
        } else if let (Some(source), false, "DOI") = (sources.first(), fresh.is_empty(), slot) {
            let why = text!("flag-doi-elsewhere", doi = shorten(source));
            checks.flag(change, Flag::ChangesFact, why);
        }
        if let (Some(doi), "DOI") = (new.first(), slot) {
            let why = || text!("flag-doi-label");
            checks.ask(
                change,
                "bare",
                (When::UnlessUsual, Flag::Malformed),
                (!typed.starts_with("10.")).then(why),
            );
            prefixes.check(change, doi, !fresh.is_empty(), checks);
        }
    }
}

fn fault(slot: &str, typed: &str) -> Option<Text> {
    let is_sound = match slot {
        "DOI" => typed.find("10.").is_some_and(|at| is_doi(&typed[at..])),
        "ISBN" => valid_isbns(typed).is_some(),
        "ISSN" => typed
            .split([' ', ',', ';'])
            .filter(|it| it.contains(char::is_numeric))
            .all(|it| !issns_in(it).is_empty()),
        _ => typed.contains(':') && !typed.contains(' '),
    };
    let label = || label(slot);
    (!is_sound).then(|| match slot {
        "ISBN" | "ISSN" => text!("flag-check-digit", label = label()),
        _ => text!("flag-malformed", label = label()),
    })
}

fn is_doi(text: &str) -> bool {
    let Some((registrant, suffix)) = text.strip_prefix("10.").and_then(|it| it.split_once('/'))
    else {
        return false;
    };
    let lower = suffix.to_ascii_lowercase();
    (4..=9).contains(&registrant.len())
        && registrant.bytes().all(|c| c.is_ascii_digit() || c == b'.')
        && suffix.bytes().all(|c| c.is_ascii_graphic() && !b"%?\"\\{}".contains(&c))
        && suffix.starts_with(|c: char| c != '/')
        && suffix.ends_with(|c: char| c.is_ascii_alphanumeric() || ")#".contains(c))
        && suffix.matches('(').count() == suffix.matches(')').count()
        && !["xxxx", "doi.org", ".."].iter().any(|it| lower.contains(it))
        && !lower.starts_with(&format!("10.{registrant}/"))
        && !PAGE_ENDINGS.iter().any(|it| lower.ends_with(it))
}

/// With the characters that an address, TeX or a word processor has replaced put back.
fn unescaped(text: &str) -> String {
    let mut text =
        plain(text).to_lowercase().replace(['‐', '‑', '–', '—', '−'], "-").replace('。', ".");
    if text.contains('%') {
        for c in "/()<>:;[] ".chars() {
            text = text.replace(&format!("%{:02x}", c as u8), &c.to_string());
        }
    }
    text
}

/// The first DOI in a text, without what clings to it.
fn doi_in(text: &str) -> Option<String> {
    let text = unescaped(text);
    text.match_indices("10.").take(8).find_map(|(at, _)| {
        let mut doi =
            text[at..].split(|c: char| !c.is_ascii_graphic() || "?&\"".contains(c)).next()?;
        doi = doi.split_once('#').filter(|it| !it.1.is_empty()).map_or(doi, |it| it.0);
        doi = doi.trim_end_matches(['.', ',', ';', '/', ']', '>', '\'']);
        if doi.matches(')').count() > doi.matches('(').count() {
            doi = doi.strip_suffix(')')?;
        }
        let doi =
            PAGE_ENDINGS.iter().rev().fold(doi, |doi, it| doi.strip_suffix(it).unwrap_or(doi));
        let doi = doi.strip_suffix(".full").unwrap_or(doi);
        is_doi(doi).then(|| doi.to_owned())
    })
}

/// Whether the old text was this DOI, broken by a space.
fn is_mended(old: &str, doi: &str) -> bool {
    doi_in(&old.split_whitespace().collect::<String>()).is_some_and(|it| it == doi)
}

fn dois_of(item: &Object) -> Vec<String> {
    let doi = |mark| if let Mark::Doi(doi) = mark { Some(doi) } else { None };
    Mark::all_of(item).into_iter().filter_map(doi).collect()
}

/// The nine digits that the long and the short form share.
fn isbns_in(text: &str) -> Vec<String> {
    let text = unescaped(text).replace('-', "");
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != 'x');
    let valid = runs.filter_map(valid_isbns).flatten();
    valid.map(|isbn| isbn[isbn.len() - 10..isbn.len() - 1].to_owned()).collect()
}

fn issns_in(text: &str) -> Vec<String> {
    let checks_out = |issn: &&str| {
        let digits = issn.chars().map(|c| c.to_digit(10).unwrap_or(10));
        issn.len() == 8
            && digits
                .zip((1..=8).rev())
                .map(|(digit, weight)| digit * weight)
                .sum::<u32>()
                .is_multiple_of(11)
    };
    let text = unescaped(text).replace('-', "");
    text.split(|c: char| !c.is_ascii_digit() && c != 'x')
        .filter(checks_out)
        .map(str::to_owned)
        .collect()
}

/// How the DOIs of each journal begin: how many it has, and how many with each beginning.
#[derive(Default)]
struct Prefixes(HashMap<String, (usize, HashMap<String, usize>)>);

impl Prefixes {
    fn of<'a>(siblings: &[Change<'a>], others: impl Iterator<Item = &'a Object>) -> Self {
        let mut all = Self::default();
        if siblings[0].slot == "DOI" {
            let own = siblings.iter().map(|it| (it.field("publicationTitle"), it.new.as_str()));
            let pairs = own.chain(others.map(|it| (it.field("publicationTitle"), it.field("DOI"))));
            for (journal, doi) in pairs
                .filter(|it| !it.0.is_empty())
                .filter_map(|(journal, doi)| Some((journal, doi_in(doi)?)))
            {
                let (count, starts) = all.0.entry(folded(journal)).or_default();
                *count += 1;
                Self::starts(&doi)
                    .iter()
                    .for_each(|it| *starts.entry((*it).to_owned()).or_default() += 1);
            }
        }
        all
    }

    /// The publisher's part, and that with the letters which stand for the journal.
    fn starts(doi: &str) -> [&str; 2] {
        let slash = doi.find('/').unwrap_or_default();
        let letters =
            doi[slash..].find(|c: char| c.is_ascii_digit()).map_or(doi.len(), |it| slash + it);
        [&doi[..slash], &doi[..letters]]
    }

    fn check(&self, change: &Change, doi: &str, is_fresh: bool, checks: &mut Checks) {
        let mut ask = |question: &str, is_odd: bool, why: &dyn Fn() -> Text| match is_fresh {
            true => {
                checks.ask(change, question, (When::Rare, Flag::UnlikeSiblings), is_odd.then(why))
            }
            false => drop(checks.count(change, question, is_odd)),
        };
        let journal = change.field("publicationTitle");
        if let Some((count, starts)) = self.0.get(&folded(journal)).filter(|it| it.0 > 3) {
            let why = || text!("flag-doi-journal", journal = shorten(journal));
            for (question, start) in ["publisher", "journal"].into_iter().zip(Self::starts(doi)) {
                let alike = starts.get(start).copied().unwrap_or(1);
                ask(question, alike == 1 || alike * 12 <= *count, &why);
            }
        }
        let (years, own) = (
            Vec::from_iter(years_in(&doi[Self::starts(doi)[0].len()..])),
            change.card.year.as_deref().and_then(|it| it.parse::<u32>().ok()),
        );
        if let Some((year, own)) = years.first().zip(own) {
            let why = || text!("flag-doi-year", year = year.to_string(), own = own.to_string());
            ask("year", years.iter().all(|it| it.abs_diff(own) > 2), &why);
        }
    }
}
