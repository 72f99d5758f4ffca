//! Two lists of creators, compared name by name.

use std::collections::{HashMap, HashSet, VecDeque};

use carrel_common::{Text, api::RowStatus};
use carrel_model::{Creator, Row, labels::label, likeness};
use carrel_prose::diff::{Grain, Span, spans};
use serde::Serialize;
use ts_rs::TS;

/// One person before and after. A side is null for one who is added or removed.
#[derive(Debug, Serialize, TS)]
pub struct NamePair {
    pub before: Option<NameView>,
    pub after: Option<NameView>,
    /// It has changed places with others, rather than only made room.
    pub moved: bool,
    pub same: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct NameView {
    /// Counts from 1.
    pub place: usize,
    pub role: Text,
    /// "Family, Given".
    pub name: Vec<Span>,
    pub one_field: bool,
}

pub fn of_row(row: &Row) -> Option<Vec<NamePair>> {
    let is_plain = !matches!(row.status, RowStatus::Stale | RowStatus::Differs);
    let old = row.before.known().filter(|_| is_plain)?;
    Some(compare(old.as_creators(), row.edit.shown().1.as_creators()))
}

/// In the new order, with those who are removed where they stood.
fn compare(old: &[Creator], new: &[Creator]) -> Vec<NamePair> {
    let sources = sources(old, new);
    let steady = longest_rise(&Vec::from_iter(sources.iter().flatten().copied()));
    let kept: HashSet<_> = sources.iter().flatten().collect();
    let mut removed = (0..old.len()).filter(|at| !kept.contains(at)).peekable();
    let pair = |from: Option<usize>, to: Option<usize>| {
        let (a, b) = (from.map(|at| &old[at]), to.map(|at| &new[at]));
        let listed = |it: Option<&Creator>| it.map(Creator::listed_name).unwrap_or_default();
        let (before, after) = spans(&listed(a), &listed(b), Grain::Word);
        let view = |(at, it): (usize, &Creator), name| NameView {
            place: at + 1,
            role: label(&it.creator_type),
            name,
            one_field: !it.name.is_empty(),
        };
        let moved = to.and(from).is_some_and(|at| !steady.contains(&at));
        NamePair {
            before: from.zip(a).map(|it| view(it, before)),
            after: to.zip(b).map(|it| view(it, after)),
            same: a == b && !moved,
            moved,
        }
    };
    let mut all = Vec::new();
    for (to, &from) in sources.iter().enumerate() {
        let reached = from.filter(|at| steady.contains(at)).unwrap_or(to + 1);
        all.extend(
            std::iter::from_fn(|| removed.next_if(|&at| at < reached))
                .map(|at| pair(Some(at), None)),
        );
        all.push(pair(from, Some(to)));
    }
    all.extend(removed.map(|at| pair(Some(at), None)));
    all
}

/// For each new creator, the old one who is the same person. The surest likeness goes first.
fn sources(old: &[Creator], new: &[Creator]) -> Vec<Option<usize>> {
    let likenesses: [fn(usize, &Creator) -> String; 5] = [
        |_, it| format!("{it:?}"),
        |_, it| words(it).concat(),
        |_, it| likeness::title(it.full_name().rsplit(' ').next().unwrap_or_default()),
        // A misspelt family name, in the same place.
        |at, it| {
            if it.first_name.is_empty() { String::new() } else { format!("{at} {}", it.first_name) }
        },
        |at, it| format!("{at} {:.4}", likeness::title(&it.listed_name())),
    ];
    let (mut sources, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for likeness in likenesses {
        let mut free = HashMap::<String, VecDeque<usize>>::new();
        for (at, it) in old.iter().enumerate().filter(|(at, _)| !is_taken[*at]) {
            free.entry(likeness(at, it)).or_default().push_back(at);
        }
        free.remove("");
        for (at, source) in sources.iter_mut().enumerate().filter(|(_, it)| it.is_none()) {
            *source = free.get_mut(&likeness(at, &new[at])).and_then(VecDeque::pop_front);
            source.iter().for_each(|&at| is_taken[at] = true);
        }
    }
    sources
}

/// Those of a name, whichever field they are in.
fn words(creator: &Creator) -> Vec<String> {
    let mut words: Vec<_> = creator.full_name().split([' ', ',']).map(likeness::title).collect();
    words.sort_unstable();
    words
}

/// The most numbers that can stay in place while the others are sorted in.
fn longest_rise(numbers: &[usize]) -> HashSet<usize> {
    let (mut ends, mut previous) = (Vec::<usize>::new(), HashMap::new());
    for &number in numbers {
        let length = ends.partition_point(|&end| end < number);
        previous.extend(length.checked_sub(1).map(|before| (number, ends[before])));
        match ends.get_mut(length) {
            Some(end) => *end = number,
            None => ends.push(number),
        }
    }
    std::iter::successors(ends.last(), |number| previous.get(number)).copied().collect()
}
