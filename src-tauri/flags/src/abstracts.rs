//! Which rows cannot be judged by what a list shows of their items.

use carrel_model::{
    Property, Proposal, Reading, Ref,
    maps::{HashMap, HashSet},
};

use crate::{
    change::{Change, Surroundings},
    tags::stem,
    words::{Words, folded},
};

/// The items of the rows `ids` that are known without their abstracts, where a rule would look at
/// those: for a title that is recased or cleared, a tag that takes another's place, and a topic.
pub fn too_brief<'a>(proposal: &'a Proposal, ids: &[usize], around: &Surroundings) -> Vec<&'a Ref> {
    let summary = Property::field("abstractNote");
    let is_brief = |it: &Change| {
        it.item.is_some_and(|item| item.is_regular() && *item.get(&summary) == Reading::Unreadable)
    };
    let all: Vec<_> =
        ids.iter().filter_map(|&id| Change::of(proposal, id, around)).filter(is_brief).collect();
    let tags = || all.iter().filter(|it| it.slot == "tag");
    let losing: HashSet<_> = tags().filter(|it| it.new.is_absent()).map(|it| it.target).collect();
    // A tag that is in none of its items' titles, such as "to read", is no topic.
    let is_in_title = |it: &&Change| matches!(it.property, Property::Tag { name } if folded(&it.card.title).contains(&stem(name)));
    let topics: HashSet<_> = tags().filter(is_in_title).map(|it| it.property).collect();
    let needs_more = |change: &Change| match change.property {
        Property::Tag { .. } if change.new.is_absent() => false,
        Property::Tag { .. } => losing.contains(change.target) || topics.contains(change.property),
        _ => change.slot == "title" && (change.new.is_absent() || is_recased(change)),
    };
    let rows = all.iter().filter(|it| needs_more(it)).map(|it| &proposal.rows[it.id]);
    rows.filter_map(|row| proposal.card(row).item()).collect()
}

fn is_recased(change: &Change) -> bool {
    let (old, new) = (Words::of(change.old.as_str()), Words::of(change.new.as_str()));
    let before: HashMap<_, _> = old.all.iter().map(|it| (it.key, old.spelt(it))).collect();
    new.all.iter().any(|it| before.get(&it.key).is_some_and(|spelt| *spelt != new.spelt(it)))
}
