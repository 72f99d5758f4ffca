//! Carrel's own reads, built on the `Host` trait.

mod annotations;
mod cite;
mod conditions;
mod duplicates;
mod fields;
mod find;
mod fold;
mod get;
mod lists;
mod passages;
mod record;
mod scope;
mod text;

use carrel_common::{Error, Result};
use serde_json::Value;

use crate::ask::Ask;

pub async fn answer(ask: &Ask<'_>) -> Result<Value> {
    match ask.operation.name {
        "library.find" => find::answer(ask).await,
        "library.get" => get::answer(ask).await,
        "library.read_text" => text::answer(ask).await,
        "library.list_annotations" => annotations::answer(ask).await,
        "library.list_collections" => lists::collections(ask).await,
        "library.list_tags" => lists::tags(ask).await,
        "library.list_libraries" => lists::libraries(ask).await,
        "library.find_duplicates" => duplicates::answer(ask).await,
        "library.cite" => cite::answer(ask).await,
        name => Err(Error::internal(format!("nothing serves {name}"))),
    }
}
