//! Reads and mutations with flat item objects, loose references and silent cuts.

mod additions;
pub mod annotations;
pub mod context;
pub mod ingest;
pub mod lists;
pub mod mutation;
pub mod notes;
mod plan;
pub mod readiness;
pub mod reads;
pub mod refs;
pub mod rules;
pub mod shapes;

/// Where the plugin cuts text, in UTF-16 units, and lists.
pub mod limit {
    pub const SUMMARY: usize = 300;
    pub const FIELD: usize = 4_000;
    pub const TAG: usize = 200;
    pub const TAGS: usize = 100;
    pub const CREATORS: usize = 10;
    pub const TARGETS: usize = 50;
    pub const NOTE_HTML: usize = 50_000;
    pub const NOTE_TEXT: usize = 4_000;
}
