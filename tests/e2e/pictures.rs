//! Pictures of the window for a person to look at, taken only when `CARREL_PICTURES` names a folder.

use std::{env, path::Path, thread, time::Duration};

use crate::harness::Desktop;

/// It has the `GTK_THEME` of the test run, such as `Adwaita:dark`.
pub fn themed_desktop() -> Desktop {
    Desktop::new().with_variable("GTK_THEME", &env::var("GTK_THEME").unwrap_or("Adwaita".into()))
}

pub fn picture(desktop: &Desktop, name: &str) {
    let Some(folder) = env::var_os("CARREL_PICTURES") else { return };
    thread::sleep(Duration::from_millis(600));
    let file = Path::new(&folder).join(format!("{name}.png"));
    let taken = desktop.command("import").args(["-window", "root", "-trim"]).arg(file).status();
    assert!(taken.expect("pictures need ImageMagick").success());
}
