//! The data that a note carries beside its text: how it is stored, and its value.

use carrel_common::{Result, api::Reading};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Bridge, Ref, read::entries};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PayloadKind {
    pub payload_type: String,
    pub note_kind: String,
    /// `json`, `markdown` or `text`.
    pub format: String,
}

impl PayloadKind {
    /// What to send for a row's text.
    pub fn value_of(&self, text: &str) -> Result<Value> {
        if self.format == "json" {
            carrel_common::text::parse_json(text.as_bytes())
        } else {
            Ok(json!(text))
        }
    }
}

impl Bridge {
    /// How the note's payload of this type is stored, if it has one.
    pub async fn payload_kind(
        &self,
        note: &Ref,
        payload_type: &str,
    ) -> Result<Option<PayloadKind>> {
        Ok(self.stored_payload(note, payload_type).await?.map(|(kind, _)| kind))
    }

    /// A payload's text, or its JSON indented.
    pub async fn payload(&self, note: &Ref, payload_type: &str) -> Result<Reading> {
        let stored = self.stored_payload(note, payload_type).await?;
        Ok(stored.map_or(Reading::Known(String::new()), |(_, reading)| reading))
    }

    async fn stored_payload(
        &self,
        note: &Ref,
        payload_type: &str,
    ) -> Result<Option<(PayloadKind, Reading)>> {
        let mut input = json!(note);
        let listed = self.read_all("library.list_note_payloads", input.clone()).await?;
        let Some(entry) =
            entries(&listed, &["payloads"]).find(|entry| entry["payloadType"] == payload_type)
        else {
            return Ok(None);
        };
        input["payloadType"] = json!(payload_type);
        // The first answer has the whole value in every dialect. Only its rendering comes in chunks.
        let detail = self.read("library.get_note_payload", &input).await?;
        let text = |name: &str| entry[name].as_str().unwrap_or_default().to_owned();
        let (format, reading) = decode(&text("format"), &detail);
        let kind =
            PayloadKind { payload_type: text("payloadType"), note_kind: text("noteKind"), format };
        Ok(Some((kind, reading)))
    }
}

/// The format that would store the payload again, and its value. Hosts before v2-B keep text inside
/// an object, and do not record that something is JSON: unless its type ends in `-json`, they list
/// it as text and render it as nothing.
fn decode(listed: &str, detail: &Value) -> (String, Reading) {
    let Some(value) = detail.get("value").or(detail.get("payload")) else {
        return (listed.to_owned(), Reading::Unreadable);
    };
    let wrapped = listed == "markdown" || value["format"] == "text";
    // Where text would be wrapped, a bare string is JSON.
    let bare = value.as_str().filter(|_| wrapped || detail.get("value").is_some());
    let text = bare.or(value["content"].as_str().filter(|_| wrapped));
    match text.filter(|_| listed != "json") {
        // All that v2-B shows of such JSON. Empty would mean that there is no payload.
        Some("") => (listed.to_owned(), Reading::Unreadable),
        Some(text) => (listed.to_owned(), Reading::Known(text.to_owned())),
        None => ("json".to_owned(), Reading::Known(format!("{value:#}"))),
    }
}
