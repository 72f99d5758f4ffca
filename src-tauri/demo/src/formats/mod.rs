//! Stands in for Zotero's translators and its citation engine.

mod apa;
mod bibtex;
mod csl;
mod names;
mod ris;

use serde_json::{Value, json};

use crate::library::{normalise, schema};
use crate::{Creator, Item, Library, TagKind, js};

/// A record that has been read and not saved.
pub struct Entry {
    pub item: Item,
    notes: Vec<String>,
}

/// The format's name and the entries.
pub fn parse(text: &str) -> Result<(&'static str, Vec<Entry>), String> {
    let text = js::trim(text);
    if let Some(entries) = csl::read(text) {
        Ok(("csljson", entries))
    } else if bibtex::recognises(text) {
        Ok(("bibtex", bibtex::read(text)))
    } else if ris::recognises(text) {
        Ok(("ris", ris::read(text)))
    } else {
        Err("The text is not BibTeX, RIS or CSL JSON".to_owned())
    }
}

/// `None` for a format or style that is not here.
pub fn cite(library: &Library, papers: &[&Item], format: &str) -> Option<String> {
    Some(match format {
        "bibtex" | "biblatex" => bibtex::write(papers, format == "biblatex"),
        "ris" => papers.iter().map(|paper| ris::write(paper)).collect(),
        "csljson" if papers.is_empty() => String::new(),
        "csljson" => {
            let record =
                |paper: &&Item| csl::write(paper, library.item_uri(paper.library_id, &paper.key));
            format!("{:#}", papers.iter().map(record).collect::<Value>())
        }
        "apa" => apa::write(papers),
        _ => return None,
    })
}

impl Entry {
    pub fn of(item: Item) -> Self {
        Self { item, notes: Vec::new() }
    }

    pub fn json(&self) -> Value {
        let data = js::merge(self.item.content(), json!({"collections": [], "relations": {}}));
        json!({"data": data, "notes": self.notes})
    }

    /// Sets a field by its base name. What the type has no field for goes to Extra.
    fn put(&mut self, base: &str, value: &str) {
        if schema::own_name(&self.item.item_type, base).is_some() {
            self.item.set_field(base, value);
        } else if !value.is_empty() {
            let words = normalise::pattern!("([a-z])([A-Z])").replace_all(base, "$1 $2");
            self.add_to_extra(&format!("{}{}: {value}", words[..1].to_uppercase(), &words[1..]));
        }
    }

    fn add_to_extra(&mut self, line: &str) {
        self.item.set_field("extra", &format!("{}\n{line}", self.item.field("extra")));
    }

    /// A role that the type lacks becomes its usual one.
    fn add_creator(&mut self, role: &str, first_name: Option<&str>, last_name: &str) {
        let roles = schema::roles(&self.item.item_type);
        let role = if roles.contains(&role) { role } else { roles[0] }.to_owned();
        let first_name = first_name.map(normalise::text);
        let creator = Creator { role, first_name, last_name: normalise::text(last_name) };
        self.item.creators.extend(Some(creator).filter(|it| !it.display().is_empty()));
    }

    fn add_tags<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        for name in names.map(normalise::text).filter(|name| !name.is_empty()) {
            self.item.tags.insert(&name, TagKind::Manual);
        }
    }

    fn add_note(&mut self, text: &str) {
        self.notes.push(format!("<p>{}</p>", html_escape::encode_text(text)));
    }
}

/// The creators in a role. `author` stands for the type's usual one.
fn creators<'a>(paper: &'a Item, role: &str) -> Vec<&'a Creator> {
    let usual = schema::roles(&paper.item_type).first().filter(|_| role == "author");
    let role = usual.copied().unwrap_or(role);
    paper.creators.iter().filter(|creator| creator.role == role).collect()
}

/// The year, month and day of a paper, as far as they are known.
fn date_parts(paper: &Item) -> Vec<u32> {
    let stored = paper.stored_field("date");
    let parts = stored.get(..10).unwrap_or_default().split('-');
    parts.map_while(|part| part.parse().ok().filter(|number| *number > 0)).collect()
}

/// Such as `2020` or `2020-03-04`.
fn iso_date(parts: &[u32]) -> String {
    parts.iter().map(|part| format!("{part:02}")).collect::<Vec<_>>().join("-")
}
