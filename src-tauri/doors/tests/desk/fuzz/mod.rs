//! Randomised tests of what agents send. `SEEDS` makes them longer.

mod classification;
mod proposals;

use fastrand::Rng;
use serde_json::{Value, json};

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
