//! The Host Bridge of the Zotero Agents plugin. Its four dialects end here.

mod flat_paper;
mod host;
mod ingest;
mod item;
mod listing;
mod lists;
mod payload;
mod plan;
mod preview;
mod read;
mod send;
mod support;
mod trash;
mod write;

pub use host::PluginHost;
pub use item::Item;

pub use crate::http::Outgoing;
use crate::plugin_client::reply;
pub use crate::plugin_client::{
    Link, Plugin, ProfileSource,
    detect::{is_carrel, is_loopback, lacks},
    pages::all_pages,
    reply::{Reply, parse_lenient},
};

/// The longest values, in UTF-16 units, that a host takes. Older hosts cut reads at the same lengths.
pub mod limits {
    pub const FIELD: usize = 4_000;
    pub const SUMMARY: usize = 300;
    pub const TAG: usize = 200;
    pub const NOTE: usize = 50_000;
    pub const TAGS_PER_ITEM: usize = 100;
    pub const REQUEST_BYTES: usize = 1 << 20;
}
