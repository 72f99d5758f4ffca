//! Desktop notifications. Without a notification service, the count in the window's title remains.

use carrel_common::{Error, text};
use carrel_doors::window::ProposalSummary;
use notify_rust::{Notification, NotificationResponse};
use tokio::sync::oneshot;

use self::platform::{answer, notification_of};
use crate::desktop::say;

/// A notification on the screen. On Linux, dropping this takes it away.
pub struct Notice {
    _withdraw: oneshot::Sender<()>,
}

pub fn headline(pending: usize) -> String {
    say(match pending {
        0 => text!("app-nothing-waits-your-review"),
        1 => text!("app-change-waits-your-review"),
        n => text!("app-changes-wait-your-review", n),
    })
}

/// One notification for `first` and the others that came with it. `open` runs if it is clicked.
pub fn arrived(
    first: &ProposalSummary,
    others: usize,
    open: impl FnOnce() + Send + 'static,
) -> Notice {
    let body = match others {
        0 => first.title.clone(),
        n => text!("app-others", title = first.title, n),
    };
    let mut notification = notification(&headline(others + 1), &say(body));
    notification.action("default", &say(text!("app-review")));
    let (withdraw, withdrawn) = oneshot::channel();
    // A click on the body is `Default`. Windows and macOS also show the action as a button.
    let respond = |response: &NotificationResponse| {
        if let NotificationResponse::Default | NotificationResponse::Action(_) = response {
            open();
        }
    };
    tokio::spawn(async move {
        if let Err(cause) = answer(notification, respond, withdrawn).await {
            tracing::debug!(%cause, "no notification was shown");
        }
    });
    Notice { _withdraw: withdraw }
}

pub fn interrupted(proposal: &ProposalSummary) {
    let body = text!("app-open-carrel-again-see", title = proposal.title);
    let _ = notification(&say(text!("app-carrel-quit-while-applying")), &say(body)).show();
}

pub fn failure(error: &Error) {
    let body = say(carrel_common::Text::sentences([error.message.clone(), error.hint.clone()]));
    let _ = notification(&say(text!("app-carrel-could-not-start")), &body).show();
}

fn notification(summary: &str, body: &str) -> Notification {
    let mut notification = notification_of(&body.replace(char::is_control, " "));
    notification.appname("Carrel").summary(summary);
    notification
}

#[cfg(not(any(windows, target_os = "macos")))]
mod platform {
    use super::*;

    /// The name of the icon that the package installs.
    const ICON: &str = "carrel-app";

    /// The service reads the body as markup.
    pub fn notification_of(body: &str) -> Notification {
        let body = body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        Notification::new().icon(ICON).body(&body).finalize()
    }

    pub async fn answer(
        notification: Notification,
        respond: impl FnOnce(&NotificationResponse),
        withdrawn: oneshot::Receiver<()>,
    ) -> notify_rust::error::Result<()> {
        let shown = notification.show_async().await?;
        tokio::select! {
            () = shown.wait_for_action_async(respond) => {}
            _ = withdrawn => {}
        }
        // Some services keep a notification whose action has run.
        shown.close_async().await;
        Ok(())
    }
}

#[cfg(any(windows, target_os = "macos"))]
mod platform {
    use super::*;

    /// The `identifier` of `tauri.conf.json`. Without it, another program would be the sender.
    const IDENTIFIER: &str = "app.carrel.desk";

    pub fn notification_of(body: &str) -> Notification {
        let mut notification = Notification::new();
        // Only the first call counts, and the later ones fail.
        #[cfg(target_os = "macos")]
        let _ = notify_rust::set_application(IDENTIFIER);
        // Its longest toast. A click counts only while that is up.
        #[cfg(windows)]
        notification.app_id(IDENTIFIER).timeout(notify_rust::Timeout::Never);
        notification.body(body);
        notification
    }

    /// Here the library can only block until the answer, and cannot take a notification back.
    pub async fn answer(
        notification: Notification,
        respond: impl FnOnce(&NotificationResponse) + Send + 'static,
        _withdrawn: oneshot::Receiver<()>,
    ) -> std::io::Result<()> {
        let wait = move || {
            let answered = notification.show().and_then(|shown| shown.wait_for_response(respond));
            answered.map_err(|cause| std::io::Error::other(cause.to_string()))
        };
        tokio::task::spawn_blocking(wait).await?
    }
}
