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
