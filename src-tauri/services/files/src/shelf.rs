//! What the Files screen lists: Zotero's products, read live, and the attachments that tasks came across.

use carrel_common::{Result, Text, catalog};
use carrel_hosts::plugin::{Plugin, all_pages};
use carrel_model::{RENEWED_FROM, TaskId, plain_title};
use carrel_tasks::request_of;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::Files;

const ATTACHMENTS_LISTED: usize = 1_000;

#[derive(Debug, Serialize, TS)]
pub struct FileEntry {
    /// What `Download` takes.
    pub handle: String,
    pub name: String,
    /// An asset's label, or the title of an attachment's item.
    pub about: String,
    #[ts(type = "number | null")]
    pub size: Option<u64>,
    pub available: bool,
    /// `LIBRARY:KEY` of an attachment.
    pub item: Option<String>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Product {
    pub id: String,
    pub title: String,
    pub workflow: String,
    pub created_at: Option<String>,
    pub files: Vec<FileEntry>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", content = "all", rename_all = "snake_case")]
pub enum Products {
    /// Only Zotero Agents has products, and this Zotero does not run it.
    NeedsPlugin,
    /// This version of the plugin keeps none.
    Unsupported,
    Listed(Vec<Product>),
}

#[derive(Debug, Serialize, TS)]
pub struct TaskFiles {
    pub task: TaskId,
    pub request: Text,
    pub files: Vec<FileEntry>,
}

impl Files {
    pub async fn products(&self) -> Result<Products> {
        let host = self.connections.active().link().await?.host;
        let Some(plugin) = host.plugin() else { return Ok(Products::NeedsPlugin) };
        if !catalog::find("workflow_products.list")?.is_in(plugin.link().await?.dialect) {
            return Ok(Products::Unsupported);
        }
        let listed = read_all(plugin, "workflow_products.list", json!({})).await?;
        let mut products = Vec::new();
        for product in listed["products"].as_array().into_iter().flatten() {
            let id = text(product, &["productId"]);
            // Later hosts list a product without its assets.
            let whole =
                match product["assets"] {
                    Value::Array(_) => product.clone(),
                    _ => read_all(plugin, "workflow_products.get", json!({"productId": id}))
                        .await?["product"]
                        .take(),
                };
            let assets = whole["assets"].as_array().into_iter().flatten();
            products.push(Product {
                title: text(product, &["title", "productId"]),
                workflow: text(product, &["workflowLabel", "workflowId"]),
                created_at: (text(product, &["createdAt"]).parse::<jiff::Timestamp>().ok())
                    .map(|at| at.to_string()),
                files: assets.map(|asset| asset_entry(&id, asset)).collect(),
                id,
            });
        }
        Ok(Products::Listed(products))
    }

    /// Newest task first. These are records: a download asks Zotero for the file as it is now.
    pub fn task_files(&self) -> Result<Vec<TaskFiles>> {
        let mut by_task = IndexMap::<_, IndexMap<_, _>>::new();
        for (task, about) in self.ledger.attachment_handles(ATTACHMENTS_LISTED)? {
            let item = text(&about, &[RENEWED_FROM]);
            by_task.entry(task).or_default().entry(item.clone()).or_insert_with(|| FileEntry {
                handle: item.clone(),
                name: text(&about, &["displayName"]),
                about: plain_title(&text(&about, &["itemTitle"])),
                size: about["size"].as_u64(),
                available: true,
                item: Some(item),
            });
        }
        by_task
            .into_iter()
            .map(|(task, files)| {
                let task = self.ledger.task(&task)?;
                Ok(TaskFiles {
                    request: request_of(&task),
                    task: task.id,
                    files: files.into_values().collect(),
                })
            })
            .collect()
    }
}

async fn read_all(plugin: &Plugin, operation: &str, input: Value) -> Result<Value> {
    let page = |input| async move { plugin.read(operation, &input).await };
    all_pages(catalog::find(operation)?, &input, page).await
}

fn asset_entry(product: &str, asset: &Value) -> FileEntry {
    FileEntry {
        handle: format!("{product}/{}", text(asset, &["assetId"])),
        name: text(asset, &["relativePath", "assetId"]),
        about: text(asset, &["label"]),
        size: asset["size"].as_u64(),
        available: asset["availability"].as_str().is_none_or(|state| state == "available"),
        item: None,
    }
}

/// The first of `names` that has text.
fn text(object: &Value, names: &[&str]) -> String {
    let mut given = names.iter().filter_map(|name| object[name].as_str());
    given.find(|text| !text.is_empty()).unwrap_or_default().to_owned()
}
