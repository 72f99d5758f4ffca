//! Keeps a removal from taking along what was added after it was shown.

use carrel_common::{Text, api::RowStatus, text};
use carrel_model::{Flag, Footprint, Property, Proposal, Row, Snapshot, Target, maps::HashSet};

/// The values that a proposal sets itself, which have checks of their own.
pub struct OwnValues(HashSet<(Target, Property)>);

impl OwnValues {
    pub fn of(proposal: &Proposal) -> Self {
        let mut own = HashSet::default();
        let has_guards = proposal.rows.iter().any(|row| row.footprint.is_some());
        for row in proposal.rows.iter().filter(|row| {
            has_guards
                && row.ticked
                && (row.written() || !row.fell_short())
                && row.status != RowStatus::Declined
        }) {
            let property = match row.edit.property() {
                Some(Property::ExtraLine { .. }) => Property::field("extra"),
                Some(property) => property.clone(),
                None if row.edit.request().is_some() => continue,
                None => Property::Parent,
            };
            own.extend(proposal.target(row).map(|target| (target, property)));
        }
        Self(own)
    }

    /// Where the row's object has gained something, unticks the row, says what, and takes that as shown.
    pub fn check(&self, now: &Snapshot, target: Option<&Target>, row: &mut Row) -> Option<Text> {
        let (target, then) =
            (target?, row.footprint.as_ref().filter(|_| row.edit.draft().is_none())?);
        let news = then
            .news(now, target, |object, property| {
                self.0.contains(&(object.clone(), property.clone()))
            })
            .in_words()?;
        (row.ticked, row.footprint) = (false, Some(Footprint::of(now, target)));
        row.warn(Flag::AddedSince, added_since(&news));
        Some(news)
    }
}

pub fn added_since(news: &Text) -> Text {
    text!("caution-added-since", news)
}
