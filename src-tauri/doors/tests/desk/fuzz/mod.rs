//! Randomised tests of what agents and Carrel Bridge send. `SEEDS` makes them longer.

mod bridge;
mod chores;
mod classification;
mod proposals;
mod reads;

use carrel_common::{Category, Error};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::bench::{Bench, column};

/// The error blames the request, in few words and with a hint.
#[track_caller]
fn assert_clear(error: &Error) {
    let is_the_agents = matches!(
        error.category,
        Category::Validation | Category::Capability | Category::Permission
    );
    let is_clear = !error.hint.is_empty() && (1..1_000).contains(&error.message.len());
    assert!(is_the_agents && is_clear, "{:.1200}", format!("{error:?}"));
}

/// Draws a proposal and all its rows, as the window does.
fn show(bench: &Bench, id: &str) {
    let rows = column(&bench.report(id), "id");
    assert_ne!(rows, json!([]));
    for source in [false, true] {
        bench.window("Rows", json!({"id": id, "rows": rows, "source": source}));
    }
    bench.view(id);
}

/// As [`mutate`], or else it changes what one text says and keeps the shape, which gets further.
fn damage(rng: &mut Rng, value: &mut Value, donor: &Value) {
    const PIECES: [&str; 20] = [
        "",
        "..",
        "-",
        "/",
        ":",
        ",",
        "0",
        "99999999999999999999",
        "4294967295",
        "İ",
        "湿",
        "🌱",
        "\u{301}",
        "\n",
        "\u{b}",
        "<",
        "{",
        "\\",
        "%",
        "new:",
    ];
    let mut donor = donor.clone();
    let (mut own, mut others) = (Vec::new(), Vec::new());
    texts(value, &mut own);
    texts(&mut donor, &mut others);
    match (rng.u8(..4), rng.choice(own), rng.choice(others)) {
        (0, Some(text), Some(other)) => text.clone_from(other),
        (1, Some(text), _) => {
            let from = text.floor_char_boundary(rng.usize(..=text.len()));
            let to = text.floor_char_boundary(from + rng.usize(..3));
            text.replace_range(from..to, rng.choice(PIECES).unwrap());
        }
        _ => mutate(rng, value, &donor),
    }
}

fn texts<'a>(value: &'a mut Value, found: &mut Vec<&'a mut String>) {
    match value {
        Value::String(text) => found.push(text),
        Value::Array(all) => all.iter_mut().for_each(|it| texts(it, found)),
        Value::Object(all) => all
            .iter_mut()
            .filter(|(name, _)| *name != "operation")
            .for_each(|(_, it)| texts(it, found)),
        _ => {}
    }
}

/// Changes one place in `value`, often to something from elsewhere in `donor`.
fn mutate(rng: &mut Rng, value: &mut Value, donor: &Value) {
    let (go_deeper, at) = (rng.u8(..5) > 0, rng.usize(..));
    match value {
        Value::Array(all) if go_deeper && !all.is_empty() => {
            let at = at % all.len();
            mutate(rng, &mut all[at], donor);
        }
        Value::Object(all) if !all.is_empty() => {
            let name = all.keys().nth(at % all.len()).unwrap().clone();
            let names = [
                "dryRun",
                "operation",
                "libraryId",
                "target",
                "ref",
                "outputPath",
                "__proto__",
                "",
            ];
            match rng.u8(..12) {
                0 => drop(all.shift_remove(&name)),
                1 => drop(all.insert(rng.choice(names).unwrap().into(), any_part(rng, donor))),
                2 => drop(all.insert(name.repeat(rng.usize(2..500)), all[&name].clone())),
                _ => mutate(rng, &mut all[&name], donor),
            }
        }
        Value::String(text) if go_deeper && rng.bool() => {
            let forms =
                [format!(" {text}\n"), text.to_uppercase(), format!("{text}\0"), text.repeat(600)];
            *text = rng.choice(forms).unwrap();
        }
        _ => {
            let odd = json!([null, true, false, 0, -1, 2, 1.5, 1e300, u64::MAX, "", "true", [], {}, [value], {"ref": value}]);
            let source = if rng.bool() { donor } else { &odd };
            *value = any_part(rng, source);
        }
    }
}

fn any_part(rng: &mut Rng, value: &Value) -> Value {
    let parts: Vec<_> = match value {
        Value::Array(all) => all.iter().collect(),
        Value::Object(all) => all.values().collect(),
        _ => Vec::new(),
    };
    match rng.choice(parts) {
        Some(part) if rng.u8(..4) > 0 => any_part(rng, part),
        part => part.unwrap_or(value).clone(),
    }
}
