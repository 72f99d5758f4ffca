//! axe-core's rules, run on the real window in light and in dark.

use std::fs;

use serde_json::Value;

use crate::{
    harness::{Desktop, Window},
    tour,
};

/// The build installs the window's packages here.
const AXE: &str = concat!(env!("OUT_DIR"), "/ui/node_modules/axe-core/axe.min.js");

pub fn load_axe(window: &Window) {
    window.run(&fs::read_to_string(AXE).unwrap_or_else(|cause| panic!("{AXE}: {cause}")));
}

/// The serious and critical findings on the page as it stands, one line for each element.
pub fn faults(window: &Window, place: &str) -> Vec<String> {
    let found = window.run(
        "return axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations
            .filter(({ impact }) => impact === 'serious' || impact === 'critical')
            .flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`)))",
    );
    let lines = found.as_array().unwrap().iter().filter_map(Value::as_str);
    lines.map(|line| format!("{place}: {line}")).collect()
}

#[track_caller]
pub fn assert_none(found: &[String]) {
    assert!(found.is_empty(), "{} faults:\n{}", found.len(), found.join("\n"));
}

fn check_the_demo(theme: &str, dark: bool) {
    let desktop = Desktop::new().with_variable("GTK_THEME", theme);
    let window = tour::furnished(&desktop);
    assert_eq!(window.run("return matchMedia('(prefers-color-scheme: dark)').matches"), dark);
    load_axe(&window);
    let mut found = Vec::new();
    tour::walk(&window, |place| found.extend(faults(&window, place)));
    assert_none(&found);
}

#[test]
fn no_screen_has_a_serious_fault_in_light() {
    check_the_demo("Adwaita", false);
}

#[test]
fn no_screen_has_a_serious_fault_in_dark() {
    check_the_demo("Adwaita:dark", true);
}

#[test]
fn no_empty_screen_has_a_serious_fault() {
    let desktop = Desktop::new();
    let window = desktop.window(&[]);
    load_axe(&window);
    let mut found = Vec::new();
    for screen in tour::screens(&window) {
        window.click(&format!("nav-{screen}"));
        tour::await_rest(&window, &format!("screen-{screen} h2"));
        found.extend(faults(&window, &screen));
    }
    window.click("nav-connections");
    window.click("add-connection");
    tour::await_rest(&window, "connection-form");
    found.extend(faults(&window, "add-connection"));
    assert_none(&found);
}

#[test]
fn the_check_finds_pale_text_and_a_nameless_button() {
    let desktop = Desktop::new();
    let window = desktop.window(&[]);
    load_axe(&window);
    window.run(
        "document.querySelector('h1').style.color = '#ddd';
         document.querySelector('nav').append(document.createElement('button'))",
    );
    let found = faults(&window, "planted").join("\n");
    assert!(found.contains("color-contrast: <h1") && found.contains("button-name"), "{found}");
}
