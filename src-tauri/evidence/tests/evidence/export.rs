//! Zips and signatures, checked with the real `sha256sum` and `minisign` too.

use std::{fs, path::Path, process::Command};

use carrel_common::Secret;
use carrel_evidence::*;
use serde_json::json;

use crate::scene::*;

fn passes(folder: &Path, command: &str) -> bool {
    let mut words = command.split(' ');
    let program = words.next().unwrap();
    let output = Command::new(program).args(words).current_dir(folder).output();
    output.unwrap_or_else(|cause| panic!("this test needs {program}: {cause}")).status.success()
}

fn signature(path: &Path, trusted: &[&SigningKey]) -> BundleSignature {
    let keys: Vec<_> = trusted.iter().map(|key| key.public_key()).collect();
    inspect(path, &keys, QUIET).unwrap().signature
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sha256sum and minisign")]
fn the_standard_tools_accept_an_export_and_notice_a_change() {
    let scene = Scene::new();
    let key = SigningKey::generate().unwrap();
    let copy = scene.signed_copy(&key);
    let by_key = format!("minisign -Vm SHA256SUMS -P {}", key.public_key());
    assert!(passes(&copy, "sha256sum --strict -c SHA256SUMS"));
    assert!(passes(&copy, "minisign -Vm SHA256SUMS -p minisign.pub"));
    assert!(passes(&copy, &by_key));

    scene.write("copy/SHA256SUMS", scene.text("copy/SHA256SUMS").replace("ba78", "ba79"));
    assert!(!passes(&copy, "sha256sum -c SHA256SUMS"));
    assert!(!passes(&copy, &by_key));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sha256sum and minisign")]
fn a_signature_made_by_minisign_itself_is_read() {
    let scene = Scene::new();
    let task = scene.sealed();
    assert!(passes(&task, "sha256sum --strict -c SHA256SUMS"));
    assert!(passes(&task, "minisign -G -W -p ../own.pub -s ../own.key"));
    assert!(passes(&task, "minisign -Sm SHA256SUMS -s ../own.key"));
    let found = inspect(&task, &[scene.text("own.pub")], QUIET).unwrap();
    let public_key = parse_public_key(&scene.text("own.pub")).unwrap();
    assert_eq!(
        (found.digests_match, found.signature),
        (true, BundleSignature::Trusted { public_key })
    );
}

#[test]
fn trust_depends_on_the_keys_given() {
    let scene = Scene::new();
    let (ours, other) = (SigningKey::generate().unwrap(), SigningKey::generate().unwrap());
    let zip = scene.exported(Some(&ours));
    let public_key = ours.public_key();
    assert_eq!(
        signature(&zip, &[&other, &ours]),
        BundleSignature::Trusted { public_key: public_key.clone() }
    );
    assert_eq!(
        signature(&zip, &[&other]),
        BundleSignature::UnknownKey { public_key: public_key.clone() }
    );

    let demand = |key: String| Demands { keys: vec![key], sha256: None };
    check(&zip).unwrap();
    validate(&zip, &demand(public_key.clone()), QUIET).unwrap();
    assert_fails(
        validate(&zip, &demand(other.public_key()), QUIET),
        "signature_untrusted",
        &public_key,
    );
    assert_fails(
        validate(&scene.path("task"), &demand(public_key), QUIET),
        "signature_missing",
        "not signed",
    );
    assert_fails(validate(&zip, &demand("RW".into()), QUIET), "invalid_public_key", "minisign");
}

#[test]
fn digests_and_signature_are_separate_results() {
    let scene = Scene::new();
    let key = SigningKey::generate().unwrap();
    let copy = scene.signed_copy(&key);
    let results = || {
        let found = inspect(&copy, &[key.public_key()], QUIET).unwrap();
        (found.digests_match, json!(found.signature)["state"].clone())
    };
    assert_eq!(results(), (true, json!("trusted")));

    let recorded = inspect(&copy, &[], QUIET).unwrap().sha256;
    scene.edit("copy/evidence.json", |it| it["writeback"]["state"] = "denied".into());
    assert_eq!(results(), (false, json!("trusted")));

    let edited = inspect(&copy, &[], QUIET).unwrap().sha256;
    scene.write("copy/SHA256SUMS", scene.text("copy/SHA256SUMS").replace(&recorded, &edited));
    assert_eq!(results(), (true, json!("bad")));
    assert_fails(check(&copy), "signature_invalid", "SHA256SUMS.minisig");
    assert_fails(
        export(&copy, &scene.path("new.zip"), Some(&key), false, QUIET),
        "signature_invalid",
        "minisig",
    );
}

#[test]
fn an_export_without_a_key_is_the_folder_byte_for_byte() {
    let scene = Scene::new();
    let signed = scene.exported(Some(&SigningKey::generate().unwrap()));
    let unsigned = scene.path("unsigned.zip");
    let done = export(&signed, &unsigned, None, false, QUIET).unwrap();
    assert_eq!(
        done,
        BundleExport {
            artifact_count: 2,
            size: unsigned.metadata().unwrap().len(),
            public_key: None
        }
    );
    assert_eq!(contents(&unsigned), contents(&scene.path("task")));
    assert_eq!(signature(&unsigned, &[]), BundleSignature::Unsigned);
}

#[test]
fn a_lone_description_is_gathered_without_this_machines_paths() {
    let scene = Scene::new();
    let far = scene.write("far/item.json", "far").display().to_string();
    scene.write("near/report.html", "near");
    scene.write("work/report.html", "own");
    let paths = ["artifacts/item.json", &far, "../near/report.html", "report.html"];
    let mut input = input_with("artifacts", paths.map(artifact).into());
    input["operation"]["command"] = json!(["tool", format!("--query=@{far}")]);
    scene.build(&input).unwrap();
    let zip = scene.path("out.zip");
    export(&scene.path("work/evidence.json"), &zip, None, false, QUIET).unwrap();

    let found = inspect(&zip, &[], QUIET).unwrap();
    assert!(found.sealed && found.digests_match);
    let names: Vec<_> = found.description.artifacts.iter().map(|it| it.path.as_str()).collect();
    assert_eq!(
        names,
        ["artifacts/item.json", "artifacts/item-2.json", "artifacts/report.html", "report-2.html"]
    );
    assert_eq!(found.description.operation.command[1], "--query=@…/item.json");
    assert_eq!(read_artifact(&zip, names[1], 99).unwrap().bytes, b"far");
    for (name, bytes) in contents(&zip) {
        assert!(
            !String::from_utf8(bytes).unwrap().contains(scene.path("").to_str().unwrap()),
            "{name}"
        );
    }
}

#[test]
fn an_export_overwrites_only_when_asked_and_never_its_own_input() {
    let scene = Scene::new();
    let (task, zip) = (scene.sealed(), scene.write("task.zip", "earlier"));
    assert_fails(export(&task, &zip, None, false, QUIET), "output_exists", "task.zip");
    assert_eq!(scene.text("task.zip"), "earlier");
    export(&task, &zip, None, true, QUIET).unwrap();
    assert_fails(export(&zip, &zip, None, true, QUIET), "output_conflict", "task.zip");
    for inside in ["evidence.json", "reads/1.json", "new.zip"] {
        assert_fails(
            export(&task, &task.join(inside), None, true, QUIET),
            "output_conflict",
            inside,
        );
    }
    check(&task).unwrap();
    check(&zip).unwrap();
}

#[test]
fn an_altered_bundle_is_not_exported() {
    let scene = Scene::new();
    let task = scene.sealed();
    scene.write("task/reads/1.json", "abd");
    let outcome = export(&task, &scene.path("out/task.zip"), None, false, QUIET);
    assert_fails(outcome, "artifact_digest_mismatch", "reads/1.json");
    assert_eq!(fs::read_dir(scene.path("out")).unwrap().count(), 0);
}

#[test]
fn a_key_survives_the_keyring_and_never_prints() {
    let scene = Scene::new();
    let key = SigningKey::generate().unwrap();
    let restored = SigningKey::from_secret(&key.to_secret()).unwrap();
    let trusted = BundleSignature::Trusted { public_key: key.public_key() };
    assert_eq!(signature(&scene.exported(Some(&restored)), &[&key]), trusted);
    assert_eq!(format!("{key:?}"), format!("SigningKey({:?})", key.public_key()));
    assert_fails(SigningKey::from_secret(&Secret::new("00ff")), "invalid_signing_key", "damaged");
}

#[test]
fn a_zip_opens_without_its_ending_and_as_macos_packs_it_again() {
    let (scene, key) = (Scene::new(), SigningKey::generate().unwrap());
    let zip = scene.exported(Some(&key));
    let verdict = |path| inspect(path, &[key.public_key()], QUIET).unwrap().verdict;
    let bare = scene.write("evidence for you", std::fs::read(&zip).unwrap());
    assert_eq!(verdict(&bare), BundleVerdict::Signed);

    let mut entries = vec![("task/.DS_Store".to_owned(), b"Bud1".to_vec())];
    for (name, bytes) in contents(&zip) {
        entries.push((format!("__MACOSX/task/._{name}"), b"attributes".to_vec()));
        entries.push((format!("task/{name}"), bytes));
    }
    let repacked = scene.zip("repacked.zip", entries.clone());
    assert_eq!(verdict(&repacked), BundleVerdict::Signed);
    entries.push(("task/added.json".into(), b"{}".to_vec()));
    let added = scene.zip("added.zip", entries);
    assert_eq!(verdict(&added), BundleVerdict::ChangedAfterSigning);
}
