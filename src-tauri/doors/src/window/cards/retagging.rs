//! A change of tags across a library, in one line.

use std::{collections::HashSet, ops::Range};

use carrel_model::{Property, Proposal, Row};
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct RetaggingView {
    pub removed: Vec<TagView>,
    pub added: Vec<TagView>,
    /// How many it touches.
    pub items: usize,
}

#[derive(Debug, Default, Serialize, TS)]
pub struct TagView {
    pub name: String,
    /// How many lose or get it.
    pub items: usize,
    /// The colour that it loses or gets.
    pub color: Option<String>,
}

pub fn is_about_a_tag(row: &Row) -> bool {
    matches!(row.edit.property(), Some(Property::Tag { .. } | Property::TagColor { .. }))
}

pub fn view(proposal: &Proposal, unit: &Range<usize>) -> Option<RetaggingView> {
    let (mut sides, mut items) = ([IndexMap::<_, TagView>::new(), IndexMap::new()], HashSet::new());
    for row in &proposal.rows[unit.clone()] {
        let (property, value) = row.edit.shown();
        let (Property::Tag { name } | Property::TagColor { name }) = &property else { return None };
        let tag = sides[usize::from(!value.is_absent())]
            .entry(name.clone())
            .or_insert_with(|| TagView { name: name.clone(), ..TagView::default() });
        if let Property::Tag { .. } = property {
            tag.items += 1;
            items.insert(row.card);
        } else {
            let color = if value.is_absent() { row.before.as_str() } else { value.as_str() };
            tag.color = Some(color.to_owned());
        }
    }
    // The most used first.
    let [removed, added] = sides
        .map(|tags| tags.sorted_by(|_, a, _, b| b.items.cmp(&a.items)).map(|it| it.1).collect());
    Some(RetaggingView { removed, added, items: items.len() })
}
