//! Whether two copies that are to be merged look like different works.
//!
//! Only a value that both have can speak against them, and none that records of one work often
//! differ in: how a name or a journal is shortened, a subtitle, a year in press.

use carrel_common::{Text, text};
use carrel_model::{
    Object, Property, Value,
    labels::label,
    likeness::{Mark, doi},
    maps::HashSet,
    words::list,
};

use crate::{
    person::{PARTICLES, Person},
    words::{Words, folded, is_among, is_cjk},
};

/// One of these can share its title and authors with the paper that describes it.
const NO_PAPERS: &str =
    "patent dataset computerProgram presentation film artwork map case statute bill standard";
/// What Zotero saves when it cannot tell.
const VAGUE_TYPES: &str = "webpage document";
/// The starts of the DOIs of arXiv, bioRxiv and medRxiv, SSRN, Research Square and Preprints.org.
const PREPRINT_DOIS: [&str; 5] = ["10.48550/", "10.1101/20", "10.2139/", "10.21203/", "10.20944/"];

/// The reason, if they do.
pub fn different_works(a: &Object, b: &Object) -> Option<Text> {
    let own = Mark::all_of(a);
    if Mark::all_of(b).iter().any(|it| !matches!(it, Mark::Title(_)) && own.contains(it)) {
        return None;
    }
    // A preprint has a DOI, a date and a place of its own, and often gets another title.
    let are_versions = is_preprint(a) != is_preprint(b);
    if !are_versions && differ(doi(a.field("DOI")), doi(b.field("DOI"))) {
        return Some(text!("caution-merge-other-doi"));
    }
    let year = |it: &Object| it.year().parse::<i32>().ok();
    let are_years_apart = year(a).zip(year(b)).is_some_and(|(a, b)| a.abs_diff(b) > 1);
    let differs = |name: &&str| differ(number(a.field(name)), number(b.field(name)));
    // A single number may be a slip.
    let mut place: Vec<_> = ["volume", "issue", "pages"].into_iter().filter(differs).collect();
    if are_versions || place.len() < 2 {
        place.clear();
    }
    let signs = [
        (other_kinds(a.item_type(), b.item_type()), Property::ItemType.label()),
        (other_titles(a.field("title"), b.field("title"), are_versions), label("title")),
        (other_people(a, b), Property::Creators.label()),
        (are_years_apart && !are_versions, label("date")),
        (differs(&"edition"), label("edition")),
    ];
    let signs = signs.into_iter().filter_map(|(holds, name)| holds.then_some(name));
    let fields: Vec<_> = signs.chain(place.into_iter().map(label)).collect();
    (!fields.is_empty()).then(|| text!("caution-merge-unlike", fields = list(&fields)))
}

fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}

/// The first in the text, such as the first of some pages.
fn number(text: &str) -> Option<u64> {
    text.split(|c: char| !c.is_ascii_digit()).find_map(|it| it.parse().ok())
}

fn is_preprint(item: &Object) -> bool {
    is_among(item.item_type(), "preprint manuscript")
        || folded(item.field("publicationTitle")).contains("rxiv")
        || doi(item.field("DOI"))
            .is_some_and(|doi| PREPRINT_DOIS.iter().any(|it| doi.starts_with(it)))
}

fn other_kinds(a: &str, b: &str) -> bool {
    let either = |types| is_among(a, types) || is_among(b, types);
    a != b && either(NO_PAPERS) && !either(VAGUE_TYPES)
}

fn other_titles(a: &str, b: &str, are_versions: bool) -> bool {
    let is_part = |short: &str, long: &str| {
        let main = long.split([':', '：', '?', '—']).next().unwrap_or_default();
        ["", &folded(long), &folded(main)].contains(&folded(short).as_str())
    };
    if is_part(a, b) || is_part(b, a) {
        return false;
    }
    let [a, b] = [a, b].map(|it| HashSet::<_>::from_iter(Words::of(it).keys()));
    !are_versions || 2 * a.intersection(&b).count() < a.len().max(b.len())
}

/// Whether they have no name in common. Names in two scripts cannot be compared.
fn other_people(a: &Object, b: &Object) -> bool {
    let names = |item: &Object| -> HashSet<String> {
        let Some(Value::Creators(all)) = item.get(&Property::Creators).known() else {
            return HashSet::default();
        };
        let people = Person::all_of(all).into_iter().filter(|it| !it.is_nobody());
        people
            .flat_map(|it| it.parts)
            .filter(|it| it.len() > 1 && !is_among(it, PARTICLES))
            .collect()
    };
    let (a, b) = (names(a), names(b));
    let script = |names: &HashSet<String>| names.iter().any(|it| it.contains(is_cjk));
    !a.is_empty() && !b.is_empty() && script(&a) == script(&b) && a.is_disjoint(&b)
}
