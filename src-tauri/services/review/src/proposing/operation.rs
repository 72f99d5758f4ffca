//! Puts an operation that has no value to compare on a card, in plain words.

use carrel_common::{
    Result, Text,
    catalog::{self, Effect, Operation, Role},
    text,
};
use carrel_hosts::{Host, Kind, Name, Wants, needs_plugin, resolve};
use carrel_model::{
    Caller, Card, Caution, Edit, Flag, HeldRequest, OperationId, Origin, ProposalId, Snapshot,
    words::{self, quote, shorten},
};
use serde_json::{Value, json};

use super::Cover;
use crate::{change::facts, job::Job, service::Review};

impl Review {
    /// `known` is the operation and its input, where the catalog knows the request.
    pub async fn hold(
        &self,
        caller: &Caller,
        mut request: HeldRequest,
        known: Option<(&Operation, &Value)>,
        operation_id: Option<&str>,
    ) -> Result<ProposalId> {
        let identity = request.identity();
        self.observer.refuse_tokens(&identity)?;
        let operation_id = operation_id.map(|id| OperationId::new(id, &identity));
        if let Some(earlier) = self.repeated(caller, operation_id.as_ref())? {
            return Ok(earlier);
        }
        self.ledger.check_room()?;
        let linked = self.connections.get(&caller.connection)?.link().await?;
        let (host, plugin) = (&*linked.host, linked.host.plugin().ok_or_else(needs_plugin)?);
        match (known.map(|(operation, input)| (operation.role, input)), &mut request.body) {
            (Some((Role::AppliesResults, input)), Some(body)) => {
                let mut prepared = self
                    .observer
                    .about_handle(input["agentRunId"].as_str().unwrap_or_default())
                    .await?;
                let run = json!({"workflow": prepared["workflowLabel"], "selection": prepared["selection"].take(), "agentRunId": input["agentRunId"]});
                request.facts = facts(host, &run).await;
                request.facts.extend(self.freeze_results(plugin, body).await?);
            }
            (Some((Role::SubmitsWorkflow, _)), Some(body)) => {
                request.summary = check_submission(host, body).await?;
                request.facts = facts(host, body).await;
            }
            (Some((_, input)), _) => request.facts = facts(host, input).await,
            (None, _) => {}
        }
        let cautions = cautions(&request, known.map(|(operation, _)| operation));
        let mut job = Job::new(linked.host.clone(), Snapshot::default());
        let card = Card { byline: request.name().into(), ..Card::titled(&request.summary) };
        let row = job.add_alone(card, Edit::Operation(request.into()))?;
        // Nobody can say what an unknown request removes.
        (row.cautions, row.ticked) = (cautions, known.is_some());
        let cover = Cover { operation_id, ..Cover::new(caller.clone(), Origin::Agent) };
        self.submit(&linked, &cover, cover.around(job, &linked)).await
    }
}

/// The host would look at a submission only after the researcher had approved it twice. This has it
/// check now, and spells the items in the one form that every host takes. Answers the card's title.
async fn check_submission(host: &dyn Host, body: &mut Value) -> Result<Text> {
    let mut titles = Vec::new();
    if let Some(selected) = body.pointer_mut("/selection/items").and_then(Value::as_array_mut) {
        let names =
            selected.iter().map(|it| Name::parse(Kind::Item, it)).collect::<Result<Vec<_>>>()?;
        let resolved = resolve(host, names.clone()).await?;
        let items = names.iter().map(|name| resolved[name].clone()).collect::<Result<Vec<_>>>()?;
        let read = host.read(&Wants::items(items.iter().filter_map(|it| it.item()))).await?;
        titles =
            items.iter().map(|it| Ok(read.object(it)?.title.clone())).collect::<Result<_>>()?;
        *selected = items.iter().map(|item| json!(item.item())).collect();
    }
    let (plugin, validate) =
        (host.plugin().ok_or_else(needs_plugin)?, catalog::find("workflow.validate")?);
    let (operation, names) = if validate.is_in(plugin.link().await?.dialect) {
        (validate, &["workflowId", "selection", "workflowOptions", "resourceBindings"][..])
    } else {
        (catalog::find("workflow.describe")?, &["workflowId"][..])
    };
    let input = names.iter().filter_map(|&name| Some((name, body.get(name)?.clone()))).collect();
    let checked = plugin.call(operation, &input).await?;
    let workflow = shorten(
        checked["workflowLabel"].as_str().or(body["workflowId"].as_str()).unwrap_or_default(),
    );
    Ok(match titles.as_slice() {
        [] => text!("title-run", workflow),
        [only] => text!("title-run-on", workflow, items = quote(only)),
        all => text!("title-run-on", workflow, items = words::items(all.len())),
    })
}

fn cautions(request: &HeldRequest, known: Option<&Operation>) -> Vec<Caution> {
    let warning = match known {
        None => Some(text!("caution-carrel-cannot-tell-what")),
        Some(it) if it.role.writes_inside_zotero() => {
            Some(text!("caution-can-change-library-inside"))
        }
        Some(it) if it.role == Role::Debug => Some(text!("caution-debug-operation-can-change")),
        Some(it) if it.effect == Effect::Read && !request.remote => {
            Some(text!("caution-zotero-would-write-files"))
        }
        Some(_) => None,
    };
    let options = request.body.as_ref().map(|body| &body["providerProfile"]["providerOptions"]);
    let unasked = options
        .filter(|it| it["autoApproveAcpPermissions"] == true)
        .map(|_| text!("caution-workflow-agent-would-use"));
    let followed = known
        .filter(|it| it.role.starts_run())
        .map(|_| Caution::note(text!("caution-carrel-reads-selected-items")));
    let warn = |text| Caution::warning(Flag::Unforeseeable, text);
    warning.map(warn).into_iter().chain(followed).chain(unasked.map(warn)).collect()
}
