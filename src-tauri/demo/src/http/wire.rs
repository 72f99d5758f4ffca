//! Between hyper's requests and responses and ours.

use std::convert::Infallible;
use std::io;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use http_body_util::combinators::BoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::server::GRACE;
use super::{Reply, Request};

type Response = hyper::Response<BoxBody<Bytes, Infallible>>;

pub enum Delivery {
    Whole(Reply),
    CutShort(Reply),
    Nothing,
}

/// Serves one request. `answer` is given its head, and its body still unread.
pub async fn serve<F>(mut stream: TcpStream, answer: impl Fn(Request, Incoming) -> F)
where
    F: Future<Output = Delivery> + Send + 'static,
{
    let service = service_fn(|incoming: hyper::Request<Incoming>| {
        let (head, body) = incoming.into_parts();
        // Its own task, because a write goes on when its caller hangs up.
        let answering = tokio::spawn(answer(request(&head), body));
        async { deliver(answering.await?) }
    });
    let mut http = http1::Builder::new();
    http.keep_alive(false).title_case_headers(true).auto_date_header(false);
    let _ = http.serve_connection(TokioIo::new(&mut stream), service).await;
    close(stream).await;
}

/// Closing with unread input would reset the connection and could lose the answer.
pub async fn close(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    tokio::spawn(async move {
        let _ = timeout(GRACE, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
    });
}

fn request(head: &hyper::http::request::Parts) -> Request {
    let latin1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
    let headers = head.headers.iter().map(|(name, v)| (name.to_string(), latin1(v.as_bytes())));
    Request {
        method: head.method.to_string(),
        path: head.uri.to_string(),
        headers: headers.collect(),
        body: Vec::new(),
    }
}

/// An error makes hyper close the connection without a byte.
fn deliver(delivery: Delivery) -> io::Result<Response> {
    match delivery {
        Delivery::Whole(reply) => response(&reply, Full::new(reply.body.clone()).boxed()),
        Delivery::CutShort(reply) => response(&reply, first_half(&reply.body)),
        Delivery::Nothing => Err(io::ErrorKind::ConnectionAborted.into()),
    }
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
