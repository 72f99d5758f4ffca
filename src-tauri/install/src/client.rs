//! The agent clients that Carrel can set up.

use carrel_common::home::agent_id;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Client {
    #[value(alias = "claude-code")]
    Claude,
    ClaudeDesktop,
    Codex,
    Cursor,
    #[value(alias = "gemini-cli")]
    Gemini,
    #[value(name = "vscode", alias = "vs-code")]
    VsCode,
}

impl Client {
    pub const ALL: [Self; 6] =
        [Self::Claude, Self::ClaudeDesktop, Self::Codex, Self::Cursor, Self::Gemini, Self::VsCode];

    /// Also the id of the agent that it calls as.
    pub fn id(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::ClaudeDesktop => "claude-desktop",
            Self::Codex => "codex",
            Self::Cursor => "cursor",
            Self::Gemini => "gemini",
            Self::VsCode => "vscode",
        }
    }

    /// As the Agents screen shows it, in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Codex => "Codex",
            Self::Cursor => "Cursor",
            Self::Gemini => "Gemini CLI",
            Self::VsCode => "VS Code",
        }
    }

    /// By its id or its name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        let id = agent_id(name);
        Self::ALL.into_iter().find(|client| client.id() == id || agent_id(client.name()) == id)
    }
}
