//! History in the window: searches, a paper's timeline, what became of an entry, and undoing many.

use carrel_demo::{Dialect, Library, Prompt};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::bench::{Bench, add_tag, eventually, job, new_note, set_fields};

fn on_bridge() -> Bench {
    let mut library = Library::sample();
    library.set_trashed(1, "ARTDUPL2", false);
    Bench::on_bridge(library)
}

fn run(bench: &Bench, changes: impl IntoIterator<Item = Value>) -> String {
    let id = bench.propose(job(changes));
    // On some hosts a change of tags has a cost, and starts unticked.
    let statuses = bench.view(&id)["statuses"].take();
    let open = (0..statuses.as_array().unwrap().len()).filter(|&row| statuses[row] == "open");
    bench.tick(&id, &Vec::from_iter(open), true);
    let report = bench.apply(&id);
    assert_eq!(report["state"], "applied", "{report}");
    id
}

fn all(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it[name].clone()).collect()
}

fn search(bench: &Bench, text: &str) -> Value {
    bench.window("History", json!({"query": {"text": text}}))["entries"].take()
}

fn entry(bench: &Bench, id: &str) -> Value {
    search(bench, "").as_array().unwrap().iter().find(|it| it["id"] == id).unwrap().clone()
}

fn timeline(bench: &Bench, key: &str, from: &str) -> Value {
    let paper = json!({"item": format!("1:{key}"), "proposal": from});
    let children = bench.window("ChildrenOf", json!({"paper": paper}));
    bench.window("Timeline", json!({"paper": paper, "children": children, "limit": 100}))
}

/// The text of a change that has one of these marks.
fn marked(change: &Value, marks: &[&str]) -> String {
    let pieces = change["inline"].as_array().unwrap().iter();
    let pieces = pieces.filter(|it| marks.iter().any(|mark| it["mark"] == *mark));
    pieces.map(|it| it["text"].as_str().unwrap()).collect()
}

/// Proposes and applies the undo of these entries.
fn undo(bench: &Bench, ids: Value, rows: &[usize]) -> String {
    let id = bench.window("Undo", json!({"ids": ids, "rows": rows})).as_str().unwrap().to_owned();
    assert_eq!(bench.apply(&id)["state"], "applied");
    id
}

fn changed_in_zotero(bench: &Bench, id: &str) -> Value {
    bench.window("ChangedInZotero", json!({"id": id}))["rows"].take()
}

fn time(value: &Value) -> Timestamp {
    value.as_str().unwrap().parse().unwrap()
}

#[test]
fn a_search_matches_within_one_item_and_names_its_rows() {
    let bench = on_bridge();
    let keys = ["ARTBAS22", "ARTFUNG2", "ARTPEAT2", "ARTLEAF2"];
    let id = run(&bench, keys.map(|key| set_fields(key, json!({"volume": "99"}))));
    assert_eq!(search(&bench, "fungal peatlands"), json!([]));
    for (text, row) in
        [("restored peatlands", 2), ("FUNGAL seedlings", 1), ("落葉分解", 3), ("里山", 3)]
    {
        let found = search(&bench, text);
        assert_eq!(
            (all(&found, "id"), all(&found, "rows")),
            (json!([id]), json!([[row]])),
            "{text}"
        );
    }
}

#[test]
fn a_search_finds_what_was_written_and_ignores_accents() {
    let bench = on_bridge();
    let author = json!([{"creatorType": "author", "firstName": "Ida", "lastName": "Sørensen"}]);
    let id = bench.propose(job([
        set_fields("ARTFUNG2", json!({"title": "The agent's wording"})),
        set_fields("ARTPEAT2", json!({"DOI": "10.5555/bog.77"})),
        set_fields("ARTGARR2", json!({"creators": author})),
    ]));
    bench.window("Edit", json!({"id": id, "rows": [0], "value": "Mycorrhizae at work"}));
    assert_eq!(bench.apply(&id)["state"], "applied");
    for (text, row) in
        [("mycorrhizae", 0), ("10.5555/bog.77", 1), ("Sorensen", 2), ("resilience apres", 2)]
    {
        assert_eq!(all(&search(&bench, text), "rows"), json!([[row]]), "{text}");
    }
}

#[test]
fn a_retitled_paper_is_found_under_either_title_with_its_whole_past() {
    let bench = on_bridge();
    let first = run(&bench, [add_tag(&["ARTPEAT2", "ARTFUNG2"], "bog")]);
    let second = run(&bench, [set_fields("ARTPEAT2", json!({"title": "Ten years of marsh gas"}))]);
    let third = run(&bench, [set_fields("ARTPEAT2", json!({"volume": "99"}))]);
    run(&bench, [set_fields("ARTFUNG2", json!({"volume": "99"}))]);
    for text in ["marsh gas", "restored peatlands"] {
        assert_eq!(all(&search(&bench, text), "id"), json!([third, second, first]), "{text}");
        let papers = bench.window("Papers", json!({"text": text}));
        assert_eq!(all(&papers, "title"), json!(["Ten years of marsh gas"]));
        assert_eq!(papers[0]["paper"]["item"], "1:ARTPEAT2");
    }
    let past = timeline(&bench, "ARTPEAT2", &first);
    assert_eq!(all(&past["entries"], "id"), json!([third, second, first]));
    let retitling = &past["entries"][1]["changes"][0];
    assert!(marked(retitling, &["same", "removed"]).starts_with("Methane flux"));
    assert_eq!(marked(retitling, &["same", "recased", "added"]), "Ten years of marsh gas");
    let tagging = &past["entries"][2];
    assert_eq!(all(&tagging["changes"], "row"), json!([0]));
    assert_eq!(tagging["agent"], "Default agent");
}

#[test]
fn words_that_many_papers_share_name_none() {
    let bench = on_bridge();
    run(&bench, [add_tag(&["ARTBAS22", "ARTFUNG2", "ARTPEAT2", "ARTLEAF2", "ARTGARR2"], "fen")]);
    assert_eq!(bench.window("Papers", json!({"text": "fen"})), json!([]));
}

#[test]
fn a_timeline_has_the_notes_and_the_merged_copies_of_a_paper() {
    let bench = on_bridge();
    let on_copy = run(&bench, [add_tag(&["ARTDUPL2"], "dunes")]);
    let merge = run(
        &bench,
        [json!({"operation": "item.merge", "into": "ARTCRUS2", "items": ["ARTDUPL2"]})],
    );
    let note = bench.host.with_library(|it| it.add_note(1, "ARTCRUS2", "<p>Mine</p>"));
    let append = run(&bench, [json!({"operation": "note.append", "note": note, "markdown": "Ok"})]);
    let made = run(&bench, [new_note("ARTCRUS2", "<p>Read twice.</p>")]);
    let past = timeline(&bench, "ARTCRUS2", &merge);
    assert_eq!(all(&past["entries"], "id"), json!([made, append, merge, on_copy]));
    assert_eq!(marked(&past["entries"][0]["changes"][0], &["added"]), "Read twice.");
    assert_eq!(past["entries"][1]["changes"][0]["on"], "Mine");
    assert_eq!(all(&past["entries"][3]["changes"], "duplicate"), json!([true]));
    assert_eq!(past["title"], "Biological crusts slow evaporation from dune sand");
}

#[test]
fn papers_that_read_alike_are_told_apart() {
    let bench = on_bridge();
    let paper = json!({"operation": "item.create", "itemType": "book", "fields": {"title": "Twin marshes"}});
    let made = run(&bench, [paper]);
    let first = bench.report(&made)["rows"][0]["created"].as_str().unwrap()[2..].to_owned();
    let second = bench.host.with_library(|it| {
        it.add(carrel_demo::Item::new("book").with_field("title", "Twin marshes")).key.clone()
    });
    let found = || {
        let papers = bench.window("Papers", json!({"text": "twin marshes"}));
        let title = |key: &str| {
            let mut all = papers.as_array().unwrap().iter();
            all.find(|it| it["paper"]["item"] == format!("1:{key}")).unwrap()["title"].clone()
        };
        [title(&first), title(&second)]
    };
    run(&bench, [add_tag(&[&first, &second], "twin")]);
    assert_eq!(found(), [&first, &second].map(|key| format!("{key}: Twin marshes")));

    let merge = run(&bench, [json!({"operation": "item.merge", "into": first, "items": [second]})]);
    assert_eq!(found(), ["Copy 1: Twin marshes", "Copy 2: Twin marshes"]);
    let past = timeline(&bench, &first, &merge);
    assert_eq!(past["title"], "Copy 1: Twin marshes");
    for part in ["on", "inline"] {
        let shown = all(&past["entries"][0]["changes"], part).to_string();
        assert!(shown.contains("Copy 2: Twin marshes"), "{shown}");
    }
}

#[test]
fn a_timeline_has_only_what_was_written_and_comes_in_parts() {
    let bench = on_bridge();
    let ids = ["7", "8", "9"].map(|it| run(&bench, [set_fields("ARTPEAT2", json!({"issue": it}))]));
    bench.propose(add_tag(&["ARTPEAT2"], "pending"));
    let paper = json!({"item": "1:ARTPEAT2", "proposal": ids[0]});
    for (limit, newest, more) in
        [(2, json!([ids[2], ids[1]]), true), (3, json!([ids[2], ids[1], ids[0]]), false)]
    {
        let past =
            bench.window("Timeline", json!({"paper": paper, "children": [], "limit": limit}));
        assert_eq!((all(&past["entries"], "id"), &past["hasMore"]), (newest, &json!(more)));
    }
}

#[test]
fn a_timeline_marks_whole_names() {
    let bench = on_bridge();
    let [_, id] = [["Abe", "Bell", "Cho"], ["Abe", "Dunn", "Cho"]].map(|names| {
        let all =
            names.map(|it| json!({"creatorType": "author", "firstName": "Jo", "lastName": it}));
        run(&bench, [set_fields("ARTPEAT2", json!({"creators": all}))])
    });
    let change = &timeline(&bench, "ARTPEAT2", &id)["entries"][0]["changes"][0];
    let changed = ["removed", "added"].map(|mark| marked(change, &[mark]));
    assert_eq!(changed, ["Author: Bell, Jo", "Author: Dunn, Jo"]);
}

#[test]
fn a_proposal_that_waited_long_is_on_the_first_page_once_it_is_written() {
    let bench = on_bridge();
    let ids: Vec<_> =
        (0..40).map(|n| bench.propose(add_tag(&["ARTPEAT2"], &format!("t{n}")))).collect();
    let is_listed = || all(&search(&bench, ""), "id").as_array().unwrap().contains(&json!(ids[0]));
    assert!(!is_listed());
    bench.apply(&ids[0]);
    assert!(is_listed());
}

#[test]
fn the_time_shown_is_when_it_was_written() {
    let bench = on_bridge();
    let early = bench.propose(add_tag(&["ARTPEAT2"], "bog"));
    let late = run(&bench, [add_tag(&["ARTPEAT2"], "fen")]);
    let before = Timestamp::now();
    bench.apply(&early);
    assert!(time(&entry(&bench, &early)["at"]) >= before);
    assert!(time(&bench.view(&early)["summary"]["appliedAt"]) >= before);
    assert!(time(&entry(&bench, &late)["at"]) <= before);
    let past = timeline(&bench, "ARTPEAT2", &early);
    assert_eq!(all(&past["entries"], "id"), json!([early, late]));
    assert!(time(&past["entries"][0]["writtenAt"]) >= before);
}

#[test]
fn review_again_finishes_the_first_entry_for_its_agent() {
    let bench = Bench::new();
    let keys = ["ARTBAS22", "ARTFUNG2", "ARTPEAT2"];
    let volumes = || keys.map(|key| bench.field(key, "volume"));
    let were = volumes();
    bench.host.set_prompt(Prompt::Manual);
    let id = bench.propose(job(keys.map(|key| set_fields(key, json!({"volume": "99"})))));
    bench.approve(&id);
    for approve in [true, false] {
        eventually("a prompt opens", || bench.host.answer_prompt(approve));
    }
    assert_eq!(bench.once_past(&id, &["applying"])["state"], "partial");
    bench.host.set_prompt(Prompt::Approve);
    let again = bench.window("ReviewAgain", json!({"id": id})).as_str().unwrap().to_owned();
    assert_eq!(entry(&bench, &id)["fate"]["continued"], json!({"id": again, "state": "pending"}));
    bench.apply(&again);

    let (first, view) = (entry(&bench, &id), bench.view(&id));
    assert_eq!(first["fate"]["continued"], json!({"id": again, "state": "applied"}));
    assert_eq!([&first["state"], &bench.report(&id)["state"]], ["applied"; 2]);
    assert_eq!(all(&search(&bench, ""), "agent"), json!(["Default agent", "Default agent"]));
    assert_eq!(timeline(&bench, "ARTPEAT2", &id)["entries"][0]["agent"], "Default agent");
    assert_eq!(view["statuses"], json!(["verified", "verified", "verified"]));
    assert_eq!(view["canReviewAgain"], false);

    undo(&bench, json!([again]), &[]);
    assert_eq!(entry(&bench, &id)["fate"]["undone"], "partly");
    let redo = search(&bench, "")[0]["id"].clone();
    undo(&bench, json!([redo]), &[]);
    assert_eq!(volumes(), ["99"; 3]);
    undo(&bench, json!([id]), &[]);
    assert_eq!(volumes(), were);
    assert_eq!(entry(&bench, &id)["fate"]["undone"], "wholly");
}

#[test]
fn an_undone_entry_says_so_and_cannot_be_undone() {
    let bench = on_bridge();
    let id = run(&bench, [add_tag(&["ARTPEAT2", "ARTFUNG2"], "bog")]);
    let now = || {
        let listed = entry(&bench, &id);
        json!([listed["fate"]["undone"], listed["stands"], bench.view(&id)["canUndo"]])
    };
    assert_eq!(now(), json!(["no", true, true]));
    undo(&bench, json!([id]), &[0]);
    assert_eq!(now(), json!(["partly", true, true]));
    let rest = undo(&bench, json!([id]), &[1]);
    assert_eq!(now(), json!(["wholly", false, false]));
    assert_eq!(bench.window("Fate", json!({"id": id}))["undoneBy"], rest);
    assert_eq!(changed_in_zotero(&bench, &id), json!([]));
    undo(&bench, json!([rest]), &[]);
    assert_eq!(now(), json!(["partly", true, true]));
}

#[test]
fn a_later_proposal_and_an_edit_in_zotero_are_told_apart() {
    for bench in Dialect::ALL.map(Bench::on).into_iter().chain([on_bridge()]) {
        let id = run(
            &bench,
            [
                set_fields("ARTPEAT2", json!({"volume": "99"})),
                set_fields("ARTFUNG2", json!({"volume": "99"})),
                add_tag(&["ARTBAS22"], "bog"),
                new_note("ARTGARR2", "<p>Read twice.</p>"),
            ],
        );
        assert_eq!(changed_in_zotero(&bench, &id), json!([]));
        let later = run(&bench, [set_fields("ARTPEAT2", json!({"volume": "100"}))]);
        assert_eq!(entry(&bench, &id)["fate"]["changedBy"], later);
        assert_eq!(changed_in_zotero(&bench, &id), json!([]));
        bench.host.with_library(|library| {
            library.remove_tag(1, "ARTBAS22", "bog");
            library.erase(1, "ARTFUNG2");
            let note = library.child_notes(1, "ARTGARR2")[0].key.clone();
            library.set_note(1, &note, "<p>Read three times.</p>");
        });
        assert_eq!(changed_in_zotero(&bench, &id), json!([1, 2, 3]));
        bench.host.with_library(|library| library.set_field(1, "ARTPEAT2", "volume", "101"));
        assert_eq!(changed_in_zotero(&bench, &id), json!([0, 1, 2, 3]));
    }
}

#[test]
fn nothing_that_carrel_has_just_written_reads_as_an_edit_in_zotero() {
    let bench = on_bridge();
    let ids = [
        set_fields("ARTFUNG2", json!({"itemType": "report", "date": "3 April 2020"})),
        set_fields("ARTPEAT2", json!({"extra": "Score: 2"})),
        json!({"operation": "item.appendExtra", "items": ["ARTPEAT2"], "line": "Checked: yes"}),
        json!({"operation": "item.merge", "into": "ARTCRUS2", "items": ["ARTDUPL2"]}),
        json!({"operation": "collection.create", "name": "Fens", "items": ["ARTPEAT2"]}),
        json!({"operation": "collection.rename", "collection": "Fens", "name": "Bogs"}),
        json!({"operation": "literature.import", "text": "@book{fen, title={Fens}, year={2019}}"}),
        json!({"operation": "note.create", "markdown": "## Plan\n\n- read"}),
        json!({"operation": "item.trash", "items": ["ARTGARR2"]}),
    ]
    .map(|change| run(&bench, [change]));
    let expect_none = || {
        for (at, id) in ids.iter().enumerate() {
            assert_eq!(changed_in_zotero(&bench, id), json!([]), "change {at}");
        }
    };
    expect_none();
    undo(&bench, json!(ids), &[]);
    expect_none();
}

#[test]
fn all_that_an_agent_did_since_a_time_is_one_review_whatever_its_pages() {
    let bench = on_bridge();
    run(&bench, [add_tag(&["ARTPEAT2"], "earlier")]);
    let since = Timestamp::now();
    let ids: Vec<_> =
        (0..53).map(|n| run(&bench, [add_tag(&["ARTPEAT2"], &format!("t{n}"))])).collect();
    undo(&bench, json!([ids[0]]), &[]);
    // The agent's own undo must not bring back what it undid.
    bench.apply(&bench.undo(&json!({"id": ids[1]})));
    let pending = bench.propose(add_tag(&["ARTPEAT2"], "pending"));

    let query = json!({"query": {"text": "", "agent": "Default agent", "since": since}});
    assert!(bench.window("History", query.clone())["next"].is_string());
    let written = bench.window("AllWritten", query);
    let has = |id: &str| written.as_array().unwrap().contains(&json!(id));
    assert!(!has(&ids[0]) && !has(&pending) && ids[1..].iter().all(|id| has(id)));
    undo(&bench, written, &[]);
    assert!((0..53).all(|n| !bench.has_tag("ARTPEAT2", &format!("t{n}"))));
    assert!(bench.has_tag("ARTPEAT2", "earlier"));
    assert_eq!(entry(&bench, &ids[52])["fate"]["undone"], "wholly");
}
