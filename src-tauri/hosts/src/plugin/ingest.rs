//! Says before approval what an ingest is likely to do. Before v2-B, the host's preview does not.

use carrel_common::{Result, catalog::Dialect};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::{Caution, Means, Proposal, Slot, write};
use crate::{
    bridge::{Bridge, Paper, Ref},
    words::quote,
    zotero::USER_LIBRARY,
};

/// A search misses identifiers, so they take a scan, and a longer one would stall Zotero.
const MAX_SCANNED_PAGES: usize = 30;

pub async fn forecast(bridge: &Bridge, means: Means, proposal: &mut Proposal) -> Result<()> {
    let scan = OnceCell::new();
    for id in 0..proposal.rows.len() {
        let Slot::Ingest { paper, .. } = proposal.rows[id].slot.clone() else { continue };
        let newest = means.dialect == Dialect::V2B;
        let mut cautions = vec![if newest {
            by_dry_run(bridge, proposal, id).await?
        } else if let Some(title) = match_by_title(bridge, &paper).await? {
            matches(&title, "title")
        } else if identifiers(&paper).is_empty() {
            Caution::note("No item has this title, so Zotero is likely to create one.")
        } else {
            scan.get_or_try_init(|| Scan::run(bridge)).await?.forecast(&paper)
        }];
        if let Some(url) = &paper.pdf_url {
            cautions.push(Caution::warning(format!("Zotero will download {url}")));
        }
        if !newest && paper.identifiers.keys().any(|name| name == "pmid" || name == "arxiv") {
            cautions.push(Caution::note("Zotero also takes any item whose Extra contains the PMID or arXiv id for a match, which Carrel cannot check."));
        }
        if means.dialect == Dialect::V1Early && !paper.identifiers.is_empty() {
            cautions.push(Caution::note("Zotero looks the identifier up online. If it finds a record, that replaces the details shown here."));
        }
        proposal.row_mut(id).cautions = cautions;
    }
    Ok(())
}

/// Only v2-B's dry run says whether it would match.
async fn by_dry_run(bridge: &Bridge, proposal: &Proposal, id: usize) -> Result<Caution> {
    let preview = bridge.preview(&write(proposal, &[id], None)?.spell(Dialect::V2B)?).await?;
    Ok(match Ref::of(&preview["plan"]["target"]["itemRef"]) {
        Some(item) => matches(&bridge.item(&(&item).into()).await?.title, "title or identifier"),
        None => Caution::note("Zotero finds no item like it, and would create one."),
    })
}

fn matches(title: &str, by: &str) -> Caution {
    Caution::warning(format!(
        "Zotero is likely to take the existing item {} for this paper, by its {by}. That item keeps its fields, and gains the collection and the PDF.",
        quote(title)
    ))
}

/// The host's own loose comparison.
fn comparable(text: &str) -> String {
    let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = text.split_once("doi.org/").map_or(text.as_str(), |(_, doi)| doi);
    bare.trim_start_matches("doi:").trim().to_owned()
}

async fn match_by_title(bridge: &Bridge, paper: &Paper) -> Result<Option<String>> {
    let Some(title) = paper.fields.get("title") else { return Ok(None) };
    let found = bridge.search(USER_LIBRARY, &format!("{title:.200}")).await?;
    Ok(found
        .into_iter()
        .map(|item| item.title)
        .find(|other| comparable(other) == comparable(title)))
}

/// The paper's values by the name that a snapshot gives them.
fn identifiers(paper: &Paper) -> Vec<(&'static str, &String)> {
    let doi = paper.identifiers.get("doi").or(paper.fields.get("DOI"));
    let all = [
        ("DOI", doi),
        ("ISBN", paper.identifiers.get("isbn")),
        ("url", paper.landing_url.as_ref()),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

struct Scan {
    items: Vec<Value>,
    complete: bool,
}

impl Scan {
    async fn run(bridge: &Bridge) -> Result<Self> {
        let limit = if bridge.link().await?.dialect == Dialect::V1Early { 200 } else { 100 };
        let (mut items, mut input) = (Vec::new(), json!({"limit": limit}));
        for _ in 0..MAX_SCANNED_PAGES {
            let Ok(mut page) = bridge.read("library.sync_snapshot", &input).await else { break };
            items.append(page["items"].as_array_mut().unwrap_or(&mut Vec::new()));
            if page["hasMore"] != true {
                return Ok(Self { items, complete: true });
            }
            input["cursor"] = page["nextCursor"].take();
        }
        Ok(Self { items, complete: false })
    }

    fn forecast(&self, paper: &Paper) -> Caution {
        for (name, value) in identifiers(paper) {
            let same = |item: &&Value| {
                item[name].as_str().is_some_and(|other| comparable(other) == comparable(value))
            };
            if let Some(item) = self.items.iter().find(same) {
                return matches(item["title"].as_str().unwrap_or_default(), name);
            }
        }
        Caution::note(if self.complete {
            "No item has this title or identifier, so Zotero is likely to create one."
        } else {
            "No item has this title. Not every item could be checked for the identifier, so Zotero may still find a match."
        })
    }
}
