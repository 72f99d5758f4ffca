//! What a researcher should know about a row before deciding on it.

use carrel_common::Text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Caution {
    pub level: CautionLevel,
    /// Every warning has one.
    pub flag: Option<Flag>,
    pub text: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CautionLevel {
    Note,
    Warning,
}

/// A reason for a second look. Agents get its code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// The value has moved since it was proposed, or since Carrel wrote it.
    ChangedMeanwhile,
    /// The old value cannot be read, or only in part.
    OverwritesUnseen,
    /// Zotero shows a value that it refused to save.
    MaybeUnsaved,
    /// Something else changes with it.
    SideEffect,
    /// What it removes has notes, attachments or annotations.
    TakesChildren,
    /// What it removes was worked on after Carrel made it.
    AddedSince,
    LikelyDuplicate,
    /// The copies of a merge do not look like one work.
    DifferentWorks,
    /// An earlier proposal may have made the same.
    SentBefore,
    /// Zotero failed on it at the last attempt.
    FailedBefore,
    /// Zotero carries it out by itself, and Carrel cannot foresee all of it.
    Unforeseeable,
    HiddenContent,
    Garbled,
    LosesContent,
    Rewrite,
    /// It does something that the rows like it do not.
    UnlikeSiblings,
    /// An acronym, a formula, a name or a German noun loses its capitals.
    LosesCapitals,
    LosesMarkup,
    LosesAccents,
    Emptied,
    Shortened,
    /// The value belongs to another item.
    OthersValue,
    /// A creator is dropped, moved, renamed or mixed up.
    ChangesCreator,
    /// It cannot be what its field holds, such as a DOI or a date.
    Malformed,
    /// It names another DOI, ISBN, day or number than before.
    ChangesFact,
    /// The tag is spelt almost like a more common one.
    NearMiss,
    /// A removal or an addition lacks the other half that the rows like it have.
    Unpaired,
    /// A warning that an earlier release stored.
    Warning,
}

impl Flag {
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

impl Caution {
    pub fn note(text: Text) -> Self {
        Self { level: CautionLevel::Note, flag: None, text }
    }

    pub fn warning(flag: Flag, text: Text) -> Self {
        Self { level: CautionLevel::Warning, flag: Some(flag), text }
    }
}
