//! Sends a recorded request the way it was sent to Zotero, odd framing and pauses included.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::Value;

use super::Replay;
use crate::wire;

pub fn send(replay: &Replay, exchange: &Value) -> TcpStream {
    let name = exchange["name"].as_str().unwrap();
    let body = body(name, &replay.likeness.translate(&exchange["request"]));
    let head = head(replay, name, &exchange["request"], body.len());
    let mut stream = wire::connect(&replay.host);
    // What the plugin got too late is never sent, so that no outcome rests on a race.
    match name {
        "http.idle-700ms-before-request" => {}
        "body.delayed-700ms" | "http.expect-100" => stream.write_all(head.as_bytes()).unwrap(),
        "body.delayed-200ms" => {
            stream.write_all(head.as_bytes()).unwrap();
            thread::sleep(Duration::from_millis(20));
            stream.write_all(&body).unwrap();
        }
        _ => stream.write_all(&[head.as_bytes(), &body].concat()).unwrap(),
    }
    stream
}

fn body(name: &str, request: &Value) -> Vec<u8> {
    let text = match &request["body"] {
        Value::Null => String::new(),
        Value::String(raw) => raw.clone(),
        json => json.to_string(),
    };
    match (name, name.strip_prefix("body.size-")) {
        ("body.invalid-utf8", _) => text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        // The recording shortens this content.
        ("note.update-too-long.preview", _) => text.replace("xxx", &"x".repeat(50_001)).into(),
        ("body.chunked", _) => format!("{:x}\r\n{text}\r\n0\r\n\r\n", text.len()).into(),
        (_, Some(size)) => (" ".repeat(size.parse::<usize>().unwrap() - text.len()) + &text).into(),
        _ => text.into(),
    }
}

fn head(replay: &Replay, name: &str, request: &Value, length: usize) -> String {
    let stale = name == "token.old-after-rotation";
    let token = if stale { replay.first_token.clone() } else { replay.host.token() };
    let path = replay.likeness.translate(&request["path"]);
    let mut head =
        format!("{} {} HTTP/1.1\r\n", request["method"].as_str().unwrap(), path.as_str().unwrap());
    for (header, value) in request["headers"].as_object().unwrap() {
        let value = match header.as_str() {
            "Content-Length" => length.to_string(),
            _ => value.as_str().unwrap().replace("<token>", &token),
        };
        head += &format!("{header}: {value}\r\n");
    }
    head + "\r\n"
}
