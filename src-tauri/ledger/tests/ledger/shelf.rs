//! A ledger to put made-up proposals in.

use std::sync::Arc;

use carrel_common::api::{ProposalState, RowStatus, TaskStatus};
use carrel_ledger::{HistoryQuery, Ledger};
use carrel_model::*;
use jiff::Timestamp;
use tempfile::TempDir;

pub struct Shelf {
    pub ledger: Ledger,
    pub task: TaskId,
    pub folder: TempDir,
}

pub fn item(key: &str) -> Ref {
    Ref::new(1, key)
}

pub fn set(name: &str, text: &str) -> Edit {
    Edit::set(Property::field(name), Value::text(text))
}

pub fn tag(name: &str) -> Edit {
    Edit::set(Property::tag(name), Value::MANUAL_TAG)
}

impl Shelf {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(&folder.path().join("ledger.sqlite")).unwrap();
        let mut shelf = Self { ledger, task: "".into(), folder };
        shelf.start_task("Chores");
        shelf
    }

    pub fn start_task(&mut self, request: &str) -> TaskId {
        self.task = TaskId::random();
        let task = Task {
            id: self.task.clone(),
            request: request.into(),
            agent: "Codex".into(),
            journey: None,
            journey_chosen: false,
            implicit: false,
            status: TaskStatus::Open,
            summary: None,
            diagnostics: Vec::new(),
            started_at: Timestamp::now(),
            finished_at: None,
            bundle_sha256: None,
            connection: None,
            library: None,
        };
        self.ledger.save_task(&task).unwrap();
        task.id
    }

    /// Each row is an item's key, its title and an edit. An item's rows stand together.
    pub fn draft(&self, origin: Origin, edits: &[(&str, &str, Edit)]) -> Proposal {
        let (mut cards, mut rows) = (Vec::new(), Vec::new());
        for of_item in edits.chunk_by(|a, b| a.0 == b.0) {
            let (key, title, _) = of_item[0];
            for (.., edit) in of_item {
                let is_title = edit.property() == Some(&Property::field("title"));
                let before = Value::text(if is_title { title } else { "" }).into();
                rows.push(Arc::new(Row { before, ..Row::new(cards.len(), edit.clone()) }));
            }
            let target = Some(Target::Item(item(key)));
            cards.push(Card { target, item_type: "book".into(), ..Card::titled(title) });
        }
        let head = Head {
            id: ProposalId::random(),
            task: self.task.clone(),
            agent: "Codex".into(),
            connection: "plugin".into(),
            library: None,
            origin,
            title: "A job".into(),
            reason: None,
            state: ProposalState::Pending,
            revision: 0,
            fingerprint: ids::random::<8>(),
            created_at: Timestamp::now(),
            read_at: Timestamp::now(),
            decided_at: None,
            applied_at: None,
            feedback: None,
            cause: None,
            done_before: None,
            run: Run::default(),
            tally: Tally::default(),
        };
        Proposal { head, cards: cards.into(), groups: Arc::new([]), rows }
    }

    pub fn insert(&self, proposal: Proposal) -> ProposalId {
        let id = proposal.head.id.clone();
        assert_eq!(self.ledger.insert_unless_open(proposal).unwrap(), None);
        id
    }

    pub fn propose(&self, edits: &[(&str, &str, Edit)]) -> ProposalId {
        self.insert(self.draft(Origin::Agent, edits))
    }

    pub fn change(&self, id: &str, change: impl FnOnce(&mut Proposal)) {
        let change = |proposal: &mut Proposal| {
            change(proposal);
            Ok(())
        };
        self.ledger.update(id, change).unwrap();
    }

    pub fn apply(&self, id: ProposalId) -> ProposalId {
        self.change(&id, |proposal| {
            let now = Some(Timestamp::now());
            (proposal.head.state, proposal.head.applied_at) = (ProposalState::Applied, now);
            for id in proposal.ids_where(|row| row.status == RowStatus::Open) {
                let row = proposal.row_mut(id);
                (row.status, row.written_at) = (RowStatus::Verified, now);
            }
        });
        id
    }

    pub fn run(&self, edits: &[(&str, &str, Edit)]) -> ProposalId {
        self.apply(self.propose(edits))
    }

    pub fn hits(&self, text: &str) -> Vec<(ProposalId, Vec<usize>)> {
        let hits = self.ledger.hits(&HistoryQuery { text: text.into(), ..Default::default() }, 50);
        hits.unwrap().into_iter().map(|hit| (hit.head.id, hit.rows)).collect()
    }
}
