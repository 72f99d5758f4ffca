//! A paper in the flat form that plugin 0.5.6 takes.

use carrel_common::{Text, text};
use carrel_model::{Creator, Paper, normalise::utf16_len};
use serde_json::{Value, json};

/// The plugin drops the rest.
const MAX_AUTHORS: usize = 50;

/// The plugin gets each name as one text, and takes its last word for the family name.
pub fn as_stored(creator: &Creator) -> Creator {
    let name = creator.full_name();
    let Some((first, last)) = name.rsplit_once(' ') else { return Creator::from_text(&name) };
    Creator {
        first_name: first.into(),
        last_name: last.into(),
        name: String::new(),
        ..creator.clone()
    }
}

/// The flat form, or what it would lose.
pub fn flat(paper: &Paper) -> Result<Value, Text> {
    if paper.item_type != "journalArticle" {
        return Err(text!("hosts-ingest-makes-journal-articles", kind = paper.item_type));
    }
    if paper.attach_landing_url_on_missing_pdf
        || paper.creators.iter().any(|creator| creator.creator_type != "author")
    {
        return Err(text!("hosts-ingest-creators-other-than"));
    }
    if paper.creators.len() > MAX_AUTHORS {
        return Err(text!("hosts-ingest-paper-more-than", n = MAX_AUTHORS));
    }
    let mut flat = json!(paper.identifiers);
    flat["authors"] = paper.creators.iter().map(Creator::full_name).collect();
    for (key, url) in [("landingUrl", &paper.landing_url), ("pdfUrl", &paper.pdf_url)] {
        if let Some(url) = url {
            flat[key] = json!(url);
        }
    }
    for (field, value) in &paper.fields {
        let (key, limit) =
            match (field.as_str(), Paper::FLAT_FIELDS.iter().find(|(name, ..)| name == field)) {
                (_, Some(&(_, key, limit))) => (key, limit),
                ("DOI", _) => ("doi", 300),
                ("url", _) => ("landingUrl", Paper::MAX_URL),
                _ => return Err(text!("hosts-ingest-field", field)),
            };
        if utf16_len(value) > limit {
            return Err(text!("hosts-ingest-more-than-characters", field, limit));
        }
        flat[key] = json!(value);
    }
    Ok(flat)
}
