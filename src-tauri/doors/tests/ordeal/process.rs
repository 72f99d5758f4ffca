//! The app as a child process: this test binary again, with the window's commands on a pipe.

use std::{
    env,
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{Arc, Mutex, OnceLock, mpsc},
    thread,
    time::Duration,
};

use carrel_common::{Error, Secret, files, instance};
use carrel_connections::SecretStore;
use carrel_model::Event;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    bench::{App, Dialogs, InProcess, app_gone, home_in},
    trap::{Step, Trap},
};

const FOLDER_VARIABLE: &str = "ORDEAL_FOLDER";

type Answer = Result<Value, Error>;

/// One line of the child's output.
#[derive(Serialize, Deserialize)]
enum Line {
    Answer(Answer),
    Passed(Step),
}

impl Line {
    fn say(&self) {
        println!("{}", json!(self));
    }
}

/// A folder that stands in for the system's keyring, and so outlives the process.
pub struct Keyring(PathBuf);

impl Keyring {
    pub fn of(folder: &Path) -> Arc<Self> {
        Arc::new(Self(folder.join("keyring")))
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.join(carrel_model::ids::digest(name.as_bytes()))
    }
}

impl SecretStore for Keyring {
    fn get(&self, name: &str) -> Result<Option<Secret>, Error> {
        Ok(std::fs::read(self.file(name)).ok().and_then(|it| serde_json::from_slice(&it).unwrap()))
    }

    fn set(&self, name: &str, secret: Option<&Secret>) -> Result<(), Error> {
        files::write_atomic(
            &self.file(name),
            json!(secret.map(Secret::expose)).to_string().as_bytes(),
        )
    }
}

#[test]
#[ignore = "the other tests start this as their app"]
fn serve() {
    let Some(folder) = env::var_os(FOLDER_VARIABLE).map(PathBuf::from) else { return };
    let plugin_profile = folder.join("bridge-profile.json");
    let started = instance::claim(&home_in(&folder)).and_then(|claim| {
        Ok((claim.unwrap(), InProcess::start(&folder, plugin_profile, Keyring::of(&folder))?))
    });
    let (_claim, app) = match started {
        Ok(started) => started,
        Err(error) => return Line::Answer(Err(error)).say(),
    };
    let mut events = app.desk.events.subscribe();
    thread::spawn(move || {
        while let Ok(event) = events.blocking_recv() {
            match event {
                Event::Proposal { .. } => Line::Passed(Step::Commit).say(),
                Event::Transfer { .. } => Line::Passed(Step::Transfer).say(),
                _ => {}
            }
        }
    });
    Line::Answer(Ok(json!(app.origin()))).say();
    for line in io::stdin().lines() {
        let (command, chosen) = serde_json::from_str(&line.unwrap()).unwrap();
        Line::Answer(app.window(command, &Dialogs(Mutex::new(chosen), Mutex::default()))).say();
    }
}

pub struct Process {
    child: Mutex<Child>,
    window: Mutex<(ChildStdin, mpsc::Receiver<Answer>)>,
    origin: OnceLock<String>,
}

impl Process {
    pub fn spawn(folder: &Path, trap: Arc<Trap>) -> Arc<Self> {
        // Past a limit on its files' size, a write then fails instead of ending the process.
        let mut command = Command::new("sh");
        command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh"]);
        if rustix::process::geteuid().is_root() {
            // Without this right, file modes count for root as for anyone.
            command.args(["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]);
        }
        command
            .arg(env::current_exe().unwrap())
            .args(["--exact", "process::serve", "--ignored", "--nocapture", "--quiet"])
            .env(FOLDER_VARIABLE, folder);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (answer, answers) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                match serde_json::from_str(&line) {
                    Ok(Line::Answer(said)) => drop(answer.send(said)),
                    Ok(Line::Passed(step)) => trap.pass(step),
                    // The test harness's own words, or a line that the kill cut.
                    Err(_) => {}
                }
            }
        });
        let window = Mutex::new((input, answers));
        Arc::new(Self { child: Mutex::new(child), window, origin: OnceLock::new() })
    }

    /// Returns once it serves, or with the reason why it does not.
    pub fn await_start(&self) -> Result<(), Error> {
        let origin = next_answer(&self.window.lock().unwrap().1)?;
        self.origin.set(origin.as_str().unwrap().to_owned()).unwrap();
        Ok(())
    }

    pub fn id(&self) -> u32 {
        self.child.lock().unwrap().id()
    }

    /// Sends SIGKILL, and returns once the process is gone. Answers false if it had ended by itself.
    pub fn kill(&self) -> bool {
        let mut child = self.child.lock().unwrap();
        child.kill().unwrap();
        std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()) == Some(9)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

impl App for Process {
    fn origin(&self) -> &str {
        self.origin.get().unwrap()
    }

    fn window(&self, command: Value, dialogs: &Dialogs) -> Answer {
        let line = format!("{}\n", json!([command, dialogs.0.lock().unwrap().take()]));
        let (input, answers) = &mut *self.window.lock().unwrap();
        input.write_all(line.as_bytes()).map_err(app_gone)?;
        next_answer(answers)
    }
}

fn next_answer(answers: &mpsc::Receiver<Answer>) -> Answer {
    match answers.recv_timeout(Duration::from_secs(300)) {
        Err(mpsc::RecvTimeoutError::Timeout) => panic!("the app hangs"),
        answer => answer.map_err(app_gone)?,
    }
}
