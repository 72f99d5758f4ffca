//! What the handlers share: references, the reading of a body, and refusals.

use std::fmt::Display;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::http::Reply;
use crate::zotero::Zotero;
use crate::{Collection, Item, Library, Request, js};

/// How many objects one request may name.
const MOST_OBJECTS: usize = 10_000;

pub type Answer = Result<Value, Refusal>;

pub struct Refusal {
    status: u16,
    code: &'static str,
    message: String,
}

impl Refusal {
    pub fn new(status: u16, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string() }
    }

    pub fn bad_request(message: impl Display) -> Self {
        Self::new(400, "bad_request", message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(404, "not_found", message)
    }

    pub fn too_large(message: impl Display) -> Self {
        Self::new(413, "too_large", message)
    }

    pub fn failed(message: impl Display) -> Self {
        Self::new(500, "failed", message)
    }

    pub fn reply(self) -> Reply {
        reply(self.status, &json!({"error": {"code": self.code, "message": self.message}}))
    }
}

/// Unlike the plugin's, an answer never holds half a surrogate pair.
pub fn reply(status: u16, body: &Value) -> Reply {
    let headers = vec![("content-type", "application/json".to_owned())];
    Reply { status, headers, body: js::well_formed(&body.to_string()).into() }
}

/// A null member of the body, or of one of a plan's objects, counts as absent.
pub fn parse<T: DeserializeOwned>(request: &Request) -> Result<T, Refusal> {
    let mut body: Map<String, Value> =
        serde_json::from_slice(&request.body).map_err(Refusal::bad_request)?;
    for object in body.get_mut("objects").and_then(Value::as_array_mut).into_iter().flatten() {
        *object = js::defined(object.take());
    }
    serde_json::from_value(js::defined(body.into())).map_err(Refusal::bad_request)
}

pub fn require_few(objects: usize) -> Result<(), Refusal> {
    let refusal = || Refusal::too_large(format!("A request takes {MOST_OBJECTS} objects at most"));
    (objects <= MOST_OBJECTS).then_some(()).ok_or_else(refusal)
}

/// Loads a library that nobody has clicked yet, as each request does.
pub fn load(zotero: &mut Zotero, library_id: u64) -> Result<&Library, Refusal> {
    zotero.memory.unloaded.remove(&library_id);
    let library = zotero.library.shelf(library_id).map(|_| &zotero.library);
    library.ok_or_else(|| Refusal::not_found(format!("There is no library {library_id}")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Empty {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct InLibrary {
    pub library_id: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Ref {
    pub library_id: u64,
    pub key: String,
}

impl Ref {
    pub fn item<'a>(&self, library: &'a Library) -> Result<&'a Item, Refusal> {
        library.item(self.library_id, &self.key).ok_or_else(|| self.missing("item"))
    }

    pub fn collection<'a>(&self, library: &'a Library) -> Result<&'a Collection, Refusal> {
        library.collection(self.library_id, &self.key).ok_or_else(|| self.missing("collection"))
    }

    fn missing(&self, kind: &str) -> Refusal {
        Refusal::not_found(format!("There is no {kind} {}:{}", self.library_id, self.key))
    }
}
