//! Names an object as a researcher would: by title, authors and year.

use std::sync::LazyLock;

use carrel_common::{Text, text};
use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::{
    Creator, Object, Property, Ref, Snapshot, Target, creator::is_east_asian, labels,
    words::shorten,
};

/// The object that rows belong to, as it read when they were proposed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// `None` for an operation, and for a new object whose key only the host will know.
    pub target: Option<Target>,
    /// Empty where it is no item.
    pub item_type: String,
    pub title: Text,
    /// Authors and year, the item that it belongs to, or the collections above it.
    pub byline: Text,
    /// With the title and the type, this tells the item from another that has its key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub year: Option<String>,
}

impl Card {
    /// `around` has the object's parents.
    pub fn of(object: &Object, around: &Snapshot) -> Self {
        let above: Vec<_> = object.parent().iter().flat_map(|it| around.lineage(it)).collect();
        let byline = match (&object.target, above.first()) {
            (Target::Collection(_), _) => {
                let names: Vec<_> =
                    above.iter().rev().map(|it| it.get(&Property::Name).as_str()).collect();
                names.join(" / ").into()
            }
            (_, Some(parent)) => {
                text!("byline-under", parent = shorten(&plain_title(&parent.title)))
            }
            (_, None) => Self::citation(object).into(),
        };
        Self {
            target: Some(object.target.clone()),
            item_type: object.item_type().to_owned(),
            title: Self::title_of(object),
            byline,
            year: object.is_regular().then(|| object.year().to_owned()),
        }
    }

    pub fn title_of(object: &Object) -> Text {
        match (&object.target, object.title.as_str()) {
            (Target::Library(id), "") => labels::library_name(*id),
            (Target::Collection(it), "") => {
                text!("library-unnamed-collection", key = it.to_string())
            }
            (_, "") => text!("library-untitled"),
            (_, title) => plain_title(title).into(),
        }
    }

    /// Such as "Ada Okafor et al. · 2021".
    pub fn citation(item: &Object) -> String {
        let names: Vec<_> =
            item.creator_names().iter().take(3).map(|name| Creator::byline(name)).collect();
        let authors = match names.as_slice() {
            [first, _, _, ..] => format!("{first} et al."),
            few if few.iter().all(|name| is_east_asian(name)) => few.join("、"),
            few => few.join(" & "),
        };
        let parts = [authors.as_str(), item.year()].into_iter().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" · ")
    }

    /// For a row that has no object.
    pub fn titled(title: impl Into<Text>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn item(&self) -> Option<&Ref> {
        self.target.as_ref()?.item()
    }
}

/// A title without the tags that Zotero draws as italics, subscripts and the like. A diff keeps them.
pub fn plain_title(title: &str) -> String {
    static STYLE: LazyLock<Regex> = LazyLock::new(|| {
        let spans = r#"<span (class="nocase"|style="font-variant: ?small-caps;?")>|</span>"#;
        Regex::new(&format!("</?(i|b|sub|sup)>|{spans}")).expect("a valid pattern")
    });
    if title.contains("</") { STYLE.replace_all(title, "").into() } else { title.to_owned() }
}
