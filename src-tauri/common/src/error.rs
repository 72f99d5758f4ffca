//! The one error type. It reads the same through every door: window, gateway, CLI.

use std::{fmt, io, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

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
    pub message: String,
    /// The next step.
    #[serde(default)]
    pub hint: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "unknown")]
    pub details: Option<Box<Value>>,
}

impl Error {
    pub fn new(
        category: Category,
        code: &str,
        message: impl Into<String>,
        hint: impl Into<String>,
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
    pub fn invalid(code: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Category::Validation, code, message, hint)
    }

    /// A fault of Carrel's own.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(
            Category::Internal,
            "internal_error",
            format!("Carrel met an unexpected fault: {cause}"),
            "Try again, and report this message if it comes back.",
        )
    }

    /// A file that could not be used. `action` completes "Could not …", as in "read".
    pub fn file(action: &str, path: &Path, cause: &io::Error) -> Self {
        let (code, hint) = match cause.kind() {
            io::ErrorKind::NotFound => ("file_not_found", "Check the path."),
            io::ErrorKind::AlreadyExists => ("output_exists", "Choose another path."),
            io::ErrorKind::StorageFull => ("disk_full", "Free some disk space and try again."),
            _ => ("file_unusable", "Check the path and its permissions."),
        };
        let message = format!("Could not {action} {}: {cause}.", path.display());
        Self::invalid(code, message, hint)
    }

    pub fn with_details(mut self, details: Value) -> Self {
        self.details = Some(Box::new(details));
        self
    }

    /// Says where the fault lies, as in "Change 3: …".
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for Error {}
