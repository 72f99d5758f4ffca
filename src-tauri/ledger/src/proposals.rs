//! Proposals and their rows.

use std::sync::Arc;

use carrel_common::{Error, Result, api::ProposalState, text};
use carrel_model::{Head, Origin, Proposal, ProposalId, RESEARCHER, words::shorten};
use indexmap::IndexMap;
use rusqlite::{Transaction, params};

use crate::{
    Ledger,
    history::{effects, passages},
    records,
    sql::execute,
};

const KEPT_LOADED: usize = 16;
const MAX_OPEN: u32 = 500;
const OPEN: &str = "state IN ('pending', 'applying', 'uncertain')";

type Loaded = IndexMap<ProposalId, Arc<Proposal>>;

impl Ledger {
    pub fn proposal(&self, id: &str) -> Result<Arc<Proposal>> {
        self.load(&mut self.loaded.lock(), id)
    }

    fn load(&self, loaded: &mut Loaded, id: &str) -> Result<Arc<Proposal>> {
        if let Some(proposal) = loaded.get(id).cloned() {
            return Ok(keep(loaded, proposal));
        }
        let Some(proposal) = self.read(|db| records::load(db, id))? else {
            let message = text!("ledger-carrel-no-proposal", id = shorten(id));
            return Err(Error::invalid(
                "proposal_not_found",
                message,
                text!("ledger-use-id-carrel-propose"),
            ));
        };
        Ok(keep(loaded, Arc::new(proposal)))
    }

    /// Stores a new proposal, or answers the id of an open one that asks for the same.
    pub fn insert_unless_open(&self, mut proposal: Proposal) -> Result<Option<ProposalId>> {
        let mut loaded = self.loaded.lock();
        let twin = format!(
            "SELECT id FROM proposals INDEXED BY proposals_by_fingerprint WHERE fingerprint = ? AND {OPEN}"
        );
        if let Some(open) = self.one::<String>(&twin, [&proposal.head.fingerprint])? {
            return Ok(Some(open.as_str().into()));
        }
        if proposal.head.agent != RESEARCHER
            && !matches!(proposal.head.origin, Origin::Again { .. })
        {
            self.check_room()?;
        }
        proposal.head.tally = proposal.tally();
        self.task(&proposal.head.task)?;
        self.write(|db| {
            let seq = records::put_head(db, &proposal.head)?;
            passages::add_while(db, seq, &proposal, || {
                records::put_sequels(db, seq, &proposal.head)?;
                records::put_cards(db, &proposal)?;
                records::put_rows(db, &proposal, 0..proposal.rows.len())?;
                if has_landed(&proposal) { effects::note(db, seq, &proposal) } else { Ok(()) }
            })
        })?;
        keep(&mut loaded, Arc::new(proposal));
        Ok(None)
    }

    /// Changes a proposal in one transaction. If `change` or the commit fails, nothing has changed.
    pub fn update<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Proposal) -> Result<T>,
    ) -> Result<T> {
        self.update_with(id, change, |_| Ok(()))
    }

    /// Likewise, with more to write in the same transaction.
    pub(super) fn update_with<T>(
        &self,
        id: &str,
        change: impl FnOnce(&mut Proposal) -> Result<T>,
        also: impl FnOnce(&Transaction) -> rusqlite::Result<()>,
    ) -> Result<T> {
        let mut loaded = self.loaded.lock();
        let old = self.load(&mut loaded, id)?;
        let mut new = (*old).clone();
        let done = change(&mut new)?;
        new.head.tally = new.tally();
        let is_kept =
            |&id: &usize| old.rows.get(id).is_some_and(|it| Arc::ptr_eq(it, &new.rows[id]));
        let same_cards = Arc::ptr_eq(&new.cards, &old.cards);
        let changed: Vec<_> =
            (0..new.rows.len()).filter(|id| !same_cards || !is_kept(id)).collect();
        self.write(|db| {
            also(db)?;
            let seq = records::put_head(db, &new.head)?;
            if !same_cards || !Arc::ptr_eq(&new.groups, &old.groups) {
                records::put_cards(db, &new)?;
            }
            if new.rows.len() < old.rows.len() {
                let sql = "DELETE FROM proposal_rows WHERE proposal = ? AND id >= ?";
                execute(db, sql, params![id, new.rows.len() as i64])?;
            }
            records::put_rows(db, &new, changed.iter().copied())?;
            if has_landed(&new) && !has_landed(&old) {
                effects::note(db, seq, &new)?;
            }
            passages::renew(db, seq, &old, &new, &changed)
        })?;
        keep(&mut loaded, Arc::new(new));
        Ok(done)
    }

    /// Shows why a proposal cannot be saved. This alone is in memory before it is in the file.
    pub fn show_unsaved(&self, id: &str, cause: &Error) {
        if let Some(proposal) = self.loaded.lock().get_mut(id) {
            Arc::make_mut(proposal).head.cause = Some(cause.clone());
        }
    }

    /// Oldest first.
    pub fn open_proposals(&self) -> Result<Vec<Head>> {
        self.documents(
            &format!(
                "SELECT head FROM proposals INDEXED BY proposals_by_state WHERE {OPEN} ORDER BY seq"
            ),
            [],
        )
    }

    /// Refuses a flood, so that the Inbox stays usable.
    pub fn check_room(&self) -> Result<()> {
        if self.one(&format!("SELECT count(*) FROM proposals WHERE {OPEN}"), [])? < Some(MAX_OPEN) {
            return Ok(());
        }
        let message = text!("ledger-proposals-are-waiting-researcher", n = MAX_OPEN);
        Err(Error::invalid("too_many_proposals", message, text!("ledger-wait-their-decisions-put")))
    }

    pub fn latest_with(&self, fingerprint: &str) -> Result<Option<Arc<Proposal>>> {
        let id: Option<String> = self.one(
            "SELECT id FROM proposals WHERE fingerprint = ? ORDER BY seq DESC LIMIT 1",
            [fingerprint],
        )?;
        id.map(|id| self.proposal(&id)).transpose()
    }

    /// Oldest first.
    pub fn heads_of(&self, task: &str) -> Result<Vec<Head>> {
        self.documents("SELECT head FROM proposals WHERE task = ? ORDER BY seq", [task])
    }

    /// The proposals of other tasks that this one asked for again, oldest first.
    pub fn joined(&self, task: &str) -> Result<Vec<Head>> {
        self.documents("SELECT head FROM task_proposals JOIN proposals ON id = proposal WHERE task_proposals.task = ? ORDER BY seq", [task])
    }

    /// The latest proposal that offers its rows again, unless that was rejected or withdrawn.
    pub fn continuation_of(&self, id: &str) -> Result<Option<Head>> {
        let mut all = self.sequels(id, "again")?;
        all.retain(|head| {
            !matches!(head.state, ProposalState::Rejected | ProposalState::Withdrawn)
        });
        Ok(all.pop())
    }

    /// In any state, oldest first.
    pub fn undos_of(&self, id: &str) -> Result<Vec<Head>> {
        self.sequels(id, "undo")
    }

    fn sequels(&self, id: &str, kind: &str) -> Result<Vec<Head>> {
        self.documents("SELECT head FROM sequels JOIN proposals ON seq = later WHERE earlier = ? AND kind = ? ORDER BY later", [id, kind])
    }

    /// In the order in which they were decided, and then the undecided ones.
    pub fn proposals_of(&self, task: &str) -> Result<Vec<Arc<Proposal>>> {
        let mut heads = self.heads_of(task)?;
        heads.sort_by_key(|head| {
            (head.state == ProposalState::Pending, head.decided_at.unwrap_or(head.created_at))
        });
        heads.iter().map(|head| self.proposal(&head.id)).collect()
    }

    pub fn join_task(&self, task: &str, proposal: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO task_proposals SELECT ?1, id FROM proposals WHERE id = ?2 AND task <> ?1", [task, proposal])
    }
}

fn keep(loaded: &mut Loaded, proposal: Arc<Proposal>) -> Arc<Proposal> {
    loaded.shift_remove(&proposal.head.id);
    if loaded.len() == KEPT_LOADED {
        loaded.shift_remove_index(0);
    }
    loaded.insert(proposal.head.id.clone(), proposal.clone());
    proposal
}

fn has_landed(proposal: &Proposal) -> bool {
    matches!(proposal.head.state, ProposalState::Applied | ProposalState::Partial)
}
