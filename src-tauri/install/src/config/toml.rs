//! Codex's settings.

use std::env;

use carrel_common::home::{AGENT_VARIABLE, HOME_VARIABLE};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::{Entry, NAME, Result};
use crate::lines;

const SECTION: &str = "mcp_servers";
/// Marks a line to drop. No TOML document can hold it.
const DOOMED: &str = "\0";

/// Codex withholds these from a server unless `env_vars` names them. Without them `carrel mcp`
/// could not open the window, nor the app reach the keyring.
fn desktop_variables() -> &'static [&'static str] {
    match env::consts::OS {
        "macos" => &[],
        "windows" => &["SYSTEMROOT", "APPDATA", "LOCALAPPDATA"],
        _ => &[
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XAUTHORITY",
            "XDG_RUNTIME_DIR",
            "XDG_CURRENT_DESKTOP",
            "XDG_CONFIG_HOME",
            "DBUS_SESSION_BUS_ADDRESS",
        ],
    }
}

pub fn with_entry(text: &str, entry: &Entry) -> Result<String> {
    edit(text, |document| {
        let mut implicit = Table::new();
        implicit.set_implicit(true);
        let servers = document.entry(SECTION).or_insert(Item::Table(implicit));
        let servers = servers.as_table_like_mut().ok_or("mcp_servers is not a table")?;
        if !servers.contains_key(NAME) {
            servers.insert(NAME, toml_edit::table());
        }
        let server = servers.get_mut(NAME).filter(|server| server.is_table_like());
        let server = server.ok_or("mcp_servers.carrel is not a table")?;
        if !server.get("env").is_none_or(Item::is_table_like) {
            return Err("mcp_servers.carrel.env is not a table".to_owned());
        }
        set_text(&mut server["command"], &entry.command);
        let args = server.get("args").and_then(Item::as_array);
        if !args.is_some_and(|args| args.iter().map(|it| it.as_str()).eq([Some("mcp")])) {
            server["args"] = value(Array::from_iter(["mcp"]));
        }
        set_text(&mut server["env"][HOME_VARIABLE], &entry.home);
        server["env"][AGENT_VARIABLE].or_insert(value(entry.agent));
        for &name in desktop_variables() {
            let passed = server["env_vars"].or_insert(value(Array::new())).as_array_mut();
            let passed = passed.ok_or("mcp_servers.carrel.env_vars is not a list")?;
            if !passed.iter().any(|it| it.as_str() == Some(name)) {
                passed.push(name);
            }
        }
        Ok(())
    })
}

pub fn without_entry(text: &str) -> Result<String> {
    edit(text, |document| {
        let servers = document.as_table_mut().get_mut(SECTION).and_then(Item::as_table_like_mut);
        let Some(servers) = servers else { return Ok(()) };
        match servers.get_mut(NAME) {
            // The comments above a header would go with its table, so only the header's line is taken out.
            Some(Item::Table(server)) if has_comments_above(server) => {
                server.clear();
                server.decor_mut().set_suffix(DOOMED);
            }
            _ => drop(servers.remove(NAME)),
        }
        Ok(())
    })
}

/// The library writes line feeds only and gathers dotted keys, so just the lines that it changed
/// are carried over, provided that the result reads the same.
fn edit(text: &str, change: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<String> {
    let mut document = parse(text)?;
    let before = document.to_string();
    change(&mut document)?;
    let after = document.to_string();
    let after: String = after.split_inclusive('\n').filter(|line| !line.contains(DOOMED)).collect();
    if after == before {
        return Ok(text.to_owned());
    }
    let merged = lines::merge(&before, &after, text);
    let is_faithful = parse(&merged).is_ok_and(|it| it.to_string().trim_end() == after.trim_end());
    Ok(if is_faithful { merged } else { lines::merge(text, &after, text) })
}

fn parse(text: &str) -> Result<DocumentMut> {
    text.parse().map_err(|cause: toml_edit::TomlError| {
        let before = text.bytes().take(cause.span().map_or(0, |span| span.start));
        let line = before.filter(|&byte| byte == b'\n').count() + 1;
        format!("{} on line {line}", cause.message().trim())
    })
}

/// Leaves the user's quotes and comment alone where the text is right.
fn set_text(item: &mut Item, text: &str) {
    if item.as_str() != Some(text) {
        let decor = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
        let mut new = toml_edit::Value::from(text);
        *new.decor_mut() = decor;
        *item = value(new);
    }
}

fn has_comments_above(table: &Table) -> bool {
    table.decor().prefix().and_then(|prefix| prefix.as_str()).is_some_and(|it| it.contains('#'))
}
