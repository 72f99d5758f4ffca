//! Names an item as a researcher would: by title, authors and year.

use std::sync::LazyLock;

use regex::Regex;

use super::Card;
use crate::{bridge::Item, words::quote};

impl Card {
    pub fn of(item: &Item, parent: Option<&Item>) -> Self {
        let names: Vec<_> = item.names.iter().take(3).map(|name| in_own_order(name)).collect();
        let authors = match names.as_slice() {
            [first, _, _, ..] => format!("{first} et al."),
            // Not a word: it could not be told from one in a name, and so could not be translated.
            few => few.join(" & "),
        };
        let own = [authors, item.year.clone()].into_iter().filter(|part| !part.is_empty());
        Self {
            item: Some(item.reference.clone()),
            item_type: item.item_type.clone(),
            title: if item.title.is_empty() { "Untitled".to_owned() } else { plain(&item.title) },
            byline: parent.map_or_else(
                || own.collect::<Vec<_>>().join(" · "),
                |parent| format!("Under {}", quote(&plain(&parent.title))),
            ),
        }
    }

    /// For a row that has no item yet.
    pub fn titled(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }
}

/// Hosts put the given name first, which Chinese, Japanese and Korean names never do.
fn in_own_order(name: &str) -> String {
    let is_east_asian = |part: &str| {
        part.chars().all(|c| matches!(c, '々' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'))
    };
    match name.split_once(' ') {
        Some((given, family)) if is_east_asian(given) && is_east_asian(family) => {
            format!("{family}{given}")
        }
        _ => name.to_owned(),
    }
}

/// A title without the tags that Zotero draws as italics, subscripts and the like. A diff keeps them.
fn plain(title: &str) -> String {
    static STYLE: LazyLock<Regex> = LazyLock::new(|| {
        let spans = r#"<span (class="nocase"|style="font-variant: ?small-caps;?")>|</span>"#;
        Regex::new(&format!("</?(i|b|sub|sup)>|{spans}")).expect("a valid pattern")
    });
    if title.contains("</") { STYLE.replace_all(title, "").into() } else { title.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn only_zoteros_own_styles_leave_a_title() {
        let styled = r#"CO<sub>2</sub> in <i><span class="nocase">Acacia</span></i> <u>roots</u>"#;
        assert_eq!(plain(styled), "CO2 in Acacia <u>roots</u>");
        assert_eq!(plain("The <b> element, for x < 3"), "The <b> element, for x < 3");
    }
}
