//! The announcement, the proof of the add-on's key, and who is let in.

use ed25519_dalek::{Signature, VerifyingKey};
use serde_json::{Value, json};

use super::client::{Client, TOKEN, own};
use crate::wire::{Answer, refused, until};

fn bytes<const N: usize>(hex: &Value) -> [u8; N] {
    hex::decode(hex.as_str().unwrap()).unwrap().try_into().unwrap()
}

#[test]
fn the_announcement_is_private_and_its_key_answers_for_its_port() {
    let client = Client::any();
    let announced = client.announced();
    let mut names: Vec<_> = announced.as_object().unwrap().keys().cloned().collect();
    names.sort();
    assert_eq!(
        names.join(" "),
        "addonVersion asks library pairedWith port protocol publicKey zoteroVersion"
    );
    assert_eq!((&announced["protocol"], &announced["asks"]), (&json!(1), &json!(false)));
    let uri =
        format!("http://zotero.org/users/local/{}", announced["library"]["key"].as_str().unwrap());
    assert_eq!(client.library()["uri"], uri);
    #[cfg(unix)]
    for (path, mode) in
        [(&*client.announcement, 0o600), (client.announcement.parent().unwrap(), 0o700)]
    {
        let permissions = path.metadata().unwrap().permissions();
        assert_eq!(std::os::unix::fs::PermissionsExt::mode(&permissions) & 0o777, mode);
    }

    let hello = Answer::read(client.send("hello", &[], r#"{"nonce":"00ff"}"#)).unwrap().json();
    let key = VerifyingKey::from_bytes(&bytes(&announced["publicKey"])).unwrap();
    let message = format!("carrel-bridge hello\n00ff\n{}", announced["port"]);
    key.verify_strict(message.as_bytes(), &Signature::from_bytes(&bytes(&hello["signature"])))
        .unwrap();
}

#[test]
fn only_the_paired_token_reads_and_an_offer_alone_pairs_nothing() {
    let client = Client::any();
    for headers in [&[][..], &[("Authorization", "Bearer another")]] {
        let answer = Answer::read(client.send("schema", headers, "{}")).unwrap();
        assert_eq!(answer.refusal(), refused(401, "unauthorized"));
    }
    assert_eq!(client.call("unpair", json!({})), json!({}));
    until(|| client.announced()["pairedWith"].is_null());
    client.offer();
    assert_eq!(client.ask("schema", json!({})).refusal(), refused(401, "unauthorized"));
    assert_eq!(client.paired().ask("schema", json!({})).status, 200);
}

#[test]
fn a_request_from_a_web_page_is_refused() {
    let client = Client::any();
    let bearer = format!("Bearer {}", *TOKEN);
    for header in
        [("Origin", "https://example.org"), ("Host", "example.org"), ("Host", "127.0.0.1")]
    {
        let sent = client.send("schema", &[("Authorization", &bearer), header], "{}");
        assert_eq!(
            Answer::read(sent).unwrap().refusal(),
            refused(400, "bad_request"),
            "{header:?}"
        );
    }
}

#[test]
fn a_bad_request_gets_the_code_of_its_kind() {
    let client = Client::any();
    let (bad, missing, large) = ((400, "bad_request"), (404, "not_found"), (413, "too_large"));
    let cases = [
        ("nonsense", json!({}), missing),
        ("schema", json!([]), bad),
        ("schema", json!({"extra": 1}), bad),
        ("hello", json!({"nonce": "FF"}), bad),
        ("offer", json!({"publicKey": "00", "tokenDigest": "00", "proof": "00"}), bad),
        ("objects", json!({"items": ["ABCD2345"]}), bad),
        ("objects", json!({"items": [{"id": 1, "key": "ABCD2345"}]}), bad),
        ("objects", json!({"items": vec![json!({"id": 1}); 10_001]}), large),
        ("tags", json!({"libraryId": 99}), missing),
        ("search", json!({"libraryId": 1, "colection": "ABCD2345"}), bad),
        ("search", json!({"libraryId": 1, "collection": "ZZZZZZZZ"}), missing),
        ("search", json!({"libraryId": 1, "missing": ["colour"]}), bad),
        ("search", json!({"libraryId": 1, "itemType": "scroll"}), bad),
        ("search", json!({"libraryId": 1, "trashed": "yes"}), bad),
        ("text", json!({"item": own("ZZZZZZZZ")}), missing),
        ("text", json!({"item": own("ZZZZZZZZ"), "pages": [0]}), bad),
        ("show", json!({"items": [own("ZZZZZZZZ")]}), missing),
        ("cite", json!({"items": [], "format": "no-such-style"}), missing),
        ("parse", json!({"text": "Only some words."}), bad),
        ("lookup", json!({"identifiers": vec!["x"; 51]}), large),
        ("outcome", json!({"id": ""}), bad),
    ];
    for (name, body, (status, code)) in cases {
        assert_eq!(
            client.ask(name, body.clone()).refusal(),
            refused(status, code),
            "{name} {:.200}",
            body.to_string()
        );
    }
    client.call("search", json!({"libraryId": 1, "text": null, "tags": null, "limit": 0}));
}
