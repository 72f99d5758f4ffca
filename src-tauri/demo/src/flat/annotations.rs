//! Highlights and comments on an item's PDFs.

use serde_json::{Value, json};

use super::{limit, refs};
use crate::http::Failure;
use crate::js::{self, Thrown};
use crate::state::handles::Offer;
use crate::zotero::Zotero;
use crate::{File, Item, files, paging};

fn rows(zotero: &Zotero, input: &Value) -> Result<Vec<Value>, Thrown> {
    let target = refs::item(zotero, refs::of_read(input))?;
    let row = |annotation: &Item| {
        let text = |name| js::cut(annotation.field(name), limit::FIELD);
        json!({
            "id": annotation.id, "key": annotation.key, "libraryId": annotation.library_id,
            "parentItemId": annotation.parent,
            "parentItemKey": zotero.library.parent(annotation).map(|parent| &parent.key),
            "type": text("annotationType"), "text": text("annotationText"),
            "comment": text("annotationComment"), "color": text("annotationColor"),
            "pageLabel": text("annotationPageLabel"), "sortIndex": text("annotationSortIndex"),
        })
    };
    Ok(zotero.library.annotations(target.item()).into_iter().map(row).collect())
}

pub fn list(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    paging::rows(zotero, "annotations", input, rows(zotero, input)?)
}

fn markdown(row: &Value) -> String {
    let [page, text, comment] = ["pageLabel", "text", "comment"].map(|name| js::string(&row[name]));
    let quote = if text.is_empty() { text } else { format!("> {text}\n\n") };
    format!("## Page {page}\n\n{quote}{comment}\n\n")
}

/// The export is a file to download.
pub fn export(zotero: &mut Zotero, input: &Value) -> Result<Value, Failure> {
    let rows = rows(zotero, input)?;
    let (format, name, content_type, text) = match input["format"] == "json" {
        true => ("json", "annotations.json", "application/json", js::stringify(&json!(rows))),
        false => {
            ("markdown", "annotations.md", "text/markdown", rows.iter().map(markdown).collect())
        }
    };
    let file =
        files::register(zotero, Offer::new("bridge-export", name, content_type, File::new(text)));
    Ok(
        json!({"format": format, "count": rows.len(), "delivery": {"mode": "bridge-download", "file": file}}),
    )
}
