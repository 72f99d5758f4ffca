//! Reads whole objects.

use carrel_common::Result;
use carrel_model::{Object, Property, Ref, Snapshot, Target, Value};
use futures_util::{StreamExt, TryStreamExt, stream};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::Bridge;
use crate::{Kind, Wants};

/// So that neither side holds more than a few MB of one answer.
const AT_ONCE: usize = 1_000;
/// Zotero works on the next answer while the last is taken in.
const REQUESTS_OPEN: usize = 2;

#[derive(Deserialize)]
pub(super) struct Objects {
    #[serde(default)]
    pub items: Vec<Listed>,
    #[serde(default)]
    pub collections: Vec<Listed>,
    #[serde(default)]
    libraries: Vec<Map<String, Json>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listed {
    library_id: u32,
    key: String,
    id: u64,
    data: Map<String, Json>,
    title: Option<String>,
    #[serde(default)]
    children: Vec<String>,
    members: Option<Vec<String>>,
    #[serde(default)]
    locked: bool,
    count: Option<u64>,
    file: Option<Json>,
}

impl Listed {
    pub fn into_object(self, kind: Kind) -> Object {
        let reference = Ref::new(self.library_id, self.key);
        let mut object = Object::from_api(kind.of(reference.clone()), self.data);
        object.id = Some(self.id);
        object.title =
            self.title.unwrap_or_else(|| object.get(&Property::Name).as_str().to_owned());
        object.children =
            Some(self.children.iter().map(|key| object.target.sibling(key)).collect());
        object.members =
            self.members.map(|all| all.iter().map(|key| reference.sibling(key)).collect());
        object.locked = self.locked;
        if let Some(digest) = self.file.as_ref().and_then(|file| file["sha256"].as_str()) {
            object.set(&Property::File, Value::text(digest));
        }
        object.facts.extend(self.count.map(|count| ("count".to_owned(), count.into())));
        object.facts.extend(self.file.map(|file| ("file".to_owned(), file)));
        object
    }
}

fn library(mut facts: Map<String, Json>) -> Option<Object> {
    let target = Target::Library(u32::deserialize(facts.get("libraryId")?).ok()?);
    let data = ["name", "tagColors"].into_iter().filter_map(|name| facts.shift_remove_entry(name));
    let mut object = Object::from_api(target, data.collect());
    object.title = object.get(&Property::Name).as_str().to_owned();
    object.locked = facts.get("editable") == Some(&Json::Bool(false));
    object.facts = facts;
    Some(object)
}

impl Bridge {
    /// Its libraries are always among the objects.
    pub(super) async fn snapshot(&self, wants: &Wants) -> Result<Snapshot> {
        let mut requests = IndexMap::<_, Vec<&Target>>::new();
        let mut collections = Wants::default();
        for (target, want) in wants.iter() {
            let digests = want.properties.contains(&Property::File);
            // What a paper has of notes or files lies in its children.
            let family = want.family || digests || want.properties.contains(&Property::Note);
            requests.entry((digests, family, want.referrers)).or_default().push(target);
            for property in &want.properties {
                if let Property::Collection { key } = property {
                    collections.of(target.collection(key));
                }
            }
        }
        requests
            .entry((false, false, false))
            .or_default()
            .extend(collections.iter().map(|(it, _)| it));
        requests.retain(|_, targets| !targets.is_empty());
        // An object that two requests give is kept from the later one, which says more of it.
        requests.sort_keys();
        let mut inputs = Vec::new();
        for ((digests, family, referrers), targets) in requests {
            for targets in targets.chunks(AT_ONCE) {
                let items: Vec<_> = targets.iter().filter_map(|it| it.item()).collect();
                let collections: Vec<_> = targets
                    .iter()
                    .filter(|it| it.item().is_none())
                    .filter_map(|it| it.reference())
                    .collect();
                inputs.push(json!({"items": items, "collections": collections, "family": family, "referrers": referrers, "digests": digests}));
            }
        }
        let ask = |input| async move { self.ask::<Objects>("objects", &input).await };
        let (mut answers, mut snapshot) =
            (stream::iter(inputs).map(ask).buffered(REQUESTS_OPEN), Snapshot::default());
        while let Some(read) = answers.try_next().await? {
            read.items.into_iter().for_each(|it| snapshot.insert(it.into_object(Kind::Item)));
            read.collections
                .into_iter()
                .for_each(|it| snapshot.insert(it.into_object(Kind::Collection)));
            read.libraries.into_iter().filter_map(library).for_each(|it| snapshot.insert(it));
        }
        Ok(snapshot)
    }
}
