//! Invariants over generated input, with a fixed seed.

use std::fs;

use carrel_evidence::*;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::scene::*;

/// Text made of the pieces that names, credentials and paths are made of.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "/",
        "\\",
        "..",
        ".",
        " ",
        "\n",
        "\0",
        "=",
        ":",
        "-",
        "--",
        "~",
        "*",
        "a",
        "A",
        "苔",
        "zq7aB3dZ",
        "token",
        "Bearer ",
        "C:",
        "nul",
        "/tmp/",
        "SHA256SUMS",
        "report.html",
        "{",
        "\"",
    ];
    vec(select(pieces.to_vec()), 0..6).prop_map(|pieces| pieces.concat())
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i8>().prop_map(Value::from),
        awkward_text().prop_map(Value::from)
    ];
    leaf.prop_recursive(2, 8, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((awkward_text(), inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_library_content_makes_a_valid_bundle(
        names in vec(awkward_text(), 0..5),
        command in vec(awkward_text(), 1..5),
        (key, value) in (awkward_text(), any_json()),
    ) {
        let scene = Scene::new();
        let mut draft = draft();
        draft.artifacts = names.iter().map(|name| draft_artifact(name, name)).collect();
        draft.report.request = command.concat();
        draft.operation.command = command;
        draft.subjects[0].reference = json!({key: value});
        let evidence = write_bundle(&scene.path("task"), draft).unwrap();
        check(&evidence).unwrap();
        for (artifact, name) in inspect(&evidence, &[], QUIET).unwrap().description.artifacts.iter().zip(&names) {
            prop_assert_eq!(read_artifact(&evidence, &artifact.path, 999).unwrap().bytes, name.as_bytes());
        }
    }

    #[test]
    fn build_writes_a_valid_bundle_or_lists_its_problems(
        place in select(vec!["/createdAt", "/producer", "/operation/command", "/subjects/0", "/subjects/0/ref", "/artifacts", "/artifacts/0", "/artifacts/0/role", "/writeback"]),
        value in any_json(),
    ) {
        let scene = Scene::new();
        let mut input = input();
        *input.pointer_mut(place).unwrap() = value;
        match scene.build(&input) {
            Ok(_) => prop_assert!(check(&scene.path("work/evidence.json")).is_ok()),
            Err(error) => prop_assert!(!problems(&error).is_empty()),
        }
    }

    /// Some bytes of a zip, such as its timestamps, are no part of any file.
    #[test]
    fn a_flipped_bit_is_caught_or_changes_no_file(at in any::<Index>(), bit in 0..8u8) {
        let scene = Scene::new();
        let mut bytes = fs::read(scene.exported(None)).unwrap();
        *at.get_mut(&mut bytes) ^= 1 << bit;
        let flipped = scene.write("flipped.zip", bytes);
        prop_assert!(check(&flipped).is_err() || contents(&flipped) == contents(&scene.path("task")));
    }
}
