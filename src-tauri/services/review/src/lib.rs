//! A proposal's life: proposed, reviewed, applied, read back, undone.

mod action;
mod again;
mod apply;
mod card;
mod cautions;
mod change;
mod checks;
mod conclude;
mod copies;
mod decide;
mod describe;
mod draft;
mod ingest;
mod judge;
mod look;
mod means;
mod model;
mod plan;
mod propose;
mod repeat;
mod report;
mod send;
mod settle;
mod slot;
mod together;
mod twice;
mod undo;
mod upload;
mod verify;
mod workflow;

pub use action::Action;
pub use cautions::cautions;
pub use change::permanent_removal;
pub use describe::describe;
pub use look::{AT_ONCE, look};
pub use means::Means;
pub use model::{Card, Caution, CautionLevel, Head, Origin, Proposal, Row, Tally};
pub use plan::{plan, write};
pub use repeat::OperationId;
pub use slot::Slot;
pub use undo::undo_obstacle;
pub use upload::Upload;

/// The name on proposals that the researcher makes in the window.
pub const RESEARCHER: &str = "You";
