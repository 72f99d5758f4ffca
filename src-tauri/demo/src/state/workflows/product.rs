//! A product and its files, and the reading report that every product is.

use serde_json::{Value, json};

use super::BACKEND_ID;
use crate::http::Failure;
use crate::{File, Item, Library, MY_LIBRARY, js};

#[derive(Clone)]
pub struct Product {
    pub id: String,
    title: String,
    run: String,
    created: String,
    pub assets: Vec<Asset>,
}

#[derive(Clone)]
pub struct Asset {
    id: &'static str,
    pub path: &'static str,
    pub content_type: &'static str,
    pub file: File,
}

pub fn report(id: String, title: &str, run: &str, papers: &[&Item]) -> Product {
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

impl Asset {
    pub fn shape(&self) -> Value {
        json!({
            "assetId": self.id, "label": self.path, "relativePath": self.path,
            "contentType": self.content_type, "availability": "available",
            "size": self.file.bytes.len(), "sha256": self.file.sha256(), "diagnostics": [],
        })
    }
}

impl Product {
    pub fn shape(&self) -> Value {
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
    pub fn chosen(&self, input: &Value) -> Result<Vec<&Asset>, Failure> {
        let named = js::first(input, &["assetId", "relativePath"]);
        let wanted = |asset: &&Asset| named.is_null() || *named == asset.id || *named == asset.path;
        Some(self.assets.iter().filter(wanted).collect::<Vec<_>>())
            .filter(|assets| !assets.is_empty())
            .ok_or_else(|| {
                Failure::missing("workflow_product_asset_not_found", "assetId", &js::string(named))
            })
    }
}
