//! The researcher's choice of a merge's keeper or of one of its values, which expands it anew.

use std::{collections::HashMap, ops::Range, sync::Arc};

use carrel_common::{
    Error, Result,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_model::{Edit, Group, Property, Proposal, Reading, Row, Schema};
use indexmap::IndexSet;

use crate::{
    change::merge::Merge,
    flagging::surroundings,
    job::Job,
    rows::{Depth, no_such_row, spread_unticks, wants_of},
    service::{Review, expect_state},
};

pub struct Choice {
    /// Which of the group's copies.
    pub copy: usize,
    /// The field, or `creators`, that it gives its value for. With `None` it becomes the keeper.
    pub field: Option<String>,
}

/// What later rows leave the researcher free to choose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    Nothing,
    Values,
    KeeperToo,
}

/// For the merge whose rows are `unit`.
pub fn freedom(proposal: &Proposal, unit: &Range<usize>, merge: &Merge) -> Freedom {
    let is_open = |row: &Arc<Row>| matches!(row.status, RowStatus::Open | RowStatus::Unchanged);
    if proposal.head.state != ProposalState::Pending
        || !proposal.rows[unit.clone()].iter().all(is_open)
    {
        return Freedom::Nothing;
    }
    let later = proposal.rows[unit.end..].iter().filter(|row| concerns(proposal, row, merge));
    let left = later.map(|row| match row.edit.property() {
        Some(Property::ItemType | Property::Trash) => Freedom::Nothing,
        _ => Freedom::Values,
    });
    left.min().unwrap_or(Freedom::KeeperToo)
}

/// Whether the row changes one of the merged items, or refers to one.
fn concerns(proposal: &Proposal, row: &Row, merge: &Merge) -> bool {
    let (own, mentioned) = match &row.edit {
        Edit::Set { property: Property::Parent, value } => {
            (&proposal.card(row).target, value.as_str())
        }
        Edit::Set { property: Property::Relation { object, .. }, .. } => {
            (&proposal.card(row).target, object.rsplit('/').next().unwrap_or_default())
        }
        _ => (&proposal.card(row).target, ""),
    };
    merge.all.iter().any(|it| own.as_ref() == Some(it) || it.key() == mentioned)
}

impl Review {
    /// `row` is any of the merge's, in the proposal's `revision`. Later rows may get other numbers.
    pub async fn choose(&self, id: &str, revision: u32, row: usize, choice: Choice) -> Result<()> {
        let shown = self.ledger.proposal(id)?;
        expect_unchanged(&shown, revision)?;
        let group = shown.rows.get(row).ok_or_else(|| no_such_row(row))?.group;
        let (group, unit) = (group.map(|it| &shown.groups[it]), shown.unit_of(row));
        let (group, mut merge) = group.zip(group.and_then(Merge::of)).ok_or_else(not_free)?;
        let needed = if choice.field.is_some() { Freedom::Values } else { Freedom::KeeperToo };
        if freedom(&shown, &unit, &merge) < needed {
            return Err(not_free());
        }
        let host = self.link_for(&shown.head).await?.linked.host;
        take_in(&mut merge, group, choice, host.schema())?;

        let earlier = (0..unit.start).filter(|&id| concerns(&shown, &shown.rows[id], &merge));
        let mut wants = wants_of(&*host, &shown, &Vec::from_iter(earlier), Depth::Values);
        merge.all.iter().for_each(|item| _ = wants.add(item.clone(), Merge::want()));
        let mut job = Job::resume(host.clone(), host.read(&wants).await?, &shown, unit.start);
        job.load_places(&merge.all).await?;
        merge.expand(&mut job).await?;
        if let Some(new) = job.groups.last_mut() {
            let asked = group.original.as_ref().unwrap_or(&group.change);
            new.original = Some(asked.clone()).filter(|it| *it != new.change);
        }
        let mut chosen = splice(&shown, &unit, job)?;
        host.forecast(&mut chosen).await?;
        let moved = chosen.ids_where(|row| concerns(&chosen, row, &merge));
        let around = surroundings(&*host, &chosen, &moved, Default::default()).await?;
        carrel_flags::flag(&mut chosen, &moved, &around);
        self.change(id, |proposal| {
            expect_unchanged(proposal, revision)?;
            (proposal.cards, proposal.groups, proposal.rows) =
                (chosen.cards, chosen.groups, chosen.rows);
            proposal.head.revision += 1;
            Ok(())
        })
    }
}

fn take_in(merge: &mut Merge, group: &Group, choice: Choice, schema: &Schema) -> Result<()> {
    let copy = group.copies.get(choice.copy).ok_or_else(not_free)?;
    let old_type =
        group.copies.iter().find(|it| it.target == merge.keeper).map_or("", |it| it.item_type());
    // Base names hold whichever type the keeper has.
    let base = |name: &str| schema.base_name(old_type, name).to_owned();
    merge.take = merge.take.iter().map(|(name, item)| (base(name), item.clone())).collect();
    match choice.field {
        Some(name) => _ = merge.take.insert(base(&name), copy.target.clone()),
        None => {
            merge.keeper = copy.target.clone();
            let fits = |name: &str| schema.own_name(copy.item_type(), name).is_some();
            merge.take.retain(|name, _| name == "creators" || fits(name));
        }
    }
    Ok(())
}

/// The job's rows, which end with the new ones of the merge, and then the rows that came after it.
fn splice(old: &Proposal, unit: &Range<usize>, mut job: Job) -> Result<Proposal> {
    let (new, replaced) = (unit.start..job.rows.len(), &old.rows[unit.clone()]);
    let typed: HashMap<_, _> = (replaced.iter())
        .filter_map(|row| Some(((row.card, row.original.as_ref()?), &row.edit)))
        .collect();
    let was_ticked = replaced.iter().any(|row| row.ticked);
    // What each value is once the merge is done: as it was, unless a new row sets it.
    let mut left = HashMap::<(usize, Property), Reading>::new();
    left.extend(replaced.iter().map(|row| ((row.card, row.edit.shown().0), row.before.clone())));
    for row in &mut job.rows[new.clone()] {
        if let Some(&edit) = typed.get(&(row.card, &row.edit)) {
            row.original = Some(std::mem::replace(&mut row.edit, edit.clone()));
        }
        row.ticked &= was_ticked;
        let (property, value) = row.edit.shown();
        left.insert((row.card, property), value.into());
    }
    for row in &old.rows[unit.end..] {
        let mut row = (**row).clone();
        row.needs = Vec::from_iter(row.needs.iter().map(|&id| match id {
            _ if id < unit.start => id,
            _ if id < unit.end => new.end - 1,
            _ => id - unit.end + new.end,
        }));
        if let Some(before) =
            row.edit.property().and_then(|it| left.remove(&(row.card, it.clone())))
        {
            let is_declined = row.status == RowStatus::Open && !row.ticked;
            row.offer(before);
            row.ticked &= !is_declined;
            row.needs.push(new.end - 1);
        }
        row.needs.sort_unstable();
        row.needs.dedup();
        job.push(row)?;
    }
    let mut used = IndexSet::new();
    job.rows.iter_mut().for_each(|row| row.card = used.insert_full(row.card).0);
    job.groups.extend_from_slice(&old.groups[job.groups.len()..]);
    let mut proposal = Proposal {
        head: old.head.clone(),
        cards: used.iter().map(|&card| job.cards[card].clone()).collect(),
        groups: job.groups.into(),
        rows: job.rows.into_iter().map(Arc::new).collect(),
    };
    spread_unticks(&mut proposal);
    Ok(proposal)
}

fn expect_unchanged(proposal: &Proposal, revision: u32) -> Result<()> {
    expect_state(proposal, ProposalState::Pending)?;
    if proposal.head.revision == revision {
        return Ok(());
    }
    let message = text!("review-proposal-changed-while-screen");
    Err(Error::invalid("stale_review", message, text!("review-look-again")))
}

fn not_free() -> Error {
    Error::invalid(
        "not_editable",
        text!("review-later-changes-build-on-merge"),
        text!("review-untick-reject-proposal"),
    )
}
