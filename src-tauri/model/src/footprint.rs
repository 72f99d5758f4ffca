//! What an object held, with all that hangs on it, so that a removal takes nothing that came later.

use std::collections::{BTreeMap, BTreeSet};

use carrel_common::{Text, text};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Object, Property, Reading, Snapshot, Target, ids, normalise, schema, words};

/// For the key of each object, a short digest of each of its values.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Footprint(BTreeMap<String, BTreeSet<String>>);

/// What has been added or edited since a footprint was taken.
#[derive(Debug, Default, PartialEq)]
pub struct News {
    /// The types of the objects that are new.
    added: Vec<String>,
    members: usize,
    /// The labels of the values that are new or changed.
    edited: Vec<Text>,
}

impl Footprint {
    pub fn of(snapshot: &Snapshot, root: &Target) -> Self {
        let all = snapshot.family(root, |_| true).into_iter().map(|object| {
            let members = object.members.iter().flatten().map(|member| member.key.clone());
            (
                object.target.key().to_owned(),
                parts(object).map(|(_, digest)| digest).chain(members).collect(),
            )
        });
        Self(all.collect())
    }

    /// `is_own` says whether a value is the caller's own business. An object whose parent or place
    /// in the trash is, is so as a whole.
    pub fn news(
        &self,
        now: &Snapshot,
        root: &Target,
        is_own: impl Fn(&Target, &Property) -> bool,
    ) -> News {
        let mut news = News::default();
        let is_foreign = |it: &Object| {
            ![Property::Parent, Property::Trash].iter().any(|whole| is_own(&it.target, whole))
        };
        for object in now.family(root, is_foreign) {
            let Some(then) = self.0.get(object.target.key()) else {
                news.added.push(object.item_type().to_owned());
                continue;
            };
            for (property, digest) in parts(object) {
                if !then.contains(&digest)
                    && !is_own(&object.target, property)
                    && !news.edited.contains(&property.label())
                {
                    news.edited.push(property.label());
                }
            }
            let membership = Property::collection(object.target.key());
            let members = object.members.iter().flatten().filter(|it| !then.contains(&it.key));
            news.members += members.filter(|it| !is_own(&Target::from(*it), &membership)).count();
        }
        news
    }
}

fn parts(object: &Object) -> impl Iterator<Item = (&Property, String)> {
    object.values.iter().filter_map(|(property, reading)| {
        let text = match (property, reading) {
            (Property::Field { name }, _) if schema::is_bookkeeping(name) => return None,
            _ if !reading.is_present() || *property == Property::Trash => return None,
            // The same whether or not Zotero has put its hyphens in yet.
            (Property::Field { name }, _) if name == "ISBN" => {
                normalise::valid_isbns(reading.as_str())
                    .map_or(reading.as_str().to_owned(), |all| all.concat())
            }
            (_, Reading::Known(value)) => property.plain(value),
            (_, cut) => cut.as_str().to_owned(),
        };
        Some((
            property,
            format!("{:.12}", ids::digest(json!([property, text]).to_string().as_bytes())),
        ))
    })
}

impl News {
    /// Such as "2 annotations and an edit to Title". `None` when there is nothing new.
    pub fn in_words(&self) -> Option<Text> {
        let mut parts = count_by_type(self.added.iter().map(String::as_str));
        parts.extend((self.members > 0).then(|| words::items(self.members)));
        if !self.edited.is_empty() {
            let named = words::list(&self.edited[..self.edited.len().min(4)]);
            parts.push(text!("thing-edits", named));
        }
        (!parts.is_empty()).then(|| words::list(&parts))
    }
}

impl Snapshot {
    /// What hangs on an object outside the trash, such as "1 attachment and 3 annotations".
    pub fn descendants_in_words(&self, root: &Target) -> Option<Text> {
        let family = self.family(root, |it| it.field("linkMode") != "embedded_image");
        let parts = count_by_type(family.iter().skip(1).map(|it| it.item_type()));
        (!parts.is_empty()).then(|| words::list(&parts))
    }
}

fn count_by_type<'a>(types: impl Iterator<Item = &'a str>) -> Vec<Text> {
    let mut counts = BTreeMap::<_, usize>::new();
    types.for_each(|item_type| *counts.entry(item_type).or_default() += 1);
    let in_words = |(item_type, n): (&str, usize)| match item_type {
        "note" => text!("thing-note", n),
        "attachment" => text!("thing-attachment", n),
        "annotation" => text!("thing-annotation", n),
        "" => text!("thing-collection", n),
        _ => words::items(n),
    };
    counts.into_iter().rev().map(in_words).collect()
}
