//! The parts of a running Zotero's state. None of them knows `Zotero` or a handler.

pub mod addon;
pub mod handles;
pub mod mutations;
pub mod operations;
pub mod prompts;
pub mod workflows;
