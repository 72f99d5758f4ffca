//! What `library.find` decides from the items' own values: `where` and `sort`.

use carrel_common::Result;
use carrel_hosts::{Sort, Wants, needs_bridge};
use carrel_model::{Object, Ref, schema};
use serde_json::Value;

use super::{
    fields::{Names, comparable},
    fold::fold,
};
use crate::ask::Ask;

/// Beside the schema's fields.
const COMPARED: [&str; 11] = [
    "year",
    "creators",
    "tags",
    "itemType",
    "dateAdded",
    "dateModified",
    "filename",
    "contentType",
    "annotationText",
    "annotationComment",
    "annotationColor",
];
const READ_AT_ONCE: usize = 5_000;

#[derive(Default)]
pub struct Conditions {
    tests: Vec<(String, Test)>,
    /// A field, and whether it descends.
    sort: Option<(String, bool)>,
}

enum Test {
    Contains(String),
    /// Either end can be empty. Both are included.
    Between(String, String),
}

impl Conditions {
    pub fn of(ask: &Ask, problems: &mut Vec<String>) -> Self {
        let (given, sort) = (ask.input["where"].as_object(), ask.text("sort"));
        let mut conditions = Self::default();
        if given.is_none() && sort.is_none() {
            return conditions;
        }
        let names = Names::with(ask.host.schema(), COMPARED);
        for (name, value) in given.into_iter().flatten() {
            let Some(name) = names.spell("where", name, problems) else { continue };
            match Test::parse(&name, value) {
                Some(test) => conditions.tests.push((name, test)),
                None => problems.push(format!(
                    "where.{name} must be some text, or for a date a range such as \"2019..2021-06\"."
                )),
            }
        }
        conditions.sort = sort.and_then(|sort| {
            Some((
                names.spell("sort", sort.trim_start_matches('-'), problems)?,
                sort.starts_with('-'),
            ))
        });
        conditions
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty() && self.sort.is_none()
    }

    pub fn sorts(&self) -> bool {
        self.sort.is_some()
    }

    /// Gives up a sort that Carrel Bridge can do, which spares reading every hit.
    pub fn hand_over_sort(&mut self) -> Option<Sort> {
        let (field, descends) = self.sort.as_ref()?;
        Sort::by(field, *descends).inspect(|_| self.sort = None)
    }

    pub async fn apply(&self, ask: &Ask<'_>, items: Vec<Ref>) -> Result<Vec<Ref>> {
        if self.is_empty() {
            return Ok(items);
        }
        let value = |item: &Object, name: &str| {
            let value = comparable(item, name).or((!item.is_regular()).then(String::new));
            value.map(|it| fold(&it)).ok_or_else(|| needs_bridge(format!("compare {name}").into()))
        };
        let mut kept = Vec::new();
        for batch in items.chunks(READ_AT_ONCE) {
            let read = ask.host.read(&Wants::items(batch)).await?;
            'items: for reference in batch {
                let Some(item) = read.find(&reference.into()) else { continue };
                for (name, test) in &self.tests {
                    if !test.passes(&value(item, name)?) {
                        continue 'items;
                    }
                }
                let rank = self.sort.as_ref().map(|(name, _)| value(item, name)).transpose()?;
                kept.push((rank.unwrap_or_default(), reference.clone()));
            }
        }
        if let Some((_, descends)) = self.sort {
            kept.sort_by(|a, b| a.0.cmp(&b.0));
            if descends {
                kept.reverse();
            }
            kept.sort_by_key(|(rank, _)| rank.is_empty());
        }
        Ok(kept.into_iter().map(|(_, item)| item).collect())
    }
}

impl Test {
    fn parse(name: &str, value: &Value) -> Option<Self> {
        let text = value.as_str().map(fold).or(value.as_u64().map(|it| it.to_string()));
        let text = text.filter(|text| !text.is_empty())?;
        if !schema::is_date(name)
            && !["year", "dateAdded", "dateModified", "accessDate"].contains(&name)
        {
            return Some(Self::Contains(text));
        }
        let (from, to) = text.split_once("..").unwrap_or((&text, &text));
        let is_date = |end: &str| {
            let shape: String =
                end.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
            matches!(&*shape, "" | "0000")
                || (name != "year" && matches!(&*shape, "0000-00" | "0000-00-00"))
        };
        let (from, to) = (from.trim(), to.trim());
        (is_date(from) && is_date(to)).then(|| Self::Between(from.into(), to.into()))
    }

    fn passes(&self, value: &str) -> bool {
        match self {
            Self::Contains(text) => value.contains(text),
            Self::Between(from, to) => {
                let is_dated =
                    value.starts_with(|c: char| c.is_ascii_digit()) && !value.starts_with("0000");
                is_dated
                    && value >= from.as_str()
                    && value.get(..to.len()).unwrap_or(value) <= to.as_str()
            }
        }
    }
}
