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
pub(crate) struct Answer {
    pub approved: bool,
    pub done: Option<mpsc::Sender<()>>,
}

#[derive(Default)]
pub(crate) struct Prompts {
    pub mode: Prompt,
    pub shown: usize,
    /// Dialogs stack, and only the newest can be answered.
    open: Vec<oneshot::Sender<Answer>>,
}

impl Prompts {
    /// What the manifest and each answer say about a guarded operation.
    pub fn requirement(&self) -> &'static str {
        if self.mode == Prompt::Off { "none" } else { "zotero-ui-required" }
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    /// Opens a dialog. If Zotero quits first, the receiver fails, which counts as a denial.
    pub fn ask(&mut self, request: &Request) -> Result<oneshot::Receiver<Answer>, Failure> {
        let (sender, receiver) = oneshot::channel();
        if self.mode != Prompt::Off {
            refuse_panel_scope(request)?;
            self.shown += 1;
        }
        if self.mode == Prompt::Manual {
            self.open.push(sender);
        } else {
            let _ = sender.send(Answer { approved: self.mode != Prompt::Deny, done: None });
        }
        Ok(receiver)
    }

    /// Answers the newest dialog. The returned channel closes once the answer has had its effect.
    pub fn answer(&mut self, approved: bool) -> Option<mpsc::Receiver<()>> {
        let (done, finished) = mpsc::channel();
        let _ = self.open.pop()?.send(Answer { approved, done: Some(done) });
        Some(finished)
    }

    pub fn close_all(&mut self) {
        self.open.clear();
    }
}

pub(crate) fn decision(outcome: &str, channel: &str, reason: Option<&str>) -> Value {
    let id = format!("host-bridge-permission-{}", js::random_hex(8));
    js::defined(json!({"outcome": outcome, "requestId": id, "channel": channel, "reason": reason}))
}

pub(crate) fn denied() -> Failure {
    let reason = "User denied the requested Host Bridge operation.";
    Failure::new(403, "permission_denied", "permission", reason)
        .details(json!({"decision": decision("denied", "global", Some(reason))}))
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
    Err(Failure::new(503, "permission_ui_unavailable", "permission", &reason)
        .details(json!({"decision": decision("ui_unavailable", channel, Some(&reason))})))
}
