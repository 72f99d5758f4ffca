//! Laying new values over an object's data. Each is the whole value of its key, nothing else
//! changes, and a result that Zotero could not store is refused.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use serde_json::{Map, Value};

use super::data::{RELATED, is_blank};
use super::normalise::{self, pattern};
use super::{Collection, Creator, Item, Library, TagKind, Tags, schema};
use crate::js;

type Data = Map<String, Value>;
type Checked<T> = Result<T, String>;

fn text<'a>(name: &str, value: &'a Value) -> Checked<&'a str> {
    value.as_str().or(is_blank(value).then_some("")).ok_or_else(|| format!("{name} must be text"))
}

fn list<'a>(name: &str, value: &'a Value) -> Checked<&'a [Value]> {
    let fits = value.is_array() || is_blank(value);
    fits.then(|| js::entries(value)).ok_or_else(|| format!("{name} must be a list"))
}

fn flag(name: &str, value: &Value) -> Checked<bool> {
    let flag = value.as_bool().or(is_blank(value).then_some(false));
    flag.ok_or_else(|| format!("{name} must be true or false"))
}

fn require(holds: bool, otherwise: &str) -> Checked<()> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

fn name(what: &str, value: &Value) -> Checked<String> {
    let name = normalise::text(text(what, value)?);
    require(!name.is_empty(), &format!("{what} cannot be empty"))?;
    Ok(name)
}

fn color(value: &str) -> Checked<String> {
    let valid = pattern!("^#[0-9A-Fa-f]{6}$").is_match(value);
    valid.then(|| value.to_lowercase()).ok_or_else(|| format!("Invalid color '{value}'"))
}

fn tags(value: &Value) -> Checked<Tags> {
    let mut tags = Tags::default();
    for tag in list("tags", value)? {
        let kind = if tag["type"] == 1 { TagKind::Automatic } else { TagKind::Manual };
        tags.insert(&name("A tag", &tag["tag"])?, kind);
    }
    Ok(tags)
}

fn creator(json: &Value) -> Checked<Creator> {
    require(json["creatorType"].is_string(), "A creator needs a creatorType")?;
    let creator = Creator::from_json(json);
    require(!creator.display().is_empty(), "A creator needs a name")?;
    Ok(creator)
}

impl Library {
    /// Saves `item` with `set` laid over it. An item without an id is created.
    pub(crate) fn overlay_item(&mut self, mut item: Item, set: &Data) -> Checked<()> {
        if let Some(value) = set.get("itemType") {
            retype(&mut item, text("itemType", value)?)?;
        }
        // What is cleared goes first, since a value may move to another name for its base field.
        let (cleared, given): (Vec<_>, Vec<_>) = set.iter().partition(|(_, value)| is_blank(value));
        for (name, value) in cleared.into_iter().chain(given) {
            self.set_property(&mut item, name, value)?;
        }
        self.check(&item)?;
        if item.id == 0 {
            self.add(item);
        } else if self.by_id(item.id) != Some(&item) {
            self.replace(item);
        }
        Ok(())
    }

    fn set_property(&self, item: &mut Item, name: &str, value: &Value) -> Checked<()> {
        let (library_id, kind) = (item.library_id, item.item_type.as_str());
        match name {
            "itemType" => {}
            "creators" => {
                item.creators = list(name, value)?.iter().map(creator).collect::<Checked<_>>()?
            }
            "tags" => item.tags = tags(value)?,
            "collections" => {
                let ids =
                    list(name, value)?.iter().map(|key| self.find_collection(library_id, key));
                item.collections = ids.collect::<Checked<_>>()?;
            }
            "relations" => self.set_relations(item, value)?,
            "parentItem" if is_blank(value) => item.parent = None,
            "parentItem" => {
                let key = text(name, value)?;
                let parent = self.item(library_id, key);
                item.parent =
                    Some(parent.ok_or_else(|| format!("Parent item {key} not found"))?.id);
            }
            "deleted" => item.trashed = flag(name, value)?,
            "note" if matches!(kind, "note" | "attachment") => {
                item.note = normalise::note(text(name, value)?)
            }
            "dateAdded" => {
                let time = normalise::time(text(name, value)?);
                let time = time.ok_or_else(|| format!("Invalid dateAdded {value}"))?;
                item.date_added = None;
                item.date_added = (item.added_at() != time).then_some(time);
            }
            "annotationComment" if kind == "annotation" => item.set_field(name, text(name, value)?),
            "annotationColor" if kind == "annotation" => {
                item.set_field(name, &color(text(name, value)?)?)
            }
            "filename" if kind == "attachment" && item.id == 0 => {
                let forbidden = pattern!(r#"[/\\?*:|"<>]"#);
                let allowed = forbidden.replace_all(text(name, value)?, "");
                item.set_field(name, allowed.strip_prefix('.').unwrap_or(&allowed));
            }
            "linkMode" | "contentType" if kind == "attachment" && item.id == 0 => {
                item.set_field(name, text(name, value)?);
            }
            _ if schema::is_field(name) => set_field(item, name, text(name, value)?)?,
            _ => return Err(format!("'{name}' cannot be set on this {kind}")),
        }
        Ok(())
    }

    fn set_relations(&self, item: &mut Item, value: &Value) -> Checked<()> {
        let mut relations: BTreeMap<String, BTreeSet<String>> = match value {
            _ if is_blank(value) => BTreeMap::new(),
            _ => serde_json::from_value(value.clone())
                .map_err(|_| "relations must have a list of URIs for each predicate")?,
        };
        let well_formed = |predicate: &String| pattern!("^[a-z]+:[A-Za-z]+$").is_match(predicate);
        require(relations.keys().all(well_formed), "Invalid relation predicate")?;
        let home = self.item_uri(item.library_id, "");
        let related = relations.entry(RELATED.to_owned()).or_default();
        let related = related.extract_if(.., |uri| uri.starts_with(&home));
        item.related = related.map(|uri| uri[home.len()..].to_owned()).collect();
        relations.retain(|_, uris| !uris.is_empty());
        item.relations = relations;
        Ok(())
    }

    fn find_collection(&self, library_id: u64, key: &Value) -> Checked<u64> {
        let found = self.collection(library_id, text("A collection's key", key)?);
        found.map(|collection| collection.id).ok_or_else(|| format!("Collection {key} not found"))
    }

    fn check(&self, item: &Item) -> Checked<()> {
        let kind = item.item_type.as_str();
        require(!kind.is_empty(), "A new item needs an itemType")?;
        let lacks = |name: &&String| {
            schema::is_field(name) && !schema::fields(kind).contains(&name.as_str())
        };
        if let Some(name) = item.fields.keys().find(lacks) {
            return Err(format!("'{name}' is not a valid field for type '{kind}'"));
        }
        let roles = schema::roles(kind);
        if let Some(creator) = item.creators.iter().find(|it| !roles.contains(&it.role.as_str())) {
            return Err(format!("Invalid creator type '{}' for type {kind}", creator.role));
        }
        let parent = self.parent(item);
        let fits = match kind {
            "annotation" => parent.is_some_and(Item::is_stored_file),
            _ if item.field("linkMode") == "embedded_image" => parent.is_some_and(Item::is_note),
            _ => parent.is_none_or(|parent| parent.is_regular() && !item.is_regular()),
        };
        require(fits, &format!("This {kind} cannot have that parent"))?;
        require(
            parent.is_none() || item.collections.is_empty(),
            "A child item cannot be in a collection",
        )?;
        let source = match (kind, item.field("linkMode")) {
            _ if item.id != 0 => true,
            ("attachment", "imported_file") => {
                item.file.is_some() && !item.field("filename").is_empty()
            }
            ("attachment", mode) => {
                mode == "linked_url" && item.file.is_none() && item.field("filename").is_empty()
            }
            _ => item.file.is_none(),
        };
        require(
            source,
            "Only a new attachment takes a file, and it needs one with a name or a link",
        )
    }

    /// Saves a collection with `set` laid over it, and creates it if its key is free.
    pub(crate) fn overlay_collection(
        &mut self,
        library_id: u64,
        key: &str,
        set: &Data,
    ) -> Checked<()> {
        let stored = self.collection(library_id, key).cloned();
        let mut collection =
            stored.unwrap_or_else(|| self.add_collection(library_id, key, "", None).clone());
        for (property, value) in set {
            match property.as_str() {
                "name" => collection.name = name("A collection's name", value)?,
                "parentCollection" if is_blank(value) => collection.parent = None,
                "parentCollection" => {
                    collection.parent = Some(self.find_collection(library_id, value)?)
                }
                "deleted" => collection.trashed = flag(property, value)?,
                _ => return Err(format!("'{property}' cannot be set on a collection")),
            }
        }
        require(!collection.name.is_empty(), "A new collection needs a name")?;
        self.collections.insert(collection.id, collection);
        Ok(())
    }

    pub(crate) fn is_inside_itself(&self, collection: &Collection) -> bool {
        self.ancestors(collection)
            .take(self.collections.len())
            .any(|above| above.id == collection.id)
    }

    /// From a collection's parent up to the top.
    pub(crate) fn ancestors(&self, collection: &Collection) -> impl Iterator<Item = &Collection> {
        let parent = |below: &Collection| self.collection_by_id(below.parent?);
        iter::successors(parent(collection), move |below| parent(below))
    }

    pub(crate) fn overlay_shelf(&mut self, library_id: u64, set: &Data) -> Checked<()> {
        let shelf = self.shelves.get_mut(&library_id).ok_or("Library not found")?;
        for (property, value) in set {
            require(property == "tagColors", &format!("'{property}' cannot be set on a library"))?;
            let pair = |tag: &Value| {
                let given = text("color", &tag["color"])?;
                color(given).and(Ok((name("A tag", &tag["name"])?, given.to_owned())))
            };
            shelf.tag_colors = list(property, value)?.iter().map(pair).collect::<Checked<_>>()?;
            let names: BTreeSet<_> = shelf.tag_colors.iter().map(|(name, _)| name).collect();
            require(names.len() == shelf.tag_colors.len(), "A tag can have only one colour")?;
        }
        Ok(())
    }
}

/// Only a regular item changes type, and no field moves when it does.
fn retype(item: &mut Item, to: &str) -> Checked<()> {
    let regular = |kind: &str| !schema::roles(kind).is_empty();
    let allowed = match item.id {
        0 => regular(to) || matches!(to, "note" | "attachment"),
        _ => to == item.item_type || (regular(to) && item.is_regular()),
    };
    require(allowed, &format!("Invalid item type '{to}'"))?;
    item.item_type = to.to_owned();
    Ok(())
}

/// Unlike Zotero's own setter, this takes no base name and ignores no value.
fn set_field(item: &mut Item, name: &str, value: &str) -> Checked<()> {
    let base = schema::base_name(name);
    if schema::fields(&item.item_type).contains(&name) {
        require(normalise::field(base, value).is_some(), &format!("Invalid {name} '{value}'"))?;
        item.set_field(name, value);
    } else if !value.is_empty() {
        return Err(format!("'{name}' is not a valid field for type '{}'", item.item_type));
    } else if item.fields.remove(name).is_some() {
        item.stored_days.remove(base);
    }
    Ok(())
}
