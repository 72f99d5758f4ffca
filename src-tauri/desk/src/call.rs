//! Runs a catalog operation for an agent, according to its effect.

use carrel_common::{
    Category, Error, Result,
    api::Called,
    catalog::{self, Effect, Handle, Method, Operation, Request, Route},
};
use serde_json::{Value, json, value::to_raw_value};

use crate::{
    Caller, Desk,
    bridge::{Bridge, Lookup, Outgoing, all_pages},
    ids,
    review::{Action, permanent_removal},
    tasks::Answer,
};

impl Desk {
    pub async fn call(
        &self,
        caller: &Caller,
        name: &str,
        input: Value,
        all: bool,
    ) -> Result<Called> {
        let operation = catalog::find(name)?;
        let input = with_safe_reference(operation, input)?;
        self.check_handles(operation, &input)?;
        match operation.effect_for(&input) {
            Effect::Refused => Err(permanent_removal(operation.name)),
            Effect::Mutation => {
                self.called(self.mutate(caller, operation.name, &input, None).await)
            }
            Effect::Held => {
                let Request { method, path, body } = operation.request(&input)?;
                let action = Action {
                    operation: Some(operation.name.into()),
                    method: method.to_string(),
                    path,
                    body,
                    remote: false,
                    facts: Vec::new(),
                };
                self.called(self.hold(caller, action, Some((operation, &input)), None).await)
            }
            Effect::Read | Effect::Harmless if operation.name.starts_with("file.") => {
                Err(Error::new(
                    Category::Usage,
                    "file_operation",
                    format!("{} carries a file, not JSON.", operation.name),
                    "Use `carrel download` or `carrel upload`.",
                ))
            }
            Effect::Read | Effect::Harmless => {
                let data = self.pass(operation, &input, all).await;
                let text = data.as_ref().map_err(Error::clone);
                let text = text.and_then(|data| to_raw_value(data).map_err(Error::internal));
                let answer = data.map_or_else(Answer::Failure, Answer::Data);
                self.observe(caller, operation, input, answer);
                text.map(Called::Data)
            }
        }
    }

    fn called(&self, proposal: Result<String>) -> Result<Called> {
        Ok(Called::Proposed(Box::new(self.report(&*self.ledger.proposal(&proposal?)?)?)))
    }

    /// Proposes one mutation. `name` is `mutation.execute` where the input names the mutation itself.
    pub async fn mutate(
        &self,
        caller: &Caller,
        name: &str,
        input: &Value,
        operation_id: Option<&str>,
    ) -> Result<String> {
        let mut change = input.clone();
        if let Some(change) = change.as_object_mut().filter(|_| name != "mutation.execute") {
            change.insert("operation".into(), name.into());
        }
        self.propose(
            caller,
            &json!({"changes": [change]}),
            input["operationId"].as_str().or(operation_id),
        )
        .await
    }

    /// Sends an operation that needs no review, and answers its payload.
    pub(crate) async fn pass(
        &self,
        operation: &Operation,
        input: &Value,
        all: bool,
    ) -> Result<Value> {
        let bridge = &self.connections.active().bridge;
        let fetch = |input| async move { send(bridge, operation, &input).await };
        let mut data = if all {
            all_pages(operation, input, fetch).await?
        } else {
            fetch(input.clone()).await?
        };
        // Hosts answer null for a missing item, and an empty list for one whose library is not loaded.
        let says_nothing = data.is_null() || data.as_array().is_some_and(Vec::is_empty);
        if says_nothing && operation.name.starts_with("library.get_item_") {
            bridge.item(&Lookup::parse(input)?).await?;
        }
        if operation.name.starts_with("bridge.") {
            crate::gateway::hide_token(&mut data);
        }
        Ok(data)
    }
}

pub async fn send(bridge: &Bridge, operation: &Operation, input: &Value) -> Result<Value> {
    let Request { method, path, body } = operation.request(input)?;
    let method = if method == Method::Get { reqwest::Method::GET } else { reqwest::Method::POST };
    let mut request = Outgoing::new(method, path, body.as_ref());
    if operation.effect == Effect::Harmless {
        request = request.with_operation_id(&ids::new("carrel"));
    }
    let reply = Bridge::reply(bridge.open(&request).await?).await?;
    if let Route::Http { .. } = operation.route {
        return reply.result();
    }
    let data = reply.data()?;
    if data["ok"] == false {
        let said = data["error"]["message"]
            .as_str()
            .or(data["diagnostics"][0]["message"].as_str())
            .unwrap_or("the details say why");
        let message = format!("Zotero could not do {}: {said}", operation.name);
        return Err(Error::new(Category::Capability, "host_refused", message, "Check the input.")
            .with_details(data));
    }
    Ok(data)
}

/// Lets a read of one item name it in any of the ways that a proposal can.
fn with_safe_reference(operation: &Operation, input: Value) -> Result<Value> {
    let reads_one = operation.name.starts_with("library.")
        && matches!(operation.takes.first(), Some(Handle::Item | Handle::Note));
    let mut rest = match input {
        Value::Null => return Ok(json!({})),
        Value::Object(rest) if reads_one => rest,
        bare if reads_one => return Ok(Lookup::parse(&bare)?.input()),
        other => return Ok(other),
    };
    // Hosts find nothing under a key in lower case, with spaces around it, or given as a number.
    if let Some(key) = rest.get_mut("key").filter(|key| key.is_string() || key.is_number()) {
        let text = key.as_str().map_or_else(|| key.to_string(), |text| text.trim().to_owned());
        *key = json!(if text.len() == 8 { text.to_ascii_uppercase() } else { text });
    }
    let scoped_key = rest.get("key").and_then(Value::as_str).is_some_and(|key| key.len() > 8);
    let named = ["item", "note", "ref"]
        .into_iter()
        .chain(scoped_key.then_some("key"))
        .find_map(|name| rest.shift_remove(name));
    if let Some(Value::Object(reference)) =
        named.as_ref().map(Lookup::parse).transpose()?.map(|lookup| lookup.input())
    {
        // A bare key beside a library of its own keeps that library.
        let bare =
            named.as_ref().and_then(Value::as_str).is_some_and(|text| text.trim().len() == 8);
        rest.extend(
            reference
                .into_iter()
                .filter(|(name, _)| !(bare && name == "libraryId" && rest.contains_key(name)))
                .collect::<Vec<_>>(),
        );
    }
    Ok(rest.into())
}
