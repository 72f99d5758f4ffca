//! What holds for any text. The fuzzer uses these too.

use carrel_model::{Lookup, Ref};
use serde_json::json;

/// A reference never leads to a key or library that it does not name.
pub fn names_only_what_it_says(text: &str) {
    let Ok(lookup) = Lookup::parse(&json!(text)) else { return };
    let Some(Ref { library_id, key }) = lookup.as_ref() else {
        assert_eq!(lookup.input()["id"], text.trim().parse::<u64>().unwrap());
        return;
    };
    let named = text.split('?').next().unwrap().trim().to_ascii_uppercase();
    let before_key = named.strip_suffix(&key).unwrap_or_else(|| panic!("{key} in {text:?}"));
    let scope = before_key.trim_end_matches([':', '/', '_']).rsplit('/').next().unwrap();
    assert_eq!(library_id, scope.parse().unwrap_or(1).max(1), "{text:?}");
    assert!(!named.contains("GROUPS"), "{text:?}");
    assert_eq!(Lookup::parse(&lookup.input()).unwrap(), lookup);
}
