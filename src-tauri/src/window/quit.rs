//! Every way to quit. All is in the ledger already, but a write is never left halfway in silence.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use carrel_common::{api::ProposalState, text};
use carrel_desk::Desk;
use carrel_doors::window::ProposalSummary;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons};
use tokio::{task::spawn_blocking, time::timeout};

use super::{
    inbox::proposals_in,
    page::{self, LABEL},
};
use crate::{desktop::say, notify};

/// How long quitting waits for another program. A session that ends kills what takes much longer.
const GRACE: Duration = Duration::from_secs(2);

static IS_ASKING: AtomicBool = AtomicBool::new(false);

/// The researcher closed the window or chose Quit.
pub fn ask(app: &AppHandle) {
    let is_applying = !applying(&app.state::<Arc<Desk>>()).is_empty();
    let Some(window) = app.get_webview_window(LABEL).filter(|_| is_applying) else {
        return app.exit(0);
    };
    page::show(app);
    if IS_ASKING.swap(true, Ordering::Relaxed) {
        return;
    }
    let app = app.clone();
    window
        .dialog()
        .message(say(text!("app-carrel-still-applying-changes")))
        .title(say(text!("app-quit-while-applying")))
        .parent(&window)
        .buttons(MessageDialogButtons::OkCancelCustom(
            say(text!("app-quit")),
            say(text!("app-keep-applying")),
        ))
        .show(move |quit| {
            IS_ASKING.store(false, Ordering::Relaxed);
            if quit {
                app.exit(0);
            }
        });
}

/// A logout, `kill` or Ctrl-C. From this call on, each is held until the future is awaited.
#[cfg(unix)]
pub fn signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let runtime = tauri::async_runtime::handle();
    let _entered = runtime.inner().enter();
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// A signal cannot be asked, so a write that is under way gets a moment to end.
#[cfg(unix)]
pub async fn after(signal: impl Future<Output = ()>, app: AppHandle) {
    signal.await;
    let desk = app.state::<Arc<Desk>>();
    let _ = timeout(GRACE, at_rest(&desk)).await;
    app.exit(0);
    // A window that hangs must not outlive the signal.
    tokio::time::sleep(GRACE * 10).await;
    std::process::exit(1)
}

/// The last step of every exit, also of those that Windows and the Dock of macOS allow no question.
pub async fn take_leave(desk: &Desk) {
    let mut unfinished = applying(desk);
    for proposal in &unfinished {
        // It may have ended by itself just now.
        let _ = desk.review.stop(&proposal.id);
    }
    if let Some(last) = unfinished.pop() {
        let told = spawn_blocking(move || notify::interrupted(&last));
        let _ = timeout(GRACE, async { tokio::join!(told, at_rest(desk)) }).await;
    }
    desk.recorder.flush().await;
}

async fn at_rest(desk: &Desk) {
    let _ = desk.events.until(|| Ok(applying(desk).is_empty())).await;
}

fn applying(desk: &Desk) -> Vec<ProposalSummary> {
    proposals_in(ProposalState::Applying, desk)
}
