//! An attachment's file, as bytes and as text.

use serde::Deserialize;
use serde_json::json;

use super::request::{self, Answer, Ref, Refusal};
use crate::http::Reply;
use crate::library::normalise;
use crate::zotero::Zotero;
use crate::{File, Item};

/// The text of each page, if the attachment has a file of a kind that has any.
pub fn pages(attachment: &Item) -> Option<Vec<String>> {
    let file = attachment.file.as_ref()?;
    let text = || String::from_utf8_lossy(file.bytes());
    match attachment.field("contentType") {
        "application/pdf" => Some(file.pdf_pages()),
        "text/html" => Some(vec![normalise::plain_text(&text())]),
        kind => kind.starts_with("text/").then(|| vec![text().into_owned()]),
    }
}

fn stored<'a>(zotero: &'a mut Zotero, reference: &Ref) -> Result<(&'a Item, &'a File), Refusal> {
    let item = reference.item(request::load(zotero, reference.library_id)?)?;
    let missing = || Refusal::not_found(format!("Item {} has no file", item.key));
    Ok((item, item.file.as_ref().ok_or_else(missing)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    item: Ref,
    pages: Option<Vec<std::num::NonZeroUsize>>,
}

pub fn text(zotero: &mut Zotero, wanted: Text) -> Answer {
    let (item, _) = stored(zotero, &wanted.item)?;
    let all = pages(item).ok_or_else(|| Refusal::bad_request("This kind of file has no text"))?;
    let asked =
        |page| wanted.pages.as_ref().is_none_or(|asked| asked.iter().any(|it| it.get() == page));
    let pages = (1..).zip(&all).filter(|(page, _)| asked(*page));
    let pages: Vec<_> = pages.map(|(page, text)| json!({"page": page, "text": text})).collect();
    Ok(json!({"pageCount": all.len(), "pages": pages}))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Download {
    item: Ref,
}

pub fn file(zotero: &mut Zotero, Download { item }: Download) -> Result<Reply, Refusal> {
    let headers = vec![("content-type", "application/octet-stream".to_owned())];
    Ok(Reply { status: 200, headers, body: stored(zotero, &item)?.1.bytes.clone() })
}
