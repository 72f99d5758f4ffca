//! Operation ids: a request that carries one is answered once, and that answer is replayed.
//!
//! Errors, denials and reads are replayed too.

use serde_json::json;

use crate::handler::{Call, Outcome, Step};
use crate::http::{Failure, Reply};
use crate::library::normalise::pattern;
use crate::library::sha256;
use crate::state::operations::{Operation, State};
use crate::zotero::Zotero;
use crate::{Request, js};

pub const HEADER: &str = "x-zotero-bridge-operation-id";

/// What a route does with the header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IdRule {
    Optional,
    Required,
    /// The handler keeps its own store.
    Ignored,
}

pub enum Claim {
    /// Run the request, and settle this id if there is one.
    Run(Option<String>),
    Replay(Reply),
}

pub fn invalid_id() -> Failure {
    Failure::invalid("invalid_operation_id", "The operation id is not valid")
}

fn digest(request: &Request) -> String {
    let headers =
        ["x-zotero-bridge-connection-mode", "content-type", "x-zotero-bridge-display-name"];
    let head = json!([request.method, request.path, headers.map(|name| request.header(name))]);
    sha256([head.to_string().as_bytes(), &request.body].concat())
}

pub fn claim(zotero: &mut Zotero, request: &Request, rule: IdRule) -> Result<Claim, Failure> {
    let id = match (request.header(HEADER), rule) {
        _ if zotero.dialect.is_early() => return Ok(Claim::Run(None)),
        (_, IdRule::Ignored) | (None, IdRule::Optional) => return Ok(Claim::Run(None)),
        (None, IdRule::Required) => {
            let message = "A request that changes state needs an operation id";
            return Err(Failure::new(428, "operation_id_required", "validation", message));
        }
        (Some(id), _) if pattern!("^[A-Za-z0-9._:-]{1,200}$").is_match(id) => id,
        (Some(_), _) => return Err(invalid_id()),
    };
    let digest = digest(request);
    if let Some(known) = zotero.operations.0.get(id) {
        return known.replay(id, &digest).map(Claim::Replay);
    }
    let operation = Operation {
        digest,
        method: request.method.clone(),
        path: request.route().to_owned(),
        changes_state: rule == IdRule::Required,
        attempt: js::uuid(),
        created: zotero.now(),
        state: State::InProgress,
    };
    zotero.operations.0.insert(id.to_owned(), operation);
    Ok(Claim::Run(Some(id.to_owned())))
}

pub fn get(zotero: &mut Zotero, call: &Call) -> Outcome {
    let found = zotero.operations.0.get(&call.id);
    let found =
        found.ok_or_else(|| Failure::missing("operation_not_found", "operationId", &call.id))?;
    Step::ok(found.receipt(&call.id))
}
