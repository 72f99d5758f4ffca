//! What a researcher could overlook in a row. These follow from its values, so they follow an edit too.

use std::{
    hash::BuildHasher,
    sync::{Arc, LazyLock, OnceLock},
};

use carrel_common::{Text, api::RowStatus, text};
use carrel_flags::{ChangeKind, is_garbled, kind_of};
use carrel_hosts::Host;
use carrel_model::{Card, Caution, CautionLevel, Edit, Flag, Property, Reading, Row, words::list};
use carrel_prose::diff::note::{self, Loss};
use indexmap::IndexMap;
use parking_lot::Mutex;

use crate::rows::undo_obstacle;

const NOTES_KEPT: usize = 4_096;

/// `host` is `None` while it has not been reached.
pub fn cautions(card: &Card, row: &Row, host: Option<&dyn Host>) -> Vec<Caution> {
    let mut all = of_values(row);
    if is_moot(row) {
        return all;
    }
    if let Some(host) = host.filter(|_| row.status == RowStatus::Open) {
        all.extend(undo_obstacle(card, row, Some(host)).map(Caution::note));
        all.extend(host.side_effects(row));
    }
    if all.iter().all(|it| it.flag.is_none()) {
        all.splice(0..0, reassurance(card, row).map(Caution::note));
    }
    all
}

/// Of the same cautions, without the work of wording those that have none.
pub fn flags(row: &Row, host: Option<&dyn Host>) -> Vec<Flag> {
    let host = host.filter(|_| row.status == RowStatus::Open);
    let all =
        of_values(row).into_iter().chain(host.into_iter().flat_map(|it| it.side_effects(row)));
    all.filter_map(|it| it.flag).collect()
}

/// Those that its agent hears of.
pub(crate) fn warnings(row: &Row) -> Vec<Caution> {
    of_values(row).into_iter().filter(|it| it.level == CautionLevel::Warning).collect()
}

fn is_moot(row: &Row) -> bool {
    matches!(row.status, RowStatus::Unchanged | RowStatus::Blocked)
}

fn of_values(row: &Row) -> Vec<Caution> {
    let mut all = row.cautions.clone();
    if is_moot(row) {
        return all;
    }
    let (is_open, (property, value)) = (row.status == RowStatus::Open, row.edit.shown());
    if row.was.is_some() && is_open {
        all.push(Caution::warning(
            Flag::ChangedMeanwhile,
            text!("caution-changed-zotero-meanwhile-edit"),
        ));
    }
    let unseen = |text| Caution::warning(Flag::OverwritesUnseen, text);
    match (&row.before, &property) {
        (_, Property::ExtraLine { .. }) => {}
        _ if !matches!(row.edit, Edit::Set { .. }) => {}
        (Reading::Cut(_) | Reading::Unreadable, _) if !is_open => {}
        (Reading::Cut(_), _) => all.push(unseen(text!("caution-zotero-bridge-shows-only"))),
        (
            Reading::Unreadable,
            Property::Tag { .. } | Property::Collection { .. } | Property::Trash,
        ) => {
            all.push(unseen(text!("caution-zotero-bridge-does-not")));
        }
        (Reading::Unreadable, _) => all.push(unseen(text!("caution-zotero-bridge-cannot-read"))),
        (Reading::Known(old), Property::Field { .. })
            if is_garbled(value.as_str()) && !is_garbled(old.as_str()) =>
        {
            all.insert(
                0,
                Caution::warning(Flag::Garbled, text!("caution-new-text-replacement-marks")),
            )
        }
        (Reading::Known(old), Property::Note) => {
            all.extend(about_note(old.as_str(), value.as_str()))
        }
        (Reading::Known(_), _) => {}
    }
    if property == Property::Note && note::hides_content(value.as_str()) {
        all.push(Caution::warning(
            Flag::HiddenContent,
            text!("caution-html-script-comment-remote"),
        ));
    }
    all
}

/// What lets the researcher pass over a row, and so must not stand beside a warning.
fn reassurance(card: &Card, row: &Row) -> Option<Text> {
    let (old, new) = (row.before.as_str(), row.edit.shown().1);
    match kind_of(card, row) {
        ChangeKind::Case => Some(text!("caution-only-upper-lower-case")),
        ChangeKind::Spacing => Some(text!("caution-only-spacing-differs")),
        ChangeKind::Note => {
            let (old, new) = (note::text(old), note::text(new.as_str()));
            let is_same = old.split_whitespace().eq(new.split_whitespace());
            is_same.then(|| text!("caution-words-stay-same-only"))
        }
        _ => None,
    }
}

/// Two long notes take tens of milliseconds to compare, and each report and view asks again.
fn about_note(old: &str, new: &str) -> Vec<Caution> {
    type Known = IndexMap<u64, Arc<OnceLock<Vec<Caution>>>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let found = {
        let mut known = KNOWN.lock();
        if known.len() == NOTES_KEPT {
            known.drain(..NOTES_KEPT / 2);
        }
        let key = known.hasher().hash_one((old, new));
        known.entry(key).or_default().clone()
    };
    found.get_or_init(|| compare_notes(old, new)).clone()
}

fn compare_notes(old: &str, new: &str) -> Vec<Caution> {
    let mut all = Vec::new();
    let in_words = |(loss, n): (Loss, usize)| match loss {
        Loss::Table => text!("thing-table", n),
        Loss::Image => text!("thing-image", n),
        Loss::Citation => text!("thing-citation", n),
        Loss::Link => text!("thing-link", n),
    };
    let losses: Vec<_> = note::losses(old, new).into_iter().map(in_words).collect();
    if !losses.is_empty() {
        all.push(Caution::warning(
            Flag::LosesContent,
            text!("caution-note-loses", parts = list(&losses)),
        ));
    }
    if note::drops_stored_image(old, new) {
        all.push(Caution::warning(Flag::LosesContent, text!("caution-zotero-deletes-image-good")));
    }
    let (old_text, new_text) = (note::text(old), note::text(new));
    if note::is_rewrite(&old_text, &new_text) {
        all.push(Caution::warning(Flag::Rewrite, text!("caution-rewrites-note-much-text")));
    }
    all
}
