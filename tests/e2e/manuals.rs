//! Every command of every journey's manual, run by the real `carrel` against the demo host.

use std::{collections::BTreeMap, fs};

use carrel_demo::{DemoHost, Dialect, File, Item, Library, Prompt};
use serde_json::{Value, json};

use crate::harness::{CLI, Desktop, Ran, Window, eventually};

/// What the words in capitals stand for, until an answer gives another value.
const VALUES: [(&str, &str); 28] = [
    ("ITEM_KEY", "ARTBAS22"),
    ("NOTE_KEY", "NTREAD22"),
    ("KEEPER_KEY", "ARTCRUS2"),
    ("DUPLICATE_KEY", "ARTDUPL2"),
    ("RELATED_KEY", "ARTPEAT2"),
    ("TRASHED_KEY", "ARTBAS22"),
    ("COLLECTION_KEY", "CLMETHD2"),
    ("PARENT_COLLECTION", "CLUNREAD"),
    ("COLLECTION_NAME", "Fens"),
    ("SEARCH_TEXT", "soil"),
    ("TAG_NAME", "peat"),
    ("OLD_TAG", "bog"),
    ("NEW_TAG", "peat"),
    ("FIELD_NAME", "volume"),
    ("NEW_VALUE", "99"),
    ("FIRST_NAME", "Piet"),
    ("LAST_NAME", "van der Berg"),
    ("ITEM_TYPE", "report"),
    ("NOTE_MARKDOWN", "## Findings"),
    ("PAYLOAD_TYPE", "review-json"),
    ("PAPER_DOI", "10.5555/soil.7"),
    ("WORKFLOW_ID", "paper-digest"),
    ("BACKEND_ID", carrel_demo::BACKEND_ID),
    ("REPLY_TEXT", "bog"),
    ("FILE_PATH", "scan.pdf"),
    ("RECORDS_PATH", "refs.bib"),
    ("OUTPUT_PATH", "saved"),
    ("RESULT_PATH", "result"),
];

/// The members of answers that later commands need.
const HANDLES: [(&str, &str); 8] = [
    ("TOPIC_ID", "topic_id"),
    ("WORKFLOW_RUN_ID", "runId"),
    ("WORKFLOW_RUN_ID", "workflowRunId"),
    ("SKILL_RUN_ID", "skillRunId"),
    ("AGENT_RUN_ID", "agentRunId"),
    ("AGENT_REQUEST_ID", "agentRequestId"),
    ("PRODUCT_ID", "productId"),
    ("FILE_ID", "fileId"),
];

/// Carrel takes these commands and sends them, and the demo host gives this answer. It has only
/// part of the synthesis, no snapshot in this dialect, and no run that is interrupted.
const BEYOND_THE_DEMO: [(&str, &str); 8] = [
    ("library.sync_snapshot", "capability_not_found"),
    ("topics.get_review_input", "capability_not_found"),
    ("citation_graph.", "capability_not_found"),
    ("reference_index.get", "capability_not_found"),
    ("insights.get_attention_queue", "capability_not_found"),
    ("concepts.query", "capability_not_found"),
    ("schemas.get", "capability_not_found"),
    ("skill_run.connect", "cannot be reconnected"),
];

struct Reader<'a> {
    desktop: &'a Desktop,
    window: Window<'a>,
    values: BTreeMap<&'static str, String>,
}

fn member<'a>(answer: &'a Value, name: &str) -> Option<&'a str> {
    match answer {
        Value::Array(all) => all.iter().find_map(|it| member(it, name)),
        Value::Object(all) => {
            answer[name].as_str().or_else(|| all.values().find_map(|it| member(it, name)))
        }
        _ => None,
    }
}

impl Reader<'_> {
    /// Runs it as a shell would, and approves what it proposes.
    fn run(&mut self, command: &str) -> Result<Value, String> {
        if command.contains("WORKFLOW_RUN_ID") && !self.values.contains_key("WORKFLOW_RUN_ID") {
            eventually("the run leaves the queue", || {
                self.run("carrel call task.list").unwrap();
                self.values.contains_key("WORKFLOW_RUN_ID")
            });
        }
        let mut values = Vec::from_iter(&self.values);
        values.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        let line =
            values.iter().fold(command.to_owned(), |line, (name, it)| line.replace(*name, it));
        let words = line.split('\'').enumerate().flat_map(|(at, part)| match at % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
        let mut carrel = self.desktop.command(CLI);
        let ran = Ran::of(carrel.args(words.skip(1)).current_dir(self.desktop.path("")));
        let document = ran.document();
        let data = document.get("data").unwrap_or(&document).clone();
        if data["state"] == "pending" && data["rows"].is_array() {
            let id = data["id"].as_str().unwrap();
            self.window.approve(id);
            self.values.insert("PROPOSAL_ID", id.to_owned());
        } else if ran.code != Some(0) {
            return Err(format!("{line}\n{:.1500}", ran.stdout));
        } else if line.starts_with("carrel wait") {
            self.values.insert("APPLIED_PROPOSAL_ID", data["id"].as_str().unwrap().to_owned());
        }
        for (name, key) in HANDLES {
            self.values.extend(member(&data, key).map(|it| (name, it.to_owned())));
        }
        Ok(data)
    }

    fn change(&mut self, command: &str) {
        self.run(command).unwrap();
        self.run("carrel wait PROPOSAL_ID").unwrap();
    }

    /// Has Zotero run a workflow, up to the state that is named.
    fn start_run(&mut self, workflow: &str, paper: &str, state: &str) {
        let selection = json!({"kind": "items", "items": [{"key": paper}]});
        let options =
            if workflow == "reading-report" { json!({"title": "Peat"}) } else { json!({}) };
        let input = json!({"workflowOptions": options, "workflowId": workflow, "selection": selection,
            "providerProfile": {"backendId": carrel_demo::BACKEND_ID}});
        self.change(&format!("carrel call workflow.submit '{input}'"));
        eventually(state, || {
            let listed = json!({"workflowId": workflow});
            let runs = self.run(&format!("carrel call task.list '{listed}'")).unwrap();
            runs.to_string().contains(state)
        });
    }

    /// What a branch takes for granted.
    fn prepare(&mut self, goal: &str) {
        match goal {
            "read data embedded in a note" => self.change(
                r#"carrel propose '{"operation":"note.upsertPayload","note":"NOTE_KEY","payloadType":"PAYLOAD_TYPE","payload":{"score":4}}'"#,
            ),
            "stop a run" => self.start_run("suggest-tags", "ARTPEAT2", "waiting"),
"answer a run that is waiting" => self.start_run("suggest-tags", "ARTFUNG2", "waiting"),
            "check a result against its contract" => self.write_result(),
            "rename a tag, or merge several into one" => self.change(
                r#"carrel propose '{"operation":"item.addTags","items":["RELATED_KEY"],"tags":["OLD_TAG"]}'"#,
            ),
            "take back a change" => self.change(
                r#"carrel propose '{"operation":"item.addTags","items":["RELATED_KEY"],"tags":["oops"]}'"#,
            ),
            "download a file by its handle" => {
                self.run(r#"carrel call library.get_item_attachments '{"key":"ARTFUNG2"}'"#).unwrap();
            }
            "see what workflows have produced" => self.start_run("reading-report", "ARTPEAT2", "succeeded"),
            _ => {}
        }
        fs::remove_file(self.desktop.path("saved")).ok();
    }

    fn write_result(&mut self) {
        let handoff = self.run("carrel workflow inspect --bundle handoff.zip").unwrap();
        let (contract, folder) = (&handoff["contracts"][0], self.desktop.path("result"));
        let result = json!({"markdown": "Carbon rose."});
        for (place, content) in
            [("resultJsonPath", result), ("expectedBundleManifestPath", json!({}))]
        {
            let path = folder.join(contract[place].as_str().unwrap());
            carrel_common::files::write_atomic(&path, content.to_string().as_bytes()).unwrap();
        }
        fs::write(self.desktop.path("contract.json"), contract.to_string()).unwrap();
        self.values.insert("CONTRACT_PATH", "contract.json".into());
        self.values.insert("RESULT_PATH", folder.display().to_string());
    }
}

impl Window<'_> {
    /// Ticks every row and applies them, whichever screen is in view.
    pub fn approve(&self, id: &str) {
        self.run(&format!(
            "const ask = (request) => __TAURI_INTERNALS__.invoke('desk', {{ request }});
             return ask({{ command: 'Proposal', id: '{id}' }})
                 .then(({{ statuses }}) => statuses.flatMap((it, row) => it === 'open' ? [row] : []))
                 .then((rows) => ask({{ command: 'Tick', id: '{id}', rows, ticked: true }}))
                 .then(({{ revision }}) => ask({{ command: 'Apply', proposals: [{{ id: '{id}', revision }}] }}))"
        ));
    }
}

#[test]
fn every_example_of_every_manual_runs() {
    let desktop = Desktop::new().with_keyring();
    let mut library = Library::sample();
    library.set_trashed(1, "ARTDUPL2", false);
    let zotero = DemoHost::start(library, Dialect::V2B).unwrap();
    zotero.set_prompt(Prompt::Approve);
    zotero.publish_record(
        "10.5555/soil.7",
        Item::new("journalArticle").with_field("title", "Soil carbon"),
    );
    zotero.announce_at(desktop.path(".local/share/zotero-agents/bridge-profile.json")).unwrap();
    fs::write(desktop.path("scan.pdf"), File::pdf("A scan").bytes()).unwrap();
    fs::write(desktop.path("refs.bib"), "@book{fen, title={Fens}, year={2019}}").unwrap();
    let window = desktop.window(&[]);
    window.click("nav-connections");
    window.pair(&zotero);

    let values = VALUES.map(|(name, value)| (name, value.to_owned())).into();
    let (mut reader, mut failures) = (Reader { desktop: &desktop, window, values }, Vec::new());
    for branch in carrel_router::journeys().iter().flat_map(|journey| &journey.branches) {
        reader.prepare(&branch.goal);
        let outcome = branch.commands.iter().try_for_each(|it| reader.run(it).map(drop));
        let is_expected = |why: &String| {
            BEYOND_THE_DEMO.iter().any(|(name, answer)| why.contains(name) && why.contains(answer))
        };
        failures.extend(
            outcome
                .err()
                .filter(|why| !is_expected(why))
                .map(|why| format!("To {}: {why}", branch.goal)),
        );
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn route_says_what_the_connected_zotero_lacks_until_it_has_it() {
    let desktop = Desktop::new().with_keyring();
    let zotero = desktop.zotero(Library::sample());
    let window = desktop.window(&[]);
    let route = || desktop.carrel(&["route", "merge duplicates"]).data(0);
    let routing = route();
    assert!(routing["commands"][1].as_str().unwrap().contains("item.merge"));
    assert!(
        routing["cannot"][0].as_str().unwrap().contains("needs Carrel Bridge, which"),
        "{routing}"
    );
    window.click("nav-connections");
    window.pair(&zotero);
    eventually("merging is within reach", || route().get("cannot").is_none());
}
