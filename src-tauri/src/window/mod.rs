//! The window, and what surrounds it on the desktop.

mod arrivals;
mod count;
mod inbox;
mod menu;
mod page;
mod quit;
mod tray;

use std::{path::PathBuf, sync::Arc};

use carrel_desk::Desk;
use carrel_doors::language::Language;
use tauri::{
    App, DragDropEvent, Manager, RunEvent, WebviewUrl, WebviewWindow, WebviewWindowBuilder,
    WindowEvent, async_runtime::spawn,
};

use self::{count::Count, page::LABEL};
use crate::rendering;

/// Returns when Carrel has quit. The web view keeps its caches in `web_data`.
pub fn run(desk: Arc<Desk>, web_data: PathBuf) -> tauri::Result<()> {
    let (for_page, for_arrivals) = (desk.events.subscribe(), desk.events.subscribe());
    // Agents are served already, long before the window is there.
    #[cfg(unix)]
    let signal = quit::signal()?;
    let (failed, failure) = std::sync::mpsc::channel();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(desk.clone())
        .invoke_handler(tauri::generate_handler![page::desk])
        .setup(move |app| {
            if cfg!(target_os = "macos") {
                app.set_menu(menu::bar(app.handle())?)?;
            }
            // Tauri would panic over an error from here.
            let window = match open(app, &desk, web_data) {
                Ok(window) => window,
                Err(cause) => {
                    let _ = failed.send(cause);
                    app.handle().exit(1);
                    return Ok(());
                }
            };
            spawn(page::forward(window.clone(), for_page));
            spawn(count::keep_in_title(desk.clone(), window.clone()));
            spawn(tray::keep(desk.clone(), app.handle().clone()));
            spawn(arrivals::announce(desk, arrivals::focus_of(&window), for_arrivals));
            #[cfg(unix)]
            spawn(quit::after(signal, app.handle().clone()));
            Ok(())
        })
        .on_menu_event(menu::chosen)
        .on_window_event(on_window_event)
        .build(tauri::generate_context!())?;
    app.run_return(|app, event| {
        if let RunEvent::Exit = event {
            tauri::async_runtime::block_on(quit::take_leave(&app.state::<Arc<Desk>>()));
        }
    });
    failure.try_recv().map_or(Ok(()), Err)
}

fn open(app: &App, desk: &Desk, web_data: PathBuf) -> tauri::Result<WebviewWindow> {
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title(Count::of(desk).title())
        .inner_size(1280.0, 800.0)
        .min_inner_size(720.0, 480.0)
        .zoom_hotkeys_enabled(false)
        .data_directory(web_data)
        // macOS takes no such folder, and would keep the caches outside Carrel's own.
        .incognito(cfg!(target_os = "macos"))
        .initialization_script(rendering::KEEP_SCREENSHOTS_COMING)
        .initialization_script(format!("window.carrelLanguage = '{}'", Language::system().tag()))
        .on_navigation(is_own_page)
        .build()?;
    #[cfg(target_os = "linux")]
    rendering::draw_once_loaded(&window).and_then(|()| rendering::flush_every_frame(&window))?;
    Ok(window)
}

/// Only Windows serves the pages under `http`. Elsewhere that address leads to any local server.
fn is_own_page(url: &tauri::Url) -> bool {
    let own = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str(), url.port()) == (own.0, Some(own.1), None)
}

fn on_window_event(window: &tauri::Window, event: &WindowEvent) {
    match event {
        WindowEvent::CloseRequested { api, .. } => {
            api.prevent_close();
            quit::ask(window.app_handle());
        }
        // Taken from the system, not from the page: no command accepts a path.
        WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) => {
            paths
                .iter()
                .for_each(|path| window.state::<Arc<Desk>>().bundles.open_bundle(path.clone()));
        }
        _ => {}
    }
}
