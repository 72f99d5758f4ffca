//! The one way into Zotero. Dialects, batching and wire shapes end here, behind [`Host`].

mod both;
pub mod bridge;
mod host;
mod http;
mod naming;
pub mod plugin;
mod plugin_client;
mod reading;
mod writing;

pub use both::{Both, same_zotero};
pub use host::{About, Host, changed as host_changed, needs_bridge, needs_plugin};
pub use http::Response;
pub use naming::{Name, Resolved, collection_paths, resolve};
pub use reading::{
    Entry, Kind, Listing, Page, Pages, Search, Sort, TagCount, Trashed, View, Want, Wants,
};
pub use writing::{Accepted, Batch, Call, Delivery, Made, Recovery, Sending};
