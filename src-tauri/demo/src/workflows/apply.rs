//! Stands in for the hook of `carrel-apply`, whose JavaScript needs a real Zotero.
//!
//! It keeps to the hook's files and rules: claim, compare, write all or nothing, leave a receipt.
//! It does not check signatures.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Job, Provider, Workflow};
use crate::{Library, TagKind};

#[derive(Deserialize)]
struct Plan {
    id: String,
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    library: u64,
    key: String,
    kind: String,
    name: String,
    value: String,
    expected: String,
    whole: bool,
}

impl Workflow {
    /// `package` is the folder in which Carrel installs it.
    pub fn carrel_apply(package: PathBuf) -> Self {
        let hook = move |library: &mut Library, job: &Job| {
            run(&package, library, job).map_err(|cause| cause.to_string())
        };
        Self::new("carrel-apply", "Carrel: apply reviewed changes", Provider::PassThrough, hook)
            .without_selection()
            .with_option("plan", None)
            .with_option("signature", None)
    }
}

fn run(package: &Path, library: &mut Library, job: &Job) -> std::io::Result<()> {
    let plan: Plan = serde_json::from_str(job.options["plan"].as_str().unwrap_or_default())?;
    let claim = package.join("runs").join(&plan.id).with_extension("claim");
    fs::File::create_new(&claim)?;
    let draft = claim.with_extension("draft");
    fs::write(&draft, transact(library, &plan.rows).to_string())?;
    fs::rename(draft, claim.with_extension("json"))
}

fn transact(library: &mut Library, rows: &[Row]) -> Value {
    if let Some((at, message)) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, row.objection(library)?)))
    {
        return json!({"failed": {"row": at, "message": message}});
    }
    let before: Vec<_> = rows.iter().map(|row| row.read(library)).collect();
    let is_stale = |row: &Row, now: &str| {
        !row.holds(library)
            && if row.whole { now != row.expected } else { !now.starts_with(&row.expected) }
    };
    let stale: Vec<_> =
        before.iter().enumerate().filter(|(at, now)| is_stale(&rows[*at], now)).collect();
    if !stale.is_empty() {
        return json!({"stale": stale});
    }
    let automatic: Vec<_> = rows
        .iter()
        .map(|row| library.tag_kind(row.library, &row.key, &row.name) == Some(TagKind::Automatic))
        .collect();
    let changed: Vec<_> = rows
        .iter()
        .map(|row| (!row.holds(library)).then(|| row.write(library)).is_some())
        .collect();
    let receipts = rows.iter().enumerate().map(|(at, row)| {
        json!({"before": before[at], "after": row.read(library), "changed": changed[at], "created": row.same_note(library), "wasAutomatic": automatic[at]})
    });
    json!({"committed": receipts.collect::<Value>()})
}

impl Row {
    fn objection(&self, library: &Library) -> Option<&'static str> {
        match library.item(self.library, &self.key) {
            None => Some("The item no longer exists."),
            Some(item) if item.trashed && self.kind != "trash" => Some("The item is in the trash."),
            Some(_) => library
                .shelf(self.library)
                .filter(|shelf| !shelf.editable)
                .map(|_| "The library is read-only."),
        }
    }

    fn same_note(&self, library: &Library) -> Option<String> {
        let notes =
            (self.kind == "newNote").then(|| library.child_notes(self.library, &self.key))?;
        notes.into_iter().find(|note| note.note == self.value).map(|note| note.key)
    }

    fn read(&self, library: &Library) -> String {
        let (id, key, name) = (self.library, &self.key, &self.name);
        let present = |is: bool, value: &str| if is { value.to_owned() } else { String::new() };
        match self.kind.as_str() {
            "field" => library.field(id, key, name),
            "extraLine" => library.field(id, key, "extra"),
            "membership" => present(library.in_collection(id, key, name), name),
            "note" => library.note(id, key),
            "newNote" => present(self.same_note(library).is_some(), &self.value),
            "trash" => present(library.is_trashed(id, key), "trashed"),
            _ => present(library.has_tag(id, key, name), name),
        }
    }

    fn holds(&self, library: &Library) -> bool {
        let now = self.read(library);
        now == self.value
            || (self.kind == "extraLine" && now.lines().any(|line| line.trim() == self.value))
    }

    fn write(&self, library: &mut Library) {
        let (id, key, name, value) = (self.library, &self.key, &self.name, &self.value);
        match self.kind.as_str() {
            "field" => library.set_field(id, key, name, value),
            "extraLine" => {
                library.set_field(id, key, "extra", &format!("{}\n{value}", self.read(library)))
            }
            "membership" if value.is_empty() => library.remove_from_collection(id, key, name),
            "membership" => library.add_to_collection(id, key, name),
            "note" => library.set_note(id, key, value),
            "newNote" => drop(library.add_note(id, key, value)),
            "trash" => library.set_trashed(id, key, !value.is_empty()),
            _ if value.is_empty() => library.remove_tag(id, key, name),
            "automaticTag" => library.add_tag(id, key, name, TagKind::Automatic),
            _ => library.add_tag(id, key, name, TagKind::Manual),
        }
    }
}
