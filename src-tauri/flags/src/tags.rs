//! Tags that are nearly another, and replacements of which a half is missing or wrong.

use std::collections::BTreeMap;

use carrel_common::{Text, text};
use carrel_model::{
    Flag, Property, Value,
    maps::{HashMap, HashSet},
    words::shorten,
};

use crate::{
    change::{Change, Surroundings},
    checks::{Checks, When},
    senses::{Sense, are_opposites, is_spelt_otherwise},
    wording::placeholder,
    words::{folded, is_cjk, is_garbled, is_placeholder},
};

/// An item that gains or loses more tags than this shows nothing about which replaces which.
const MOST_PAIRED: usize = 12;
/// A longer tag is not searched for slips of one letter.
const LONGEST: usize = 60;

/// What the job does to one item.
#[derive(Default)]
struct Retagging<'a> {
    added: Vec<(&'a str, &'a Change<'a>)>,
    removed: Vec<(&'a str, &'a Change<'a>)>,
    after: HashSet<&'a str>,
}

#[derive(Default)]
struct Use {
    before: usize,
    added: usize,
    removed: usize,
    /// Folded, and without a plural's s.
    stem: String,
}

impl Use {
    fn after(&self) -> usize {
        (self.before + self.added).saturating_sub(self.removed)
    }
}

struct Tags<'a> {
    uses: BTreeMap<&'a str, Use>,
    /// The commonest tag for each stem, and for each stem less one character.
    by_stem: HashMap<String, &'a str>,
    /// What the job puts in the place of a tag.
    replacements: HashMap<&'a str, &'a str>,
}

pub fn check<'a>(siblings: &'a [Change<'a>], around: &'a Surroundings, checks: &mut Checks) {
    let mut items = BTreeMap::<usize, Retagging>::new();
    for change in siblings {
        let Property::Tag { name } = change.property else { continue };
        let after = || change.item.into_iter().flat_map(|it| it.tags()).collect();
        let item = items
            .entry(change.row.card)
            .or_insert_with(|| Retagging { after: after(), ..Retagging::default() });
        if change.new.is_absent() {
            item.removed.push((name, change));
            item.after.remove(name.as_str());
        } else if item.after.insert(name) || change.old.is_absent() {
            item.added.push((name, change));
        }
    }
    let tags = Tags::of(&items, around);
    let mut near_misses = HashMap::default();
    for item in items.values() {
        let is_few = item.added.len().max(item.removed.len()) <= MOST_PAIRED;
        for &(tag, change) in &item.added {
            match near_misses.entry(tag).or_insert_with(|| tags.near_miss(tag)) {
                // A merge only carries over the tags that are there.
                Some(_) if change.row.group.is_some() && tags.uses[tag].before > 0 => {}
                Some(why) => checks.flag(change, Flag::NearMiss, why.clone()),
                None if change.row.group.is_none() && is_few => {
                    tags.check_addition(item, tag, change, checks)
                }
                None => {}
            }
        }
        for &(tag, change) in item.removed.iter().filter(|_| is_few) {
            tags.check_sense(item, tag, change, checks);
        }
        // A near miss has said all that there is to say of the item.
        if item.added.iter().any(|(tag, _)| near_misses[tag].is_some()) {
            continue;
        }
        for &(tag, change) in item.removed.iter().filter(|it| it.1.row.group.is_none() && is_few) {
            tags.check_removal(item, tag, change, checks);
        }
    }
}

pub fn stem(tag: &str) -> String {
    let mut stem = folded(tag);
    if stem.len() > 4 && stem.ends_with('s') {
        stem.pop();
    }
    // "C++" is not "C", and stars have no letters.
    stem.extend(tag.chars().skip(1).filter(|c| "+#".contains(*c)));
    if stem.is_empty() { tag.to_owned() } else { stem }
}

/// The stem, and what is left of it without each one of its characters.
fn slips(stem: &str) -> impl Iterator<Item = String> {
    let length = stem.chars().count();
    let is_searched = length <= LONGEST && length >= if stem.contains(is_cjk) { 3 } else { 5 };
    let letters = stem.char_indices().filter(move |(_, c)| is_searched && !c.is_numeric());
    [stem.to_owned()]
        .into_iter()
        .chain(letters.map(|(at, c)| [&stem[..at], &stem[at + c.len_utf8()..]].concat()))
}

impl<'a> Tags<'a> {
    fn of(items: &BTreeMap<usize, Retagging<'a>>, around: &'a Surroundings) -> Self {
        let mut uses = BTreeMap::<&str, Use>::new();
        around.tags.iter().for_each(|(tag, &count)| uses.entry(tag).or_default().before = count);
        if around.tags.is_empty() {
            around
                .papers()
                .flat_map(|it| it.tags())
                .for_each(|tag| uses.entry(tag).or_default().before += 1);
        }
        let mut together = BTreeMap::<(&str, &str), usize>::new();
        for item in items.values() {
            item.added.iter().for_each(|(tag, _)| uses.entry(tag).or_default().added += 1);
            item.removed.iter().for_each(|(tag, _)| uses.entry(tag).or_default().removed += 1);
            for (old, _) in item.removed.iter().take(MOST_PAIRED) {
                item.added
                    .iter()
                    .take(MOST_PAIRED)
                    .for_each(|(new, _)| *together.entry((old, new)).or_default() += 1);
            }
        }
        uses.iter_mut().for_each(|(tag, it)| it.stem = stem(tag));
        let mut by_stem = HashMap::<String, &str>::default();
        for (tag, own) in uses.iter().filter(|(_, it)| it.after() > 0) {
            for slip in slips(&own.stem).take(if own.after() > 2 { usize::MAX } else { 1 }) {
                let best = by_stem.entry(slip).or_insert(tag);
                *best = if uses[best].after() < own.after() { tag } else { best };
            }
        }
        // A tag that the items have already counts for a replacement too, as one that they gain does.
        let mut held = HashMap::<(&str, &str), usize>::default();
        for item in items.values() {
            for (old, _) in item.removed.iter().take(MOST_PAIRED) {
                let pairs = item.after.iter().map(|new| (*old, *new));
                pairs
                    .filter(|it| together.contains_key(it))
                    .for_each(|it| *held.entry(it).or_default() += 1);
            }
        }
        let mut likeliest = HashMap::<&str, ((usize, usize), &str)>::default();
        for (&(old, new), &count) in &together {
            let held = held.get(&(old, new)).copied().unwrap_or(0);
            let best = likeliest.entry(old).or_default();
            *best = (*best).max(((count + held, held), new));
        }
        // An item that has the new tag already needs no row for it.
        let mut holders = HashMap::<&str, usize>::default();
        for item in items.values() {
            for (old, _) in &item.removed {
                let has_it = likeliest.get(old).is_some_and(|(_, new)| item.after.contains(new));
                *holders.entry(old).or_default() += usize::from(has_it);
            }
        }
        likeliest.retain(|old, (_, new)| {
            together[&(*old, *new)] > 1
                && holders[old] >= 3
                && holders[old] * 4 >= uses[old].removed * 3
        });
        Self {
            uses,
            by_stem,
            replacements: likeliest.into_iter().map(|(old, (_, new))| (old, new)).collect(),
        }
    }

    fn near_miss(&self, tag: &str) -> Option<Text> {
        let own = &self.uses[tag];
        let is_meant = |other: &&str| {
            let theirs = &self.uses[other];
            let digits = |it: &Use| it.stem.replace(|c: char| !c.is_numeric(), "");
            match theirs.stem == own.stem {
                _ if *other == tag => false,
                true => {
                    theirs.after() >= own.after() * 2
                        || (own.before == 0
                            && theirs.removed == 0
                            && theirs.before > 0
                            && theirs.after() >= own.after())
                }
                false => {
                    own.before == 0
                        && theirs.after() >= own.after() * 4
                        && digits(own) == digits(theirs)
                        && strsim::osa_distance(&own.stem, &theirs.stem) == 1
                }
            }
        };
        let other =
            slips(&own.stem).filter_map(|it| self.by_stem.get(&it).copied()).find(is_meant)?;
        Some(text!("flag-near-miss", tag = shorten(other), n = self.uses[other].after()))
    }

    /// Whether one could be a spelling, a short form or the initials of the other.
    fn are_alike(&self, a: &str, b: &str) -> bool {
        let initials = |tag: &str| {
            folded(
                &tag.split([' ', '-', '_']).filter_map(|it| it.chars().next()).collect::<String>(),
            )
        };
        let (ours, theirs) =
            (&self.uses[a].stem, &self.uses.get(b).map_or_else(|| stem(b), |it| it.stem.clone()));
        ours.contains(theirs)
            || theirs.contains(ours)
            || *ours == initials(b)
            || *theirs == initials(a)
            || (ours.len().max(theirs.len()) <= LONGEST
                && strsim::normalized_damerau_levenshtein(ours, theirs) > 0.7)
    }

    /// What the job puts in its place elsewhere.
    fn replacement(&self, tag: &str) -> Option<&'a str> {
        let stem = &self.uses[tag].stem;
        let is_respelt =
            |it: &&&str| **it != tag && self.uses[**it].added > 1 && self.uses[**it].stem == *stem;
        self.by_stem.get(stem).filter(is_respelt).or(self.replacements.get(tag)).copied()
    }

    fn check_addition(&self, item: &Retagging, tag: &str, change: &Change, checks: &mut Checks) {
        let (own, odd) = (&self.uses[tag], (When::VeryRare, Flag::UnlikeSiblings));
        if is_placeholder(tag) || is_garbled(tag) {
            return checks.flag(change, Flag::Malformed, placeholder(tag));
        }
        if own.removed >= 3.max(own.added * 3) {
            return checks.flag(
                change,
                Flag::UnlikeSiblings,
                text!("flag-tag-removed-elsewhere", n = own.removed),
            );
        }
        let is_replaced = |old: &&&str| {
            self.replacements.get(**old) == Some(&tag)
                && self.uses[**old].after() * 4 <= self.uses[**old].removed
        };
        if let Some(old) = item.after.iter().filter(is_replaced).min() {
            return checks.flag(
                change,
                Flag::Unpaired,
                text!("flag-tag-stays", tag = shorten(old)),
            );
        }
        let meant = || item.removed.iter().filter_map(|(old, _)| self.replacement(old));
        if meant().all(|it| it != tag)
            && let Some(meant) = meant().find(|it| !item.after.contains(it))
        {
            return checks.flag(
                change,
                Flag::Unpaired,
                text!("flag-tag-other", tag = shorten(meant)),
            );
        }
        let is_respelt = item.removed.iter().any(|(old, _)| self.are_alike(tag, old));
        let is_new = own.before == 0 && !is_respelt;
        let why = || text!("flag-tag-list");
        let is_list =
            tag.contains([',', ';', '，', '；', '、', '[', '"']) || tag.split(' ').count() > 6;
        checks.ask(
            change,
            "list",
            (When::UnlessUsual, Flag::Malformed),
            (is_new && is_list).then(why),
        );
        let why = || text!("flag-tag-alone");
        checks.ask(change, "alone", odd, (is_new && own.added == 1).then(why));
        let why = || text!("flag-tag-seldom");
        checks.ask(change, "seldom", odd, (!is_respelt && own.added <= 2).then(why));
        let why = || text!("flag-tag-replaces-nothing");
        checks.ask(
            change,
            ("replaces", tag),
            (When::VeryRare, Flag::Unpaired),
            item.removed.is_empty().then(why),
        );
        if own.added >= 8 && item.removed.is_empty() {
            let is_about = [&change.card.title, change.field("abstractNote")]
                .iter()
                .any(|it| folded(&it[..it.floor_char_boundary(600)]).contains(&own.stem));
            let why = || text!("flag-tag-topic");
            checks.ask(change, ("topic", tag), odd, (!is_about).then(why));
        }
    }

    /// Whether what takes the place of a tag is something else.
    fn check_sense(&self, item: &Retagging, tag: &str, change: &Change, checks: &mut Checks) {
        let (sense, added) = (Sense::of(tag), || item.added.iter().map(|it| it.0));
        let agrees = |other: &str| sense.agrees(&Sense::of(other));
        let is_kept = || {
            item.after.iter().any(|it| agrees(it) == Some(true) || stem(it) == self.uses[tag].stem)
        };
        let other = added().find(|it| agrees(it) == Some(false) || are_opposites(tag, it));
        let why = |new| text!("flag-tag-differs", old = shorten(tag), new = shorten(new));
        let how = (When::Rare, Flag::ChangesFact);
        checks.ask(change, "sense", how, other.filter(|_| !is_kept()).map(why));

        let only = added().next().filter(|_| item.added.len() == 1 && item.removed.len() == 1);
        let is_other = |new: &&str| {
            [&change.card.title, change.field("abstractNote")]
                .iter()
                .any(|it| is_spelt_otherwise(it, tag, new))
        };
        let why = |new| text!("flag-tag-spelt-out", old = shorten(tag), new = shorten(new));
        let how = (When::VeryRare, Flag::ChangesFact);
        checks.ask(
            change,
            "spelt out",
            how,
            self.replacement(tag).or(only).filter(is_other).map(why),
        );
    }

    fn check_removal(&self, item: &Retagging, tag: &str, change: &Change, checks: &mut Checks) {
        let own = &self.uses[tag];
        if let Some(new) = self.replacement(tag) {
            if !item.after.contains(new) {
                checks.flag(
                    change,
                    Flag::Unpaired,
                    text!("flag-tag-unreplaced", tag = shorten(new)),
                );
            }
            checks.count(change, "kept", false);
        } else if own.added >= 3.max(own.removed * 3) && own.before < own.added.max(own.removed * 8)
        {
            checks.flag(
                change,
                Flag::UnlikeSiblings,
                text!("flag-tag-added-elsewhere", n = own.added),
            );
        } else {
            let is_respelt =
                item.after.iter().take(4 * MOST_PAIRED).any(|it| self.are_alike(tag, it));
            let is_own = *change.old != Value::Tag { automatic: Some(true) };
            let is_odd = !is_respelt
                && is_own
                && (own.after() >= own.removed * 2
                    || (own.removed == 1 && item.added.len() < item.removed.len()));
            let why = || text!("flag-tag-lost");
            checks.ask(change, "kept", (When::VeryRare, Flag::Unpaired), is_odd.then(why));
        }
    }
}
