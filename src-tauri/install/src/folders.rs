//! Where each client looks for its MCP servers and its skills.

use std::{env, fs, path::PathBuf};

use carrel_common::{Category, Error, Result};

use crate::{Client, config::Format};

#[derive(Debug, Clone)]
pub struct Folders {
    user: PathBuf,
    /// Where desktop programs keep their settings.
    settings: PathBuf,
    /// Where clients' folders have been moved to.
    claude: Option<PathBuf>,
    codex: Option<PathBuf>,
    gemini: Option<PathBuf>,
}

pub struct Places {
    pub config: PathBuf,
    pub format: Format,
    /// `None` for a client that reads no skills from a folder.
    pub skill: Option<PathBuf>,
}

impl Folders {
    pub fn usual(user: PathBuf) -> Self {
        let settings = user.join(match env::consts::OS {
            "macos" => "Library/Application Support",
            "windows" => r"AppData\Roaming",
            _ => ".config",
        });
        Self { user, settings, claude: None, codex: None, gemini: None }
    }

    pub fn current() -> Result<Self> {
        let usual = Self::usual(env::home_dir().ok_or_else(|| {
            Error::new(Category::Config, "no_home_folder", "There is no home folder.", "Set HOME.")
        })?);
        let moved = |name| env::var_os(name).and_then(|folder| std::path::absolute(folder).ok());
        Ok(Self {
            settings: dirs::config_dir().unwrap_or(usual.settings),
            claude: moved("CLAUDE_CONFIG_DIR"),
            codex: moved("CODEX_HOME"),
            gemini: moved("GEMINI_CLI_HOME"),
            user: usual.user,
        })
    }

    pub fn places(&self, client: Client) -> Places {
        let Self { user, settings, claude, codex, gemini } = self;
        let json = |section, typed| Format::Json { section, typed };
        let (config, format, skills) = match client {
            Client::Claude => (
                claude.as_ref().unwrap_or(user).join(".claude.json"),
                json("mcpServers", true),
                Some(claude.clone().unwrap_or_else(|| user.join(".claude"))),
            ),
            Client::ClaudeDesktop => (
                self.packaged_claude()
                    .unwrap_or_else(|| settings.join("Claude"))
                    .join("claude_desktop_config.json"),
                json("mcpServers", false),
                None,
            ),
            Client::Codex => (
                codex.clone().unwrap_or_else(|| user.join(".codex")).join("config.toml"),
                Format::Toml,
                Some(user.join(".agents")),
            ),
            Client::Cursor => (
                user.join(".cursor/mcp.json"),
                json("mcpServers", true),
                Some(user.join(".cursor")),
            ),
            Client::Gemini => {
                let folder = gemini.as_ref().unwrap_or(user).join(".gemini");
                (folder.join("settings.json"), json("mcpServers", false), Some(folder))
            }
            Client::VsCode => (
                settings.join("Code/User/mcp.json"),
                json("servers", true),
                Some(user.join(".copilot")),
            ),
        };
        Places { config, format, skill: skills.map(|it| it.join("skills/carrel/SKILL.md")) }
    }

    /// Windows gives an app from an MSIX package a roaming folder of its own. A file there hides
    /// the one in the usual place.
    fn packaged_claude(&self) -> Option<PathBuf> {
        let packages = fs::read_dir(self.user.join("AppData/Local/Packages")).ok()?;
        packages
            .flatten()
            .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
            .map(|package| package.path().join("LocalCache/Roaming/Claude"))
            .filter(|folder| folder.is_dir())
            .min()
    }
}
