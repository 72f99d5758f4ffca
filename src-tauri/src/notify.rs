//! Desktop notifications. Without a notification service, the count in the window's title remains.

use carrel_common::Error;
use carrel_core::window::ProposalSummary;
use notify_rust::Notification;

fn notification(summary: &str, body: &str) -> Notification {
    let mut notification = Notification::new();
    // Notification services on Linux read the body as markup.
    let body = match cfg!(all(unix, not(target_os = "macos"))) {
        true => body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        false => body.to_owned(),
    };
    notification
        .appname("Carrel")
        .icon("carrel")
        .summary(summary)
        .body(&body.replace(char::is_control, " "));
    notification
}

/// One notification for proposals that arrived together. `open` runs if it is clicked.
pub fn arrived(proposals: &[ProposalSummary], open: impl FnOnce() + Send + 'static) {
    let mut notification = match proposals {
        [] => return,
        [only] => notification("A change waits for your review", &only.title),
        [first, rest @ ..] => notification(
            &format!("{} changes wait for your review", proposals.len()),
            &format!("{}, and {} more", first.title, rest.len()),
        ),
    };
    // Showing it talks to the bus, and waiting for a click blocks.
    std::thread::spawn(move || match notification.action("default", "Review").show() {
        Ok(shown) => shown.wait_for_action(|action| {
            if action == "default" {
                open();
            }
        }),
        Err(cause) => tracing::debug!(%cause, "no notification was shown"),
    });
}

pub fn failure(error: &Error) {
    let _ = notification("Carrel could not start", &error.to_string()).show();
}
