//! A paired client of the demo host's Carrel Bridge, or of the real one.
//!
//! To run the tests on a real Zotero, set `CARREL_TEST_BRIDGE` to its `bridge.json`. Use a scratch
//! profile and library: the tests replace its pairing, and leave their objects behind. Each
//! pairing code is printed for you to type in Zotero, or is added as the last argument to the
//! command in `CARREL_TEST_PAIR`.

use std::io::Write;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use carrel_demo::{DemoHost, File, Library};
use ed25519_dalek::{Signer, SigningKey};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::wire::{Answer, until};

/// The same for all tests, so that a real Zotero is not paired anew for each.
static KEY: LazyLock<SigningKey> = LazyLock::new(new_signing_key);
pub static TOKEN: LazyLock<String> = LazyLock::new(|| word() + &word());
static REAL_ZOTERO: Mutex<()> = Mutex::new(());

pub struct Client {
    demo: Option<DemoHost>,
    pub announcement: PathBuf,
    scratch: TempDir,
    _turn: Option<MutexGuard<'static, ()>>,
}

pub fn new_signing_key() -> SigningKey {
    SigningKey::from_bytes(&std::array::from_fn(|_| fastrand::u8(..)))
}

fn random(alphabet: &[u8]) -> String {
    (0..8).map(|_| char::from(alphabet[fastrand::usize(..alphabet.len())])).collect()
}

/// Serves as an object's key and as a pairing code.
pub fn key() -> String {
    random(b"23456789ABCDEFGHJKMNPQRSTUVWXYZ")
}

pub fn keys<const N: usize>() -> [String; N] {
    std::array::from_fn(|_| key())
}

/// A word that no library has.
pub fn word() -> String {
    random(b"bcdfghjklmnpqrstvwxz")
}

pub fn own(key: &str) -> Value {
    json!({"libraryId": 1, "key": key})
}

pub fn create(kind: &str, key: &str, set: Value) -> Value {
    json!({"kind": kind, "libraryId": 1, "key": key, "create": true, "set": set})
}

pub fn edit(kind: &str, key: &str, expect: Value, set: Value) -> Value {
    json!({"kind": kind, "libraryId": 1, "key": key, "expect": expect, "set": set})
}

pub fn book(key: &str, title: &str) -> Value {
    create("item", key, json!({"itemType": "book", "title": title}))
}

pub fn note(key: &str, parent: &str, html: &str) -> Value {
    create("item", key, json!({"itemType": "note", "parentItem": parent, "note": html}))
}

/// A list in an order that does not depend on the host.
pub fn sorted(list: &Value) -> Vec<Value> {
    let mut list = list.as_array().cloned().unwrap_or_default();
    list.sort_by_key(Value::to_string);
    list
}

pub fn signature(key: &SigningKey, plan: &str) -> String {
    hex::encode(key.sign(format!("carrel-bridge plan\n{plan}").as_bytes()).to_bytes())
}

impl Client {
    /// Paired with the real Zotero if one is named, and otherwise with an empty demo host.
    pub fn any() -> Self {
        let Some(path) = env::var_os("CARREL_TEST_BRIDGE") else {
            return Self::of(DemoHost::start_plain(Library::default()).unwrap());
        };
        let turn = REAL_ZOTERO.lock().unwrap_or_else(PoisonError::into_inner);
        let scratch = TempDir::new().unwrap();
        Self { demo: None, announcement: path.into(), scratch, _turn: Some(turn) }.paired()
    }

    pub fn of(host: DemoHost) -> Self {
        let scratch = TempDir::new().unwrap();
        let announcement = scratch.path().join("carrel-bridge/bridge.json");
        host.install_bridge(&announcement).unwrap();
        Self { demo: Some(host), announcement, scratch, _turn: None }.paired()
    }

    pub fn host(&self) -> &DemoHost {
        self.demo.as_ref().unwrap()
    }

    pub fn announced(&self) -> Value {
        serde_json::from_slice(&fs::read(&self.announcement).unwrap()).unwrap()
    }

    pub fn is_paired(&self) -> bool {
        self.announced()["pairedWith"] == hex::encode(KEY.verifying_key())
    }

    pub fn paired(self) -> Self {
        if !self.is_paired() {
            let code = self.offer();
            let typed = format!("{}-{}", &code[..4], &code[4..]);
            match (&self.demo, env::var("CARREL_TEST_PAIR")) {
                (Some(host), _) => assert!(host.type_pairing_code(&typed)),
                (None, Ok(command)) => {
                    let mut words = command.split_whitespace();
                    let mut command = Command::new(words.next().unwrap());
                    assert!(command.args(words).arg(typed).output().unwrap().status.success());
                }
                // Straight to stderr, which the test harness does not capture.
                (None, Err(_)) => io::stderr()
                    .write_all(format!("Type {typed} in Zotero within 30 s\n").as_bytes())
                    .unwrap(),
            }
            until(|| self.is_paired());
        }
        self
    }

    /// Offers this client's key and token, and returns the code.
    pub fn offer(&self) -> String {
        let (code, addon) = (key(), self.announced()["publicKey"].as_str().unwrap().to_owned());
        let (public, digest) =
            (hex::encode(KEY.verifying_key()), hex::encode(Sha256::digest(&*TOKEN)));
        let mac = Hmac::<Sha256>::new_from_slice(code.as_bytes()).unwrap();
        let proof = mac.chain_update(format!("carrel-bridge offer\n{addon}\n{public}\n{digest}"));
        let proof = hex::encode(proof.finalize().into_bytes());
        let offer = json!({"publicKey": public, "tokenDigest": digest, "proof": proof});
        assert_eq!(
            Answer::read(self.send("offer", &[], &offer.to_string())).unwrap().json(),
            json!({})
        );
        code
    }

    /// Sends these headers, and a `Host` unless they have one. Does not wait for the answer.
    pub fn send(&self, name: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let address = format!("127.0.0.1:{}", self.announced()["port"]);
        let host = headers.iter().all(|(name, _)| *name != "Host").then_some(("Host", &*address));
        let headers = headers.iter().copied().chain(host);
        let headers: String = headers.map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let request = format!(
            "POST /carrel/v1/{name} HTTP/1.1\r\n{headers}Content-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let mut stream = TcpStream::connect(&address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    pub fn begin(&self, name: &str, body: Value) -> TcpStream {
        self.send(name, &[("Authorization", &format!("Bearer {}", *TOKEN))], &body.to_string())
    }

    pub fn ask(&self, name: &str, body: Value) -> Answer {
        Answer::read(self.begin(name, body)).unwrap()
    }

    #[track_caller]
    pub fn call(&self, name: &str, body: Value) -> Value {
        let answer = self.ask(name, body);
        assert_eq!(answer.status, 200, "{}", answer.json());
        answer.json()
    }

    pub fn plan(&self, objects: &[Value]) -> Value {
        let announced = self.announced();
        json!({
            "id": format!("carrel-{}", word()), "bridge": announced["publicKey"],
            "library": announced["library"], "issuedAt": jiff::Timestamp::now().as_millisecond(),
            "title": "A test", "objects": objects,
        })
    }

    pub fn begin_signed(&self, plan: &str, signature: &str) -> TcpStream {
        let bearer = format!("Bearer {}", *TOKEN);
        self.send("apply", &[("Authorization", &bearer), ("X-Carrel-Signature", signature)], plan)
    }

    pub fn begin_plan(&self, plan: &Value) -> TcpStream {
        self.begin_signed(&plan.to_string(), &signature(&KEY, &plan.to_string()))
    }

    pub fn run(&self, plan: &Value) -> Value {
        Answer::read(self.begin_plan(plan)).unwrap().json()
    }

    pub fn apply(&self, objects: &[Value]) -> Value {
        self.run(&self.plan(objects))
    }

    #[track_caller]
    pub fn commit(&self, objects: &[Value]) {
        assert_eq!(self.apply(objects), json!({"outcome": "committed"}));
    }

    pub fn outcome(&self, plan: &Value) -> Value {
        self.call("outcome", json!({"id": plan["id"]}))["outcome"].take()
    }

    /// An `item` or a `collection`, or null if there is none.
    pub fn object(&self, kind: &str, key: &str) -> Value {
        let list = format!("{kind}s");
        let found =
            self.call("objects", json!({&list: [own(key)], "family": true, "digests": true}));
        sorted(&found[&list]).into_iter().find(|object| object["key"] == key).unwrap_or_default()
    }

    /// An item's data without its modification time, and with its sets in order.
    pub fn data(&self, key: &str) -> Value {
        let mut data = self.object("item", key)["data"].take();
        if let Some(members) = data.as_object_mut() {
            members.remove("dateModified");
            for set in ["tags", "collections"] {
                members.entry(set).and_modify(|list| *list = sorted(list).into());
            }
        }
        data
    }

    pub fn library(&self) -> Value {
        self.call("objects", json!({}))["libraries"][0].take()
    }

    pub fn uri(&self, key: &str) -> String {
        format!("{}/items/{key}", self.library()["uri"].as_str().unwrap())
    }

    /// The entry that attaches a file.
    pub fn attach(&self, key: &str, parent: &str, content_type: &str, file: &File) -> Value {
        let path = self.scratch.path().join(key);
        fs::write(&path, file.bytes()).unwrap();
        let set = json!({
            "itemType": "attachment", "parentItem": parent, "title": "Full Text",
            "linkMode": "imported_file", "contentType": content_type, "filename": "fens.bin",
        });
        let mut entry = create("item", key, set);
        entry["file"] = json!({"path": path, "sha256": hex::encode(Sha256::digest(file.bytes()))});
        entry
    }
}
