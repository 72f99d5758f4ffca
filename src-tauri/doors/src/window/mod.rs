//! The researcher's door: what the window can ask, and what it gets to draw.

mod commands;
mod dialogs;
mod facts;
mod history;
mod inbox;
mod rows;
mod shell;

pub use commands::{Answers, Command};
pub use inbox::{Overview, ProposalSummary, overview};
pub use shell::Shell;
