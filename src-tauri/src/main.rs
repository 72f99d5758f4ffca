//! `carrel-app`: the desk, its gateway and its window, in one process.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(target_os = "linux")]
mod allocator;
mod demo;
mod desktop;
mod notify;
mod rendering;
mod service;
mod window;

use std::{
    env,
    panic::{AssertUnwindSafe, catch_unwind},
    process::ExitCode,
};

use carrel_common::{Category, Error, Home, Result, Text, api::Request, instance, text};
use carrel_shim::{App, Library};
use clap::Parser;

use crate::service::Service;

/// Carrel's window. Agents use the `carrel` command, which starts this when it is needed.
#[derive(Parser)]
#[command(name = "carrel-app", version)]
struct Arguments {
    /// Open the demo library, which keeps its data apart and never touches Zotero
    #[arg(long)]
    demo: bool,
}

fn main() -> ExitCode {
    // SAFETY: no other thread has been started.
    unsafe {
        rendering::choose();
        #[cfg(target_os = "linux")]
        allocator::return_memory_soon();
    }
    match run(Arguments::parse().demo) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            // Started from the desktop, the app has no terminal to say it in.
            notify::failure(&error);
            ExitCode::from(error.category.exit_code())
        }
    }
}

fn run(demo: bool) -> Result<()> {
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_max_level(tracing::Level::WARN)
        .init();
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(no_window(text!("app-carrel-cannot-open-window")));
    }
    wry::webview_version().map_err(|cause| {
        no_window(text!("app-carrel-cannot-open-window-system", cause = cause.to_string()))
    })?;
    let main_home = Home::locate()?;
    let home = if demo { main_home.demo() } else { main_home.clone() };
    let Some(_claim) = instance::claim(&home)? else {
        let library = if demo { Library::Demo } else { Library::Real };
        return App::showing(library).ask(&Request::ShowWindow);
    };
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(4)
        .enable_all()
        .build()
        .map_err(Error::internal)?;
    tauri::async_runtime::set(runtime.handle().clone());
    let web_data = home.root().join("webview");
    let service = runtime.block_on(async {
        if demo { Service::demo(home, &main_home).await } else { Service::real(home).await }
    })?;
    let shown = match catch_unwind(AssertUnwindSafe(|| window::run(service.desk.clone(), web_data)))
    {
        Ok(ended) => ended
            .map_err(|cause| no_window(text!("app-cannot-open-window", cause = cause.to_string()))),
        // The toolkit panics when it cannot reach the display.
        Err(_) => Err(no_window(text!("app-carrel-cannot-open-window-display"))),
    };
    drop(service);
    // A call to a locked keyring may never return.
    runtime.shutdown_background();
    shown
}

fn no_window(message: Text) -> Error {
    Error::new(Category::Config, "no_display", message, text!("app-start-your-desktop-session"))
}
