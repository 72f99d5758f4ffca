//! Turns a change's `find` into its `items`, so that an agent need not read and repeat the keys.

use carrel_common::{
    Error, Result,
    api::{Called, Request},
    catalog,
};
use serde_json::{Value, json};

use crate::app::App;

/// Inputs that do not narrow a search.
const NO_CONDITION: [&str; 5] = ["libraryId", "subcollections", "sort", "fields", "format"];

pub fn fill(change: &mut Value, find: Value, app: &App) -> Result<()> {
    let operation = catalog::find("library.find")?;
    let mut input = operation.check(find, None)?;
    let narrows = |(name, value): (&String, &Value)| {
        let is_blank = value.as_str().is_some_and(|it| it.trim().is_empty());
        !NO_CONDITION.contains(&name.as_str())
            && !is_blank
            && ![json!([]), json!({})].contains(value)
    };
    if !change["items"].is_null() {
        return Err(refuse("Give items or find, not both."));
    }
    if !input.as_object().into_iter().flatten().any(narrows) {
        return Err(refuse(
            "find has no condition. For the whole library, write \"trashed\": false.",
        ));
    }
    let limit = input["limit"].as_u64().and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX);
    input["fields"] = json!(["key"]);
    let request = Request::Call { operation: operation.name.into(), input, all: true };
    let Called::Data(found) = app.ask(&request)? else {
        return Err(Error::internal("a read was held"));
    };
    let found: Value = serde_json::from_str(found.get()).map_err(Error::internal)?;
    let items: Vec<_> = found["items"].as_array().into_iter().flatten().take(limit).collect();
    if items.is_empty() {
        let remarks = found["remarks"].as_array().into_iter().flatten().filter_map(Value::as_str);
        return Err(refuse(
            &["find matches no item."].into_iter().chain(remarks).collect::<Vec<_>>().join(" "),
        ));
    }
    // A bare key would follow the change's own `libraryId`.
    let named =
        |it: &&Value| json!({"libraryId": it["libraryId"].as_u64().unwrap_or(1), "key": it["key"]});
    change["items"] = items.iter().map(named).collect();
    Ok(())
}

fn refuse(message: &str) -> Error {
    let hint = r#"find takes the input of library.find, such as {"collection": "Thesis"}."#;
    Error::invalid("invalid_change", message, hint)
}
