//! HTTP as the plugin speaks it: a request is read whole within a short time.

use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::Incoming;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};

use crate::http::{Failure, Request, wire};
use crate::zotero::Shared;
use crate::{Dialect, exchange, files};

/// How long plugin 0.5.6 waits for a whole request, and later ones for the next part of it.
const PATIENCE: Duration = Duration::from_millis(500);
const BODY_LIMIT: usize = 1 << 20;

pub async fn serve(mut stream: TcpStream, zotero: Shared) {
    let deadline = Instant::now() + PATIENCE;
    let dialect = zotero.lock().dialect;
    if timeout_at(deadline, stream.peek(&mut [0])).await.is_err() {
        let _ = stream.write_all(&answer_to_silence(dialect)).await;
        return wire::close(stream).await;
    }
    let answer = |mut request, body| {
        let zotero = zotero.clone();
        async move {
            let refusal = read_body(&mut request, body, deadline, dialect).await.err();
            exchange::run(zotero, request, refusal).await
        }
    };
    wire::serve(stream, answer).await;
}

fn too_slow() -> Failure {
    Failure::new(408, "bad_request", "validation", "Host Bridge request timed out")
}

/// Plugin 0.5.6 answers an idle socket as if it had sent an empty request. hyper only ever
/// answers a request, so this one answer is framed here.
fn answer_to_silence(dialect: Dialect) -> Vec<u8> {
    let failure = if dialect.is_early() { Failure::no_route() } else { too_slow() };
    let reply = failure.reply(dialect);
    let head = format!(
        "HTTP/1.1 {} {}\r\nContent-Type: application/json; charset=utf-8\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n",
        reply.status,
        reply.reason(),
        reply.body.len()
    );
    [head.as_bytes(), &reply.body].concat()
}

/// No dialect sends 100 Continue. Plugin 0.5.6 takes whatever has arrived by the deadline as the
/// body and reads chunk framing as content; later ones refuse both.
async fn read_body(
    request: &mut Request,
    mut body: Incoming,
    mut deadline: Instant,
    dialect: Dialect,
) -> Result<(), Failure> {
    let limit = if files::is_upload(dialect, request) { files::UPLOAD_LIMIT } else { BODY_LIMIT };
    let mut size = 0;
    let mut late = request.header("expect").is_some();
    while !late {
        match timeout_at(deadline, body.frame()).await {
            Ok(Some(Ok(frame))) => {
                let data = frame.into_data().unwrap_or_default();
                size += data.len();
                request.body.extend_from_slice(if size <= limit { &data } else { &[] });
            }
            Ok(_) => break,
            Err(_) => late = true,
        }
        if !dialect.is_early() {
            deadline = Instant::now() + PATIENCE;
        }
    }
    let chunked = request.header("transfer-encoding").is_some();
    if size > limit {
        let message = "Host Bridge request body is too large";
        return Err(Failure::new(413, "request_body_too_large", "validation", message)
            .details(json!({"maxBytes": limit})));
    }
    match dialect.is_early() {
        true if chunked => drop(request.body.splice(..0, format!("{size:x}\r\n").into_bytes())),
        false if chunked => return Err(Failure::malformed("transfer_encoding_unsupported")),
        false if late => return Err(too_slow()),
        _ => {}
    }
    Ok(())
}
