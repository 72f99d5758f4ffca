//! Injected faults do to the library and to the caller exactly what they promise.

use carrel_demo::{DemoHost, Dialect, Fault, ReadFault};
use serde_json::{Value, json};

use crate::wire::{Answer, begin_call, call, refused, sample, until};

const KEYS: [&str; 3] = ["ARTFUNG2", "ARTPEAT2", "ARTCRUS2"];

fn begin_tagging(host: &DemoHost) -> std::net::TcpStream {
    let input = json!({"operation": "item.addTags", "items": KEYS, "tags": ["new"]});
    begin_call(host, "mutation.execute", input)
}

fn saved(host: &DemoHost) -> [bool; 3] {
    host.with_library(|library| KEYS.map(|key| library.has_tag(1, key, "new")))
}

fn read_back(host: &DemoHost) -> [bool; 3] {
    KEYS.map(|key| {
        let detail = call(host, "library.get_item_detail", json!(key)).data();
        detail["tags"].as_array().unwrap().contains(&json!("new"))
    })
}

fn tag_with(fault: Fault) -> (DemoHost, Option<Answer>) {
    let host = sample(Dialect::V1Early);
    host.inject(fault);
    let answer = Answer::read(begin_tagging(&host));
    (host, answer)
}

#[test]
fn a_lost_reply_hides_a_write_and_a_dropped_connection_makes_none() {
    let (host, answer) = tag_with(Fault::ReplyLost);
    assert!(answer.is_none());
    assert_eq!(saved(&host), [true; 3]);

    let (host, answer) = tag_with(Fault::DroppedBeforeCommit);
    assert!(answer.is_none());
    assert_eq!((saved(&host), host.prompts_shown()), ([false; 3], 0));
}

#[test]
fn a_reply_cut_short_promises_more_than_it_brings() {
    let (host, answer) = tag_with(Fault::ReplyCutShort);
    let answer = answer.unwrap();
    let promised: usize = answer.header("content-length").unwrap().parse().unwrap();
    assert_eq!((answer.status, answer.body.len()), (200, promised / 2));
    assert_eq!(saved(&host), [true; 3]);
}

#[test]
fn a_failed_save_keeps_the_earlier_targets() {
    let (host, answer) = tag_with(Fault::SaveFails(2));
    let data = answer.unwrap().data();
    assert_eq!((&data["ok"], &data["targetRefs"]), (&json!(false), &json!([])));
    assert_eq!((saved(&host), read_back(&host)), ([true, false, false], [true, false, false]));
}

#[test]
fn a_phantom_tag_reads_back_until_a_restart() {
    let (host, _) = tag_with(Fault::PhantomSave(2));
    assert_eq!((saved(&host), read_back(&host)), ([true, false, false], [true, true, false]));
    host.restart().unwrap();
    assert_eq!(read_back(&host), [true, false, false]);
}

#[test]
fn reads_see_a_stalled_batch_as_far_as_it_got() {
    let stalls = [
        (Fault::Stall, [false; 3]),
        (Fault::StallAtTarget(3), [true, true, false]),
        (Fault::StallAfterCommit, [true; 3]),
    ];
    for (fault, seen) in stalls {
        let host = sample(Dialect::V1Early);
        host.inject(fault);
        let waiting = begin_tagging(&host);
        until(|| host.stalled() == 1);
        assert_eq!((read_back(&host), host.peak_concurrency()), (seen, 2));
        host.release_stalls();
        assert_eq!(Answer::read(waiting).unwrap().data()["ok"], true);
        assert_eq!(saved(&host), [true; 3]);
    }
}

#[test]
fn a_restart_abandons_a_stalled_write() {
    let host = sample(Dialect::V1Early);
    host.inject(Fault::StallAtTarget(2));
    let waiting = begin_tagging(&host);
    until(|| host.stalled() == 1);
    host.restart().unwrap();
    assert!(Answer::read(waiting).is_none());
    assert_eq!(saved(&host), [true, false, false]);
}

#[test]
fn a_fault_waits_for_its_own_write_or_read() {
    let host = sample(Dialect::V1Early);
    host.inject_at(2, Fault::ReplyLost);
    let answered = [(); 3].map(|()| {
        read_back(&host);
        Answer::read(begin_tagging(&host)).is_some()
    });
    assert_eq!(answered, [true, false, true]);

    let read = || Answer::read(begin_call(&host, "library.list_items", Value::Null));
    host.fail_reads(1..2, ReadFault::Error);
    let outcomes = [(); 3].map(|()| read().unwrap().refusal());
    assert_eq!(outcomes, [refused(200, ""), refused(500, "capability_failed"), refused(200, "")]);
    host.fail_reads(0..usize::MAX, ReadFault::Dropped);
    assert!(read().is_none());
    host.clear_faults();
    assert!(read().is_some());
}
