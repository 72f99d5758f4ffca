//! Exports and bibliographies. Zotero's window stands still while it makes an export, so a long one
//! is asked for in pages, and put together as Zotero would have made it whole.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use carrel_common::{Error, Result};
use carrel_model::{Object, Ref};
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Bridge;
use crate::Wants;

const EXPORTED_AT_ONCE: usize = 200;
/// A style sorts, numbers and tells apart its entries all together, so it cannot be paged.
const MAX_IN_STYLE: usize = 1_000;

impl Bridge {
    pub(super) async fn cited(&self, items: &[Ref], format: &str) -> Result<String> {
        let join: fn(&[String], &[&Object]) -> Result<String> = match format {
            "bibtex" | "biblatex" => |pages, items| Ok(join_bibtex(pages, items)),
            "ris" => |pages, _| Ok(pages.concat()),
            "csljson" => |pages, _| join_arrays(pages),
            _ if items.len() > MAX_IN_STYLE => return Err(too_long_for_a_style(items.len())),
            _ => return self.cite_at_once(items, format).await,
        };
        if items.len() <= EXPORTED_AT_ONCE {
            return self.cite_at_once(items, format).await;
        }
        let read = self.snapshot(&Wants::items(items)).await?;
        let objects = items.iter().map(|item| read.object(&item.into()).map(|it| &**it));
        let mut objects = objects.collect::<Result<Vec<_>>>()?;
        // Zotero exports in this order, which decides who keeps a key that several would get.
        objects.sort_by_key(|it| it.id);
        objects.dedup_by(|one, other| one.target == other.target);
        let mut pages = Vec::new();
        for page in objects.chunks(EXPORTED_AT_ONCE) {
            let page: Vec<_> = page.iter().filter_map(|it| it.target.item().cloned()).collect();
            pages.push(self.cite_at_once(&page, format).await?);
        }
        join(&pages, &objects)
    }

    async fn cite_at_once(&self, items: &[Ref], format: &str) -> Result<String> {
        #[derive(Deserialize)]
        struct Cited {
            text: String,
        }
        let input = json!({"items": items, "format": format});
        self.ask("cite", &input).await.map(|Cited { text }| text)
    }
}

fn join_arrays(pages: &[String]) -> Result<String> {
    let mut records = Vec::<Value>::new();
    for page in pages.iter().filter(|page| !page.trim().is_empty()) {
        records.append(&mut serde_json::from_str(page).map_err(|_| super::client::garbled())?);
    }
    Ok(format!("{:#}", Value::Array(records)))
}

/// Zotero adds `-1`, `-2` and so on to a key that it has made before, counting anew on each page.
/// A key that the researcher chose stays as it is, since their documents cite it.
fn join_bibtex(pages: &[String], items: &[&Object]) -> String {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^(@\w+\{)(.*),$").expect("a valid pattern"));
    let chosen: HashSet<_> = items.iter().flat_map(|item| item.citation_keys()).collect();
    let (mut taken, mut repeats) = (HashSet::new(), HashMap::<String, usize>::new());
    let mut renumbered = Vec::new();
    for (page, items) in pages.iter().zip(items.chunks(EXPORTED_AT_ONCE)) {
        let (mut on_page, mut papers) = (HashSet::new(), items.iter().filter(|it| it.is_regular()));
        let page = OPENING.replace_all(page.trim_matches('\n'), |opening: &Captures| {
            let given = &opening[2];
            if papers.next().is_some_and(|paper| paper.citation_keys().any(|key| key == given)) {
                return opening[0].to_owned();
            }
            let numbered = given.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok());
            let stem = numbered.map(|(stem, _)| stem).filter(|stem| on_page.contains(*stem));
            let stem = stem.unwrap_or(given);
            on_page.insert(given.to_owned());
            let (mut key, number) = (stem.to_owned(), repeats.entry(stem.to_owned()).or_default());
            while chosen.contains(key.as_str()) || !taken.insert(key.clone()) {
                *number += 1;
                key = format!("{stem}-{number}");
            }
            format!("{}{key},", &opening[1])
        });
        renumbered.extend((!page.is_empty()).then(|| page.into_owned()));
    }
    format!("\n{}\n", renumbered.join("\n\n"))
}

fn too_long_for_a_style(papers: usize) -> Error {
    Error::invalid(
        "bibliography_too_long",
        format!("A bibliography in a style has {MAX_IN_STYLE} papers at most, not {papers}."),
        "Cite fewer at a time, or export them all as bibtex, biblatex, ris or csljson.",
    )
}
