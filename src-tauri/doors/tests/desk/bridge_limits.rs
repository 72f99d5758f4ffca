//! The limits of `docs/limits.md` that hold with Carrel Bridge, just under and just over.

use std::collections::HashSet;

use carrel_demo::{Item, Library, TagKind};
use serde_json::{Value, json};

use crate::{
    bench::*,
    capped::capped,
    librarian::{COPY, KEEPER, merge, showcase},
    limits::{assert_applies, assert_refused, astral, at_limit, paragraph, set_note},
};

/// A Zotero with these items alone, and their keys.
fn holding(items: impl Iterator<Item = Item>) -> (Bench, Vec<String>) {
    let mut library = Library::default();
    let keys = items.map(|item| library.add(item).key.clone()).collect();
    (Bench::on_bridge(library), keys)
}

fn book(title: &str) -> Item {
    Item::new("book").with_field("title", title)
}

fn transactions(bench: &Bench, proposal: Value) -> Value {
    bench.view(&bench.propose(proposal))["plan"]["calls"].take()
}

#[test]
fn the_longest_values_that_sync_are_written_whole() {
    capped(256, 30, || {
        let bench = Bench::on_bridge(Library::sample());
        let named = |units| set_fields("ARTPEAT2", json!({"creators": [{"name": astral(units)}]}));
        let reports = [
            at_limit(&bench, 65_535, |units| {
                set_fields("ARTBAS22", json!({"abstractNote": astral(units)}))
            }),
            at_limit(&bench, 255, |units| add_tag(&["ARTBAS22"], &astral(units))),
            at_limit(&bench, 255, named),
            at_limit(&bench, 500_000, |units| set_note(&paragraph(units))),
            at_limit(
                &bench,
                255,
                |units| json!({"operation": "collection.create", "name": astral(units)}),
            ),
        ];
        reports.iter().for_each(|report| assert_applies(&bench, report));
        assert!(bench.field("ARTBAS22", "abstractNote") == astral(65_535));
        assert!(bench.has_tag("ARTBAS22", &astral(255)));
        assert!(bench.host.library().note(1, "NTREAD22") == paragraph(500_000));
    });
}

#[test]
fn a_job_is_cut_into_transactions_by_its_objects() {
    capped(512, 60, || {
        let (bench, keys) = holding((0..5_501).map(|_| book("Moss")));
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        assert_eq!(transactions(&bench, add_tag(&keys[..5_500], "a")), 1);
        assert_eq!(transactions(&bench, add_tag(&keys, "b")), 2);
    });
}

#[test]
fn a_job_is_cut_into_transactions_by_its_text() {
    capped(512, 60, || {
        let (bench, keys) = holding((0..128).map(|_| book("Moss")));
        // A row counts 200 bytes beside its text, so 128 of these come to 6 MiB.
        let abstracts = |more: usize| {
            job(keys.iter().enumerate().map(|(at, key)| {
                let length = (48 << 10) - 200 + if at == 0 { more } else { 0 };
                set_fields(key, json!({"abstractNote": "x".repeat(length)}))
            }))
        };
        assert_eq!([0, 1].map(|more| transactions(&bench, abstracts(more))), [1, 2]);
    });
}

#[test]
fn one_change_is_never_cut_and_so_has_a_most_of_objects() {
    capped(768, 90, || {
        let (bench, keys) = holding((0..10_001).map(|_| book("Moss")));
        let tag = |keys: &[String]| {
            bench.host.with_library(|library| {
                keys.iter().for_each(|key| library.add_tag(1, key, "old", TagKind::Manual))
            })
        };
        let rename = |to| json!({"operation": "tag.rename", "from": "old", "to": to});
        tag(&keys[..10_000]);
        assert_eq!(transactions(&bench, rename("new")), 1);
        tag(&keys[10_000..]);
        assert_refused(bench.try_propose(rename("newer")), "10001 objects");
    });
}

#[test]
fn one_change_has_a_most_of_text() {
    capped(768, 90, || {
        let bench = showcase();
        // A merge rewrites each of these notes. With its old text, one comes to 0.95 MiB.
        let citing = format!(
            "<p><span data-citation=\"%2Fitems%2F{COPY}\" title=\"{}\">Oda</span></p>",
            "x".repeat(499_900)
        );
        let add = |notes| {
            bench.host.with_library(|library| {
                (0..notes).for_each(|_| _ = library.add_note(1, COPY, &citing))
            })
        };
        add(25);
        bench.propose(merge(KEEPER, COPY));
        add(1);
        assert_refused(bench.try_propose(job([merge(KEEPER, COPY)])), "24 MiB");
    });
}

#[test]
fn a_merge_and_a_look_up_have_a_most() {
    capped(256, 30, || {
        let (bench, keys) = holding((0..52).map(|_| book("Moss")));
        let merged = at_limit(
            &bench,
            50,
            |copies| json!({"operation": "item.merge", "into": keys[0], "items": keys[1..=copies]}),
        );
        assert_applies(&bench, &merged);

        let dois: Vec<_> = (0..201).map(|at| format!("10.5555/{at}")).collect();
        dois.iter().for_each(|doi| bench.host.publish_record(doi, book(doi)));
        let looked_up = at_limit(
            &bench,
            200,
            |count| json!({"operation": "literature.import", "identifiers": dois[..count]}),
        );
        let rows = bench.report(looked_up["id"].as_str().unwrap());
        assert_eq!(column(&rows, "status"), json!(vec!["open"; 200]));
    });
}

fn cite(bench: &Bench, keys: &[String], format: &str) -> Result<Value, carrel_common::Error> {
    let input = json!({"items": keys, "format": format});
    let call = json!({"operation": "library.cite", "input": input, "all": true});
    Ok(bench.try_agent("call", call)?["data"].take())
}

/// How many items each request for citations named.
fn pages_asked(bench: &Bench) -> Vec<usize> {
    let asked = bench.host.requests().into_iter().filter(|it| it.bridge_call() == Some("cite"));
    asked.map(|it| it.json()["items"].as_array().unwrap().len()).collect()
}

#[test]
fn a_bibliography_is_made_whole_or_refused() {
    capped(256, 30, || {
        let (bench, keys) = holding((0..1_001).rev().map(|at| book(&format!("Moss {at:04}"))));
        let made = cite(&bench, &keys[..1_000], "apa").unwrap();
        assert_eq!(made["total"], 1_000);
        assert!(made["text"].as_str().unwrap().lines().filter(|it| !it.is_empty()).is_sorted());
        assert_refused(cite(&bench, &keys, "apa"), "1000 papers");
        assert_eq!(pages_asked(&bench), [1_000]);
    });
}

#[test]
fn an_export_is_asked_for_in_pages_and_reads_as_one() {
    capped(256, 30, || {
        // Two keys are made again and again, and the last book has chosen one that would be made.
        let chosen = book("Fen").with_field("citationKey", "noauthor_moss_nodate-7");
        let books = (0..400).map(|at| book(&format!("{} {at}", ["Moss", "Peat-1"][at % 2])));
        let (bench, keys) = holding(books.chain([chosen]));
        let text = |keys: &[String], format| {
            cite(&bench, keys, format).unwrap()["text"].as_str().unwrap().to_owned()
        };
        let whole = text(&keys[..200], "bibtex");
        assert!(text(&keys[..201], "bibtex").starts_with(&whole));
        assert_eq!(pages_asked(&bench), [200, 200, 1]);

        for format in ["bibtex", "biblatex"] {
            let text = text(&keys, format);
            let made: Vec<_> = text.lines().filter_map(|it| it.strip_prefix("@book{")).collect();
            assert_eq!((made.len(), HashSet::<&&str>::from_iter(&made).len()), (401, 401));
            assert_eq!(
                made[398..],
                [
                    "noauthor_moss_nodate-200,",
                    "noauthor_peat-1_nodate-199,",
                    "noauthor_moss_nodate-7,"
                ]
            );
        }
        let records: Vec<Value> = serde_json::from_str(&text(&keys, "csljson")).unwrap();
        assert_eq!((records.len(), &records[400]["title"]), (401, &json!("Fen")));
        let by_hand: String = keys.chunks(100).map(|some| text(some, "ris")).collect();
        assert!(text(&keys, "ris") == by_hand);
    });
}
