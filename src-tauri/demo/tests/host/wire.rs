//! A bare HTTP client, so that tests control every byte and see every header.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use carrel_demo::{DemoHost, Dialect, Library};
use serde_json::{Value, json};

pub struct Answer {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Answer {
    /// `None` if the connection closed without a byte.
    pub fn read(mut stream: TcpStream) -> Option<Self> {
        let mut bytes = Vec::new();
        let _ = stream.read_to_end(&mut bytes);
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n")?;
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Some(Self { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].to_vec() })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(header, _)| header.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The `result` of an answer that must have succeeded.
    #[track_caller]
    pub fn result(&self) -> Value {
        assert_eq!(self.json()["status"], "ok", "{}", self.json());
        self.json()["result"].take()
    }

    #[track_caller]
    pub fn data(&self) -> Value {
        self.result()["data"].take()
    }

    /// The status and error code.
    pub fn refusal(&self) -> (u16, String) {
        (self.status, self.json()["error"]["code"].as_str().unwrap_or_default().to_owned())
    }
}

pub fn refused(status: u16, code: &str) -> (u16, String) {
    (status, code.to_owned())
}

pub fn sample(dialect: Dialect) -> DemoHost {
    DemoHost::start(Library::sample(), dialect).unwrap()
}

/// `127.0.0.1:PORT`.
pub fn address(host: &DemoHost) -> String {
    host.endpoint().split('/').nth(2).unwrap().to_owned()
}

pub fn connect(host: &DemoHost) -> TcpStream {
    TcpStream::connect(address(host)).unwrap()
}

/// Sends a request under the host's prefix, with its token, and does not wait for the answer.
pub fn send(host: &DemoHost, line: &str, headers: &[(&str, &str)], body: &[u8]) -> TcpStream {
    let (method, path) = line.split_once(' ').unwrap();
    let prefix = host.endpoint().split_once("/bridge").unwrap().1.to_owned();
    let more: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let head = format!(
        "{method} /bridge{prefix}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\
         Authorization: Bearer {}\r\nContent-Length: {}\r\n{more}\r\n",
        host.token(),
        body.len()
    );
    let request = [head.as_bytes(), body].concat();
    let mut stream = connect(host);
    stream.write_all(&request).unwrap();
    stream
}

pub fn get(host: &DemoHost, path: &str) -> Answer {
    Answer::read(send(host, &format!("GET {path}"), &[], b"")).unwrap()
}

pub fn begin_call(host: &DemoHost, capability: &str, input: Value) -> TcpStream {
    let body = json!({"capability": capability, "input": input});
    send(host, "POST /call", &[], body.to_string().as_bytes())
}

pub fn call(host: &DemoHost, capability: &str, input: Value) -> Answer {
    Answer::read(begin_call(host, capability, input)).unwrap()
}

pub fn begin_post(host: &DemoHost, path: &str, id: &str, body: &Value) -> TcpStream {
    let headers = [("X-Zotero-Bridge-Operation-Id", id)];
    send(host, &format!("POST {path}"), &headers, body.to_string().as_bytes())
}

/// Posts under a fresh operation id.
pub fn post(host: &DemoHost, path: &str, body: Value) -> Answer {
    let id = format!("test-{}", fastrand::u64(..));
    Answer::read(begin_post(host, path, &id, &body)).unwrap()
}

/// Uploads a small table and returns its handle.
pub fn upload(host: &DemoHost) -> Value {
    let id = format!("test-{}", fastrand::u64(..));
    let headers = [
        ("X-Zotero-Bridge-Operation-Id", id.as_str()),
        ("X-Zotero-Bridge-Display-Name", "counts.csv"),
        ("Content-Type", "text/csv"),
    ];
    let sent = send(host, "POST /files/upload", &headers, b"site,count\nnorth,14\n");
    Answer::read(sent).unwrap().result()["file"]["fileId"].take()
}

pub fn download(host: &DemoHost, descriptor: &Value) -> Vec<u8> {
    get(host, &format!("/files/{}", descriptor["fileId"].as_str().unwrap())).body
}

/// Waits for something that another thread is about to do.
#[track_caller]
pub fn until(condition: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(5));
    }
    panic!("the condition never came true");
}

/// A file of the recordings beside the repository. Without them, says that the test is skipped.
pub fn recording(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/host-bridge/recordings")
        .join(name);
    if !path.exists() {
        // Straight to stderr, which the test harness does not capture.
        let notice = format!("skipped: no recordings of {name} beside the repository\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    path.exists().then_some(path)
}

pub fn json_lines(path: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
