//! Where Carrel keeps its data.

use std::{
    env,
    path::{self, Path, PathBuf},
};

use crate::{Category, Error, Result, text};

pub const HOME_VARIABLE: &str = "CARREL_HOME";
pub const AGENT_VARIABLE: &str = "CARREL_AGENT";

/// An agent's name as it stands in a command or a file name: "Lab script" is `lab-script`.
pub fn agent_id(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Home(PathBuf);

impl Home {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// `CARREL_HOME`, or `carrel` in the platform's local data folder.
    pub fn locate() -> Result<Self> {
        let root = match env::var_os(HOME_VARIABLE).filter(|value| !value.is_empty()) {
            Some(root) => path::absolute(root).ok(),
            None => dirs::data_local_dir().map(|data| data.join("carrel")),
        };
        root.map(Self).ok_or_else(|| {
            Error::new(
                Category::Config,
                "no_data_folder",
                text!("app-carrel-found-no-folder"),
                text!("app-set-folder", variable = HOME_VARIABLE),
            )
        })
    }

    /// The demo's data, which never mixes with the real library's.
    pub fn demo(&self) -> Self {
        Self(self.0.join("demo"))
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    /// The profile that points agents at the gateway.
    pub fn gateway_file(&self) -> PathBuf {
        self.0.join("gateway.json")
    }

    /// The same with one agent's own token.
    pub fn agent_file(&self, name: &str) -> PathBuf {
        self.0.join("agents").join(format!("gateway-{}.json", agent_id(name)))
    }

    /// Locked for as long as an app serves this home.
    pub fn lock_file(&self) -> PathBuf {
        self.0.join("app.lock")
    }

    pub fn log_file(&self) -> PathBuf {
        self.0.join("app.log")
    }

    pub fn ledger_file(&self) -> PathBuf {
        self.0.join("ledger.sqlite")
    }

    pub fn evidence_dir(&self) -> PathBuf {
        self.0.join("evidence")
    }

    /// Frozen copies of agents' results.
    pub fn results_dir(&self) -> PathBuf {
        self.0.join("results")
    }

    pub fn uploads_dir(&self) -> PathBuf {
        self.0.join("uploads")
    }
}
