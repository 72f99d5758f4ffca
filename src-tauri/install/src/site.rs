//! Works out what setting a client up, or disconnecting it, would change.

use std::path::{Path, PathBuf};

use carrel_common::{Category, Error, Home, Result, programs};

use crate::{
    Change, Client, Part, Plan,
    config::{Entry, Format},
    file,
    folders::{Folders, Places},
    receipts::{Layout, Receipt, Receipts},
    skill,
};

/// The user's folders, and the Carrel that their clients should start.
#[derive(Debug, Clone)]
pub struct Site {
    folders: Folders,
    command: PathBuf,
    home: Home,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Absent,
    /// Something of Carrel's is there, and set-up would change or add to it.
    Outdated,
    Ready,
}

/// One of the user's files, and what Carrel did to it before.
struct Found {
    path: PathBuf,
    content: Option<String>,
    receipt: Receipt,
}

impl Site {
    /// With each client's folder in its usual place.
    pub fn at(user: PathBuf, command: PathBuf, home: Home) -> Self {
        Self { folders: Folders::usual(user), command, home }
    }

    /// For this user, and the `carrel` beside this program.
    pub fn current() -> Result<Self> {
        let command = programs::beside_this("carrel").map_err(Error::internal)?;
        Ok(Self { folders: Folders::current()?, command, home: Home::locate()? })
    }

    /// The entry names the data folder, because clients start a server with next to no environment.
    pub fn setup(&self, client: Client) -> Result<Plan> {
        let Places { config, format, skill } = self.folders.places(client);
        let entry = Entry {
            command: self.command.display().to_string(),
            home: self.home.root().display().to_string(),
            agent: client.id(),
        };
        let mut changes = vec![self.find(config)?.set_entry(format, &entry)?];
        if let Some(path) = skill {
            changes.push(self.find(path)?.set_skill(client));
        }
        Ok(self.plan(changes))
    }

    pub fn removal(&self, client: Client) -> Result<Plan> {
        let Places { config, format, skill } = self.folders.places(client);
        let mut changes = vec![self.find(config)?.remove_entry(format)?];
        if let Some(path) = skill {
            changes.push(self.find(path)?.remove_skill(client));
        }
        Ok(self.plan(changes))
    }

    /// Files that cannot be read are explained by [`Self::setup`] and [`Self::removal`].
    pub fn status(&self, client: Client) -> Status {
        match self.removal(client).map(|plan| plan.changes.is_empty()) {
            Ok(true) => Status::Absent,
            Ok(false) if self.setup(client).is_ok_and(|it| it.changes.is_empty()) => Status::Ready,
            Ok(false) => Status::Outdated,
            Err(_) => {
                let config = self.folders.places(client).config;
                let was_set_up = Receipts::load(&self.home).files.contains_key(&config);
                if was_set_up { Status::Outdated } else { Status::Absent }
            }
        }
    }

    fn find(&self, path: PathBuf) -> Result<Found> {
        let receipt = Receipts::load(&self.home).files.remove(&path).unwrap_or_default();
        Ok(Found { content: file::read(&path)?, receipt, path })
    }

    fn plan(&self, mut changes: Vec<Change>) -> Plan {
        changes.retain(|change| change.before != change.after);
        Plan { changes, home: self.home.clone() }
    }
}

impl Found {
    fn text(&self) -> &str {
        self.content.as_deref().unwrap_or_default()
    }

    fn set_entry(self, format: Format, entry: &Entry) -> Result<Change> {
        let (text, unreadable) = (self.text(), |cause| unreadable(&self.path, cause));
        let after = format.with_entry(text, entry).map_err(unreadable)?;
        let mut receipt = self.receipt.clone();
        if format.without_entry(text, false).map_err(unreadable)? == text {
            let made_section = format.lacks_section(text);
            let stripped = format.without_entry(&after, made_section).map_err(unreadable)?;
            receipt = Receipt { made_section, ..self.first_receipt(&stripped) };
        }
        let adds = format.with_entry("", entry).ok();
        let change = self.change(Part::Entry, "Set the MCP entry, and keep the rest", Some(after));
        Ok(Change { adds, receipt: Some(receipt), ..change })
    }

    fn remove_entry(self, format: Format) -> Result<Change> {
        let stripped = format.without_entry(self.text(), self.receipt.made_section);
        let stripped = stripped.map_err(|cause| unreadable(&self.path, cause))?;
        let after = self.restored(stripped, self.receipt.made_file);
        let summary = match after {
            Some(_) => "Remove the MCP entry, and keep the rest",
            None => "Remove the file, which Carrel made for its MCP entry",
        };
        Ok(self.change(Part::Entry, summary, after))
    }

    fn set_skill(self, client: Client) -> Change {
        let wording = skill::wording(client.id());
        let origin = self.skill_origin(client);
        let after = skill::updated(self.text(), origin.as_deref(), &wording);
        let receipt = match origin {
            Some(_) => self.receipt.clone(),
            None => self.first_receipt(&skill::without(&after, &wording)),
        };
        let summary = if after == wording {
            "Write the skill"
        } else {
            "Write the skill, and keep your text"
        };
        Change {
            adds: Some(wording.clone()),
            receipt: Some(Receipt { wording: Some(wording), ..receipt }),
            ..self.change(Part::Skill, summary, Some(after))
        }
    }

    fn remove_skill(self, client: Client) -> Change {
        let after = match self.skill_origin(client) {
            Some(origin) => self.restored(skill::without(self.text(), &origin), true),
            None => self.content.clone(),
        };
        let summary = if after.is_some() {
            "Remove the skill, and keep your text"
        } else {
            "Remove the skill"
        };
        self.change(Part::Skill, summary, after)
    }

    fn skill_origin(&self, client: Client) -> Option<String> {
        skill::origin(self.text(), self.receipt.wording.as_deref(), client.id())
    }

    /// For a file that has nothing of Carrel's yet. Disconnect would leave it as `stripped`.
    fn first_receipt(&self, stripped: &str) -> Receipt {
        let layout = Layout::between(stripped, self.text());
        Receipt { made_file: self.content.is_none(), layout, ..Receipt::default() }
    }

    /// What is left once Carrel's part is out. A `disposable` file goes if that is nothing.
    fn restored(&self, stripped: String, disposable: bool) -> Option<String> {
        if stripped == self.text() {
            return self.content.clone();
        }
        let rest = self.receipt.layout.restore(&stripped).unwrap_or(stripped);
        let is_empty = rest.chars().all(|c| c.is_whitespace() || "{}".contains(c));
        (!(disposable && is_empty)).then_some(rest)
    }

    fn change(&self, part: Part, summary: &'static str, after: Option<String>) -> Change {
        let (path, before) = (self.path.clone(), self.content.clone());
        Change { path, part, summary, adds: None, before, after, receipt: None }
    }
}

fn unreadable(path: &Path, cause: String) -> Error {
    let message = format!("{} cannot be read as settings: {cause}.", path.display());
    Error::new(Category::Config, "config_invalid", message, "Nothing was changed. Mend the file.")
}
