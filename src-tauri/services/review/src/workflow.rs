//! Checks a request to run a workflow, or to apply an agent's results, before it gets a card.
//!
//! The host would look at either only after the researcher had approved it twice.

use std::{fs, path::Path};

use carrel_common::{Error, Result, catalog, files};
use carrel_evidence::{BundleEntry, freeze, list_entries, validate_result};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};

use super::{AT_ONCE, Action};
use crate::{
    Desk,
    bridge::{Bridge, Lookup},
    connections::is_loopback,
    desk::{blocking, send},
    ids,
    tasks::APPLY,
    window::LabelledText,
    words::{count, quote},
};

const FILES_SHOWN: usize = 40;
/// Of `result.json`, which is what Zotero acts on. Other files show their start.
const RESULT_CHARACTERS_SHOWN: usize = 50_000;

/// Has the host check the submission, and spells its items in the one form that every host takes.
/// Answers the card's title.
pub async fn check_submission(bridge: &Bridge, body: &mut Value) -> Result<String> {
    let mut items = Vec::new();
    if let Some(selected) = body.pointer_mut("/selection/items").and_then(Value::as_array_mut) {
        let lookups = selected.iter().map(Lookup::parse).collect::<Result<Vec<_>>>()?;
        let reads = stream::iter(lookups).map(|lookup| async move { bridge.item(&lookup).await });
        items = reads.buffered(AT_ONCE).try_collect().await?;
        *selected = items.iter().map(|item| json!(item.reference)).collect();
    }
    let validate = catalog::find("workflow.validate")?;
    let (operation, names) = if validate.is_in(bridge.link().await?.dialect) {
        (validate, &["workflowId", "selection", "workflowOptions", "resourceBindings"][..])
    } else {
        (catalog::find("workflow.describe")?, &["workflowId"][..])
    };
    let input = names.iter().filter_map(|&name| Some((name, body.get(name)?.clone()))).collect();
    let checked = send(bridge, operation, &input).await?;
    let label = checked["workflowLabel"].as_str().or(body["workflowId"].as_str());
    let on = match items.as_slice() {
        [] => String::new(),
        [only] => format!(" on {}", quote(&only.title)),
        all => format!(" on {}", count(all.len(), "item")),
    };
    Ok(format!("Run {}{on}", quote(label.unwrap_or_default())))
}

impl Desk {
    /// Puts a frozen copy in place of each result, and answers what the copies hold. A copy is named
    /// by its contents, so the same results make the same request.
    pub(super) async fn freeze_results(
        &self,
        bridge: &Bridge,
        body: &mut Value,
    ) -> Result<Vec<LabelledText>> {
        if !is_loopback(&bridge.link().await?.endpoint) {
            return Err(refusal(
                "Zotero runs on another computer, where Carrel cannot see the results that it would apply.",
                "Propose the results as changes.",
            ));
        }
        let results = body.get_mut("results").and_then(Value::as_array_mut);
        let results = results.filter(|all| !all.is_empty()).ok_or_else(|| {
            refusal("The request has no results.", "See `carrel call agent_run.apply --help`.")
        })?;
        self.recorder.flush().await;
        let mut facts = Vec::new();
        for result in results {
            let id = result["agentRequestId"].as_str().unwrap_or_default().to_owned();
            let source = result["bundle"]["path"].as_str().map(Path::new);
            let source =
                source.filter(|path| path.is_absolute()).map(Path::to_owned).ok_or_else(|| {
                    let message =
                        format!("The result for {} has no absolute bundle.path.", quote(&id));
                    refusal(message, "Give the full path of its folder or zip.")
                })?;
            let (contract, shelf) = (self.contract_for(&id)?, self.world.home.results_dir());
            let frozen = blocking(move || freeze_result(&contract, &source, &shelf)).await;
            let (path, contents) = frozen.map_err(|error| error.at(&id))?;
            result["bundle"] = json!({"kind": "local_path", "path": path});
            facts.push(LabelledText { label: "Result for".into(), text: id });
            facts.extend(contents);
        }
        self.refuse_tokens(&json!(facts))?;
        Ok(facts)
    }

    /// Later hosts keep the contract inside the handoff's zip, but a request's id ends in its namespace.
    fn contract_for(&self, id: &str) -> Result<Value> {
        let said = self.about_handle(id)?;
        let namespace =
            said["namespace"].as_str().or(id.splitn(3, '-').nth(2)).ok_or_else(|| {
                let message = format!("{} is not an agentRequestId.", quote(id));
                refusal(message, "`carrel workflow inspect` lists the handoff's requests.")
            })?;
        let usual = format!("result/{namespace}/result.json");
        Ok(json!({
            "schema": "zotero-bridge.agent-run.output-contract.v1",
            "agentRequestId": id,
            "namespace": namespace,
            "resultJsonPath": said["resultJsonPath"].as_str().unwrap_or(&usual),
        }))
    }
}

fn freeze_result(
    contract: &Value,
    source: &Path,
    shelf: &Path,
) -> Result<(String, Vec<LabelledText>)> {
    // First on the original, so that a folder that is no result is never copied.
    validate_result(contract, source)?;
    files::create_private_dir(shelf)?;
    let scratch = tempfile::TempDir::with_prefix_in(files::staging_prefix(), shelf)
        .map_err(|cause| Error::file("write in", shelf, &cause))?;
    let copy = scratch.path().join("result");
    freeze(source, &copy, &|_| {})?;
    let main = validate_result(contract, &copy)?.result_json_path;
    let mut entries = list_entries(&copy, &|_| {})?;
    let path = shelf.join(name_for(&entries));
    entries.retain(|entry| entry.name != main);
    let mut facts = result_facts(&carrel_common::text::read_json(&copy.join(&main))?);
    facts.extend(contents(&entries));
    if path.exists() && !is_intact(&path) {
        fs::remove_dir_all(&path).map_err(|cause| Error::file("replace", &path, &cause))?;
    }
    match fs::rename(&copy, &path) {
        Err(cause) if !path.is_dir() => Err(Error::file("create", &path, &cause)),
        _ => Ok((path.display().to_string(), facts)),
    }
}

fn name_for(entries: &[BundleEntry]) -> String {
    let sums: Vec<_> = entries.iter().map(|entry| [&entry.name, &entry.sha256]).collect();
    format!("{:.32}", ids::digest(json!(sums).to_string().as_bytes()))
}

fn is_intact(copy: &Path) -> bool {
    list_entries(copy, &|_| {}).is_ok_and(|entries| copy.ends_with(name_for(&entries)))
}

/// Refuses to send results whose copies are no longer what the card showed.
pub async fn check_frozen(action: &Action) -> Result<()> {
    let Some(body) = action.body.clone().filter(|_| action.name() == APPLY) else { return Ok(()) };
    blocking(move || {
        let mut paths = body["results"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| it["bundle"]["path"].as_str());
        if paths.all(|path| path.is_some_and(|path| is_intact(Path::new(path)))) {
            return Ok(());
        }
        let message =
            "Carrel's copy of these results has been changed or removed, so nothing was sent.";
        Err(Error::invalid("results_changed", message, "Have the agent send them again."))
    })
    .await
}

/// Each member of `result.json`, with text as text.
fn result_facts(result: &Value) -> Vec<LabelledText> {
    let (mut facts, mut room) = (Vec::new(), RESULT_CHARACTERS_SHOWN);
    for (name, value) in result.as_object().into_iter().flatten() {
        let whole = value.as_str().map_or_else(|| format!("{value:#}"), str::to_owned);
        let text: String = whole.chars().take(room).collect();
        let is_cut = text.len() < whole.len();
        facts.push(LabelledText { label: format!("Its {}", quote(name)), text });
        room = room.saturating_sub(whole.chars().count() + name.len());
        if is_cut {
            facts.push(LabelledText {
                label: "Not shown".into(),
                text: "The rest of result.json".into(),
            });
            break;
        }
    }
    facts
}

fn contents(entries: &[BundleEntry]) -> Vec<LabelledText> {
    let shown = entries.iter().take(FILES_SHOWN).map(|entry| {
        let size = count(entry.size as usize, "byte");
        let body = match &entry.preview {
            Some(start) if entry.preview_cut => format!("{start}\n… The rest is not shown."),
            Some(text) => text.trim_end().to_owned(),
            None => format!("Not text. SHA-256 {}", entry.sha256),
        };
        LabelledText { label: "File".into(), text: format!("{} ({size})\n{body}", entry.name) }
    });
    let rest = entries.get(FILES_SHOWN..).filter(|rest| !rest.is_empty()).map(|rest| {
        LabelledText { label: "Not shown".into(), text: count(rest.len(), "more file") }
    });
    shown.chain(rest).collect()
}

fn refusal(message: impl Into<String>, hint: &str) -> Error {
    Error::invalid("invalid_agent_run_apply_request", message, hint)
}
