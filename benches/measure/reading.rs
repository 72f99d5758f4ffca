//! What an agent pays for reading through Carrel.

use std::path::Path;

use carrel_demo::MY_LIBRARY;
use serde_json::json;

use crate::{
    Options, doors,
    harness::CLI,
    probe,
    report::{Table, Target, Targets},
    scene::{PAGE, READ, Scene},
};

pub fn measure(options: &Options, targets: &mut Targets) {
    let scene = Scene::generated(10 * PAGE);
    let window = scene.desktop.window(&[]);
    through_each_door(options, &scene);
    drop(window);
    let Some(stock_cli) = &options.stock_cli else { return };
    for scene in [scene].into_iter().chain(options.zotero.as_deref().map(Scene::of_zotero)) {
        beside_the_stock_cli(options, &scene, stock_cli, targets);
    }
}

fn through_each_door(options: &Options, scene: &Scene) {
    let mut doors = doors::all(options, scene);
    let library = scene.host().library();
    let mut listed: Vec<_> = library.papers(MY_LIBRARY).collect();
    listed.sort_by_key(|paper| paper.id);
    let mut table = Table::new("Reading");
    for (items, rounds) in options.sizes([(1, 300), (PAGE, 40), (10 * PAGE, 10)]) {
        let (first, end) = (listed.len() - items, listed.len());
        let times = probe::by_turns(options.rounds(rounds), &mut doors, |door| {
            let (answers, took) = probe::timed(|| match items {
                1 => door.call(READ, &json!({"key": listed[first].key})),
                _ => door.list(first..end),
            });
            let answers = answers.to_string();
            assert!([first, end - 1].iter().all(|&at| answers.contains(&listed[at].key)));
            took
        });
        table.column(if items == 1 { "1 item".into() } else { format!("{items} items") });
        doors::add_times(&mut table, &doors, &times);
    }
    table.print();
}

fn beside_the_stock_cli(options: &Options, scene: &Scene, program: &Path, targets: &mut Targets) {
    let _window = scene.desktop.window(&[]);
    let key = &scene.keys[0];
    let mut ours = scene.desktop.command(CLI);
    ours.args(["call", READ, &json!({"key": key}).to_string()]);
    let mut sides = [ours, scene.stock_read(program, key)];
    let times = probe::by_turns(options.rounds(1000), &mut sides, probe::run);
    let figure = format!("{} against {} on {}", times[0], times[1], scene.host_name());
    targets.check(Target::Read, figure, times[0].0 <= times[1].0);
}
