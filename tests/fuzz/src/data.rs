//! JSON: as people write it, as an operation's input, as Zotero's objects and as stored messages.

use std::{ffi::OsStr, hint::black_box, sync::LazyLock};

use carrel_common::{Category, Text, catalog, message, text::parse_request};
use carrel_model::{Card, Creator, Dates, Lookup, Object, Paper, Ref, Target, likeness::Mark};
use serde_json::{Map, Value};

use crate::{input, spelling::spell};

pub const JSON: &str = r#"{|}|[|]|,|:|""|"a"|"a":|null|true|1|-0.0|1e9|18446744073709551616|\u|\ud83c|\udf31|/*|*/|//"#;

/// The command takes what the gateway takes and reads it alike. What it sends, the gateway takes.
pub fn lenient(bytes: &[u8]) {
    let text = format!("[{}]", spell(bytes, &Vec::from_iter(JSON.split('|'))));
    let (lenient, strict) =
        (input::json(OsStr::new(&text)), parse_request::<Value>(text.as_bytes()));
    // Two parsers may round the last digit of a fraction differently.
    fn alike(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
            }
            (Value::Object(a), Value::Object(b)) => {
                a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| alike(a, b))
            }
            _ if a.is_f64() || b.is_f64() => {
                a.as_f64().map(|it| it as f32) == b.as_f64().map(|it| it as f32)
            }
            _ => a == b,
        }
    }
    match (lenient, strict) {
        (Ok(lenient), Ok(strict)) => assert!(alike(&lenient, &strict), "{text}\n{lenient}"),
        (Ok(sent), Err(_)) => drop(parse_request::<Value>(sent.to_string().as_bytes()).unwrap()),
        (Err(error), strict) => assert!(strict.is_err(), "{text}\n{error}"),
    }
}

/// Takes a value from the front of the bytes. Nearly every input gives one, which few texts would.
pub fn value(bytes: &mut &[u8], words: &[&str], depth: usize) -> Value {
    let choice = usize::from(*bytes.split_off_first().unwrap_or(&0));
    let text = |bytes: &mut &[u8]| match bytes.split_off_first().map_or(0, |it| usize::from(*it)) {
        length @ ..32 => spell(bytes.split_off(..length).unwrap_or_default(), words),
        word => words[word % words.len()].to_owned(),
    };
    let members = if depth < 6 { choice / 8 % 6 } else { 0 };
    match choice % 8 {
        0 => [Value::Null, true.into(), false.into()][choice / 8 % 3].clone(),
        1 => [(choice / 32).into(), (-1).into(), 1.5.into(), u64::MAX.into()].map(|it: Value| it)
            [choice / 8 % 4]
            .clone(),
        2..5 => text(bytes).into(),
        5 => (0..members).map(|_| value(bytes, words, depth + 1)).collect(),
        _ => (0..members).map(|_| (text(bytes), value(bytes, words, depth + 1))).collect(),
    }
}

/// A checked input is in its one shape, and a refusal is the caller's to mend.
pub fn inputs(mut bytes: &[u8]) {
    static ALL: LazyLock<Vec<&catalog::Operation>> = LazyLock::new(|| catalog::all().collect());
    let Some(&choice) = bytes.split_off_first() else { return };
    let operation = ALL[usize::from(choice) % ALL.len()];
    let names = operation.inputs().flat_map(|input| input.spellings());
    let words: Vec<_> = names.chain(["ABCD2345", "true", "[1]", "2-5", "key"]).collect();
    let given = value(&mut bytes, &words, 0);
    match operation.check(given.clone(), None) {
        Ok(once) => {
            assert_eq!(operation.check(once.clone(), None), Ok(once), "{} {given}", operation.name)
        }
        Err(error) => assert_ne!(error.category, Category::Internal, "{error}"),
    }
}

pub fn objects(mut bytes: &[u8]) {
    let words = "itemType,book,note,attachment,title,date,2020-03-00 ,DOI,ISBN,extra,name,parentItem,parentCollection,deleted,creators,creatorType,firstName,lastName,tags,tag,type,collections,relations,tagColors,color,ref,key,id,libraryId,ABCD2345,arguments,doi,year,authors";
    let json = value(&mut bytes, &Vec::from_iter(words.split(',')), 0);

    if let Ok(lookup) = Lookup::parse(&json) {
        assert_eq!(Lookup::parse(&lookup.input()).unwrap().input(), lookup.input(), "{json}");
    }
    if let Ok(creators) = Creator::parse_list(&json) {
        assert_eq!(Creator::parse_list(&serde_json::json!(creators)).unwrap(), creators);
    }
    black_box(Paper::parse(&json).is_ok());
    if let Ok(text) = serde_json::from_value::<Text>(json.clone()) {
        let stored = message::stored(|| serde_json::to_string(&text).unwrap());
        assert_eq!(serde_json::from_str::<Text>(&stored).unwrap(), text);
    }

    let Value::Object(data) = json else { return };
    let read = |data: Map<_, _>| Object::from_api(Target::from(&Ref::new(1, "ABCD2345")), data);
    let object = read(data.clone());
    assert_eq!(read(object.to_api(Dates::Stored)).values, object.values, "{data:?}");
    let stored = message::stored(|| serde_json::to_string(&object).unwrap());
    assert_eq!(serde_json::from_str::<Object>(&stored).unwrap(), object);
    black_box((Card::citation(&object), Card::title_of(&object), Mark::all_of(&object)));
}
