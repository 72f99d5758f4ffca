//! A librarian's chores through Carrel Bridge: merging, renaming a tag and importing.

use carrel_demo::{MY_LIBRARY, TagKind};
use serde_json::{Value, json};

use crate::{
    Options,
    applying::apply,
    doors::{Agent, Door},
    probe,
    report::Table,
    scene::Scene,
};

const LARGE: usize = 1_000;

type Chore = fn(&Scene, &[String]) -> Vec<Value>;

pub fn measure(options: &Options) {
    let chores: [(&str, Chore); 3] =
        [("Merging in pairs", merge), ("Renaming a tag", rename), ("Importing BibTeX", import)];
    for (title, chore) in chores {
        let scene = Scene::generated(2 * LARGE);
        let window = scene.desktop.window(&[]);
        window.pair(scene.host());
        let (mut table, mut keys) = (Table::new(title), &scene.keys[..]);
        for items in options.sizes([10, 100, LARGE]) {
            table.column(format!("{items} items"));
            let changes = chore(&scene, keys.split_off(..items).unwrap());
            let proposal = || json!({"title": title, "changes": changes});
            for mut agent in Agent::both(&scene.desktop) {
                let (id, took) = window.time_diff(|| agent.propose("", proposal()));
                table.add(format!("`propose` by {}, to the painted diff", agent.name()), took);
                window.see_withdrawn(&scene.desktop, &id);
            }
            let mut agent = Agent::cli(&scene.desktop);
            let id = agent.propose("", proposal());
            table.add("Apply", apply(&scene, &window, &id));
            let past = ["history", "--item", &scene.keys[0]];
            table.add(
                "`carrel history --item`",
                probe::time(|| scene.desktop.carrel(&past).exits(0)),
            );
            let (undo, took) = window.time_diff(|| agent.undo(&id));
            table.add("Undo, to the painted diff", took);
            table.add("Apply the undo", apply(&scene, &window, &undo));
        }
        table.print();
    }
}

fn merge(_: &Scene, keys: &[String]) -> Vec<Value> {
    keys.chunks(2).map(|pair| json!({"operation": "item.merge", "items": pair})).collect()
}

fn rename(scene: &Scene, keys: &[String]) -> Vec<Value> {
    let tag = format!("on {}", keys.len());
    scene.host().with_library(|library| {
        keys.iter().for_each(|key| library.add_tag(MY_LIBRARY, key, &tag, TagKind::Manual));
    });
    vec![json!({"operation": "tag.rename", "from": [tag], "to": "renamed"})]
}

fn import(_: &Scene, keys: &[String]) -> Vec<Value> {
    let record =
        |key| format!("@book{{{key}, title={{Fen {key}}}, author={{Ito, Hana}}, year=2019}}\n");
    vec![
        json!({"operation": "literature.import", "text": keys.iter().map(record).collect::<String>()}),
    ]
}
