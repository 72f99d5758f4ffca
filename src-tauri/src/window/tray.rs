//! The tray icon: it gains a dot while a proposal waits, and its menu says how many do.
//!
//! On Linux it is a StatusNotifierItem on the session bus, which needs no system library and writes
//! no file. It appears whenever a panel that shows such items starts.

use std::{sync::Arc, time::Duration};

use carrel_common::text;
use carrel_desk::Desk;
use tauri::{
    AppHandle, Wry,
    image::Image,
    include_image,
    menu::{MenuBuilder, MenuItem},
    tray::{MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent},
};

use super::{
    count::{Count, follow},
    menu, page,
};
use crate::{desktop::say, notify::headline};

const AT_REST: Image = include_image!("icons/64x64.png");
const PENDING: Image = include_image!("icons/pending.png");
/// In the menu bar of macOS a click opens the menu, and the title is written beside the icon.
const IN_MENU_BAR: bool = cfg!(target_os = "macos");

/// The tray is made on the window's thread, so it waits until the first paint is long past.
const DELAY: Duration = Duration::from_secs(1);

pub async fn keep(desk: Arc<Desk>, app: AppHandle) {
    tokio::time::sleep(DELAY).await;
    match Tray::new(&app, Count::of(&desk)) {
        Ok(tray) => follow(&desk, |count| tray.show(count)).await,
        Err(cause) => tracing::warn!(%cause, "there is no tray"),
    }
}

struct Tray {
    icon: TrayIcon,
    first_line: MenuItem<Wry>,
}

impl Tray {
    /// Fails where there is no session bus.
    fn new(app: &AppHandle, count: Count) -> tauri::Result<Self> {
        let first_line = MenuItem::new(app, headline(count.pending), false, None::<&str>)?;
        let items = MenuBuilder::new(app)
            .item(&first_line)
            .separator()
            .text(menu::OPEN, say(text!("app-open-carrel")))
            .item(&menu::quit_item(app)?)
            .build()?;
        let icon = TrayIconBuilder::with_id("carrel")
            .icon(AT_REST)
            .menu(&items)
            .show_menu_on_left_click(IN_MENU_BAR)
            .on_tray_icon_event(open_on_click)
            .build(app)?;
        Ok(Self { icon, first_line })
    }

    fn show(&self, count: Count) -> tauri::Result<()> {
        let title = match (IN_MENU_BAR, count.pending) {
            (true, 0) => String::new(),
            (true, pending) => pending.to_string(),
            (false, _) => count.title(),
        };
        self.first_line.set_text(headline(count.pending))?;
        self.icon.set_icon(Some(if count.pending == 0 { AT_REST } else { PENDING }))?;
        self.icon.set_tooltip(Some(headline(count.pending)))?;
        self.icon.set_title(Some(title))
    }
}

fn open_on_click(icon: &TrayIcon, event: TrayIconEvent) {
    if let TrayIconEvent::Click { button, button_state, .. } = event
        && (button, button_state) == (MouseButton::Left, MouseButtonState::Up)
        && !IN_MENU_BAR
    {
        page::show(icon.app_handle());
    }
}
