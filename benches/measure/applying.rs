//! Applying and undoing, by single calls and through Carrel Bridge.

use crate::{
    Options,
    doors::{Agent, Door},
    harness::Window,
    probe::{self, Millis},
    report::Table,
    scene::{Scene, retitle},
};

const LARGE: usize = 2_000;

pub fn measure(options: &Options) {
    let scene = Scene::generated(LARGE);
    apply_and_undo(options, &scene, "New titles, by single calls", false);
    apply_and_undo(options, &scene, "New titles, by Carrel Bridge", true);
}

fn apply_and_undo(options: &Options, scene: &Scene, title: &str, by_bridge: bool) {
    let window = scene.desktop.window(&[]);
    if by_bridge {
        window.click("nav-connections");
        window.pair(scene.host());
        window.click("nav-inbox");
    }
    let sent = || scene.host().prompts_shown() + scene.host().plans_committed();
    let mut table = Table::new(title);
    for items in options.sizes([10, 200, LARGE]) {
        table.column(format!("{items} items"));
        let id = Agent::cli(&scene.desktop).propose("", retitle(&scene.keys[..items]));
        let writes = sent();
        table.add("Apply", apply(scene, &window, &id));
        table.add("Writes sent", sent() - writes);

        for mut agent in Agent::both(&scene.desktop) {
            let (undo, took) = window.time_diff(|| agent.undo(&id));
            table.add(format!("Undo by {}, to the painted diff", agent.name()), took);
            window.see_withdrawn(&scene.desktop, &undo);
        }
        window.click(&format!("proposal-entry[data-id='{id}']"));
        window.shows(&format!("proposal[data-id='{id}'] [data-testid=undo]:enabled"), "Undo");
        window.settle();
        let (undo, took) = window.time_diff(|| window.press(&['u']));
        table.add("Undo in the window, to the painted diff", took);
        table.add("Apply the undo", apply(scene, &window, &undo));
    }
    table.print();
}

/// From the key until a waiting agent has the outcome.
pub fn apply(scene: &Scene, window: &Window, id: &str) -> Millis {
    window.offers(id);
    let took = probe::time(|| {
        window.apply(id);
        scene.desktop.outcome(id).exits(0)
    });
    window.shows("proposal-status", "Verified");
    took
}
