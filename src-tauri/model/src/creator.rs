//! An author, editor or other creator, in the shape of Zotero's API JSON.

use carrel_common::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::normalise;

const CREATOR_PARTS: [&str; 4] = ["creatorType", "firstName", "lastName", "name"];

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Creator {
    #[serde(default = "author")]
    pub creator_type: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub first_name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub last_name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
}

fn author() -> String {
    "author".to_owned()
}

impl Creator {
    /// Reads "Jane Smith" and "Smith, Jane" alike. A single word is a name in one field.
    pub fn from_text(text: &str) -> Self {
        let text = text.trim();
        let parts =
            text.split_once(',').map(|(last, first)| (first, last)).or(text.rsplit_once(' '));
        let (first, last, name) =
            parts.map_or(("", "", text), |(first, last)| (first.trim(), last.trim(), ""));
        Self {
            creator_type: author(),
            first_name: first.into(),
            last_name: last.into(),
            name: name.into(),
        }
    }

    pub fn parse_list(list: &Value) -> Result<Vec<Self>> {
        let example =
            r#"Write [{"creatorType": "author", "firstName": "Ada", "lastName": "Okafor"}]."#;
        let refuse = |why: String| {
            Error::invalid(
                "invalid_creators",
                format!("The creators cannot be read: {why}."),
                example,
            )
        };
        let list = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
        // A misspelt `firstname` would otherwise be dropped without a word.
        let mut parts = list.iter().filter_map(Value::as_object).flat_map(|creator| creator.keys());
        if let Some(part) = parts.find(|part| !CREATOR_PARTS.contains(&part.as_str())) {
            return Err(refuse(format!("{part:.60} is not one of {}", CREATOR_PARTS.join(", "))));
        }
        let creators: serde_json::Result<Vec<_>> = list.iter().map(Self::deserialize).collect();
        let mut creators =
            creators.map_err(|cause| refuse(format!("{:.200}", cause.to_string())))?;
        for creator in &mut creators {
            for part in [&mut creator.first_name, &mut creator.last_name, &mut creator.name] {
                *part = normalise::name(part);
            }
            if creator.name.is_empty()
                == (creator.first_name.is_empty() && creator.last_name.is_empty())
            {
                return Err(refuse(
                    "each needs either a name, or a firstName and lastName".to_owned(),
                ));
            }
        }
        Ok(creators)
    }

    pub fn full_name(&self) -> String {
        format!("{}{} {}", self.name, self.first_name, self.last_name).trim().to_owned()
    }

    /// As a byline has it. Chinese, Japanese and Korean names never put the given name first.
    pub fn byline(full_name: &str) -> String {
        match full_name.split_once(' ') {
            Some((given, family)) if is_east_asian(given) && is_east_asian(family) => {
                format!("{family}{given}")
            }
            _ => full_name.to_owned(),
        }
    }

    /// "Family, Given", or a name in one field.
    pub fn listed_name(&self) -> String {
        let parts = [&self.name, &self.last_name, &self.first_name].map(String::as_str);
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }
}

pub(crate) fn is_east_asian(name: &str) -> bool {
    name.chars().all(|c| matches!(c, '々' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}'))
}
