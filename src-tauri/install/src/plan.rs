//! Changes to the user's files, which can be shown before they are made.

use std::{fs, path::PathBuf};

use carrel_common::{Category, Error, Home, Result};
use serde::Serialize;

use crate::{
    file,
    receipts::{Receipt, Receipts},
};

#[derive(Debug, Serialize)]
pub struct Plan {
    /// Empty when everything is already as wanted.
    pub changes: Vec<Change>,
    #[serde(skip)]
    pub(crate) home: Home,
}

#[derive(Debug, Serialize)]
pub struct Change {
    pub path: PathBuf,
    pub part: Part,
    pub summary: &'static str,
    /// Carrel's own part of the file. The rest can hold the user's keys, and is never shown.
    pub adds: Option<String>,
    #[serde(skip)]
    pub(crate) before: Option<String>,
    /// `None` removes the file.
    #[serde(skip)]
    pub(crate) after: Option<String>,
    /// `None` when Carrel's part is taken out.
    #[serde(skip)]
    pub(crate) receipt: Option<Receipt>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Skill,
    Entry,
}

impl Plan {
    pub fn apply(&self) -> Result<()> {
        self.changes.iter().try_for_each(Change::check)?;
        self.changes.iter().try_for_each(|change| change.apply(&self.home))
    }
}

impl Change {
    /// A running client rewrites its settings often, also while the plan is being read.
    fn check(&self) -> Result<()> {
        if file::read(&self.path)? == self.before {
            return Ok(());
        }
        let message = format!("{} changed meanwhile.", self.path.display());
        Err(Error::new(Category::Config, "config_changed", message, "Try again."))
    }

    fn apply(&self, home: &Home) -> Result<()> {
        let mut receipts = Receipts::load(home);
        receipts.note_new_folders(&self.path);
        match &self.after {
            Some(text) => file::replace(&self.path, text),
            None => fs::remove_file(&self.path),
        }
        .map_err(|cause| Error::file("change", &self.path, &cause))?;
        if let Some(receipt) = &self.receipt {
            receipts.files.insert(self.path.clone(), receipt.clone());
        } else {
            // The skill's folder is Carrel's by its name, also where no receipt says so.
            let own_folder = self.path.parent().filter(|_| self.part == Part::Skill);
            own_folder.map(fs::remove_dir);
            receipts.files.remove(&self.path);
            receipts.remove_new_folders(&self.path);
        }
        receipts.save(home)
    }
}
