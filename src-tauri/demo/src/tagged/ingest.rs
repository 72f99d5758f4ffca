//! `literature.ingest`, whose dry run says whether the paper will be created or matched.

use serde_json::{Value, json};

use super::input::{self, Ref};
use super::shapes;
use super::transaction::{Plan, Transaction};
use crate::flat::ingest::Paper;
use crate::http::Failure;
use crate::zotero::Zotero;
use crate::{Item, contract};

pub fn plan(zotero: &Zotero, input: &Value) -> Result<Plan, Failure> {
    contract::check_members("collectionRef! paper!", input)?;
    contract::check_paper(&input["paper"])?;
    let collection_ref: Ref = input::parse(&input["collectionRef"])?;
    let collection = collection_ref.collection(zotero)?;
    let paper = Paper::from_typed(&input["paper"])?;
    let mut matches =
        zotero.library.papers(collection.library_id).filter(|item| paper.matches(item));
    let existing = matches.next();
    if matches.next().is_some() {
        return Err("more than one item matches the paper".into());
    }
    let mut item =
        existing.cloned().unwrap_or_else(|| paper.new_item(zotero, collection.library_id));
    let filed = if item.collections.insert(collection.id) { "added" } else { "already_present" };
    let found = if existing.is_some() { "existing" } else { "created" };
    let attempt = |wanted: bool| if wanted { "attempt" } else { "skipped" };
    let shown = json!({
        "collectionRef": collection_ref,
        "target": crate::js::defined(json!({"outcome": found, "itemRef": existing.map(shapes::item_ref)})),
        "required": {
            "itemType": paper.draft.item_type, "fields": input["paper"]["fields"],
            "creators": input["paper"]["creators"], "identifiers": paper.identifiers,
            "collection": collection_ref,
        },
        "enrichment": {"pdf": attempt(!paper.pdf_url.is_empty()), "landing": attempt(paper.link_landing)},
        "collectionOutcome": filed,
    });
    Ok(Plan::new(filed == "added", shown, move |work| {
        let item = work.save(item)?;
        Ok(json!({
            "item": shapes::item_result(&item), "collectionRef": collection_ref,
            "itemOutcome": found, "collectionOutcome": filed,
            "enrichment": enrich(work, &paper, &item),
        }))
    }))
}

/// Attachments are best effort, and are missing from the receipt.
fn enrich(work: &mut Transaction, paper: &Paper, item: &Item) -> Vec<Value> {
    let save = work.next_save();
    let row = |kind: &str, attached: Option<bool>| match attached {
        None => json!({"kind": kind, "outcome": "skipped"}),
        Some(true) => json!({"kind": kind, "outcome": "attached"}),
        Some(false) => json!({"kind": kind, "outcome": "failed", "code": "attachment_failed"}),
    };
    let pdf = paper.attach_pdf(work.zotero, item.id, save).map(|attached| attached.is_ok());
    let landing = paper.attach_landing(work.zotero, item.id, save).map(|attached| attached.is_ok());
    [row("pdf", pdf)]
        .into_iter()
        .chain(paper.link_landing.then(|| row("landing", landing)))
        .collect()
}
