//! Jobs made of texts, and what holds for any of them. The fuzzer uses these too.

use std::sync::Arc;

use carrel_flags::{Surroundings, flag, kind_of};
use carrel_model::{Card, Creator, Edit, Property, Proposal, Ref, Row, Value};
use serde_json::json;

/// One for each set of rules.
pub const FIELDS: [&str; 10] =
    ["title", "creators", "date", "DOI", "ISBN", "ISSN", "url", "pages", "extra", "tag"];
/// With `~` between them.
pub const PIECES: &str = "10.5555/~<i>~</~&#~&amp;~;~\\~_{~ ~ ~, ~|~-~: ~.~/~İ~ß~É~王~年~十~₂~ﬁ~🙂~\u{301}~2019~13~0~99999999999999999999~der ~pH~A~USA~x~%2F~et al~#";

/// Creators are `Family, Given` or one field, with `|` between them. A tag is added or removed.
pub fn row(card: usize, field: &str, old: &str, new: &str) -> Row {
    let creator = |name: &str| match name.split_once(", ") {
        Some((last, first)) => json!({"lastName": last, "firstName": first}),
        None => json!({"name": name}),
    };
    let value = |text: &str| match field {
        "creators" => Value::creators(
            Creator::parse_list(&text.split('|').map(creator).collect()).unwrap_or_default(),
        ),
        _ => Value::text(text),
    };
    let (property, old, new) = match field {
        "creators" => (Property::Creators, value(old), value(new)),
        "tag" if old.len().is_multiple_of(2) => {
            (Property::tag(new), Value::Absent, Value::MANUAL_TAG)
        }
        "tag" => (Property::tag(new), Value::MANUAL_TAG, Value::Absent),
        _ => (Property::field(field), value(old), value(new)),
    };
    let mut row = Row::new(card, Edit::set(property, new));
    row.offer(old.into());
    row
}

pub fn judged(field: &str, changes: &[(&str, &str)]) -> Proposal {
    let rows = changes.iter().enumerate().map(|(n, (old, new))| row(n, field, old, new));
    judged_rows(&vec![""; changes.len()], rows.collect())
}

pub fn judged_rows(titles: &[&str], rows: Vec<Row>) -> Proposal {
    let now = "2026-01-01T00:00:00Z";
    let head = json!({"id": "p", "task": "t", "agent": "a", "connection": "c", "origin": {"kind": "agent"},
        "title": "", "state": "pending", "revision": 0, "fingerprint": "", "created_at": now, "read_at": now,
        "run": {"calls": 0, "sent": 0, "stopping": false}, "tally": {}});
    let card = |n: usize| Card {
        title: titles[n].into(),
        target: Some((&Ref::new(1, format!("K{n:07}"))).into()),
        item_type: "book".into(),
        ..Card::default()
    };
    let all = Vec::from_iter(0..rows.len());
    let mut proposal = Proposal {
        head: serde_json::from_value(head).unwrap(),
        cards: (0..titles.len()).map(card).collect(),
        groups: [].into(),
        rows: rows.into_iter().map(Arc::new).collect(),
    };
    flag(&mut proposal, &all, &Surroundings::default());
    proposal
}

pub fn is_judged_the_same_again(field: &str, changes: &[(&str, &str)]) {
    let mut proposal = judged(field, changes);
    let kinds =
        |it: &Proposal| Vec::from_iter(it.rows.iter().map(|row| kind_of(it.card(row), row)));
    let first = (proposal.rows.clone(), kinds(&proposal));
    flag(&mut proposal, &Vec::from_iter(0..changes.len()), &Surroundings::default());
    assert_eq!(first, (proposal.rows.clone(), kinds(&proposal)), "{field} {changes:?}");
}
