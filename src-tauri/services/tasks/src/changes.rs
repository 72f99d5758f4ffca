//! How a run's items, with their notes and attachments, differ between two snapshots.

use std::collections::BTreeMap;

use carrel_bundles::{creators_of, differences};
use carrel_common::{
    Text,
    api::{self, RunChange},
    text,
};
use carrel_hosts::{Host, Wants};
use carrel_model::{
    Card, Object, Property, Reading, Ref, Snapshot, Target, Value, comparison::Wording,
};
use indexmap::IndexSet;

/// One change, short of its item.
type Change = (&'static str, String, Text, api::Reading, api::Reading);

pub async fn changes(
    host: &dyn Host,
    items: &[Ref],
    before: &Snapshot,
    after: &Snapshot,
) -> Vec<RunChange> {
    let names = collection_names(host, before, after).await;
    let wording = Wording { names: &names, ..Wording::english() };
    let mut all = Vec::new();
    for item in items {
        let target = Target::from(item);
        let (then, now) = (before.find(&target), after.find(&target));
        let Some(either) = then.or(now) else { continue };
        let found = match then.zip(now) {
            Some((then, now)) => {
                let own =
                    differences(then, now).into_iter().map(|it| of_item(wording, &it, then, now));
                own.chain(of_children(wording, &target, before, after)).collect()
            }
            None => vec![("item", String::new(), Property::Trash.label(), place(then), place(now))],
        };
        all.extend(found.into_iter().map(|(kind, name, label, before, after)| RunChange {
            item: item.to_string(),
            item_title: Card::title_of(either).into(),
            kind: kind.into(),
            name,
            label,
            before,
            after,
        }));
    }
    all
}

/// Of the collections that an item has entered or left. One that cannot be read goes by its key.
async fn collection_names(
    host: &dyn Host,
    before: &Snapshot,
    after: &Snapshot,
) -> BTreeMap<String, String> {
    let mut wants = Wants::default();
    for (then, now) in before.objects().filter_map(|then| Some((then, after.find(&then.target)?))) {
        for property in then.differences(now) {
            if let Property::Collection { key } = property {
                wants.of(then.target.collection(key));
            }
        }
    }
    if wants.is_empty() {
        return BTreeMap::new();
    }
    let read = host.read(&wants).await.unwrap_or_default();
    read.objects().map(|it| (it.target.key().to_owned(), Card::title_of(it).into())).collect()
}

fn of_item(wording: Wording, property: &Property, then: &Object, now: &Object) -> Change {
    let (kind, name) = match property {
        Property::Trash => ("item", String::new()),
        Property::Note => ("note", then.target.key().to_owned()),
        _ => property.naming(&then.target),
    };
    let value = |object: &Object| match property {
        // The window puts these into its own language.
        Property::ItemType => property.plain_reading(object.get(property)),
        Property::Creators => property.plain_reading(&creators_of(object)),
        _ => in_words(wording, property, object.get(property)),
    };
    labelled(kind, name, property, value(then), value(now))
}

fn of_children(
    wording: Wording,
    item: &Target,
    before: &Snapshot,
    after: &Snapshot,
) -> Vec<Change> {
    let below = |snapshot: &Snapshot| -> IndexSet<_> {
        snapshot.family(item, |_| true).iter().skip(1).map(|it| it.target.clone()).collect()
    };
    let (earlier, later) = (below(before), below(after));
    let mut all = Vec::new();
    for child in earlier.union(&later) {
        let then = before.find(child).filter(|_| earlier.contains(child));
        let now = after.find(child).filter(|_| later.contains(child));
        // What was not listed at both times has neither come nor gone.
        let is_unlisted = |parent: Target| {
            [before, after]
                .iter()
                .any(|it| it.find(&parent).is_some_and(|it| it.children.is_none()))
        };
        let Some(either) = then.or(now).filter(|it| !it.parent().is_some_and(is_unlisted)) else {
            continue;
        };
        let (kind, label) = match either.item_type() {
            "note" if then.is_none() => ("note", text!("row-new-note")),
            "note" => ("note", Property::Note.label()),
            "attachment" => ("attachment", carrel_model::labels::label("attachment")),
            _ => ("annotation", carrel_model::labels::label("annotation")),
        };
        let key = || child.key().to_owned();
        match then.zip(now) {
            Some((then, now)) => all.extend(then.differences(now).into_iter().map(|property| {
                let value = |object: &Object| in_words(wording, property, object.get(property));
                labelled(kind, key(), property, value(then), value(now))
            })),
            None => {
                let whole = |it: Option<_>| {
                    it.map_or(api::Reading::Known(String::new()), |it: &std::sync::Arc<_>| {
                        summary(wording, it)
                    })
                };
                all.push((kind, key(), label, whole(then), whole(now)));
            }
        }
    }
    all
}

fn labelled(
    kind: &'static str,
    name: String,
    property: &Property,
    before: api::Reading,
    after: api::Reading,
) -> Change {
    let is_markup = *property == Property::Note && before == after;
    let label = if is_markup { text!("row-note-markup") } else { property.label() };
    (kind, name, label, before, after)
}

/// A note by its text, an annotation by what it marks, and an attachment by its file.
fn summary(wording: Wording, child: &Object) -> api::Reading {
    if child.is_note() {
        return in_words(wording, &Property::Note, child.get(&Property::Note));
    }
    let names = ["filename", "annotationText", "annotationComment"].map(|name| child.field(name));
    let name = names.into_iter().find(|name| !name.is_empty()).unwrap_or(&child.title);
    api::Reading::Known(match child.get(&Property::File).as_str() {
        "" => name.to_owned(),
        digest => format!("{name} (SHA-256 {digest:.12}…)"),
    })
}

fn place(item: Option<&std::sync::Arc<Object>>) -> api::Reading {
    let words = |it: &Object| {
        Wording::english().readable(&Property::Trash, &Value::present(it.is_trashed()))
    };
    api::Reading::Known(item.map(|it| words(it)).unwrap_or_default())
}

fn in_words(wording: Wording, property: &Property, reading: &Reading) -> api::Reading {
    match reading {
        Reading::Known(value) => api::Reading::Known(wording.readable(property, value)),
        Reading::Cut(start) => api::Reading::Cut(wording.readable(property, &Value::text(start))),
        Reading::Unreadable => api::Reading::Unreadable,
    }
}
