//! A ledger that is damaged, or from a newer Carrel, is refused and kept byte for byte.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use crate::{
    oracle::Way,
    rig::{ROUTES, Rig, id_of},
    wish::Kind,
};

const PAGE: usize = 4_096;

/// The ledger and its write-ahead log. `None` is a missing file.
type Files = [Option<Vec<u8>>; 2];

/// A killed app whose older records are in the ledger's file, and whose latest are in its log.
struct Wreck {
    rig: Rig,
    reports: Vec<Value>,
    sound: Files,
}

impl Wreck {
    fn new() -> Self {
        let rig = Rig::new(ROUTES[0]);
        let reject = || {
            let job = rig.oracle.job(&rig.bench.host, &[Kind::Field], || false);
            let report = rig.bench.try_propose(job).unwrap();
            rig.decide(&report, Way::Apply).unwrap();
            rig.bench.report(&id_of(&report))
        };
        let older = reject();
        // Deleting ends by moving the log into the file.
        rig.bench.window("DeleteTasks", json!({"ids": []}));
        let reports = vec![older, reject(), reject()];
        rig.process.kill();
        let mut wreck = Self { rig, reports, sound: Files::default() };
        wreck.sound = wreck.read();
        wreck
    }

    fn paths(&self) -> [PathBuf; 2] {
        let ledger = self.rig.bench.home.ledger_file();
        [ledger.clone(), ledger.with_extension("sqlite-wal")]
    }

    fn read(&self) -> Files {
        self.paths().map(|path| fs::read(path).ok())
    }

    fn write(&self, files: &Files) {
        self.rig.process.kill();
        for (path, bytes) in self.paths().iter().zip(files) {
            match bytes {
                Some(bytes) => fs::write(path, bytes).unwrap(),
                None => drop(fs::remove_file(path)),
            }
        }
    }

    /// Answers the complaint about a start that is not refused as it should be.
    fn refusal_of(&mut self, files: &Files, code: &str) -> Option<String> {
        self.write(files);
        let Err(refusal) = self.rig.restart() else { return Some("it started".into()) };
        // Its answer comes after it has closed the ledger.
        self.rig.process.kill();
        let is_clear = refusal.code == code && refusal.message.contains("ledger.sqlite");
        let kept = self.read().iter().zip(files).all(|(now, then)| then.is_none() || now == then);
        (!is_clear || !kept).then(|| format!("kept: {kept}, {refusal:?}"))
    }

    fn check_nothing_lost(&mut self, files: &Files) {
        self.write(files);
        self.rig.restart().unwrap();
        for report in &self.reports {
            assert_eq!(&self.rig.bench.report(&id_of(report)), report);
        }
    }
}

fn changed(bytes: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Option<Vec<u8>> {
    let mut bytes = bytes.to_vec();
    change(&mut bytes);
    Some(bytes)
}

#[test]
fn a_damaged_ledger_is_refused_and_kept() {
    let mut wreck = Wreck::new();
    let [Some(file), Some(log)] = wreck.sound.clone() else { panic!("a kill leaves both") };
    let with_log = |file| [file, Some(log.clone())];
    let with_file = |log| [Some(file.clone()), log];
    let middle = file.len() / PAGE / 2 * PAGE;
    let holed = changed(&file, |file| file[middle - 4 * PAGE..middle + 4 * PAGE].fill(0xAA));
    let cut = changed(&file, |file| file.truncate(middle));
    let cases = [
        ("a bad header", [changed(&file, |file| file[..16].fill(0)), None]),
        ("damage in the middle", [holed.clone(), None]),
        ("damage in the middle, with a log", with_log(holed)),
        ("cut short", [cut.clone(), None]),
        ("cut short, with a log", with_log(cut)),
        ("empty, with a log", with_log(Some(Vec::new()))),
        ("missing, with a log", with_log(None)),
        ("a log with no header", with_file(changed(&log, |log| log[..512].fill(0)))),
        ("a log with a bad salt", with_file(changed(&log, |log| log[17] ^= 1))),
        ("a log with a bad page", with_file(changed(&log, |log| log[2 * PAGE] ^= 1))),
    ];
    let complaints: Vec<_> = cases
        .iter()
        .filter_map(|(name, files)| Some((name, wreck.refusal_of(files, "ledger_damaged")?)))
        .collect();
    assert!(complaints.is_empty(), "{complaints:#?}");
    wreck.check_nothing_lost(&wreck.sound.clone());
}

#[test]
fn a_last_commit_that_a_power_cut_tore_is_no_damage() {
    let mut wreck = Wreck::new();
    let [file, Some(log)] = wreck.sound.clone() else { panic!("a kill leaves a log") };
    let last = id_of(&wreck.reports.pop().unwrap());
    let end = log.len();
    for torn in
        [changed(&log, |log| log.truncate(end - 100)), changed(&log, |log| log[end - 100] ^= 1)]
    {
        wreck.check_nothing_lost(&[file.clone(), torn]);
        assert_eq!(wreck.rig.bench.report(&last)["state"], "pending");
    }
}

#[test]
fn a_newer_ledger_is_refused_and_kept_with_its_log() {
    let mut wreck = Wreck::new();
    let newer = rusqlite::Connection::open(&wreck.paths()[0]).unwrap();
    newer.execute_batch("PRAGMA user_version = 99").unwrap();
    let killed = wreck.read();
    drop(newer);
    for files in [killed, wreck.read()] {
        assert_eq!(wreck.refusal_of(&files, "ledger_too_new"), None);
    }
}

#[test]
fn damage_that_shows_while_the_app_runs_stops_every_write() {
    let mut wreck = Wreck::new();
    let job = wreck.rig.oracle.job(&wreck.rig.bench.host, &[Kind::Field], || true);
    wreck.rig.restart().unwrap();
    let Rig { bench, .. } = &wreck.rig;
    let report = bench.try_propose(job).unwrap();
    // Another connection's commit makes the app forget the pages that it has read.
    let other = rusqlite::Connection::open(bench.home.ledger_file()).unwrap();
    other
        .execute_batch("PRAGMA wal_checkpoint(TRUNCATE); INSERT INTO settings VALUES ('a', 'b')")
        .unwrap();
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'sqlite_autoindex_artifacts_1'";
    let page = other.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap() as usize;
    let file = fs::OpenOptions::new().write(true).open(bench.home.ledger_file()).unwrap();
    std::os::unix::fs::FileExt::write_all_at(&file, &[0xAA; PAGE], ((page - 1) * PAGE) as u64)
        .unwrap();
    let damaged = wreck.read();

    assert_eq!(
        bench.try_window("Task", json!({"id": report["task"]})).unwrap_err().code,
        "ledger_damaged"
    );
    assert_eq!(wreck.rig.decide(&report, Way::Apply).unwrap_err().code, "ledger_damaged");
    assert!(wreck.read() == damaged);
    assert_eq!(bench.host.prompts_shown(), 0);
}
