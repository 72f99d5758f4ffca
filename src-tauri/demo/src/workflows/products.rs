//! Products: the files that finished runs leave behind.

use std::path::Path;

use serde_json::{Value, json};

use super::package;
use crate::handler::{self, Outcome, Step};
use crate::http::Failure;
use crate::state::handles::Offer;
use crate::state::workflows::product::{Asset, Product, report};
use crate::state::workflows::run::Run;
use crate::zotero::Zotero;
use crate::{files, js, paging};

pub fn add_report(zotero: &mut Zotero, run: &Run) {
    let papers: Vec<_> =
        run.jobs.iter().flatten().filter_map(|id| zotero.library.by_id(*id)).collect();
    let id = format!("product-{}", js::random_hex(12));
    zotero.workflows.products.push(report(
        id,
        &js::string(&run.options["title"]),
        &run.id,
        &papers,
    ));
}

fn find(zotero: &Zotero, input: &Value) -> Result<Product, Failure> {
    let id = js::string(&input["productId"]);
    let found = zotero.workflows.products.iter().find(|product| product.id == id).cloned();
    found.ok_or_else(|| Failure::missing("workflow_product_not_found", "productId", &id))
}

pub fn list(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let wanted = |row: &Value| {
        let filters = ["workflowId", "backendId", "requestId"];
        filters.iter().all(|name| input.get(name).is_none_or(|value| *value == row[name]))
    };
    let rows = zotero.workflows.products.iter().rev().map(Product::shape).filter(wanted);
    paging::rows(zotero, "products", input, rows.collect())
}

pub fn get(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let product = find(zotero, input)?;
    let page =
        paging::page(zotero, "assets", input, product.assets.iter().map(Asset::shape).collect())?;
    let product = js::merge(product.shape(), json!({"assets": page.rows}));
    Ok(json!({"product": product, "pagination": {"assets": page.members}}))
}

pub fn read_asset(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let product = find(zotero, input)?;
    let asset = product.chosen(input)?[0];
    let name = asset.path.rsplit('/').next().unwrap_or(asset.path);
    let offer = Offer::new("workflow-artifact", name, asset.content_type, asset.file.clone());
    Ok(json!({"asset": asset.shape(), "file": files::register(zotero, offer)}))
}

/// Declared a read, yet for a local caller the host writes into `outputDir` without asking.
pub fn export(zotero: &mut Zotero, input: &Value, remote: bool) -> Result<Value, Failure> {
    let product = find(zotero, input)?;
    let assets = product.chosen(input)?;
    let delivery = if remote {
        let entries: Vec<_> = assets.iter().map(|a| (a.path.to_owned(), a.file.clone())).collect();
        package::offer(zotero, &format!("{}.zip", product.id), "bundle", &entries)?
    } else {
        let folder = Path::new(input["outputDir"].as_str().ok_or("outputDir is required")?);
        for asset in &assets {
            files::write_out(&folder.join(asset.path), asset.file.bytes(), input)?;
        }
        json!({"mode": "local", "files": assets.iter().map(|asset| asset.shape()).collect::<Value>()})
    };
    Ok(json!({"product": product.shape(), "delivery": delivery}))
}

pub fn remove(_: &mut Zotero, input: Value) -> Outcome {
    Step::write(move |zotero, _| {
        let id = find(zotero, &input)?.id;
        zotero.workflows.products.retain(|product| product.id != id);
        handler::written(
            zotero,
            "workflow_products.remove",
            json!({"productId": id, "removed": true}),
        )
    })
}
