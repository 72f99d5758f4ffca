//! Follows an answer through all of its pages or chunks.

use carrel_common::{Error, Result, catalog::Operation, text};
use serde_json::Value;

/// Every page is held in memory, so it stops here.
const MAX_PAGES: usize = 5_000;

pub async fn all_pages<Page: Future<Output = Result<Value>>>(
    operation: &Operation,
    input: &Value,
    fetch: impl Fn(Value) -> Page,
) -> Result<Value> {
    let mut all = fetch(input.clone()).await?;
    let mut next = operation.next_input(input, &all);
    let length = all["totalChars"].clone();
    for _ in 1..MAX_PAGES {
        let Some(input) = next.take() else { break };
        let page = fetch(input.clone()).await?;
        // Chunks of two versions would join into a text that never existed.
        if page["totalChars"] != length {
            return Err(Error::invalid(
                "changed_while_read",
                text!("host-note-changed-while-carrel"),
                text!("host-try-again"),
            ));
        }
        next = operation.next_input(&input, &page);
        operation.merge(&mut all, page);
    }
    if next.is_some() {
        return Err(Error::invalid(
            "too_many_pages",
            text!("host-all-follows-pages-most", n = MAX_PAGES),
            text!("host-raise-limit-input-narrow"),
        ));
    }
    Ok(all)
}
