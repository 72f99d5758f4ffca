//! Sorts a proposal's rows into kinds of change, and finds those to look at first. It does no I/O.
//!
//! Each rule puts a question to the rows that it fits. `checks` counts the answers, and makes a flag
//! of one only if few of a row's siblings gave it too: what a whole job does is what it is for.

mod abstracts;
mod calendar;
mod capitals;
mod change;
mod checks;
mod creators;
mod dates;
mod identifiers;
mod judge;
mod kind;
mod person;
mod removals;
mod senses;
mod tags;
mod vocabulary;
mod wording;
mod words;
mod works;

pub use abstracts::too_brief;
pub use change::Surroundings;
pub use judge::{affected, flag};
pub use kind::{ChangeKind, kind_of};
pub use words::is_garbled;
pub use works::different_works;
