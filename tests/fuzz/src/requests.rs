//! What agents ask of a library: changes, reads, pages of text, and objects by name.

use std::{collections::BTreeMap, sync::Arc};

use carrel_common::{
    Category, Result,
    api::RowStatus,
    catalog::{self, Operation, Route, Served},
};
use carrel_hosts::{Kind, Name, collection_paths, resolve};
use carrel_model::{Edit, Upload, no_item};
use serde_json::{Value, json};

use crate::{
    data::value,
    library::{self, Library, OBJECTS, PAGES, done},
    spelling::spell,
};

const PARTS: &str = "as,libraryId,key,items,item,parent,collection,fields,title,date,extra,volume,DOI,creators,name,lastName,itemType,book,note,parentItem,tags,into,values,markdown,bibtex,annotationComment,trashed,active";

/// An operation's example, with some of its members put in, replaced or taken out.
fn example(bytes: &mut &[u8], is_wanted: fn(&Operation) -> bool) -> (&'static Operation, Value) {
    let all: Vec<_> = catalog::all().filter(|it| is_wanted(it)).collect();
    let next = |bytes: &mut &[u8]| usize::from(*bytes.split_off_first().unwrap_or(&0));
    let operation = all[next(bytes) % all.len()];
    let names = operation.inputs().flat_map(|input| input.spellings());
    let words: Vec<_> = library::WORDS.split(',').chain(PARTS.split(',')).chain(names).collect();
    let mut input: Value = serde_json::from_str(operation.example).unwrap();
    for _ in 0..next(bytes) % 4 {
        let (mut place, choice) = (&mut input, next(bytes));
        for _ in 0..choice % 3 {
            let at = next(bytes);
            let inner = match &*place {
                Value::Object(all) if !all.is_empty() => all.keys().nth(at % all.len()).cloned(),
                Value::Array(all) if !all.is_empty() => Some((at % all.len()).to_string()),
                _ => break,
            };
            let inner = inner.unwrap().replace('~', "~0").replace('/', "~1");
            place = place.pointer_mut(&format!("/{inner}")).unwrap();
        }
        match (place, choice / 3 % 3) {
            (Value::Object(all), 0) => {
                _ = all.insert(words[next(bytes) % words.len()].into(), value(bytes, &words, 3))
            }
            (Value::Object(all), 1) => {
                let gone = all.keys().nth(next(bytes) % all.len().max(1)).cloned();
                gone.map(|name| all.shift_remove(&name));
            }
            (Value::Array(all), 0) => all.push(value(bytes, &words, 3)),
            (place, _) => *place = value(bytes, &words, 3),
        }
    }
    (operation, input)
}

/// A refusal is the caller's to mend.
fn accepted<T>(answer: Result<T>, input: &Value) -> Option<T> {
    answer.map_err(|error| assert_ne!(error.category, Category::Internal, "{error}\n{input}")).ok()
}

/// Each row shows the value that the rows above it leave, and needs none below it.
pub fn changes(mut bytes: &[u8]) {
    let mut changes = Vec::new();
    while !bytes.is_empty() && changes.len() < 4 {
        let (operation, mut change) = example(&mut bytes, |it| it.route == Route::Mutation);
        change.as_object_mut().map(|it| it.insert("operation".into(), operation.name.into()));
        changes.push(change);
    }
    let proposal = json!({"changes": changes});
    let upload = |id: &str| {
        let (name, content_type) = ("a.pdf".into(), "application/pdf".into());
        let file = Upload { name, content_type, size: 1, sha256: "0".repeat(64) };
        if id == "file-1" { Ok(file) } else { Err(no_item(id)) }
    };
    let job = carrel_review::parse_proposal(&proposal, &upload)
        .and_then(|request| done(request.expand(Arc::new(Library))));
    let Some(job) = accepted(job, &proposal) else { return };
    let mut now = OBJECTS.clone();
    for (id, row) in job.rows.iter().enumerate().filter(|(_, it)| it.status == RowStatus::Open) {
        assert!(row.needs.iter().all(|&it| it < id), "row {id} of {proposal}");
        match (&row.edit, &job.cards[row.card].target) {
            (Edit::Set { property, value }, Some(target)) => {
                let before = now.get(target, property).unwrap();
                assert!(row.is_before(before), "{row:?} finds {before:?} in {proposal}");
                now.set(target, property, value.clone());
            }
            (Edit::Create(draft), _) => now.create(draft.to_object()),
            _ => {}
        }
    }
    for object in now.objects() {
        let expected = job.now.object(&object.target).unwrap();
        assert_eq!(object.differences(expected), Vec::<&_>::new(), "{proposal}");
    }
}

/// An answer stays short, whatever is asked.
pub fn reads(mut bytes: &[u8]) {
    let (operation, input) = example(&mut bytes, |it| {
        matches!(it.served, Served::Carrel(_)) && it.name.starts_with("library.")
    });
    let answer = done(carrel_reads::answer(&Library, operation, input.clone(), false));
    let size = accepted(answer, &input).map_or(0, |it| it.to_string().len());
    assert!(size <= 30_000, "{} gave {size} bytes for {input}", operation.name);
}

/// Its cursors lead through exactly the pages that a range names, and lose no character.
pub fn pages(bytes: &[u8]) {
    let text = spell(bytes, &["-", "–", ",", " ", "1", "7", "39", "41", "100000", "[", "]"]);
    let operation = catalog::find("library.read_text").unwrap();
    let (mut input, mut read) = (json!({"item": "PDFA2345", "pages": text}), BTreeMap::new());
    loop {
        let answer = done(carrel_reads::answer(&Library, operation, input.clone(), false));
        let Some(answer) = accepted(answer, &input) else { return assert!(read.is_empty()) };
        for page in answer["pages"].as_array().unwrap() {
            let whole: &mut String = read.entry(page["page"].as_u64().unwrap()).or_default();
            *whole += page["text"].as_str().unwrap();
        }
        let Some(cursor) = answer.get("nextCursor") else { break };
        assert_ne!(input["cursor"], *cursor);
        input["cursor"] = cursor.clone();
    }
    let ranges = text.split(',').filter_map(|part| {
        let mut ends = part.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        ends.next().map(|from: u32| from..=ends.next().unwrap_or(from))
    });
    let ranges: Vec<_> = ranges.collect();
    let named = (1..=PAGES).filter(|it| ranges.is_empty() || ranges.iter().any(|r| r.contains(it)));
    let expected: BTreeMap<_, _> = named.map(|it| (u64::from(it), library::page(it))).collect();
    assert!(read == expected, "{text:?} gave the pages {:?}", read.keys());
}

/// A name leads only to an object whose key, citation key or path it spells.
pub fn names(bytes: &[u8]) {
    let text = spell(bytes, &Vec::from_iter(library::WORDS.split(',').chain(["/", " ", "@"])));
    let said = json!(text);
    let letters = |text: &str| {
        let name = carrel_model::normalise::name(text).to_lowercase();
        name.replace(|c: char| !c.is_alphanumeric(), "")
    };
    for kind in [Kind::Item, Kind::Collection] {
        let Some(name) = accepted(Name::parse(kind, &said), &said) else { continue };
        let found = done(resolve(&Library, vec![name.clone()])).and_then(|it| it[&name].clone());
        let Some(target) = accepted(found, &said) else { continue };
        if letters(&text).contains(&target.key().to_lowercase()) {
            continue;
        }
        let object = OBJECTS.object(&target).unwrap();
        let words = text.split_once(':').map_or(&*text, |(_, words)| words);
        let is_it = match kind {
            Kind::Item => {
                object.citation_keys().any(|it| it == words.trim().trim_start_matches('@'))
            }
            Kind::Collection => {
                let all = OBJECTS.objects().map(|it| (**it).clone()).collect();
                let (_, path) =
                    collection_paths(all).into_iter().find(|it| it.0 == **object).unwrap();
                (0..path.len()).any(|at| letters(&path[at..].concat()) == letters(words))
            }
        };
        assert!(is_it, "{text:?} led to {}", target.key());
    }
}
