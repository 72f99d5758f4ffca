//! Signing, exporting, opening and deleting evidence.

use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex},
};

use carrel_common::{Category, Error, Result, Secret, api};
use carrel_connections::{MemorySecrets, SecretStore};
use carrel_demo::Dialect;
use carrel_doors::language::Language;
use carrel_evidence::{inspect, read_artifact};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    bench::{Bench, add_tag, job, new_note, set_fields},
    errands::each,
};

/// A finished task that read one paper and changed another.
pub fn tidy(bench: &mut Bench) -> String {
    let task = bench.start_task("Tidy the peat paper", None);
    bench.call("library.get_item_detail", json!("ARTBAS22"));
    bench.try_call("library.get_item_detail", json!("1:ZZZZ2222")).unwrap_err();
    bench.run(job([
        set_fields("ARTPEAT2", json!({"volume": "99", "extra": "unreadable here"})),
        add_tag(&["ARTPEAT2"], "tidy"),
        new_note("ARTPEAT2", "<p>Private thought</p>"),
    ]));
    bench.finish("completed");
    bench.task = None;
    task
}

/// The key that signed the zip that the gateway sends, which is saved as `sent.zip`.
fn export(bench: &Bench, task: &str) -> std::result::Result<Option<String>, String> {
    let response = bench.http("GET", &format!("{}?task={task}", api::EXPORT_PATH), &[], b"");
    if response.status() != 200 {
        let envelope: Value = serde_json::from_slice(response.body()).unwrap();
        return Err(envelope["error"]["code"].as_str().unwrap().to_owned());
    }
    fs::write(bench.folder.path().join("sent.zip"), response.body()).unwrap();
    Ok(response.headers().get(api::SIGNED_HEADER).map(|key| key.to_str().unwrap().to_owned()))
}

#[track_caller]
pub fn assert_private(bench: &Bench, task: &str) {
    export(bench, task).unwrap();
    let zip = bench.folder.path().join("sent.zip");
    let secrets = [
        bench.token(),
        bench.host.token()[..6].to_owned() + "...",
        bench.host.token(),
        bench.folder.path().display().to_string(),
        "/home/".into(),
    ];
    for file in inspect(&zip, &[], &|_| {}).unwrap().files {
        let text =
            String::from_utf8(read_artifact(&zip, &file.name, u64::MAX).unwrap().bytes).unwrap();
        for secret in &secrets {
            assert!(!text.contains(secret), "{} holds {secret}", file.name);
        }
    }
}

#[test]
fn a_bundle_holds_no_token_and_no_local_path() {
    let mut bench = Bench::new();
    let task = bench
        .start_task(&format!("Add the paper in {}/list.txt", bench.folder.path().display()), None);
    bench.call("bridge.manifest", json!({}));
    bench.call("library.search_items", json!({"query": bench.token()}));
    bench.call("library.search_items", json!({"query": bench.host.token()}));
    let paper = json!({"title": "A new paper", "pdfUrl": "https://example.org/new.pdf"});
    let report = bench.run(json!({"operation": "literature.ingest", "paper": paper}));
    assert_eq!(report["state"], "applied");
    bench.finish("completed");
    let record = bench
        .home
        .evidence_dir()
        .join(format!("{task}/proposals/{}.json", report["id"].as_str().unwrap()));
    assert!(
        fs::read_to_string(record).unwrap().contains("…/"),
        "the host's answer had a path to mask"
    );
    assert_private(&bench, &task);
}

#[test]
fn only_an_untouched_bundle_of_a_finished_task_is_signed() {
    let mut bench = Bench::new();
    let task = tidy(&mut bench);
    let key = export(&bench, &task).unwrap().unwrap();
    assert_eq!(bench.window("Keys", json!({}))["own"], key);
    bench.restart();
    assert_eq!(export(&bench, &task), Ok(Some(key)));

    let open = bench.start_task("Still open", None);
    assert_eq!(export(&bench, &open), Err("task_open".into()));
    assert_eq!(export(&bench, "..%2F.."), Err("task_not_found".into()));
    let folder = bench.home.evidence_dir().join(&task);
    fs::write(folder.join("report.html"), "Something else").unwrap();
    assert!(export(&bench, &task).is_err());
    // Digests that fit the forgery do not make it Carrel's.
    let sums = fs::read_to_string(folder.join("SHA256SUMS")).unwrap();
    let forged = carrel_evidence::list_entries(&folder, &|_| {})
        .unwrap()
        .into_iter()
        .find(|it| it.name == "report.html");
    let old = &sums.lines().find(|line| line.ends_with("report.html")).unwrap()[..64];
    fs::write(folder.join("SHA256SUMS"), sums.replace(old, &forged.unwrap().sha256)).unwrap();
    let view = bench.window("Bundle", json!({"id": task}));
    assert_eq!(
        json!([view["inspection"]["verdict"], view["asWritten"], view["story"]]),
        json!(["changed", false, null])
    );
    assert_eq!(export(&bench, &task), Err("bundle_altered".into()));
}

/// A keyring that can be made to fail with a code, or to hide its entries.
#[derive(Default)]
struct Moody {
    inner: MemorySecrets,
    mood: Mutex<&'static str>,
}

impl SecretStore for Moody {
    fn get(&self, name: &str) -> Result<Option<Secret>> {
        match *self.mood.lock().unwrap() {
            "" => self.inner.get(name),
            "hiding" => Ok(None),
            code => Err(Error::new(Category::Config, code, "No.", "Later.")),
        }
    }

    fn set(&self, name: &str, secret: Option<&Secret>) -> Result<()> {
        self.inner.set(name, secret)
    }
}

#[test]
fn no_keyring_means_unsigned_and_a_locked_one_never_costs_the_key() {
    let (mut bench, keyring) = (Bench::new(), Arc::new(Moody::default()));
    bench.secrets = keyring.clone();
    bench.restart();
    let task = tidy(&mut bench);
    let export_when = |mood| {
        *keyring.mood.lock().unwrap() = mood;
        export(&bench, &task)
    };
    assert_eq!(export_when("keyring_missing"), Ok(None));
    let first = export_when("").unwrap();
    assert_eq!(export_when("keyring_locked"), Err("keyring_locked".into()));
    assert_eq!(export_when("hiding"), Err("signing_key_missing".into()));
    assert_eq!(export_when(""), Ok(first.clone()));

    bench.window("GiveUpKey", json!({}));
    assert_ne!(export_when("hiding").unwrap(), first);
    assert_eq!(bench.window("Keys", json!({}))["trusted"][0]["key"], json!(first));
}

#[test]
fn a_co_author_checks_digests_and_signature_apart() {
    let (mut author, reader) = (Bench::new(), Bench::new());
    let task = tidy(&mut author);
    let disclosed = author.window("Disclosure", json!({"id": task}))["items"].take();
    assert_eq!(
        each(&disclosed, "parts"),
        json!([["old and new values", "note text"], ["full record"], ["start of the note"]])
    );
    let overview = author.home.evidence_dir().join(&task).join("task.json");
    let overview: Value = carrel_common::text::read_json(&overview).unwrap();
    assert_eq!(overview["discloses"]["items"], disclosed);
    let path = author.choose("for you.zip");
    let key =
        author.window("SaveBundle", json!({"id": task, "sign": true}))["zip"]["publicKey"].take();

    let by_path = reader.try_window("Bundle", json!({"id": path}));
    assert_eq!(by_path.unwrap_err().code, "task_not_found");
    let id = reader.open_bundle(&path);
    let check = || {
        let seen = reader.window("Bundle", json!({"id": id}))["inspection"].take();
        json!([seen["verdict"], seen["signature"]["state"]])
    };
    assert_eq!(check(), json!(["signedByStranger", "unknownKey"]));
    reader.window("TrustKey", json!({"key": key, "name": "My co-author"}));
    assert_eq!(check(), json!(["signed", "trusted"]));
    reader.window("DistrustKey", json!({"key": key}));
    assert_eq!(check(), json!(["signedByStranger", "unknownKey"]));
    let report = reader.window("Preview", json!({"id": id, "name": "report.html"}))["html"].take();
    assert!(
        report
            .as_str()
            .is_some_and(|html| html.contains("Private thought") && !html.contains("color-scheme"))
    );
    let story = reader.story(&id);
    let rows = &story["proposals"][0]["items"][0]["rows"];
    assert_eq!(story["proposals"][0]["outcome"]["words"], "Applied in part");
    assert_eq!(
        story["effect"],
        "3 changes were written, and confirmed in Zotero. 1 proposed change was not written."
    );
    assert_eq!(each(rows, "unwritten"), json!([false, true, false, false]));
    assert_eq!(each(rows, "label"), json!(["Volume", "Extra", "Tag", "New note"]));
    assert_eq!(rows[1]["status"]["words"], "Declined");
}

#[test]
fn an_edit_is_recorded_beside_what_the_agent_proposed() {
    let mut bench = Bench::new();
    let task = bench.start_task("Fix the volume", None);
    let id = bench.propose(set_fields("ARTPEAT2", json!({"volume": "Theirs"})));
    bench.window("Edit", json!({"id": id, "rows": [0], "value": "Mine"}));
    bench.apply(&id);
    bench.finish("completed");
    let recorded = bench.story(&task)["proposals"][0].take();
    let text = |side: &str| &recorded["items"][0]["rows"][0][side]["spans"][0]["text"];
    assert_eq!((text("after"), text("proposed")), (&json!("Mine"), &json!("Theirs")));
    assert_eq!(recorded["outcome"]["words"], "Verified");
    let page = fs::read_to_string(bench.home.evidence_dir().join(task).join("report.html"));
    assert!(page.unwrap().contains("<ins>Theirs</ins>"));
}

#[test]
fn the_window_tells_the_first_reads_and_says_when_there_are_more() {
    let mut bench = Bench::new();
    for (reads, has_more) in [(200, false), (201, true)] {
        let task = bench.start_task("Look at a paper", None);
        (0..reads).for_each(|_| _ = bench.call("library.get_item_detail", json!("ARTBAS22")));
        bench.finish("completed");
        let story = &bench.window("Bundle", json!({"id": task}))["story"];
        assert_eq!(story["reads"].as_array().unwrap().len(), 200);
        assert_eq!(story["hasMoreReads"], has_more);
    }
}

#[test]
fn a_preview_of_markdown_can_do_nothing() {
    let mut bench = Bench::new();
    let task = tidy(&mut bench);
    let markdown = "# Title\n<script>go()</script>\n\n[link](https://example.org) ![image](https://example.org/a.png)";
    fs::write(bench.home.evidence_dir().join(&task).join("extra.md"), markdown).unwrap();
    let html = bench.window("Preview", json!({"id": task, "name": "extra.md"}))["html"].take();
    let html = html.as_str().unwrap();
    assert!(html.contains("<h1>Title</h1>") && html.contains("&lt;script&gt;"), "{html}");
    assert!(!html.contains("href") && !html.contains("src="), "{html}");
    assert!(
        bench.try_window("Preview", json!({"id": task, "name": "../../ledger.sqlite"})).is_err()
    );
}

#[test]
fn deleting_a_task_spares_what_is_open_and_other_tasks() {
    let mut bench = Bench::on(Dialect::V1Late);
    let old = bench.start_task("Tag it", None);
    let shared = bench.run(add_tag(&["ARTPEAT2"], "shared"));
    let own = bench.run(add_tag(&["ARTPEAT2"], "confidential"));
    bench.finish("completed");
    let other = bench.start_task("Tag it again", None);
    bench.propose(add_tag(&["ARTPEAT2"], "shared"));
    let deletable =
        |days| each(&bench.window("DeletableTasks", json!({"days": days}))["tasks"], "id");

    let undo = bench.window("Undo", json!({"ids": [own["id"]], "rows": []}));
    assert_eq!(deletable(0), json!([]));
    assert_eq!(
        bench.try_window("DeleteTasks", json!({"ids": [old]})).unwrap_err().code,
        "task_in_use"
    );
    bench.window("Reject", json!({"id": undo, "feedback": null}));
    assert_eq!(deletable(1), json!([]));
    assert_eq!(deletable(0), json!([old]));
    assert_ne!(bench.window("DiskUse", json!({}))["evidence"], 0);

    bench.window("DeleteTasks", json!({"ids": [old]}));
    assert_eq!(bench.window("DiskUse", json!({}))["evidence"], 0);
    assert_eq!(bench.window("Task", json!({"id": other}))["earlier"], json!([]));
    for gone in [&shared, &own] {
        assert!(bench.try_window("Proposal", json!({"id": gone["id"]})).is_err());
    }
    let ledger = fs::read(bench.home.ledger_file()).unwrap();
    assert!(!String::from_utf8_lossy(&ledger).contains("confidential"));
}

/// Ends a task by `days` earlier, with its proposals so far.
fn age(bench: &mut Bench, task: &str, days: i64) {
    bench.kill();
    let then = (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24 * days)).to_string();
    let ledger = rusqlite::Connection::open(bench.home.ledger_file()).unwrap();
    for sql in [
        "UPDATE tasks SET task = json_set(task, '$.finished_at', ?1) WHERE id = ?2",
        "UPDATE proposals SET head = json_set(head, '$.decided_at', ?1) WHERE task = ?2",
    ] {
        assert_eq!(ledger.execute(sql, [&then, task]), Ok(1));
    }
    drop(ledger);
    bench.start().unwrap();
}

#[test]
fn deleting_old_tasks_says_what_goes_and_spares_a_fresh_undo() {
    let mut bench = Bench::new();
    let task = bench.start_task("Tag the CO<sub>2</sub> paper", None);
    let report = bench.run(add_tag(&["ARTPEAT2"], "old"));
    bench.finish("completed");
    age(&mut bench, &task, 100);
    let going = bench.window("DeletableTasks", json!({"days": 90}));
    assert_eq!(each(&going["tasks"], "request"), json!(["Tag the CO2 paper"]));
    assert_eq!((&going["proposals"], &going["spared"]), (&json!(1), &json!(0)));
    assert_eq!(going["bytes"], bench.window("DiskUse", json!({}))["evidence"]);

    bench.task = None;
    bench.apply(&bench.undo(&report));
    let going = bench.window("DeletableTasks", json!({"days": 90}));
    assert_eq!((&going["tasks"], &going["spared"]), (&json!([]), &json!(1)));
    assert_eq!(bench.window("TaskDeletion", json!({"id": task}))["proposals"], 1);
}

#[test]
fn an_abandoned_task_is_ended_in_the_window_and_deleted_though_its_folder_is_gone() {
    let mut bench = Bench::new();
    let task = bench.start_task("Tag it", None);
    let waiting = bench.propose(add_tag(&["ARTPEAT2"], "never"));
    let named = json!({"id": task});
    assert_eq!(bench.try_window("TaskDeletion", named.clone()).unwrap_err().code, "task_in_use");
    bench.window("AbandonTask", named.clone());
    assert_eq!(bench.report(&waiting)["state"], "withdrawn");
    assert_eq!(bench.story(&task)["status"]["words"], "Cancelled");
    assert_eq!(bench.try_call("library.list_items", json!({})).unwrap_err().code, "task_finished");

    fs::remove_dir_all(bench.home.evidence_dir().join(&task)).unwrap();
    assert_eq!(bench.try_window("Bundle", named.clone()).unwrap_err().code, "evidence_missing");
    bench.window("DeleteTasks", json!({"ids": [task]}));
    assert_eq!(bench.try_window("Task", named).unwrap_err().code, "task_not_found");
}

#[test]
fn a_failed_task_looks_failed_to_a_co_author_in_their_language() {
    let (mut author, reader) = (Bench::new(), Bench::new());
    let task = author.start_task("Tag two papers", None);
    author.call("library.search_items", json!({"query": "peat"}));
    author.run(add_tag(&["ARTPEAT2"], "half"));
    author.finish("failed");
    export(&author, &task).unwrap();
    let id = reader.open_bundle(&author.folder.path().join("sent.zip"));
    let story = reader.story(&id);
    assert_eq!(story["status"], json!({"words": "Failed", "tone": "bad"}));
    assert_eq!((&story["summary"], &story["agent"]), (&json!("Done."), &json!("Default agent")));

    *reader.dialogs.1.lock().unwrap() = Language::Japanese;
    let story = reader.story(&id);
    let (proposal, read) = (&story["proposals"][0], &story["reads"][0]);
    for words in [
        &story["status"]["words"],
        &story["effect"],
        &read["what"],
        &proposal["title"],
        &proposal["items"][0]["rows"][0]["label"],
    ] {
        assert!(words.as_str().unwrap().chars().any(|it| it > '\u{3000}'), "{words}");
    }
}

/// Writes the files again after `change`, with every digest made to fit.
fn reseal(folder: &Path, name: &str, change: impl Fn(String) -> String) -> String {
    let digest = |name: &str| hex::encode(Sha256::digest(fs::read(folder.join(name)).unwrap()));
    let rewrite = |name: &str, change: &dyn Fn(String) -> String| {
        let old = digest(name);
        fs::write(folder.join(name), change(fs::read_to_string(folder.join(name)).unwrap()))
            .unwrap();
        (old, digest(name))
    };
    let file = rewrite(name, &change);
    let description = rewrite("evidence.json", &|text| text.replace(&file.0, &file.1));
    rewrite("SHA256SUMS", &|text| {
        text.replace(&file.0, &file.1).replace(&description.0, &description.1)
    })
    .1
}

#[test]
fn a_bundle_that_was_changed_after_signing_shows_nothing_as_a_record() {
    let (mut author, reader) = (Bench::new(), Bench::new());
    let task = tidy(&mut author);
    let key = export(&author, &task).unwrap();
    reader.window("TrustKey", json!({"key": key, "name": "My co-author"}));
    let folder = reader.folder.path().join("forged");
    carrel_evidence::freeze(&author.folder.path().join("sent.zip"), &folder, &|_| {}).unwrap();
    let id = reader.open_bundle(&folder);
    let verdict = || reader.window("Bundle", json!({"id": id}))["inspection"]["verdict"].take();
    assert_eq!(verdict(), "signed");

    reseal(&folder, "task.json", |text| text.replace("Tidy the peat", "Forge the peat"));
    assert_eq!(verdict(), "changedAfterSigning");
    let view = reader.window("Bundle", json!({"id": id}));
    assert_eq!((&view["story"], &view["name"]), (&json!(null), &json!("forged")));
    for command in ["CompareWithZotero", "Disclosure"] {
        assert_eq!(
            reader.try_window(command, json!({"id": id})).unwrap_err().code,
            "bundle_altered"
        );
    }
    // Taking the signature away does not make it an unsigned bundle.
    fs::remove_file(folder.join("SHA256SUMS.minisig")).unwrap();
    assert_eq!(verdict(), "changedAfterSigning");
}

#[test]
fn no_part_of_a_token_is_recorded() {
    for dialect in Dialect::ALL {
        let mut bench = Bench::on(dialect);
        let task = bench.start_task("Is the Bridge well?", None);
        bench.call("diagnostic.get_status", json!({}));
        let call = json!({"capability": "diagnostic.get_status", "input": {}}).to_string();
        let version = if matches!(dialect, Dialect::V1Early | Dialect::V1Late) { 1 } else { 2 };
        bench.json("POST", &format!("/bridge/v{version}/call"), &[], call.as_bytes()).unwrap();
        bench.finish("completed");
        assert_private(&bench, &task);
        bench.kill();
        let start = bench.host.token()[..6].to_owned() + "...";
        for file in
            [bench.home.ledger_file(), bench.home.ledger_file().with_extension("sqlite-wal")]
        {
            assert!(!String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).contains(&start));
        }
    }
}

#[test]
fn the_ends_of_a_token_that_an_earlier_release_recorded_are_not_exported() {
    let mut bench = Bench::new();
    let task = tidy(&mut bench);
    bench.kill();
    let (folder, masked) =
        (bench.home.evidence_dir().join(&task), bench.host.token()[..6].to_owned() + "...");
    let with_mask = |text: String| {
        text.replacen(
            "\"answer\": {",
            &format!("\"answer\": {{\"mcp\": [{{\"tokenMasked\": \"{masked}\"}}],"),
            1,
        )
    };
    reseal(&folder, "reads/001.json", with_mask);
    let version = format!("\"cliVersion\": \"{}\"", env!("CARGO_PKG_VERSION"));
    let sums = reseal(&folder, "evidence.json", |text| {
        text.replace(&version, "\"cliVersion\": \"0.2.0\"")
    });
    assert!(fs::read_to_string(folder.join("reads/001.json")).unwrap().contains(&masked));
    let ledger = rusqlite::Connection::open(bench.home.ledger_file()).unwrap();
    let sql = "UPDATE tasks SET task = json_set(task, '$.bundle_sha256', ?) WHERE id = ?";
    assert_eq!(ledger.execute(sql, [&sums, &task]), Ok(1));
    drop(ledger);
    bench.start().unwrap();

    assert_private(&bench, &task);
    assert!(!fs::read_to_string(folder.join("reads/001.json")).unwrap().contains(&masked));
    assert_eq!(bench.story(&task)["request"], "Tidy the peat paper");
}

#[test]
fn the_disclosure_names_every_item_whose_title_is_in_the_bundle() {
    let paper = json!({"key": "ARTBAS22"});
    let reads = [
        ("library.get_item_attachments", paper.clone()),
        ("library.get_item_notes", paper.clone()),
        ("library.get_note_detail", json!({"key": "NTREAD22"})),
        ("library.get_item_detail", json!({"key": "PDFBAS22"})),
        ("library.search_items", json!({"query": "soil"})),
        ("library.find", json!({"text": "peat"})),
        ("library.get", json!({"items": ["ARTBAS22"], "children": true})),
    ];
    for dialect in Dialect::ALL {
        let mut bench = Bench::on(dialect);
        for (operation, input) in &reads {
            let task = bench.start_task("Look", None);
            bench.call(operation, input.clone());
            bench.finish("canceled");
            bench.assert_discloses_all(&task);
        }
        let task = bench.start_task("Change a note", None);
        bench.run(
            json!({"operation": "note.update", "note": "NTREAD22", "content": "<p>Short.</p>"}),
        );
        bench.finish("canceled");
        bench.assert_discloses_all(&task);
    }
}

#[test]
fn a_bundle_of_each_release_opens_whole() {
    let bench = Bench::new();
    for format in [1, 2] {
        let zip = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("tests/desk/fixtures/{format}/bundle.zip"));
        let documents = |role: &str| -> Vec<Value> {
            let files = inspect(&zip, &[], &|_| {})
                .unwrap()
                .files
                .into_iter()
                .filter(|it| it.role.as_deref() == Some(role));
            files
                .map(|it| {
                    serde_json::from_slice(&read_artifact(&zip, &it.name, u64::MAX).unwrap().bytes)
                        .unwrap()
                })
                .collect()
        };
        let count = |all: Vec<Value>, part: &str| -> usize {
            all.iter().map(|it| it.pointer(part).unwrap().as_array().unwrap().len()).sum()
        };
        let id = bench.open_bundle(&zip);
        let story = bench.story(&id);
        assert_eq!(story["request"], documents("task")[0]["request"]);
        assert_eq!(count(vec![story.clone()], "/reads"), count(documents("reads"), ""));
        let (proposals, runs) = (documents("proposal"), documents("run"));
        assert_eq!(count(vec![story.clone()], "/proposals"), proposals.len() + runs.len());
        let rows = proposals
            .iter()
            .flat_map(|it| it["rows"].as_array().unwrap())
            .filter(|it| it["kind"] != "operation");
        let told = story["proposals"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["items"].as_array().unwrap());
        assert_eq!(count(told.cloned().collect(), "/rows"), rows.count() + count(runs, "/changes"));
        assert_ne!(bench.window("CompareWithZotero", json!({"id": id}))["facts"], json!([]));
    }
}
