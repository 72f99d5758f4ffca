//! The researcher's own value in place of the agent's.

use carrel_common::{
    Error, Result,
    api::{ProposalState, RowStatus},
    text,
};
use carrel_flags::Surroundings;
use carrel_hosts::Wants;
use carrel_model::{Edit, Property, Proposal, Reading, Row, Value};
use carrel_prose::markdown;

use crate::{
    change::typed_over,
    flagging::surroundings,
    rows::{no_such_row, spread_unticks},
    service::{Review, expect_state},
};

/// The text that an edit of the row starts from, where it has one. A note is edited as Markdown.
pub fn editable(row: &Row) -> Option<String> {
    let (property, value) = row.edit.shown();
    let is_typed = match (&row.edit, &property) {
        _ if !matches!(row.status, RowStatus::Open | RowStatus::Unchanged) => false,
        (Edit::Ingest { .. } | Edit::Operation(_), _) => false,
        (_, Property::Tag { .. } | Property::ExtraLine { .. }) => !value.is_absent(),
        (_, Property::Payload { .. }) => !value.is_absent(),
        (_, Property::Field { name }) if name == "dateAdded" => false,
        _ => property.accept("").is_some(),
    };
    is_typed.then(|| {
        if property == Property::Note {
            markdown::from_html(value.as_str())
        } else {
            property.plain(&value)
        }
    })
}

fn edited(row: &Row, typed: &str) -> Result<Edit> {
    let (property, proposed) = row.proposed().shown();
    let value = match (&property, &proposed) {
        (Property::Note, _) => typed_over(typed, row.edit.shown().1.as_str())?,
        (_, Value::Payload { kind, .. }) => {
            let json = kind.json_of(typed)?;
            Value::Payload {
                kind: kind.clone(),
                text: if kind.format == "json" { format!("{json:#}") } else { typed.to_owned() },
            }
        }
        _ => property.accept(typed).ok_or_else(not_editable)??,
    };
    Ok(match (row.proposed().clone(), property) {
        (Edit::Create(mut draft), property) => {
            draft.values.insert(property, value);
            draft.values.retain(|_, value| !value.is_absent());
            Edit::Create(draft)
        }
        // Another name is another tag, and another line likewise.
        (_, Property::Tag { .. }) => Edit::set(Property::tag(value.as_str()), proposed),
        (_, Property::ExtraLine { .. }) => {
            Edit::set(Property::ExtraLine { line: value.stored() }, value)
        }
        (same, property) if property.same(&value, &proposed) => same,
        (_, property) => Edit::set(property, value),
    })
}

impl Review {
    /// Gives each of the rows the typed value, and ticks it. `None` goes back to the agent's.
    pub async fn edit(&self, id: &str, ids: &[usize], typed: Option<String>) -> Result<()> {
        let shown = self.ledger.proposal(id)?;
        expect_state(&shown, ProposalState::Pending)?;
        let (mut changed, mut wants, host) =
            (Vec::new(), Wants::default(), self.last_host(&shown.head));
        for &id in ids {
            let mut row = (**shown.rows.get(id).ok_or_else(|| no_such_row(id))?).clone();
            editable(&row).ok_or_else(not_editable)?;
            let edit =
                typed.as_deref().map_or(Ok(row.proposed().clone()), |typed| edited(&row, typed))?;
            host.as_ref().map_or(Ok(()), |host| host.check(shown.card(&row), &edit))?;
            if let (Some(target), true) =
                (&shown.card(&row).target, edit.property() != row.edit.property())
            {
                wants.of(target.clone()).properties.extend(edit.property().cloned());
            }
            (row.original, row.edit) =
                (Some(row.proposed().clone()).filter(|it| *it != edit), edit);
            changed.push((id, row));
        }
        if !wants.is_empty() {
            let now = self.link_for(&shown.head).await?.host().read(&wants).await?;
            for (_, row) in &mut changed {
                if let Some((target, property)) =
                    shown.card(row).target.as_ref().zip(row.edit.property())
                {
                    row.before = now.get(target, property)?.clone();
                }
            }
        }
        let around = self.around_edit(&shown, &changed).await;
        self.change(id, |proposal| {
            expect_state(proposal, ProposalState::Pending)?;
            let mut ticked = Vec::new();
            for (id, mut row) in changed {
                // A row that overwrites something unseen still waits for its own tick.
                let was_ticked = proposal.rows.get(id).ok_or_else(|| no_such_row(id))?.ticked;
                row.offer(row.before.clone());
                row.ticked = row.status == RowStatus::Open
                    && (was_ticked || (row.ticked && typed.is_some()));
                ticked.extend(row.ticked.then_some(id));
                *proposal.row_mut(id) = row;
            }
            pass_on(proposal, ids)?;
            carrel_flags::flag(proposal, &carrel_flags::affected(&shown, proposal), &around);
            crate::rows::tick(proposal, &ticked, true)?;
            spread_unticks(proposal);
            proposal.head.revision += 1;
            Ok(())
        })
    }

    /// An edit does not need Zotero. While that is away, its flags go by the rows alone.
    async fn around_edit(&self, shown: &Proposal, changed: &[(usize, Row)]) -> Surroundings {
        let mut edited = shown.clone();
        changed.iter().for_each(|(id, row)| *edited.row_mut(*id) = row.clone());
        let Ok(link) = self.link_for(&shown.head).await else { return Surroundings::default() };
        let ids = carrel_flags::affected(shown, &edited);
        surroundings(link.host(), &edited, &ids, Default::default()).await.unwrap_or_default()
    }
}

/// Later rows about the same value start from the edited one, and a new collection's name is its rows' too.
fn pass_on(proposal: &mut Proposal, edited: &[usize]) -> Result<()> {
    let mut by_card = std::collections::HashMap::<usize, Vec<usize>>::new();
    proposal
        .rows
        .iter()
        .enumerate()
        .for_each(|(id, row)| by_card.entry(row.card).or_default().push(id));
    for &id in edited {
        let (row, (property, value)) = (proposal.rows[id].clone(), proposal.rows[id].edit.shown());
        let twins = by_card[&row.card]
            .iter()
            .filter(|&&other| other != id && row.edit.property().is_some());
        for other in twins
            .copied()
            .filter(|&other| proposal.rows[other].edit.property() == Some(&property))
            .collect::<Vec<_>>()
        {
            if matches!(property, Property::Tag { .. }) && row.original.is_some() {
                return Err(Error::invalid(
                    "contradicting_changes",
                    text!("review-another-row-item-about"),
                    text!("review-untick-row-instead"),
                ));
            }
            if proposal.rows[other].needs.contains(&id) {
                proposal.row_mut(other).before = Reading::Known(value.clone());
            }
        }
        if let Some(draft) = row.edit.draft().filter(|_| property == Property::Name) {
            for other in proposal.ids_where(|it| it.names.contains_key(draft.target.key())) {
                proposal.row_mut(other).names.insert(draft.target.key().to_owned(), value.stored());
            }
        }
    }
    Ok(())
}

fn not_editable() -> Error {
    Error::invalid(
        "not_editable",
        text!("review-change-no-text-edit"),
        text!("review-untick-reject-proposal"),
    )
}
