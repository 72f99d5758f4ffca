//! A desktop with a generated library, and the changes that are proposed to it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use carrel_demo::{DemoHost, Library, MY_LIBRARY};
use serde_json::{Value, json};

use crate::harness::Desktop;

pub const READ: &str = "library.get_item_detail";
pub const LIST: &str = "library.list_items";
pub const PAGE: usize = 200;

pub struct Scene {
    pub desktop: Desktop,
    /// `None` where the host is a real Zotero.
    pub demo: Option<DemoHost>,
    /// Of the regular items.
    pub keys: Vec<String>,
}

impl Scene {
    pub fn generated(items: usize) -> Self {
        let desktop = Desktop::new().with_keyring().with_notifier();
        let library = Library::generated(items, 1);
        let keys = library.papers(MY_LIBRARY).map(|paper| paper.key.clone()).collect();
        Self { demo: Some(desktop.zotero(library)), desktop, keys }
    }

    pub fn of_zotero(profile: &Path) -> Self {
        let desktop = Desktop::new().with_notifier();
        let mut scene = Self { desktop, demo: None, keys: Vec::new() };
        fs::create_dir_all(scene.host_profile().parent().unwrap()).unwrap();
        fs::copy(profile, scene.host_profile()).unwrap();
        let input = json!({"limit": PAGE}).to_string();
        let listed = scene.desktop.carrel(&["call", LIST, &input, "--all"]).data(0);
        scene.desktop.kill_app();
        let items = listed["items"].as_array().unwrap();
        scene.keys = items.iter().map(|item| item["key"].as_str().unwrap().to_owned()).collect();
        scene
    }

    pub fn host(&self) -> &DemoHost {
        self.demo.as_ref().unwrap()
    }

    pub fn host_name(&self) -> &'static str {
        if self.demo.is_some() { "the demo host" } else { "Zotero" }
    }

    pub fn host_profile(&self) -> PathBuf {
        self.desktop.path(".local/share/zotero-agents/bridge-profile.json")
    }

    /// With no settings, the stock CLI goes straight to the host.
    pub fn stock_read(&self, program: &Path, key: &str) -> Command {
        let mut command = self.desktop.command(program);
        command.args(["library", "item", "get", "--key", key]);
        command
    }
}

/// Gives each item's `fields` values of their own, so that no rows fold and no proposal repeats.
pub fn rewrite(keys: &[String], fields: &[&str]) -> Value {
    let change = |key| {
        let value = |field| format!("Carbon loss after fire, {field} {}", fastrand::u32(..));
        let fields: Value = fields.iter().map(|&field| (field, value(field))).collect();
        json!({"operation": "item.updateFields", "item": key, "fields": fields})
    };
    json!({"title": "Correct the records", "changes": keys.iter().map(change).collect::<Value>()})
}

pub fn retitle(keys: &[String]) -> Value {
    rewrite(keys, &["title"])
}
