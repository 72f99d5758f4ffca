//! Zotero quits or dies, or Carrel does, at any moment of a job or of its undo. Nothing is lost,
//! doubled or stuck.

use std::{
    collections::BTreeMap,
    thread,
    time::{Duration, Instant},
};

use carrel_demo::Fault;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    bench::{add_tag, eventually, job, new_note, seeds, set_fields},
    researcher::{Act, Sight},
    stage::Stage,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blow {
    CarrelDies,
    ZoteroDies,
    ZoteroQuits,
}

/// How many of the job's changes the library holds. A note that is there twice counts twice.
fn landed(sight: &Sight, papers: &[String], tag: &str) -> usize {
    let notes = sight
        .0
        .values()
        .filter(|it| it["deleted"].is_null() && it["note"].to_string().contains(tag));
    let values =
        papers.iter().flat_map(|it| [sight.has_tag(it, tag), sight.get(it)["volume"] == tag]);
    notes.count() + values.filter(|&it| it).count()
}

/// Applies with one blow, and answers the report once it has settled by itself.
fn apply_with(stage: &mut Stage, rng: &mut Rng, id: &str, blow: Blow, usual: Duration) -> Value {
    // The demo is too quick for a blow by the clock, so it waits at a step.
    let steps = [Fault::Stall, Fault::StallAtTarget(2), Fault::StallAfterCommit];
    let step = steps.get(rng.usize(..4)).filter(|_| !stage.is_real());
    step.inspect(|&&step| stage.host.inject(step));
    stage.approve(id);
    match step {
        Some(_) => eventually("the write waits", || {
            stage.host.stalled() > 0 || stage.report(id)["state"] != "applying"
        }),
        None => thread::sleep(usual.mul_f64(rng.f64())),
    }
    if blow == Blow::CarrelDies {
        stage.kill_carrel();
        stage.host.release_stalls();
    } else {
        stage.end_zotero(blow == Blow::ZoteroDies);
        stage.start_zotero();
    }
    stage.host.clear_faults();
    eventually("it settles", || {
        let report = stage.report(id);
        // The plugin keeps no record of a call that never reached it.
        if report["state"] == "uncertain" && blow == Blow::CarrelDies && !stage.front.has_bridge() {
            thread::sleep(usual);
            stage.try_window("ConfirmNoPrompt", json!({"id": id})).ok();
        }
        report["state"] != "applying" && report["state"] != "uncertain"
    });
    stage.report(id)
}

/// As the researcher: applies what came back, and what Review again offers.
fn see_through(stage: &Stage, id: &str) {
    if stage.report(id)["state"] == "pending" {
        stage.apply(id);
    }
    if stage.view(id)["canReviewAgain"] == true {
        see_through(stage, stage.window("ReviewAgain", json!({"id": id})).as_str().unwrap());
    }
}

#[test]
fn whichever_side_ends_and_whenever_reads_settle_it_and_the_queue_moves_on() {
    let mut tally = BTreeMap::<_, usize>::new();
    for mut stage in Stage::each() {
        let size = if stage.is_real() && stage.front.has_bridge() { 60 } else { 3 };
        let papers = stage.act(&vec![Act::Paper("journalArticle", "A paper"); size]);
        let keys: Vec<_> = papers.iter().map(|it| &**it).collect();
        let changes = |tag: &str| {
            let each = keys.iter().flat_map(|it| {
                [set_fields(it, json!({"volume": tag})), new_note(it, &format!("<p>{tag}</p>"))]
            });
            job(each.chain([add_tag(&keys, tag)]))
        };
        let (trial, start) = (stage.propose(changes("trial")), Instant::now());
        assert_eq!(stage.apply(&trial)["state"], "applied");
        let usual = start.elapsed();
        for seed in seeds(0..if stage.front.has_bridge() { 12 } else { 4 }) {
            eprintln!("Seed {seed}.");
            let (rng, tag) = (&mut Rng::with_seed(seed), format!("seed-{seed}-"));
            let blow = [Blow::ZoteroDies, Blow::CarrelDies, Blow::ZoteroQuits, Blow::CarrelDies]
                [seed as usize % 4];
            let (undoes, mut id) = (
                stage.front.has_bridge() && rng.u8(..3) == 0,
                stage.tick_all(&stage.propose(changes(&tag))).to_owned(),
            );
            if undoes {
                id = stage.undo(&stage.apply(&id));
            }
            let report = apply_with(&mut stage, rng, &id, blow, usual);
            let done = |stage: &Stage| {
                let landed = landed(&stage.look(), &papers, &tag);
                if undoes { 3 * size - landed } else { landed }
            };
            let (counts, written) = (&report["counts"], done(&stage));
            assert_eq!(
                counts["verified"].as_u64().unwrap_or(0) as usize,
                written,
                "{counts} {}",
                report["cause"]
            );
            assert!(
                !stage.front.has_bridge() || [0, 3 * size].contains(&written),
                "half a transaction"
            );
            *tally.entry((blow, report["state"].to_string())).or_default() += 1;
            see_through(&stage, &id);
            assert_eq!(done(&stage), 3 * size, "lost or doubled");
            assert_eq!(stage.inbox(), [""; 0]);
        }
    }
    println!("{tally:#?}");
}
