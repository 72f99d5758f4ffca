//! Signing, exporting, opening, comparing and deleting evidence.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use carrel_common::{Category, Error, Result, Secret, api};
use carrel_core::{MemorySecrets, SecretStore};
use carrel_demo::{Dialect, ReadFault};
use carrel_evidence::{inspect, read_artifact};
use serde_json::{Value, json};

use crate::{
    bench::{Bench, add_tag, job, new_note, set_fields},
    errands::each,
};

/// A finished task that read one paper and changed another.
fn tidy(bench: &mut Bench) -> String {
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
        (&view["inspection"]["digestsMatch"], &view["asWritten"]),
        (&json!(true), &json!(false))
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
        json!([["old and new values", "note text"], ["full record"]])
    );
    let overview = author.home.evidence_dir().join(&task).join("task.json");
    let overview: Value = carrel_common::text::read_json(&overview).unwrap();
    assert_eq!(overview["discloses"]["items"], disclosed);
    let path = author.choose("for you.zip");
    let key =
        author.window("SaveBundle", json!({"id": task, "sign": true}))["zip"]["publicKey"].take();

    let by_path = reader.try_window("Bundle", json!({"id": path}));
    assert_eq!(by_path.unwrap_err().code, "task_not_found");
    *reader.dialogs.0.lock().unwrap() = Some(path);
    reader.window("PickBundle", json!({}));
    let id = reader.window("OpenedBundles", json!({}))[0]["id"].take();
    let check = || {
        let seen = reader.window("Bundle", json!({"id": id}))["inspection"].take();
        json!([seen["digestsMatch"], seen["signature"]["state"]])
    };
    assert_eq!(check(), json!([true, "unknownKey"]));
    reader.window("TrustKey", json!({"key": key, "name": "My co-author"}));
    assert_eq!(check(), json!([true, "trusted"]));
    reader.window("DistrustKey", json!({"key": key}));
    assert_eq!(check(), json!([true, "unknownKey"]));
    let report = reader.window("Preview", json!({"id": id, "name": "report.html"}))["html"].take();
    assert!(
        report
            .as_str()
            .is_some_and(|html| html.contains("Private thought") && !html.contains("color-scheme"))
    );
    let recorded = reader.window("RecordedChanges", json!({"id": id}))[0].take();
    let diff = recorded["diff"].clone();
    assert_eq!(recorded["fallsShort"], true);
    assert_eq!(each(&diff, "unwritten"), json!([false, true, false, false]));
    assert_eq!(each(&diff, "label"), json!(["Volume", "Extra (declined)", "Tag", "New note"]));
}

#[test]
fn an_edit_is_recorded_beside_what_the_agent_proposed() {
    let mut bench = Bench::new();
    let task = bench.start_task("Fix the volume", None);
    let id = bench.propose(set_fields("ARTPEAT2", json!({"volume": "Theirs"})));
    bench.window("Edit", json!({"id": id, "row": 0, "value": "Mine"}));
    bench.apply(&id);
    bench.finish("completed");
    let recorded = bench.window("RecordedChanges", json!({"id": task}))[0].take();
    let text = |side: &str| &recorded["diff"][0][side]["spans"][0]["text"];
    assert_eq!((text("after"), text("proposed")), (&json!("Mine"), &json!("Theirs")));
    assert_eq!(recorded["fallsShort"], false);
    let page = fs::read_to_string(bench.home.evidence_dir().join(task).join("report.html"));
    assert!(page.unwrap().contains("<ins>Theirs</ins>"));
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
fn comparing_tells_changed_from_unreadable() {
    let mut bench = Bench::new();
    let task = tidy(&mut bench);
    let exceptions = |bench: &Bench| -> Vec<Value> {
        let facts = bench.window("CompareWithZotero", json!({"id": task}))["facts"].take();
        assert!(facts.as_array().unwrap().len() > 8);
        let odd = facts.as_array().unwrap().iter().filter(|fact| fact["verdict"] != "holds");
        odd.map(|fact| json!([fact["item"], fact["label"], fact["verdict"]])).collect()
    };
    assert_eq!(exceptions(&bench), Vec::<Value>::new());
    bench.run(set_fields("ARTPEAT2", json!({"volume": "100"})));
    assert_eq!(exceptions(&bench), [json!(["1:ARTPEAT2", "Volume", "changed"])]);
    bench.host.fail_reads(0..usize::MAX, ReadFault::Error);
    assert!(exceptions(&bench).iter().all(|fact| fact[2] == "unknown"));
    bench.host.stop();
    assert_eq!(
        bench.try_window("CompareWithZotero", json!({"id": task})).unwrap_err().code,
        "zotero_stopped"
    );
}

#[test]
fn deleting_a_task_spares_what_is_shared_or_open() {
    let mut bench = Bench::on(Dialect::V1Late);
    let old = bench.start_task("Tag it", None);
    let shared = bench.run(add_tag(&["ARTPEAT2"], "shared"));
    let own = bench.run(add_tag(&["ARTPEAT2"], "confidential"));
    bench.finish("completed");
    let other = bench.start_task("Tag it again", None);
    assert_eq!(json!(bench.propose(add_tag(&["ARTPEAT2"], "shared"))), shared["id"]);

    let undo = bench.window("Undo", json!({"id": own["id"], "rows": []}));
    assert_eq!(bench.window("DeletableTasks", json!({"days": 0})), json!([]));
    assert_eq!(
        bench.try_window("DeleteTasks", json!({"ids": [old]})).unwrap_err().code,
        "task_in_use"
    );
    bench.window("Reject", json!({"id": undo, "feedback": null}));
    assert_eq!(bench.window("DeletableTasks", json!({"days": 1})), json!([]));
    assert_eq!(bench.window("DeletableTasks", json!({"days": 0})), json!([old]));
    assert_ne!(bench.window("DiskUse", json!({}))["evidence"], 0);

    bench.window("DeleteTasks", json!({"ids": [old]}));
    assert_eq!(bench.window("DiskUse", json!({}))["evidence"], 0);
    assert_eq!(bench.view(shared["id"].as_str().unwrap())["summary"]["task"], other);
    assert!(bench.try_window("Proposal", json!({"id": own["id"]})).is_err());
    let ledger = fs::read(bench.home.ledger_file()).unwrap();
    assert!(!String::from_utf8_lossy(&ledger).contains("confidential"));
}
