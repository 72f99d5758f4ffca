//! A damaged read is refused in few words or answered, on every host, and writes nothing.

use carrel_demo::{Dialect, Library};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{assert_clear, damage};
use crate::{
    bench::*,
    librarian::{COPY, KEEPER, showcase},
};

/// One of Carrel's own reads of the showcase library, and its input.
pub(super) fn read(rng: &mut Rng) -> (String, Value) {
    let all = json!([
        ["find", {"text": "soil carbon", "sort": "-year", "limit": 2}],
        ["find", {"where": {"year": "2019..2021", "dateAdded": "2020-01..", "title": "a"}, "limit": 3}],
        ["find", {"anyTag": ["ML", "to-read"], "notTags": ["x"], "missing": ["DOI", "pdf"], "fields": ["title", "creators"]}],
        ["find", {"collection": "Thesis", "subcollections": true, "trashed": false, "libraryId": 1}],
        ["find", {"fulltext": "dry summer", "itemType": "note", "format": "markdown"}],
        ["get", {"items": [KEEPER, COPY], "children": true, "limit": 1}],
        ["get", {"items": ["NTRICH22"], "format": "markdown", "offset": 5}],
        ["get", {"item": COPY, "fields": ["year", "citation", "tags"]}],
        ["read_text", {"item": COPY, "pages": "2-4", "limit": 1}],
        ["read_text", {"item": "PDFMLDP2", "pages": [1, 2], "query": "the"}],
        ["list_annotations", {"item": COPY, "color": "yellow", "query": "a"}],
        ["list_annotations", {"collection": "CLTHESIS", "tags": ["x"], "limit": 1}],
        ["list_collections", {"text": "s", "limit": 2}],
        ["list_tags", {"variants": true, "text": "m", "limit": 1}],
        ["list_libraries", {"limit": 1}],
        ["find_duplicates", {"libraryId": 1, "limit": 1}],
        ["cite", {"items": [KEEPER, COPY], "format": "bibtex"}],
        ["cite", {"collection": "Thesis", "subcollections": true, "format": "csljson", "limit": 1}],
    ]);
    let read = rng.choice(all.as_array().unwrap()).unwrap();
    (format!("library.{}", read[0].as_str().unwrap()), read[1].clone())
}

#[test]
fn a_damaged_read_is_refused_in_few_words_or_answered() {
    let library = Library::showcase();
    let on = |dialect| Bench::with(library.clone(), dialect);
    let benches = [showcase(), on(Dialect::V1Early), showcase(), on(Dialect::V2B)];
    let (mut answered, mut continued) = (0, 0);
    for seed in seeds(0..300) {
        let (rng, bench) = (&mut Rng::with_seed(seed), &benches[seed as usize % 4]);
        let ((name, mut input), (_, donor)) = (read(rng), read(rng));
        if rng.u8(..4) == 0
            && let Ok(first) = bench.try_call(&name, input.clone())
            && first["nextCursor"].is_string()
        {
            input["cursor"] = first["nextCursor"].clone();
            continued += 1;
            if rng.bool() {
                damage(rng, &mut input["cursor"], &donor);
            }
        }
        (0..rng.usize(..3)).for_each(|_| damage(rng, &mut input, &donor));
        println!("seed {seed}: {name} {:.1500}", input.to_string());
        match bench.try_call(&name, input) {
            Ok(_) => answered += 1,
            Err(error) if error.code == "file_unavailable" => {}
            Err(error) => assert_clear(&error),
        }
        bench.host.clear_requests();
    }
    assert!(answered > 0 && continued > 0);
    assert!(benches.iter().all(|it| it.inbox().is_empty() && it.host.library() == library));
}
