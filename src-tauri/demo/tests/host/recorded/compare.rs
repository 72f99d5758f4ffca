//! Compares an answer, and what was stored, with one recorded exchange.

use carrel_demo::{File, Item, Library, TagKind};
use serde_json::{Value, json};

use super::Replay;
use crate::likeness::same;
use crate::wire::Answer;

pub fn answer(replay: &mut Replay, exchange: &Value, answer: &Answer) -> Result<(), String> {
    let recorded = &exchange["response"];
    same("status", &recorded["status"], &json!(answer.status))?;
    for (name, value) in recorded["headers"].as_object().unwrap() {
        if name != "Content-Length" {
            same(name, value, &json!(answer.header(name)))?;
        }
    }
    // HTTP forbids the body that the plugin sends after HEAD.
    if exchange["request"]["method"] == "HEAD" {
        return Ok(());
    }
    same("length", &json!(answer.body.len().to_string()), &json!(answer.header("content-length")))?;
    match &recorded["body"] {
        raw @ Value::String(_) => {
            same("raw body", raw, &json!(String::from_utf8_lossy(&answer.body)))
        }
        body if body["$binary"].is_object() => {
            let digest = &File::new(answer.body.clone()).sha256()["sha256:".len()..].to_owned();
            same("digest", &body["$binary"]["sha256"], &json!(digest))
        }
        body => {
            let (mut recorded, mut ours) = (body.clone(), answer.json());
            narrow(exchange["name"].as_str().unwrap(), &mut recorded, &mut ours);
            replay.likeness.check(&recorded, ours, &replay.host)
        }
    }
}

/// Some answers have parts that the demo does not give, and are compared without them.
fn narrow(name: &str, recorded: &mut Value, ours: &mut Value) {
    match name {
        // The capabilities that are served, without upstream's prose and schemas.
        "manifest" => {
            let served = ours["result"]["capabilities"].as_array().unwrap().clone();
            assert_eq!(served.len(), 25);
            for body in [recorded, ours] {
                let all = body["result"]["capabilities"].take();
                let outline = served.iter().map(|entry| {
                    let found = all.as_array().unwrap().iter().find(|c| c["name"] == entry["name"]);
                    let c = found.unwrap();
                    json!([
                        c["name"],
                        c["category"],
                        c["approval"],
                        c["input"]["type"],
                        c["input"]["required"]
                    ])
                });
                body["result"]["capabilities"] = outline.collect();
            }
        }
        "library_index.get.with-input" => {
            let data = recorded["result"]["data"].as_object_mut().unwrap();
            data.retain(|member, _| member != "topics" && member != "registry");
        }
        _ if name.starts_with("reference_index.") => {
            let data = &mut recorded["result"]["data"];
            data.as_object_mut().unwrap().shift_remove("diagnostics");
            let of_artifacts =
                ["artifacts", "artifactCoverage", "diagnostics", "facets", "row_hash"];
            for row in data["rows"].as_array_mut().unwrap() {
                row.as_object_mut().unwrap().retain(|member, _| !of_artifacts.contains(&&**member));
            }
        }
        _ => {}
    }
}

fn first_target<'a>(library: &'a Library, input: &Value) -> &'a Item {
    let aliases = [&input["targets"][0], &input["target"], &input["note"]];
    let target = aliases.into_iter().find(|target| !target.is_null()).unwrap();
    let key = target.as_str().or(target["key"].as_str()).unwrap();
    library.item(target["libraryId"].as_u64().unwrap_or(1), key).unwrap()
}

/// Checks the recording's view of what Zotero saved, which reads do not always show.
pub fn stored(library: &Library, exchange: &Value) -> Result<(), String> {
    let Some(stored) = exchange["stored"].as_object() else { return Ok(()) };
    let item = first_target(library, &exchange["request"]["body"]["input"]);
    stored.iter().try_for_each(|(name, recorded)| {
        let mut recorded = recorded.clone();
        let ours = match name.as_str() {
            "itemType" => json!(item.item_type),
            "deleted" => json!(item.trashed.then_some(true)),
            "creators" => {
                recorded =
                    recorded.as_array().unwrap().iter().map(|c| c["lastName"].clone()).collect();
                item.creators.iter().map(|creator| json!(creator.last_name)).collect()
            }
            "tags" => {
                let tags = recorded.as_array().unwrap().iter();
                recorded =
                    tags.map(|tag| (tag["tag"].as_str().unwrap(), tag["type"] == 1)).collect();
                let automatic = |tag| item.tags.kind(tag) == Some(TagKind::Automatic);
                item.tags.names().map(|tag| (tag, automatic(tag))).collect()
            }
            "note" => abbreviated(&item.note, &recorded),
            _ => item.fields.get(name).map_or(Value::Null, |value| abbreviated(value, &recorded)),
        };
        same(&format!("stored {name}"), &recorded, &ours)
    })
}

/// `value` as the recording would write it: a long one as `start..[length]..end`.
fn abbreviated(value: &str, recorded: &Value) -> Value {
    let gap = format!("..[{}]..", value.encode_utf16().count());
    match recorded.as_str().and_then(|recorded| recorded.split_once(&gap)) {
        Some((start, end)) if value.starts_with(start) && value.ends_with(end) => recorded.clone(),
        _ => json!(value),
    }
}
