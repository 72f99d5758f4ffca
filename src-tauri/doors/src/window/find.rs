//! Search within one proposal.

use carrel_common::{Result, Text};
use carrel_desk::Desk;
use carrel_ledger::fold;
use carrel_model::{Edit, Proposal, Row, comparison::Wording};

use super::{facts::facts, study::study};
use crate::language::Language;

/// The rows that have every word of `text`, whatever its case and accents.
pub fn find_rows(desk: &Desk, id: &str, text: &str, language: Language) -> Result<Vec<usize>> {
    let proposal = super::fate::as_ended(desk, id)?;
    let study = study(&proposal, desk.review.last_host(&proposal.head).as_ref());
    let render = |text: &Text| language.render(text);
    let gather = || -> Vec<String> {
        proposal.rows.iter().map(|row| words_of(&proposal, row, Wording::new(&render))).collect()
    };
    let wanted = fold(text);
    let has_all = |words: &str| wanted.split_whitespace().all(|word| words.contains(word));
    let matches = |all: &[String]| (0..all.len()).filter(|&id| has_all(&all[id])).collect();
    Ok(match study.words.get_or_init(|| (language, gather())) {
        (its, all) if *its == language => matches(all),
        _ => matches(&gather()),
    })
}

fn words_of(proposal: &Proposal, row: &Row, wording: Wording) -> String {
    let (card, (property, value)) = (proposal.card(row), row.edit.shown());
    let (wording, say) = (Wording { names: &row.names, ..wording }, wording.render);
    let mut all = vec![say(&card.title), say(&card.byline), say(&row.edit.label())];
    all.extend(card.target.as_ref().map(|it| it.key().to_owned()));
    all.extend(row.group.map(|group| say(&proposal.groups[group].title)));
    all.push(wording.readable(&property, &value));
    all.push(match row.before.known() {
        Some(old) => wording.readable(&property, old),
        None => row.before.as_str().to_owned(),
    });
    if !matches!(row.edit, Edit::Set { .. }) {
        all.extend(facts(&row.edit, wording).iter().map(|fact| say(&fact.text)));
    }
    fold(&all.join("\n"))
}
