//! A proposal's life: proposed, reviewed, applied, read back, undone.
//!
//! `change` parses what an agent asks for, and a `job` expands that into rows. `proposing` stores
//! them, `deciding` has what the researcher does short of approving, and `applying` the rest.

mod applying;
mod cautions;
mod change;
mod deciding;
mod describe;
mod flagging;
mod job;
mod proposing;
mod report;
mod rows;
mod service;
mod undo;
mod uploads;

pub use applying::Reviewed;
pub use carrel_flags::{ChangeKind, kind_of};
pub use cautions::{cautions, flags};
pub use change::{
    merge::{Merge, value_for},
    parse as parse_proposal, permanent_removal,
};
pub use deciding::{Choice, Freedom, editable, freedom};
pub use describe::describe;
pub use rows::undo_obstacle;
pub use service::{Observer, Review};
