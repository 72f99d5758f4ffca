//! Finds the ids that a host issued in its answers.

use carrel_common::{
    api::TypedHandle,
    catalog::{self, Dialect, Handle, Operation, Role, Shows},
};
use carrel_model::{RENEWED_FROM, Ref, USER_LIBRARY};
use serde_json::{Value, json};

/// Beside a handle that an operation has just made: that operation's name.
const FROM: &str = "madeBy";

/// The role of an operation that a record names.
pub fn role_of(name: &str) -> Role {
    catalog::find(name).map_or(Role::Ordinary, |operation| operation.role)
}

/// The role of the operation that made a handle, from what was stored beside it.
pub fn made_by(about: &Value) -> Role {
    about[FROM].as_str().map_or(Role::Ordinary, role_of)
}

/// Whether the host makes such ids up, so that one value is of one kind only.
pub fn is_issued(handle: Handle) -> bool {
    use Handle::*;
    matches!(
        handle,
        File | Product
            | Submission
            | Queue
            | WorkflowRun
            | SkillRun
            | Event
            | Permission
            | AgentRun
            | AgentRequest
    )
}

/// The handles anywhere in an answer, each with the plain values that stood beside it.
pub fn handles_in(operation: &Operation, input: &Value, data: &Value) -> Vec<(TypedHandle, Value)> {
    // The oldest plugins have only the older name for a run's id.
    let has_old_name = operation.is_in(Dialect::ALL[0])
        && [operation.takes, operation.gives].iter().any(|all| all.contains(&Handle::WorkflowRun));
    // Each value comes with the nearest item or attachment that it lies in.
    let (mut found, mut left) = (Vec::new(), std::collections::VecDeque::from([(data, None)]));
    while let Some((value, within)) = left.pop_front() {
        let within = Ref::of(value).map(|_| value).or(within);
        left.extend(value.as_array().into_iter().flatten().map(|value| (value, within)));
        let Some(object) = value.as_object() else { continue };
        let is_plain = |value: &Value| !(value.is_object() || value.is_array());
        left.extend(object.values().filter(|value| !is_plain(value)).map(|value| (value, within)));
        for (name, value) in object {
            let is_old_name = name == "runId" && has_old_name;
            let handle = Handle::from_key(if is_old_name { "workflowRunId" } else { name });
            if let (Some(handle), Some(value)) =
                (handle.filter(|it| is_issued(*it)), value.as_str())
                && !value.is_empty()
            {
                let beside = object.iter().filter(|(_, value)| is_plain(value));
                let mut about = beside.map(|(name, value)| (name.clone(), value.clone())).collect();
                note_origin(&mut about, handle, operation, input, within);
                found.push((TypedHandle { kind: handle.key().into(), value: value.into() }, about));
            }
        }
    }
    if operation.dialects.is_empty() && operation.shows == Shows::Records {
        found.extend(attachments_in(data));
    }
    // The outermost mention says most about a handle, and the last one stored wins.
    found.reverse();
    found
}

/// In Carrel's own records an attachment's file has no handle but its `LIBRARY:KEY`.
fn attachments_in(data: &Value) -> impl Iterator<Item = (TypedHandle, Value)> {
    let items = data["items"].as_array().into_iter().flatten();
    let families = items.flat_map(|item| {
        [item]
            .into_iter()
            .chain(item["children"].as_array().into_iter().flatten())
            .map(move |it| (item, it))
    });
    families.filter_map(|(item, entry)| {
        let library = entry["libraryId"].as_u64().unwrap_or(USER_LIBRARY.into());
        let value = format!("{library}:{}", entry["key"].as_str()?);
        let about = json!({
            "sourceKind": "zotero-attachment", "displayName": entry["filename"].as_str()?,
            "itemTitle": item["title"], "hasFile": true, RENEWED_FROM: value,
        });
        Some((TypedHandle { kind: Handle::File.key().into(), value }, about))
    })
}

fn note_origin(
    about: &mut Value,
    handle: Handle,
    operation: &Operation,
    input: &Value,
    within: Option<&Value>,
) {
    if operation.role == Role::PreparesHandoff || handle == Handle::File {
        about[FROM] = operation.name.into();
    }
    match (handle, input["productId"].as_str(), within.and_then(|it| Some((Ref::of(it)?, it)))) {
        (Handle::AgentRun, ..) if operation.role == Role::PreparesHandoff => {
            about["selection"] = input["selection"].clone()
        }
        (Handle::File, Some(product), _) => {
            let asset = input["assetId"].as_str().map(|asset| format!("/{asset}"));
            about[RENEWED_FROM] = format!("{product}{}", asset.unwrap_or_default()).into();
        }
        (Handle::File, None, Some((attachment, entry)))
            if about["sourceKind"] == "zotero-attachment" =>
        {
            about[RENEWED_FROM] = attachment.to_string().into();
            about["itemTitle"] =
                entry["parent"]["title"].as_str().or(entry["title"].as_str()).into();
        }
        _ => {}
    }
}
