//! Cuts a job into transactions, and words each as what its objects hold now and are to hold.

use std::collections::HashSet;

use carrel_common::{Error, Result, text};
use carrel_model::{Dates, Edit, Object, Property, Proposal, Row, Target, schema};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use crate::Sending;

/// Any other save in Zotero waits for a transaction, and fails after 30 seconds. So a transaction is
/// filled up to this many objects, and only a single group can make it larger, up to the limit.
const USUAL_OBJECTS: usize = 5_500;
const MAX_OBJECTS: usize = 10_000;
/// Likewise, of old and new text.
const USUAL_BYTES: usize = 6 << 20;
const MAX_BYTES: usize = 24 << 20;
/// What a row costs beside its text.
const ROW_BYTES: usize = 200;

#[derive(Default)]
struct Load {
    objects: HashSet<Option<Target>>,
    /// The cards whose own object is among them.
    cards: HashSet<usize>,
    bytes: usize,
}

impl Load {
    fn add(&mut self, proposal: &Proposal, ids: &[usize]) {
        for row in ids.iter().map(|&id| &proposal.rows[id]) {
            if row.edit.creates() || self.cards.insert(row.card) {
                self.objects.insert(proposal.target(row));
            }
            self.bytes += ROW_BYTES + row.before.as_str().len();
            self.bytes += match &row.edit {
                Edit::Set { value, .. } => value.as_str().len(),
                Edit::Create(draft) => draft.values.values().map(|it| it.as_str().len()).sum(),
                Edit::Ingest { .. } | Edit::Operation(_) => 0,
            };
        }
    }
}

/// The rows keep their order, and a group is never cut.
pub fn transactions(proposal: &Proposal, ids: &[usize]) -> Vec<Vec<usize>> {
    let (mut all, mut load) = (Vec::<Vec<usize>>::new(), Load::default());
    for unit in proposal.units(ids) {
        load.add(proposal, unit);
        match all.last_mut() {
            Some(last) if load.objects.len() <= USUAL_OBJECTS && load.bytes <= USUAL_BYTES => {
                last.extend_from_slice(unit)
            }
            _ => {
                all.push(unit.to_vec());
                load = Load::default();
                load.add(proposal, unit);
            }
        }
    }
    all
}

pub fn check_groups(proposal: &Proposal) -> Result<()> {
    for unit in proposal.units(&proposal.ids_where(|row| row.group.is_some())) {
        let mut load = Load::default();
        load.add(proposal, unit);
        if load.objects.len() > MAX_OBJECTS || load.bytes > MAX_BYTES {
            let message = text!(
                "hosts-one-change-touches-objects",
                n = load.objects.len(),
                m = load.bytes >> 20
            );
            return Err(Error::invalid(
                "change_too_large",
                message,
                text!("hosts-make-several-changes-each"),
            ));
        }
    }
    Ok(())
}

/// The plan's entries, each with its object.
pub fn entries(
    Sending { proposal, batch, before, after, uploads }: &Sending,
) -> Result<(Vec<Target>, Vec<Value>)> {
    let mut objects = IndexMap::<Target, Vec<&Row>>::new();
    for row in batch.rows.iter().map(|&id| &proposal.rows[id]) {
        let target = proposal.target(row).ok_or_else(|| Error::internal("a row has no object"))?;
        objects.entry(target).or_default().push(row);
    }
    // What goes to the trash must be all that was shown, even if Zotero asks first.
    let removed = objects.iter().filter(|(_, rows)| rows.iter().any(|row| row.trashes()));
    let guarded: IndexSet<_> = removed
        .flat_map(|(root, _)| before.family(root, |_| true))
        .map(|it| it.target.clone())
        .collect();
    guarded.iter().for_each(|target| _ = objects.entry(target.clone()).or_default());
    // What is new comes first, so that the rest can refer to it: collections, then items, each after its parent.
    objects.sort_by_cached_key(|target, _| match before.find(target) {
        None => (false, target.item().is_some(), after.lineage(target).count()),
        Some(_) => (true, false, 0),
    });
    let entry = |(target, rows): (&Target, &Vec<&Row>)| {
        let new = after.object(target)?;
        let mut entry = match target {
            Target::Item(it) => json!({"kind": "item", "libraryId": it.library_id, "key": it.key}),
            Target::Collection(it) => {
                json!({"kind": "collection", "libraryId": it.library_id, "key": it.key})
            }
            Target::Library(id) => json!({"kind": "library", "libraryId": id}),
        };
        let Some(old) = before.find(target) else {
            (entry["create"], entry["expect"], entry["set"]) =
                (json!(true), json!({}), new.to_api(Dates::Stored).into());
            if let Some(file) = rows.iter().find_map(|row| row.edit.draft()?.file.as_ref()) {
                entry["file"] = json!({"path": uploads.join(&file.sha256), "sha256": file.sha256});
            }
            return Ok(entry);
        };
        (entry["expect"], entry["set"]) = change(old, new, rows, guarded.contains(target));
        Ok(entry)
    };
    Ok((objects.keys().cloned().collect(), objects.iter().map(entry).collect::<Result<_>>()?))
}

/// What to compare and what to set.
fn change(old: &Object, new: &Object, rows: &[&Row], is_guarded: bool) -> (Value, Value) {
    let edited = || rows.iter().filter_map(|row| row.edit.property());
    let keys: IndexSet<_> = edited().filter_map(|property| property.api_key(&old.target)).collect();
    let expects_all = is_guarded || edited().any(|property| *property == Property::ItemType);
    let is_expected = |key: &str| expects_all || key == "deleted" || keys.contains(key);
    let data = old.to_api_where(Dates::Stored, is_expected);
    let new = new.to_api_where(Dates::Stored, |key| keys.contains(key));
    let (mut expect, mut set) = (Map::new(), Map::new());
    let value = |of: &Map<String, Value>, key: &str| {
        (key.to_owned(), of.get(key).cloned().unwrap_or_default())
    };
    for &key in &keys {
        expect.extend([value(&data, key)]);
        set.extend((data.get(key) != new.get(key)).then(|| value(&new, key)));
    }
    if expects_all {
        expect.extend(data.clone().into_iter().filter(|(key, _)| !schema::is_bookkeeping(key)));
    }
    if is_guarded {
        expect.insert("children".into(), old.children.iter().flatten().map(Target::key).collect());
        expect.extend(
            old.members
                .as_ref()
                .map(|all| ("members".to_owned(), all.iter().map(|it| it.key.as_str()).collect())),
        );
    }
    if old.target.reference().is_some() {
        expect.extend([value(&data, "deleted")]);
    }
    (expect.into(), set.into())
}
