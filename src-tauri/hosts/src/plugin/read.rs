//! Reads objects, with a call for each kind of value that is wanted.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use carrel_common::{Category, Error, Result, catalog::Dialect, text};
use carrel_model::{
    Complete, Lookup, Object, Property, Reading, Ref, Snapshot, Target, Value,
    labels::library_name, no_collection, no_item,
};
use futures_util::{StreamExt, TryStreamExt, stream};
use indexmap::IndexSet;
use serde_json::{Value as Json, json};
use tokio_util::task::AbortOnDropHandle;

use super::{
    Plugin,
    item::{Item, text_reading},
    limits,
    reply::{entries, is_not_found},
};
use crate::{Want, Wants};

/// Enough to keep the client's own limit on open calls busy.
pub const AT_ONCE: usize = 8;
const CHUNK: usize = 16_000;

impl Plugin {
    pub(super) async fn item(&self, lookup: &Lookup) -> Result<Item> {
        let missing = || no_item(&lookup.to_string());
        let data = match self.read("library.get_item_detail", &lookup.input()).await {
            Err(error) if is_not_found(&error) => return Err(missing()),
            // v2-A makes null of a missing item, and then finds that against its own contract.
            Err(error)
                if error.code == "capability_output_contract_violation"
                    && self.link().await?.dialect == Dialect::V2A =>
            {
                return Err(missing());
            }
            Err(error)
                if error.code == "library_not_loaded"
                    && let Some(item) = lookup.as_ref() =>
            {
                return Err(error.at(library_name(item.library_id)));
            }
            // v2-B shows nothing of an item with over 100 tags or creators, or a very long field.
            Err(error)
                if error.code == "capability_failed"
                    && error.message.contains("exceeds the limit") =>
            {
                let message = text!(
                    "hosts-zotero-agents-cannot-read",
                    item = lookup.to_string(),
                    cause = error.message
                );
                return Err(Error::new(
                    Category::Capability,
                    "item_unreadable",
                    message,
                    text!("cannot-install-bridge"),
                ));
            }
            data => data?,
        };
        let item = Item::parse(&data).ok_or_else(missing)?;
        lookup.check(&item.reference, item.object.id)?;
        Ok(item)
    }

    /// No call reads a collection, but a list that is filtered by one echoes it.
    pub(super) async fn collection(&self, lookup: &Lookup) -> Result<Object> {
        let missing = || no_collection(&lookup.to_string());
        let newest = self.link().await?.dialect == Dialect::V2B;
        let list = if newest { "library.readiness_audit" } else { "library.list_items" };
        let page = match self.read(list, &json!({"collection": lookup.input(), "limit": 1})).await {
            Err(error) if is_not_found(&error) => return Err(missing()),
            // Without its echo, the dry run of a write finds a missing collection.
            Err(error) if newest && !concerns_the_host(&error) => Json::Null,
            page => page?,
        };
        let echo = &page["filters"]["collection"];
        let reference = Ref::of(echo).or(lookup.as_ref().filter(|_| newest)).ok_or_else(missing)?;
        lookup.check(&reference, echo["id"].as_u64())?;
        let mut object = Object::new(Target::Collection(reference), Complete::default());
        object.id = echo["id"].as_u64();
        object.facts.insert("count".into(), page["totalScanned"].clone());
        object.facts.insert("path".into(), echo["path"].clone());
        if let Some(name) = echo["name"].as_str() {
            object.title = name.to_owned();
            object.set(&Property::Name, Value::text(name));
        }
        if let Some(parent) = echo["parentKey"].as_str() {
            object.set(&Property::Parent, Value::text(parent));
        }
        Ok(object)
    }

    async fn note(&self, note: &Ref) -> Result<Reading> {
        let input = json!({"libraryId": note.library_id, "key": note.key, "format": "html", "maxChars": CHUNK});
        let whole = self.read_all("library.get_note_detail", input).await?;
        Ok(match whole["content"].as_str() {
            Some(html) if whole.get("ref").is_some() => Value::text(html).into(),
            Some(html) => text_reading(html.to_owned(), limits::NOTE),
            // The plugin's own notes come without their HTML.
            None => Reading::Unreadable,
        })
    }

    pub(super) async fn snapshot(self: &Arc<Self>, wants: &Wants) -> Result<Snapshot> {
        let mut snapshot = Snapshot::default();
        let mut collections = IndexSet::new();
        for (target, want) in wants.iter() {
            collections.extend(matches!(target, Target::Collection(_)).then(|| target.clone()));
            collections.extend(want.properties.iter().filter_map(|property| match property {
                Property::Collection { key } => Some(target.collection(key)),
                _ => None,
            }));
        }
        let lookups =
            collections.into_iter().filter_map(|it| Some((Lookup::from(it.reference()?), it)));
        let collection =
            |plugin: Arc<Self>, lookup| async move { plugin.collection(&lookup).await };
        self.each(&mut snapshot, lookups.collect(), collection)
            .await?
            .into_iter()
            .for_each(|it| snapshot.insert(it));

        let with_values = |plugin: Arc<Self>, (item, want): (Ref, Want)| async move {
            plugin.with_values(&item, &want).await
        };
        let (brief, whole): (Vec<_>, Vec<_>) = wants
            .iter()
            .filter_map(|(it, want)| Some(((it.item()?.clone(), want.clone()), it.clone())))
            .partition(|((_, want), _)| want.fits_a_row());
        let (mut pages, mut items) =
            tokio::try_join!(self.pages_with(wants), self.each(&mut snapshot, whole, with_values))?;
        let mut unlisted = Vec::new();
        for ((item, want), target) in brief {
            match pages.rows.remove(&item).filter(|row| row.satisfies(&want)) {
                Some(row) => items.push((row, Vec::new())),
                None => unlisted.push(((item, want), target)),
            }
        }
        items.extend(self.each(&mut snapshot, unlisted, with_values).await?);
        let mut keys = HashMap::new();
        for (mut item, children) in items {
            if let Some(want) = wants.get(&item.object.target) {
                self.name_collections(&mut item, want, &snapshot, &mut keys).await?;
            }
            snapshot.insert(item.object);
            for child in children {
                if snapshot.find(&child.target).is_none() {
                    snapshot.insert(child);
                }
            }
        }

        let parents: IndexSet<_> = snapshot.objects().filter_map(|it| it.parent()).collect();
        let unread = parents.into_iter().filter(|it| snapshot.find(it).is_none());
        let unread = unread.filter_map(|it| Some((Lookup::from(it.item()?), it))).collect();
        let item = |plugin: Arc<Self>, lookup| async move { plugin.item(&lookup).await };
        self.each(&mut snapshot, unread, item)
            .await?
            .into_iter()
            .for_each(|it| snapshot.insert(it.object));

        let in_doubt = wants.iter().filter(|(_, want)| want.asks_about_trash());
        let in_doubt: Vec<_> = in_doubt.map(|(target, _)| target.clone()).collect();
        self.find_trashed(&mut snapshot, &in_doubt, &pages.listed).await?;
        Ok(snapshot)
    }

    /// Reads several objects at once, on all cores. One that cannot be read fails alone, unless Zotero cannot.
    async fn each<Input, T: Send + 'static, Read: Future<Output = Result<T>> + Send + 'static>(
        self: &Arc<Self>,
        snapshot: &mut Snapshot,
        all: Vec<(Input, Target)>,
        read: impl Fn(Arc<Self>, Input) -> Read,
    ) -> Result<Vec<T>> {
        let reads = stream::iter(all).map(|(input, target)| {
            let one = AbortOnDropHandle::new(tokio::spawn(read(self.clone(), input)));
            async move {
                match one.await.map_err(Error::internal)? {
                    Err(error) if concerns_the_host(&error) => Err(error),
                    one => Ok((target, one)),
                }
            }
        });
        let all: Vec<_> = reads.buffered(AT_ONCE).try_collect().await?;
        Ok(all
            .into_iter()
            .filter_map(|(target, one)| one.map_err(|error| snapshot.fail(target, error)).ok())
            .collect())
    }

    /// The item with what is wanted of it, and then its descendants.
    async fn with_values(&self, reference: &Ref, want: &Want) -> Result<(Item, Vec<Object>)> {
        let mut item = self.item(&reference.into()).await?;
        let object = &mut item.object;
        if object.is_note() && (want.family || want.properties.contains(&Property::Note)) {
            object.values.insert(Property::Note, self.note(reference).await?);
        }
        for property in
            want.properties.iter().filter(|_| object.is_note()).cloned().collect::<Vec<_>>()
        {
            if let Property::Payload { payload_type } = &property {
                let reading = self.payload(reference, payload_type).await?;
                object.values.insert(property, reading);
            }
        }
        let mut below = Vec::new();
        let wants = |property| want.family || want.properties.contains(&property);
        if object.is_regular() && wants(Property::Note) {
            for (note, _) in self.notes_of(reference).await? {
                let mut child = child_of(reference, &note, "note", &Json::Null);
                child.values.insert(Property::Note, self.note(&note).await?);
                child.title = format!(
                    "{:.120}",
                    carrel_prose::diff::note::text(child.get(&Property::Note).as_str())
                );
                below.push(child);
            }
        }
        let holder = object.parent().filter(|_| object.is_attachment());
        if wants(Property::File) && (object.is_regular() || holder.is_some()) {
            let holder = holder.as_ref().and_then(Target::item).unwrap_or(reference);
            for (file, entry) in self.attachments_of(holder).await? {
                let child = attachment(holder, &file, &entry);
                if file == *reference {
                    object.values.extend(child.values);
                    object.facts.extend(child.facts);
                } else if holder == reference {
                    below.push(child);
                }
            }
        }
        if want.family && !object.is_note() && self.link().await?.dialect != Dialect::V1Early {
            below.extend(self.annotations_of(reference).await?);
        }
        let mut children = HashMap::<_, Vec<_>>::new();
        below.iter().for_each(|child| {
            children.entry(child.parent()).or_default().push(child.target.clone())
        });
        for parent in below.iter_mut().chain([object]) {
            parent.children = children.remove(&Some(parent.target.clone()));
        }
        Ok((item, below))
    }

    async fn annotations_of(&self, item: &Ref) -> Result<Vec<Object>> {
        let list = match self.read_all("library.list_annotations", json!(item)).await {
            Err(error) if !concerns_the_host(&error) => return Ok(Vec::new()),
            list => list?,
        };
        let annotation = |entry: &Json| {
            let parent =
                entry["parentItemKey"].as_str().or(entry["attachmentRef"]["key"].as_str())?;
            let mut object = child_of(&item.sibling(parent), &Ref::of(entry)?, "annotation", entry);
            for (field, names) in [
                ("annotationType", ["type", "annotationType"]),
                ("annotationText", ["text", "annotationText"]),
                ("annotationComment", ["comment", "annotationComment"]),
                ("annotationColor", ["color", "annotationColor"]),
                ("annotationPageLabel", ["pageLabel", "annotationPageLabel"]),
                ("annotationSortIndex", ["sortIndex", "annotationSortIndex"]),
            ] {
                let at = |name: &&str| entry[name].as_str().or(entry["location"][name].as_str());
                let text = names.iter().find_map(at).unwrap_or_default();
                object
                    .values
                    .insert(Property::field(field), text_reading(text.to_owned(), limits::FIELD));
            }
            Some(object)
        };
        Ok(entries(&list, &["annotations"]).filter_map(annotation).collect())
    }

    /// Turns the ids of an item's collections into memberships. `keys` has the ids that were asked about.
    async fn name_collections(
        &self,
        item: &mut Item,
        want: &Want,
        read: &Snapshot,
        keys: &mut HashMap<u64, String>,
    ) -> Result<()> {
        let (Some(ids), hides) = (item.collection_ids.clone(), item.hides_collections()) else {
            return Ok(());
        };
        if want.family {
            for id in ids {
                if let Entry::Vacant(unknown) = keys.entry(id) {
                    let collection = self.collection(&Lookup::parse(&json!({"id": id}))?).await?;
                    unknown.insert(collection.target.key().to_owned());
                }
                item.object.set(&Property::collection(&keys[&id]), Value::Present);
            }
            item.object.complete.collections = !hides;
            return Ok(());
        }
        for property in &want.properties {
            if let Property::Collection { key } = property
                && let Some(id) =
                    read.find(&item.object.target.collection(key)).and_then(|it| it.id)
                && (ids.contains(&id) || !hides)
            {
                item.object.set(property, Value::present(ids.contains(&id)));
            }
        }
        Ok(())
    }
}

pub(super) fn concerns_the_host(error: &Error) -> bool {
    !matches!(error.category, Category::Validation | Category::Capability)
        || error.code == "library_not_loaded"
}

/// A child that its parent lists, and so is not in the trash.
fn child_of(parent: &Ref, child: &Ref, item_type: &str, entry: &Json) -> Object {
    let mut object = Object::new(child.into(), Complete::default());
    object.id = entry["id"].as_u64();
    object.set(&Property::ItemType, Value::text(item_type));
    object.set(&Property::Parent, Value::text(&parent.key));
    object.set(&Property::Trash, Value::Absent);
    object
}

fn attachment(parent: &Ref, child: &Ref, entry: &Json) -> Object {
    let (mut object, file) =
        (child_of(parent, child, "attachment", entry), &entry["access"]["file"]);
    object.title = entry["title"].as_str().unwrap_or_default().to_owned();
    let digest = file["sha256"].as_str().unwrap_or_default().trim_start_matches("sha256:");
    object.set(&Property::File, Value::text(digest));
    object.facts.insert(
        "file".into(),
        json!({"size": file["size"], "name": file["displayName"], "handle": file["fileId"]}),
    );
    object
}
