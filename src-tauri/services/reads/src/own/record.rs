//! An item as a line, as some of its fields, or whole.

use carrel_hosts::{Wants, needs_bridge};
use carrel_model::{Dates, Object, Property, Reading, Ref, Snapshot, USER_LIBRARY, plain_title};
use carrel_prose::markdown;
use serde_json::{Map, Value, json};

use super::fields::{self, Names};
use crate::{ask::Ask, fit};

const TITLE_SHOWN: usize = 200;
/// What a list in one call of the plugin leaves out.
const COSTLY: [&str; 3] = ["collections", "note", "deleted"];

pub struct Shape {
    /// All of them, where there are none.
    pub fields: Vec<String>,
    html: bool,
    has_bridge: bool,
    /// Some value that was asked for is one that the host hides.
    met_hidden: bool,
}

impl Shape {
    pub fn of(ask: &Ask, problems: &mut Vec<String>) -> Self {
        let mut fields = Vec::new();
        if !ask.list("fields").is_empty() {
            let names = Names::of_values(ask.host.schema());
            fields.extend(ask.words("fields").filter_map(|it| names.spell("fields", it, problems)));
        }
        let html = ask.text("format") == Some("html");
        Self { fields, html, has_bridge: ask.has_bridge(), met_hidden: false }
    }

    pub fn wants<'a>(&self, items: impl IntoIterator<Item = &'a Ref>) -> Wants {
        let is_costly =
            self.fields.is_empty() || self.fields.iter().any(|it| COSTLY.contains(&&**it));
        if is_costly && !self.has_bridge { Wants::families(items) } else { Wants::items(items) }
    }

    pub fn record(&mut self, ask: &Ask, item: &Object) -> Map<String, Value> {
        let mut record = identity(ask, item.target.library_id(), item.target.key());
        if self.fields.is_empty() {
            self.met_hidden |= !item.complete.fields && item.is_regular();
            record.extend(self.whole(item));
        }
        let mut whole = None;
        for name in &self.fields {
            let value = match name.as_str() {
                "key" => continue,
                "libraryId" => json!(item.target.library_id()),
                "citation" => json!(citation(item)),
                "year" => json!(item.year()),
                "citationKey" if item.complete.fields => {
                    json!(item.citation_keys().next().unwrap_or_default())
                }
                "title" if item.field("title").is_empty() && !item.is_regular() => {
                    json!(item.title)
                }
                _ => whole.get_or_insert_with(|| self.whole(item)).remove(name).unwrap_or_else(
                    || {
                        let reading = fields::reading(item, name);
                        self.met_hidden |= *reading == Reading::Unreadable && !item.complete.fields;
                        json!(reading.as_str())
                    },
                ),
            };
            if value != "" {
                record.insert(name.clone(), value);
            }
        }
        let cut = item.values.iter().filter(|(_, reading)| matches!(reading, Reading::Cut(_)));
        let cut = cut.filter_map(|(property, _)| property.api_key(&item.target));
        let cut: Vec<_> = cut.filter(|name| record.contains_key(*name)).collect();
        if !cut.is_empty() {
            self.met_hidden = true;
            record.insert("possiblyCut".into(), json!(cut));
        }
        record
    }

    fn whole(&self, item: &Object) -> Map<String, Value> {
        let mut data = item.to_api(Dates::Typed);
        for (property, reading) in &item.values {
            if let (Reading::Cut(text), Property::Field { .. } | Property::Note) =
                (reading, property)
            {
                data.extend(property.api_key(&item.target).map(|name| (name.into(), json!(text))));
            }
        }
        if let Some(Value::String(note)) = data.get_mut("note").filter(|_| !self.html) {
            *note = markdown::from_html(note);
        }
        if item.is_regular() {
            let names = || item.names.iter().map(|name| json!({"name": name})).collect();
            data.entry("creators").or_insert_with(names);
        }
        let lists = [
            ("tags", json!([]), item.complete.tags),
            ("collections", json!([]), item.complete.collections && item.parent().is_none()),
            ("relations", json!({}), item.complete.relations),
        ];
        for (name, empty, _) in lists.into_iter().filter(|(.., is_known)| *is_known) {
            data.entry(name).or_insert(empty);
        }
        data
    }

    /// Says in the answer what the host kept from its records.
    pub fn explain(&self, data: &mut Value) {
        if self.met_hidden {
            let what = "show every value whole, such as Extra, long notes and creators' roles";
            fit::remark(data, needs_bridge(what.into()).to_string());
        }
    }
}

/// A bare key means My Library, unless the input names another library.
pub fn identity(ask: &Ask, library: u32, key: &str) -> Map<String, Value> {
    let is_implied = library == USER_LIBRARY && ask.library() == USER_LIBRARY;
    let library = (!is_implied).then(|| ("libraryId".to_owned(), json!(library)));
    [("key".to_owned(), json!(key))].into_iter().chain(library).collect()
}

/// The top-level item that a text or some annotations are from, however the input named it.
pub fn source(ask: &Ask, read: &Snapshot, item: &Ref) -> Value {
    let top = read.lineage(&item.into()).last();
    top.map_or(Value::Null, |top| {
        let mut source = identity(ask, item.library_id, top.target.key());
        source.insert("title".into(), json!(format!("{:.TITLE_SHOWN$}", plain_title(&top.title))));
        source.into()
    })
}

/// Such as "Okafor et al. 2021. Soil carbon".
pub fn citation(item: &Object) -> String {
    let title = plain_title(&item.title);
    let more = if title.chars().nth(TITLE_SHOWN).is_some() { "…" } else { "" };
    let head = match item.is_regular() {
        true => format!("{} {}", byline(item), item.year()),
        false => format!("[{}]", item.item_type()),
    };
    let stop = if item.is_regular() && !head.trim().is_empty() && !head.trim().ends_with('.') {
        "."
    } else {
        ""
    };
    format!("{}{stop} {title:.TITLE_SHOWN$}{more}", head.trim()).trim().to_owned()
}

pub fn byline(item: &Object) -> String {
    let known = item.get(&Property::Creators).known().map_or(&[][..], |it| it.as_creators());
    let family = known
        .iter()
        .map(|it| if it.last_name.is_empty() { it.full_name() } else { it.last_name.clone() });
    match family.chain(item.names.iter().cloned()).take(3).collect::<Vec<_>>().as_slice() {
        [first, _, _] => format!("{first} et al."),
        few => few.join(" & "),
    }
}
