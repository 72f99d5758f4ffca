//! Research about secrets passes, and secrets do not. Every credential here is made up.

use serde_json::{Value, json};

use crate::scene::*;

fn with_command(words: &[&str]) -> Value {
    input_with("operation", json!({"kind": "search", "command": words}))
}

fn with_ref(reference: &Value) -> Value {
    input_with("subjects", json!([{"kind": "item", "ref": reference}]))
}

#[test]
fn ordinary_research_is_recorded() {
    let scene = Scene::new();
    for words in [
        &["search", "tokenization"][..],
        &["search", "token", "economy"],
        &["search", "Secretary of State"],
        &["search", "password reuse among students"],
        &["search", "Bearer bonds"],
        &["search", "The Standard Bearer 1914-1918"],
        &["search", "An Open Secret: 19th-century Spies"],
        &["search", "Authorization: Basic principles"],
        &["search", "type/token=0.45"],
        &["search", "sk-learn-compatible-estimators-2021"],
        &["search", "what the --token flag does"],
        &["search", r#"{"query": "secret ballots", "pageToken": "c2Vjb25k"}"#],
        &["fetch", "https://example.org:8080/a?max_tokens=5&q=token"],
        &["tool", "--token", "<redacted>", "--password=***", "API_KEY=$API_KEY"],
    ] {
        scene.build(&with_command(words)).unwrap_or_else(|error| panic!("{words:?}: {error}"));
    }
    let reference = json!({"tokenCount": 12, "nextPageToken": "b2Zmc2V0", "title": "Cookie", "hasPassword": false});
    scene.build(&with_ref(&reference)).unwrap();
}

#[test]
fn a_credential_in_the_command_is_refused_and_not_repeated() {
    let scene = Scene::new();
    for words in [
        &["tool", "--token", "zq7"][..],
        &["tool", "--api-key=zq7"],
        &["ZOTERO_BRIDGE_TOKEN=zq7", "tool"],
        &["curl", "-H", "Authorization: Bearer zq7"],
        &["curl", "-H", "Authorization: Basic zq7aB3dZ"],
        &["curl", "-H", "Zotero-API-Key: zq7aB3dZ"],
        &["curl", "-H", "Cookie: session=zq7"],
        &["sh", "-c", "tool --password zq7aB3dZ list"],
        &["curl", "https://example.org/items?limit=1&access_token=zq7"],
        &["curl", "https://me:zq7@example.org/"],
        &["tool", r#"{"auth": {"token": "zq7"}}"#],
        &["tool", "sk-zq7aaaaaaaaaaaaaaaaaaaaaaaa"],
    ] {
        let error = scene.build(&with_command(words)).expect_err(&words.join(" "));
        assert_eq!(error.code, "sensitive_command", "{words:?}");
        assert!(!format!("{error:?}").contains("zq7"), "{error:?}");
    }
}

#[test]
fn a_credential_in_a_field_is_refused_with_its_path() {
    let scene = Scene::new();
    for (reference, place) in [
        (json!({"accessToken": "abc"}), ".accessToken"),
        (json!({"api_key": "abc"}), ".api_key"),
        (json!({"Private-State": 1}), "[\"Private-State\"]"),
        (json!({"deep": [{"transcript": []}]}), ".deep[0].transcript"),
        (json!({"header": "Bearer abc"}), ".header"),
        (json!({"note": "sent bearer 0f3a9c2e77b14d6e8a55 to the host"}), ".note"),
    ] {
        let error = scene.build(&with_ref(&reference)).unwrap_err();
        assert_eq!(problems(&error), [format!("sensitive_field at $.subjects[0].ref{place}")]);
    }
}
