//! Products: the files that finished runs leave behind.

use std::path::Path;

use serde_json::{Value, json};

use super::run::Run;
use super::{BACKEND_ID, package};
use crate::exchange::{Outcome, Step};
use crate::files::{self, Offer};
use crate::http::Failure;
use crate::zotero::Zotero;
use crate::{File, Item, Library, MY_LIBRARY, capabilities, js, paging};

#[derive(Clone)]
pub struct Product {
    id: String,
    title: String,
    run: String,
    created: String,
    assets: Vec<Asset>,
}

#[derive(Clone)]
struct Asset {
    id: &'static str,
    path: &'static str,
    content_type: &'static str,
    file: File,
}

fn report(id: String, title: &str, run: &str, papers: &[&Item]) -> Product {
    let section = |paper: &&Item| {
        format!("## {}\n\n{}\n\n", paper.display_title(), paper.field("abstractNote"))
    };
    let row = |paper: &&Item| {
        format!("{},\"{}\"\n", paper.key, paper.display_title().replace('"', "\"\""))
    };
    let text = format!("# {title}\n\n{}", papers.iter().map(section).collect::<String>());
    let table = format!("key,title\n{}", papers.iter().map(row).collect::<String>());
    let asset =
        |id, path, content_type, text| Asset { id, path, content_type, file: File::new(text) };
    let assets = vec![
        asset("report", "report.md", "text/markdown", text),
        asset("papers", "data/papers.csv", "text/csv", table),
    ];
    Product { id, title: title.to_owned(), run: run.to_owned(), created: js::now(), assets }
}

/// A report on each of the library's topics, as if earlier runs had made them.
pub fn earlier(library: &Library) -> Vec<Product> {
    let topics = library.synthesis.topics.iter();
    let product = |topic: &crate::library::Topic| {
        let papers: Vec<_> =
            topic.papers.iter().filter_map(|key| library.item(MY_LIBRARY, key)).collect();
        report(format!("product-{}", topic.id), &topic.title, "run-earlier", &papers)
    };
    topics.map(product).collect()
}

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

impl Asset {
    fn shape(&self) -> Value {
        json!({
            "assetId": self.id, "label": self.path, "relativePath": self.path,
            "contentType": self.content_type, "availability": "available",
            "size": self.file.bytes.len(), "sha256": self.file.sha256(), "diagnostics": [],
        })
    }
}

impl Product {
    fn shape(&self) -> Value {
        json!({
            "productId": self.id, "productKey": "report", "kind": "reading_report",
            "title": self.title, "workflowId": "reading-report", "workflowLabel": "Reading report",
            "backendId": BACKEND_ID, "backendType": "acp", "runKey": self.run, "runId": self.run,
            "requestId": format!("acp-{}-job-1", self.run),
            "assets": self.assets.iter().map(Asset::shape).collect::<Value>(),
            "createdAt": self.created, "updatedAt": self.created,
        })
    }

    /// The asset that `input` names, or all of them.
    fn chosen(&self, input: &Value) -> Result<Vec<&Asset>, Failure> {
        let named = js::first(input, &["assetId", "relativePath"]);
        let wanted = |asset: &&Asset| named.is_null() || *named == asset.id || *named == asset.path;
        Some(self.assets.iter().filter(wanted).collect::<Vec<_>>())
            .filter(|assets| !assets.is_empty())
            .ok_or_else(|| {
                Failure::missing("workflow_product_asset_not_found", "assetId", &js::string(named))
            })
    }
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
        capabilities::written(
            zotero,
            "workflow_products.remove",
            json!({"productId": id, "removed": true}),
        )
    })
}
