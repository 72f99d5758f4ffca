//! What the clients of both Bridges share.

use std::time::Duration;

use bytes::Bytes;
use carrel_common::{Category, Error, Result, Secret, text};
use http_body_util::{BodyExt, Full};
use hyper::{
    HeaderMap, Method, Request, Uri,
    body::Incoming,
    client::conn::http1,
    header::{AUTHORIZATION, CONTENT_TYPE, HOST, HeaderValue},
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::Value;
use tower_service::Service;

use crate::Delivery;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
pub const READ_TIMEOUT: Duration = Duration::from_secs(120);
/// So often another computer is asked whether it is still there, while its answer is awaited.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Its body arrives as it is read.
pub type Response = hyper::Response<Incoming>;

#[derive(Debug)]
pub enum Undelivered {
    /// The host surely did not act on the request.
    NotSent(Error),
    /// The host may have acted, or may yet.
    Lost(Error),
}

impl From<Undelivered> for Error {
    fn from((Undelivered::NotSent(error) | Undelivered::Lost(error)): Undelivered) -> Self {
        error
    }
}

impl From<Undelivered> for Delivery {
    fn from(undelivered: Undelivered) -> Self {
        match undelivered {
            Undelivered::NotSent(cause) => Self::TurnedAway { cause, blamed: None },
            Undelivered::Lost(cause) => Self::Lost(cause),
        }
    }
}

/// A whole request. The plugin allows 500 ms for it to arrive, so nothing is streamed.
#[derive(Debug, Clone)]
pub struct Outgoing {
    pub method: Method,
    /// With its query, from the end of the endpoint on.
    pub path: String,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Outgoing {
    pub fn new(method: Method, path: impl Into<String>, body: Option<&Value>) -> Self {
        let mut headers = HeaderMap::new();
        if body.is_some() {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        }
        let body = body.map(|body| Bytes::from(body.to_string())).unwrap_or_default();
        Self { method, path: path.into(), headers, body }
    }

    pub fn get(path: impl Into<String>) -> Self {
        Self::new(Method::GET, path, None)
    }

    /// Sets a header, with any control characters in `value` left out.
    pub fn with_header(mut self, name: &'static str, value: &str) -> Self {
        let printable: String = value.chars().filter(|c| !c.is_control()).collect();
        if let Ok(value) = HeaderValue::from_bytes(printable.as_bytes()) {
            self.headers.insert(name, value);
        }
        self
    }

    /// Sends it once, with no time limit, and answers as soon as the headers arrive. A token goes to
    /// its own endpoint only: this knows no proxy and follows no redirect. Hosts close each
    /// connection, and an idle one would hold up their other clients, so none is kept.
    pub(crate) async fn send(
        &self,
        endpoint: &str,
        token: Option<&Secret>,
    ) -> std::result::Result<Response, Failure> {
        let address = Uri::try_from(format!("{endpoint}{}", self.path));
        let address = address.map_err(|_| Failure::Unreachable)?;
        let request = self.addressed(&address, token)?;
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        connector.set_connect_timeout(Some(CONNECT_TIMEOUT));
        if address.host() != Some("127.0.0.1") {
            connector.set_keepalive(Some(KEEP_ALIVE));
            connector.set_keepalive_interval(Some(KEEP_ALIVE));
            connector.set_keepalive_retries(Some(3));
        }
        let stream = connector.call(address).await.map_err(|_| Failure::Unreachable)?;
        let (mut sender, connection) =
            http1::handshake(stream).await.map_err(|_| Failure::Unreachable)?;
        tokio::spawn(connection);
        sender.send_request(request).await.map_err(|_| Failure::Broken)
    }

    fn addressed(
        &self,
        address: &Uri,
        token: Option<&Secret>,
    ) -> std::result::Result<Request<Full<Bytes>>, Failure> {
        let host = address.authority().and_then(|it| it.as_str().parse().ok());
        let (host, path) = host.zip(address.path_and_query()).ok_or(Failure::Unreachable)?;
        let mut request = Request::new(Full::new(self.body.clone()));
        *request.method_mut() = self.method.clone();
        *request.uri_mut() = path.clone().into();
        let headers = request.headers_mut();
        headers.clone_from(&self.headers);
        headers.insert(HOST, host);
        if let Some(token) = token {
            let bearer = HeaderValue::try_from(format!("Bearer {}", token.expose()));
            let mut bearer = bearer.map_err(|_| Failure::UnfitToken)?;
            bearer.set_sensitive(true);
            headers.insert(AUTHORIZATION, bearer);
        }
        Ok(request)
    }
}

pub(crate) enum Failure {
    /// No header can hold it.
    UnfitToken,
    Unreachable,
    /// Some or all of the request may have arrived.
    Broken,
}

pub async fn bytes(response: Response) -> Result<Bytes> {
    let whole = async { Ok(response.into_body().collect().await.map_err(|_| lost())?.to_bytes()) };
    within(READ_TIMEOUT, whole).await
}

pub async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(limit, work).await.unwrap_or_else(|_| {
        Err(Error::new(
            Category::Connection,
            "zotero_not_answering",
            text!("host-zotero-did-not-answer", n = limit.as_secs()),
            text!("host-wait-until-zotero-responds"),
        ))
    })
}

pub fn lost() -> Error {
    Error::new(
        Category::Connection,
        "reply_lost",
        text!("host-connection-zotero-broke-before"),
        text!("host-check-zotero-still-running"),
    )
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::TcpListener,
    };

    use super::*;

    /// Sends a request to a listener that gives this answer and hangs up. Answers what it heard too.
    async fn exchange(answer: &str) -> (String, std::result::Result<Response, Failure>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let listen = async {
            let (mut stream, mut heard) = (listener.accept().await.unwrap().0, String::new());
            while !heard.ends_with("\r\n\r\n") {
                heard.push(stream.read_u8().await.unwrap().into());
            }
            stream.write_all(answer.as_bytes()).await.unwrap();
            heard.replace(&address, "ADDRESS")
        };
        let (request, token) = (Outgoing::get("/tasks?a=%20"), Secret::new("t"));
        let endpoint = format!("http://{address}/bridge/v1");
        tokio::join!(listen, request.send(&endpoint, Some(&token)))
    }

    #[tokio::test]
    async fn a_request_names_its_host_and_follows_no_redirect() {
        let (heard, response) = exchange("HTTP/1.1 302 Found\r\nlocation: /other\r\n\r\n").await;
        assert_eq!(
            Vec::from_iter(heard.trim().lines()),
            ["GET /bridge/v1/tasks?a=%20 HTTP/1.1", "host: ADDRESS", "authorization: Bearer t"]
        );
        assert_eq!(response.ok().unwrap().status(), 302);
    }

    #[tokio::test]
    async fn an_answer_that_breaks_off_is_lost_and_not_short() {
        assert!(matches!(exchange("").await.1, Err(Failure::Broken)));
        let (_, cut) = exchange("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\n{}").await;
        assert_eq!(bytes(cut.ok().unwrap()).await.unwrap_err().code, "reply_lost");
    }

    #[tokio::test]
    async fn what_cannot_be_sent_is_refused_before_any_connection() {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let (address, request) = (listener.local_addr().unwrap(), Outgoing::get("/health"));
        let unfit =
            request.send(&format!("http://{address}"), Some(&Secret::new("a\r\nb: c"))).await;
        assert!(matches!(unfit, Err(Failure::UnfitToken)));
        for endpoint in [format!("https://{address}"), address.to_string(), "http://a b".into()] {
            assert!(matches!(request.send(&endpoint, None).await, Err(Failure::Unreachable)));
        }
        assert!(listener.accept().is_err());
    }
}
