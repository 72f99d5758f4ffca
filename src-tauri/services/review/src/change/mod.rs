//! Reads a proposal. Each change, in any dialect's spelling, becomes a step that expands it into rows.

mod attachments;
mod collections;
mod fields;
mod import;
mod input;
mod item_type;
mod items;
pub mod merge;
mod native;
mod notes;
mod step;
mod tags;

use std::sync::Arc;

use carrel_common::{
    Category, Error, Result, Text,
    catalog::{self, Effect, Route},
    text,
};
use carrel_hosts::Host;
use carrel_model::Upload;
use serde_json::{Value, json};

use self::{
    input::Input,
    step::{Context, Step},
};
pub use self::{item_type::recast, native::facts, notes::typed_over};
use crate::job::{Job, Needs};

const MAX_TITLE: usize = 300;
const MAX_REASON: usize = 10_000;
const PROBLEMS_NAMED: usize = 25;
const EXAMPLE: &str = r#"Write {"title": "…", "changes": [{"operation": "item.addTags", "items": ["ABCD2345"], "tags": ["checked"]}]}."#;

pub struct Request {
    pub title: Option<String>,
    pub reason: Option<String>,
    pub operation_id: Option<String>,
    needs: Needs,
    /// About how many it will make.
    rows: usize,
    steps: Vec<Result<Step>>,
}

pub fn parse(proposal: &Value, uploads: &dyn Fn(&str) -> Result<Upload>) -> Result<Request> {
    let proposal = match with_whole_numbers(proposal) {
        changes @ Value::Array(_) => Value::from_iter([("changes", changes)]),
        proposal => proposal,
    };
    let mut input = Input::new(proposal, EXAMPLE)?;
    let (title, reason) =
        (input.limited_text("title", MAX_TITLE)?, input.limited_text("reason", MAX_REASON)?);
    let operation_id = input.limited_text("operationId", 200)?;
    let changes = if input.has("operation") {
        vec![input.rest()]
    } else {
        let changes = input.list(&["changes"])?;
        input.finish()?;
        changes
    };
    let (mut context, mut steps) =
        (Context { needs: Needs::default(), uploads, rows: 0, bytes: 0 }, Vec::new());
    for (index, change) in changes.into_iter().enumerate() {
        match parse_change(change, &mut context) {
            Err(error) if context.reserve(0, 0).is_err() => return Err(at_change(error, index)),
            step => steps.push(step),
        }
    }
    Ok(Request { title, reason, operation_id, needs: context.needs, rows: context.rows, steps })
}

impl Request {
    /// What is wrong with it, where no change is left that the host would have to be asked about.
    pub fn check(&self) -> Result<()> {
        let problems: Option<Vec<_>> = self
            .steps
            .iter()
            .enumerate()
            .map(|(at, it)| Some(at_change(it.as_ref().err()?.clone(), at)))
            .collect();
        problems.map_or(Ok(()), refuse_all)
    }

    /// All problems come back in one error.
    pub async fn expand(self, host: Arc<dyn Host>) -> Result<Job> {
        let (mut job, mut problems) = (self.needs.read(host).await?, Vec::new());
        job.rows.reserve(self.rows);
        for (index, step) in self.steps.into_iter().enumerate() {
            let Err(error) = async { step?(&mut job).await }.await else { continue };
            if !matches!(
                error.category,
                Category::Validation | Category::Capability | Category::Permission
            ) || error.code == "too_many_rows"
            {
                return Err(error);
            }
            problems.push(at_change(error, index));
        }
        refuse_all(problems)?;
        job.mark_duplicates().await?;
        Ok(job)
    }
}

fn at_change(error: Error, index: usize) -> Error {
    error.at(text!("part-change", n = index + 1))
}

/// The first problem gives the code. Each hint is given once.
fn refuse_all(problems: Vec<Error>) -> Result<()> {
    let (named, more) = (
        &problems[..problems.len().min(PROBLEMS_NAMED)],
        problems.len().saturating_sub(PROBLEMS_NAMED),
    );
    match named {
        [] => Ok(()),
        [only] => Err(only.clone()),
        [first, ..] => {
            let more = (more > 0).then(|| text!("review-more", n = more));
            let hints: indexmap::IndexSet<_> = named.iter().map(|it| it.hint.clone()).collect();
            let message = Text::sentences(named.iter().map(|it| it.message.clone()).chain(more));
            let codes: Vec<_> = named.iter().map(|it| &it.code).collect();
            Err(Error { message, hint: Text::sentences(hints), ..first.clone() }
                .with_details(json!({"codes": codes})))
        }
    }
}

/// Data frames write 2019 as `2019.0`. To a host the two are one number, and so they are here.
fn with_whole_numbers(value: &Value) -> Value {
    match value {
        Value::Number(number) => {
            let whole = number.to_string().strip_suffix(".0").and_then(|it| it.parse::<i64>().ok());
            whole.map_or_else(|| value.clone(), Value::from)
        }
        Value::Array(all) => all.iter().map(with_whole_numbers).collect(),
        Value::Object(all) => all.iter().map(|(name, it)| (name, with_whole_numbers(it))).collect(),
        other => other.clone(),
    }
}

fn parse_change(change: Value, context: &mut Context) -> Result<Step> {
    let mut input = Input::new(change, EXAMPLE)?;
    let mut whole = input.peek();
    let operation = catalog::find(&input.text(&["operation"])?)?;
    if input.take(&["dryRun"])?.is_some_and(|dry| dry != false) {
        return Err(Error::invalid(
            "dry_run_proposed",
            "A dry run is not a change.",
            "Leave dryRun out, or call mutation.preview.",
        ));
    }
    input.take(&["operationId"])?;
    if operation.effect == Effect::Refused {
        return Err(permanent_removal(operation.name));
    }
    if operation.route != Route::Mutation {
        let message = format!("{} does not change the library.", operation.name);
        return Err(Error::invalid(
            "not_a_mutation",
            message,
            format!("Use `carrel call {}`.", operation.name),
        ));
    }
    input.explain(format!("For example: {}", operation.example));
    let native = native::parse(operation, input.peek(), context);
    let parse = match operation.name {
        "item.updateFields" | "item.updateMetadata" | "attachments.updateMetadata" => {
            fields::update
        }
        "item.appendExtra" => fields::append_extra,
        "item.changeType" => fields::change_type,
        "item.addTags" => tags::add,
        "item.removeTags" => tags::remove,
        "item.updateTags" => tags::update,
        "tag.rename" => tags::rename,
        "tag.remove" => tags::remove_everywhere,
        "item.trash" | "item.restore" | "trash.setItemsState" => items::set_trashed,
        "item.addRelated" | "item.removeRelated" => items::set_related,
        "attachments.move" => items::move_attachment,
        "item.merge" => merge::parse,
        "item.create" => import::create,
        "literature.import" => import::import,
        "literature.ingest" => import::ingest,
        "collection.addItems" | "collection.removeItems" | "collection.updateMembership" => {
            collections::set_members
        }
        "collection.create" => collections::create,
        "collection.rename" | "collection.move" | "collection.update" => collections::update,
        "collection.trash" | "collection.restore" => collections::set_trashed,
        "note.createChild" | "note.create" | "notes.create" => notes::create,
        "note.update" | "notes.updateContent" | "note.append" => notes::update,
        "note.upsertPayload" | "notes.upsertPayload" => notes::store_payload,
        "item.attachFile" | "attachments.create" => attachments::attach,
        _ => return native.ok_or_else(|| Error::internal("a mutation has no parser")),
    };
    input.library(&mut context.needs)?;
    whole["operation"] = operation.name.into();
    let own = parse(&mut input, &whole, context);
    native::or_native(own.and_then(|step| input.finish().map(|()| step)), native)
}

pub fn permanent_removal(operation: &str) -> Error {
    Error::new(
        Category::Permission,
        "permanent_removal_refused",
        format!("{operation} deletes for good, which Carrel never sends."),
        "Use item.trash or collection.trash instead.",
    )
}
