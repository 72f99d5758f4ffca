//! A few of the plugin's derived reads. They cover My Library alone, and report most failures
//! inside HTTP 200. Only their empty forms were seen on a real Zotero.

pub mod artifacts;
pub mod graph;
pub mod index;
pub mod topics;

use serde_json::{Value, json};

use crate::library::normalise;
use crate::{Item, js};

fn paper_ref(paper: &Item) -> String {
    format!("{}:{}", paper.library_id, paper.key)
}

fn brief(paper: &Item) -> Value {
    json!({
        "paper_ref": paper_ref(paper), "item_key": paper.key, "title": paper.display_title(),
        "year": normalise::year(paper.base_field("date")),
    })
}

/// The papers that an input names, under any of four spellings, sorted.
fn requested_refs(input: &Value) -> Vec<String> {
    let given =
        ["paper_refs", "paperRefs", "paper_ref", "paperRef"].map(|name| js::string(&input[name]));
    let given = given.iter().flat_map(|list| list.split(',')).filter(|name| !name.is_empty());
    given.map(str::to_owned).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The rows that an offset cursor asks for, and the members that describe that page.
fn page<'a, T>(rows: &'a [T], input: &Value) -> (&'a [T], Value) {
    let (cursor, limit) = (js::count(&input["cursor"]), js::limit(&input["limit"], 100, 250));
    let rest = rows.get(cursor..).unwrap_or_default();
    let (page, more) = (&rest[..limit.min(rest.len())], rest.len() > limit);
    let members = json!({
        "cursor": cursor.to_string(), "has_more": more, "returned": page.len(), "limit": limit,
        "next_cursor": if more { (cursor + limit).to_string() } else { String::new() },
    });
    (page, members)
}
