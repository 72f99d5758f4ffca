//! The client of the Host Bridge. The four dialects end here: past this module there is one kind of
//! item, one kind of write and one kind of error.

mod children;
mod client;
mod detect;
mod item;
mod pages;
mod paper;
mod payload;
mod read;
mod reference;
mod reply;
mod write;

pub use client::{Bridge, Link, Outgoing, Source, Undelivered};
pub use detect::lacks;
pub use item::Item;
pub use pages::all_pages;
pub use paper::{Creator, Paper};
pub use payload::PayloadKind;
pub use read::Collection;
pub use reference::{Lookup, Ref};
pub use reply::{Reply, parse_lenient};
pub use write::{Outcome, Write};

/// The longest values, in UTF-16 units, that a host takes. Older hosts cut reads at the same lengths.
pub mod limits {
    pub const FIELD: usize = 4_000;
    pub const TAG: usize = 200;
    pub const NOTE: usize = 50_000;
    pub const TAGS_PER_ITEM: usize = 100;
    pub const REQUEST_BYTES: usize = 1 << 20;
}
