//! Agents' reads: the same on every host, short, and never silent about what they leave out.

use std::collections::BTreeSet;

use carrel_demo::{Dialect, File, Item, Library, MY_LIBRARY, TagKind};
use serde_json::{Value, json};

use crate::bench::*;

const DIALECTS: [Dialect; 4] = [Dialect::V1Early, Dialect::V1Late, Dialect::V2A, Dialect::V2B];
const LONGEST: usize = 30_000;

fn every_host(library: &Library) -> impl Iterator<Item = Bench> {
    let plugins = DIALECTS.into_iter().map(|dialect| Bench::with(library.clone(), dialect));
    [Bench::on_bridge(library.clone())].into_iter().chain(plugins)
}

pub fn each(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

fn whole(bench: &Bench, operation: &str, input: Value) -> Value {
    bench.agent("call", json!({"operation": operation, "input": input, "all": true}))["data"].take()
}

/// Every page, each within the limit.
fn pages(bench: &Bench, operation: &str, mut input: Value) -> Vec<Value> {
    let mut pages = Vec::new();
    loop {
        let page = bench.call(operation, input.clone());
        assert!(page.to_string().len() < LONGEST, "{operation} is too long");
        input["cursor"] = page["nextCursor"].clone();
        pages.push(page);
        if pages.last().unwrap()["hasMore"] != true {
            return pages;
        }
    }
}

fn joined(pages: &[Value], list: &str) -> Value {
    pages.iter().flat_map(|page| page[list].as_array().unwrap().clone()).collect()
}

fn found(bench: &Bench, input: Value) -> Value {
    each(&whole(bench, "library.find", input)["items"], "key")
}

fn refusal(bench: &Bench, operation: &str, input: Value) -> String {
    bench.try_call(operation, input).unwrap_err().to_string()
}

#[test]
fn every_host_finds_and_gets_alike() {
    for bench in every_host(&Library::sample()) {
        let asked = json!({"text": "grassland rewetting pulses", "tags": ["to-read"], "collection": "Thesis/Chapter 2: Drought"});
        let answer = bench.call("library.find", asked);
        assert_eq!(
            (&answer["total"], each(&answer["items"], "key")),
            (&json!(1), json!(["ARTBAS22"]))
        );
        let line = answer["items"][0]["citation"].as_str().unwrap();
        assert!(line.contains("Halvorsen 2021. Rewetting pulses"), "{line}");

        let asked = json!({"items": ["artbas22", "2:GRPART22"], "fields": ["volume", "year", "collections"]});
        let items = bench.call("library.get", asked)["items"].take();
        let expected = json!({"key": "ARTBAS22", "volume": "18", "year": "2021", "collections": ["CLDRGHT2", "CLTHESIS"]});
        assert_eq!((&items[0], &items[1]["libraryId"]), (&expected, &json!(2)));

        let paper = bench.call("library.get", json!({"items": "ARTBAS22", "children": true}));
        let children = paper["items"][0]["children"].as_array().unwrap();
        let child = |key: &str| children.iter().find(|it| it["key"] == key).unwrap();
        assert!(child("NTREAD22")["note"].as_str().unwrap().starts_with("# Reading notes\n\n"));
        assert_eq!(child("PDFBAS22")["itemType"], "attachment");
        let has_extra = paper["items"][0]["extra"] == "PMID: 90410412";
        assert!(has_extra != paper["remarks"].to_string().contains("Carrel Bridge"), "{paper}");
        let html = bench.call("library.get", json!({"items": ["NTREAD22"], "format": "html"}));
        assert_eq!(html["items"][0]["note"], bench.host.library().note(MY_LIBRARY, "NTREAD22"));

        let lost =
            refusal(&bench, "library.get", json!({"items": ["NXSUCH22", "ARTBAS22", "NXSUCH33"]}));
        assert!(lost.contains("NXSUCH22") && lost.contains("NXSUCH33"), "{lost}");
    }
}

#[test]
fn lists_are_whole_or_name_carrel_bridge() {
    for bench in every_host(&Library::sample()) {
        let list = bench.call("library.list_collections", json!({}));
        let row =
            |key: &str| list["collections"].as_array().unwrap().iter().find(|it| it["key"] == key);
        let methods = row("CLMETHD2").unwrap();
        assert_eq!(
            (&methods["path"], &methods["parent"]),
            (&json!("Thesis/Chapter 2: Drought/Methods"), &json!("CLDRGHT2"))
        );
        assert_eq!(
            methods["count"],
            bench.call("library.find", json!({"collection": "methods"}))["total"]
        );
        assert!(row("CLEMPTY2").is_some() != list["remarks"].to_string().contains("Carrel Bridge"));

        let tags = bench.call("library.list_tags", json!({"text": "REWETTING"}));
        let tag =
            tags["tags"].as_array().unwrap().iter().find(|it| it["name"] == "Rewetting").unwrap();
        assert!(
            (tag["automatic"] == true) != tags["remarks"].to_string().contains("Carrel Bridge")
        );
    }
}

#[test]
fn what_only_carrel_bridge_can_read_says_so() {
    for dialect in DIALECTS {
        let bench = Bench::on(dialect);
        for (operation, input) in [
            ("library.find", json!({"fulltext": "clay"})),
            ("library.find", json!({"missing": ["DOI"]})),
            ("library.find", json!({"trashed": true})),
            ("library.get", json!({"items": ["mbeki2021"]})),
            ("library.read_text", json!({"item": "ARTBAS22"})),
            ("library.find_duplicates", json!({})),
            ("library.cite", json!({"items": ["ARTBAS22"]})),
            ("library.list_annotations", json!({})),
        ] {
            assert!(refusal(&bench, operation, input).contains("Carrel Bridge"), "{operation}");
        }
    }
    let bench = Bench::on_bridge(Library::sample());
    assert!(refusal(&bench, "workflow.list", json!({})).contains("Zotero Agents"));
}

#[test]
fn a_paper_stands_for_its_attachment() {
    for bench in every_host(&Library::sample()) {
        for input in [json!({"item": "ARTBAS22"}), json!({"ref": {"key": "PDFBAS22"}})] {
            match bench.try_call("library.list_annotations", input) {
                Err(error) => assert!(
                    bench.host.dialect() == Dialect::V1Early
                        && error.hint.contains("Carrel Bridge")
                ),
                Ok(list) => {
                    let comments = each(&list["annotations"], "comment");
                    assert_eq!(
                        comments,
                        json!(["Only two of the sites are on clay.", "Main result for chapter 2"])
                    );
                }
            }
        }
    }
    let bench = Bench::on_bridge(Library::sample());
    for input in
        [json!({"color": "yellow"}), json!({"collection": "Thesis", "query": "DRY  spell"})]
    {
        let list = bench.call("library.list_annotations", input)["annotations"].take();
        assert_eq!(
            (each(&list, "key"), each(&list, "item")),
            (json!(["ANNSPEL2"]), json!(["ARTBAS22"]))
        );
    }
}

#[test]
fn no_input_is_passed_over() {
    for bench in every_host(&Library::sample()) {
        for (operation, input, advice) in [
            ("library.list_items", json!({"tags": ["peat"]}), "Did you mean tag?"),
            ("library.list_items", json!({"colection": "X"}), "Did you mean collection?"),
            ("library.find", json!({"tags": "[\"bog\"]"}), "Write [\"bog\"]"),
            ("library.find", json!({"query": "bog"}), "Did you mean text?"),
            ("library.find", json!({"itemType": "boook", "fields": ["abstract"]}), "book? fields"),
            ("library.find", json!({"where": {"year": "recent"}}), "2019..2021"),
            ("library.find", json!({"cursor": "next"}), "without a cursor"),
            ("library.get_item_detail", json!({"item": "ARTBAS22", "key": "ARTPEAT2"}), "twice"),
        ] {
            let said = refusal(&bench, operation, input);
            assert!(said.contains(advice), "{said}");
        }
    }
    let held =
        refusal(&Bench::new(), "workflow.submit", json!({"workflowId": "w", "selektion": {}}));
    assert!(held.contains("Did you mean selection?"), "{held}");
}

#[test]
fn conditions_find_what_the_library_holds() {
    let library = Library::sample();
    let bench = Bench::on_bridge(library.clone());
    let papers = |test: &dyn Fn(&Item) -> bool| -> Value {
        let mut all: Vec<_> = library.papers(MY_LIBRARY).filter(|it| test(it)).collect();
        all.sort_by_key(|it| it.id);
        all.iter().map(|it| it.key.as_str()).collect()
    };
    let is_article = |it: &Item| it.item_type == "journalArticle";
    assert_eq!(
        found(
            &bench,
            json!({"itemType": "journalArticle", "missing": ["doi"], "notTags": ["to-read"]})
        ),
        papers(&|it| is_article(it)
            && it.field("DOI").is_empty()
            && it.tags.kind("to-read").is_none())
    );
    assert_eq!(
        found(&bench, json!({"where": {"year": "2019..2020"}})),
        papers(&|it| ["2019", "2020"].iter().any(|year| it.base_field("date").contains(year)))
    );
    assert_eq!(
        found(&bench, json!({"where": {"creators": "ines castellanos", "title": "fungal"}})),
        json!(["ARTFUNG2"])
    );
    assert_eq!(
        found(&bench, json!({"missing": ["DOI"]})),
        papers(&|it| it.field("DOI").is_empty())
    );
    assert_eq!(
        found(&bench, json!({"itemType": "note", "missing": ["parentItem"]})),
        json!(["NTPLAN22"])
    );
    assert_eq!(found(&bench, json!({"trashed": true})), json!(["ARTDUPL2"]));
    assert_eq!(found(&bench, json!({"fulltext": "sites are on clay"})), json!(["ARTBAS22"]));

    let years = whole(&bench, "library.find", json!({"sort": "-year", "fields": ["year"]}));
    let years: Vec<Option<String>> = serde_json::from_value(each(&years["items"], "year")).unwrap();
    assert!(years.len() > 30 && years.is_sorted_by(|a, b| a >= b), "{years:?}");

    let top = bench.call("library.find", json!({"collection": "Thesis", "limit": 0}));
    assert!(top["remarks"][0].as_str().unwrap().contains("subcollections: true"));
    let deep = found(&bench, json!({"collection": "Thesis", "subcollections": true}));
    let below =
        library.items().filter(|it| !it.trashed && it.collections.iter().any(|id| *id <= 3));
    assert_eq!(deep.as_array().unwrap().len(), below.count());
    let near = bench.call("library.find", json!({"tags": ["To-Read"]}));
    assert!(near["remarks"][0].as_str().unwrap().ends_with("Did you mean “to-read”?"));
}

#[test]
fn a_name_that_fits_two_is_refused_with_both() {
    let mut library = Library::sample();
    library.add_collection(MY_LIBRARY, "CLMETHD3", "Methods", Some(4));
    library.set_field(MY_LIBRARY, "ARTPEAT2", "extra", "Citation Key: peat2020");
    let bench = Bench::on_bridge(library);
    let said = refusal(&bench, "library.find", json!({"collection": "Methods"}));
    assert!(said.contains("CLMETHD2") && said.contains("Soil carbon/Methods"), "{said}");
    let got = bench.call("library.get", json!({"items": ["@peat2020"], "fields": ["citationKey"]}));
    assert_eq!(got["items"], json!([{"key": "ARTPEAT2", "citationKey": "peat2020"}]));
}

#[test]
fn pages_join_into_the_whole_and_none_is_too_long() {
    let bench = Bench::on_bridge(Library::generated(400, 3));
    let keys = found(&bench, json!({}));
    for (operation, list, input) in [
        ("library.find", "items", json!({"limit": 5000})),
        (
            "library.find",
            "items",
            json!({"fields": ["title", "creators", "tags"], "sort": "title"}),
        ),
        ("library.get", "items", json!({"items": keys, "children": true})),
        ("library.list_tags", "tags", json!({"limit": 3})),
        ("library.list_items", "items", json!({"limit": 100})),
    ] {
        let pages = pages(&bench, operation, input.clone());
        let rows = joined(&pages, list);
        assert!(
            pages.len() > 1 && pages[0]["total"] == rows.as_array().unwrap().len(),
            "{operation}"
        );
        assert!(rows == whole(&bench, operation, input)[list], "{operation}");
    }
    for format in ["bibtex", "ris", "apa"] {
        let input = json!({"items": keys, "format": format});
        let pages = pages(&bench, "library.cite", input.clone());
        let text: String = pages.iter().map(|page| page["text"].as_str().unwrap()).collect();
        assert!(
            pages[0]["total"] == 400 && text == whole(&bench, "library.cite", input)["text"],
            "{format}"
        );
    }
    let records = pages(&bench, "library.cite", json!({"items": keys, "format": "csljson"}));
    let count = |page: &Value| {
        serde_json::from_str::<Vec<Value>>(page["text"].as_str().unwrap()).unwrap().len()
    };
    assert_eq!(records.iter().map(count).sum::<usize>(), 400);
}

#[test]
fn the_plugins_long_pages_are_made_shorter_and_skip_nothing() {
    let bench = Bench::with(Library::generated(450, 3), Dialect::V1Early);
    let pages = pages(&bench, "library.list_items", json!({"limit": 200}));
    let keys: Vec<String> = serde_json::from_value(each(&joined(&pages, "items"), "key")).unwrap();
    assert_eq!((keys.len(), BTreeSet::from_iter(keys).len()), (450, 450));
    assert!(pages[0]["remarks"].to_string().contains("Cut to fit"));

    let paper = bench.host.library().papers(MY_LIBRARY).next().unwrap().key.clone();
    let note = format!("<p>{}</p>", "泥炭".repeat(500));
    bench
        .host
        .with_library(|it| (0..40).for_each(|_| drop(it.add_note(MY_LIBRARY, &paper, &note))));
    let notes = bench.call("library.get_item_notes", json!({"key": paper}));
    assert!(notes.to_string().len() < LONGEST && notes["truncated"] == true);
    assert!(notes["remarks"].to_string().contains("--all"));
}

#[test]
fn a_cursor_keeps_its_place_when_earlier_rows_leave() {
    let bench = Bench::on_bridge(Library::generated(30, 1));
    let (all, first) = (found(&bench, json!({})), bench.call("library.find", json!({"limit": 10})));
    bench.host.with_library(|it| it.set_trashed(MY_LIBRARY, all[2].as_str().unwrap(), true));
    let next = bench.call("library.find", json!({"limit": 10, "cursor": first["nextCursor"]}));
    assert_eq!((&next["items"][0]["key"], &next["total"]), (&all[10], &json!(29)));
}

#[test]
fn a_long_note_is_read_in_parts_or_marked_as_possibly_cut() {
    let bench = Bench::on_bridge(Library::sample());
    let (mut text, mut offset) = (String::new(), json!(0));
    while !offset.is_null() {
        let part = bench.call("library.get", json!({"items": ["NTDIARY2"], "offset": offset}));
        assert!(part.to_string().len() < LONGEST);
        text += part["items"][0]["note"].as_str().unwrap();
        offset = part["items"][0]["nextOffset"].clone();
        assert_eq!(offset.is_null(), part["remarks"].is_null());
    }
    assert!(
        text.contains("Day 400.")
            && whole(&bench, "library.get", json!({"items": ["NTDIARY2"]}))["items"][0]["note"]
                == text
    );
    let paper = bench.call("library.get", json!({"items": ["DATAFLX2"], "children": true}));
    assert!(
        paper.to_string().len() < LONGEST
            && paper["items"][0]["children"][0]["nextOffset"].is_u64()
    );

    for dialect in [Dialect::V1Early, Dialect::V1Late, Dialect::V2A] {
        let bench = Bench::on(dialect);
        for format in ["html", "text"] {
            let note = |key| {
                whole(&bench, "library.get_note_detail", json!({"key": key, "format": format}))
            };
            let (long, short) = (note("NTDIARY2"), note("NTREAD22"));
            assert!(
                long["truncated"] == true && long["remarks"].to_string().contains("Carrel Bridge")
            );
            assert!(short["truncated"] == false && short["possiblyCut"].is_null());
        }
        let got = whole(&bench, "library.get", json!({"items": ["NTDIARY2"]}));
        assert_eq!(got["items"][0]["possiblyCut"], json!(["note"]));
    }
}

#[test]
fn text_comes_by_page_or_as_passages() {
    let mut library = Library::sample();
    let filler = "Peat holds water. ".repeat(30);
    let second = format!("{filler}The WATER ta-\nble fell. {filler}");
    let pdf = library.add_pdf(
        MY_LIBRARY,
        "ARTPEAT2",
        "peat.pdf",
        File::pdf_of(&["Title", &second, "A table of water"]),
    );
    let bench = Bench::on_bridge(library);
    let read = |mut input: Value| {
        input["item"] = json!("ARTPEAT2");
        bench.call("library.read_text", input)
    };
    let all = read(json!({}));
    assert_eq!(
        (&all["key"], &all["pageCount"], each(&all["pages"], "page")),
        (&json!(pdf), &json!(3), json!([1, 2, 3]))
    );
    for pages in [json!([3, 1]), json!("1,3-9"), json!(["1", 3])] {
        assert_eq!(
            each(&read(json!({"pages": pages}))["pages"], "text"),
            json!(["Title", "A table of water"])
        );
    }
    let hit = read(json!({"query": "water table"}));
    let passage = hit["pages"][0]["text"].as_str().unwrap();
    assert_eq!(each(&hit["pages"], "page"), json!([2]));
    assert!(
        passage.len() < 400 && passage.starts_with('…') && passage.contains("ble fell"),
        "{passage}"
    );
    let words = read(json!({"query": "table water"}));
    assert!(each(&words["pages"], "page") == json!([2, 3]) && words["remarks"].is_array());
    assert!(
        refusal(&bench, "library.read_text", json!({"item": "ARTPEAT2", "pages": 4}))
            .contains("has 3")
    );
    assert!(
        refusal(&bench, "library.read_text", json!({"item": "ARTCHAR2"})).contains("has no PDF")
    );
}

#[test]
fn any_text_is_read_to_its_end_in_answers_that_fit() {
    let bench = Bench::on_bridge(Library::sample());
    for seed in seeds(0..4) {
        let mut random = fastrand::Rng::with_seed(seed);
        let page = |_| {
            let words = [0, 5, 400, 9_000][random.usize(..4)];
            (0..words)
                .map(|_| ["peat", "\"bog\"", "fen"][random.usize(..3)])
                .collect::<Vec<_>>()
                .join(" ")
        };
        let texts: Vec<_> = (0..35).map(page).collect();
        let file = File::pdf_of(&Vec::from_iter(texts.iter().map(String::as_str)));
        let expected = file.pdf_pages();
        let pdf = bench.host.with_library(|it| it.add_pdf(MY_LIBRARY, "ARTPEAT2", "a.pdf", file));
        let mut read = vec![String::new(); 35];
        for row in joined(&pages(&bench, "library.read_text", json!({"item": pdf})), "pages")
            .as_array()
            .unwrap()
        {
            read[row["page"].as_u64().unwrap() as usize - 1] += row["text"].as_str().unwrap();
        }
        assert!(read == expected, "seed {seed}");
    }
}

#[test]
fn duplicates_and_variants_show_what_they_share() {
    let mut library = Library::sample();
    library.set_trashed(MY_LIBRARY, "ARTDUPL2", false);
    let copy = library.item(MY_LIBRARY, "ARTFUNG2").unwrap().clone();
    library.add(Item { id: 0, ..copy }.with_key("ARTFUNG3").with_field("title", "Fungal networks"));
    library.add_tag(MY_LIBRARY, "ARTPEAT2", "To read", TagKind::Manual);
    let bench = Bench::on_bridge(library);
    let groups = bench.call("library.find_duplicates", json!({}))["groups"].take();
    let group =
        groups.as_array().unwrap().iter().find(|it| it["items"][0]["key"] == "ARTFUNG2").unwrap();
    assert_eq!(group["shared"]["DOI"], "10.5555/myr.2019.77");
    assert_eq!(group["items"][1], json!({"key": "ARTFUNG3", "title": "Fungal networks"}));
    let variants = bench.call("library.list_tags", json!({"variants": true, "text": "read"}));
    assert_eq!(each(&variants["tags"], "name"), json!(["To read", "to-read"]));
    let libraries = bench.call("library.list_libraries", json!({}));
    assert_eq!(each(&libraries["libraries"], "editable"), json!([true, true, false]));
}

#[test]
fn a_read_is_a_tasks_evidence() {
    let mut bench = Bench::on_bridge(Library::sample());
    let task = bench.agent("task_start", json!({"request": "What did I mark?"}))["id"].take();
    bench.task = task.as_str().map(Into::into);
    bench.call("library.find", json!({"text": "rewetting", "limit": 1}));
    bench.call("library.read_text", json!({"item": "ARTBAS22"}));
    bench.call("library.list_annotations", json!({"item": "ARTBAS22"}));
    assert_eq!(bench.agent("task_show", json!({"id": task}))["factCount"], 3);
    bench.agent("task_finish", json!({"id": task, "status": "completed", "summary": "Two marks"}));
    let listed = bench.agent("task_list", json!({"text": "mark"}));
    assert_eq!(
        (each(&listed["tasks"], "id"), &listed["tasks"][0]["status"]),
        (json!([task]), &json!("completed"))
    );
}

#[test]
fn history_lists_proposals_by_item_and_time() {
    let bench = Bench::on_bridge(Library::sample());
    let retitled = bench.run(set_fields("ARTBAS22", json!({"title": "Pulses"})));
    let noted =
        bench.run(json!({"operation": "note.append", "note": "NTREAD22", "markdown": "Checked."}));
    let waiting = bench.propose(add_tag(&["ARTPEAT2"], "later"));
    let ids = |filter| each(&bench.agent("history", filter)["entries"], "id");
    let written = json!([noted["id"], retitled["id"]]);
    assert_eq!(ids(json!({})), json!([waiting, noted["id"], retitled["id"]]));
    assert_eq!(ids(json!({"state": "pending"})), json!([waiting]));
    for since in ["2h", "1 week", "2020-01-31", "2020-01-31T10:00:00Z"] {
        assert_eq!(ids(json!({"since": since})), written, "{since}");
    }
    assert_eq!(ids(json!({"since": "2999-01-01"})), json!([]));
    assert_eq!(
        bench.try_agent("history", json!({"since": "lately"})).unwrap_err().code,
        "invalid_time"
    );

    let first = bench.agent("history", json!({"limit": 1}));
    assert_eq!(ids(json!({"cursor": first["nextCursor"]})), written);
    let past = bench.agent("history", json!({"item": "ARTBAS22"}))["entries"].take();
    assert_eq!((each(&past, "id"), &past[1]["rows"][0]["after"]), (written, &json!("Pulses")));
    assert!(past[1]["appliedAt"].is_string() && first["entries"][0]["appliedAt"].is_null());
    bench.host.stop();
    assert_eq!(ids(json!({"item": "ARTPEAT2"})), json!([waiting]));
}

#[test]
fn the_newest_are_found_by_reading_only_their_page() {
    let bench = Bench::on_bridge(Library::sample());
    bench.run(set_fields("ARTPEAT2", json!({"volume": "100"})));
    for (field, sign) in [("dateAdded", ""), ("dateAdded", "-"), ("dateModified", "-")] {
        for mut input in [
            json!({}),
            json!({"text": "soil"}),
            json!({"where": {"year": "2015.."}}),
            json!({"collection": "CLTHESIS", "subcollections": true}),
        ] {
            input["fields"] = json!([field]);
            let mut expected = each(&whole(&bench, "library.find", input.clone())["items"], field);
            let times = expected.as_array_mut().unwrap();
            times.sort_by_key(Value::to_string);
            if sign == "-" {
                times.reverse();
            }
            (input["sort"], input["limit"]) = (json!(format!("{sign}{field}")), json!(7));
            let pages = pages(&bench, "library.find", input.clone());
            assert_eq!(pages[0]["total"], times.len(), "{input}");
            assert_eq!(each(&joined(&pages, "items"), field), expected, "{input}");
        }
    }
    bench.host.clear_requests();
    bench.call("library.find", json!({"sort": "-dateAdded", "limit": 3}));
    let search = bench.host.requests().into_iter().find(|it| it.path.ends_with("/search")).unwrap();
    assert_eq!((items_read(&bench), &search.json()["limit"]), (0, &json!(4)));
    bench.host.clear_requests();
    bench.call("library.cite", json!({"collection": "CLTHESIS"}));
    assert_eq!(items_read(&bench), 0);
}

/// How many items Carrel Bridge was asked to give whole.
fn items_read(bench: &Bench) -> usize {
    let reads = bench.host.requests().into_iter().filter(|it| it.path.ends_with("/objects"));
    reads.map(|it| it.json()["items"].as_array().map_or(0, Vec::len)).sum()
}

#[test]
fn an_imported_bibtex_entry_answers_to_its_key() {
    let bench = Bench::on_bridge(Library::sample());
    let text = "@book{Berg:fens-19, title = {The Fens in Winter}, year = {2019}}";
    bench.run(json!({"changes": [{"operation": "literature.import", "text": text}]}));
    let got = bench.call("library.get", json!({"items": ["@Berg:fens-19"], "fields": ["title"]}));
    assert_eq!(got["items"][0]["title"], "The Fens in Winter");
}
