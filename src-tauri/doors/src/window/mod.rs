//! The researcher's door: what the window can ask, and what it gets to draw.

mod cards;
mod commands;
mod dialogs;
mod facts;
mod fate;
mod find;
mod history;
mod inbox;
mod inline;
mod outline;
mod overlaps;
mod pacing;
mod rows;
mod shell;
mod study;
mod timeline;

pub use commands::{Answers, Command};
pub use inbox::ProposalSummary;
pub use pacing::{FRAME, Pacing};
pub use shell::Shell;
