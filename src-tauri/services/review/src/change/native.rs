//! v2-B's own mutations, where they cannot be made as edits. Each is shown by its dry run.

use carrel_common::{
    Error, Result, Text,
    catalog::{Dialect, Operation},
    text,
};
use carrel_hosts::{Host, Kind, Wants, needs_plugin};
use carrel_model::{
    Card, Edit, Flag, Footprint, HeldRequest, LabelledText, Lookup, Object, Property, Target,
    labels::label, words,
};
use serde_json::{Value, json};

use super::{
    item_type::displaced,
    step::{Context, Step, asking},
};
use crate::job::{Job, Reference};

/// A longer list of items ends in a count of the rest.
const ITEMS_NAMED: usize = 25;

/// `None` for an operation that v2-B does not have.
pub fn parse(operation: &'static Operation, input: Value, context: &mut Context) -> Option<Step> {
    // These two destroy what the dry run does not mention.
    let guarded = ["targetItemType", "source"].iter().any(|key| input.get(key).is_some());
    let item =
        ["itemRef", "attachmentRef"].iter().find_map(|key| input.get(key)).filter(|_| guarded);
    let item =
        item.and_then(|item| Reference::parse(Kind::Item, item, carrel_model::USER_LIBRARY).ok());
    item.iter().for_each(|item| context.needs.object(item, &super::step::with_family()));
    let step = asking(move |job| {
        Box::pin(async move {
            let host = job.host.clone();
            let plan = host
                .plugin()
                .ok_or_else(needs_plugin)?
                .dry_run(operation.name, input.clone())
                .await?;
            let body = json!({"capability": operation.name, "input": input});
            let mut request =
                HeldRequest::new(Some(operation), "POST".into(), "/call".into(), Some(body));
            request.facts = facts(&*host, &plan).await;
            match item {
                Some(item) => add_guarded(
                    job,
                    &*job.live(&item)?,
                    request,
                    input["targetItemType"].as_str(),
                    &input,
                ),
                None => job
                    .add_alone(Card::titled(&request.summary), Edit::Operation(request.into()))
                    .map(drop),
            }
        })
    });
    step.ok().filter(|_| operation.is_in(Dialect::V2B))
}

/// The row starts unticked, names what would be lost, and is stale if its item changes before it is sent.
fn add_guarded(
    job: &mut Job,
    item: &Object,
    mut request: HeldRequest,
    new_type: Option<&str>,
    input: &Value,
) -> Result<()> {
    let host = job.host.clone();
    let lost = new_type
        .map(|it| displaced(host.schema(), item, it))
        .unwrap_or_default()
        .into_iter()
        .filter(|(.., heir)| heir.is_none());
    let mut lost: Vec<_> =
        lost.map(|(property, value, _)| (property.label(), value.as_str())).collect();
    if input["incompatibleData"] == "move_to_extra"
        && !lost.is_empty()
        && !item.field("extra").is_empty()
    {
        lost.push((Property::field("extra").label(), item.field("extra")));
    }
    let warning = match new_type {
        None => text!("caution-file-replaced"),
        Some(_) if lost.is_empty() => text!("caution-type-unforeseeable"),
        Some(_) => text!(
            "caution-type-drops",
            fields = words::list(&Vec::from_iter(lost.iter().map(|(label, _)| label.clone())))
        ),
    };
    let facts = lost
        .into_iter()
        .map(|(label, text)| LabelledText { label: text!("row-lost", label), text: text.into() });
    request.facts.extend(facts);
    let footprint = Footprint::of(&job.library, &item.target);
    let row = job.add_alone(Card::of(item, &job.now), Edit::Operation(request.into()))?;
    (row.ticked, row.footprint) = (false, Some(footprint));
    row.warn(Flag::LosesContent, warning);
    Ok(())
}

/// Edits where the host can make them, and else its own operation.
pub fn or_native(own: Result<Step>, native: Option<Step>) -> Result<Step> {
    let Some(native) = native else { return own };
    let lacks = |error: &Error| error.code == "host_lacks_operation";
    if let Some(error) = own.as_ref().err().filter(|it| !lacks(it)) {
        return Err(error.clone());
    }
    asking(move |job| {
        Box::pin(async move {
            let rows = job.rows.len();
            match async { own?(job).await }.await {
                Err(error)
                    if lacks(&error)
                        && job.rows.len() == rows
                        && job.host.about().dialect == Some(Dialect::V2B) =>
                {
                    native(job).await.map_err(|its| {
                        if its.code == "invalid_capability_input" { error } else { its }
                    })
                }
                expanded => expanded,
            }
        })
    })
}

/// An input's values under readable labels, with items by their titles.
pub async fn facts(host: &dyn Host, input: &Value) -> Vec<LabelledText> {
    let mut facts = Vec::new();
    for (name, value) in
        input.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
    {
        let references = match value.get("items").unwrap_or(value) {
            Value::Array(list) if name == "selection" || name.ends_with("Refs") => list.as_slice(),
            one if name.ends_with("Ref") && !name.starts_with("collection") => {
                std::slice::from_ref(one)
            }
            _ => &[],
        };
        let line = |(name, value): (&String, &Value)| {
            format!("{name}: {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        };
        let text = match value {
            _ if !references.is_empty() => titles(host, references).await,
            Value::String(text) => text.into(),
            Value::Object(object) if object.is_empty() => continue,
            Value::Object(object) => object.iter().map(line).collect::<Vec<_>>().join("\n").into(),
            other => other.to_string().into(),
        };
        facts.push(LabelledText {
            label: label(
                name.trim_end_matches("Refs").trim_end_matches("Ref").trim_end_matches("Id"),
            ),
            text,
        });
    }
    facts
}

async fn titles(host: &dyn Host, references: &[Value]) -> Text {
    let named = references
        .iter()
        .take(ITEMS_NAMED)
        .map(|it| (it, Lookup::parse(it).ok().and_then(|it| it.as_ref())));
    let named: Vec<_> = named.collect();
    let read = host
        .read(&Wants::items(named.iter().filter_map(|(_, item)| item.as_ref())))
        .await
        .unwrap_or_default();
    let line = |(given, item): &(&Value, Option<carrel_model::Ref>)| {
        let found = item
            .as_ref()
            .and_then(|it| Some(format!("{} ({it})", read.find(&Target::from(it))?.title)));
        found.unwrap_or_else(|| given.to_string())
    };
    let lines = named.iter().map(line).collect::<Vec<_>>().join("\n");
    match references.len().saturating_sub(ITEMS_NAMED) {
        0 => lines.into(),
        n => text!(
            "part-lines",
            first = lines,
            second = text!("fact-rest", more = text!("thing-more-item", n))
        ),
    }
}
