//! An agent's sandbox looks like a stopped app from inside. These errors name the real cause.

use std::{env, io};

use carrel_common::{Category, Error, Result};

/// Variables that agent clients set on a command whose network they confine.
const MARKS: [(&str, &str); 2] = [
    ("CODEX_SANDBOX_NETWORK_DISABLED", "Codex's sandbox"),
    ("SANDBOX_RUNTIME", "Claude Code's sandbox"),
];
const WAY_OUT: &str = "Use Carrel's MCP server (`carrel mcp`), \
                       or ask the user to let `carrel` run outside the sandbox.";

fn detect() -> Option<&'static str> {
    let is_on = |variable| env::var_os(variable).is_some_and(|value| value == "1");
    MARKS.into_iter().find_map(|(variable, name)| is_on(variable).then_some(name))
}

/// An app started inside a sandbox would be cut off from Zotero, and would end with the command.
pub fn check_launch() -> Result<()> {
    detect().map_or(Ok(()), |sandbox| {
        Err(blocked(format!("Carrel is not running, and cannot be started from {sandbox}.")))
    })
}

/// The app holds its lock, yet no connection reaches it.
pub fn unreachable(cause: &io::Error) -> Error {
    let sandbox = detect().unwrap_or("a sandbox or container");
    blocked(format!(
        "Carrel is running, but this command cannot connect to it: {cause}. \
         Most likely {sandbox} blocks loopback connections."
    ))
}

fn blocked(message: String) -> Error {
    Error::new(Category::Connection, "sandbox_blocked", message, WAY_OUT)
}
