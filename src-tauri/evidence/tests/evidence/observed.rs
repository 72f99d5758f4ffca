//! The folder that the app writes for a finished task, and its report.

use std::fs;

use carrel_evidence::*;
use serde_json::json;

use crate::scene::*;

#[test]
fn a_draft_becomes_a_sealed_folder() {
    let scene = Scene::new();
    let mut draft = draft();
    let content = Content::File(scene.write("elsewhere/paper.pdf", "%PDF"));
    draft.artifacts.push(DraftArtifact {
        content,
        media_type: String::new(),
        ..draft_artifact("paper.pdf", "")
    });
    let evidence = write_bundle(&scene.path("task"), draft).unwrap();

    let found = inspect(&evidence, &[], QUIET).unwrap();
    assert!(found.sealed && found.digests_match);
    assert_eq!(found.signature, BundleSignature::Unsigned);
    let names: Vec<_> = found.files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(
        names,
        ["reads/1.json", "苔藓 notes.json", "paper.pdf", "evidence.json", "report.html"]
    );
    assert_eq!(found.files[2].media_type.as_deref(), Some("application/octet-stream"));
    assert_eq!(inspect(&scene.path("task"), &[], QUIET).unwrap(), found);

    let start = read_artifact(&evidence, "paper.pdf", 2).unwrap();
    assert_eq!((start.bytes.as_slice(), start.size, start.is_whole()), (&b"%P"[..], 4, false));
    assert_fails(read_artifact(&evidence, "../elsewhere/paper.pdf", 9), "unsafe_path", "paper.pdf");
}

#[test]
fn a_failed_write_leaves_nothing_and_a_bundle_is_never_replaced() {
    let scene = Scene::new();
    let mut broken = draft();
    broken.artifacts[1].content = Content::File(scene.path("gone.pdf"));
    assert_fails(write_bundle(&scene.path("task"), broken), "file_not_found", "gone.pdf");
    assert_eq!(fs::read_dir(scene.path("")).unwrap().count(), 0);

    let before = contents(&scene.sealed());
    assert_fails(write_bundle(&scene.path("task"), draft()), "output_exists", "task");
    assert_eq!(contents(&scene.path("task")), before);
}

#[test]
fn what_looks_like_a_credential_or_a_local_path_is_blanked_not_refused() {
    let scene = Scene::new();
    let local = scene.write("My Papers/draft.md", "").display().to_string();
    let mut draft = draft();
    draft.operation.command = vec!["--token".into(), "zq7".into(), local, "/items/ARTBAS22".into()];
    draft.subjects[0].reference = json!({"secret": "zq7"});
    draft.report.request =
        format!("Compare “Bearer abc” with {}.", scene.path("notes.md").display());
    draft.artifacts = vec![draft_artifact("token=1.json", r#"{"password": "a paper's keyword"}"#)];
    let evidence = write_bundle(&scene.path("task"), draft).unwrap();

    let description = inspect(&evidence, &[], QUIET).unwrap().description;
    assert_eq!(
        description.operation.command,
        ["--token", "<redacted>", "…/draft.md", "/items/ARTBAS22"]
    );
    assert_eq!(description.subjects[0].reference, json!({"redacted": true}));
    assert_eq!(scene.text("task/token=1.json"), r#"{"password": "a paper's keyword"}"#);
    assert!(scene.text("task/report.html").contains("Compare “Bearer abc” with …/notes.md."));
}

#[test]
fn awkward_names_are_made_portable() {
    let scene = Scene::new();
    let wishes = [
        "../../up.txt",
        "a: b?.pdf",
        "A_ B_.pdf",
        "Evidence.json",
        "nul.txt",
        "x",
        "x/y",
        "x/z",
        "",
        "-",
    ];
    let artifacts = wishes.map(|name| draft_artifact(name, name)).into();
    let evidence = write_bundle(&scene.path("task"), Draft { artifacts, ..draft() }).unwrap();
    let artifacts = inspect(&evidence, &[], QUIET).unwrap().description.artifacts;
    let names: Vec<_> = artifacts.iter().map(|artifact| artifact.path.as_str()).collect();
    let expected = [
        "up.txt",
        "a_ b_.pdf",
        "A_ B_-2.pdf",
        "Evidence-2.json",
        "_nul.txt",
        "x",
        "x-2/y",
        "x-2/z",
        "artifact",
        "_-",
    ];
    assert_eq!(names, expected);
}

#[test]
fn the_report_tells_the_whole_story() {
    let scene = Scene::new();
    scene.sealed();
    let page = scene.text("task/report.html");
    for part in [
        "default-src 'none'",
        "Soil carbon under <del>MOSS</del>",
        "Soil carbon under <ins>moss</ins>",
        "Edited by the researcher",
        "The agent proposed",
        "Soil carbon under <ins>Moss</ins>",
        r#"<tr class="unwritten"><th scope="row">Abstract"#,
        ">possibly cut<",
        ">unreadable<",
        ">empty<",
        "Keep the abstract.",
        "14 Mar 2026, 09:26:53 UTC",
        "library.get_item",
        "1,204,031",
        ABC,
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn every_string_in_the_report_stays_text() {
    fn mark(value: &mut serde_json::Value, key: &str) -> usize {
        use serde_json::Value::{Array, Object, String};
        match value {
            String(text)
                if !["id", "state", "tone", "at"].contains(&key) && !key.ends_with("At") =>
            {
                *text = "\"><marked>".to_owned();
                1
            }
            Array(items) => items.iter_mut().map(|item| mark(item, key)).sum(),
            Object(object) => object.iter_mut().map(|(key, child)| mark(child, key)).sum(),
            _ => 0,
        }
    }
    let scene = Scene::new();
    let mut report = json!(draft().report);
    let strings = mark(&mut report, "");
    write_bundle(
        &scene.path("task"),
        Draft { report: serde_json::from_value(report).unwrap(), ..draft() },
    )
    .unwrap();
    let page = scene.text("task/report.html");
    assert!(!page.contains("<marked"));
    // The request is both the page's title and its headline.
    assert_eq!(page.matches("&quot;&gt;&lt;marked&gt;").count(), strings + 1);
}
