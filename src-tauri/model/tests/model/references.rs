//! A reference, however it is spelt or damaged, names what its text names or nothing.

use carrel_model::{Lookup, Ref};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{rules::names_only_what_it_says, seeds::seeds};

fn any_item(rng: &mut Rng) -> Ref {
    let letters = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ".as_bytes();
    let letters = if rng.u8(..4) == 0 { &letters[..8] } else { letters };
    let key = (0..8).map(|_| char::from(*rng.choice(letters).unwrap())).collect();
    Ref { library_id: rng.choice([1, 1, 2, 37, u32::MAX]).unwrap(), key }
}

fn spellings(rng: &mut Rng, Ref { library_id: library, key }: &Ref) -> Vec<Value> {
    let key = if rng.bool() { key.to_lowercase() } else { key.clone() };
    let mut all = vec![
        json!(format!(" {library}:{key}\n")),
        json!(format!("{library}/{key}")),
        json!(format!("zotero://select/items/{library}_{key}")),
        json!({"libraryId": library, "key": key}),
        json!({"libraryID": format!("{library} "), "key": format!("\t{key}"), "title": "T"}),
        json!({"ref": format!("{library}:{key}"), "libraryId": library}),
    ];
    if *library == 1 {
        all.extend([
            json!({"key": key}),
            json!(format!("zotero://open-pdf/library/items/{key}?page=3&annotation=WXYZ2345")),
            json!(format!("zotero://select/library/collections/WXYZ2345/items/{key}")),
        ]);
    }
    all
}

#[test]
fn every_spelling_names_its_item() {
    for seed in seeds(0..500) {
        let rng = &mut Rng::with_seed(seed);
        let item = any_item(rng);
        for spelling in spellings(rng, &item) {
            assert_eq!(Lookup::parse(&spelling).unwrap().input(), json!(item), "{spelling}");
        }
    }
}

#[test]
fn a_damaged_text_never_leads_to_a_key_or_library_that_it_does_not_name() {
    let damage =
        ["", "/", ":", "_", "0", "7", "?", " ", "\n", "groups/5/", "ß", "ſ", "Ａ", "٣", "%2F", "-"];
    for seed in seeds(0..2_000) {
        let rng = &mut Rng::with_seed(seed);
        let item = any_item(rng);
        let texts: Vec<_> = spellings(rng, &item).into_iter().filter(Value::is_string).collect();
        let mut text = rng.choice(texts).unwrap().as_str().unwrap().to_owned();
        for _ in 0..rng.usize(1..3) {
            let from = text.floor_char_boundary(rng.usize(..=text.len()));
            let to = text.floor_char_boundary(from + rng.usize(..4));
            text.replace_range(from..to, rng.choice(damage).unwrap());
        }
        names_only_what_it_says(&text);
    }
}
