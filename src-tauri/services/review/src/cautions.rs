//! What a researcher could overlook in a row. These follow from its values, so they follow an edit too.

use std::collections::HashSet;

use carrel_common::{
    api::{Reading, RowStatus},
    catalog::Dialect,
};

use super::{Card, Caution, Means, Row, Slot, undo_obstacle};
use crate::{
    diff::note,
    words::{count, list},
};

/// `means` is `None` while the host has not been reached.
pub fn cautions(card: &Card, row: &Row, means: Option<Means>) -> Vec<Caution> {
    let mut all = row.cautions.clone();
    if matches!(row.status, RowStatus::Unchanged | RowStatus::Blocked) {
        return all;
    }
    if row.was.is_some() && row.status == RowStatus::Open {
        all.push(Caution::warning(
            "This was changed in Zotero meanwhile. That edit stays unless you tick the row.",
        ));
    }
    match (&row.before, &row.slot) {
        (_, Slot::ExtraLine) => {}
        (Reading::Cut(_) | Reading::Unreadable, _) if row.status != RowStatus::Open => {}
        (Reading::Cut(_), _) => all.push(Caution::warning("Zotero's Bridge shows only the first part of the old value. The rest would be overwritten unseen.")),
        (Reading::Unreadable, Slot::Tag { .. } | Slot::Membership { .. } | Slot::Trash) => {
            all.push(Caution::warning("Zotero's Bridge does not show whether this is so already."));
        }
        (Reading::Unreadable, _) => all.push(Caution::warning("Zotero's Bridge cannot read the old value. Whatever is there would be overwritten unseen.")),
        (Reading::Known(old), Slot::Field { name }) => all.extend(about_text(name, old, row.value())),
        (Reading::Known(old), Slot::Note) => all.extend(about_note(old, row.value())),
        (Reading::Known(_), _) => {}
    }
    if matches!(row.slot, Slot::Note | Slot::NewNote) && note::hides_content(row.value()) {
        all.push(Caution::warning("The HTML has a script, a comment or remote content that is not shown here. Zotero would store it."));
    }
    if let Some(means) = means.filter(|_| row.status == RowStatus::Open) {
        all.extend(
            undo_obstacle(card, row, means)
                .map(|why| Caution::note(format!("Cannot be undone: {why}."))),
        );
        let links_uploads = matches!(means.dialect, Dialect::V1Late | Dialect::V2A);
        if links_uploads && matches!(row.slot, Slot::NewAttachment { .. }) {
            all.push(Caution::note("This plugin may link to its temporary copy rather than store the file. Keep the original."));
        }
        if matches!(row.slot, Slot::Tag { .. })
            && row.value().is_empty()
            && !means.together(&row.slot)
        {
            all.push(Caution::note(
                "If this tag is automatic, an undo brings it back as a manual one.",
            ));
        }
    }
    all
}

fn about_text(field: &str, old: &str, new: &str) -> Option<Caution> {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let garbled = |text: &str| text.contains("??") || text.contains('\u{fffd}');
    let kept: HashSet<_> = new.lines().collect();
    let lost_lines = old.lines().filter(|line| !kept.contains(line)).count();
    if garbled(new) && !garbled(old) {
        Some(Caution::warning(
            "The new text has replacement marks where characters may have been lost in a wrong encoding.",
        ))
    } else if squeezed(old) == squeezed(new) {
        Some(Caution::note("Only the spacing differs."))
    } else if old.to_lowercase() == new.to_lowercase() {
        Some(Caution::note("Only upper and lower case differ."))
    } else if field == "extra" && lost_lines > 0 {
        Some(Caution::warning(format!(
            "Removes or changes {} of Extra, where other tools keep their data.",
            count(lost_lines, "line")
        )))
    } else {
        None
    }
}

fn about_note(old: &str, new: &str) -> Vec<Caution> {
    let mut all = Vec::new();
    let losses = note::losses(old, new);
    if !losses.is_empty() {
        all.push(Caution::warning(format!("The note loses {}.", list(&losses))));
    }
    if note::drops_stored_image(old, new) {
        all.push(Caution::warning(
            "Zotero deletes an image for good once its note no longer shows it.",
        ));
    }
    let (old_text, new_text) = (note::text(old), note::text(new));
    if old_text.split_whitespace().eq(new_text.split_whitespace()) {
        all.push(Caution::note("The words stay the same. Only the formatting changes."));
    } else if note::is_rewrite(&old_text, &new_text) {
        all.push(Caution::warning("This rewrites the note, and much of its text is dropped."));
    }
    if Slot::Note.accept(old).is_err() && !old.is_empty() {
        all.push(Caution::warning("The old note is longer than Zotero's Bridge can write back."));
    }
    all
}
