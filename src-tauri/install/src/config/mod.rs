//! Puts Carrel's MCP entry into a client's settings, and leaves everything else as it is spelt.

mod json;
mod toml;

const NAME: &str = "carrel";

/// Why a text is not settings. It never quotes the text, which can hold the user's keys.
type Result<T> = std::result::Result<T, String>;

/// How a client starts `carrel mcp`.
pub struct Entry {
    pub command: String,
    pub home: String,
    pub agent: &'static str,
}

#[derive(Clone, Copy)]
pub enum Format {
    /// The servers are under `section`. Some clients want each one's `type`.
    Json {
        section: &'static str,
        typed: bool,
    },
    Toml,
}

impl Format {
    /// What the user has added to the entry stays.
    pub fn with_entry(self, text: &str, entry: &Entry) -> Result<String> {
        match self {
            Self::Json { section, typed } => json::with_entry(text, section, typed, entry),
            Self::Toml => toml::with_entry(text, entry),
        }
    }

    /// With `prune`, a list of servers that is left empty goes too.
    pub fn without_entry(self, text: &str, prune: bool) -> Result<String> {
        match self {
            Self::Json { section, .. } => json::without_entry(text, section, prune),
            Self::Toml => toml::without_entry(text),
        }
    }

    /// Whether an entry would need a list of servers made for it.
    pub fn lacks_section(self, text: &str) -> bool {
        matches!(self, Self::Json { section, .. } if json::lacks(text, section))
    }
}
