//! Zotero's own approval dialog.

use std::sync::mpsc;

use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::http::{Failure, Request};
use crate::js;

/// What the person at Zotero does when it asks before a write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prompt {
    /// The plugin's preference is off: nothing is asked, and the manifest says so.
    Off,
    /// Each prompt is approved at once. A new host starts this way.
    #[default]
    Approve,
    /// Each prompt is denied at once.
    Deny,
    /// Each prompt stays open until `DemoHost::answer_prompt`.
    Manual,
}

/// A click. Whoever made it waits until the write drops `done`.
#[derive(Default)]
pub(crate) struct Answer {
    pub approved: bool,
    pub done: Option<mpsc::Sender<()>>,
}

#[derive(Default)]
pub(crate) struct Prompts {
    pub mode: Prompt,
    pub shown: usize,
    /// Dialogs stack, and only the newest can be answered.
    open: Vec<(String, oneshot::Sender<Answer>)>,
    /// What `/permissions` lists, since the last start.
    pub records: Vec<Value>,
    /// The decision that let the latest write through.
    pub granted: Value,
}

impl Prompts {
    /// What the manifest and each answer say about a guarded operation.
    pub fn requirement(&self) -> &'static str {
        if self.mode == Prompt::Off { "none" } else { "zotero-ui-required" }
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    /// Opens a dialog and returns its id. If Zotero quits first, the receiver fails.
    pub fn ask(
        &mut self,
        request: &Request,
    ) -> Result<(String, oneshot::Receiver<Answer>), Failure> {
        let id = new_id();
        if self.mode != Prompt::Off {
            refuse_panel_scope(request)?;
            let action = request.capability().unwrap_or_else(|| request.route().to_owned());
            self.records.push(json!({
                "permissionRequestId": id, "action": action, "title": "Approve this operation?",
                "summary": action, "source": "host-bridge-cli", "scope": null,
                "createdAt": js::now(), "updatedAt": js::now(), "state": "pending",
            }));
        }
        let dialog = self.show(&id);
        Ok((id, dialog))
    }

    /// Opens a dialog that the plugin does not list. If it is closed, the receiver fails.
    pub fn show(&mut self, id: &str) -> oneshot::Receiver<Answer> {
        let (sender, receiver) = oneshot::channel();
        self.shown += usize::from(self.mode != Prompt::Off);
        if self.mode == Prompt::Manual {
            self.open.push((id.to_owned(), sender));
        } else {
            let _ = sender.send(Answer { approved: self.mode != Prompt::Deny, done: None });
        }
        receiver
    }

    /// Closes a dialog unanswered. Returns false if it was not open.
    pub fn close(&mut self, id: &str) -> bool {
        self.open.extract_if(.., |(open, _)| open == id).count() > 0
    }

    /// Records how a dialog ended, and fails if it was denied.
    pub fn conclude(&mut self, id: String, approved: bool) -> Result<(), Failure> {
        let outcome = if approved { "approved" } else { "denied" };
        if let Some(record) = self.records.iter_mut().rfind(|r| r["permissionRequestId"] == id) {
            let ended = json!({"state": outcome, "channel": "global", "updatedAt": js::now()});
            *record = js::merge(record.take(), ended);
        }
        let mut decision = json!({"outcome": outcome, "requestId": id, "channel": "global"});
        if approved {
            self.granted = decision;
            return Ok(());
        }
        let reason = "User denied the requested Host Bridge operation.";
        decision["reason"] = reason.into();
        Err(Failure::new(403, "permission_denied", "permission", reason)
            .details(json!({"decision": decision})))
    }

    /// Answers the newest dialog. The returned channel closes once the answer has had its effect.
    pub fn answer(&mut self, approved: bool) -> Option<mpsc::Receiver<()>> {
        let (done, finished) = mpsc::channel();
        let _ = self.open.pop()?.1.send(Answer { approved, done: Some(done) });
        Some(finished)
    }

    pub fn close_all(&mut self) {
        self.open.clear();
        self.records.clear();
    }
}

fn new_id() -> String {
    format!("host-bridge-permission-{}", js::random_hex(8))
}

/// A scope can send the prompt to the panel of a chat or run, and the demo host has none open.
fn refuse_panel_scope(request: &Request) -> Result<(), Failure> {
    let scope = request.header("x-zotero-bridge-scope").unwrap_or_default();
    let scope: Value = serde_json::from_str(scope).unwrap_or_default();
    let (channel, panel) = match scope["kind"].as_str() {
        _ if js::first(&scope, &["requestId", "runId"]).is_null() => return Ok(()),
        Some("acp-chat") => ("acp-chat", "ACP Chat"),
        Some("acp-skill-run" | "acp-run") => ("acp-skill-run", "ACP skill run"),
        Some("skillrunner-run") => ("skillrunner-run", "SkillRunner"),
        _ => return Ok(()),
    };
    let reason = format!("{panel} approval UI is unavailable for this Host Bridge operation.");
    let decision = json!({
        "outcome": "ui_unavailable", "requestId": new_id(), "channel": channel, "reason": reason,
    });
    Err(Failure::new(503, "permission_ui_unavailable", "permission", &reason)
        .details(json!({"decision": decision})))
}
