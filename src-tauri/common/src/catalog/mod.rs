//! Every Host Bridge operation, declared once, with what it does to the library.
//!
//! Gateway policy, CLI help, MCP tools and the reference page all derive from `table`.

mod check;
mod classify;
mod dialect;
mod handle;
mod input;
mod operation;
mod paging;
mod reach;
mod request;
mod role;
mod table;

pub use classify::classify;
pub use dialect::Dialect;
pub use handle::Handle;
pub use input::{Input, Kind};
pub use operation::{Effect, Method, Operation, Paging, Route, Served};
pub use reach::Reach;
pub use request::Request;
pub use role::{Role, Shows};

use crate::{Error, Result};

/// Below this similarity a suggestion is more confusing than none.
const LIKELY_TYPO: f64 = 0.5;

pub fn all() -> impl Iterator<Item = &'static Operation> + Clone {
    table::FAMILIES.iter().flat_map(|(_, operations)| *operations)
}

/// The operations under their headings, in the order of the reference page.
pub fn families() -> &'static [(&'static str, &'static [Operation])] {
    table::FAMILIES
}

/// Looks an operation up by its name or by the stock CLI's command words.
pub fn find(name: &str) -> Result<&'static Operation> {
    if let Some(operation) = all().find(|operation| operation.name == name) {
        return Ok(operation);
    }
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    all().find(|operation| operation.spellings().any(|known| known == name)).ok_or_else(|| {
        let hint = match nearest(&name) {
            Some(operation) => format!("Did you mean {}?", operation.name),
            None => "Run `carrel call --help` to list the operations.".to_owned(),
        };
        Error::invalid("unknown_operation", format!("There is no operation “{name:.80}”."), hint)
    })
}

fn nearest(name: &str) -> Option<&'static Operation> {
    let name = format!("{name:.80}").to_lowercase();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        // People often leave the family out, as in `get_item_detail`.
        let member = known.split_once('.').map_or(known.as_str(), |(_, member)| member);
        strsim::normalized_damerau_levenshtein(&name, &known)
            .max(0.9 * strsim::normalized_damerau_levenshtein(&name, member))
    };
    all()
        .flat_map(|operation| operation.spellings().map(move |known| (known, operation)))
        .map(|(known, operation)| (likeness(known), operation))
        .filter(|(likeness, _)| *likeness >= LIKELY_TYPO)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, operation)| operation)
}
