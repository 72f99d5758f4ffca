//! What set-up did, kept in Carrel's data folder so that Disconnect can take exactly that back.
//!
//! It holds none of the user's settings. Without it, Disconnect still takes Carrel's part out.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use carrel_common::{Error, Home, Result, files, text};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use similar::{Algorithm, DiffTag, capture_diff_slices};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipts {
    pub files: BTreeMap<PathBuf, Receipt>,
    /// The folders that set-up made. Clients can share one.
    folders: BTreeSet<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Receipt {
    pub made_file: bool,
    /// Set-up made the list of servers.
    pub made_section: bool,
    /// The skill as it was installed.
    pub wording: Option<String>,
    pub layout: Layout,
}

/// The spaces and commas that had to move to make room for Carrel's part.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// Of the file with Carrel's part taken out again.
    sha256: String,
    /// What turns that into the original, by characters.
    splices: Vec<(Range<usize>, String)>,
}

impl Receipts {
    pub fn load(home: &Home) -> Self {
        text::read_json(&path(home)).unwrap_or_default()
    }

    /// Call this before `file` is written.
    pub fn note_new_folders(&mut self, file: &Path) {
        let missing = file.ancestors().skip(1).take_while(|it| it.symlink_metadata().is_err());
        self.folders.extend(missing.map(Path::to_owned));
    }

    /// A folder stays if anyone has put something in it.
    pub fn remove_new_folders(&mut self, file: &Path) {
        for folder in file.ancestors().skip(1) {
            if self.folders.contains(folder) && (fs::remove_dir(folder).is_ok() || !folder.exists())
            {
                self.folders.remove(folder);
            }
        }
    }

    pub fn save(mut self, home: &Home) -> Result<()> {
        let path = path(home);
        if self.files.is_empty() {
            files::remove(&path)?;
            self.remove_new_folders(&path);
            return Ok(());
        }
        self.note_new_folders(&path);
        files::create_private_dir(home.root())?;
        files::write_atomic(&path, &serde_json::to_vec(&self).map_err(Error::internal)?)
    }
}

impl Layout {
    pub fn between(stripped: &str, original: &str) -> Self {
        let [old, new] = [stripped, original].map(|text| text.chars().collect::<Vec<_>>());
        let runs = capture_diff_slices(Algorithm::Myers, &old, &new);
        let (mut from, mut to, mut splices) = (0, 0, Vec::new());
        let equal = runs.iter().filter(|run| run.tag() == DiffTag::Equal);
        let equal = equal.map(|run| (run.old_range(), run.new_range()));
        for (in_old, in_new) in equal.chain([(old.len()..old.len(), new.len()..new.len())]) {
            if from < in_old.start || to < in_new.start {
                splices.push((from..in_old.start, new[to..in_new.start].iter().collect()));
            }
            (from, to) = (in_old.end, in_new.end);
        }
        Self { sha256: digest(stripped), splices }
    }

    /// The original, unless the rest of the file has changed since.
    pub fn restore(&self, stripped: &str) -> Option<String> {
        if digest(stripped) != self.sha256 {
            return None;
        }
        let old: Vec<char> = stripped.chars().collect();
        let (mut from, mut original) = (0, String::new());
        for (range, text) in &self.splices {
            original.extend(old.get(from..range.start)?);
            original += text;
            from = range.end;
        }
        original.extend(old.get(from..)?);
        Some(original)
    }
}

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

fn path(home: &Home) -> PathBuf {
    home.root().join("clients.json")
}
