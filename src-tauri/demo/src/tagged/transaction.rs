//! A mutation's plan, and the saves that carry it out. Saves are recorded for the receipt, and
//! undone if a later one fails.

use serde_json::{Value, json};

use super::shapes;
use crate::fault::Save;
use crate::js::{self, Thrown};
use crate::library::sha256;
use crate::zotero::Zotero;
use crate::{Collection, Fault, Item};

type Apply = Box<dyn FnOnce(&mut Transaction) -> Result<Value, Setback> + Send>;

pub struct Plan {
    pub changes: bool,
    /// What a dry run shows. It never holds an old value.
    pub shown: Value,
    /// What the digest covers besides: the targets' reduced views.
    revisions: Vec<String>,
    pub apply: Apply,
}

impl Plan {
    pub fn new(
        changes: bool,
        shown: Value,
        apply: impl FnOnce(&mut Transaction) -> Result<Value, Setback> + Send + 'static,
    ) -> Self {
        Self { changes, shown, revisions: Vec::new(), apply: Box::new(apply) }
    }

    /// Adds the `targets` that most plans list.
    pub fn on(mut self, items: &[&Item], collections: &[&Collection]) -> Self {
        let of_item = |item: &&Item| json!({"entity": entity(item), "state": shapes::state(item)});
        let of_collection =
            |found: &&Collection| json!({"entity": collection_entity(found), "state": "active"});
        let targets = collections.iter().map(of_collection).chain(items.iter().map(of_item));
        self.shown["targets"] = targets.collect();
        self.revisions = items.iter().map(|item| shapes::revision(item)).collect();
        self
    }

    pub fn digest(&self) -> String {
        sha256(json!([self.shown, self.revisions]).to_string())
    }
}

/// Why an approved mutation was not done.
pub enum Setback {
    /// Refused before any save.
    Invalid(&'static str),
    /// Saving this entity failed, and the earlier saves were undone.
    NotSaved(Value, Thrown),
    /// This entity was saved, and reads back differently from what was sent.
    Unconfirmed(Value),
}

impl From<Thrown> for Setback {
    fn from(thrown: Thrown) -> Self {
        Self::NotSaved(Value::Null, thrown)
    }
}

pub fn entity(item: &Item) -> Value {
    json!({"kind": "item", "ref": shapes::item_ref(item)})
}

fn collection_entity(collection: &Collection) -> Value {
    json!({"kind": "collection", "ref": shapes::collection_ref(collection)})
}

fn version(item: &Item) -> Value {
    json!({"revision": shapes::revision(item), "state": shapes::state(item)})
}

enum Undo {
    Restore(Box<Item>),
    Erase(u64),
    EraseCollection(u64),
}

pub struct Transaction<'a> {
    pub zotero: &'a mut Zotero,
    fault: Option<Fault>,
    saves: usize,
    pub changes: Vec<Value>,
    undo: Vec<Undo>,
}

impl<'a> Transaction<'a> {
    pub fn new(zotero: &'a mut Zotero, fault: Option<Fault>) -> Self {
        Self { zotero, fault, saves: 0, changes: Vec::new(), undo: Vec::new() }
    }

    pub fn next_save(&mut self) -> Save {
        self.saves += 1;
        Save { target: self.saves, fault: self.fault }
    }

    fn record(&mut self, entity: Value, effect: &str, before: Option<Value>, after: Value) {
        self.changes
            .push(json!({"entity": entity, "effect": effect, "before": before, "after": after}));
    }

    /// Saves a new or edited item, and returns it as stored.
    pub fn save(&mut self, item: Item) -> Result<Item, Setback> {
        let before = self.zotero.library.by_id(item.id).cloned();
        if before.as_ref() == Some(&item) {
            return Ok(self.report(before, item));
        }
        let affected = before.as_ref().map(entity).unwrap_or_default();
        let save = self.next_save();
        let id = self.zotero.save(item, save).map_err(|why| Setback::NotSaved(affected, why))?;
        self.undo.push(before.clone().map_or(Undo::Erase(id), |item| Undo::Restore(item.into())));
        let after = self.zotero.item(id)?.clone();
        Ok(self.report(before, after))
    }

    /// Puts an item that has been saved on the receipt.
    pub fn report(&mut self, before: Option<Item>, after: Item) -> Item {
        let effect = match &before {
            None => "created",
            Some(before) if *before == after => "unchanged",
            Some(before) if after.trashed && !before.trashed => "trashed",
            Some(_) => "updated",
        };
        self.record(entity(&after), effect, before.as_ref().map(version), version(&after));
        after
    }

    /// Erasing cannot be undone, so a removal can stop halfway.
    pub fn erase(&mut self, item: &Item) -> Result<(), Setback> {
        self.require_saveable(item.library_id, entity(item))?;
        self.zotero.library.erase_id(item.id);
        let gone = json!({"revision": sha256(&item.key), "state": "deleted"});
        self.record(entity(item), "deleted", Some(version(item)), gone);
        Ok(())
    }

    fn require_saveable(&mut self, library_id: u64, affected: Value) -> Result<(), Setback> {
        let save = self.next_save();
        self.zotero
            .require_saveable(library_id, save)
            .map_err(|why| Setback::NotSaved(affected, why))
    }

    pub fn report_collection(&mut self, collection: &Collection, effect: &str) {
        let version =
            |state| json!({"revision": shapes::collection_revision(collection), "state": state});
        let before = (effect != "created").then(|| version("active"));
        let after = version(if effect == "deleted" { "deleted" } else { "active" });
        self.record(collection_entity(collection), effect, before, after);
    }

    /// Saves an edited collection, or creates one if its id is 0.
    pub fn save_collection(&mut self, collection: Collection) -> Result<Collection, Setback> {
        let stored = self.zotero.library.collection_by_id(collection.id).cloned();
        if stored.as_ref() == Some(&collection) {
            self.report_collection(&collection, "unchanged");
            return Ok(collection);
        }
        let affected = stored.as_ref().map(collection_entity).unwrap_or_default();
        self.require_saveable(collection.library_id, affected)?;
        if let Some(stored) = self.zotero.library.collection_mut(collection.id) {
            *stored = collection.clone();
            self.report_collection(&collection, "updated");
            return Ok(collection);
        }
        let Collection { library_id, name, parent, .. } = collection;
        let created = self.zotero.library.add_collection(library_id, "", &name, parent).clone();
        self.undo.push(Undo::EraseCollection(created.id));
        self.report_collection(&created, "created");
        Ok(created)
    }

    pub fn erase_collection(&mut self, collection: &Collection) -> Result<(), Setback> {
        self.require_saveable(collection.library_id, collection_entity(collection))?;
        self.zotero.library.erase_collection(collection.id);
        self.report_collection(collection, "deleted");
        Ok(())
    }

    pub fn roll_back(self) {
        for undo in self.undo.into_iter().rev() {
            match undo {
                Undo::Restore(item) => self.zotero.library.replace(*item),
                Undo::Erase(id) => self.zotero.library.erase_id(id),
                Undo::EraseCollection(id) => self.zotero.library.erase_collection(id),
            }
        }
    }

    pub fn receipt(&self, id: &str, operation: &str, result: Value) -> Value {
        let changed = self.changes.iter().any(|change| change["effect"] != "unchanged");
        let outcome = if changed { "committed" } else { "unchanged" };
        let receipt = json!({
            "schema": "zotero-agents.mutation-receipt.v1", "receiptId": js::uuid(),
            "operationId": id, "operation": operation, "outcome": outcome, "committedAt": js::now(),
            "effectDigest": sha256(json!(self.changes).to_string()), "changes": self.changes,
        });
        json!({"outcome": outcome, "receipt": receipt, "result": result})
    }
}
