//! How WebKitGTK's drawing reaches the screen.
//!
//! On a machine that has no GPU it would still composite through OpenGL, emulated on the processor.
//! Painting straight into the window takes a fraction of that time and memory.

use std::{env, fs, path::Path};

const NO_COMPOSITING: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";

/// Without compositing, WebDriver's screenshot waits for the next repaint, which a page at rest
/// never has. So a driven page keeps repainting one pixel, hidden behind the rest.
pub const KEEP_SCREENSHOTS_COMING: &str = "
    if (navigator.webdriver) addEventListener('load', () => {
        const { style } = document.documentElement.appendChild(document.createElement('div'));
        style.cssText = 'position: absolute; right: 0; bottom: 0; z-index: -1; width: 1px; height: 1px';
        setInterval(() => (style.background = style.background ? '' : 'gray'), 250);
    });";

/// Keeps the user's own choice, where the variable is already set.
///
/// # Safety
/// This changes the environment, so no other thread may be running yet.
pub unsafe fn choose() {
    if cfg!(target_os = "linux") && env::var_os(NO_COMPOSITING).is_none() && !has_gpu() {
        // SAFETY: the caller vouches that this is the only thread.
        unsafe { env::set_var(NO_COMPOSITING, "1") };
    }
}

/// Leaves the web view undrawn until its page has loaded.
///
/// Asked to draw before it has a picture, WebKit stops the main thread for up to half a second to
/// wait for one. None can come, since that thread also serves the page's files.
#[cfg(target_os = "linux")]
pub fn draw_once_loaded(window: &tauri::WebviewWindow) -> tauri::Result<()> {
    use gtk::prelude::{ObjectExt, WidgetExt};

    const IS_LOADING: &str = "is-loading";
    window.with_webview(|view| {
        let view = view.inner();
        view.connect_draw(|view, _| view.property::<bool>(IS_LOADING).into());
        view.connect_notify_local(Some(IS_LOADING), |view, _| view.queue_draw());
    })
}

/// Sends each frame to the display as soon as it is drawn.
///
/// GTK's `xim` input module, its default for Japanese and Chinese, gives the web view an X window
/// of its own when a text field first takes the focus. GTK flushes only top-level windows, so every
/// later frame would stay in Cairo's buffer, behind a frozen picture that still takes clicks.
#[cfg(target_os = "linux")]
pub fn flush_every_frame(window: &tauri::WebviewWindow) -> tauri::Result<()> {
    use gtk::{cairo::Context, prelude::ObjectExt};

    window.with_webview(|view| {
        let after_webkit = true;
        view.inner().connect_local("draw", after_webkit, |arguments| {
            if let Ok(canvas) = arguments[1].get::<Context>() {
                canvas.target().flush();
            }
            let stop_drawing = false;
            Some(stop_drawing.into())
        });
    })
}

/// Mesa's drivers have a render node. NVIDIA's and WSL's have devices of their own.
fn has_gpu() -> bool {
    let mut nodes = fs::read_dir("/dev/dri").into_iter().flatten().flatten();
    nodes.any(|node| node.file_name().to_string_lossy().starts_with("renderD"))
        || ["/dev/nvidiactl", "/dev/dxg"].iter().any(|device| Path::new(device).exists())
}
