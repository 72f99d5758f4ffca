//! Finding items. All conditions must hold, and text matches whatever its case.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::contents;
use super::objects::{self, Wanted};
use super::request::{self, Answer, Ref, Refusal};
use crate::library::{normalise, schema};
use crate::zotero::Zotero;
use crate::{Creator, Item, Library};

/// What `missing` takes besides the names of fields.
const PARTS: [&str; 6] = ["creators", "tags", "collections", "notes", "attachments", "pdf"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Search {
    library_id: u64,
    #[serde(default)]
    text: String,
    /// One phrase.
    #[serde(default)]
    fulltext: String,
    #[serde(default)]
    tags: Vec<String>,
    #[serde(default)]
    any_tag: Vec<String>,
    collection: Option<String>,
    item_type: Option<String>,
    #[serde(default)]
    missing: Vec<String>,
    field: Option<Field>,
    #[serde(default)]
    trashed: Value,
    #[serde(default)]
    children: bool,
    sort: Option<Sort>,
    #[serde(default)]
    offset: usize,
    limit: Option<usize>,
    #[serde(default)]
    objects: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    name: String,
    contains: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sort {
    by: Rank,
    #[serde(default)]
    descending: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Rank {
    DateAdded,
    DateModified,
    Relevance,
}

pub fn search(zotero: &mut Zotero, search: Search) -> Answer {
    let library = request::load(zotero, search.library_id)?;
    search.check()?;
    let collection =
        search.collection.clone().map(|key| Ref { library_id: search.library_id, key });
    let collection = collection.map(|named| named.collection(library)).transpose()?;
    let own = || library.items().filter(|item| item.library_id == search.library_id);
    let having = |parts: Vec<&str>, texts: fn(&Item) -> Vec<String>| {
        let parts: Vec<_> = parts.into_iter().map(fold).filter(|part| !part.is_empty()).collect();
        let holds = |item: &&Item| {
            let text = fold(&texts(item).join("\n"));
            parts.iter().all(|part| text.contains(part))
        };
        let found =
            own().filter(|item| search.trashed_too() || !library.is_discarded(item)).filter(holds);
        let shown = found.map(|item| if search.children { item } else { library.top_level(item) });
        (!parts.is_empty()).then(|| shown.map(|item| item.id).collect::<BTreeSet<_>>())
    };
    let by_words =
        [having(words(&search.text), metadata), having(vec![&search.fulltext], full_text)];
    let mut found: Vec<_> = own()
        .filter(|item| by_words.iter().flatten().all(|ids| ids.contains(&item.id)))
        .filter(|item| collection.is_none_or(|found| item.collections.contains(&found.id)))
        .filter(|item| search.admits(library, item))
        .collect();
    if let Some(Sort { by, descending }) = &search.sort {
        found.sort_by_cached_key(|item| match by {
            Rank::DateAdded => (item.added_at().as_second(), item.id),
            Rank::DateModified => (library.modified_at(item).as_second(), item.id),
            Rank::Relevance => {
                ((!fold(item.base_field("title")).contains(&fold(&search.text))).into(), item.id)
            }
        });
        if *descending {
            found.reverse();
        }
    }
    let page = found.iter().skip(search.offset).take(search.limit.unwrap_or(usize::MAX));
    let (total, keys) = (found.len(), page.map(|item| item.key.clone()).collect::<Vec<_>>());
    let named = keys.iter().map(|key| Ref { library_id: search.library_id, key: key.clone() });
    let mut answer = match search.objects {
        true => objects::objects(zotero, Wanted::of_items(named))?,
        false => json!({}),
    };
    (answer["total"], answer["keys"]) = (total.into(), keys.into());
    Ok(answer)
}

impl Search {
    fn check(&self) -> Result<(), Refusal> {
        if self.objects {
            request::require_few(self.limit.unwrap_or(usize::MAX))?;
        }
        let fields = self.missing.iter().filter(|name| !PARTS.contains(&name.as_str()));
        let mut fields = fields.chain(self.field.iter().map(|field| &field.name));
        if let Some(name) = fields.find(|name| !schema::is_field(name)) {
            return Err(Refusal::bad_request(format!("There is no field {name}")));
        }
        if let Some(name) =
            self.item_type.as_deref().filter(|it| !schema::item_types().contains(it))
        {
            return Err(Refusal::bad_request(format!("There is no item type {name}")));
        }
        let known = self.trashed.is_null() || self.trashed.is_boolean() || self.trashed == "any";
        known.then_some(()).ok_or_else(|| Refusal::bad_request("trashed is true, false or \"any\""))
    }

    fn trashed_too(&self) -> bool {
        self.trashed == true || self.trashed == "any"
    }

    fn admits(&self, library: &Library, item: &Item) -> bool {
        let has_tag = |name: &String| item.tags.kind(name).is_some();
        let contains =
            |field: &Field| fold(item.base_field(&field.name)).contains(&fold(&field.contains));
        (self.children || item.parent.is_none())
            && (self.trashed == "any" || library.is_discarded(item) == self.trashed_too())
            && self.item_type.as_ref().is_none_or(|kind| item.item_type == *kind)
            && self.tags.iter().all(has_tag)
            && (self.any_tag.is_empty() || self.any_tag.iter().any(has_tag))
            && self.field.as_ref().is_none_or(contains)
            && self.missing.iter().all(|name| lacks(library, item, name))
    }
}

/// What is in double quotes counts as one word.
fn words(text: &str) -> Vec<&str> {
    let words = normalise::pattern!(r#""[^"]*"|\S+"#).find_iter(text);
    words.map(|word| word.as_str().trim_matches('"')).collect()
}

fn fold(text: &str) -> String {
    normalise::text(text).to_lowercase()
}

fn lacks(library: &Library, item: &Item, name: &str) -> bool {
    let children = |kind| library.live_children(item.id, kind);
    match name {
        "creators" => item.creators.is_empty(),
        "tags" => item.tags.names().next().is_none(),
        "collections" => library.live_collections(item).next().is_none(),
        "notes" => children("note").is_empty(),
        "attachments" => children("attachment").is_empty(),
        "pdf" => !item.is_pdf() && !children("attachment").into_iter().any(Item::is_pdf),
        _ => item.base_field(name).is_empty(),
    }
}

/// What the quick search "All Fields & Tags" looks at.
fn metadata(item: &Item) -> Vec<String> {
    let fields = item.fields.iter().filter(|(name, _)| schema::is_field(name));
    let mut texts: Vec<_> = fields.map(|(_, value)| value.clone()).collect();
    texts.extend(item.creators.iter().map(Creator::display));
    texts.extend(item.tags.names().map(str::to_owned));
    texts.extend(written(item));
    texts
}

fn full_text(item: &Item) -> Vec<String> {
    contents::pages(item).into_iter().flatten().chain(written(item)).collect()
}

/// The text of a note or an annotation.
fn written(item: &Item) -> [String; 3] {
    let field = |name| item.field(name).to_owned();
    [normalise::plain_text(&item.note), field("annotationText"), field("annotationComment")]
}
