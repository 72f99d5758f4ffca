//! The page's link to the desk: one command in, and the desk's events out.

use std::{sync::Arc, time::Duration};

use carrel_common::Error;
use carrel_desk::Desk;
use carrel_doors::{language::Language, window::Command};
use carrel_model::Event;
use serde_json::Value;
use tauri::{AppHandle, Emitter, Manager, State, WebviewWindow};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use crate::desktop::Desktop;

pub const LABEL: &str = "main";
/// Events within one frame reach the page together, each once.
const FRAME: Duration = Duration::from_millis(16);
/// While events keep coming, as when a job is sent call by call, the pause between them grows to
/// this many frames. Drawing each one would take the processor from the job.
const LONGEST_PAUSE: u32 = 10;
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

pub async fn forward(window: WebviewWindow, mut events: Receiver<Event>) {
    let mut in_a_row = 0;
    loop {
        in_a_row = if events.is_empty() { 1 } else { LONGEST_PAUSE.min(in_a_row + 1) };
        let mut batch = match events.recv().await {
            Ok(first) => vec![first],
            Err(RecvError::Lagged(_)) => vec![Event::Connections, Event::Tasks],
            Err(RecvError::Closed) => return,
        };
        while let Ok(event) = events.try_recv() {
            match batch.iter_mut().find(|earlier| event.replaces(earlier)) {
                Some(earlier) => *earlier = event,
                None => batch.push(event),
            }
        }
        for event in &batch {
            if let Event::Show { .. } = event {
                tokio::spawn(bring_forward(window.clone()));
            }
            // This fails only once the window is gone.
            let _ = window.emit("desk", event);
        }
        tokio::time::sleep(FRAME * in_a_row).await;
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
