//! Groups rows into the fewest calls, and rebuilds each call from the reviewed rows.

use std::{collections::BTreeMap, hash::Hash};

use carrel_common::{Error, Result, catalog::Dialect};
use carrel_model::{Draft, Edit, Property, Proposal, Ref, Row, Snapshot, Value};
use indexmap::{IndexMap, IndexSet};
use serde_json::json;

use super::write::Write;

const ITEMS_PER_CALL: usize = 50;
const TAGS_PER_CALL: usize = 100;
const TRASHED_PER_CALL: usize = 100;
const MEMBERS_PER_CALL: usize = 10_000;

/// Rows with equal keys can share a call. A call stays within one library, because a read-only one
/// fails it halfway.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Metadata { card: usize },
    ItemTags { card: usize },
    Tags { library: u32, add: bool },
    Members { library: u32, collection: &'a str, add: Option<bool> },
    Trash { library: u32, trashed: bool },
    Alone(usize),
}

pub fn plan(proposal: &Proposal, ids: &[usize], dialect: Dialect) -> Vec<Vec<usize>> {
    let newest = dialect == Dialect::V2B;
    let mut calls = Vec::new();
    for (key, rows) in group(ids.iter().copied(), |id| key(proposal, id, newest)) {
        let size = match key {
            Key::Tags { .. } => {
                calls.extend(tag_calls(proposal, &rows));
                continue;
            }
            Key::ItemTags { .. } => TAGS_PER_CALL,
            Key::Members { .. } if newest => MEMBERS_PER_CALL,
            Key::Members { .. } => ITEMS_PER_CALL,
            Key::Trash { .. } => TRASHED_PER_CALL,
            Key::Metadata { .. } | Key::Alone(_) => rows.len(),
        };
        calls.extend(rows.chunks(size).map(<[usize]>::to_vec));
    }
    // An item in the trash takes no changes, and storing a payload edits its note.
    calls.sort_by_key(|rows| match proposal.rows[rows[0]].edit.property() {
        Some(Property::Trash) if proposal.rows[rows[0]].trashes() => 3,
        Some(Property::Trash) => 0,
        Some(Property::Payload { .. }) => 2,
        _ => 1,
    });
    calls
}

fn key(proposal: &Proposal, id: usize, newest: bool) -> Key<'_> {
    let row = &proposal.rows[id];
    let library = proposal.card(row).item().map_or(0, |item| item.library_id);
    let Edit::Set { property, value } = &row.edit else { return Key::Alone(id) };
    let add = !value.is_absent();
    match property {
        Property::Field { .. } | Property::ExtraLine { .. } | Property::Creators => {
            Key::Metadata { card: row.card }
        }
        Property::Tag { .. } if newest => Key::ItemTags { card: row.card },
        Property::Tag { .. } => Key::Tags { library, add },
        Property::Collection { key } => {
            Key::Members { library, collection: key, add: (!newest).then_some(add) }
        }
        Property::Trash => Key::Trash { library, trashed: add },
        _ => Key::Alone(id),
    }
}

fn group<T, K: Eq + Hash>(
    all: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> IndexMap<K, Vec<T>>
where
    T: Copy,
{
    let mut groups = IndexMap::<K, Vec<T>>::new();
    for one in all {
        groups.entry(key(one)).or_default().push(one);
    }
    groups
}

/// A call gives each of its tags to each of its items, and an extra pair is not harmless: it turns an
/// automatic tag manual. So the rows are cut into full grids, by item or by tag, whichever makes fewer.
fn tag_calls(proposal: &Proposal, ids: &[usize]) -> Vec<Vec<usize>> {
    let mut names = IndexSet::new();
    let pairs: Vec<_> = ids
        .iter()
        .map(|&id| {
            (proposal.rows[id].card, names.insert_full(proposal.rows[id].edit.property()).0, id)
        })
        .collect();
    let by_item = grids(pairs.iter().copied(), ITEMS_PER_CALL, TAGS_PER_CALL);
    let by_tag =
        grids(pairs.iter().map(|&(card, tag, id)| (tag, card, id)), TAGS_PER_CALL, ITEMS_PER_CALL);
    let mut calls = if by_tag.len() < by_item.len() { by_tag } else { by_item };
    // The host works through the items in this order, which tells where a failed batch stopped.
    calls.iter_mut().for_each(|rows| rows.sort_by_key(|&id| proposal.rows[id].card));
    calls
}

/// Takes `(line, column, row id)` cells. Lines that have the same columns share grids.
fn grids(
    cells: impl Iterator<Item = (usize, usize, usize)>,
    max_lines: usize,
    max_columns: usize,
) -> Vec<Vec<usize>> {
    let mut lines = BTreeMap::<usize, BTreeMap<usize, usize>>::new();
    for (line, column, id) in cells {
        lines.entry(line).or_default().insert(column, id);
    }
    let mut grids = Vec::new();
    for (columns, alike) in group(lines.values(), |line| line.keys().copied().collect::<Vec<_>>()) {
        for lines in alike.chunks(max_lines) {
            for columns in columns.chunks(max_columns) {
                grids.push(
                    lines
                        .iter()
                        .flat_map(|line| columns.iter().map(|column| line[column]))
                        .collect(),
                );
            }
        }
    }
    grids
}

/// The write for one call of the plan. `after` has its items as the rows leave them, and `file_id` is
/// a fresh upload, for a row that attaches one.
pub fn write(
    proposal: &Proposal,
    ids: &[usize],
    after: &Snapshot,
    file_id: Option<String>,
) -> Result<Write> {
    let rows = || ids.iter().map(|&id| &*proposal.rows[id]);
    let first = rows().next().ok_or_else(|| Error::internal("a call has no rows"))?;
    let item =
        || proposal.card(first).item().cloned().ok_or_else(|| Error::internal("a row has no item"));
    let items = |chosen: &dyn Fn(&Row) -> bool| -> Vec<Ref> {
        let all =
            rows().filter(|row| chosen(row)).filter_map(|row| proposal.card(row).item().cloned());
        all.collect::<IndexSet<_>>().into_iter().collect()
    };
    let tags = |removed: bool| -> Vec<String> {
        let all = rows().filter(|row| row.removes() == removed).map(|row| proposal.naming(row).1);
        all.collect::<IndexSet<_>>().into_iter().collect()
    };
    let (property, value) = match &first.edit {
        Edit::Set { property, value } => (property, value),
        Edit::Create(draft) => return Ok(creation(draft, file_id)),
        Edit::Ingest { paper, collection } => {
            return Ok(Write::Ingest { paper: (**paper).clone(), collection: collection.clone() });
        }
        Edit::Operation(_) => return Err(Error::internal("an operation is not a mutation")),
    };
    Ok(match (property, value) {
        (Property::Field { .. } | Property::ExtraLine { .. } | Property::Creators, _) => {
            let (item, mut fields, mut creators) = (item()?, BTreeMap::new(), None);
            for (property, value) in rows().map(|row| row.edit.shown()) {
                match property {
                    Property::Field { name } => drop(fields.insert(name, value.stored())),
                    Property::Creators => creators = Some(value.as_creators().to_vec()),
                    line => {
                        let extra = after
                            .get(&(&item).into(), &line)
                            .map_or(value.as_str(), |it| it.as_str());
                        fields.insert("extra".into(), extra.into());
                    }
                }
            }
            Write::Metadata { item, fields, creators }
        }
        (Property::Tag { .. }, _) => {
            Write::Tags { items: items(&|_| true), add: tags(false), remove: tags(true) }
        }
        (Property::Collection { key }, _) => Write::Membership {
            collection: item()?.sibling(key),
            add: items(&|row| !row.removes()),
            remove: items(&Row::removes),
        },
        (Property::Trash, _) => Write::Trash { items: items(&|_| true), trashed: first.trashes() },
        (Property::Note, _) => Write::Note { note: item()?, html: value.stored() },
        (Property::Payload { payload_type }, Value::Payload { kind, text }) => Write::Payload {
            note: item()?,
            payload_type: payload_type.clone(),
            kind: kind.clone(),
            value: kind.json_of(text)?,
        },
        _ => return Err(Error::internal("Zotero Agents has no call for this row")),
    })
}

fn creation(draft: &Draft, file_id: Option<String>) -> Write {
    let (library, headline) = (draft.target.library_id(), draft.get(&draft.headline()).stored());
    let parent = draft.parent().and_then(|parent| parent.reference().cloned());
    match (draft.item_type(), parent, &draft.file) {
        ("", parent, _) => Write::NewCollection { name: headline, library, parent },
        (_, Some(item), Some(file)) => Write::Attach {
            item,
            file_id: file_id.unwrap_or_default(),
            name: headline,
            content_type: file.content_type.clone(),
        },
        (_, Some(parent), None) => Write::NewNote { parent, html: headline },
        (item_type, None, _) => {
            let mut input = json!({"libraryId": library, "itemType": item_type, "fields": {}});
            let object = draft.to_object();
            for (property, value) in object.known() {
                match property {
                    Property::Field { name } => input["fields"][name] = value.stored().into(),
                    Property::Creators => input["creators"] = json!(value.as_creators()),
                    _ => {}
                }
            }
            let collections: Vec<_> =
                object.collections().map(|key| Ref::new(library, key)).collect();
            for (name, list) in [
                ("initialTags", json!(Vec::from_iter(object.tags()))),
                ("collectionRefs", json!(collections)),
            ] {
                if list != json!([]) {
                    input[name] = list;
                }
            }
            Write::Native { operation: "item.create".into(), input }
        }
    }
}
