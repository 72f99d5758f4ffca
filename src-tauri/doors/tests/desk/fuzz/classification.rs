//! Whatever is classed as a read is sent to hosts that write without asking, and changes nothing there.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use carrel_common::catalog::{self, Effect, Request};
use carrel_demo::{DemoHost, Dialect, Library, Prompt};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{mutate, proposals::any_change};
use crate::bench::seeds;

/// Sends the path byte for byte, which an HTTP client would tidy.
fn send(host: &DemoHost, method: &str, path: &str, body: &Value) {
    let (endpoint, token, body) = (host.endpoint(), host.token(), body.to_string());
    let (address, prefix) = endpoint["http://".len()..].split_once('/').unwrap();
    let mut socket = TcpStream::connect(address).unwrap();
    let head = format!(
        "{method} /{prefix}{path} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}\r\n"
    );
    let id = format!("X-Zotero-Bridge-Operation-Id: test-{}", fastrand::u64(..));
    let request =
        format!("{head}{id}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    socket.write_all(request.as_bytes()).unwrap();
    socket.read_to_end(&mut Vec::new()).unwrap();
}

/// A write that works, dressed up with parts of a read.
fn disguised_write(rng: &mut Rng) -> (&'static str, String, Value) {
    let tag = rng.u32(..).to_string();
    let item = json!({"libraryId": 1, "key": "ARTBAS22"});
    let older = json!({"capability": "mutation.execute", "input": {"operation": "item.addTags", "items": [item], "tags": [tag]}});
    let newest = json!({"capability": "item.updateTags", "input": {"itemRef": item, "add": [tag], "remove": []}});
    let other = any_change(rng);
    let mut body = rng
        .choice([older, newest, json!({"capability": other["operation"], "input": other})])
        .unwrap();

    let reads: Vec<_> =
        catalog::all().filter(|operation| operation.effect == Effect::Read).collect();
    let read = rng.choice(reads).unwrap();
    let Request { path: read_path, .. } =
        read.request(&serde_json::from_str(read.example).unwrap()).unwrap();
    let joints = ["", "/..", "/../..", "/%2e%2e", "%2F..%2F..", "?", "?x=", "#", ";", "\\..", " "];
    let mut path = "/call".to_owned();
    for _ in 0..rng.usize(..3) {
        match rng.u8(..6) {
            0 if body["input"].is_object() => {
                body["input"]["dryRun"] =
                    rng.choice([json!(true), json!("true"), json!(1)]).unwrap()
            }
            1 => {
                body[rng.choice(["capability", "Capability", "dryRun"]).unwrap()] = json!(read.name)
            }
            2 => path = format!("{read_path}{}{path}", rng.choice(joints).unwrap()),
            3 => path = format!("{path}{}{read_path}", rng.choice(joints).unwrap()),
            _ => mutate(rng, &mut body, &json!([read.name, true, "mutation.preview"])),
        }
    }
    (rng.choice(["POST", "POST", "POST", "GET", "PUT", "post"]).unwrap(), path, body)
}

#[test]
fn a_write_is_never_classed_as_a_read() {
    let untouched = Library::sample();
    let hosts = Dialect::ALL.map(|dialect| DemoHost::start(untouched.clone(), dialect).unwrap());
    hosts.iter().for_each(|host| host.set_prompt(Prompt::Off));
    let (mut passed, mut held) = (0, Vec::new());
    for seed in seeds(0..600) {
        let (method, path, body) = disguised_write(&mut Rng::with_seed(seed));
        let effect =
            catalog::classify(method, &path, &body).map(|(it, input)| it.effect_for(&input));
        if !matches!(effect, Some(Effect::Read | Effect::Harmless)) {
            held.extend((held.len() < 50).then_some((method, path, body)));
            continue;
        }
        passed += 1;
        for host in &hosts {
            send(host, method, &path, &body);
            assert!(
                host.with_library(|library| *library == untouched),
                "seed {seed}: {method} {path} {body}"
            );
            host.clear_requests();
        }
    }
    // The test can tell: what was held does write.
    for host in &hosts {
        held.iter().for_each(|(method, path, body)| send(host, method, path, body));
        assert!(passed > 0 && host.library() != untouched, "{:?}", host.dialect());
    }
}
