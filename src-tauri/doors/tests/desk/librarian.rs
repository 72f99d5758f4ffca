//! A librarian's chores through Carrel Bridge: each is proposed, applied, read in the library, and undone.

use carrel_demo::{Creator, Dialect, File, Item, Library, TagKind};
use serde_json::{Value, json};

use crate::bench::{Bench, column, job, set_fields};

pub const KEEPER: &str = "ARTMLKP2";
pub const COPY: &str = "ARTMLDP2";

pub fn showcase() -> Bench {
    Bench::on_bridge(Library::showcase())
}

pub fn merge(into: &str, copy: &str) -> Value {
    json!({"operation": "item.merge", "into": into, "items": [copy]})
}

pub fn import(text: &str) -> Value {
    json!({"operation": "literature.import", "text": text})
}

pub fn everything(bench: &Bench) -> Value {
    bench.host.with_library(|library| library.api_json())
}

pub fn item<'a>(library: &'a Value, key: &str) -> &'a Value {
    &library["items"][format!("1:{key}")]
}

fn uri(bench: &Bench, key: &str) -> String {
    bench.host.with_library(|library| library.item_uri(1, key))
}

/// Applies the proposal and undoes it. Answers its report, and the library as it stood in between.
#[track_caller]
pub fn there_and_back(bench: &Bench, id: &str) -> (Value, Value) {
    let before = everything(bench);
    let report = bench.apply(id);
    let ticked = report["rows"].as_array().unwrap().iter().filter(|row| row["ticked"] == true);
    assert_eq!(report["counts"]["verified"], ticked.count(), "{report:#}");
    let between = everything(bench);
    let undone = bench.apply(&bench.undo(&report));
    assert_eq!(undone["state"], "applied", "{undone:#}");
    for (kind, all) in everything(bench).as_object().unwrap() {
        for (key, now) in all.as_object().unwrap() {
            match before[kind].get(key) {
                Some(then) => assert_eq!(now, then, "{key}"),
                None => assert_eq!(now["deleted"], true, "{key} was made, and is not in the trash"),
            }
        }
    }
    (report, between)
}

#[track_caller]
fn done(bench: &Bench, changes: impl IntoIterator<Item = Value>) -> (Value, Value) {
    there_and_back(bench, &bench.propose(job(changes)))
}

fn made<'a>(report: &Value, library: &'a Value, row: usize) -> &'a Value {
    let key = report["rows"][row]["created"].as_str().unwrap();
    library["items"].get(key).unwrap_or(&library["collections"][key])
}

#[test]
fn a_merge_leaves_everything_on_the_keeper_and_an_undo_separates_the_copies() {
    let bench = showcase();
    let cite =
        |key: &str| format!("<p><span data-citation=\"%2Fitems%2F{key}\">(Kaplan)</span></p>");
    bench.host.with_library(|library| {
        library.relate(1, COPY, "ARTPEAT2");
        library.relate(1, COPY, KEEPER);
        library.set_note(1, "NTMLDP22", &cite(COPY));
        library.add_tag(1, KEEPER, "ML", TagKind::Automatic);
        library.set_field(1, KEEPER, "extra", "PMID: 1");
        library.set_field(1, COPY, "extra", "PMID: 2\nRead twice");
    });
    let (report, library) = done(&bench, [merge(KEEPER, COPY)]);
    assert!(report["rows"].as_array().unwrap().iter().all(|row| row["group"] == 0));
    let keeper = item(&library, KEEPER);
    assert_eq!([&keeper["issue"], &keeper["volume"]], ["6", "14"]);
    assert_eq!(keeper["creators"][0]["firstName"], "Noa");
    assert_eq!(keeper["extra"], "PMID: 1\nRead twice");
    assert_eq!(keeper["collections"], json!(["CLMETHD2", "CLUNREAD"]));
    assert!(keeper["tags"].as_array().unwrap().contains(&json!({"tag": "ML"})), "{keeper}");
    assert_eq!(
        keeper["relations"],
        json!({"dc:relation": [uri(&bench, "ARTPEAT2")], "dc:replaces": [uri(&bench, COPY)]})
    );
    assert_eq!(
        item(&library, "ARTPEAT2")["relations"],
        json!({"dc:relation": [uri(&bench, KEEPER)]})
    );
    assert_eq!(item(&library, "NTMLDP22")["note"], cite(KEEPER));
    for child in ["NTMLKP22", "NTMLDP22", "PDFMLDP2"] {
        assert_eq!(item(&library, child)["parentItem"], KEEPER);
    }
    assert_eq!(item(&library, COPY)["deleted"], true);
}

#[test]
fn a_merge_leaves_one_of_two_equal_pdfs_with_the_annotations_of_both() {
    let bench = showcase();
    let (twin, other, highlight) = bench.host.with_library(|library| {
        let pdf = |library: &mut Library, paper, text| {
            library.add_pdf(1, paper, "a.pdf", File::pdf_of(&[text]))
        };
        let keys = [(KEEPER, "same"), (COPY, "same"), (COPY, "else")]
            .map(|(to, text)| pdf(library, to, text));
        let highlight = library.add_highlight(1, &keys[1], 1, "same");
        let [own, twin, other] = keys;
        ((own, twin), other, highlight)
    });
    let (_, library) = done(&bench, [merge(KEEPER, COPY)]);
    assert_eq!(item(&library, &highlight)["parentItem"], twin.0);
    assert_eq!(item(&library, &twin.0)["relations"]["dc:replaces"][0], uri(&bench, &twin.1));
    assert_eq!(item(&library, &twin.1)["deleted"], true);
    assert_eq!(item(&library, &other)["parentItem"], KEEPER);
    assert!(item(&library, &other)["deleted"].is_null());

    let moved = set_fields(&highlight, json!({"parentItem": other}));
    assert_eq!(bench.try_propose(moved).unwrap_err().code, "invalid_target");
}

#[test]
fn a_merge_that_names_no_keeper_keeps_the_oldest() {
    let bench = showcase();
    let added = |key| item(&everything(&bench), key)["dateAdded"].as_str().unwrap().to_owned();
    let mut copies = [KEEPER, COPY];
    copies.sort_by_key(|key| added(key));
    let [older, newer] = copies;
    assert!(added(older) < added(newer));
    let change = json!({"operation": "item.merge", "items": [newer, older]});
    assert_eq!(bench.run(job([change.clone()]))["state"], "applied");
    let library = everything(&bench);
    assert_eq!(item(&library, newer)["deleted"], true);
    assert!(item(&library, older)["deleted"].is_null());
    assert_eq!(bench.report(&bench.propose(job([change])))["state"], "applied");
}

#[test]
fn merges_build_on_each_other_and_a_repeat_changes_nothing() {
    let bench = showcase();
    let (_, library) = done(&bench, [merge(KEEPER, COPY), merge("ARTMLRT2", KEEPER)]);
    assert_eq!(item(&library, "PDFMLDP2")["parentItem"], "ARTMLRT2");
    let replaced = json!([uri(&bench, COPY), uri(&bench, KEEPER)]);
    assert_eq!(item(&library, "ARTMLRT2")["relations"]["dc:replaces"], replaced);

    bench.run(job([merge(KEEPER, COPY)]));
    let again = bench.try_propose(job([merge(KEEPER, COPY)])).unwrap();
    assert_eq!(again["counts"], json!({"unchanged": 1}));
}

#[test]
fn the_rows_of_a_merge_its_undo_and_its_evidence_say_which_copy_they_mean() {
    let mut bench = showcase();
    let task = bench.start_task("Merge them", None);
    let report = bench.run(job([merge(KEEPER, COPY)]));
    bench.finish("completed");
    bench.task = None;
    let copy = |value: &Value| -> String {
        let spans = value["spans"].as_array().unwrap().iter();
        spans.flat_map(|it| it["text"].as_str().unwrap().chars()).take(6).collect()
    };
    let moved = |rows: &Value| {
        let row = rows.as_array().unwrap().iter().find(|it| it["label"] == "Parent")?;
        Some([copy(&row["before"]), copy(&row["after"])])
    };
    let rows = |id: &str| {
        let all = Vec::from_iter(0..report["rows"].as_array().unwrap().len());
        bench.window("Rows", json!({"id": id, "rows": all, "source": false}))
    };
    let (merged, undone) = (rows(report["id"].as_str().unwrap()), rows(&bench.undo(&report)));
    assert_eq!(moved(&merged).unwrap(), ["Copy 2", "Copy 1"]);
    assert_eq!(moved(&undone).unwrap(), ["Copy 1", "Copy 2"]);
    assert!(undone[0]["card"]["title"].as_str().unwrap().starts_with("Copy 2: "));

    let items =
        bench.window("Bundle", json!({"id": task}))["story"]["proposals"][0]["items"].take();
    assert!(items[0]["heading"].as_str().unwrap().starts_with("Merge 2 copies"));
    assert!(items[0]["title"].as_str().unwrap().starts_with("Copy 1: "));
    assert_eq!(moved(&items[1]["rows"]).unwrap(), ["Copy 2", "Copy 1"]);

    bench.apply(&bench.undo(&report));
    let facts = bench.window("CompareWithZotero", json!({"id": task}))["facts"].take();
    let parent = facts.as_array().unwrap().iter().find(|it| it["label"] == "Parent").unwrap();
    assert_eq!([copy(&parent["recorded"]), copy(&parent["now"])], ["Copy 1", "Copy 2"]);
}

#[test]
fn a_merge_of_unlike_items_is_flagged_and_a_senseless_one_refused() {
    let bench = showcase();
    let warnings = |change: Value| {
        let report = bench.report(&bench.propose(change));
        report["rows"].as_array().unwrap().last().unwrap()["warnings"].to_string()
    };
    assert_eq!(warnings(merge(KEEPER, COPY)), "null");
    assert!(warnings(merge(KEEPER, "ARTFUNG2")).contains("different DOIs"));
    assert!(warnings(merge(KEEPER, "ARTMLRT2")).contains("different works"));
    let unlike = bench.report(&bench.propose(merge(KEEPER, "ARTMLRT2")));
    assert!(column(&unlike, "flags").to_string().contains("different_works"));
    let mut stranger = merge(KEEPER, COPY);
    stranger["take"] = json!({"title": "ARTFUNG2"});
    for change in [KEEPER, "NTMLDP22", "ARTDUPL2", "2:GRPART22"]
        .map(|it| merge(KEEPER, it))
        .into_iter()
        .chain([stranger])
    {
        assert_eq!(
            bench.try_propose(change.clone()).unwrap_err().code,
            "invalid_target",
            "{change}"
        );
    }
}

#[test]
fn creators_keep_their_order_roles_and_one_field_names() {
    let creators = json!([
        {"name": "Soil Society", "creatorType": "author"},
        {"firstName": "Piet", "lastName": "van der Berg", "creatorType": "editor"},
    ]);
    let (_, library) = done(&showcase(), [set_fields("ARTBAS22", json!({"creators": creators}))]);
    assert_eq!(item(&library, "ARTBAS22")["creators"], creators);
}

#[test]
fn a_change_of_type_has_a_row_for_all_that_moves_or_is_dropped() {
    let bench = showcase();
    let (report, library) = done(&bench, [set_fields("THESDRY2", json!({"itemType": "film"}))]);
    let rows = report["rows"].as_array().unwrap();
    let dropped: Vec<_> = rows.iter().filter(|row| row["flags"][0] == "loses_content").collect();
    assert_eq!(Vec::from_iter(dropped.iter().map(|row| &row["name"])), ["numPages"]);
    let film = item(&library, "THESDRY2");
    assert_eq!(
        [&film["distributor"], &film["genre"]],
        ["Altiplano Institute of Technology", "PhD thesis"]
    );
    assert_eq!(film["creators"][0]["creatorType"], "director");

    let retype = |rule: &str| json!({"operation": "item.changeType", "item": "THESDRY2", "itemType": "film", "incompatibleData": rule});
    let (_, library) = done(&bench, [retype("move_to_extra")]);
    assert_eq!(item(&library, "THESDRY2")["extra"], "# of Pages: 204");
    assert_eq!(bench.try_propose(retype("reject")).unwrap_err().code, "incompatible_data");
}

#[test]
fn tags_are_renamed_and_removed_everywhere_with_their_colours() {
    let bench = showcase();
    bench.host.with_library(|library| {
        for key in ["ARTDUPL2", "NTREAD22", "ANNSPEL2"] {
            library.add_tag(1, key, "ML", TagKind::Automatic);
        }
    });
    let from = ["ML", "machine-learning", "Machine Learning"];
    let rename = json!({"operation": "tag.rename", "from": from, "to": "models"});
    let id = bench.propose(rename);
    bench.tick(&id, &[3], false);
    assert!(bench.view(&id)["ticked"].as_array().unwrap().iter().all(|it| it == false));
    bench.tick(&id, &[0], true);
    let (_, library) = there_and_back(&bench, &id);
    for key in [COPY, "ARTMLRT2", "ARTDUPL2", "NTREAD22", "ANNSPEL2"] {
        assert!(
            item(&library, key)["tags"].as_array().unwrap().contains(&json!({"tag": "models"})),
            "{key}"
        );
    }
    assert!(from.iter().all(|name| !library.to_string().contains(&format!("\"{name}\""))));
    let colors = &library["libraries"]["1"]["tagColors"];
    assert!(colors.as_array().unwrap().contains(&json!({"name": "models", "color": "#2ea8e5"})));

    let (_, library) =
        done(&bench, [json!({"operation": "tag.remove", "tags": ["Machine Learning"]})]);
    assert!(!library.to_string().contains("\"Machine Learning\""));
    let slip = json!({"operation": "tag.rename", "from": ["ml "], "to": "nothing"});
    assert_eq!(bench.try_propose(slip).unwrap_err().code, "tag_not_found");
}

pub fn reshelving() -> Vec<Value> {
    vec![
        json!({"operation": "collection.create", "name": "Book", "as": "book"}),
        json!({"operation": "collection.create", "name": "Part 1", "parent": "new:book", "as": "one"}),
        json!({"operation": "collection.addItems", "collection": "new:one", "items": ["ARTBAS22", KEEPER]}),
        json!({"operation": "collection.rename", "collection": "CLCARBN2", "name": "Carbon"}),
        json!({"operation": "collection.move", "collection": "CLCARBN2", "parent": "new:one"}),
        json!({"operation": "collection.trash", "collection": "CLDRGHT2"}),
    ]
}

#[test]
fn one_proposal_grows_a_tree_files_items_and_moves_and_trashes_collections() {
    let bench = showcase();
    let id = bench.propose(job(reshelving()));
    bench.tick(&id, &[0], false);
    assert_eq!(
        bench.view(&id)["ticked"],
        json!([false, false, false, false, true, false, true, true])
    );
    bench.tick(&id, &[2, 3, 5], true);
    let (report, library) = there_and_back(&bench, &id);
    let key = |row: usize| json!(report["rows"][row]["created"].as_str().unwrap()[2..]);
    assert_eq!(*made(&report, &library, 1), json!({"name": "Part 1", "parentCollection": key(0)}));
    assert!(item(&library, "ARTBAS22")["collections"].as_array().unwrap().contains(&key(1)));
    assert_eq!(
        library["collections"]["1:CLCARBN2"],
        json!({"name": "Carbon", "parentCollection": key(1)})
    );
    assert_eq!(library["collections"]["1:CLMETHD2"]["deleted"], true);
    assert!(item(&library, KEEPER)["deleted"].is_null());

    let circle =
        json!({"operation": "collection.move", "collection": "CLTHESIS", "parent": "CLMETHD2"});
    assert_eq!(bench.try_propose(circle).unwrap_err().code, "invalid_target");
}

pub const REFERENCES: &str =
    "@book{fen, title = {Fens}, author = {van der Berg, Piet}, year = {2019}}
    @article{known, title = {Fungal networks}, doi = {10.5555/MYR.2019.77}, year = {2019}}
    @book{again, title = {FENS.}, author = {van der Berg, P.}, year = {2019}}";

#[test]
fn an_import_is_filed_and_tagged_and_its_likely_duplicates_start_unticked() {
    let bench = showcase();
    let mut change = import(REFERENCES);
    (change["collection"], change["tags"]) = (json!("CLMDLS22"), json!(["sent"]));
    let id = bench.propose(change.clone());
    let report = bench.report(&id);
    assert_eq!(column(&report, "ticked"), json!([true, false, false]));
    assert_eq!(column(&report, "flags"), json!([null, ["likely_duplicate"], ["likely_duplicate"]]));
    let (report, library) = there_and_back(&bench, &id);
    assert_eq!(column(&report, "item"), json!([report["rows"][0]["created"], null, null]));
    assert_eq!(column(&report, "like"), json!([null, "1:ARTFUNG2", null]));
    let book = made(&report, &library, 0);
    assert_eq!([&book["title"], &book["creators"][0]["lastName"]], ["Fens", "van der Berg"]);
    assert_eq!(
        [&book["collections"], &book["tags"]],
        [&json!(["CLMDLS22"]), &json!([{"tag": "sent"}])]
    );

    change["as"] = json!("one");
    assert!(bench.try_propose(change).unwrap_err().message.contains("would stand for 3"));
}

#[test]
fn a_record_that_cannot_be_found_or_kept_costs_only_its_own_row() {
    let bench = showcase();
    let mut record = Item::new("journalArticle").with_field("title", "Looked up");
    record.creators = vec![Creator::author(Some("Ada"), "Okafor")];
    bench.host.publish_record("10.5555/soil.7", record);
    bench.host.time_out_lookup("10.5555/slow");
    let identifiers = ["10.5555/slow", "10.5555/soil.7", "10.5555/none", "what"];
    let long = json!([{"type": "book", "title": "Long", "author": [{"literal": "x".repeat(300)}]}]);
    let (report, library) = done(
        &bench,
        [
            json!({"operation": "literature.import", "identifiers": identifiers}),
            import(&long.to_string()),
        ],
    );
    assert_eq!(
        column(&report, "status"),
        json!(["blocked", "verified", "blocked", "blocked", "blocked"])
    );
    assert_eq!(made(&report, &library, 1)["title"], "Looked up");
    assert!(report["rows"][4]["problem"].as_str().unwrap().contains("255"));
}

#[test]
fn an_entry_that_zotero_passes_over_or_cuts_short_is_pointed_out() {
    let bench = showcase();
    let text = "@string{a = {b}}\n@book{a, title = {Kept}}\n@book{b, title = {Lost";
    let rows = bench.report(&bench.propose(import(text)))["rows"].to_string();
    assert!(rows.contains("has 2 entries, and Zotero could read only 1"), "{rows}");
    let rows = bench.report(&bench.propose(import("@book{a, year = {2019}}")))["rows"].to_string();
    assert!(rows.contains("Zotero read no title"), "{rows}");
}

#[test]
fn a_new_item_gets_a_note_a_link_and_a_relation_in_the_same_proposal() {
    let bench = showcase();
    let (report, library) = done(
        &bench,
        [
            json!({"operation": "item.create", "itemType": "report", "as": "it", "fields": {"title": "Peat", "publisher": "Fen Trust"}}),
            json!({"operation": "note.createChild", "parent": "new:it", "markdown": "## Findings"}),
            json!({"operation": "item.attachFile", "item": "new:it", "url": "https://example.org/peat"}),
            json!({"operation": "item.addRelated", "item": "new:it", "items": [KEEPER]}),
        ],
    );
    assert_eq!(made(&report, &library, 0)["institution"], "Fen Trust");
    assert!(made(&report, &library, 1)["note"].as_str().unwrap().contains("<h2>Findings</h2>"));
    assert_eq!(made(&report, &library, 2)["linkMode"], "linked_url");
    assert_eq!(made(&report, &library, 0)["relations"]["dc:relation"][0], uri(&bench, KEEPER));
}

#[test]
fn notes_attachments_annotations_and_the_trash_all_go_back() {
    let bench = showcase();
    let before = everything(&bench);
    let (report, library) = done(
        &bench,
        [
            json!({"operation": "note.create", "markdown": "Alone", "collection": "CLTHESIS"}),
            json!({"operation": "note.append", "note": "NTRICH22", "markdown": "Checked."}),
            set_fields("PDFBAS22", json!({"title": "Preprint", "parentItem": "ARTPEAT2"})),
            set_fields(
                "ANNSPEL2",
                json!({"annotationComment": "Doubt", "annotationColor": "#FF6666"}),
            ),
            json!({"operation": "item.trash", "items": ["ARTFUNG2"]}),
            json!({"operation": "item.restore", "items": ["ARTDUPL2"]}),
        ],
    );
    assert_eq!(made(&report, &library, 0)["collections"], json!(["CLTHESIS"]));
    let [old, new] = [&before, &library].map(|it| item(it, "NTRICH22")["note"].as_str().unwrap());
    assert!(new.starts_with(old.trim_end_matches("</div>")) && new.contains("Checked."));
    let pdf = item(&library, "PDFBAS22");
    assert_eq!([&pdf["title"], &pdf["parentItem"]], ["Preprint", "ARTPEAT2"]);
    assert_eq!(item(&library, "ANNSPEL2")["annotationColor"], "#ff6666");
    assert_eq!(item(&library, "ARTFUNG2")["deleted"], true);
    assert!(item(&library, "ARTDUPL2")["deleted"].is_null());
}

#[test]
fn a_note_that_moves_under_an_item_hands_it_its_collections() {
    let (_, library) = done(&showcase(), [set_fields("NTPLAN22", json!({"parentItem": KEEPER}))]);
    assert_eq!(item(&library, KEEPER)["collections"], json!(["CLMETHD2", "CLTHESIS"]));
}

#[test]
fn the_plugin_alone_refuses_what_it_lacks_and_names_carrel_bridge() {
    let mut wrong = Vec::new();
    for dialect in [Dialect::V1Early, Dialect::V1Late, Dialect::V2A, Dialect::V2B] {
        let bench = Bench::with(Library::showcase(), dialect);
        let mut changes = vec![
            merge(KEEPER, COPY),
            import(REFERENCES),
            job(reshelving()[..2].to_vec()),
            json!({"operation": "literature.import", "identifiers": ["10.5555/soil.7"]}),
            json!({"operation": "tag.rename", "from": ["ML"], "to": "models"}),
            json!({"operation": "tag.remove", "tags": ["ML"]}),
            json!({"operation": "collection.trash", "collection": "CLDRGHT2"}),
            set_fields("ANNSPEL2", json!({"annotationComment": "Doubt"})),
            set_fields(KEEPER, json!({"itemType": "report"})),
        ];
        if dialect != Dialect::V2B {
            changes.extend([
                set_fields(KEEPER, json!({"creators": [{"name": "Soil Society"}]})),
                set_fields("PDFBAS22", json!({"parentItem": KEEPER})),
                json!({"operation": "item.create", "itemType": "book", "fields": {"title": "Fens"}}),
                json!({"operation": "item.trash", "items": [COPY]}),
                json!({"operation": "item.addRelated", "item": KEEPER, "items": [COPY]}),
                json!({"operation": "collection.rename", "collection": "CLCARBN2", "name": "Carbon"}),
                json!({"operation": "note.create", "markdown": "Alone"}),
            ]);
        }
        for change in changes {
            match bench.try_propose(change.clone()) {
                Err(error) if error.hint.contains("Carrel Bridge") => {}
                other => wrong.push(format!(
                    "{dialect:?} {change:.90}: {:?}",
                    other.map(|it| it["counts"].clone())
                )),
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
