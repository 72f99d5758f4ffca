//! What became of a proposal.

use carrel_common::api::{ProposalState, RowStatus};
use carrel_ledger::{Fate, Undone};
use carrel_model::{Origin, Proposal, ProposalId};

use crate::shelf::*;

impl Shelf {
    /// Sets the volume of each item.
    fn volumes(&self, origin: Origin, keys: &[&str]) -> Proposal {
        self.draft(origin, &Vec::from_iter(keys.iter().map(|key| (*key, "", set("volume", "1")))))
    }

    fn write(&self, origin: Origin, keys: &[&str]) -> ProposalId {
        self.apply(self.insert(self.volumes(origin, keys)))
    }

    fn fate(&self, id: &str) -> (Undone, Option<ProposalId>) {
        let Fate { undone, changed_by, .. } = self.ledger.fate(id).unwrap();
        (undone, changed_by)
    }
}

fn undo(of: &[&ProposalId]) -> Origin {
    Origin::Undo { of: of.iter().copied().cloned().collect() }
}

#[test]
fn an_undo_counts_as_far_as_it_was_written() {
    let shelf = Shelf::new();
    let job = shelf.write(Origin::Agent, &["A", "B"]);
    let half = shelf.insert(shelf.volumes(undo(&[&job]), &["A"]));
    assert_eq!(shelf.fate(&job), (Undone::No, None));
    shelf.apply(half.clone());
    assert_eq!(shelf.fate(&job), (Undone::Partly, None));

    let again = || Origin::Again { of: half.clone() };
    let refused = shelf.insert(shelf.volumes(again(), &["B"]));
    shelf.change(&refused, |proposal| proposal.head.state = ProposalState::Rejected);
    let continued_in = || shelf.ledger.continuation_of(&half).unwrap().map(|it| it.id);
    assert_eq!(continued_in(), None);
    let rest = shelf.write(again(), &["B"]);
    assert_eq!(continued_in(), Some(rest.clone()));
    let whole = Fate { undone: Undone::Wholly, undone_by: Some(rest), ..Fate::default() };
    assert_eq!(shelf.ledger.fate(&job).unwrap(), whole);
}

#[test]
fn each_undo_of_an_undo_turns_the_fates_before_it() {
    let shelf = Shelf::new();
    let first = shelf.write(Origin::Agent, &["A"]);
    let second = shelf.write(Origin::Agent, &["A", "B"]);
    let mut last = second.clone();
    for _ in 0..3 {
        assert_eq!(shelf.fate(&first), (Undone::No, Some(second.clone())));
        assert_eq!(shelf.fate(&second), (Undone::No, None));
        last = shelf.write(undo(&[&last]), &["A", "B"]);
        assert_eq!(shelf.fate(&first), (Undone::No, None));
        assert_eq!(shelf.fate(&second), (Undone::Wholly, None));
        last = shelf.write(undo(&[&last]), &["A", "B"]);
    }
}

#[test]
fn one_undo_takes_back_several_writes_of_a_value() {
    let shelf = Shelf::new();
    let [a, b, c] = [(); 3].map(|()| shelf.write(Origin::Agent, &["A"]));
    shelf.write(undo(&[&c, &b]), &["A"]);
    let fates = [a, b, c].map(|id| shelf.fate(&id));
    assert_eq!(fates, [Undone::No, Undone::Wholly, Undone::Wholly].map(|it| (it, None)));
}

#[test]
fn an_undo_that_finds_the_old_value_overwrites_nobody() {
    let shelf = Shelf::new();
    let [job, by_hand] = [(); 2].map(|()| shelf.write(Origin::Agent, &["A"]));
    let mut needless = shelf.volumes(undo(&[&job]), &["A"]);
    needless.row_mut(0).status = RowStatus::Unchanged;
    needless.head.state = ProposalState::Applied;
    shelf.insert(needless);
    assert_eq!(
        [shelf.fate(&job), shelf.fate(&by_hand)],
        [(Undone::Wholly, None), (Undone::No, None)]
    );
}

#[test]
fn an_undo_of_a_job_together_with_its_undo_leaves_it_undone() {
    let shelf = Shelf::new();
    let job = shelf.write(Origin::Agent, &["A"]);
    let first = shelf.write(undo(&[&job]), &["A"]);
    shelf.write(undo(&[&job, &first]), &["A"]);
    assert_eq!([shelf.fate(&job).0, shelf.fate(&first).0], [Undone::Wholly, Undone::No]);
}
