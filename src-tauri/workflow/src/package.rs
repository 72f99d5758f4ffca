//! The package's folder: its embedded files and its signing key.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use carrel_common::{
    Category, Error, Result,
    files::{create_private_dir, write_atomic},
};

use crate::ID;

const MANIFEST: &str = include_str!("../workflow.json");
const HOOK_MODULES: [&str; 6] = [
    include_str!("../hook/apply.mjs"),
    include_str!("../hook/plan.mjs"),
    include_str!("../hook/receipts.mjs"),
    include_str!("../hook/rollback.mjs"),
    include_str!("../hook/rows.mjs"),
    include_str!("../hook/transaction.mjs"),
];

type Key = [u8; 32];

/// Where the plugin looks for the user's workflows while Zotero's data folder is the default one.
pub fn default_workflows_folder() -> Option<PathBuf> {
    let mut folder = dirs::home_dir()?;
    folder.extend(["Zotero", "zotero-agents", "content", "user", "workflows"]);
    Some(folder)
}

/// What is on disk. Zotero runs the copy it found at its last start or scan.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Absent,
    /// From another version of Carrel, edited or incomplete.
    Outdated,
    Current,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Package {
    folder: PathBuf,
}

impl Package {
    pub fn at(workflows_folder: &Path) -> Self {
        Self { folder: workflows_folder.join(ID) }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn status(&self) -> Status {
        let is_current = |(name, text): &(&str, String)| {
            fs::read_to_string(self.folder.join(name)).is_ok_and(|found| found == *text)
        };
        if !self.folder.exists() {
            Status::Absent
        } else if files().iter().all(is_current) && self.key().is_ok() && self.runs().is_dir() {
            Status::Current
        } else {
            Status::Outdated
        }
    }

    /// Installs or updates the package. An update keeps the key and the receipts.
    pub fn install(&self) -> Result<()> {
        let workflows = self.folder.parent().unwrap_or(&self.folder);
        fs::create_dir_all(workflows).map_err(|cause| Error::file("create", workflows, &cause))?;
        create_private_dir(&self.runs())?;
        if self.key().is_err() {
            let mut key = Key::default();
            getrandom::fill(&mut key).map_err(Error::internal)?;
            write_atomic(&self.key_file(), &key)?;
        }
        files()
            .iter()
            .try_for_each(|(name, text)| write_atomic(&self.folder.join(name), text.as_bytes()))
    }

    /// Deletes the package's folder. Its receipts go too, so settle every submitted plan first.
    pub fn remove(&self) -> Result<()> {
        unless_missing(fs::remove_dir_all(&self.folder), "remove", &self.folder).map(drop)
    }

    pub(crate) fn key(&self) -> Result<Key> {
        let file = self.key_file();
        let bytes = unless_missing(fs::read(&file), "read", &file)?;
        bytes.and_then(|bytes| bytes.try_into().ok()).ok_or_else(|| self.not_installed())
    }

    fn key_file(&self) -> PathBuf {
        self.folder.join("key")
    }

    /// The folder of claims and receipts.
    pub(crate) fn runs(&self) -> PathBuf {
        self.folder.join("runs")
    }

    pub(crate) fn not_installed(&self) -> Error {
        Error::new(
            Category::Config,
            "workflow_not_installed",
            format!("The {ID} workflow in {} is missing or incomplete.", self.folder.display()),
            "Install it again under Connections.",
        )
    }
}

/// The manifest comes last, so that the plugin never finds it without its hook.
fn files() -> [(&'static str, String); 2] {
    [("hook.mjs", hook()), ("workflow.json", MANIFEST.to_owned())]
}

/// The plugin loads a hook as one script with no imports, so the modules are joined.
fn hook() -> String {
    let lines = HOOK_MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

pub(crate) fn unless_missing<T>(
    outcome: io::Result<T>,
    action: &str,
    path: &Path,
) -> Result<Option<T>> {
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::file(action, path, &cause)),
    }
}
