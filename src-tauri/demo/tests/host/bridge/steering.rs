//! What only the demo host can be made to do: faults, crashes, and the researcher's part.

use std::sync::mpsc;

use carrel_demo::{DemoHost, Dialect, Fault, Item, Library, Moment, Prompt, ReadFault, TagKind};
use serde_json::{Value, json};

use super::client::{Client, book, edit, own};
use crate::wire::{Answer, call, refused, sample, until};

fn both() -> Client {
    Client::of(sample(Dialect::V1Early))
}

fn two_edits(client: &Client) -> Value {
    let retitle = |key| edit("item", key, json!({}), json!({"title": "Changed"}));
    client.plan(&[retitle("ARTBAS22"), retitle("ARTFUNG2")])
}

fn is_untouched(client: &Client) -> bool {
    client.host().library() == Library::sample() && client.host().plans_committed() == 0
}

#[test]
fn a_restart_keeps_the_pairing_and_the_outcomes_and_changes_the_port() {
    let client = both();
    let (host, before, plan) = (client.host(), client.announced(), two_edits(&client));
    client.run(&plan);
    host.stop();
    assert_eq!(client.announced()["port"], Value::Null);
    host.restart().unwrap();
    assert_ne!(client.announced()["port"], before["port"]);
    assert_eq!((client.outcome(&plan), host.plans_committed()), (json!("committed"), 1));

    host.set_bridge_versions("0.9.0", "11.0", 2);
    let announced = client.announced();
    assert_eq!(
        json!([announced["addonVersion"], announced["zoteroVersion"], announced["protocol"]]),
        json!(["0.9.0", "11.0", 2])
    );
    host.remove_bridge();
    host.restart().unwrap();
    assert!(!client.announcement.exists());
    host.install_bridge(&client.announcement).unwrap();
    assert!(!client.is_paired() && client.announced()["publicKey"] != before["publicKey"]);
}

#[test]
fn an_announcement_that_another_zotero_has_taken_over_is_left_alone() {
    let (client, other) = (both(), DemoHost::start_plain(Library::default()).unwrap());
    other.install_bridge(&client.announcement).unwrap();
    let taken = client.announced();
    client.host().stop();
    client.host().remove_bridge();
    assert_eq!(client.announced(), taken);
}

#[test]
fn a_code_is_typed_loosely_and_only_its_own_fits() {
    let client = both();
    client.host().unpair_bridge();
    let code = client.offer();
    assert!(!client.host().type_pairing_code("2222-2222") && !client.is_paired());
    let wide = code
        .to_lowercase()
        .chars()
        .map(|c| char::from_u32(c as u32 + 0xFEE0).unwrap())
        .collect::<String>();
    assert!(client.host().type_pairing_code(&format!(" {wide} ")) && client.is_paired());
}

#[test]
fn an_offer_that_arrives_after_the_pairing_is_not_kept() {
    let client = both();
    let code = client.offer();
    client.host().unpair_bridge();
    assert!(!client.host().type_pairing_code(&code));
}

#[test]
fn each_fault_leaves_all_of_a_plan_or_none() {
    let cases = [
        (Fault::ReplyLost, None, "committed"),
        (Fault::DroppedBeforeCommit, None, "revoked"),
        (Fault::SaveFails(2), Some("failed"), "revoked"),
        (Fault::PhantomSave(1), Some("failed"), "revoked"),
    ];
    for (fault, answer, outcome) in cases {
        let client = both();
        let plan = two_edits(&client);
        client.host().inject(fault);
        let answered =
            Answer::read(client.begin_plan(&plan)).map(|answer| answer.json()["outcome"].take());
        assert_eq!((answered, client.outcome(&plan)), (answer.map(Value::from), json!(outcome)));
        assert_eq!(is_untouched(&client), outcome == "revoked", "{fault:?}");
    }
}

#[test]
fn a_stalled_plan_is_running_and_unseen_until_it_is_released_or_zotero_dies() {
    for dies in [false, true] {
        let client = both();
        let (host, plan, port) =
            (client.host(), two_edits(&client), client.announced()["port"].take());
        host.inject(Fault::StallAtTarget(2));
        let sent = client.begin_plan(&plan);
        until(|| host.stalled() == 1);
        assert_eq!((client.outcome(&plan), is_untouched(&client)), (json!("running"), true));
        if dies {
            host.kill();
            assert_eq!((&client.announced()["port"], host.stalled()), (&port, 0));
            host.restart().unwrap();
        }
        host.release_stalls();
        assert_eq!((Answer::read(sent).is_none(), is_untouched(&client)), (dies, dies));
        assert_eq!(client.outcome(&plan), if dies { "revoked" } else { "committed" });
        assert_eq!(client.run(&plan)["reason"], "spent");
    }
}

#[test]
fn zoteros_own_question_ends_by_a_click_a_revocation_a_quit_or_a_crash() {
    type End = fn(&Client, &Value);
    let cases: [(End, _); 5] = [
        (|client, _| assert!(client.host().answer_prompt(true)), Some("committed")),
        (|client, _| assert!(client.host().answer_prompt(false)), Some("denied")),
        (|client, plan| assert_eq!(client.outcome(plan), "revoked"), Some("denied")),
        (|client, _| client.host().stop(), Some("denied")),
        (|client, _| client.host().kill(), None),
    ];
    for (end, outcome) in cases {
        let client = both();
        let (host, plan) = (client.host(), two_edits(&client));
        host.set_prompt(Prompt::Manual);
        host.set_bridge_asks(true);
        assert_eq!(client.announced()["asks"], true);
        let sent = client.begin_plan(&plan);
        until(|| host.open_prompts() == 1);
        end(&client, &plan);
        assert_eq!((host.open_prompts(), is_untouched(&client)), (0, outcome != Some("committed")));
        assert_eq!(
            Answer::read(sent).map(|answer| answer.json()["outcome"].take()),
            outcome.map(Value::from)
        );
    }
}

#[test]
fn a_watcher_sees_a_plan_whole_or_not_at_all_and_nothing_is_asked() {
    let (client, (seen, moments)) = (both(), mpsc::channel());
    client.host().watch(move |moment, request, library| {
        let changed = library.items().filter(|item| item.field("title") == "Changed").count();
        seen.send((moment, request.bridge_call() == Some("apply"), changed)).unwrap();
    });
    client.run(&two_edits(&client));
    let expected = [
        (Moment::Arrived, 0),
        (Moment::Saving, 0),
        (Moment::Saved, 0),
        (Moment::Saved, 2),
        (Moment::Answering, 2),
    ];
    assert_eq!(
        moments.try_iter().collect::<Vec<_>>(),
        expected.map(|(moment, changed)| (moment, true, changed))
    );
    assert_eq!(client.host().prompts_shown(), 0);
}

#[test]
fn failing_reads_spare_what_does_not_read_the_library() {
    let client = both();
    client.host().fail_reads(0..1, ReadFault::Error);
    client.call("hello", json!({"nonce": "00"}));
    assert_eq!(client.ask("objects", json!({})).refusal(), refused(500, "failed"));
    client.host().fail_reads(1..2, ReadFault::Dropped);
    client.call("objects", json!({}));
    assert!(Answer::read(client.begin("outcome", json!({"id": "carrel-1"}))).is_none());
}

#[test]
fn a_copy_in_another_folder_has_the_same_key_and_refuses_the_plan() {
    let client = both();
    let (host, plan) = (client.host(), two_edits(&client));
    let folder = host.data_folder();
    let original = host.swap_library(host.library(), "/copy");
    assert_eq!(
        client.announced()["library"],
        json!({"key": original.user_key(), "folder": "/copy"})
    );
    assert_eq!(client.run(&plan)["reason"], "other_library");
    host.swap_library(original, &folder);
    assert_eq!(client.run(&plan)["outcome"], "committed");
}

#[test]
fn what_is_locked_is_marked_and_cannot_be_written() {
    let client = both();
    client.host().with_library(|library| library.item_mut(1, "ANNSITE2").unwrap().locked = true);
    client.host().unload_library(3);
    for (library, key, locked) in
        [(1, "ANNSPEL2", false), (1, "ANNSITE2", true), (3, "GRPRDN22", true)]
    {
        let found = client.call("objects", json!({"items": [{"libraryId": library, "key": key}]}));
        assert_eq!(found["items"][0].get("locked").is_some(), locked, "{key}");
        let tag = json!({"kind": "item", "libraryId": library, "key": key, "set": {"tags": [{"tag": "seen"}]}});
        assert_eq!(client.apply(&[tag])["outcome"], if locked { "failed" } else { "committed" });
    }
    let set = json!({"annotationColor": "#2EA8E5", "annotationComment": "One\nTwo"});
    client.commit(&[edit("item", "ANNSPEL2", json!({"annotationColor": "#ffd400"}), set)]);
    let data = client.data("ANNSPEL2");
    assert_eq!(
        json!([data["annotationColor"], data["annotationComment"]]),
        json!(["#2ea8e5", "One\nTwo"])
    );
}

#[test]
fn the_plugin_hides_stored_days_and_trashed_collections_and_still_writes_them() {
    let client = both();
    let host = client.host();
    let write = |input| call(host, "mutation.execute", input).data();
    let set_date = |date| {
        write(
            json!({"operation": "item.updateFields", "target": own("ARTGARR2"), "fields": {"date": date}}),
        )
    };
    set_date("2020-04-03 03/04/2020");
    host.with_library(|library| library.set_collection_trashed(1, "CLTHESIS", true));
    write(
        json!({"operation": "collection.addItems", "collection": own("CLMETHD2"), "items": [own("ARTGARR2")]}),
    );

    let shown = call(host, "library.get_item_detail", own("ARTGARR2")).data();
    assert_eq!(json!([shown["date"], shown["collections"]]), json!(["03/04/2020", []]));
    let data = client.data("ARTGARR2");
    assert_eq!(
        json!([data["date"], data["collections"]]),
        json!(["2020-04-03 03/04/2020", ["CLMETHD2"]])
    );
    set_date("03/04/2020");
    assert_eq!(client.data("ARTGARR2")["date"], "2020-03-04 03/04/2020");
}

#[test]
fn a_lookup_finds_what_is_published_in_any_spelling() {
    let client = both();
    let mut record = Item::new("book").with_field("title", "Fens");
    record.tags.insert("peat", TagKind::Manual);
    client.host().publish_record("10.5555/Fens.7", record.clone());
    client.host().publish_record("978-0-306-40615-7", record);
    client.host().time_out_lookup("2101.00001");
    let identifiers =
        ["https://doi.org/10.5555/fens.7", "ISBN 9780306406157", "arXiv:2101.00001", "31415926"];
    let results = client.call("lookup", json!({"identifiers": identifiers}))["results"].take();
    let data = json!({
        "itemType": "book", "title": "Fens", "creators": [], "tags": [{"tag": "peat", "type": 1}],
        "collections": [], "relations": {},
    });
    let found = json!({"entry": {"data": data, "notes": []}});
    assert_eq!(results, json!([found, found, {"error": "timeout"}, {"error": "not_found"}]));
}

#[test]
fn a_title_cut_through_an_emoji_is_still_valid_json() {
    let client = both();
    client.host().with_library(|library| {
        library.set_note(1, "NTREAD22", &format!("<p>{}🌱</p>", "a".repeat(119)))
    });
    assert_eq!(client.object("item", "NTREAD22")["title"], "a".repeat(119) + "\u{FFFD}");
}

/// Whatever the researcher does, writing back the old values of what differs restores the library.
#[test]
fn any_edits_are_undone_by_their_old_values() {
    const PAPERS: [&str; 4] = ["ARTBAS22", "SECTTRC2", "THESDRY2", "ARTMLDP2"];
    let client = Client::of(DemoHost::start_plain(Library::showcase()).unwrap());
    let before = client.host().library().api_json();
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        client.host().with_library(|library| {
            for _ in 0..6 {
                let [paper, other] = [(); 2].map(|()| rng.choice(PAPERS).unwrap());
                match rng.u8(..9) {
                    0 => {
                        library.set_type(1, paper, rng.choice(["patent", "case", "film"]).unwrap())
                    }
                    1 => library.set_field(1, paper, "date", "2020-04-03 03/04/2020"),
                    2 => library.set_parent(1, "NTPLAN22", Some(paper)),
                    3 => library.set_parent(1, "PDFMLDP2", rng.bool().then_some(paper)),
                    4 => library.relate(1, paper, other),
                    5 => library.set_trashed(1, paper, true),
                    6 => library.set_collection_trashed(1, "CLTHESIS", true),
                    7 => library.set_tag_color(
                        1,
                        "Machine Learning",
                        rng.bool().then_some("#ff6666"),
                    ),
                    _ => library.add_tag(1, paper, "Rewetting", TagKind::Manual),
                }
            }
        });
        let after = client.host().library().api_json();
        assert_ne!(after, before, "seed {seed}");
        client.commit(&undoing(&before, &after));
        assert_eq!(client.host().library().api_json(), before, "seed {seed}");
    }
    client.commit(&[book("NEWBKK22", "Fens")]);
    assert_eq!(client.host().library().api_json()["items"]["1:NEWBKK22"]["title"], "Fens");
}

fn undoing(before: &Value, after: &Value) -> Vec<Value> {
    let mut objects = Vec::new();
    for (kind, list) in [("item", "items"), ("collection", "collections"), ("library", "libraries")]
    {
        for (name, old) in before[list].as_object().unwrap() {
            let new = &after[list][name];
            let keys = || [old, new].into_iter().flat_map(|data| data.as_object().unwrap().keys());
            let differing = |data: &Value| -> Value {
                keys()
                    .filter(|key| old[key] != new[key])
                    .map(|key| (key, data[key].clone()))
                    .collect()
            };
            let key = name.strip_prefix("1:");
            let object = json!({"kind": kind, "libraryId": 1, "key": key, "expect": differing(new), "set": differing(old)});
            objects.extend((old != new).then_some(object));
        }
    }
    objects
}

#[test]
fn the_showcase_adds_to_the_sample_what_its_scripts_name() {
    let (sample, showcase) = (Library::sample(), Library::showcase());
    assert!(sample.items().all(|item| showcase.by_id(item.id) == Some(item)));
    let client = Client::of(DemoHost::start_plain(showcase).unwrap());
    let change =
        |at: usize| carrel_demo::script::librarian_proposals()[at].proposal["changes"][0].clone();
    let groups = client.call("duplicates", json!({"libraryId": 1}))["groups"].take();
    assert_eq!(groups, json!([[change(0)["into"], change(0)["items"][0]]]));
    assert_eq!(
        client.call("search", json!({"libraryId": 1, "anyTag": change(1)["from"]}))["total"],
        4
    );
    let entries = client.call("parse", json!({"text": change(2)["text"]}))["entries"].take();
    assert_eq!(entries[1]["data"]["creators"][0]["lastName"], "van der Berg");
    assert_eq!(client.object("collection", change(2)["collection"].as_str().unwrap())["count"], 0);
    let page =
        client.call("text", json!({"item": own("PDFMLDP2"), "pages": [4]}))["pages"][0].take();
    assert_eq!(page["text"], "Limits\nErrors doubled in the first week after rain.");
}
