//! Sorts a proposal's rows into kinds of change, and finds those to look at first. It does no I/O.

mod kind;

pub use kind::{ChangeKind, kind_of};
