//! The researcher's door: what the window can ask, and what it gets to draw.

mod commands;
mod facts;
mod inbox;
mod rows;
mod setup;
mod tasks;
mod titles;
mod translate;
mod views;

use std::path::PathBuf;

use carrel_common::Result;
pub use commands::{Answers, Command};
pub(crate) use rows::{diff_of, plain_diff};
pub(crate) use setup::{AgentKind, AgentView, ClientSetup, SetupChange};
pub(crate) use tasks::{ChangeView, RunView};
pub(crate) use titles::OwnTitles;
pub use views::*;

use crate::language::Language;

/// What only the desktop can do. A dialog answers `None` when it is cancelled.
pub trait Shell: Sync {
    /// The language that commands are answered in.
    fn language(&self) -> Language;
    fn pick_folder(&self, title: &str) -> impl Future<Output = Option<PathBuf>> + Send;
    /// `extensions` are those to offer, without their dots.
    fn pick_file(
        &self,
        title: &str,
        extensions: &[&str],
    ) -> impl Future<Output = Option<PathBuf>> + Send;
    /// The dialog itself asks before a file is replaced.
    fn save_file(
        &self,
        title: &str,
        suggested_name: &str,
    ) -> impl Future<Output = Option<PathBuf>> + Send;
    /// Hands a `zotero://` link to the system.
    fn open_link(&self, link: &str) -> Result<()>;
    /// Opens the demo, in a window of its own.
    fn open_demo(&self) -> impl Future<Output = Result<()>> + Send;
}
