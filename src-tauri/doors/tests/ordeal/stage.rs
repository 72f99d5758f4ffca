//! Carrel in front of a Zotero: the demo host, or a scratch Zotero that the environment names.
//! `docs/architecture.md` has the variables.

use std::{
    env, fs,
    io::Write,
    ops::{Deref, DerefMut},
    os::unix::fs::symlink,
    path::Path,
    process::{Command, Stdio},
    sync::{Arc, Mutex, MutexGuard},
};

use carrel_demo::{DemoHost, Dialect, Library};
use serde_json::{Value, json};

use crate::{
    bench::{Bench, eventually},
    process::Process,
    researcher::{Act, Sight, act},
};

const ZOTERO: &str = "CARREL_TEST_ZOTERO";
const ANNOUNCEMENT: &str = "CARREL_TEST_BRIDGE";
const PAIR: &str = "CARREL_TEST_PAIR";
const PROFILE: &str = "CARREL_TEST_PLUGIN";

/// What stands in front of the library.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Front {
    Bridge,
    Plugin(Dialect),
    Both,
}

pub struct Stage {
    pub bench: Bench,
    pub front: Front,
    pub process: Arc<Process>,
    real: Option<Real>,
}

struct Real {
    /// Only what is newer is looked at, since the library may be large.
    mark: Value,
    _alone: MutexGuard<'static, ()>,
}

impl Front {
    /// All that the demo has, or else the one that the environment names.
    pub fn all() -> Vec<Self> {
        match [ANNOUNCEMENT, PROFILE]
            .map(|name| env::var_os(ZOTERO).and(env::var_os(name)).is_some())
        {
            [true, true] => vec![Self::Both],
            [true, false] => vec![Self::Bridge],
            [false, true] => vec![Self::Plugin(Dialect::V1Early)],
            [false, false] => [Self::Bridge, Self::Both]
                .into_iter()
                .chain(Dialect::ALL.map(Self::Plugin))
                .collect(),
        }
    }

    pub fn has_bridge(self) -> bool {
        !matches!(self, Self::Plugin(_))
    }
}

impl Stage {
    pub fn each() -> impl Iterator<Item = Self> {
        Front::all().into_iter().map(Self::new)
    }

    /// `None` where the scratch Zotero has no Carrel Bridge.
    pub fn bridged() -> Option<Self> {
        Front::all().into_iter().find(|it| it.has_bridge()).map(Self::new)
    }

    pub fn new(front: Front) -> Self {
        eprintln!("On {front:?}.");
        static ALONE: Mutex<()> = Mutex::new(());
        let real = env::var_os(ZOTERO).map(|_| Real {
            _alone: ALONE.lock().unwrap_or_else(|it| it.into_inner()),
            mark: evaluate("newest()"),
        });
        let mut bench = match (front, &real) {
            (Front::Bridge, _) | (_, Some(_)) => {
                Bench::around(DemoHost::start_plain(Library::default()).unwrap())
            }
            (Front::Both, None) => Bench::without_app(Library::default(), Dialect::V1Early),
            (Front::Plugin(dialect), None) => Bench::without_app(Library::default(), dialect),
        };
        let named = |name| env::var(name).ok().filter(|_| real.is_some());
        if let Some(file) = named(ANNOUNCEMENT) {
            symlink(Path::new(&file).parent().unwrap(), bench.announcement.parent().unwrap())
                .unwrap();
        }
        if let Some(file) = named(PROFILE) {
            fs::copy(file, &bench.plugin_profile).unwrap();
        }
        let process = start(&mut bench);
        if front.has_bridge() && real.is_some() {
            let check = || bench.window("CheckConnection", json!({"id": "plugin"}));
            run(PAIR, check()["bridge"]["state"]["code"].as_str().unwrap(), "");
            assert_eq!(check()["state"]["hasBridge"], true);
        } else if front.has_bridge() {
            bench = bench.with_bridge();
        }
        Self { bench, front, process, real }
    }

    pub fn is_real(&self) -> bool {
        self.real.is_some()
    }

    pub fn act(&self, acts: &[Act]) -> Vec<String> {
        match self.real {
            None => self.host.with_library(|library| act(library, acts)),
            Some(_) => serde_json::from_value(evaluate(&format!("act({})", json!(acts)))).unwrap(),
        }
    }

    /// What has been made since this stage began, or since [`Self::next_scene`].
    pub fn look(&self) -> Sight {
        match &self.real {
            None => self.host.with_library(|library| Sight::of_demo(library)),
            Some(real) => Sight::of(evaluate(&format!("look({}, true)", real.mark))),
        }
    }

    pub fn next_scene(&mut self) {
        match &mut self.real {
            None => self.host.with_library(|library| {
                *library = Library::default().with_user_key(library.user_key())
            }),
            Some(real) => real.mark = evaluate("newest()"),
        }
    }

    /// Runs `work`, which must leave alone all that a scratch Zotero held before.
    pub fn sparing_the_rest(&mut self, work: impl FnOnce(&mut Self)) {
        let script = self.real.as_ref().map(|real| format!("look({}, false)", real.mark));
        let before = script.as_deref().map(evaluate).map(Sight::of);
        work(self);
        if let Some((before, script)) = before.zip(script) {
            assert_eq!(before.differences(&Sight::of(evaluate(&script))), [""; 0]);
        }
    }

    pub fn kill_carrel(&mut self) {
        assert!(self.process.kill(), "the app ended by itself");
        self.process = start(&mut self.bench);
    }

    pub fn end_zotero(&self, killed: bool) {
        match (&self.real, killed) {
            (None, true) => self.host.kill(),
            (None, false) => self.host.stop(),
            (Some(_), _) => drop(run(ZOTERO, if killed { "kill" } else { "quit" }, "")),
        }
    }

    pub fn start_zotero(&self) {
        if self.real.is_none() {
            return self.host.restart().unwrap();
        }
        run(ZOTERO, "start", "");
        if let Ok(file) = env::var(PROFILE) {
            fs::copy(file, &self.plugin_profile).unwrap();
        }
        eventually("Zotero answers", || self.try_call("library.find", json!({"limit": 1})).is_ok());
    }

    /// Applies the rows that start ticked, if any do.
    pub fn apply_as_offered(&self, id: &str) -> Value {
        let ticked = self.view(id)["ticked"].as_array().unwrap().contains(&json!(true));
        if ticked { self.apply(id) } else { self.report(id) }
    }
}

fn start(bench: &mut Bench) -> Arc<Process> {
    let process = Process::spawn(bench.folder.path(), Arc::default());
    process.await_start().unwrap();
    bench.app = Some(process.clone());
    process
}

fn evaluate(call: &str) -> Value {
    let script = format!("{}\nreturn {call};", include_str!("../../../addon/tests/researcher.js"));
    serde_json::from_slice(&run(ZOTERO, "eval", &script)).unwrap()
}

fn run(variable: &str, argument: &str, input: &str) -> Vec<u8> {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{} \"$0\"", env::var(variable).unwrap()), argument]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{argument}: {}", String::from_utf8_lossy(&output.stdout));
    output.stdout
}

impl Deref for Stage {
    type Target = Bench;

    fn deref(&self) -> &Bench {
        &self.bench
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut Bench {
        &mut self.bench
    }
}
