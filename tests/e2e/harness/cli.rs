//! Runs the `carrel` command as an agent would, and reads what it printed.

use std::process::Command;

use serde_json::Value;

use super::{DEADLINE, Desktop};

pub const CLI: &str = env!("CARGO_BIN_EXE_carrel");
pub const APP: &str = env!("CARGO_BIN_EXE_carrel-app");

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// All of standard output, which has to be one document.
    #[track_caller]
    pub fn document(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause} in {self:?}"))
    }

    #[track_caller]
    pub fn data(self, exit_code: i32) -> Value {
        let mut document = self.exits(exit_code).document();
        assert_eq!(document["ok"], true, "{document}");
        document["data"].take()
    }

    /// Checks what every error owes its reader.
    #[track_caller]
    pub fn error(self, exit_code: i32) -> carrel_common::Error {
        let mut document = self.exits(exit_code).document();
        assert_eq!(document["ok"], false, "{document}");
        let error: carrel_common::Error = serde_json::from_value(document["error"].take()).unwrap();
        assert!(!error.message.is_empty() && !error.hint.is_empty(), "{error:?}");
        error
    }

    /// The id of the task or proposal that was made.
    #[track_caller]
    pub fn id(self) -> String {
        self.data(0)["id"].as_str().unwrap().to_owned()
    }
}

impl Desktop {
    #[track_caller]
    pub fn carrel(&self, arguments: &[&str]) -> Ran {
        Ran::of(self.command(CLI).args(arguments))
    }

    #[track_caller]
    pub fn propose(&self, proposal: &Value) -> String {
        self.carrel(&["propose", &proposal.to_string()]).id()
    }

    /// Waits until the proposal is settled.
    #[track_caller]
    pub fn outcome(&self, id: &str) -> Ran {
        self.carrel(&["wait", id, "--timeout", &DEADLINE.as_secs().to_string()])
    }

    /// The proposal as it is now, in any state.
    #[track_caller]
    pub fn report(&self, id: &str) -> Value {
        self.carrel(&["wait", id, "--timeout", "0"]).document()["data"].take()
    }
}
