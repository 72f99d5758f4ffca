//! The table of routes, and the checks that come before any of them.

use serde_json::json;

use crate::dialect::Span;
use crate::handler::{Call, Outcome, Step};
use crate::http::{self, Failure};
use crate::operations::{self, Claim, IdRule};
use crate::synthesis::graph;
use crate::workflows::{self, catalog, handoff, notifications, queue, status as runs};
use crate::zotero::Zotero;
use crate::{Dialect, Request, capabilities, files, manifest, navigation, permissions, status};

#[derive(Clone, Copy)]
enum Verb {
    Get,
    /// A POST that changes nothing.
    Ask,
    /// A POST that changes state, and after plugin 0.5.6 needs an operation id.
    Act,
}

use Verb::{Act, Ask, Get};

/// Verb, path, how a 405 names it, and handler.
type Route = (Verb, &'static str, &'static str, fn(&mut Zotero, &Call) -> Outcome);

const ALWAYS: &[Route] = &[
    (Get, "/health", "Health", |zotero, _| Step::ok(status::health(zotero))),
    (Get, "/manifest", "Manifest", manifest::manifest),
    (Ask, "/call", "Capability call", capabilities::call),
    (Get, "/files/*", "File download", files::download),
    (Get, "/workflows", "Workflow list", catalog::list),
    (Ask, "/workflows/describe", "Workflow describe", catalog::describe),
    (Act, "/workflows/submit", "Workflow submit", catalog::submit),
    (Act, "/workflows/agent-run", "Workflow agent-run", handoff::prepare),
    (Get, "/workflows/runs/*", "Workflow run", runs::get),
    (Get, "/tasks", "Task list", runs::tasks),
];

const LATER: &[Route] = &[
    (Act, files::UPLOAD_PATH, "File upload", files::upload),
    (Get, "/operations/*", "Operation", operations::get),
    (Get, "/context/current", "Context", |zotero, call| {
        capabilities::as_route(zotero, call, "context.get_current_view")
    }),
    (Get, "/context/selection", "Selection", |zotero, call| {
        capabilities::as_route(zotero, call, "context.get_selected_items")
    }),
    (Get, "/permissions/pending", "Permission list", permissions::pending),
    (Get, "/permissions/*", "Permission", permissions::get),
    (Get, "/diagnostics/profile", "Profile", manifest::inspect),
    (Get, "/diagnostics/profile/diagnose", "Profile", manifest::inspect),
    (Get, "/diagnostics/backends", "Backend list", catalog::backends),
    (Get, "/diagnostics/backends/*", "Backend", catalog::backends),
    (Get, "/synthesis/cache/status", "Cache status", graph::cache_status),
    (Get, "/synthesis/index/status", "Index status", graph::cache_status),
    (Act, "/synthesis/cache/invalidate", "Cache", graph::invalidate_cache),
    (Ask, "/workflows/requirements", "Workflow requirements", catalog::describe),
    (Ask, "/workflows/validate", "Workflow validate", catalog::validate),
    (Get, "/workflows/runs", "Workflow run list", runs::runs),
    (Act, "/workflows/runs/*/cancel", "Workflow cancel", runs::cancel),
    (Get, "/workflows/queue", "Queue", queue::list),
    (Act, "/workflows/queue/*/cancel", "Queue cancel", queue::cancel),
    (Get, "/workflows/submissions/*", "Submission", queue::submission),
    (Act, "/workflows/agent-runs/*/apply", "Agent apply", handoff::apply),
    (Get, "/workflows/agent-runs/*/apply", "Agent apply", handoff::receipt),
    (Act, "/workflows/agent-runs/*/renew", "Agent renew", handoff::renew),
    (Act, "/workflows/agent-runs/*/abandon", "Agent abandon", handoff::abandon),
    (Get, "/tasks/active", "Task list", runs::active_tasks),
    (Get, "/tasks/recent", "Task list", runs::tasks),
    (Get, "/skill-runs/recent", "Skill run list", runs::skill_runs),
    (Get, "/skill-runs/*", "Skill run", runs::skill_run),
    (Get, "/skill-runs/*/events", "Skill run events", notifications::of_skill_run),
    (Act, "/skill-runs/*/reply", "Skill run reply", runs::reply),
    (Act, "/skill-runs/*/connect", "Skill run connect", runs::connect),
    (Get, "/notifications", "Notification list", notifications::list),
    (Act, "/notifications/ack", "Notification", notifications::acknowledge),
];

const LATER_FLAT: &[Route] = &[
    (Act, "/context/items/open", "Item", |zotero, call| navigation::open_one(zotero, call, "item")),
    (Act, "/context/notes/open", "Note", |zotero, call| navigation::open_one(zotero, call, "note")),
    (Act, "/context/collections/open", "Collection", navigation::open_collection),
    (Act, "/context/selection/open", "Selection", navigation::open_selection),
];

const TABLES: [(Span, &[Route]); 3] =
    [(Span::LATER_FLAT, LATER_FLAT), (Span::LATER, LATER), (Span::ALWAYS, ALWAYS)];

impl Verb {
    fn method(self) -> &'static str {
        if matches!(self, Get) { "GET" } else { "POST" }
    }
}

/// The segment under the pattern's `*`, or the empty string for a pattern without one.
fn segment(pattern: &str, path: &str) -> Option<String> {
    let Some((before, after)) = pattern.split_once('*') else {
        return (pattern == path).then(String::new);
    };
    let id = path.strip_prefix(before)?.strip_suffix(after)?;
    http::decode(id).filter(|_| !id.is_empty() && !id.contains('/'))
}

fn find(dialect: Dialect, method: &str, path: &str) -> Result<(&'static Route, String), Failure> {
    let routes =
        TABLES.iter().filter(|(span, _)| span.covers(dialect)).flat_map(|(_, table)| *table);
    let mut found = routes.filter_map(|route| Some((route, segment(route.1, path)?))).peekable();
    let (verb, _, label, _) = found.peek().ok_or_else(Failure::no_route)?.0;
    found.find(|(route, _)| route.0.method() == method).ok_or_else(|| {
        let message = format!("{label} endpoint only supports {}", verb.method());
        Failure::new(405, "method_not_allowed", "routing", &message)
            .details(json!({"allow": verb.method()}))
    })
}

/// Runs a request's handler. `claimed` receives the operation id that its answer must settle.
pub fn dispatch(zotero: &mut Zotero, request: &Request, claimed: &mut Option<String>) -> Outcome {
    workflows::catch_up(zotero);
    let query = request.query()?;
    let path = request.route().strip_prefix(zotero.dialect.prefix());
    let path = path.ok_or_else(Failure::no_route)?;
    if !files::is_upload(zotero.dialect, request) && str::from_utf8(&request.body).is_err() {
        return Err(Failure::malformed("invalid_utf8_body"));
    }
    if path != "/health" {
        authorise(zotero, request)?;
    }
    let ((verb, _, _, handler), id) = find(zotero.dialect, &request.method, path)?;
    let rule = match verb {
        Act => IdRule::Required,
        Ask if path == "/call" => capabilities::id_rule(zotero.dialect, request),
        Ask | Get => IdRule::Optional,
    };
    match operations::claim(zotero, request, rule)? {
        Claim::Replay(reply) => return Ok(Step::Reply(reply)),
        Claim::Run(id) => *claimed = id,
    }
    handler(zotero, &Call { request, id, query })
}

fn authorise(zotero: &Zotero, request: &Request) -> Result<(), Failure> {
    let token = request.header("authorization").and_then(|value| value.strip_prefix("Bearer "));
    if token == Some(&zotero.token) {
        return Ok(());
    }
    let message = "Host Bridge request requires a valid bearer token";
    Err(Failure::new(401, "unauthorized", "auth", message))
}
