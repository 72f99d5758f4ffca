//! The page's link to the desk: one command in, and the desk's events out.

use std::sync::Arc;

use carrel_common::Error;
use carrel_desk::Desk;
use carrel_doors::{
    language::Language,
    window::{Command, FRAME, Pacing},
};
use carrel_model::Event;
use serde_json::Value;
use tauri::{AppHandle, Emitter, Manager, State, WebviewWindow};
use tokio::sync::broadcast::Receiver;

use crate::desktop::Desktop;

pub const LABEL: &str = "main";
/// How many frames a window manager gets to restore a minimised window.
const RESTORING_FRAMES: usize = 60;

#[tauri::command]
pub async fn desk(
    request: Value,
    desk: State<'_, Arc<Desk>>,
    window: WebviewWindow,
) -> Result<Value, Value> {
    // Not serde's message: it could quote a token that was typed.
    let answer = match serde_json::from_value::<Command>(request) {
        Ok(command) => command.run(&desk, &Desktop(window)).await,
        Err(_) => Err(Error::internal("the window sent a malformed command")),
    };
    answer.map_err(|error| Language::system().show(&error).unwrap_or_default())
}

pub fn show(app: &AppHandle) {
    app.state::<Arc<Desk>>().events.announce(Event::Show { id: None });
}

pub async fn forward(window: WebviewWindow, events: Receiver<Event>) {
    let mut pacing = Pacing::new(events);
    while let Some(batch) = pacing.next().await {
        for event in batch {
            if let Event::Show { .. } = event {
                tokio::spawn(bring_forward(window.clone()));
            }
            // This fails only once the window is gone.
            let _ = window.emit("desk", event);
        }
    }
}

/// Tauri drops a request for focus while it still takes the window for minimised.
async fn bring_forward(window: WebviewWindow) -> tauri::Result<()> {
    #[cfg(target_os = "macos")]
    window.app_handle().show()?;
    window.unminimize()?;
    for _ in 0..RESTORING_FRAMES {
        if !window.is_minimized()? {
            break;
        }
        tokio::time::sleep(FRAME).await;
    }
    window.set_focus()
}
