//! A throwaway desktop for the real binaries: its own home, display, bus and services.
//!
//! Nothing here reads the developer's own session, and dropping a [`Desktop`] ends all that ran in it.

mod cli;
mod desktop;
mod dialog;
mod mcp;
mod processes;
mod screen;
mod shell;
mod window;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use cli::{APP, CLI, Ran};
pub use desktop::Desktop;
#[allow(unused_imports, reason = "only the benchmark names it")]
pub use mcp::McpSession;
pub use window::Window;

/// Far more than anything needs, so that a busy machine fails no test.
pub const DEADLINE: Duration = Duration::from_secs(60);

pub fn poll<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match probe() {
            None if began.elapsed() < DEADLINE => thread::sleep(Duration::from_millis(25)),
            found => return found,
        }
    }
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    assert!(poll(|| holds().then_some(())).is_some(), "gave up waiting until {what}");
}
