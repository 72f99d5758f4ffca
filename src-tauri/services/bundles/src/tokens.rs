//! Keeps tokens, and the parts of them that hosts show, out of all that is recorded.

use carrel_common::Secret;
use serde_json::Value;

pub fn without_tokens(mut value: Value, tokens: &[Secret]) -> Value {
    blank(&mut value, tokens);
    value
}

fn blank(value: &mut Value, tokens: &[Secret]) {
    match value {
        Value::String(text) => blank_text(text, tokens),
        Value::Array(all) => all.iter_mut().for_each(|it| blank(it, tokens)),
        Value::Object(all) => {
            if all.keys().any(|name| tokens.iter().any(|token| name.contains(token.expose()))) {
                let renamed = std::mem::take(all).into_iter().map(|(mut name, value)| {
                    blank_text(&mut name, tokens);
                    (name, value)
                });
                *all = renamed.collect();
            }
            for (name, value) in all {
                if is_mask(name) && !value.is_null() {
                    *value = "".into();
                }
                blank(value, tokens);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

fn blank_text(text: &mut String, tokens: &[Secret]) {
    for token in tokens {
        if text.contains(token.expose()) {
            *text = text.replace(token.expose(), "[token]");
        }
    }
}

/// A host shows both ends of its token under `tokenMasked` and names that end so.
fn is_mask(name: &str) -> bool {
    const END: &[u8] = b"tokenmasked";
    name.as_bytes().last_chunk::<{ END.len() }>().is_some_and(|end| end.eq_ignore_ascii_case(END))
}
