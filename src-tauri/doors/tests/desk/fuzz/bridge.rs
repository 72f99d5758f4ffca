//! Nothing that Carrel Bridge answers or announces breaks Carrel, or makes it misreport a write.

use std::fs;

use carrel_common::{Category, Error};
use carrel_demo::{Fault, Library};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{chores::chore, damage, reads::read, show};
use crate::{
    bench::*,
    librarian::{KEEPER, showcase},
};

/// Mostly it stays JSON.
fn damage_bytes(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..bytes.len());
    match (rng.u8(..10), serde_json::from_slice::<Value>(bytes)) {
        (0, _) | (_, Err(_)) => bytes.truncate(at),
        (1, _) => bytes[at] = rng.u8(..),
        (_, Ok(mut value)) => {
            let donor = value.clone();
            (0..rng.usize(1..4)).for_each(|_| damage(rng, &mut value, &donor));
            *bytes = value.to_string().into();
        }
    }
}

/// Damages about half of the answers to the requests that `is_meant` picks by name.
fn damage_answers(bench: &Bench, rng: &mut Rng, is_meant: fn(&str) -> bool) {
    let mut rng = rng.fork();
    bench.host.rewrite_answers(move |request, body| {
        if request.bridge_call().is_some_and(is_meant) && rng.bool() {
            damage_bytes(&mut rng, body);
        }
    });
}

/// A handler that panics leaves its caller with `app_gone`.
#[track_caller]
fn assert_explained(error: &Error) {
    let is_carrels = error.category == Category::Internal || error.code == "app_gone";
    assert!(!is_carrels && !error.hint.is_empty(), "{:.600}", format!("{error:?}"));
}

fn assert_serves(bench: &Bench) {
    bench.host.clear_faults();
    bench.host.clear_requests();
    assert_eq!(bench.call("library.get", json!({"item": KEEPER}))["items"][0]["key"], KEEPER);
}

#[test]
fn a_damaged_answer_to_a_read_is_explained_or_shown() {
    let (bench, mut refused) = (showcase(), 0);
    for seed in seeds(0..80) {
        let rng = &mut Rng::with_seed(seed);
        let ((name, input), changes) = (read(rng), chore(rng));
        println!("seed {seed}");
        damage_answers(&bench, rng, |name| name != "hello");
        if rng.u8(..20) == 0 {
            bench.window("CheckConnection", json!({"id": "plugin"}));
        }
        let proposed = bench.try_propose(json!({"title": "A chore", "changes": changes}));
        for error in
            [&bench.try_call(&name, input), &proposed].into_iter().flat_map(|it| it.as_ref().err())
        {
            assert_explained(error);
            refused += 1;
        }
        if let Ok(report) = proposed {
            show(&bench, report["id"].as_str().unwrap());
            bench.try_agent("withdraw", json!({"id": report["id"]})).ok();
        }
        assert_serves(&bench);
    }
    assert!(refused > 0 && bench.host.library() == Library::showcase());
}

#[test]
fn a_damaged_answer_to_a_plan_never_makes_a_false_success() {
    let (bench, mut applied) = (showcase(), 0);
    for seed in seeds(0..24) {
        let (rng, tag) = (&mut Rng::with_seed(seed), format!("seed {seed}"));
        let id = bench.propose(add_tag(&[KEEPER], &tag));
        if rng.bool() {
            bench.host.inject(Fault::SaveFails(1));
        }
        damage_answers(&bench, rng, |name| name == "apply");
        bench.approve(&id);
        let report = bench.once_past(&id, &["applying", "uncertain"]);
        let is_applied = report["state"] == "applied";
        assert_eq!(is_applied, bench.has_tag(KEEPER, &tag), "{tag}: {report}");
        let requests = bench.host.requests();
        assert_eq!(requests.iter().filter(|it| it.bridge_call() == Some("apply")).count(), 1);
        applied += usize::from(is_applied);
        assert_serves(&bench);
    }
    assert!(applied > 0);
}

#[test]
fn a_damaged_announcement_is_explained_and_costs_no_pairing() {
    let (bench, mut refused) = (showcase(), 0);
    let whole = fs::read(&bench.announcement).unwrap();
    let port = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).ok()?["port"].as_u64();
    let announce = |bytes: &[u8]| {
        let draft = bench.folder.path().join("draft");
        fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &bench.announcement)).unwrap();
    };
    for seed in seeds(0..60) {
        let mut bytes = whole.clone();
        damage_bytes(&mut Rng::with_seed(seed), &mut bytes);
        // Another port would be some other program's.
        if port(&bytes).is_some_and(|it| Some(it) != port(&whole)) {
            continue;
        }
        println!("seed {seed}: {:.1500}", String::from_utf8_lossy(&bytes));
        announce(&bytes);
        if let Err(error) = bench.try_call("library.list_tags", json!({})) {
            assert_explained(&error);
            refused += 1;
        }
        bench.window("Connections", json!({}));
        announce(&whole);
        assert_serves(&bench);
    }
    assert!(refused > 0);
}
