//! A data folder that fills up at each stage of the work, or that cannot be written to.

use std::{
    env,
    fs::{self, File, Permissions},
    io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
    sync::mpsc,
};

use carrel_common::Error;
use carrel_demo::Dialect;
use rustix::process::{Pid, Resource, Rlimit, prlimit};
use serde_json::{Value, json};

use crate::{
    bench::{column, eventually},
    oracle::Way,
    rig::{ROUTES, Rig, id_of, is_whole, litter},
    trap::Step,
    wish::Kind,
};

#[derive(Clone)]
enum Disk {
    /// A limit on the size of the app's files, which any user can set. Writes fail with EFBIG.
    Limited(Pid),
    /// A small file system, which this file fills. Writes fail with ENOSPC.
    Small(PathBuf),
}

impl Disk {
    fn limited(rig: &Rig) -> Self {
        Self::Limited(Pid::from_raw(rig.process.id() as i32).unwrap())
    }

    fn set_full(&self, full: bool) {
        match self {
            Self::Limited(app) => {
                let limit = Rlimit { current: full.then_some(0), maximum: None };
                prlimit(Some(*app), Resource::Fsize, limit).unwrap();
            }
            Self::Small(ballast) if full => {
                let filled = io::copy(&mut io::repeat(0), &mut File::create(ballast).unwrap());
                assert_eq!(filled.unwrap_err().kind(), io::ErrorKind::StorageFull);
            }
            Self::Small(ballast) => fs::remove_file(ballast).unwrap(),
        }
    }

    #[track_caller]
    fn check_told(&self, error: &Value) {
        let codes: &[_] = match self {
            Self::Limited(_) => &["ledger_unusable", "file_unusable"],
            Self::Small(_) => &["disk_full"],
        };
        assert!(codes.iter().any(|code| error["code"] == *code), "{error}");
    }

    /// `work` fails clearly while the disk is full, and succeeds once it is not.
    #[track_caller]
    fn refuses<T>(&self, work: impl Fn() -> Result<T, Error>, meanwhile: impl FnOnce()) -> T {
        self.set_full(true);
        self.check_told(&json!(work().err().expect("it succeeded on a full disk")));
        meanwhile();
        self.set_full(false);
        work().unwrap()
    }
}

fn proposing_and_deciding(rig: &Rig, disk: &Disk) {
    let Rig { bench, oracle, .. } = rig;
    for (wanted, state) in [(true, "applied"), (false, "rejected")] {
        let job = oracle.job(&bench.host, &[Kind::Field], || wanted);
        let nothing_stored = || assert_eq!(bench.inbox(), [""; 0]);
        let report = disk.refuses(|| bench.try_propose(job.clone()), nothing_stored);
        let id = id_of(&report);
        let unchanged = || assert_eq!(bench.report(&id), report);
        let reviewed = json!({"proposals": [{"id": id, "revision": 0}], "feedback": null});
        if wanted {
            oracle.approve(&report, Way::Apply);
            disk.refuses(|| bench.try_window("Apply", reviewed.clone()), unchanged);
        } else {
            disk.refuses(|| rig.decide(&report, Way::Apply), unchanged);
        }
        assert_eq!(bench.once_past(&id, &["applying"])["state"], state);
    }
}

/// The disk fills before the journal is written, or once the call is sent.
fn applying(rig: &Rig, disk: &Disk, kind: Kind, step: Step) {
    let Rig { bench, oracle, trap, .. } = rig;
    let report = bench.try_propose(oracle.job(&bench.host, &[kind], || true)).unwrap();
    let (id, earlier) = (id_of(&report), rig.writes());
    let (filling, (fill, filled)) = (disk.clone(), mpsc::channel());
    trap.set(step, 1, move |_| {
        filling.set_full(true);
        fill.send(()).unwrap();
    });
    rig.decide(&report, Way::Apply).unwrap();
    filled.recv().unwrap();
    eventually("the researcher is told", || bench.view(&id)["cause"].is_object());
    disk.check_told(&bench.view(&id)["cause"]);
    let sent = rig.writes() - earlier;
    assert_eq!(sent, usize::from(step != Step::ReadArrives), "only what is journaled is sent");
    disk.set_full(false);
    let mut report = bench.once_past(&id, &["applying", "uncertain"]);
    if report["state"] == "pending" {
        oracle.audit(&bench.host, &report, Way::Apply);
        report = bench.apply(&id);
    }
    assert_eq!(column(&report, "status"), json!(["verified"]), "{step:?}");
    assert_eq!(report["cause"], Value::Null);
}

fn keeping_evidence(rig: &mut Rig, disk: &Disk) {
    let task = rig.bench.start_task("Fetch the paper", None);
    let Rig { bench, oracle, .. } = rig;
    let paper = oracle.wish(&bench.host, Kind::Tag, &[false]).remove(0).item;
    let file = carrel_demo::File::pdf("A paper");
    let pdf = bench.host.with_library(|library| library.add_pdf(1, &paper, "a.pdf", file.clone()));
    disk.set_full(true);
    bench.call("library.get_item_detail", json!(paper));
    bench.show_task();
    disk.set_full(false);
    assert_eq!(bench.show_task()["factCount"], 1, "a read on a full disk is still evidence");

    let tidy = || assert_eq!(litter(bench.home.root()), Vec::<PathBuf>::new());
    disk.refuses(|| bench.try_finish("canceled"), tidy);
    assert_eq!(bench.window("Bundle", json!({"id": task}))["asWritten"], true);
    let save = |command: &str, arguments: Value| {
        let path = bench.home.root().join(command).with_extension("zip");
        let save = || {
            bench.choose(path.to_str().unwrap());
            bench.try_window(command, arguments.clone())
        };
        disk.refuses(save, || assert!(!path.exists()));
        path
    };
    assert!(is_whole(&save("SaveBundle", json!({"id": task, "sign": false}))));
    assert_eq!(fs::read(save("Download", json!({"handle": pdf}))).unwrap(), file.bytes());
    bench.task = None;
}

fn fill_at_each_stage(rig: &mut Rig, disk: &Disk) {
    proposing_and_deciding(rig, disk);
    // Without Carrel Bridge, only the host's answer tells what an ingest made.
    for kind in [Kind::Ingest, Kind::NewNote] {
        for step in [Step::ReadArrives, Step::WriteAnswered] {
            applying(rig, disk, kind, step);
        }
    }
    keeping_evidence(rig, disk);
    rig.check_route();
}

#[test]
fn work_that_a_size_limit_stops_goes_on_once_it_is_lifted() {
    for route in &ROUTES[..2] {
        let mut rig = Rig::new(*route);
        let disk = Disk::limited(&rig);
        fill_at_each_stage(&mut rig, &disk);
        rig.close(Way::Apply);
    }
}

#[test]
fn a_folder_or_ledger_without_write_permission_is_named_and_left_as_it_is() {
    let mut rig = Rig::new(ROUTES[0]);
    let report = rig.bench.try_propose(rig.oracle.job(&rig.bench.host, &[Kind::Field], || true));
    let (report, home) = (report.unwrap(), rig.bench.home.clone());
    for (path, mode) in [(home.root(), 0o500), (&home.ledger_file(), 0o400)] {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        let refusal = rig.restart().unwrap_err();
        fs::set_permissions(path, Permissions::from_mode(mode | 0o200)).unwrap();
        assert!(refusal.message.contains(path.to_str().unwrap()), "{refusal}");
        assert!(
            refusal.hint.contains("permissions") || refusal.hint.contains("written"),
            "{refusal}"
        );
    }
    rig.restart().unwrap();
    rig.decide(&report, Way::Apply).unwrap();
    assert_eq!(rig.bench.once_past(&id_of(&report), &["applying"])["state"], "applied");
    rig.close(Way::Apply);
}

fn mount(arguments: &[&str], folder: &Path) {
    assert!(Command::new("mount").args(arguments).arg(folder).status().unwrap().success());
}

/// Runs itself again in a mount namespace of its own, where the system allows one.
#[test]
fn a_file_system_that_is_full_or_read_only_loses_nothing() {
    const INSIDE: &str = "ORDEAL_MOUNTS";
    if env::var_os(INSIDE).is_none() {
        let unshare = || {
            let mut command = Command::new("unshare");
            command.args(["--map-root-user", "--mount"]).env(INSIDE, "1");
            command
        };
        if !unshare()
            .args(["mount", "-t", "tmpfs", "tmpfs"])
            .arg(env::temp_dir())
            .status()
            .unwrap()
            .success()
        {
            return eprintln!("skipped: this system allows no mount namespace");
        }
        let test = std::thread::current().name().unwrap().to_owned();
        let inside = unshare().arg(env::current_exe().unwrap()).args(["--exact", &test]).output();
        let said = String::from_utf8(inside.unwrap().stdout).unwrap();
        return assert!(said.contains("ok. 1 passed"), "{said}");
    }
    ROUTES[..2].iter().copied().for_each(on_a_small_file_system);
}

fn on_a_small_file_system(route: (Dialect, bool)) {
    let mut rig = Rig::prepared(route, |bench| {
        fs::create_dir(bench.home.root()).unwrap();
        mount(&["-t", "tmpfs", "-o", "size=8m", "tmpfs"], bench.home.root());
    });
    let home = rig.bench.home.root().to_owned();
    let disk = Disk::Small(home.join("ballast"));
    fill_at_each_stage(&mut rig, &disk);

    rig.process.kill();
    disk.set_full(true);
    let refusal = rig.restart().unwrap_err();
    assert!(refusal.hint.contains("space") || refusal.hint.contains("room"), "{refusal}");
    disk.set_full(false);
    rig.process.kill();
    mount(&["-o", "remount,bind,ro"], &home);
    let refusal = rig.restart().unwrap_err();
    assert!(refusal.message.contains("Read-only file system"), "{refusal}");
    mount(&["-o", "remount,bind,rw"], &home);
    rig.restart().unwrap();
    rig.close(Way::Apply);
    assert!(Command::new("umount").arg(&home).status().unwrap().success());
}
