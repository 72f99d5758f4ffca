//! Agents' reads of the library, the same on every host.
//!
//! `own` has Carrel's reads, `older` the plugin's as served from Carrel Bridge, and `relay` passes
//! the rest on to Zotero Agents.

mod ask;
mod fit;
mod older;
mod own;
mod page;
mod relay;

use carrel_common::{
    Category, Error, Result,
    catalog::{Operation, Reach, Route, Served},
};
use carrel_hosts::{Host, needs_bridge, needs_plugin, plugin::all_pages};
use serde_json::Value;

use crate::ask::Ask;
pub use crate::{older::attachment_of, relay::hide_token};

pub fn reach(host: &dyn Host) -> Reach {
    let about = host.about();
    Reach { has_bridge: about.has_bridge, dialect: about.dialect }
}

/// Whether a stock tool's request is for Zotero Agents itself, rather than for [`answer_stock`].
pub fn is_relayed(host: &dyn Host, operation: &Operation) -> bool {
    let reach = reach(host);
    let is_unserved = operation.served == Served::Plugin || !reach.has_bridge;
    reach.relays(operation)
        || (reach.dialect.is_some() && is_unserved && !operation.dialects.is_empty())
}

/// Serves an operation that needs no review. With `all` it gives every page, whole. Without, the
/// answer is short enough for an agent, and says what it leaves out.
pub async fn answer(
    host: &dyn Host,
    operation: &'static Operation,
    input: Value,
    all: bool,
) -> Result<Value> {
    let ask = checked(host, operation, input, all)?;
    let mut data = match operation.served {
        _ if operation.route == Route::Mutation => relay::pass(&ask).await?,
        Served::Carrel(_) => return own_answer(&ask).await,
        _ if is_relayed(host, operation) => relay::pass(&ask).await?,
        _ => {
            let (ask, fetch) = (&ask, |input| older::answer(ask.with(input)));
            if all {
                all_pages(operation, &ask.input, fetch).await?
            } else {
                fit::smaller_page(operation, &ask.input, fetch).await?
            }
        }
    };
    if !all && fit::cut(&mut data) {
        fit::drop_positions(&mut data);
    }
    Ok(data)
}

/// One page for a stock tool, in the shapes of v1-late, where Zotero Agents cannot give it.
pub async fn answer_stock(
    host: &dyn Host,
    operation: &'static Operation,
    input: Value,
) -> Result<Value> {
    let ask = checked(host, operation, input, false)?;
    if operation.dialects.is_empty() { own_answer(&ask).await } else { older::answer(ask).await }
}

async fn own_answer(ask: &Ask<'_>) -> Result<Value> {
    if !reach(ask.host).can(ask.operation) {
        return Err(needs_bridge(format!("serve {}", ask.operation.name).into()));
    }
    let mut data = own::answer(ask).await?;
    if !ask.all {
        fit::cut(&mut data);
    }
    Ok(data)
}

fn checked<'a>(
    host: &'a dyn Host,
    operation: &'static Operation,
    input: Value,
    all: bool,
) -> Result<Ask<'a>> {
    if operation.role.carries_file() {
        return Err(Error::new(
            Category::Usage,
            "file_operation",
            format!("{} carries a file, not JSON.", operation.name),
            "Use `carrel download` or `carrel upload`.",
        ));
    }
    let dialect = host.about().dialect;
    if operation.served == Served::Plugin && dialect.is_none() {
        return Err(needs_plugin());
    }
    // The host itself checks the dry run of a change.
    let is_dry_run = operation.route == Route::Mutation;
    let input = if is_dry_run { input } else { operation.check(input, dialect)? };
    Ok(Ask { host, operation, input, all })
}
