//! What History asks of the ledger: searches, an item's timeline, and what became of a proposal.

pub(crate) mod effects;
pub(crate) mod passages;
mod search;
pub(crate) mod spelling;
mod tasks;
mod timeline;
mod undoing;
mod words;

pub use self::{
    effects::{Fate, Undone},
    search::{HistoryQuery, Hit},
    timeline::PastChange,
    undoing::Undoing,
};
