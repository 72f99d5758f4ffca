//! A bundle's documents can come from anyone, and a token from anywhere in an answer.

use std::path::Path;

use carrel_bundles::{Account, without_tokens};
use carrel_common::Secret;
use carrel_evidence::{Content, DraftArtifact, ReportLanguage, inspect, read_artifact};
use fastrand::Rng;
use serde_json::{Value, json};

/// The documents of a bundle that 0.2.0 wrote, each with its role.
fn documents() -> Vec<(String, Value)> {
    let zip =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../doors/tests/desk/fixtures/2/bundle.zip");
    let parse = |name: &str| {
        serde_json::from_slice(&read_artifact(&zip, name, u64::MAX).unwrap().bytes).unwrap()
    };
    let artifacts = inspect(&zip, &[], &|_| {}).unwrap().description.artifacts;
    artifacts.into_iter().map(|it| (it.role, parse(&it.path))).collect()
}

/// Some value at any depth.
fn anywhere<'a>(value: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let count =
        value.as_array().map(Vec::len).or(value.as_object().map(|it| it.len())).unwrap_or(0);
    if count == 0 || rng.u8(..8) == 0 {
        return value;
    }
    let place = rng.usize(..count);
    match value {
        Value::Array(all) => anywhere(&mut all[place], rng),
        other => anywhere(other.as_object_mut().unwrap().values_mut().nth(place).unwrap(), rng),
    }
}

#[test]
fn a_damaged_document_costs_no_more_than_its_own_part_of_the_story() {
    let odd = [
        json!(null),
        json!(-1),
        json!(""),
        json!("é…"),
        json!([]),
        json!([[]]),
        json!({}),
        json!("creators"),
        json!("extraLine"),
        json!("1:ARTBAS22"),
    ];
    let (whole, language) = (documents(), ReportLanguage::default());
    for seed in 0..300 {
        let (mut rng, mut all) = (Rng::with_seed(seed), whole.clone());
        let damaged = rng.usize(1..all.len());
        for _ in 0..3 {
            *anywhere(&mut all[damaged].1, &mut rng) = odd[rng.usize(..odd.len())].clone();
        }
        let artifact = |(role, document): (String, Value)| DraftArtifact {
            name: String::new(),
            role,
            media_type: String::new(),
            content: Content::Bytes(document.to_string().into()),
        };
        let mut account =
            Account::of(&all.into_iter().map(artifact).collect::<Vec<_>>(), &language);
        assert!(!account.disclosure().items.is_empty(), "seed {seed}");
        let story = account.story();
        assert!(story.request.starts_with("Tidy") && story.proposals.len() >= 2, "seed {seed}");
    }
}

#[test]
fn a_token_is_taken_out_wherever_it_stands() {
    let token = Secret::new("0f3c9a71d2b84e65a0c7".to_owned());
    let (text, ends) = (token.expose(), "0f3c9a...a0c7");
    let leaks = [
        json!(text),
        json!([format!("Bearer {text}.")]),
        json!({text: 1}),
        json!([{"masterTokenMasked": ends}]),
        json!({"tokenMasked": [ends]}),
    ];
    let reads = documents().swap_remove(1).1;
    assert_eq!(without_tokens(reads.clone(), std::slice::from_ref(&token)), reads);
    for seed in 0..100 {
        let (mut rng, mut answer) = (Rng::with_seed(seed), reads.clone());
        *anywhere(&mut answer, &mut rng) = leaks[rng.usize(..leaks.len())].clone();
        let clean = without_tokens(answer, std::slice::from_ref(&token)).to_string();
        assert!(!clean.contains(&text[..6]), "seed {seed}");
    }
}
