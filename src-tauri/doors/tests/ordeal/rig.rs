//! A bench whose app is a process, with the oracle and a trap on its host.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use carrel_common::Error;
use carrel_demo::{Dialect, Library};
use serde_json::{Value, json};

use crate::{
    bench::{Bench, eventually},
    oracle::{Oracle, Way},
    process::Process,
    trap::Trap,
};

/// The dialect, and whether Carrel Bridge is there too.
pub const ROUTES: [(Dialect, bool); 5] = [
    (Dialect::V1Early, false),
    (Dialect::V1Early, true),
    (Dialect::V1Late, false),
    (Dialect::V2A, false),
    (Dialect::V2B, false),
];

pub struct Rig {
    pub process: Arc<Process>,
    pub bench: Bench,
    pub oracle: Oracle,
    pub trap: Arc<Trap>,
    pub bridged: bool,
}

impl Rig {
    pub fn new(route: (Dialect, bool)) -> Self {
        Self::prepared(route, |_| {})
    }

    /// `prepare` sees the bench before the app first starts.
    pub fn prepared((dialect, bridged): (Dialect, bool), prepare: impl FnOnce(&Bench)) -> Self {
        let (mut bench, trap) = (Bench::without_app(Library::default(), dialect), Arc::default());
        prepare(&bench);
        let oracle = Oracle::watching(&bench.host, Arc::clone(&trap));
        let process = Process::spawn(bench.folder.path(), Arc::clone(&trap));
        process.await_start().unwrap();
        bench.app = Some(process.clone());
        let bench = if bridged { bench.with_bridge() } else { bench };
        Self { process, bench, oracle, trap, bridged }
    }

    /// Kills the app and starts it again. `meanwhile` sees the new process before it serves.
    pub fn restart_with(&mut self, meanwhile: impl FnOnce(&Self)) -> Result<(), Error> {
        self.process.kill();
        self.process = Process::spawn(self.bench.folder.path(), self.trap.clone());
        meanwhile(self);
        self.process.await_start()?;
        self.bench.app = Some(self.process.clone());
        Ok(())
    }

    pub fn restart(&mut self) -> Result<(), Error> {
        self.restart_with(|_| {})
    }

    pub fn report(&self, id: &str) -> Result<Value, Error> {
        self.bench.try_agent("wait", json!({"id": id, "timeout_seconds": 0, "all_rows": true}))
    }

    /// As the researcher: unticks what they do not want and applies the rest, or rejects it all.
    pub fn decide(&self, report: &Value, way: Way) -> Result<(), Error> {
        let (id, [wanted, unwanted]) = (&report["id"], self.oracle.sort(report));
        if wanted.is_empty() {
            return self.bench.try_window("Reject", json!({"id": id, "feedback": "No."})).map(drop);
        }
        let shown =
            self.bench.try_window("Tick", json!({"id": id, "rows": unwanted, "ticked": false}))?;
        self.oracle.approve(report, way);
        let reviewed = json!({"id": id, "revision": shown["revision"], "withBridge": shown["plan"]["withBridge"]});
        self.bench.try_window("Apply", json!({"proposals": [reviewed]})).map(drop)
    }

    /// As the researcher: says so if Carrel asks about a prompt and Zotero has nothing in hand.
    pub fn vouch(&self, report: &Value) -> Result<(), Error> {
        let host = &self.bench.host;
        let asks = report["state"] == "uncertain" && report["cause"]["code"] == "outcome_unknown";
        if asks && host.open_prompts() + host.stalled() == 0 {
            self.bench.try_window("ConfirmNoPrompt", json!({"id": report["id"]}))?;
        }
        Ok(())
    }

    /// The plugin's calls and Carrel Bridge's transactions.
    pub fn writes(&self) -> usize {
        self.bench.host.prompts_shown() + self.bench.host.plans_committed()
    }

    /// The writes went the way that this rig is there to test.
    pub fn check_route(&self) {
        let (calls, plans) = (self.bench.host.prompts_shown(), self.bench.host.plans_committed());
        let (meant, other) = if self.bridged { (plans, calls) } else { (calls, plans) };
        assert!(meant > other, "{calls} single calls and {plans} transactions");
    }

    /// Ends a run: no litter is left, the ledger is sound, and the oracle agrees. Answers how many
    /// writes the host has made.
    pub fn close(&self, way: Way) -> usize {
        eventually("the litter is gone", || litter(self.bench.folder.path()).is_empty());
        assert!(self.process.kill(), "the app ended by itself");
        let ledger = rusqlite::Connection::open(self.bench.home.ledger_file()).unwrap();
        let found = ledger.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
        assert_eq!(found.unwrap(), "ok");
        assert!(!ledger.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
        self.oracle.verdict(&self.bench.host, way)
    }
}

pub fn is_moving(report: &Value) -> bool {
    report["state"] == "applying" || report["state"] == "uncertain"
}

pub fn id_of(report: &Value) -> String {
    report["id"].as_str().unwrap().to_owned()
}

pub fn is_whole(bundle: &Path) -> bool {
    carrel_evidence::inspect(bundle, &[], &|_| {}).is_ok_and(|it| it.sealed && it.digests_match)
}

/// Hidden files and folders.
pub fn litter(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let within = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with('.') && !folder.ends_with("keyring") {
            vec![entry.path()]
        } else {
            litter(&entry.path())
        }
    };
    entries.flat_map(within).collect()
}
