//! What came after plugin 0.5.6: operation ids, cursors, uploads, navigation and closed inputs.

use std::io::Write;
use std::time::Duration;

use carrel_demo::{DemoHost, Dialect, Fault, Prompt};
use serde_json::{Value, json};

use crate::wire::{self, Answer, begin_post, call, get, post, refused, sample, until};

const FLAT: [Dialect; 2] = [Dialect::V1Late, Dialect::V2A];

fn execute(input: Value) -> Value {
    json!({"capability": "mutation.execute", "input": input})
}

fn new_note(text: &str) -> Value {
    execute(json!({"operation": "note.createChild", "parent": "1:ARTFUNG2", "content": text}))
}

fn with_id(host: &DemoHost, id: &str, body: &Value) -> Answer {
    Answer::read(begin_post(host, "/call", id, body)).unwrap()
}

fn notes(host: &DemoHost) -> usize {
    host.library().child_notes(1, "ARTFUNG2").len()
}

#[test]
fn the_dialects_can_be_told_apart() {
    let signs = Dialect::ALL.map(|dialect| {
        let host = sample(dialect);
        let protocol = get(&host, "/health").result()["protocol"].take();
        let probe = call(&host, "item.updateTags", json!({})).status;
        assert_eq!(host.prompts_shown(), 0);
        (protocol, get(&host, "/operations/none").refusal().1, probe)
    });
    let sign = |protocol: &str, code: &str, probe| (json!(protocol), code.to_owned(), probe);
    let expected = [
        sign("host-bridge.v1", "not_found", 404),
        sign("host-bridge.v1", "operation_not_found", 404),
        sign("host-bridge.v2", "operation_not_found", 404),
        sign("host-bridge.v2", "operation_not_found", 400),
    ];
    assert_eq!(signs, expected);
}

#[test]
fn a_write_needs_an_id_and_runs_once_under_it() {
    for host in FLAT.map(sample) {
        let bare = call(&host, "mutation.execute", new_note("a")["input"].take());
        assert_eq!(bare.refusal(), refused(428, "operation_id_required"));
        assert_eq!(
            with_id(&host, "a b", &new_note("a")).refusal(),
            refused(400, "invalid_operation_id")
        );

        host.inject(Fault::ReplyLost);
        assert!(Answer::read(begin_post(&host, "/call", "one", &new_note("a"))).is_none());
        host.restart().unwrap();
        let replayed = with_id(&host, "one", &new_note("a"));
        let receipt = get(&host, "/operations/one").result();
        assert_eq!(
            (&receipt["state"], &receipt["response"]["body"]),
            (&json!("completed"), &replayed.json())
        );
        assert_eq!(
            with_id(&host, "one", &new_note("b")).refusal(),
            refused(409, "idempotency_conflict")
        );
        assert_eq!((notes(&host), host.prompts_shown()), (1, 1));
    }
}

#[test]
fn denials_and_reads_are_replayed_too() {
    let host = sample(Dialect::V1Late);
    let read = json!({"capability": "library.get_item_notes", "input": {"key": "ARTFUNG2"}});
    let stale = with_id(&host, "read", &read).json();
    host.set_prompt(Prompt::Deny);
    with_id(&host, "denied", &new_note("a"));
    host.set_prompt(Prompt::Approve);
    assert_eq!(with_id(&host, "denied", &new_note("a")).status, 403);
    with_id(&host, "fresh", &new_note("a"));
    assert_eq!((with_id(&host, "read", &read).json(), notes(&host)), (stale, 1));
}

#[test]
fn an_unfinished_write_answers_202_and_a_restart_makes_it_unknown() {
    let host = sample(Dialect::V1Late);
    host.inject(Fault::Stall);
    let _waiting = begin_post(&host, "/call", "slow", &new_note("a"));
    until(|| host.stalled() == 1);
    for state in ["in_progress", "outcome_unknown"] {
        let repeat = with_id(&host, "slow", &new_note("a"));
        assert_eq!((repeat.status, &repeat.result()["state"]), (202, &json!(state)));
        host.restart().unwrap();
    }
    assert_eq!(notes(&host), 0);
}

#[test]
fn a_request_that_was_dropped_leaves_its_id_free() {
    let host = sample(Dialect::V1Late);
    host.inject(Fault::DroppedBeforeCommit);
    assert!(Answer::read(begin_post(&host, "/call", "one", &new_note("a"))).is_none());
    assert_eq!(get(&host, "/operations/one").refusal(), refused(404, "operation_not_found"));
}

#[test]
fn an_open_prompt_is_listed_until_it_is_answered() {
    let host = sample(Dialect::V2A);
    host.set_prompt(Prompt::Manual);
    let waiting = begin_post(&host, "/call", "one", &new_note("a"));
    until(|| host.open_prompts() == 1);
    let id =
        get(&host, "/permissions/pending").result()["permissions"][0]["permissionRequestId"].take();
    host.answer_prompt(false);
    assert_eq!(
        Answer::read(waiting).unwrap().json()["error"]["details"]["decision"]["requestId"],
        id
    );
    let ended = get(&host, &format!("/permissions/{}", id.as_str().unwrap())).result();
    assert_eq!(ended["permission"]["state"], "denied");
    assert_eq!(get(&host, "/permissions/pending").result()["total"], 0);
}

#[test]
fn a_cursor_skips_nothing_and_is_tied_to_its_filters_and_its_time() {
    for host in [Dialect::V1Late, Dialect::V2A, Dialect::V2B].map(sample) {
        let list = |input| call(&host, "library.list_items", input);
        let first = list(json!({})).data();
        let cursor = &first["nextCursor"];
        host.with_library(|library| library.set_trashed(1, "ARTBAS22", true));
        let second = list(json!({"cursor": cursor})).data();
        let seen = [&first["returned"], &second["returned"], &second["hasMore"]];
        assert_eq!(seen, [&json!(25), &json!(11), &json!(false)]);

        let invalid = refused(400, "invalid_library_cursor");
        assert_eq!(list(json!({"cursor": "25"})).refusal(), invalid);
        assert_eq!(list(json!({"cursor": cursor, "tag": "fire"})).refusal(), invalid);
        host.advance_clock(Duration::from_secs(31 * 60));
        assert_eq!(list(json!({"cursor": cursor})).refusal(), invalid);
    }
}

#[test]
fn an_upload_can_be_attached_once() {
    for host in FLAT.map(sample) {
        let input = json!({"operation": "item.attachFile", "item": "ARTPEAT2", "fileId": wire::upload(&host)});
        let outcomes =
            [(); 2].map(|()| post(&host, "/call", execute(input.clone())).data()["ok"].take());
        assert_eq!(outcomes, [true, false]);

        let listed = call(&host, "library.get_item_attachments", json!({"key": "ARTPEAT2"})).data();
        let attached = &listed["attachments"][0];
        assert_eq!((&listed["total"], &attached["title"]), (&json!(2), &json!("counts.csv")));
        let filename = format!("{}-counts.csv", input["fileId"].as_str().unwrap());
        assert_eq!(attached["filename"], filename);
        assert_eq!(wire::download(&host, &attached["access"]["file"]), b"site,count\nnorth,14\n");
    }
}

#[test]
fn a_collection_is_created_and_a_typed_paper_ingested_into_it() {
    for host in FLAT.map(sample) {
        let create = json!({"operation": "collection.create", "name": "Books"});
        assert_eq!(call(&host, "mutation.preview", create.clone()).data()["collection"]["key"], "");
        let key =
            post(&host, "/call", execute(create)).data()["result"]["collection"]["key"].take();

        let paper = json!({
            "itemType": "book", "fields": {"title": "Peat"}, "creators": [{"name": "Bog Trust"}],
            "identifiers": {"isbn": "0306406152"}, "landingUrl": "https://example.org/peat",
            "pdfUrl": "https://example.com/peat.pdf", "attachLandingUrlOnMissingPdf": true,
        });
        let input = json!({"operation": "literature.ingest", "paper": paper, "collection": key});
        let ingest = post(&host, "/call", execute(input)).data()["result"]["ingest"].take();
        assert_eq!([&ingest["status"], &ingest["attachmentStatus"]], ["created", "failed"]);
        let (library, item) = (host.library(), ingest["item"]["key"].as_str().unwrap());
        assert_eq!(library.field(1, item, "ISBN"), "0-306-40615-2");
        assert!(library.in_collection(1, item, key.as_str().unwrap()));
        assert_eq!(library.attachments(1, item)[0].field("url"), "https://example.org/peat");
    }
}

#[test]
fn only_v2_refuses_an_unknown_member_before_the_prompt() {
    let mut body = new_note("a");
    body["input"]["version"] = json!(1);
    let outcomes = FLAT
        .map(sample)
        .map(|host| (post(&host, "/call", body.clone()).status, host.prompts_shown()));
    assert_eq!(outcomes, [(200, 1), (400, 0)]);
}

#[test]
fn opening_an_item_selects_it_and_loads_its_library() {
    let host = sample(Dialect::V1Late);
    host.unload_library(2);
    post(&host, "/context/collections/open", json!({"key": "CLPRTCL2", "libraryId": 2})).result();
    assert_eq!(get(&host, "/context/current").result()["currentCollection"]["name"], "Protocols");
    post(&host, "/context/items/open", json!({"item": "2:GRPART22"})).result();
    assert_eq!(get(&host, "/context/selection").result()["items"][0]["key"], "GRPART22");
    let unknown = post(&host, "/context/items/open", json!({"item": "ZZZZZZZZ"}));
    assert_eq!(unknown.refusal(), refused(404, "item_not_found"));
}

#[test]
fn chunked_and_late_bodies_are_refused_by_name() {
    let host = sample(Dialect::V1Late);
    let framings =
        [("Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400), ("Content-Length: 9\r\n\r\n{", 408)];
    for (framing, status) in framings {
        let mut stream = wire::connect(&host);
        stream.write_all(format!("POST /bridge/v1/call HTTP/1.1\r\n{framing}").as_bytes()).unwrap();
        assert_eq!(Answer::read(stream).unwrap().refusal(), refused(status, "bad_request"));
    }
}

#[test]
fn annotations_and_gaps_are_listed() {
    let host = sample(Dialect::V1Late);
    let listed = call(&host, "library.list_annotations", json!({"key": "ARTBAS22"})).data();
    assert_eq!([0, 1].map(|row| listed["annotations"][row]["pageLabel"].clone()), ["214", "217"]);
    let export = call(&host, "library.export_annotations", json!({"ref": "ARTBAS22"})).data();
    let markdown = String::from_utf8(wire::download(&host, &export["delivery"]["file"])).unwrap();
    assert!(markdown.contains("> The length of the dry spell"));

    let input = json!({"checks": ["pdf"], "missingOnly": true, "collectionKey": "CLDRGHT2"});
    let audit = call(&host, "library.readiness_audit", input).data();
    let keys: Vec<_> = audit["items"].as_array().unwrap().iter().map(|row| &row["key"]).collect();
    assert_eq!(keys, ["ARTPALM2", "ARTCRUS2"]);
}
