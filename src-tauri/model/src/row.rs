//! One edit under review: what is there, what should be, and what became of it.

use std::{collections::BTreeMap, sync::Arc};

use carrel_common::{Text, api::RowStatus, text};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Caution, Edit, Flag, Footprint, Object, Property, Reading, Ref, Value};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub card: usize,
    /// What is to be sent.
    pub edit: Edit,
    /// After the rows above it. A creation's is absent, unless its like exists.
    pub before: Reading,
    pub ticked: bool,
    pub status: RowStatus,
    /// What the agent proposed, where the researcher has edited it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<Edit>,
    /// The rows of a group stand together, and are applied whole or not at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<usize>,
    /// Earlier rows without which it makes no sense.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<usize>,
    /// It is meant for its object even in the trash.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub despite_trash: bool,
    /// What the value was expected to be, where someone has changed it to `before` since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<Reading>,
    /// What was read after the write, or when the row was found stale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actual: Option<Reading>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub created: Option<Ref>,
    /// The item that an ingest found in place of making one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matched: Option<Ref>,
    /// For a removal or an operation, what its object held when it was shown. For a creation, what it made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub footprint: Option<Footprint>,
    /// An item of the library that a creation is likely to duplicate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alike: Option<Arc<Object>>,
    /// The names of the collections and items that it mentions, by key.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<Text>,
    /// Those that took a read to find. Those that follow from its values are derived instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cautions: Vec<Caution>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written_at: Option<Timestamp>,
}

impl Row {
    /// A row whose old value has not been read yet.
    pub fn new(card: usize, edit: Edit) -> Self {
        Self {
            card,
            edit,
            before: Reading::Unreadable,
            ticked: false,
            status: RowStatus::Open,
            original: None,
            group: None,
            needs: Vec::new(),
            despite_trash: false,
            was: None,
            actual: None,
            created: None,
            matched: None,
            footprint: None,
            alike: None,
            names: BTreeMap::new(),
            problem: None,
            cautions: Vec::new(),
            written_at: None,
        }
    }

    /// What the agent asked for.
    pub fn proposed(&self) -> &Edit {
        self.original.as_ref().unwrap_or(&self.edit)
    }

    /// Whether `reading` shows the row's value, as Zotero would store it.
    pub fn holds_in(&self, reading: &Reading) -> bool {
        match &self.edit {
            Edit::Set { property, value } => property.holds(value, reading),
            _ => reading.is_present(),
        }
    }

    /// Whether `reading` shows the value that the row would replace.
    pub fn is_before(&self, reading: &Reading) -> bool {
        self.edit
            .property()
            .map_or(self.before == *reading, |it| it.same_reading(&self.before, reading))
    }

    /// Takes `now` as the old value. The row starts ticked only if nothing unseen would be lost.
    pub fn offer(&mut self, now: Reading) {
        let open = !self.holds_in(&now);
        self.before = now;
        if self.was.as_ref().is_some_and(|was| self.is_before(was)) {
            self.was = None;
        }
        self.status = if open { RowStatus::Open } else { RowStatus::Unchanged };
        self.ticked = open && self.was.is_none() && !self.loses_for_good();
    }

    /// Offers the row anew where its value has moved to `now`, remembering what it was at first.
    pub fn follow(&mut self, now: Reading) {
        if self.is_before(&now) {
            return;
        }
        if self.before.known().is_some() && !self.edit.creates() {
            self.was.get_or_insert_with(|| self.before.clone());
        }
        self.offer(now);
    }

    /// Whether the write destroys something unseen, or that no undo brings back.
    fn loses_for_good(&self) -> bool {
        match (&self.edit, &self.before) {
            (Edit::Set { property: Property::Note, value }, Reading::Known(old)) => {
                carrel_prose::diff::note::drops_stored_image(old.as_str(), value.as_str())
            }
            (Edit::Set { property: Property::ExtraLine { .. }, .. }, _) => false,
            (Edit::Set { .. }, before) => before.known().is_none(),
            _ => false,
        }
    }

    /// Whether it changes a membership that the host may hide, so that a read proves nothing.
    pub fn is_blind(&self) -> bool {
        self.before == Reading::Unreadable
            && matches!(self.edit.property(), Some(Property::Collection { .. }))
    }

    /// Whether it moves an object to the trash.
    pub fn trashes(&self) -> bool {
        matches!(self.edit, Edit::Set { property: Property::Trash, value: Value::Present })
    }

    /// Whether it takes something away: an object to the trash, or a value.
    pub fn removes(&self) -> bool {
        match &self.edit {
            Edit::Set { property: Property::Trash, .. } => self.trashes(),
            Edit::Set { value, .. } => value.is_absent(),
            _ => false,
        }
    }

    pub fn has_flag(&self, flag: Flag) -> bool {
        self.cautions.iter().any(|it| it.flag == Some(flag))
    }

    /// Replaces any earlier warning of the same kind.
    pub fn warn(&mut self, flag: Flag, text: Text) {
        self.cautions.retain(|it| it.flag != Some(flag));
        self.cautions.push(Caution::warning(flag, text));
    }

    /// Stops the row, because its value has moved to `now` since it was shown.
    pub fn find_stale(&mut self, now: Reading) {
        self.actual = Some(now);
        self.end(RowStatus::Stale, text!("apply-changed-zotero-after-you"));
    }

    pub fn end(&mut self, status: RowStatus, problem: impl Into<Text>) {
        self.status = status;
        self.problem = Some(problem.into());
    }

    /// Whether the host took the write, whatever was read afterwards.
    pub fn written(&self) -> bool {
        matches!(self.status, RowStatus::Verified | RowStatus::Unconfirmed | RowStatus::Differs)
    }

    /// Whether it is as asked. An operation has nothing to read back, so the host's word has to do.
    pub fn is_done(&self) -> bool {
        match self.status {
            RowStatus::Verified | RowStatus::Unchanged => true,
            RowStatus::Unconfirmed => self.edit.request().is_some() && self.problem.is_none(),
            _ => false,
        }
    }

    /// Whether the researcher wanted it, and it did not come out as asked.
    pub fn fell_short(&self) -> bool {
        use RowStatus::{Differs, Failed, Skipped, Stale};
        match self.status {
            Failed | Skipped | Stale => true,
            // Sending a creation again would make a second one.
            Differs => !self.edit.creates(),
            _ => false,
        }
    }
}
