//! A paper to ingest. Plugin 0.5.6 takes a flat form, later hosts a typed one.

use std::collections::BTreeMap;

use carrel_common::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Creator, normalise};

const IDENTIFIERS: [&str; 4] = ["doi", "arxiv", "pmid", "isbn"];
const MAX_CREATORS: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, default)]
pub struct Paper {
    pub item_type: String,
    pub fields: BTreeMap<String, String>,
    pub creators: Vec<Creator>,
    pub identifiers: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landing_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pdf_url: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub attach_landing_url_on_missing_pdf: bool,
}

impl Paper {
    /// The flat form's name for each field that it carries, and the length at which it cuts the value.
    pub const FLAT_FIELDS: [(&str, &str, usize); 4] = [
        ("title", "title", 500),
        ("date", "year", 40),
        ("abstractNote", "abstract", 4_000),
        ("publicationTitle", "venue", 500),
    ];
    pub const MAX_URL: usize = 1_000;

    pub fn parse(paper: &Value) -> Result<Self> {
        let typed = ["itemType", "fields", "creators", "identifiers"]
            .iter()
            .any(|key| paper.get(key).is_some());
        let mut paper =
            if typed { Self::from_typed(paper.clone()) } else { Self::from_flat(paper) }?;
        if paper.item_type.is_empty() {
            paper.item_type = "journalArticle".to_owned();
        }
        for (name, value) in &mut paper.fields {
            *value = normalise::field(name, value);
        }
        if let Some(name) =
            paper.identifiers.keys().find(|name| !IDENTIFIERS.contains(&name.as_str()))
        {
            return Err(invalid(format!("{name:.60} is not one of {}", IDENTIFIERS.join(", "))));
        }
        if paper.name().is_empty() {
            return Err(invalid("it needs a title or an identifier".to_owned()));
        }
        if paper.creators.len() > MAX_CREATORS {
            return Err(invalid(format!("Zotero's Bridge keeps {MAX_CREATORS} creators at most")));
        }
        for url in [&paper.landing_url, &paper.pdf_url].into_iter().flatten() {
            if !url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
                || url.len() > Self::MAX_URL
            {
                return Err(invalid(format!(
                    "a URL must be http or https, of {} characters at most",
                    Self::MAX_URL
                )));
            }
        }
        Ok(paper)
    }

    fn from_typed(mut typed: Value) -> Result<Self> {
        let creators = typed.as_object_mut().and_then(|parts| parts.shift_remove("creators"));
        for part in ["fields", "identifiers"] {
            let values = typed.get_mut(part).and_then(Value::as_object_mut).into_iter().flatten();
            for (_, number) in values.filter(|(_, value)| value.is_number()) {
                *number = number.to_string().into();
            }
        }
        let paper = Self::deserialize(typed)
            .map_err(|cause| invalid(format!("{:.200}", cause.to_string())))?;
        Ok(Self { creators: Creator::parse_list(&creators.unwrap_or(json!([])))?, ..paper })
    }

    fn from_flat(flat: &Value) -> Result<Self> {
        let mut paper = Self::default();
        for (key, value) in
            flat.as_object().ok_or_else(|| invalid("it must be an object".to_owned()))?
        {
            let text = match value {
                Value::Null => continue,
                Value::String(text) if text.trim().is_empty() => continue,
                Value::String(text) => text.trim().to_owned(),
                Value::Number(number) => number.to_string(),
                Value::Array(names) if key == "authors" && names.iter().all(Value::is_string) => {
                    paper.creators =
                        names.iter().filter_map(Value::as_str).map(Creator::from_text).collect();
                    continue;
                }
                _ => return Err(invalid(format!("{key:.60} must be text"))),
            };
            match (key.as_str(), Self::FLAT_FIELDS.iter().find(|(_, flat, _)| flat == key)) {
                (_, Some((field, ..))) => drop(paper.fields.insert((*field).to_owned(), text)),
                ("authors", _) => {
                    paper.creators = text
                        .split([';', '\n'])
                        .flat_map(|part| part.split(" and "))
                        .map(Creator::from_text)
                        .collect()
                }
                ("landingUrl" | "url", _) => paper.landing_url = Some(text),
                ("pdfUrl", _) => paper.pdf_url = Some(text),
                (name, _) if IDENTIFIERS.contains(&name) => {
                    drop(paper.identifiers.insert(key.clone(), text))
                }
                _ => return Err(invalid(format!("{key:.60} is not a part of a paper"))),
            }
        }
        // A list that ends in its separator has one name fewer.
        paper.creators.retain(|creator| !creator.full_name().is_empty());
        Ok(paper)
    }

    /// The title, or else an identifier.
    pub fn name(&self) -> &str {
        self.fields
            .get("title")
            .into_iter()
            .chain(self.identifiers.values())
            .find(|text| !text.is_empty())
            .map_or("", String::as_str)
    }
}

fn invalid(why: String) -> Error {
    Error::invalid(
        "invalid_paper",
        format!("The paper cannot be ingested: {why}."),
        r#"Write {"title": "…", "authors": ["Ada Okafor"], "year": "2024", "doi": "10.5555/x"}."#,
    )
}
