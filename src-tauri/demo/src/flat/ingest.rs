//! `literature.ingest`: find a paper or create it, file it, and fetch its PDF.

use serde_json::{Map, Value, json};

use super::plan::Plan;
use super::{limit, refs, rules, shapes};
use crate::fault::Save;
use crate::js::{self, Thrown};
use crate::library::normalise::pattern;
use crate::library::schema;
use crate::zotero::Zotero;
use crate::{Collection, Creator, Item, MY_LIBRARY};

pub struct Paper {
    /// The item to create if nothing matches and no lookup answers.
    pub draft: Item,
    pub title: String,
    /// Those of `doi`, `arxiv`, `pmid` and `isbn` that were given.
    pub identifiers: Map<String, Value>,
    pub landing_url: String,
    pub pdf_url: String,
    /// Whether to attach a link to the landing page if there is no PDF.
    pub link_landing: bool,
}

pub fn regular_item(item_type: &str) -> Result<Item, Thrown> {
    let known = !schema::roles(item_type).is_empty();
    known.then(|| Item::new(item_type)).ok_or(format!("Invalid item type: {item_type}"))
}

fn without_doi_prefix(text: &str) -> String {
    pattern!(r"(?i)^(https?://(dx\.)?doi\.org/)?(doi:\s*)?").replace(text, "").into_owned()
}

fn comparable(text: &str) -> String {
    js::collapse_spaces(&without_doi_prefix(js::trim(text))).to_lowercase()
}

impl Paper {
    fn new(draft: Item, title: String, identifiers: &Value, input: &Value) -> Result<Self, Thrown> {
        let identifiers: Map<_, _> = ["doi", "arxiv", "pmid", "isbn"]
            .map(|name| (name, without_doi_prefix(&js::text(&identifiers[name], limit::SUMMARY))))
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| (name.to_owned(), value.into()))
            .collect();
        if title.is_empty() && identifiers.is_empty() {
            return Err("paper requires title or identifier".to_owned());
        }
        let landing_url = js::text(js::first(input, &["landingUrl", "url"]), 1_000);
        let pdf_url = js::text(&input["pdfUrl"], 1_000);
        let link_landing = input["attachLandingUrlOnMissingPdf"] == true && !landing_url.is_empty();
        let mut paper = Self { draft, title, identifiers, landing_url, pdf_url, link_landing };
        paper.fill_draft();
        Ok(paper)
    }

    /// Always a journal article, so an ISBN is lost. Names split at their last space.
    fn from_flat(input: &Value) -> Result<Self, Thrown> {
        let mut draft = Item::new("journalArticle")
            .with_field("date", &js::text(&input["year"], 40))
            .with_field("abstractNote", &js::text(&input["abstract"], limit::FIELD))
            .with_field("publicationTitle", &js::text(&input["venue"], 500));
        let listed = js::string(&input["authors"]);
        let split: Vec<Value> =
            pattern!(r"(?i);|\band\b|\n").split(&listed).map(Into::into).collect();
        let names = input["authors"].as_array().unwrap_or(&split).iter();
        let names =
            names.map(|name| js::text(name, limit::SUMMARY)).filter(|name| !name.is_empty());
        draft.creators.extend(names.take(50).map(|name| match name.rsplit_once(' ') {
            Some((first, last)) => Creator::author(Some(first), last),
            None => Creator::author(None, &name),
        }));
        Self::new(draft, js::text(&input["title"], 500), input, input)
    }

    /// The form after plugin 0.5.6, with a type, fields and creators. The two forms do not mix.
    pub fn from_typed(input: &Value) -> Result<Self, Thrown> {
        for member in ["itemType", "fields", "creators", "identifiers"] {
            input.get(member).ok_or(format!("paper.{member} is required"))?;
        }
        let mut draft = regular_item(&js::string(&input["itemType"]))?;
        for (name, value) in input["fields"].as_object().into_iter().flatten() {
            rules::require_field(&draft.item_type, name)?;
            draft.set_field(name, &js::text(value, limit::FIELD));
        }
        draft.creators = js::entries(&input["creators"]).iter().map(Creator::from_json).collect();
        if draft.creators.len() > 50 {
            return Err("paper.creators cannot exceed 50 entries".to_owned());
        }
        let title = draft.base_field("title").to_owned();
        Self::new(draft, title, &input["identifiers"], input)
    }

    fn identifier(&self, name: &str) -> &str {
        self.identifiers.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    fn fill_draft(&mut self) {
        let extra = [("arXiv", self.identifier("arxiv")), ("PMID", self.identifier("pmid"))];
        let extra = extra.iter().filter(|(_, id)| !id.is_empty());
        let extra: Vec<_> = extra.map(|(label, id)| format!("{label}: {id}")).collect();
        let fallback = self.identifiers.values().next().map(js::string).unwrap_or_default();
        let values = [
            ("title", self.title.clone()),
            ("title", fallback),
            ("DOI", self.identifier("doi").to_owned()),
            ("ISBN", self.identifier("isbn").to_owned()),
            ("url", self.landing_url.clone()),
            ("extra", extra.join("\n")),
        ];
        for (name, value) in values {
            let fits = rules::require_field(&self.draft.item_type, name).is_ok();
            if fits && self.draft.base_field(name).is_empty() {
                self.draft.set_field(name, &value);
            }
        }
    }

    /// Any one of these is enough: the title alone, or an id that is merely part of Extra.
    pub fn matches(&self, item: &Item) -> bool {
        let same =
            |ours: &str, theirs: &str| !ours.is_empty() && comparable(ours) == comparable(theirs);
        let extra = comparable(&js::cut(item.field("extra"), 2_000));
        let within = |ours: &str| !ours.is_empty() && extra.contains(&comparable(ours));
        same(self.identifier("doi"), item.field("DOI"))
            || same(self.identifier("isbn"), item.field("ISBN"))
            || within(self.identifier("arxiv"))
            || within(self.identifier("pmid"))
            || same(&self.landing_url, item.field("url"))
            || same(&self.title, &shapes::title(item))
    }

    /// A successful lookup replaces everything that was sent.
    pub fn new_item(&self, zotero: &Zotero, library_id: u64) -> Item {
        let record = self.identifiers.values().find_map(|id| zotero.web.records.get(id.as_str()?));
        Item { id: 0, key: String::new(), library_id, ..record.unwrap_or(&self.draft).clone() }
    }

    /// Attaches the PDF if one was named, even if the item has it already.
    pub fn attach_pdf(&self, zotero: &mut Zotero, parent: u64, save: Save) -> Attached {
        let title = if self.title.is_empty() { "Full Text" } else { &self.title };
        (!self.pdf_url.is_empty()).then(|| {
            let attachment = Item::child_of(zotero.item(parent)?, "attachment")
                .with_field("title", &format!("{title} PDF"));
            zotero.save(zotero.web.attach(attachment, &self.pdf_url)?, save)
        })
    }

    pub fn attach_landing(&self, zotero: &mut Zotero, parent: u64, save: Save) -> Attached {
        (self.link_landing && !has_pdf(zotero, parent)).then(|| {
            let link = Item::child_of(zotero.item(parent)?, "attachment")
                .with_field("title", "Landing page")
                .with_field("linkMode", "linked_url")
                .with_field("url", &self.landing_url);
            zotero.save(link, save)
        })
    }
}

/// The new attachment's id, or `None` if none was tried.
type Attached = Option<Result<u64, Thrown>>;

fn has_pdf(zotero: &Zotero, parent: u64) -> bool {
    let attachments = zotero.library.live_children(parent, "attachment");
    attachments.iter().any(|attachment| attachment.field("contentType") == "application/pdf")
}

/// The preview does not say whether the paper will be created or matched.
pub fn plan(zotero: &Zotero, input: &Value) -> Result<Plan, Thrown> {
    if input.get("papers").is_some() {
        return Err(
            "literature.ingest accepts a single paper field; papers is not supported".into()
        );
    }
    if !input["paper"].is_object() {
        return Err("paper must be an object".to_owned());
    }
    let parse = if zotero.dialect.is_early() { Paper::from_flat } else { Paper::from_typed };
    let paper = parse(&input["paper"])?;
    let named = Some(&input["collection"]).filter(|named| js::truthy(named));
    let collection = named.map(|named| refs::collection(zotero, named)).transpose()?;
    let with_pdf = if paper.pdf_url.is_empty() { "" } else { " with best-effort PDF attachment" };
    let plan = Plan::new(zotero, &[], format!("Ingest one paper{with_pdf}."))?
        .naming(collection.as_ref().map(|collection| shapes::collection(zotero, collection)));
    Ok(plan.then(move |zotero, save| {
        let outcome = ingest(zotero, &paper, collection.as_ref(), save).unwrap_or_else(|thrown| {
            json!({
                "status": "failed", "error": {"code": "paper_ingest_failed", "message": thrown},
                "attachmentStatus": if paper.pdf_url.is_empty() { "skipped" } else { "failed" },
            })
        });
        let head = json!({"index": 1, "title": paper.title, "identifiers": paper.identifiers});
        let items: Vec<_> = outcome.get("item").cloned().into_iter().collect();
        Ok(json!({"items": items, "ingest": js::merge(head, outcome)}))
    }))
}

/// Matches are sought in My Library alone, wherever the collection is.
fn ingest(
    zotero: &mut Zotero,
    paper: &Paper,
    collection: Option<&Collection>,
    save: Save,
) -> Result<Value, Thrown> {
    if let Some(first) = zotero.library.papers(MY_LIBRARY).next() {
        zotero.require_loaded(first)?;
    }
    let existing = zotero.library.papers(MY_LIBRARY).find(|item| paper.matches(item));
    let (id, status) = match existing.map(|item| item.id) {
        Some(id) => (id, "existing"),
        None => {
            let library_id = collection.map_or(MY_LIBRARY, |collection| collection.library_id);
            (zotero.save(paper.new_item(zotero, library_id), save)?, "created")
        }
    };
    if let Some(collection) = collection {
        // A failure to file the item goes unreported.
        let _ = rules::add_member(zotero, collection.id, id, save);
    }
    let mut pdf = match paper.attach_pdf(zotero, id, save) {
        None => json!({"attachmentStatus": "skipped"}),
        Some(Ok(pdf)) => json!({
            "attachmentStatus": "attached", "attachment": shapes::written_attachment(zotero, pdf)?,
        }),
        Some(Err(thrown)) => json!({
            "attachmentStatus": "failed",
            "error": {"code": "pdf_attachment_failed", "message": thrown},
        }),
    };
    if !zotero.dialect.is_early() {
        paper.attach_landing(zotero, id, save);
        pdf["hasPdfAttachment"] = has_pdf(zotero, id).into();
    }
    let item = shapes::summary_of_id(zotero, id)?;
    let title = if paper.title.is_empty() { item["title"].clone() } else { json!(paper.title) };
    Ok(js::merge(json!({"status": status, "title": title, "item": item}), pdf))
}
