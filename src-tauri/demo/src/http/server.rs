//! The listener, its thread, and the reading and writing of each connection.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener as StdListener};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout, timeout_at};

use super::{Failure, Reply, Request};
use crate::exchange::{self, Delivery};
use crate::zotero::Shared;
use crate::{Dialect, files};

/// How long plugin 0.5.6 waits for a whole request, and later ones for the next part of it.
const PATIENCE: Duration = Duration::from_millis(500);
const BODY_LIMIT: usize = 1 << 20;

type Response = hyper::Response<BoxBody<Bytes, Infallible>>;

/// A running listener. Dropping it quits Zotero and waits for the thread.
pub struct Server {
    quit: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(zotero: Shared) -> io::Result<Self> {
        let listener = bind_other_than(zotero.lock().port)?;
        listener.set_nonblocking(true)?;
        zotero.lock().port = listener.local_addr()?.port();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            TcpListener::from_std(listener)?
        };
        let (quit, quitting) = oneshot::channel();
        let thread = thread::Builder::new().name("demo-host".to_owned()).spawn(move || {
            runtime.block_on(accept(listener, &zotero, quitting));
            drop(runtime);
            // A request that was still being read may have opened a prompt since.
            zotero.lock().quit();
        })?;
        Ok(Self { quit: Some(quit), thread: Some(thread) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.quit.take());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn bind_other_than(old_port: u16) -> io::Result<StdListener> {
    let listener = StdListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    if listener.local_addr()?.port() == old_port {
        return StdListener::bind((Ipv4Addr::LOCALHOST, 0));
    }
    Ok(listener)
}

async fn accept(listener: TcpListener, zotero: &Shared, mut quitting: oneshot::Receiver<()>) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            _ = &mut quitting => break,
            Some(_) = connections.join_next() => {}
            accepted = listener.accept() => if let Ok((stream, _)) = accepted {
                connections.spawn(serve(stream, zotero.clone()));
            }
        }
    }
    drop(listener);
    zotero.lock().quit();
    // Callers behind an open prompt still get their 403.
    let _ = timeout(PATIENCE, connections.join_all()).await;
}

async fn serve(mut stream: TcpStream, zotero: Shared) {
    let deadline = Instant::now() + PATIENCE;
    let _ = stream.set_nodelay(true);
    if timeout_at(deadline, stream.peek(&mut [0])).await.is_err() {
        let dialect = zotero.lock().dialect;
        let _ = stream.write_all(&answer_to_silence(dialect)).await;
    } else {
        let service = service_fn(|request| respond(request, deadline, zotero.clone()));
        let mut http = http1::Builder::new();
        http.keep_alive(false).title_case_headers(true).auto_date_header(false);
        let _ = http.serve_connection(TokioIo::new(&mut stream), service).await;
    }
    // Closing with unread input would reset the connection and could lose the answer.
    let _ = stream.shutdown().await;
    tokio::spawn(async move {
        let _ = timeout(PATIENCE, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    });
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

/// An error makes hyper close the connection without a byte.
async fn respond(
    incoming: hyper::Request<Incoming>,
    deadline: Instant,
    zotero: Shared,
) -> io::Result<Response> {
    let (head, body) = incoming.into_parts();
    let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
    let headers = head.headers.iter().map(|(name, v)| (name.to_string(), latin1(v.as_bytes())));
    let mut request = Request {
        method: head.method.to_string(),
        path: head.uri.to_string(),
        headers: headers.collect(),
        body: Vec::new(),
    };
    let dialect = zotero.lock().dialect;
    let refusal = read_body(&mut request, body, deadline, dialect).await.err();
    // Its own task, because a write goes on when its caller hangs up.
    match tokio::spawn(exchange::run(zotero, request, refusal)).await? {
        Delivery::Whole(reply) => response(&reply, Full::new(reply.body.clone()).boxed()),
        Delivery::CutShort(reply) => response(&reply, first_half(&reply.body)),
        Delivery::Nothing => Err(io::ErrorKind::ConnectionAborted.into()),
    }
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

fn response(reply: &Reply, body: BoxBody<Bytes, Infallible>) -> io::Result<Response> {
    let mut response = hyper::Response::builder().status(reply.status);
    for (name, value) in &reply.headers {
        response = response.header(*name, value);
    }
    let response = response.header("content-length", reply.body.len());
    response.header("connection", "close").body(body).map_err(io::Error::other)
}

fn first_half(body: &Bytes) -> BoxBody<Bytes, Infallible> {
    let half = stream::iter([Ok(Frame::data(body.slice(..body.len() / 2)))]);
    // hyper flushes only while the body keeps it waiting.
    let pause = stream::once(tokio::task::yield_now()).filter_map(|()| async { None });
    BodyExt::boxed(StreamBody::new(half.chain(pause)))
}
