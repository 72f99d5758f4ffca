//! The plugin's own checks of a write, which write nothing and open no prompt.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use carrel_common::{Category, Error, Result, api::RowStatus, catalog::Dialect, text};
use carrel_model::{Edit, Flag, Property, Proposal, Row, Snapshot, words::shorten};
use serde_json::Value;

use super::{
    Plugin, limits,
    plan::write,
    reply::refusal,
    write::{Mutation, Write},
};

impl Plugin {
    pub(super) async fn preview(&self, mutation: &Mutation) -> Result<Value> {
        let data = self.fetch(&mutation.call("mutation.preview", true)).await?.data()?;
        if data["ok"] == false {
            return Err(Error { category: Category::Validation, ..refusal(&data["error"]) });
        }
        Ok(data)
    }

    /// What the dry run of one of v2-B's own mutations says that it would do.
    pub async fn dry_run(&self, operation: &str, input: Value) -> Result<Value> {
        let write = Write::Native { operation: operation.to_owned(), input };
        let mut plan =
            self.preview(&write.spell(self.link().await?.dialect)?).await?["plan"].take();
        if let Some(plan) = plan.as_object_mut() {
            plan.retain(|name, _| name != "operation" && name != "targets");
        }
        Ok(plan)
    }

    /// The checks depend on the kind of change and of item, so one of each is enough.
    pub(super) async fn preview_rows(
        &self,
        dialect: Dialect,
        proposal: &Proposal,
        ids: &[usize],
    ) -> Result<()> {
        let mut tried = HashSet::new();
        for (&id, row) in ids.iter().map(|id| (id, &proposal.rows[*id])) {
            let (card, (kind, name)) = (proposal.card(row), proposal.naming(row));
            let detail = match &row.edit {
                // A dry run would see the item in the trash, from which an earlier row takes it.
                _ if !row.needs.is_empty() || row.status == RowStatus::Blocked => continue,
                Edit::Operation(_) => continue,
                Edit::Set {
                    property: Property::Field { .. } | Property::Collection { .. },
                    ..
                } => name,
                Edit::Set { property: Property::Note, .. } => id.to_string(),
                edit if edit.stands_alone() => id.to_string(),
                _ => String::new(),
            };
            if !tried.insert((kind, &card.item_type, detail)) {
                continue;
            }
            let check = async {
                let mutation =
                    write(proposal, &[id], &Snapshot::default(), None)?.spell(dialect)?;
                // An upload's handle is made only when the row is sent.
                if row.edit.draft().is_none_or(|draft| draft.file.is_none()) {
                    self.preview(&mutation).await?;
                }
                Ok(())
            };
            let place = || text!("part-of", label = row.edit.label(), title = shorten(&card.title));
            check.await.map_err(|error: Error| error.at(place()))?;
        }
        Ok(())
    }

    /// v2-B writes all of an item's tags anew, as manual ones, and cannot show which were automatic.
    /// It also takes a 101st tag, and can then no longer read the item.
    pub(super) async fn forecast_tags(
        self: &Arc<Self>,
        proposal: &mut Proposal,
        ids: &[usize],
    ) -> Result<()> {
        let is_open_tag = |row: &Row| {
            row.status == RowStatus::Open
                && matches!(row.edit.property(), Some(Property::Tag { .. }))
        };
        let ids: Vec<_> =
            ids.iter().copied().filter(|&id| is_open_tag(&proposal.rows[id])).collect();
        let items = ids.iter().filter_map(|&id| proposal.card(&proposal.rows[id]).item());
        let now = self.snapshot(&crate::Wants::items(items)).await?;
        let mut added = HashMap::<usize, usize>::new();
        for id in ids {
            let (item, own) =
                (proposal.target(&proposal.rows[id]), proposal.naming(&proposal.rows[id]).1);
            let row = proposal.row_mut(id);
            *added.entry(row.card).or_default() += usize::from(!row.removes());
            if item
                .and_then(|it| now.find(&it))
                .is_some_and(|it| it.tags().any(|other| other != own))
            {
                row.warn(Flag::SideEffect, text!("hosts-plugin-turns-any-automatic"));
                row.ticked = false;
            }
        }
        for (card, added) in added.into_iter().map(|(card, added)| (&proposal.cards[card], added)) {
            let has =
                card.target.as_ref().and_then(|it| now.find(it)).map_or(0, |it| it.tags().count());
            if has + added > limits::TAGS_PER_ITEM {
                let message = text!("hosts-would-over-100-tags", title = shorten(&card.title));
                return Err(Error::invalid(
                    "too_many_tags",
                    message,
                    text!("hosts-remove-some-tags-first"),
                ));
            }
        }
        Ok(())
    }
}
