//! What an agent does in a task, and what the researcher does with files, on top of the bench.

use std::{
    fs,
    path::{Path, PathBuf},
};

use carrel_common::{Error, api};
use serde_json::{Value, json};

use crate::bench::{Bench, eventually};

pub fn selection(keys: &[&str]) -> Value {
    let items: Value = keys.iter().map(|key| json!({"key": key})).collect();
    json!({"kind": "items", "items": items})
}

/// One member of each entry of a list.
pub fn each(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[name].clone()).collect()
}

impl Bench {
    pub fn start_task(&mut self, request: &str, journey: Option<&str>) -> String {
        self.task = None;
        let task = self.agent("task_start", json!({"request": request, "journey": journey}));
        self.task.insert(task["id"].as_str().unwrap().to_owned()).clone()
    }

    pub fn show_task(&self) -> Value {
        self.agent("task_show", json!({"id": self.task}))
    }

    pub fn steps(&self) -> Value {
        self.show_task();
        self.window("Task", json!({"id": self.task}))["steps"].take()
    }

    pub fn try_finish(&self, status: &str) -> Result<Value, Error> {
        self.try_agent(
            "task_finish",
            json!({"id": self.task, "status": status, "summary": "Done."}),
        )
    }

    /// Answers the task's `evidence.json`.
    pub fn finish(&self, status: &str) -> Value {
        let result = self.try_finish(status).unwrap();
        carrel_common::text::read_json(result["evidence_file"].as_str().unwrap().as_ref()).unwrap()
    }

    #[track_caller]
    pub fn lacks(&self, words: &str) {
        let refusal = self.try_finish("completed").unwrap_err();
        assert_eq!(refusal.code, "proof_missing");
        assert!(refusal.message.contains(words), "{}", refusal.message);
    }

    /// Has the researcher approve a held operation, and answers the report.
    pub fn call_approved(&self, operation: &str, input: Value) -> Value {
        self.apply(self.call(operation, input)["id"].as_str().unwrap())
    }

    /// The task's last run, once this member of it has this value.
    pub fn run_once(&self, member: &str, value: &str) -> Value {
        let last =
            || self.show_task()["runs"].as_array().unwrap().last().cloned().unwrap_or_default();
        eventually(value, || last()[member] == value);
        last()
    }

    pub fn download(&self, handle: &str) -> Result<Vec<u8>, Error> {
        let response =
            self.http("GET", &format!("{}?handle={handle}", api::DOWNLOAD_PATH), &[], b"");
        if response.status() == 200 {
            return Ok(response.into_body());
        }
        let mut envelope: Value = serde_json::from_slice(response.body()).unwrap();
        Err(serde_json::from_value(envelope["error"].take()).unwrap())
    }

    /// Answers the id that the window then has for it.
    pub fn open_bundle(&self, path: &Path) -> String {
        *self.dialogs.0.lock().unwrap() = Some(path.to_owned());
        self.window("PickBundle", json!({}));
        self.window("OpenedBundles", json!({}))[0]["id"].as_str().unwrap().to_owned()
    }

    pub fn story(&self, bundle: &str) -> Value {
        self.window("Bundle", json!({"id": bundle}))["story"].take()
    }

    /// Looks for the title of each paper of the library in the task's files.
    #[track_caller]
    pub fn assert_discloses_all(&self, task: &str) {
        let folder = self.home.evidence_dir().join(task);
        let files = carrel_evidence::list_entries(&folder, &|_| {}).unwrap();
        let text: String =
            files.iter().map(|it| fs::read_to_string(folder.join(&it.name)).unwrap()).collect();
        let disclosed =
            each(&self.window("Disclosure", json!({"id": task}))["items"], "title").to_string();
        let titles: Vec<_> = self.host.with_library(|library| {
            library.papers(1).map(|it| format!("{:.30}", it.display_title())).collect()
        });
        for title in titles.iter().filter(|title| title.len() > 12 && !title.contains(['<', '"'])) {
            assert!(
                !text.contains(title) || disclosed.contains(title),
                "{title} is not in {disclosed}"
            );
        }
        assert_ne!(disclosed, "[]");
    }

    /// Makes the next dialog answer with a path of this name.
    pub fn choose(&self, name: &str) -> PathBuf {
        self.dialogs.0.lock().unwrap().insert(self.folder.path().join(name)).clone()
    }
}
