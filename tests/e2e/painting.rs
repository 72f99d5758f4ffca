//! What the page draws reaches the screen.

use crate::harness::{Desktop, Ran, eventually};

/// `xim` is what GTK chooses under a Japanese or Chinese locale, which need not be installed here.
#[test]
fn the_window_keeps_painting_once_an_x_input_method_has_a_text_field() {
    let desktop = Desktop::new()
        .with_variable("GTK_IM_MODULE", "xim")
        .with_variable("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
    let window = desktop.window(&[]);
    // WebDriver's own keys would go round the input method.
    let xdotool = |words: &[&str]| Ran::of(desktop.command("xdotool").args(words)).exits(0);
    xdotool(&["search", "--sync", "--onlyvisible", "--name", "^Carrel", "windowfocus", "--sync"]);
    window.click("nav-evidence");
    window.focus("screen-evidence input");
    xdotool(&["key", "P", "dead_acute", "e"]);
    window.until("return document.activeElement.value === 'Pé'");

    for color in [0xc0_10_20, 0x10_c0_20, 0x20_10_c0] {
        window.run(&format!(
            "document.body.appendChild(document.createElement('div')).style.cssText =
                'position: fixed; inset: 0; z-index: 99; background: #{color:06x}'"
        ));
        eventually("the screen shows the new color", || desktop.pixel(640, 400) == color);
    }
}
