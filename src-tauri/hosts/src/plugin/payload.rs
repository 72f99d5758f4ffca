//! The data that a note carries beside its text: how it is stored, and its value.

use carrel_common::Result;
use carrel_model::{PayloadKind, Reading, Ref};
use serde_json::{Value, json};

use super::{Plugin, reply::entries};

impl Plugin {
    /// A payload's text, or its JSON indented.
    pub(super) async fn payload(&self, note: &Ref, payload_type: &str) -> Result<Reading> {
        let mut input = json!(note);
        let listed = self.read_all("library.list_note_payloads", input.clone()).await?;
        let Some(entry) =
            entries(&listed, &["payloads"]).find(|entry| entry["payloadType"] == payload_type)
        else {
            return Ok(Reading::ABSENT);
        };
        input["payloadType"] = json!(payload_type);
        // The first answer has the whole value in every dialect. Only its rendering comes in chunks.
        let detail = self.read("library.get_note_payload", &input).await?;
        let text = |name: &str| entry[name].as_str().unwrap_or_default().to_owned();
        Ok(decode(&text("format"), &detail).map_or(Reading::Unreadable, |(format, value)| {
            let kind = PayloadKind { note_kind: text("noteKind"), format };
            carrel_model::Value::Payload { kind, text: value }.into()
        }))
    }
}

/// The format that would store the payload again, and its value. Hosts before v2-B keep text inside
/// an object, and do not record that something is JSON: unless its type ends in `-json`, they list
/// it as text and render it as nothing.
fn decode(listed: &str, detail: &Value) -> Option<(String, String)> {
    let value = detail.get("value").or(detail.get("payload"))?;
    let wrapped = listed == "markdown" || value["format"] == "text";
    // Where text would be wrapped, a bare string is JSON.
    let bare = value.as_str().filter(|_| wrapped || detail.get("value").is_some());
    let text = bare.or(value["content"].as_str().filter(|_| wrapped));
    match text.filter(|_| listed != "json") {
        // All that v2-B shows of such JSON. Empty would mean that there is no payload.
        Some("") => None,
        Some(text) => Some((listed.to_owned(), text.to_owned())),
        None => Some(("json".to_owned(), format!("{value:#}"))),
    }
}
