//! What the window shows of a librarian's chores, and what the researcher can choose in a merge.

use carrel_common::Error;
use serde_json::{Value, json};

use crate::{
    bench::{Bench, add_tag, job, set_fields},
    librarian::{
        COPY, KEEPER, REFERENCES, import, item, merge, reshelving, showcase, there_and_back,
    },
};

fn choose(
    bench: &Bench,
    id: &str,
    row: usize,
    copy: usize,
    field: Option<&str>,
) -> Result<Value, Error> {
    let revision = &bench.view(id)["revision"];
    bench.try_window(
        "Choose",
        json!({"id": id, "revision": revision, "row": row, "copy": copy, "field": field}),
    )
}

fn each(list: &Value, part: impl Fn(&Value) -> Value) -> Value {
    list.as_array().unwrap().iter().map(part).collect()
}

fn field(picture: &Value, label: &str) -> Value {
    picture["fields"].as_array().unwrap().iter().find(|it| it["label"] == label).unwrap().clone()
}

#[test]
fn the_researcher_chooses_a_merges_keeper_and_values_and_the_agent_hears_of_it() {
    let bench = showcase();
    let id = bench.propose(job([merge(KEEPER, COPY), add_tag(&["ARTBAS22"], "later")]));
    let picture = || bench.row(&id, 0)["groupPicture"].take();
    assert_eq!(field(&picture(), "Date")["values"], json!(["2023-06-14", "2023"]));
    assert_eq!(
        [&field(&picture(), "Date")["source"], &field(&picture(), "Issue")["source"]],
        [0, 1]
    );
    assert_eq!(field(&picture(), "Title")["differs"], false);
    assert_eq!(picture()["gains"]["notes"], json!(["Doubts"]));
    assert!(bench.report(&id)["chosen"].is_null());
    assert!(picture()["gains"]["added"].is_null());

    choose(&bench, &id, 0, 1, None).unwrap();
    assert_eq!(picture()["gains"]["notes"], json!(["For chapter 3"]));
    assert_eq!(picture()["gains"]["added"], picture()["copies"][0]["added"]);
    let shown = choose(&bench, &id, 0, 0, Some("creators")).unwrap()["revision"].take();
    choose(&bench, &id, 0, 1, Some("pages")).unwrap();
    let late = bench.try_window("Apply", json!({"proposals": [{"id": id, "revision": shown}]}));
    assert_eq!(late.unwrap_err().code, "stale_review");

    let (report, library) = there_and_back(&bench, &id);
    let (keeper, copy) = (format!("1:{COPY}"), format!("1:{KEEPER}"));
    let take = json!({"creators": copy, "pages": keeper});
    assert_eq!(
        report["chosen"],
        json!([{"operation": "item.merge", "into": keeper, "items": [copy], "take": take}])
    );
    let kept = item(&library, COPY);
    assert_eq!([&kept["creators"][0]["firstName"], &kept["volume"]], ["Noa", "14"]);
    assert!(kept["pages"].is_null() && kept["deleted"].is_null());
    assert_eq!(item(&library, KEEPER)["deleted"], true);
    assert!(item(&library, "ARTBAS22")["tags"].to_string().contains("later"));
    assert_eq!(picture()["canChooseValues"], false);
}

#[test]
fn choosing_back_and_forth_gives_the_agents_rows_again() {
    let bench = showcase();
    let others =
        |into, copy| json!({"operation": "item.addRelated", "item": into, "items": [copy]});
    let id = bench.propose(job([
        json!({"operation": "note.createChild", "parent": COPY, "markdown": "New"}),
        others("ARTPEAT2", COPY),
        merge(KEEPER, COPY),
        merge("ARTMLMP2", "ARTMLRT2"),
        add_tag(&["ARTMLMP2"], "later"),
    ]));
    let asked = bench.report(&id);
    choose(&bench, &id, 3, 1, None).unwrap();
    assert_ne!(bench.report(&id)["rows"], asked["rows"]);
    choose(&bench, &id, 3, 0, None).unwrap();
    assert_eq!(bench.report(&id), asked);
    choose(&bench, &id, 3, 1, None).unwrap();
    let (_, library) = there_and_back(&bench, &id);
    assert!(item(&library, "ARTPEAT2")["relations"].to_string().contains(COPY));
}

#[test]
fn later_changes_follow_a_chosen_value_and_hold_the_keeper_in_place() {
    let bench = showcase();
    let id = bench.propose(job([merge(KEEPER, COPY), set_fields(KEEPER, json!({"date": "2024"}))]));
    assert_eq!(bench.row(&id, 0)["groupPicture"]["canChooseKeeper"], false);
    assert_eq!(choose(&bench, &id, 0, 1, None).unwrap_err().code, "not_editable");
    choose(&bench, &id, 0, 1, Some("date")).unwrap();
    let report = bench.report(&id);
    assert_eq!(report["rows"].as_array().unwrap().last().unwrap()["before"]["value"], "2023");

    bench.tick(&id, &[0], false);
    let view = choose(&bench, &id, 0, 1, Some("creators")).unwrap();
    assert!(view["ticked"].as_array().unwrap().iter().all(|it| it == false));
    bench.tick(&id, &[bench.view(&id)["ticked"].as_array().unwrap().len() - 1], true);
    let (_, library) = there_and_back(&bench, &id);
    assert_eq!(item(&library, KEEPER)["date"], "2024-00-00 2024");
}

#[test]
fn creators_are_compared_name_by_name() {
    let bench = showcase();
    let person = |role: &str, first: &str, last: &str| json!({"creatorType": role, "firstName": first, "lastName": last});
    let author = |first, last| person("author", first, last);
    let old = [
        author("A.", "Abe"),
        author("Bo", "Berg"),
        author("Soil", "Society"),
        author("Di", "Dahl"),
        author("Ed", "Eck"),
    ];
    bench.run(set_fields(KEEPER, json!({"creators": old})));
    let new = json!([old[4], author("Aki", "Abe"), old[1], {"name": "Soil Society"}, person("editor", "Fay", "Fox")]);
    let id = bench.propose(set_fields(KEEPER, json!({"creators": new})));
    let names = bench.row(&id, 0)["picture"]["names"].take();
    assert_eq!(
        each(&names, |it| json!([
            it["before"]["place"],
            it["after"]["place"],
            it["moved"],
            it["same"]
        ])),
        json!([
            [5, 1, true, false],
            [1, 2, false, false],
            [2, 3, false, true],
            [3, 4, false, false],
            [4, null, false, false],
            [null, 5, false, false],
        ])
    );
    assert_eq!([&names[3]["before"]["oneField"], &names[3]["after"]["oneField"]], [false, true]);
}

#[test]
fn a_change_of_type_shows_what_is_dropped_and_what_moves() {
    let bench = showcase();
    let id =
        bench.propose(set_fields("THESDRY2", json!({"itemType": "film", "runningTime": "90"})));
    let picture = bench.row(&id, 0)["groupPicture"].take();
    assert_eq!(
        each(&picture["fields"], |it| json!([
            it["fate"],
            it["before"]["label"],
            it["after"]["label"]
        ])),
        json!([
            ["dropped", "# of Pages", null],
            ["moved", "Type", "Genre"],
            ["moved", "University", "Distributor"],
            ["set", null, "Running Time"],
        ])
    );
    assert_eq!(picture["names"][0]["after"]["role"], "Director");
}

#[test]
fn a_change_of_tags_is_one_line_that_counts_its_items() {
    let bench = showcase();
    let id = bench.propose(
        json!({"operation": "tag.rename", "from": ["ML", "Machine Learning"], "to": "models"}),
    );
    let picture = bench.row(&id, 0)["groupPicture"].take();
    assert_eq!(picture["items"], 3);
    assert_eq!(picture["added"], json!([{"name": "models", "items": 3, "color": "#2ea8e5"}]));
    assert_eq!(
        each(&picture["removed"], |it| json!([it["name"], it["items"]])),
        json!([["ML", 2], ["Machine Learning", 1]])
    );
}

#[test]
fn collections_are_shown_in_the_tree_that_they_end_up_in() {
    let bench = showcase();
    let tree = |id: String| bench.window("Tree", json!({"id": id}))["branches"].take();
    let branches = tree(bench.propose(job(reshelving())));
    assert_eq!(
        each(&branches, |it| json!([it["depth"], it["name"], it["rows"], it["added"]])),
        json!([
            [0, "Book", [0], 0],
            [1, "Part 1", [1], 2],
            [2, "Carbon", [4, 5], 0],
            [0, "Thesis", [], 0],
            [1, "Chapter 2: Drought", [6], 0],
            [2, "Methods", [7], 0],
        ])
    );
    assert_eq!([&branches[2]["oldName"], &branches[2]["oldPlace"]], ["Soil carbon", ""]);
    assert_eq!(bench.view(&bench.propose(merge(KEEPER, COPY)))["outline"]["hasTree"], false);
}

#[test]
fn a_likely_duplicate_is_shown_beside_its_match() {
    let bench = showcase();
    let id = bench.propose(import(REFERENCES));
    let [new, known, again] = [0, 1, 2].map(|row| bench.row(&id, row)["picture"].take());
    assert_eq!(field(&new, "Creators")["value"], "van der Berg, Piet");
    assert_eq!(
        [&new["like"], &known["like"], &again["like"]],
        [&json!(null), &json!({"item": "1:ARTFUNG2"}), &json!({"item": null})]
    );
    assert_eq!([&field(&known, "Volume")["value"], &field(&known, "Volume")["other"]], ["", "42"]);
}
