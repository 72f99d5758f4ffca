//! A librarian's job with damage in it is refused in few words, or is applied and undone exactly.

use carrel_demo::Library;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{assert_clear, damage, show};
use crate::{
    bench::*,
    librarian::{COPY, KEEPER, showcase, there_and_back},
};

/// The changes of one chore on the showcase library.
pub(super) fn chore(rng: &mut Rng) -> Value {
    let markdown = "## Findings\n\n- a < b, **sure** [@fen]\n\n| a | b |\n| - | - |\n| 1 | `2` |";
    let creators = json!([{"creatorType": "author", "firstName": "Piet", "lastName": "van der Berg"}, {"name": "The Lab"}]);
    let all = json!([
        [{"operation": "item.merge", "into": KEEPER, "items": [COPY]}],
        [{"operation": "item.merge", "into": COPY, "items": [KEEPER, "ARTMLRT2"], "take": {"title": KEEPER}}],
        [set_fields(KEEPER, json!({"itemType": "report", "creators": creators, "date": "03/04/2020"}))],
        [set_fields("PDFMLDP2", json!({"parentItem": "ARTMLMP2", "title": "Preprint"}))],
        [set_fields("ANNSITE2", json!({"annotationComment": "See", "annotationColor": "#5fb236"}))],
        [{"operation": "item.changeType", "itemRef": COPY, "targetItemType": "book"}],
        [{"operation": "item.appendExtra", "items": [KEEPER, COPY], "line": "PMID: 12"}],
        [{"operation": "item.addRelated", "item": KEEPER, "related": [COPY, "ARTBAS22"]}],
        [{"operation": "item.trash", "items": [COPY, "NTMLKP22"]}],
        [{"operation": "item.trash", "items": [COPY]}, {"operation": "item.restore", "items": [COPY]}],
        [{"operation": "item.create", "itemType": "book", "fields": {"title": "Fens"}, "tags": ["ML"], "as": "book"},
         {"operation": "note.createChild", "parent": "new:book", "markdown": markdown}],
        [{"operation": "tag.rename", "from": ["ML", "Machine Learning"], "to": "machine-learning"}],
        [{"operation": "tag.remove", "tags": ["Machine Learning"]}],
        [{"operation": "collection.create", "name": "Top", "as": "top"},
         {"operation": "collection.create", "name": "Inside", "parent": "new:top", "as": "inside"},
         {"operation": "collection.addItems", "collection": "new:inside", "items": [KEEPER]}],
        [{"operation": "collection.rename", "collection": "CLMDLS22", "name": "Models, old"}],
        [{"operation": "collection.move", "collection": "CLTHESIS", "parent": "CLEMPTY2"}],
        [{"operation": "collection.trash", "collection": "CLTHESIS"}],
        [{"operation": "literature.import", "text": "@book{a, title={Fens}, author={Berg, P.}, year={2019}}", "collection": "CLMDLS22"}],
        [{"operation": "literature.import", "identifiers": ["10.5555/soil.7"], "tags": ["new"]}],
        [{"operation": "note.create", "markdown": markdown}],
        [{"operation": "note.append", "note": "NTRICH22", "markdown": markdown}],
        [{"operation": "note.update", "note": "NTRICH22", "markdown": markdown}],
    ]);
    rng.choice(all.as_array().unwrap()).unwrap().clone()
}

#[test]
fn a_damaged_chore_is_refused_in_few_words_or_applied_and_undone() {
    let (bench, library, mut applied) = (showcase(), Library::showcase(), 0);
    for seed in seeds(0..60) {
        let rng = &mut Rng::with_seed(seed);
        let chores: Vec<_> = (0..rng.usize(1..4)).map(|_| chore(rng)).collect();
        let mut changes: Vec<_> =
            chores.iter().flat_map(|it| it.as_array().unwrap().clone()).collect();
        let (at, donor) = (rng.usize(..changes.len()), chore(rng));
        if rng.u8(..5) > 0 {
            damage(rng, &mut changes[at], &donor);
        }
        let job = json!({"title": format!("Seed {seed}"), "changes": changes});
        println!("seed {seed}: {:.1500}", job.to_string());
        bench.host.with_library(|it| it.clone_from(&library));
        bench.host.clear_requests();
        let report = match bench.try_propose(job) {
            Ok(report) => report,
            Err(error) => {
                assert_clear(&error);
                continue;
            }
        };
        let id = report["id"].as_str().unwrap();
        show(&bench, id);
        if column(&bench.report(id), "ticked").as_array().unwrap().contains(&json!(true))
            && report["state"] == "pending"
        {
            there_and_back(&bench, id);
            applied += 1;
        } else {
            bench.try_agent("withdraw", json!({"id": id})).ok();
        }
        assert_eq!(bench.inbox(), [""; 0]);
    }
    assert!(applied > 0);
}
