//! A scratch folder, and the inputs that the tests start from.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result};
use carrel_evidence::*;
use serde_json::{Value, json};
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// The SHA-256 of "abc", from FIPS 180-2.
pub const ABC: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
pub const QUIET: Progress = &|_| {};

pub struct Scene(TempDir);

impl Scene {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Changes a JSON file in place.
    pub fn edit(&self, name: &str, change: impl FnOnce(&mut Value)) -> PathBuf {
        let mut document = serde_json::from_str(&self.text(name)).unwrap();
        change(&mut document);
        self.write(name, document.to_string())
    }

    /// Builds `input` into `work/evidence.json`, beside the artifact that [`input`] names.
    pub fn build(&self, input: &Value) -> Result<Built> {
        self.write("work/artifacts/item.json", "abc");
        build(
            &self.write("work/input.json", input.to_string()),
            &self.path("work/evidence.json"),
            QUIET,
        )
    }

    /// Writes [`draft`] to the folder `task`.
    pub fn sealed(&self) -> PathBuf {
        write_bundle(&self.path("task"), draft()).unwrap();
        self.path("task")
    }

    /// Exports the folder `task` to `task.zip`.
    pub fn exported(&self, key: Option<&SigningKey>) -> PathBuf {
        export(&self.sealed(), &self.path("task.zip"), key, false, QUIET).unwrap();
        self.path("task.zip")
    }

    /// A signed bundle, unpacked into `copy`.
    pub fn signed_copy(&self, key: &SigningKey) -> PathBuf {
        freeze(&self.exported(Some(key)), &self.path("copy"), QUIET).unwrap();
        self.path("copy")
    }

    /// A zip whose entries are stored, so that their bytes can be found in it.
    pub fn zip<N: AsRef<str>, B: AsRef<[u8]>>(
        &self,
        name: &str,
        entries: impl IntoIterator<Item = (N, B)>,
    ) -> PathBuf {
        let mut zip =
            ZipWriter::new(std::io::BufWriter::new(File::create(self.path(name)).unwrap()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (name, bytes) in entries {
            zip.start_file(name.as_ref(), options).unwrap();
            zip.write_all(bytes.as_ref()).unwrap();
        }
        zip.finish().unwrap().flush().unwrap();
        self.path(name)
    }
}

/// Each file of a folder or zip, by name.
pub fn contents(path: &Path) -> Vec<(String, Vec<u8>)> {
    let scene = Scene::new();
    freeze(path, &scene.path("all"), QUIET).unwrap();
    let entries = list_entries(path, QUIET).unwrap().into_iter();
    entries
        .map(|entry| (entry.name.clone(), fs::read(scene.path("all").join(entry.name)).unwrap()))
        .collect()
}

pub fn check(path: &Path) -> Result<Validated> {
    validate(path, &Demands::default(), QUIET)
}

/// Each problem as "code at path".
pub fn problems(error: &Error) -> Vec<String> {
    let listed = error.details.as_ref().unwrap()["problems"].as_array().unwrap().iter();
    listed
        .map(|it| format!("{} at {}", it["code"].as_str().unwrap(), it["path"].as_str().unwrap()))
        .collect()
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(outcome: Result<T>, code: &str, naming: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(error.code, code, "{error}");
    assert!(error.message.contains(naming), "{error}");
}

pub fn input() -> Value {
    json!({
        "createdAt": "2026-03-14T09:26:53Z",
        "producer": {"surfaceVersion": "0.3.1", "cliVersion": "0.3.0"},
        "operation": {"kind": "search", "command": ["carrel", "call", "苔藓 mosses"]},
        "subjects": [{"kind": "zotero-item", "ref": {"libraryId": 1, "key": "ARTBAS22"}}],
        "artifacts": [artifact("artifacts/item.json")],
        "writeback": {"state": "not-requested"},
    })
}

pub fn artifact(path: &str) -> Value {
    json!({"path": path, "role": "record", "mediaType": "application/json"})
}

pub fn input_with(key: &str, value: Value) -> Value {
    let mut input = input();
    input[key] = value;
    input
}

pub fn draft_artifact(name: &str, text: &str) -> DraftArtifact {
    DraftArtifact {
        name: name.to_owned(),
        role: "record".to_owned(),
        media_type: "application/json".to_owned(),
        content: Content::Bytes(text.into()),
    }
}

pub fn draft() -> Draft {
    let at = "2026-03-14T09:26:53Z".parse().unwrap();
    let spans = |changed: &str| {
        vec![
            ReportSpan { text: "Soil carbon under ".into(), changed: false },
            ReportSpan { text: changed.into(), changed: true },
        ]
    };
    let outcome = |words: &str| ReportOutcome { words: words.into(), tone: ReportTone::Neutral };
    let row = |label: &str, before, after, edited: bool, status: &str| ReportRow {
        label: label.into(),
        before,
        after,
        proposed: edited.then(|| ReportValue::Known(spans("Moss"))),
        unwritten: status == "Declined",
        status: outcome(status),
    };
    let rows = vec![
        row(
            "Title",
            ReportValue::Known(spans("MOSS")),
            ReportValue::Known(spans("moss")),
            true,
            "Verified",
        ),
        row(
            "Abstract",
            ReportValue::Cut(spans("li")),
            ReportValue::Known(Vec::new()),
            false,
            "Declined",
        ),
        row(
            "Extra",
            ReportValue::Unreadable,
            ReportValue::Known(spans("peat")),
            false,
            "Unconfirmed",
        ),
    ];
    Draft {
        created_at: at,
        operation: BundleOperation {
            kind: "writeback".into(),
            command: vec!["carrel".into(), "task".into()],
        },
        subjects: vec![BundleSubject {
            kind: "zotero-item".into(),
            reference: json!({"key": "ARTBAS22"}),
        }],
        workflow: None,
        writeback: BundleWriteback { state: BundleWritebackState::Applied, targets: None },
        artifacts: vec![
            draft_artifact("reads/1.json", "abc"),
            draft_artifact("苔藓 notes.json", "[1, 2]"),
        ],
        language: ReportLanguage::default(),
        report: Report {
            request: "Tidy the titles of the soil papers".into(),
            summary: "Corrected one title. The abstract was left as it was.".into(),
            status: outcome("Completed"),
            effect: "One change was written.".into(),
            agent: "Example agent".into(),
            journey: "Concrete writeback".into(),
            started_at: Some(at),
            finished_at: Some(at),
            reads: vec![ReportRead {
                operation: "library.get_item".into(),
                what: "ARTBAS22".into(),
                failed: false,
                at,
            }],
            has_more_reads: false,
            files: vec![ReportFile {
                name: "paper.pdf".into(),
                size: 1_204_031,
                sha256: ABC.into(),
            }],
            diagnostics: vec![Diagnostic {
                code: "unconfirmed".into(),
                message: "Extra cannot be read back.".into(),
            }],
            proposals: vec![ReportProposal {
                id: "p-1".into(),
                title: "Correct three fields".into(),
                reason: "Checked against the publisher's record.".into(),
                outcome: outcome("Partial"),
                remark: "One row could not be read back.".into(),
                decided_at: Some(at),
                feedback: "Keep the abstract.".into(),
                items: vec![ReportItem {
                    item: None,
                    title: "Soil carbon under moss".into(),
                    byline: "Example, 2021".into(),
                    heading: Default::default(),
                    grouped: false,
                    rows,
                }],
            }],
        },
    }
}
