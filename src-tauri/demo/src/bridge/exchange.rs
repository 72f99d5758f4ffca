//! One request to Carrel Bridge, from the socket to its handler and back.

use http_body_util::BodyExt;
use hyper::body::Incoming;
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;

use super::request::{self, Answer, Refusal};
use super::{addon, contents, duplicates, objects, plan, records, search, window};
use crate::http::Reply;
use crate::http::wire::{self, Delivery};
use crate::transit::{InFlight, deliver};
use crate::zotero::{Shared, Zotero};
use crate::{Fault, ReadFault, Request, workflows};

const BODY_LIMIT: usize = 32 << 20;

/// The requests that a `ReadFault` can fail.
const READS: [&str; 9] =
    ["objects", "collections", "tags", "search", "duplicates", "text", "cite", "file", "outcome"];

pub async fn serve(stream: TcpStream, zotero: Shared) {
    wire::serve(stream, |request, body| run(zotero.clone(), request, body)).await;
}

async fn run(zotero: Shared, mut request: Request, body: Incoming) -> Delivery {
    let Some(size) = read_body(&mut request, body).await else { return Delivery::Nothing };
    let _in_flight = InFlight::begin(&zotero, &request).await;
    let mut fault = None;
    let reply = match answer(&zotero, &request, size, &mut fault).await {
        Ok(Some(reply)) => reply,
        Ok(None) => return Delivery::Nothing,
        Err(refusal) => refusal.reply(),
    };
    deliver(&zotero, &request, reply, fault).await
}

/// The size of the body, or `None` if the caller hung up before its end.
async fn read_body(request: &mut Request, mut body: Incoming) -> Option<usize> {
    let mut size = 0;
    while let Some(frame) = body.frame().await {
        let data = frame.ok()?.into_data().unwrap_or_default();
        size += data.len();
        request.body.extend_from_slice(if size <= BODY_LIMIT { &data } else { &[] });
    }
    Some(size)
}

/// `None` closes the connection without a byte. `fault` receives the one ordered for a plan.
async fn answer(
    zotero: &Shared,
    request: &Request,
    size: usize,
    fault: &mut Option<Fault>,
) -> Result<Option<Reply>, Refusal> {
    let name = admit(&zotero.lock(), request, size)?;
    workflows::catch_up(&mut zotero.lock());
    if name == "apply" {
        let plan = plan::read(&zotero.lock(), request)?;
        *fault = zotero.lock().faults.next_write();
        let outcome = plan.run(zotero, request, *fault).await;
        return Ok(outcome.map(|outcome| request::reply(200, &outcome)));
    }
    let zotero = &mut zotero.lock();
    match READS.contains(&name).then(|| zotero.faults.next_read()).flatten() {
        Some(ReadFault::Dropped) => Ok(None),
        Some(ReadFault::Error) => Err(Refusal::failed("database is locked")),
        None => dispatch(zotero, name, request).map(Some),
    }
}

/// The request's name, if it may be served.
fn admit<'a>(zotero: &Zotero, request: &'a Request, size: usize) -> Result<&'a str, Refusal> {
    if request.header("transfer-encoding").is_some() {
        return Err(Refusal::bad_request("A body needs a Content-Length"));
    }
    if size > BODY_LIMIT {
        return Err(Refusal::too_large("A request may have 32 MiB at most"));
    }
    let host = request
        .header("host")
        .and_then(|host| host.strip_suffix(&format!(":{}", zotero.addon.port)));
    if request.header("origin").is_some() || !matches!(host, Some("127.0.0.1" | "localhost")) {
        return Err(Refusal::bad_request("A request must have no Origin, and this Host"));
    }
    let name = request.bridge_call().filter(|_| request.method == "POST");
    let name = name.ok_or_else(no_such_request)?;
    if !matches!(name, "hello" | "offer") && !zotero.addon.knows_token(request) {
        return Err(Refusal::new(401, "unauthorized", "This token is not the paired one"));
    }
    Ok(name)
}

fn no_such_request() -> Refusal {
    Refusal::not_found("There is no such request")
}

fn dispatch(zotero: &mut Zotero, name: &str, request: &Request) -> Result<Reply, Refusal> {
    match name {
        "hello" => call(zotero, request, addon::hello),
        "offer" => call(zotero, request, addon::offer),
        "unpair" => call(zotero, request, addon::unpair),
        "schema" => call(zotero, request, objects::schema),
        "view" => call(zotero, request, window::view),
        "show" => call(zotero, request, window::show),
        "objects" => call(zotero, request, objects::objects),
        "collections" => call(zotero, request, objects::collections),
        "tags" => call(zotero, request, objects::tags),
        "search" => call(zotero, request, search::search),
        "duplicates" => call(zotero, request, duplicates::duplicates),
        "text" => call(zotero, request, contents::text),
        "cite" => call(zotero, request, records::cite),
        "parse" => call(zotero, request, records::parse),
        "lookup" => call(zotero, request, records::lookup),
        "file" => contents::file(zotero, request::parse(request)?),
        "outcome" => call(zotero, request, plan::outcome),
        _ => Err(no_such_request()),
    }
}

fn call<T: DeserializeOwned>(
    zotero: &mut Zotero,
    request: &Request,
    handler: fn(&mut Zotero, T) -> Answer,
) -> Result<Reply, Refusal> {
    Ok(request::reply(200, &handler(zotero, request::parse(request)?)?))
}
