//! Says before approval what an ingest is likely to do. Before v2-B, the host's preview does not.

use carrel_common::{Result, Text, api::RowStatus, catalog::Dialect, text};
use carrel_model::{
    Caution, Edit, Flag, Paper, Proposal, Ref, Snapshot, USER_LIBRARY, likeness, words::shorten,
};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::{Plugin, flat_paper::as_stored, plan::write};

/// A search misses identifiers, so they take a scan, and a longer one would stall Zotero.
const MAX_SCANNED_PAGES: usize = 30;

pub async fn forecast(plugin: &Plugin, dialect: Dialect, proposal: &mut Proposal) -> Result<()> {
    let scan = OnceCell::new();
    for id in proposal.ids_where(|row| row.status == RowStatus::Open) {
        let Edit::Ingest { mut paper, collection } = proposal.rows[id].edit.clone() else {
            continue;
        };
        let newest = dialect == Dialect::V2B;
        let alike = title_like(plugin, &paper).await?;
        let mut cautions = vec![if newest {
            by_dry_run(plugin, proposal, id).await?
        } else if let Some(title) =
            alike.as_ref().filter(|it| comparable(it) == comparable(paper.name()))
        {
            matches(title, text!("ingest-by-title"))
        } else if identifiers(&paper).is_empty() {
            Caution::note(text!("ingest-no-item-title-so"))
        } else {
            scan.get_or_try_init(|| Scan::run(plugin)).await?.forecast(&paper)
        }];
        // The host would not take it for the same paper, and so would make a second one.
        if let (Some(title), None) = (&alike, cautions[0].flag) {
            let text = text!("hosts-likely-duplicate-which-zotero", title = shorten(title));
            cautions[0] = Caution::warning(Flag::LikelyDuplicate, text);
            proposal.row_mut(id).ticked = false;
        }
        let stored: Vec<_> = paper.creators.iter().map(as_stored).collect();
        if dialect == Dialect::V1Early && stored != paper.creators {
            let text = text!("hosts-plugin-takes-last-word");
            cautions.push(Caution::warning(Flag::SideEffect, text));
            paper.creators = stored;
            proposal.row_mut(id).edit = Edit::Ingest { paper: paper.clone(), collection };
        }
        if let Some(url) = &paper.pdf_url {
            cautions.push(Caution::warning(
                Flag::SideEffect,
                text!("ingest-zotero-will-download", url),
            ));
        }
        if !newest && paper.identifiers.keys().any(|name| name == "pmid" || name == "arxiv") {
            cautions.push(Caution::note(text!("ingest-zotero-also-takes-any")));
        }
        if dialect == Dialect::V1Early && !paper.identifiers.is_empty() {
            cautions.push(Caution::note(text!("ingest-zotero-looks-identifier-up")));
        }
        proposal.row_mut(id).cautions = cautions;
    }
    Ok(())
}

/// Only v2-B's dry run says whether it would match.
async fn by_dry_run(plugin: &Plugin, proposal: &Proposal, id: usize) -> Result<Caution> {
    let preview = plugin
        .preview(&write(proposal, &[id], &Snapshot::default(), None)?.spell(Dialect::V2B)?)
        .await?;
    Ok(match Ref::of(&preview["plan"]["target"]["itemRef"]) {
        Some(item) => matches(
            &plugin.item(&(&item).into()).await?.object.title,
            text!("ingest-title-identifier"),
        ),
        None => Caution::note(text!("ingest-zotero-finds-no-item")),
    })
}

fn matches(title: &str, by: Text) -> Caution {
    Caution::warning(
        Flag::LikelyDuplicate,
        text!("ingest-zotero-likely-take-existing", title = shorten(title), by),
    )
}

/// The host's own loose comparison.
fn comparable(text: &str) -> String {
    let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = text.split_once("doi.org/").map_or(text.as_str(), |(_, doi)| doi);
    bare.trim_start_matches("doi:").trim().to_owned()
}

/// A title in the library that differs at most in case, accents and punctuation.
async fn title_like(plugin: &Plugin, paper: &Paper) -> Result<Option<String>> {
    let Some(title) = paper.fields.get("title") else { return Ok(None) };
    // The host looks for one piece of text, so it gets the longest that has no punctuation.
    let pieces = title.split(|c: char| !c.is_alphanumeric() && c != ' ').map(str::trim);
    let piece = pieces.max_by_key(|it| it.len()).filter(|it| !it.is_empty()).unwrap_or(title);
    let found = plugin.search(USER_LIBRARY, &format!("{piece:.200}")).await?;
    let alike = found
        .into_iter()
        .map(|item| item.object.title)
        .filter(|other| likeness::title(other) == likeness::title(title));
    Ok(alike.min_by_key(|other| comparable(other) != comparable(title)))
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
    async fn run(plugin: &Plugin) -> Result<Self> {
        let limit = if plugin.link().await?.dialect == Dialect::V1Early { 200 } else { 100 };
        let (mut items, mut input) = (Vec::new(), json!({"limit": limit}));
        for _ in 0..MAX_SCANNED_PAGES {
            let Ok(mut page) = plugin.read("library.sync_snapshot", &input).await else { break };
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
                return matches(item["title"].as_str().unwrap_or_default(), name.into());
            }
        }
        Caution::note(if self.complete {
            text!("hosts-no-item-title-identifier")
        } else {
            text!("ingest-no-item-title-not")
        })
    }
}
