//! The one error type. It reads the same through every door: window, gateway, CLI.

use std::{fmt, io, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Text, text};

pub type Result<T> = std::result::Result<T, Error>;

/// The stock CLI's error families, which fix the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Usage,
    Config,
    Connection,
    Auth,
    Permission,
    Validation,
    Capability,
    Workflow,
    Download,
    Internal,
    #[serde(other)]
    Protocol,
}

impl Category {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Usage => 2,
            Self::Config => 3,
            Self::Connection => 4,
            Self::Auth => 5,
            Self::Permission => 6,
            Self::Validation => 7,
            Self::Capability => 8,
            Self::Workflow => 9,
            Self::Download => 10,
            Self::Protocol => 11,
            Self::Internal => 70,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "Failure")]
pub struct Error {
    pub category: Category,
    /// Stable, for programs to branch on.
    pub code: String,
    /// What went wrong, for people.
    pub message: Text,
    /// The next step.
    #[serde(default)]
    pub hint: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "unknown")]
    pub details: Option<Box<Value>>,
}

impl Error {
    pub fn new(
        category: Category,
        code: &str,
        message: impl Into<Text>,
        hint: impl Into<Text>,
    ) -> Self {
        Self {
            category,
            code: code.to_owned(),
            message: message.into(),
            hint: hint.into(),
            details: None,
        }
    }

    /// Input that the caller has to correct.
    pub fn invalid(code: &str, message: impl Into<Text>, hint: impl Into<Text>) -> Self {
        Self::new(Category::Validation, code, message, hint)
    }

    /// A fault of Carrel's own.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(
            Category::Internal,
            "internal_error",
            text!("app-carrel-met-unexpected-fault", cause = cause.to_string()),
            text!("app-try-again-report-message"),
        )
    }

    /// A file that could not be used. `action` completes "Could not …", as in "read".
    pub fn file(action: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::{AlreadyExists, NotFound, PermissionDenied, StorageFull};
        let (code, hint) = match cause.kind() {
            NotFound => ("file_not_found", text!("file-check-path")),
            AlreadyExists => ("output_exists", text!("file-choose-another-path")),
            StorageFull => ("disk_full", text!("file-free-some-disk-space")),
            _ => ("file_unusable", text!("file-check-path-permissions")),
        };
        let cause = match cause.kind() {
            NotFound => text!("file-does-not-exist"),
            AlreadyExists => text!("file-already-exists"),
            StorageFull => text!("file-disk-full"),
            PermissionDenied => text!("file-permission-denied"),
            _ => cause.to_string().split(" (os error").next().unwrap_or_default().into(),
        };
        let path = path.display();
        let message = match action {
            "read" => text!("file-could-not-read", path, cause),
            "write" => text!("file-could-not-write", path, cause),
            "write in" => text!("file-could-not-write-in", path, cause),
            "create" => text!("file-could-not-create", path, cause),
            "copy" => text!("file-could-not-copy", path, cause),
            "lock" => text!("file-could-not-lock", path, cause),
            "open" => text!("file-could-not-open", path, cause),
            "pack" => text!("file-could-not-pack", path, cause),
            "remove" => text!("file-could-not-remove", path, cause),
            "replace" => text!("file-could-not-replace", path, cause),
            _ => text!("agent-could-not-change", path, cause),
        };
        Self::invalid(code, message, hint)
    }

    pub fn with_details(mut self, details: Value) -> Self {
        self.details = Some(Box::new(details));
        self
    }

    /// Says where the fault lies, as in "Change 3: …".
    pub fn at(mut self, place: impl Into<Text>) -> Self {
        self.message = text!("part-at", place = place.into(), message = self.message);
        self
    }
}

impl From<Error> for Text {
    fn from(error: Error) -> Self {
        Self::sentences([error.message, error.hint])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for Error {}
