//! What an agent pays for going through Carrel.

use carrel_common::{Secret, profile::Profile};
use carrel_demo::{DemoHost, File, Library, MY_LIBRARY};
use serde_json::json;
use ureq::Agent;

use crate::{
    Options,
    harness::{CLI, Desktop},
    probe::{self, Millis},
    row,
};

const READ: &str = "library.get_item_detail";

pub fn measure(options: &Options) {
    let desktop = Desktop::new();
    let zotero = desktop.zotero(Library::generated(100, 1));
    let key = zotero.library().papers(MY_LIBRARY).next().unwrap().key.clone();
    let _window = desktop.window(&[]);
    command(options, &desktop, &key);
    overhead(options, &desktop, &zotero, &key);
    download(options, &desktop, &zotero, &key);
}

fn command(options: &Options, desktop: &Desktop, key: &str) {
    let mut ours = desktop.command(CLI);
    ours.args(["call", READ, &json!({"key": key}).to_string()]);
    // With no settings, the stock CLI finds the host through the plugin's profile.
    let stock = options.stock_cli.as_ref().map(|program| {
        let mut stock = desktop.command(program);
        stock.args(["library", "item", "get", "--key", key]);
        move || probe::succeed(&mut stock)
    });
    let (ours, stock) =
        probe::side_by_side(options.scale(300, 10), || probe::succeed(&mut ours), stock);
    let beside = stock.map(|time| format!("stock CLI, straight to the host: {time}"));
    row("One read with `carrel call`", ours, beside.unwrap_or_default());
}

fn overhead(options: &Options, desktop: &Desktop, zotero: &DemoHost, key: &str) {
    // A new connection for each read, as the stock CLI makes.
    let agent: Agent = Agent::config_builder().proxy(None).max_idle_connections(0).build().into();
    let body = json!({"capability": READ, "input": {"key": key}}).to_string();
    let read = |Profile { endpoint, token }: &Profile| {
        let request = agent.post(format!("{endpoint}/call")).content_type("application/json");
        let request = request.header("authorization", format!("Bearer {}", token.expose()));
        assert!(request.send(&body).unwrap().body_mut().read_to_string().unwrap().contains(key));
    };
    let (gateway, token) = (desktop.gateway(), Secret::new(zotero.token()));
    let host = Profile { endpoint: zotero.endpoint(), token };
    let (relayed, direct) =
        probe::side_by_side(options.scale(2000, 20), || read(&gateway), Some(|| read(&host)));
    let direct = direct.unwrap();
    let beside = format!("relayed {relayed}, direct {direct}");
    row("What the gateway adds to a read", Millis(relayed.0 - direct.0), beside);
}

fn download(options: &Options, desktop: &Desktop, zotero: &DemoHost, key: &str) {
    let megabytes = options.scale(500, 10);
    let file = File::new(vec![7; megabytes * 1_000_000]);
    zotero.with_library(|library| library.add_pdf(MY_LIBRARY, key, "large.pdf", file));
    let input = json!({"key": key}).to_string();
    let listed = desktop.carrel(&["call", "library.get_item_attachments", &input]).data(0);
    let handle = listed[0]["access"]["file"]["fileId"].as_str().unwrap();

    let app = desktop.app_processes().into_iter().find(|it| it.name == "carrel-app").unwrap();
    let before = probe::high_water(app.id).unwrap();
    let mut command = desktop.command(CLI);
    command.args(["download", handle, "--output", "large.pdf"]);
    let mut peak = None;
    let took = probe::time(|| peak = probe::peak_of(&mut command));
    let (peak, after) = (peak.unwrap(), probe::high_water(app.id).unwrap());
    let memory = format!("peak memory: command {peak}; app {before} before, {after} after");
    row(format!("Download of {megabytes} MB"), took, memory);
}
