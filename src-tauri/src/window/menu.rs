//! The menu items that are Carrel's own, in the tray and in the menu bar of macOS.

use carrel_common::text;
use tauri::{
    AppHandle, Wry,
    menu::{Menu, MenuEvent, MenuItem, MenuItemKind},
};

use super::{page, quit};
use crate::desktop::say;

pub const OPEN: &str = "open";
const QUIT: &str = "quit";

/// The standard bar, whose Edit menu gives text fields their keys. Its own Quit, the last item of
/// the first menu, would end the process without a question.
pub fn bar(app: &AppHandle) -> tauri::Result<Menu<Wry>> {
    let bar = Menu::default(app)?;
    if let Some(MenuItemKind::Submenu(first)) = bar.items()?.first() {
        first.remove_at(first.items()?.len().saturating_sub(1))?;
        first.append(&quit_item(app)?)?;
    }
    Ok(bar)
}

pub fn quit_item(app: &AppHandle) -> tauri::Result<MenuItem<Wry>> {
    MenuItem::with_id(
        app,
        QUIT,
        say(text!("app-quit-carrel")),
        true,
        cfg!(target_os = "macos").then_some("Cmd+Q"),
    )
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    match event.id().as_ref() {
        OPEN => page::show(app),
        QUIT => quit::ask(app),
        _ => {}
    }
}
