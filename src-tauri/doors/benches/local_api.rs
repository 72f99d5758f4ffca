//! Times Carrel Bridge beside Zotero 10's local API, on a scratch Zotero with 2,000 items or more.
//! It adds tags. `docs/speed.md` has the variables.

#[allow(dead_code, unused_imports)]
#[path = "../tests/desk/bench.rs"]
mod bench;

use std::{env, process::Command, time::Instant};

use carrel_demo::{DemoHost, Library};
use serde_json::{Value, json};

use crate::bench::{Bench, add_tag};

const ROUNDS: usize = 3;
/// The most objects that the local API takes in a request.
const AT_ONCE: usize = 50;

struct LocalApi {
    agent: ureq::Agent,
    items: String,
    server: String,
}

impl LocalApi {
    fn new() -> Self {
        let (base, agent) = (
            variable("CARREL_TEST_LOCAL_API"),
            ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build()),
        );
        let root =
            agent.get(format!("{base}/")).header("Zotero-Allowed-Request", "1").call().unwrap();
        let server = root.headers()["zotero-server-id"].to_str().unwrap().to_owned();
        Self { agent, items: format!("{base}/users/0/items"), server }
    }

    fn read(&self, keys: &[&str]) -> Vec<Value> {
        let page = |keys: &[&str]| {
            let request = self.agent.get(format!(
                "{}?itemKey={}&limit={AT_ONCE}",
                self.items,
                keys.join(",")
            ));
            let body = request.header("Zotero-Allowed-Request", "1").call().unwrap().into_body();
            serde_json::from_reader::<_, Vec<Value>>(std::io::BufReader::new(body.into_reader()))
                .unwrap()
        };
        keys.chunks(AT_ONCE).flat_map(page).collect()
    }

    /// As Apply does: reads, writes, and reads back.
    fn tag(&self, keys: &[&str], tag: &str) {
        for items in self.read(keys).chunks_mut(AT_ONCE) {
            let tagged = items.iter_mut().map(|item| {
                item["data"]["tags"].as_array_mut().unwrap().push(json!({"tag": tag}));
                json!({"key": item["key"], "version": item["version"], "tags": item["data"]["tags"]})
            });
            let request = self
                .agent
                .post(&self.items)
                .content_type("application/json")
                .header("Zotero-Allowed-Request", "1");
            let request = request
                .header("Zotero-Server-ID", &self.server)
                .header("Zotero-API-Key", variable("CARREL_TEST_LOCAL_API_KEY"));
            request
                .send(tagged.collect::<Value>().to_string())
                .unwrap()
                .into_body()
                .read_to_vec()
                .unwrap();
        }
        assert!(self.read(keys).iter().all(|item| item["data"]["tags"].to_string().contains(tag)));
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set"))
}

fn paired() -> Bench {
    let mut bench = Bench::around(DemoHost::start_plain(Library::default()).unwrap());
    std::fs::create_dir(bench.announcement.parent().unwrap()).unwrap();
    std::fs::copy(variable("CARREL_TEST_BRIDGE"), &bench.announcement).unwrap();
    bench.start().unwrap();
    let check = || bench.window("CheckConnection", json!({"id": "plugin"}));
    let pair = format!("{} {}", variable("CARREL_TEST_PAIR"), check()["bridge"]["state"]["code"]);
    assert!(Command::new("sh").args(["-c", &pair]).output().unwrap().status.success());
    std::fs::copy(variable("CARREL_TEST_BRIDGE"), &bench.announcement).unwrap();
    assert_eq!(check()["state"]["hasBridge"], true);
    bench
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// From Apply until a waiting agent has every row verified.
fn tag(bench: &Bench, keys: &[&str], names: usize) -> f64 {
    let mut change = add_tag(keys, "");
    change["tags"] = (0..names).map(|_| format!("bench {}", fastrand::u32(..))).collect();
    let id = bench.propose(change);
    seconds(|| {
        bench.approve(&id);
        let report = bench.agent("wait", json!({"id": id, "timeout_seconds": 600}));
        assert_eq!(report["counts"], json!({"verified": keys.len() * names}));
    })
}

fn compare(work: &str, mut round: impl FnMut() -> [f64; 2]) {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| round()).collect();
    let [ours, theirs] = [0, 1].map(|side| {
        let mut all: Vec<_> = rounds.iter().map(|it| it[side]).collect();
        all.sort_by(f64::total_cmp);
        all[ROUNDS / 2]
    });
    println!("| {work} | {ours:.2} s | {theirs:.2} s | {:.1}× |", theirs / ours);
}

fn main() {
    let (bench, api) = (paired(), LocalApi::new());
    let whole = |operation, input| {
        bench.agent("call", json!({"operation": operation, "input": input, "all": true}))["data"]["items"].take()
    };
    let found = whole("library.find", json!({}));
    let keys: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["key"].as_str().unwrap())
        .take(2_000)
        .collect();
    println!("| Work | Carrel | Local API | |\n| --- | --: | --: | --: |");
    compare("Reading 2,000 whole items", || {
        let ours = || {
            assert_eq!(
                whole("library.get", json!({"items": keys})).as_array().unwrap().len(),
                2_000
            )
        };
        [seconds(ours), seconds(|| assert_eq!(api.read(&keys).len(), 2_000))]
    });
    compare("A tag on 1,000 items", || {
        let name = format!("bench {}", fastrand::u32(..));
        [tag(&bench, &keys[..1_000], 1), seconds(|| api.tag(&keys[..1_000], &name))]
    });
    for (items, names) in [(200, 1), (2_000, 1), (2_000, 10)] {
        println!(
            "| {} tags on {items} items | {:.2} s | | |",
            items * names,
            tag(&bench, &keys[..items], names)
        );
    }
}
