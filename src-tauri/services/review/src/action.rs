//! Operations that matter but have no value to compare, such as running a workflow. Each gets a card
//! in plain words, and is sent as the card shows it.

use carrel_common::{
    Category, Error, Result,
    api::Reading,
    catalog::{self, Dialect, Operation},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Card, Caution, OperationId, Origin, Row, Slot,
    draft::Draft,
    propose::{Cover, assemble},
    workflow::check_submission,
};
use crate::{
    Caller, Desk,
    bridge::{Bridge, Lookup, Outgoing, Write},
    tasks::{APPLY, SUBMIT},
    window::LabelledText,
    words::count,
    zotero::fields,
};

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Action {
    /// `None` for a request that the catalog does not know.
    pub operation: Option<String>,
    pub method: String,
    pub path: String,
    pub body: Option<Value>,
    /// The caller wants files as handles rather than written to the host's disk.
    pub remote: bool,
    pub facts: Vec<LabelledText>,
}

impl Action {
    /// A longer list of items ends in a count of the rest.
    pub const ITEMS_NAMED: usize = 25;

    /// A v2-B mutation, with the plan of its dry run.
    pub async fn native(
        bridge: &Bridge,
        dialect: Dialect,
        operation: &str,
        input: Value,
    ) -> Result<Self> {
        let mutation = Write::Native { operation: operation.to_owned(), input: input.clone() }
            .spell(dialect)?;
        let mut plan = bridge.preview(&mutation).await?["plan"].take();
        if let Some(plan) = plan.as_object_mut() {
            plan.retain(|name, _| name != "operation" && name != "targets");
        }
        let body = Some(json!({"capability": operation, "input": input}));
        Ok(Self {
            operation: Some(operation.to_owned()),
            method: "POST".into(),
            path: "/call".into(),
            body,
            remote: false,
            facts: facts(bridge, &plan).await,
        })
    }

    pub fn name(&self) -> String {
        self.operation.clone().unwrap_or_else(|| format!("{} {}", self.method, self.path))
    }

    pub fn summary(&self) -> String {
        let known = self.operation.as_deref().and_then(|name| catalog::find(name).ok());
        known
            .map_or("Send a request that Carrel does not know", |operation| operation.summary)
            .to_owned()
    }

    /// The operation and its input, where the catalog knows the request.
    pub fn classified(&self) -> Option<(&'static Operation, Value)> {
        catalog::classify(&self.method, &self.path, self.body.as_ref().unwrap_or(&Value::Null))
    }

    /// What makes two requests the same one.
    pub fn identity(&self) -> Value {
        json!([self.method, self.path, self.body, self.remote])
    }

    pub fn request(&self, operation_id: &str) -> Result<Outgoing> {
        let method = self.method.parse().map_err(Error::internal)?;
        let request = Outgoing::new(method, self.path.clone(), self.body.as_ref())
            .with_operation_id(operation_id);
        Ok(if self.remote {
            request.with_header("x-zotero-bridge-connection-mode", "remote")
        } else {
            request
        })
    }
}

impl Desk {
    /// Puts a request on a card. `input` is its input as the catalog reads it, where the catalog knows it.
    pub async fn hold(
        &self,
        caller: &Caller,
        mut action: Action,
        known: Option<(&Operation, &Value)>,
        operation_id: Option<&str>,
    ) -> Result<String> {
        self.agents.expect_proposer(&caller.agent)?;
        let identity = action.identity();
        self.refuse_tokens(&identity)?;
        refuse_own_workflow(&identity)?;
        let operation_id = operation_id.map(|id| OperationId::new(id, &identity));
        if let Some(earlier) = self.repeated(caller, operation_id.as_ref())? {
            return Ok(earlier);
        }
        self.ledger.check_room()?;
        let connection = self.connections.active();
        connection.bridge.link().await?;
        self.recorder.flush().await;
        let (bridge, mut summary) = (&connection.bridge, action.summary());
        match (known, &mut action.body) {
            (Some((operation, input)), Some(body)) if operation.name == APPLY => {
                let mut prepared =
                    self.about_handle(input["agentRunId"].as_str().unwrap_or_default())?;
                let run = json!({"workflow": prepared["workflowLabel"], "selection": prepared["selection"].take(), "agentRunId": input["agentRunId"]});
                action.facts = facts(bridge, &run).await;
                action.facts.extend(self.freeze_results(bridge, body).await?);
            }
            (Some((operation, _)), Some(body)) if operation.name == SUBMIT => {
                summary = check_submission(bridge, body).await?;
                action.facts = facts(bridge, body).await;
            }
            (Some((_, input)), _) => action.facts = facts(bridge, input).await,
            (None, _) => {}
        }
        let cautions = cautions(&action, known.is_some());
        let mut draft = Draft::default();
        let card = draft.card(Card { byline: action.name(), ..Card::titled(&summary) });
        let mut row = Row { cautions, ..Row::new(card, Slot::Action { action }, summary) };
        row.offer(Reading::Known(String::new()));
        // Nobody can say what an unknown request removes.
        row.ticked = known.is_some();
        draft.rows.push(row);
        let cover = Cover {
            caller: caller.clone(),
            origin: Origin::Agent,
            title: None,
            reason: None,
            operation_id,
        };
        self.submit(&connection, &cover, assemble(&connection, &cover, draft)).await
    }
}

/// Zotero's prompt for that workflow must only ever stand for a reviewed plan.
fn refuse_own_workflow(request: &Value) -> Result<()> {
    let id = &request[2]["workflowId"];
    if !id.to_string().to_lowercase().contains(carrel_workflow::ID) {
        return Ok(());
    }
    Err(Error::new(
        Category::Permission,
        "workflow_reserved",
        "Only Carrel runs its apply workflow.",
        "Send the changes with `carrel propose`.",
    ))
}

fn cautions(action: &Action, known: bool) -> Vec<Caution> {
    let mut all = Vec::new();
    let name = action.operation.as_deref().unwrap_or_default();
    if !known {
        all.push(Caution::warning(
            "Carrel cannot tell what this does. Read the raw request before you tick it.",
        ));
    } else if matches!(
        name,
        "workflow.submit" | "agent_run.apply" | "skill_run.reply" | "skill_run.connect"
    ) {
        all.push(Caution::warning(
            "This can change the library from inside Zotero, with no further review.",
        ));
    } else if name.starts_with("debug.") {
        all.push(Caution::warning("A debug operation can change or erase anything in Zotero."));
    } else if catalog::find(name).is_ok_and(|operation| operation.effect == catalog::Effect::Read)
        && !action.remote
    {
        all.push(Caution::warning(
            "Zotero would write files to the path shown, on its own computer.",
        ));
    }
    if [SUBMIT, APPLY].contains(&name) {
        all.push(Caution::note(
            "Carrel reads the selected items before and after, and shows what changed under Tasks.",
        ));
    }
    if action.body.as_ref().is_some_and(|body| {
        body["providerProfile"]["providerOptions"]["autoApproveAcpPermissions"] == true
    }) {
        all.push(Caution::warning("The workflow's agent would use its tools without asking you."));
    }
    all
}

/// An input's values under readable labels, with items by their titles.
async fn facts(bridge: &Bridge, input: &Value) -> Vec<LabelledText> {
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
        let mut lines = Vec::new();
        for reference in references.iter().take(Action::ITEMS_NAMED) {
            let item = async { bridge.item(&Lookup::parse(reference)?).await }.await;
            lines.push(item.map_or_else(
                |_| reference.to_string(),
                |item| format!("{} ({})", item.title, item.reference),
            ));
        }
        if references.len() > Action::ITEMS_NAMED {
            lines.push(format!(
                "and {}",
                count(references.len() - Action::ITEMS_NAMED, "more item")
            ));
        }
        let text = match value {
            _ if !lines.is_empty() => lines.join("\n"),
            Value::String(text) => text.clone(),
            Value::Object(object) if object.is_empty() => continue,
            Value::Object(object) => {
                let line = |(name, value): (&String, &Value)| {
                    format!(
                        "{name}: {}",
                        value.as_str().map_or_else(|| value.to_string(), str::to_owned)
                    )
                };
                object.iter().map(line).collect::<Vec<_>>().join("\n")
            }
            other => other.to_string(),
        };
        facts.push(LabelledText {
            label: fields::label(
                name.trim_end_matches("Refs").trim_end_matches("Ref").trim_end_matches("Id"),
            ),
            text,
        });
    }
    facts
}
