//! What a job takes away, and the rows that are none of its business.

use carrel_common::text;

use carrel_model::{
    Flag, Property,
    likeness::Mark,
    maps::{HashMap, HashSet},
    words::shorten,
};

use crate::{
    change::{Change, Surroundings},
    checks::{Checks, When},
    words::{folded, is_placeholder},
};

/// A smaller job has no one business.
const LARGE_JOB: usize = 40;

pub fn check(all: &[Change], checks: &mut Checks) {
    let loose: Vec<_> = all.iter().filter(|it| it.row.group.is_none()).collect();
    let (mut of_card, mut sizes) =
        (HashMap::<_, Vec<_>>::default(), HashMap::<_, usize>::default());
    for &change in &loose {
        *sizes.entry(change.slot).or_default() += 1;
        if matches!(change.property, Property::Field { .. }) {
            of_card.entry(change.row.card).or_default().push(change);
        }
    }
    let is_stray = |slot| sizes[slot] <= 2.max(loose.len() / 100);
    let has_business = loose.len() >= LARGE_JOB
        && loose.iter().filter(|it| is_stray(it.slot)).count() * 30 <= loose.len();
    for &change in &loose {
        // Text that the item has in another field is not lost.
        let is_kept = |text: &str| {
            let (text, rows) =
                (folded(text), of_card.get(&change.row.card).map_or(&[][..], Vec::as_slice));
            let fields = change.item.into_iter().flat_map(|it| it.known());
            let unchanged = fields
                .filter(|(name, _)| rows.iter().all(|it| it.property != *name))
                .map(|(_, value)| value);
            let holds = |other: String| {
                other == text
                    || (other.len() > 7
                        && text.len() > 7
                        && (other.contains(&text) || text.ends_with(&other)))
            };
            rows.iter().map(|it| it.new).chain(unchanged).any(|it| holds(folded(it.as_str())))
        };
        let old = change.old.as_str();
        match change.property {
            Property::Field { name } if name == "extra" => extra(change, is_kept, checks),
            Property::Field { .. } | Property::Creators if !change.old.is_absent() => {
                let is_lost = change.new.is_absent()
                    && !is_placeholder(old)
                    && (old.is_empty() || change.slot == "title" || !is_kept(old));
                let when = if change.slot == "title" { When::Always } else { When::UnlessUsual };
                let why = || text!("flag-emptied", label = change.property.label());
                checks.ask(change, "emptied", (when, Flag::Emptied), is_lost.then(why));
            }
            _ => {}
        }
        let replaces = change.row.trashes() || !change.old.is_absent();
        if has_business && is_stray(change.slot) && replaces && (old.is_empty() || !is_kept(old)) {
            let why = text!("flag-stray", label = change.property.label());
            checks.flag(change, Flag::UnlikeSiblings, why);
        }
    }
}

fn extra(change: &Change, is_kept: impl Fn(&str) -> bool, checks: &mut Checks) {
    /// Each costs a search of the item.
    const MOST_MOVED: usize = 8;
    let kept: HashSet<_> = change.new.as_str().lines().map(folded).collect();
    let gone: Vec<_> = change
        .old
        .as_str()
        .lines()
        .filter(|line| !kept.contains(&folded(line)) && !line.trim().is_empty())
        .collect();
    let is_moved = |line: &str| {
        gone.len() <= MOST_MOVED && is_kept(line.split_once(':').map_or(line, |(_, value)| value))
    };
    let lost: Vec<_> = gone.iter().filter(|line| !is_moved(line)).collect();
    let lines = || carrel_common::text!("thing-line", n = lost.len());
    let why = || carrel_common::text!("caution-removes-changes-extra-where", lines = lines());
    // A job may be there to clear out one tool's lines, and not another's.
    let names: HashSet<_> =
        lost.iter().map(|line| line.split_once(':').map_or("", |(name, _)| name)).collect();
    for name in names {
        checks.ask(change, name, (When::UnlessUsual, Flag::LosesContent), Some(why()));
    }
}

/// Where a job clears out duplicates, each item that goes should leave one behind.
pub fn check_trash(siblings: &[Change], around: &Surroundings, checks: &mut Checks) {
    let going: HashSet<_> = siblings.iter().map(|it| it.target).collect();
    let staying = around.papers().filter(|it| !going.contains(&it.target));
    let marks: HashSet<_> = staying.flat_map(Mark::all_of).collect();
    for change in siblings {
        if let Some(item) = change.item.filter(|it| it.is_regular()) {
            let is_last = !Mark::all_of(item).iter().any(|it| marks.contains(it));
            let why = || text!("flag-no-twin", title = shorten(&change.card.title));
            checks.ask(change, "twin", (When::Rare, Flag::UnlikeSiblings), is_last.then(why));
        }
    }
}
