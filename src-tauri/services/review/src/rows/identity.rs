//! Tells a library by its items, where the host does not say which it is.

use std::collections::{BTreeMap, HashSet};

use carrel_common::{Error, Result, text};
use carrel_model::{
    Card, Object, Property, Proposal, Row, Schema, Snapshot, plain_title, words::shorten,
};

/// The cards of the rows `ids` whose keys now stand for other items. A changed title alone is an
/// edit, and a changed title with another type or date is another item.
pub fn other_items<'a>(proposal: &'a Proposal, ids: &[usize], now: &Snapshot) -> Vec<&'a Card> {
    let mut retitled = BTreeMap::<usize, (&Object, Vec<&Row>)>::new();
    for index in ids.iter().map(|&id| proposal.rows[id].card).collect::<HashSet<_>>() {
        let card = &proposal.cards[index];
        let item = card.item().and_then(|item| now.find(&item.into()));
        let item = item.filter(|item| *Card::title_of(item) != *card.title);
        retitled.extend(item.map(|item| (index, (&**item, Vec::new()))));
    }
    if retitled.is_empty() {
        return Vec::new();
    }
    for row in &proposal.rows {
        retitled.entry(row.card).and_modify(|(_, rows)| rows.push(row));
    }
    retitled.retain(|&card, (item, rows)| !is_same(&proposal.cards[card], rows, item));
    retitled.into_keys().map(|card| &proposal.cards[card]).collect()
}

/// What the proposal itself shows or writes is no sign of another item.
fn is_same(card: &Card, rows: &[&Row], item: &Object) -> bool {
    let written = |name: &str| -> HashSet<String> {
        let is_it = |property: &Property| match property {
            Property::Field { name: own } => {
                Schema::built_in().base_name(item.item_type(), own) == name
            }
            other => *other == Property::ItemType && name == "itemType",
        };
        let rows = rows.iter().filter(|row| row.edit.property().is_some_and(is_it));
        let shown =
            |row: &&Row| row.before.known().cloned().into_iter().chain([row.edit.shown().1]);
        rows.flat_map(shown).map(|value| plain_title(value.as_str())).collect()
    };
    let same_title = written("title").contains(&*Card::title_of(item));
    let same_type = card.item_type.is_empty()
        || card.item_type == item.item_type()
        || written("itemType").contains(item.item_type());
    let same_date = card.year.as_ref().is_none_or(|year| year == item.year())
        || written("date").contains(item.field("date"));
    same_title || (same_type && same_date)
}

pub fn expect_same_items(proposal: &Proposal, ids: &[usize], now: &Snapshot) -> Result<()> {
    let Some(card) = other_items(proposal, ids, now).into_iter().next() else { return Ok(()) };
    let found = card
        .target
        .as_ref()
        .and_then(|it| now.find(it))
        .map(|it| Card::title_of(it))
        .unwrap_or_default();
    Err(Error::invalid(
        "other_item",
        text!("apply-other-item", title = shorten(&card.title), found = shorten(&found)),
        text!("apply-other-item-hint"),
    ))
}
