//! Puts rows into one line: a proposal's title, or what Zotero's open prompt stands for.

use carrel_common::{Text, text};
use carrel_model::{
    Edit, Property, Proposal, Row,
    words::{self, list, quote, shorten},
};
use indexmap::IndexSet;

const NAMED: usize = 3;

pub fn describe(proposal: &Proposal, ids: &[usize]) -> Text {
    let rows: Vec<&Row> = ids.iter().map(|&id| &*proposal.rows[id]).collect();
    let Some(first) = rows.first() else { return Text::default() };
    if let Some(group) = first.group.filter(|_| rows.iter().all(|row| row.group == first.group)) {
        return proposal.groups[group].title.clone();
    }
    let (n, cards) = (rows.len(), IndexSet::<_>::from_iter(rows.iter().map(|row| row.card)));
    let items = if cards.len() == 1 {
        quote(&proposal.card(first).title)
    } else {
        words::items(cards.len())
    };
    let names = |name: &dyn Fn(&Row) -> Text, count: fn(usize) -> Text| {
        let names = Vec::from_iter(IndexSet::<_>::from_iter(rows.iter().map(|row| name(row))));
        if names.len() > NAMED { count(names.len()) } else { list(&names) }
    };
    let kind = proposal.naming(first).0;
    let same_kind = rows.iter().all(|row| proposal.naming(row).0 == kind);
    let same_way = rows.iter().all(|row| row.removes() == first.removes());
    let add_or_remove = |these: Text, those: Text| match first.removes() {
        false => text!("title-add", these, those),
        true => text!("title-remove", these, those),
    };
    let changes = || text!("thing-change", n);
    let mixed = |items| text!("title-mixed", changes = changes(), items);
    match &first.edit {
        Edit::Set { property: Property::Field { .. }, .. } if same_kind => {
            text!(
                "title-change",
                fields = names(&|row| row.edit.label(), |n| text!("thing-field", n)),
                items
            )
        }
        _ if !same_kind || !same_way => mixed(items),
        Edit::Set { property, .. } => match property {
            Property::Tag { .. } => {
                let name =
                    |row: &Row| text!("thing-named-tag", name = shorten(&proposal.naming(row).1));
                add_or_remove(names(&name, |n| text!("thing-tag", n)), items)
            }
            Property::Collection { .. } => {
                let name = |row: &Row| {
                    row.names
                        .values()
                        .next()
                        .map_or_else(|| quote(&proposal.naming(row).1), |it| quote(it))
                };
                add_or_remove(items, names(&name, |n| text!("thing-collection", n)))
            }
            Property::Trash if first.trashes() => text!("title-move-trash", items),
            Property::Trash => text!("title-restore-trash", items),
            Property::ExtraLine { .. } if !first.removes() => text!("title-add-line-extra", items),
            Property::Creators => text!("title-change-creators", items),
            Property::Payload { .. } => {
                text!("title-store", payloads = text!("thing-payload", n), items)
            }
            Property::Note if n == 1 => text!("title-edit-note", note = items),
            Property::Note => text!("title-edit", notes = text!("thing-note", n)),
            other => text!("title-change", fields = other.label(), items),
        },
        Edit::Create(draft) if draft.is_child() => match draft.item_type() {
            "note" => text!("title-add", these = text!("thing-note", n), those = items),
            _ => text!("title-attach", files = text!("thing-file", n), items),
        },
        Edit::Create(draft) if draft.target.item().is_none() => match n {
            1 => text!("title-create-collection", name = items),
            _ => text!("title-create", things = text!("thing-collection", n)),
        },
        Edit::Create(_) | Edit::Ingest { .. } => text!("title-add-library", items),
        Edit::Operation(request) if n == 1 => request.summary.clone(),
        Edit::Operation(_) => changes(),
    }
}
