//! The workflows that every demo host has installed.

use serde_json::json;

use super::{Job, Provider, Workflow};
use crate::{File, Item, Library, Payload, TagKind, js};

pub fn all() -> Vec<Workflow> {
    let report = Workflow::new("reading-report", "Reading report", Provider::Agent, |_, _| Ok(()));
    vec![
        Workflow::new("mark-checked", "Mark as checked", Provider::PassThrough, add_tags)
            .with_option("tags", Some("checked")),
        Workflow::new("paper-digest", "Paper digest", Provider::Agent, write_digest)
            .with_option("language", Some("en")),
        Workflow::new("suggest-tags", "Suggest tags", Provider::AskingAgent, add_tags),
        Workflow { reports: true, ..report }.with_option("title", None),
        Workflow::new("translate-pdf", "Translate PDF", Provider::FailingAgent, write_digest),
    ]
}

fn paper(library: &Library, job: &Job) -> Result<Item, String> {
    let item = job.item.and_then(|id| library.by_id(id)).filter(|item| item.is_regular());
    item.cloned().ok_or("the selected item is not a paper".to_owned())
}

/// Tags come, separated by commas, from a handoff's result, the user's reply or the options.
fn add_tags(library: &mut Library, job: &Job) -> Result<(), String> {
    let paper = paper(library, job)?;
    let list = js::string(js::first(&job.result, &["tags", "reply"]));
    let list = js::text_or(&json!(list), &js::string(&job.options["tags"]));
    for tag in list.split(',').map(js::trim).filter(|tag| !tag.is_empty()) {
        library.add_tag(paper.library_id, &paper.key, tag, TagKind::Manual);
    }
    Ok(())
}

/// A handoff brings its own `markdown`. The demo's agent only repeats the abstract.
fn write_digest(library: &mut Library, job: &Job) -> Result<(), String> {
    let paper = paper(library, job)?;
    let markdown = match job.result["markdown"].as_str() {
        Some(markdown) => markdown.to_owned(),
        None if job.result.is_null() => {
            js::text_or(&json!(paper.field("abstractNote")), &paper.display_title())
        }
        None => return Err("the result has no markdown".to_owned()),
    };
    let html = format!(
        "<div data-schema-version=\"9\"><h1>Digest</h1>\n<p>{}</p>\n</div>",
        html_escape::encode_text(&markdown)
    );
    let note = library.add(Item::child_of(&paper, "note").with_note(&html));
    let image = Item::child_of(note, "attachment").with_embedded_image(File::png(&markdown));
    let payload = Payload {
        payload_type: "digest-markdown".to_owned(),
        note_kind: "digest".to_owned(),
        format: "markdown".to_owned(),
        value: markdown.into(),
    };
    library.add(Item { payload: Some(payload), ..image });
    Ok(())
}
