//! Keeps an answer within what an agent's client takes.

use std::io;

use carrel_common::{
    Result,
    catalog::{Effect, Operation, Paging},
};
use serde_json::{Map, Value, json};

/// In bytes of JSON. With its envelope an answer stays under 30,000 characters.
const LONGEST: usize = 29_000;
/// What is left of that for rows and text, beside remarks and positions.
pub const ROOM: usize = 27_000;
/// A smaller share of the room would hold nothing of use.
const LEAST: usize = 80;
const RETRIES: usize = 3;

pub fn size(value: &Value) -> usize {
    struct Counter(usize);
    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).map_or(usize::MAX, |()| counter.0)
}

/// The longest start of `text` that takes at most `room` bytes as JSON.
pub fn start(text: &str, room: usize) -> &str {
    let mut used = 0;
    let is_past = |(_, c): &(usize, char)| {
        used += match c {
            '"' | '\\' | '\n' | '\r' | '\t' => 2,
            ..' ' => 6,
            _ => c.len_utf8(),
        };
        used > room
    };
    &text[..text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)]
}

/// Adds a sentence for the agent to an answer, once.
pub fn remark(data: &mut Value, words: impl Into<String>) {
    let (Some(data), words) = (data.as_object_mut(), Value::String(words.into())) else { return };
    if let Value::Array(all) = data.entry("remarks").or_insert(json!([]))
        && !all.contains(&words)
    {
        all.push(words);
    }
}

/// Asks for less until a page fits, so that its own cursor still leads to what follows.
pub async fn smaller_page<Page: Future<Output = Result<Value>>>(
    operation: &Operation,
    input: &Value,
    fetch: impl Fn(Value) -> Page,
) -> Result<Value> {
    let (mut input, mut page) = (input.clone(), fetch(input.clone()).await?);
    let (dial, usual) = match operation.paging {
        // A bare list cannot say that more follows.
        _ if operation.effect != Effect::Read || !page.is_object() => return Ok(page),
        Paging::None => return Ok(page),
        Paging::Text(_) => ("maxChars", 8_000),
        _ => ("limit", page["returned"].as_u64().unwrap_or(100)),
    };
    let mut amount = input[dial].as_u64().map_or(usual, |asked| asked.min(2 * usual));
    for _ in 0..RETRIES {
        let length = size(&page);
        if length <= LONGEST || amount <= 1 {
            break;
        }
        amount = (amount.min(page["returned"].as_u64().unwrap_or(amount)) * ROOM as u64
            / length as u64)
            .max(1);
        input[dial] = amount.into();
        page = fetch(input.clone()).await?;
        remark(&mut page, format!("Cut to fit with {dial} {amount}. The next page has the rest."));
    }
    Ok(page)
}

/// Cuts what is still too long, and says so. Answers whether it did.
pub fn cut(data: &mut Value) -> bool {
    let length = size(data);
    if length <= LONGEST {
        return false;
    }
    if !data.is_object() {
        let name = if data.is_array() { "items" } else { "text" };
        *data = json!({name: data.take()});
    }
    shrink(data, ROOM);
    data["truncated"] = true.into();
    let how = "Ask for less, or for all of it with `all` (--all).";
    remark(data, format!("Cut from {length} bytes: long texts and lists end early. {how}"));
    true
}

/// A host's positions would lead past what was cut.
pub fn drop_positions(data: &mut Value) {
    let is_position = |name: &str| name.starts_with("next") || name == "pagination";
    data.as_object_mut().into_iter().for_each(|data| data.retain(|name, _| !is_position(name)));
}

fn shrink(value: &mut Value, room: usize) {
    if size(value) <= room {
        return;
    }
    match value {
        Value::String(text) => *text = format!("{}…", start(text, room.saturating_sub(5))),
        Value::Array(all) => {
            let mut used = 1;
            let fitting = all.iter().take_while(|entry| {
                used += size(entry) + 1;
                used <= room
            });
            all.truncate(fitting.count().max(1));
            all.iter_mut().take(1).for_each(|first| shrink(first, room.saturating_sub(2)));
            if size(value) > room {
                *value = json!([]);
            }
        }
        Value::Object(members) => share(members, room.saturating_sub(2)),
        _ => {}
    }
}

/// Short members stay whole, and the long ones share what they leave.
fn share(members: &mut Map<String, Value>, mut room: usize) {
    let mut by_size: Vec<_> = members.iter().map(|(name, it)| (size(it), name.clone())).collect();
    by_size.sort();
    let mut dropped = std::collections::HashSet::new();
    for (done, (_, name)) in by_size.iter().enumerate() {
        let (value, label) = (&mut members[name], size(&json!(name)) + 2);
        shrink(value, (room / (by_size.len() - done)).saturating_sub(label).max(LEAST));
        match room.checked_sub(size(value) + label) {
            Some(left) => room = left,
            None => drop(dropped.insert(name)),
        }
    }
    members.retain(|name, _| !dropped.contains(name));
}
