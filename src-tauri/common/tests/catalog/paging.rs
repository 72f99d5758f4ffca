//! Following pages and chunks in each dialect's shape.

use carrel_common::catalog::find;
use serde_json::{Value, json};

fn follow(name: &str, mut input: Value, host: impl Fn(&Value) -> Value) -> Value {
    let operation = find(name).unwrap();
    let mut whole = Value::Null;
    for _ in 0..200 {
        let page = host(&input);
        let next = operation.next_input(&input, &page);
        operation.merge(&mut whole, page);
        let Some(next) = next else { return whole };
        input = next;
    }
    panic!("{name} never ends");
}

fn offset(cursor: &Value) -> usize {
    cursor.to_string().trim_matches('"').parse().unwrap_or(0)
}

/// The numbers below `total` from `cursor` on, three at a time, and how to continue.
fn page(cursor: &Value, total: usize) -> (Vec<usize>, Value) {
    let (start, end) = (offset(cursor), total.min(offset(cursor) + 3));
    let next = if end < total { end.to_string() } else { String::new() };
    let rest = json!({"nextCursor": next, "hasMore": end < total, "returned": end - start});
    ((start..end).collect(), rest)
}

#[test]
fn rows_are_joined_and_other_lists_are_not() {
    for total in 0..8 {
        let whole = follow("library.readiness_audit", json!({"tag": "a"}), |input| {
            assert_eq!(input["tag"], "a");
            let (rows, mut answer) = page(&input["cursor"], total);
            answer["items"] = json!(rows);
            answer["checks"] = json!(["pdf"]);
            answer
        });
        let items: Vec<_> = (0..total).collect();
        let expected = json!({
            "items": items, "checks": ["pdf"], "nextCursor": "", "hasMore": false, "returned": total
        });
        assert_eq!(whole, expected);
    }
}

#[test]
fn bare_arrays_of_notes_are_followed_by_offset() {
    for (total, limit) in [(0, 50), (49, 50), (50, 50), (120, 500), (7, 2)] {
        let whole = follow("library.get_item_notes", json!({"limit": limit}), |input| {
            (0..total).skip(offset(&input["cursor"])).take(limit.min(50)).collect()
        });
        assert_eq!(whole, (0..total).collect::<Value>());
    }
}

#[test]
fn nested_and_snake_case_cursors_are_followed() {
    let product = follow("workflow_products.get", json!({}), |input| {
        let (rows, rest) = page(&input["cursor"], 5);
        json!({"product": {"assets": rows}, "pagination": {"assets": rest}})
    });
    assert_eq!(product["product"]["assets"], json!([0, 1, 2, 3, 4]));
    let index = follow("reference_index.get", Value::Null, |input| {
        let (rows, rest) = page(&input["cursor"], 4);
        json!({"rows": rows, "next_cursor": rest["nextCursor"], "has_more": rest["hasMore"]})
    });
    assert_eq!(index["rows"], json!([0, 1, 2, 3]));
}

#[test]
fn sections_of_different_lengths_are_each_read_once() {
    let graph = follow("citation_graph.get_overview", json!({}), |input| {
        let (nodes, edges) = (page(&input["nodeCursor"], 4), page(&input["edgeCursor"], 10));
        json!({"nodes": nodes.0, "edges": edges.0, "pagination": {"nodes": nodes.1, "edges": edges.1}})
    });
    assert_eq!(graph["nodes"], (0..4).collect::<Value>());
    assert_eq!(graph["edges"], (0..10).collect::<Value>());
}

#[test]
fn chunks_of_text_are_joined() {
    let note =
        follow("library.get_note_detail", json!({}), |input| match offset(&input["offset"]) {
            0 => json!({"content": "苔🌱", "offset": 0, "nextOffset": 3, "hasMore": true}),
            _ => json!({"content": "!", "offset": 3, "nextOffset": 4, "hasMore": false}),
        });
    assert_eq!(note, json!({"content": "苔🌱!", "offset": 0, "nextOffset": 4, "hasMore": false}));
}

#[test]
fn a_position_that_does_not_advance_ends_the_walk() {
    for (name, input, mut page) in [
        ("library.list_items", json!({"cursor": "abc"}), json!({"nextCursor": "abc"})),
        ("library.list_items", json!({"cursor": 20}), json!({"nextCursor": "20"})),
        ("library.list_items", json!({"cursor": "20"}), json!({"nextCursor": "10"})),
        ("library.list_items", json!({}), json!({"nextCursor": ""})),
        ("library.get_note_detail", json!({}), json!({"nextOffset": 0})),
        ("notification.list", json!({"sinceEventId": "e"}), json!({"nextSinceEventId": "e"})),
    ] {
        page["hasMore"] = json!(true);
        assert_eq!(find(name).unwrap().next_input(&input, &page), None, "{input} {page}");
    }
}
