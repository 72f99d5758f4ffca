//! Which papers lack a PDF, its Markdown, or the plugin's analysis notes.

use serde_json::{Map, Value, json};

use super::lists::Filters;
use super::shapes;
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::zotero::Zotero;
use crate::{Item, paging};

const CHECKS: [&str; 3] = ["pdf", "markdown", "analysis"];
const ANALYSIS_PARTS: [(&str, &str); 3] = [
    ("digest", "digest-markdown"),
    ("references", "references-json"),
    ("citation-analysis", "citation-analysis-json"),
];

/// Whether the check passes, and what that rests on.
fn examine(zotero: &Zotero, paper: &Item, check: &str) -> (bool, Value) {
    if check == "analysis" {
        let types = zotero.library.payload_types(paper);
        let lacking = ANALYSIS_PARTS.iter().filter(|(_, payload)| !types.contains(payload));
        let lacking: Vec<_> = lacking.map(|(part, _)| part).collect();
        return (lacking.is_empty(), json!({"missingParts": lacking}));
    }
    let suffix = if check == "pdf" { ".pdf" } else { ".md" };
    let attachments = zotero.library.live_children(paper.id, "attachment");
    let mut names = attachments.iter().map(|attachment| attachment.field("filename"));
    let found = names.find(|name| name.to_lowercase().ends_with(suffix));
    (found.is_some(), js::defined(json!({"present": found.is_some(), "filename": found})))
}

fn row(zotero: &Zotero, paper: &Item, checks: &[&str]) -> Result<Value, Thrown> {
    let (mut readiness, mut evidence, mut missing) = (Map::new(), Map::new(), Vec::new());
    for check in CHECKS {
        let (present, proof) = examine(zotero, paper, check);
        readiness.insert(check.to_owned(), json!(if present { "present" } else { "missing" }));
        evidence.insert(check.to_owned(), proof);
        missing.extend((!present && checks.contains(&check)).then_some(check));
    }
    let more = json!({"readiness": readiness, "missing": missing, "evidence": evidence});
    Ok(js::merge(shapes::list_row(zotero, paper)?, more))
}

pub fn audit(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let asked = js::string(&input["checks"]);
    let checks: Vec<_> =
        CHECKS.into_iter().filter(|c| asked.is_empty() || asked.contains(c)).collect();
    let flag = js::string(js::first(input, &["missingOnly", "missing_only"]));
    let missing_only = matches!(flag.as_str(), "true" | "1");
    let filters = Filters::parse(zotero, input)?;
    let mut papers = filters.by_id(zotero)?;
    papers.retain(|paper| {
        !missing_only || checks.iter().any(|check| !examine(zotero, paper, check).0)
    });
    let head = json!({
        "schema": "zotero.library.readiness_audit.v1", "generatedAt": js::now(), "checks": checks,
        "missingOnly": missing_only, "totalScanned": papers.len(), "filters": filters.echo(zotero),
    });
    let page = paging::items(zotero, input, papers)?
        .under("items", |paper| row(zotero, paper, &checks))?;
    Ok(js::merge(head, page))
}
