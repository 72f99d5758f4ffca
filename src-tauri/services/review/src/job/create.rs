//! Rows that make something new.

use carrel_common::{Error, Result, api::RowStatus};
use carrel_hosts::Kind;
use carrel_model::{Card, Draft, Edit, Property, Reading, Ref, Row, Target, Value, ids};

use super::Job;
use crate::rows::{check_object, check_target, find_made};

impl Job {
    pub fn draft(
        kind: Kind,
        library: u32,
        values: impl IntoIterator<Item = (Property, Value)>,
    ) -> Draft {
        Draft::new(kind.of(Ref::new(library, ids::object_key())), values)
    }

    /// Answers the new object, or the one just like it that is there already. `existing` is such a
    /// one that the caller has found.
    pub fn create(
        &mut self,
        draft: Draft,
        name: Option<&str>,
        existing: Option<Target>,
    ) -> Result<Target> {
        let mut object = draft.to_object();
        object.locked =
            self.now.find(&Target::Library(draft.target.library_id())).is_some_and(|it| it.locked);
        if self.has_bridge() {
            self.now.object(&Target::Library(draft.target.library_id()))?;
        }
        draft
            .values
            .iter()
            .filter(|(it, _)| **it != Property::ItemType || object.locked)
            .try_for_each(|(it, value)| check_target(&self.now, &object, it, value))?;
        check_object(self.host.schema(), None, &object)?;
        let card = match draft.parent().filter(|_| draft.is_child()) {
            Some(parent) => Card::of(self.now.object(&parent)?, &self.now),
            None if self.has_bridge() && existing.is_none() => Card::of(&object, &self.now),
            None => Card { target: None, ..Card::of(&object, &self.now) },
        };
        let mut row = Row::new(0, Edit::Create(Box::new(draft.clone())));
        self.host.check(&card, &row.edit)?;
        let existing = existing
            .or_else(|| find_made(&self.now, &draft.target, &row.edit).map(|it| it.target.clone()));
        let target = existing.clone().unwrap_or(draft.target.clone());
        if let Some(name) = name
            && self.new.insert(name.to_owned(), target.clone()).is_some()
        {
            let message = format!("An earlier change has the name {name:.60} too.");
            return Err(Error::invalid(
                "invalid_change",
                message,
                r#"Give each "as" a name of its own."#,
            ));
        }
        if self.made.contains_key(&target) {
            return Ok(target);
        }
        row.card = self.card(card);
        row.offer(if existing.is_some() { row.edit.shown().1.into() } else { Reading::ABSENT });
        row.matched = existing.filter(|_| !draft.is_child()).and_then(|it| it.reference().cloned());
        let is_new = row.status == RowStatus::Open;
        let id = self.push(row)?;
        draft
            .values
            .iter()
            .for_each(|(property, value)| self.mention(id, &draft.target, property, value));
        self.tidy_needs(id);
        self.made.insert(target.clone(), id);
        if is_new {
            self.now.create(object);
        }
        Ok(target)
    }

    /// A row that has no object and no old value.
    pub fn add_alone(&mut self, card: Card, edit: Edit) -> Result<&mut Row> {
        let mut row = Row::new(self.card(card), edit);
        row.offer(Reading::ABSENT);
        let id = self.push(row)?;
        Ok(&mut self.rows[id])
    }
}
