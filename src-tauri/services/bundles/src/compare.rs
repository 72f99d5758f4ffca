//! Which of a bundle's recorded facts Zotero still bears out. What cannot be read has not "changed".

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, hash_map::Entry},
    sync::Arc,
};

use carrel_common::{Category, Result, Text, text};
use carrel_evidence::mask_local_paths;
use carrel_hosts::{Host, Kind, Wants};
use carrel_model::{
    Card, Lookup, Object, Property, Reading, Schema, Snapshot, Value,
    comparison::{ValueView, Wording, numbered},
    plain_title,
};
use carrel_prose::{diff::note, markdown};
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::{
    held::{Form, Held},
    recorded,
    values::{creators_of, same_names},
};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub read_at: String,
    pub connection: Text,
    pub facts: Vec<ComparedFact>,
    /// The bundle's reads that were not made again, such as a search or a file's text.
    pub not_compared: Vec<Text>,
}

#[derive(Debug, Serialize, TS)]
pub struct ComparedFact {
    pub item: String,
    pub title: Text,
    pub label: Text,
    pub verdict: FactVerdict,
    /// Only a fact that has changed has its values.
    pub recorded: ValueView,
    pub now: ValueView,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FactVerdict {
    Holds,
    Changed,
    /// This library has no such item.
    Absent,
    /// Either value is cut or unreadable.
    Unknown,
}

/// For each key, the copies of the bundle's merge that it is one of.
#[derive(Default)]
pub struct Merges(HashMap<String, Arc<[String]>>);

impl Merges {
    pub fn take(&mut self, entry: &recorded::Entry) {
        let recorded::Entry::Proposal(proposal) = entry else { return };
        for copies in proposal.groups.iter().map(|it| Arc::<[String]>::from(&*it.copies)) {
            self.0.extend(copies.iter().map(|key| (key.clone(), copies.clone())));
        }
    }

    fn name(&self, object: &Object, title: Text) -> Text {
        let key = object.target.key();
        numbered(self.0.get(key).map_or(&[], |copies| copies), key, title)
    }
}

/// Turns the ids by which a host named an item's collections into memberships.
pub async fn name_collections(host: &dyn Host, all: &mut [Held]) -> Result<()> {
    let mut keys = HashMap::new();
    for held in all {
        let Some(ids) = held.collection_ids.take() else { continue };
        held.object.complete.collections = true;
        for id in ids {
            if let Entry::Vacant(place) = keys.entry(id) {
                let found =
                    host.identify(Kind::Collection, &Lookup::parse(&json!({"id": id}))?).await;
                if let Err(error) = &found
                    && matches!(error.category, Category::Connection | Category::Auth)
                {
                    return Err(error.clone());
                }
                place.insert(found.ok());
            }
            match &keys[&id] {
                // A later row may have taken the item out of it.
                Some(it) => {
                    _ = held
                        .object
                        .values
                        .entry(Property::collection(&it.key))
                        .or_insert(Value::Present.into())
                }
                None => held.object.complete.collections = false,
            }
        }
    }
    Ok(())
}

/// Reads what `all` holds, with the names of the collections that are in question.
pub async fn read_now(host: &dyn Host, all: &[Held]) -> Result<Snapshot> {
    let mut wants = Wants::default();
    for Held { object, prose, .. } in all {
        let want = wants.of(object.target.clone()).with(Property::Trash);
        want.properties
            .extend(object.values.keys().cloned().chain(prose.as_ref().map(|_| Property::Note)));
        // Some hosts name an item's collections only then.
        want.family = object.complete.collections && !host.about().has_bridge;
    }
    let mut now = host.read(&wants).await?;
    let mut joined = Wants::default();
    for object in all.iter().filter_map(|held| now.find(&held.object.target)) {
        let unread = object
            .collections()
            .map(|key| object.target.collection(key))
            .filter(|it| now.find(it).is_none());
        unread.for_each(|collection| _ = joined.of(collection));
    }
    if !joined.is_empty() {
        now.fill_from(&host.read(&joined).await?);
    }
    Ok(now)
}

pub fn compare(
    all: &[Held],
    now: &Snapshot,
    merges: &Merges,
    render: &dyn Fn(&Text) -> String,
) -> Vec<ComparedFact> {
    let name = |it: &Object| render(&merges.name(it, Card::title_of(it)));
    let names: BTreeMap<_, _> =
        now.objects().map(|it| (it.target.key().to_owned(), name(it))).collect();
    let wording = Wording { names: &names, ..Wording::new(render) };
    all.iter().flat_map(|held| facts_of(held, now, merges, wording)).collect()
}

fn facts_of(
    held: &Held,
    snapshot: &Snapshot,
    merges: &Merges,
    wording: Wording,
) -> Vec<ComparedFact> {
    let (then, found) = (&held.object, snapshot.object(&held.object.target));
    let item = then.target.reference().map(ToString::to_string).unwrap_or_default();
    let title = match (then.title.as_str(), &found) {
        ("", Ok(now)) => Card::title_of(now),
        ("", Err(_)) => item.as_str().into(),
        (title, _) => plain_title(title).into(),
    };
    let (title, mut facts) = (merges.name(then, title), Vec::new());
    for property in properties(held, found.as_ref().ok().map(|it| &***it)) {
        let (recorded, now, verdict) = match &found {
            Ok(now) => judge(held, now, &property),
            Err(error) if error.code.ends_with("_not_found") => {
                (Reading::Unreadable, Reading::Unreadable, FactVerdict::Absent)
            }
            Err(_) => (Reading::Unreadable, Reading::Unreadable, FactVerdict::Unknown),
        };
        // A note that is held as text is compared as text.
        let shown = if held.prose.is_some() && property == Property::Note {
            &Property::Name
        } else {
            &property
        };
        let (recorded, now) = match verdict {
            FactVerdict::Changed => wording.compare(shown, &recorded, &now),
            _ => (ValueView::Unreadable, ValueView::Unreadable),
        };
        let label = match &property {
            Property::Tag { name } => text!("row-tag-named", name),
            other => other.label(),
        };
        facts.push(ComparedFact {
            item: item.clone(),
            title: title.clone(),
            label,
            verdict,
            recorded,
            now,
        });
    }
    facts
}

/// Those that the bundle has a value for, and those that differ where it holds all of their kind.
fn properties(held: &Held, now: Option<&Object>) -> BTreeSet<Property> {
    let then = &held.object;
    // An empty field that is still empty is no fact worth counting.
    let is_fact = |(property, reading): &(&Property, &Reading)| match property {
        Property::Field { .. } => reading.is_present(),
        _ => **reading != Reading::Unreadable,
    };
    let mut all: BTreeSet<_> =
        then.values.iter().filter(is_fact).map(|(property, _)| property.clone()).collect();
    all.extend(now.into_iter().flat_map(|now| then.differences(now)).cloned());
    all.extend((!then.names.is_empty()).then_some(Property::Creators));
    all.extend(held.prose.as_ref().map(|_| Property::Note));
    all.extend(now.filter(|it| it.is_trashed()).map(|_| Property::Trash));
    all
}

fn judge(held: &Held, object: &Object, property: &Property) -> (Reading, Reading, FactVerdict) {
    let (then, now) = (held.object.get(property), &now_of(held, object, property));
    let sure = |holds| if holds { FactVerdict::Holds } else { FactVerdict::Changed };
    if let (Property::Note, Some((form, prose)), Reading::Known(html)) =
        (property, &held.prose, now)
        && then.known().is_none()
    {
        let text = match form {
            Form::Text => note::text(html.as_str()),
            Form::Markdown => markdown::from_html(html.as_str()),
        };
        // Hosts lay a note's text out in their own ways.
        let bare = |text: &str| mask_local_paths(text).split_whitespace().collect::<String>();
        let (old, new) = (bare(prose.as_str()), bare(&text));
        let verdict = match prose {
            Reading::Cut(_) if new.starts_with(&old) => FactVerdict::Unknown,
            _ => sure(old == new),
        };
        return (prose.clone(), Value::text(text).into(), verdict);
    }
    if *property == Property::Creators && (then.known().is_none() || now.known().is_none()) {
        let names = |it: &Object| Reading::from(Value::text(it.creator_names().join("\n")));
        return (
            names(&held.object),
            names(object),
            sure(same_names(&creators_of(&held.object), &creators_of(object))),
        );
    }
    // A bundle's reads have their local paths masked.
    let is_masked = || !then.as_str().is_empty() && then.as_str() == mask_local_paths(now.as_str());
    let verdict = match (then, now) {
        (Reading::Known(old), Reading::Known(_)) => sure(property.holds(old, now) || is_masked()),
        // The host that was asked then did not say, but nobody works on an item in the trash.
        (Reading::Unreadable, _) if *property == Property::Trash => sure(!object.is_trashed()),
        (Reading::Unreadable, _) | (_, Reading::Unreadable) => FactVerdict::Unknown,
        _ => {
            let [old, new] = [then, now].map(|it| it.as_str().trim_end_matches('…'));
            let may_hold = (now.known().is_none() && old.starts_with(new))
                || (then.known().is_none() && new.starts_with(old));
            if may_hold || is_masked() { FactVerdict::Unknown } else { FactVerdict::Changed }
        }
    };
    (then.clone(), now.clone(), verdict)
}

/// A read may have asked for a field by its base name. A host that hides the field which holds the
/// title still lists the item under it.
fn now_of(held: &Held, object: &Object, property: &Property) -> Reading {
    let Property::Field { name } = property else { return object.get(property).clone() };
    let own_name = |name| Schema::built_in().own_name(object.item_type(), name);
    let own = own_name(name).filter(|_| held.object.item_type().is_empty()).unwrap_or(name);
    let is_title = own_name("title").unwrap_or("title") == own;
    match object.get(&Property::field(own)) {
        now if is_title && (*now == Reading::Unreadable || own_name("title").is_none()) => {
            Value::text(&object.title).into()
        }
        now => now.clone(),
    }
}
