//! Checks and freezes an agent's results before the request to apply them gets a card.

use std::{fs, path::Path};

use carrel_common::{Error, Result, Text, catalog::Role, files, text};
use carrel_evidence::{BundleEntry, freeze, list_entries, validate_result};
use carrel_hosts::plugin::{Plugin, is_loopback};
use carrel_model::{HeldRequest, LabelledText, blocking, ids, words::shorten};
use serde_json::{Value, json};

use crate::service::Review;

const FILES_SHOWN: usize = 40;
/// Of `result.json`, which is what Zotero acts on. Other files show their start.
const RESULT_CHARACTERS_SHOWN: usize = 50_000;

impl Review {
    /// Puts a frozen copy in place of each result, and answers what the copies hold. A copy is named
    /// by its contents, so the same results make the same request.
    pub(super) async fn freeze_results(
        &self,
        plugin: &Plugin,
        body: &mut Value,
    ) -> Result<Vec<LabelledText>> {
        if !is_loopback(&plugin.link().await?.endpoint) {
            return Err(refusal(
                text!("results-zotero-runs-another-computer"),
                text!("results-propose-results-changes"),
            ));
        }
        let results = body.get_mut("results").and_then(Value::as_array_mut);
        let results = results.filter(|all| !all.is_empty()).ok_or_else(|| {
            refusal(text!("results-request-no-results"), text!("results-see-carrel-call-agent"))
        })?;
        let mut facts = Vec::new();
        for result in results {
            let id = result["agentRequestId"].as_str().unwrap_or_default().to_owned();
            let source = result["bundle"]["path"].as_str().map(Path::new);
            let source =
                source.filter(|path| path.is_absolute()).map(Path::to_owned).ok_or_else(|| {
                    let message = text!("results-result-no-absolute-bundle", id = shorten(&id));
                    refusal(message, text!("results-give-full-path-folder"))
                })?;
            let (contract, shelf) = (self.contract_for(&id).await?, self.home.results_dir());
            let frozen = blocking(move || freeze_result(&contract, &source, &shelf)).await;
            let (path, contents) = frozen.map_err(|error| error.at(&id))?;
            result["bundle"] = json!({"kind": "local_path", "path": path});
            facts.push(LabelledText { label: text!("row-result"), text: id.into() });
            facts.extend(contents);
        }
        self.observer.refuse_tokens(&json!(facts))?;
        Ok(facts)
    }

    /// Later hosts keep the contract inside the handoff's zip, but a request's id ends in its namespace.
    async fn contract_for(&self, id: &str) -> Result<Value> {
        let said = self.observer.about_handle(id).await?;
        let namespace =
            said["namespace"].as_str().or(id.splitn(3, '-').nth(2)).ok_or_else(|| {
                let message = text!("results-not-agentrequestid", id = shorten(id));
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
pub async fn check_frozen(request: &HeldRequest) -> Result<()> {
    let Some(body) = request
        .body
        .clone()
        .filter(|_| request.classified().is_some_and(|(it, _)| it.role == Role::AppliesResults))
    else {
        return Ok(());
    };
    blocking(move || {
        let mut paths = body["results"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| it["bundle"]["path"].as_str());
        if paths.all(|path| path.is_some_and(|path| is_intact(Path::new(path)))) {
            return Ok(());
        }
        let message = text!("results-carrel-copy-these-results");
        Err(Error::invalid("results_changed", message, text!("results-have-agent-send-them")))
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
        facts.push(LabelledText {
            label: text!("row-its", name = shorten(name)),
            text: text.into(),
        });
        room = room.saturating_sub(whole.chars().count() + name.len());
        if is_cut {
            facts.push(LabelledText {
                label: text!("row-not-shown"),
                text: text!("row-rest-result-json"),
            });
            break;
        }
    }
    facts
}

fn contents(entries: &[BundleEntry]) -> Vec<LabelledText> {
    let shown = entries.iter().take(FILES_SHOWN).map(|entry| {
        let size = text!("thing-byte", n = entry.size);
        let body = match &entry.preview {
            Some(start) if entry.preview_cut => {
                text!("part-lines", first = start, second = text!("fact-preview-cut"))
            }
            Some(text) => text.trim_end().into(),
            None => text!("fact-preview-none", digest = entry.sha256),
        };
        LabelledText {
            label: text!("row-file"),
            text: text!(
                "part-lines",
                first = text!("fact-file", name = entry.name, size),
                second = body
            ),
        }
    });
    let rest =
        entries.get(FILES_SHOWN..).filter(|rest| !rest.is_empty()).map(|rest| LabelledText {
            label: text!("row-not-shown"),
            text: text!("thing-more-file", n = rest.len()),
        });
    shown.chain(rest).collect()
}

fn refusal(message: impl Into<Text>, hint: impl Into<Text>) -> Error {
    Error::invalid("invalid_agent_run_apply_request", message, hint)
}
