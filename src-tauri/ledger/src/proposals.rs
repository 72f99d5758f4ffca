//! Proposals and their rows.

use std::sync::Arc;

use carrel_common::{Error, Result, api::ProposalState, text};
use carrel_model::{
    Card, Group, Head, Origin, Proposal, ProposalId, RESEARCHER, Row, words::shorten,
};
use indexmap::IndexMap;
use rusqlite::{Transaction, params};

use super::{Json, Ledger};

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
        let Some(Json(head)) = self.one("SELECT head FROM proposals WHERE id = ?", [id])? else {
            let message = text!("ledger-carrel-no-proposal", id = shorten(id));
            return Err(Error::invalid(
                "proposal_not_found",
                message,
                text!("ledger-use-id-carrel-propose"),
            ));
        };
        let cards: Vec<Vec<Card>> =
            self.documents("SELECT cards FROM proposal_cards WHERE proposal = ?", [id])?;
        let groups: Vec<Vec<Group>> =
            self.documents("SELECT groups FROM proposal_cards WHERE proposal = ?", [id])?;
        let rows = self
            .documents("SELECT content FROM proposal_rows WHERE proposal = ? ORDER BY id", [id])?;
        Ok(keep(
            loaded,
            Arc::new(Proposal {
                head,
                cards: cards.concat().into(),
                groups: groups.concat().into(),
                rows,
            }),
        ))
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
        let head = &proposal.head;
        let text = search_text(&proposal, &self.task(&head.task)?.request);
        self.write(|db| {
            let values = params![&*head.id, &*head.task, head.agent, head.state.name(), head.fingerprint, Json(head)];
            db.execute("INSERT INTO proposals (id, task, agent, state, fingerprint, head) VALUES (?, ?, ?, ?, ?, ?)", values)?;
            let seq = db.last_insert_rowid();
            db.execute("INSERT INTO proposal_search (rowid, text) VALUES (?, ?)", params![seq, text])?;
            db.execute("INSERT INTO proposal_cards VALUES (?, ?, ?)", params![&*head.id, Json(&proposal.cards), Json(&proposal.groups)])?;
            let (kind, earlier) = match &head.origin {
                Origin::Agent => ("", &[][..]),
                Origin::Undo { of } => ("undo", &of[..]),
                Origin::Again { of } => ("again", std::slice::from_ref(of)),
            };
            for earlier in earlier {
                db.execute("INSERT OR IGNORE INTO sequels VALUES (?, ?, ?)", params![&**earlier, kind, seq])?;
            }
            put_rows(db, &head.id, proposal.rows.iter().enumerate())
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
        self.write(|db| {
            also(db)?;
            db.prepare_cached(
                "UPDATE proposals SET state = ?, fingerprint = ?, head = ? WHERE id = ?",
            )?
            .execute(params![
                new.head.state.name(),
                new.head.fingerprint,
                Json(&new.head),
                id
            ])?;
            if !Arc::ptr_eq(&new.cards, &old.cards) || !Arc::ptr_eq(&new.groups, &old.groups) {
                db.execute(
                    "UPDATE proposal_cards SET cards = ?, groups = ? WHERE proposal = ?",
                    params![Json(&new.cards), Json(&new.groups), id],
                )?;
            }
            if new.rows.len() < old.rows.len() {
                db.execute(
                    "DELETE FROM proposal_rows WHERE proposal = ? AND id >= ?",
                    params![id, new.rows.len() as i64],
                )?;
            }
            put_rows(
                db,
                id,
                new.rows
                    .iter()
                    .enumerate()
                    .filter(|(at, row)| !old.rows.get(*at).is_some_and(|it| Arc::ptr_eq(row, it))),
            )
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

fn put_rows<'a>(
    db: &Transaction,
    proposal: &str,
    mut rows: impl Iterator<Item = (usize, &'a Arc<Row>)>,
) -> rusqlite::Result<()> {
    let mut put = db.prepare_cached("INSERT INTO proposal_rows VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET content = excluded.content")?;
    rows.try_for_each(|(id, row)| put.execute(params![proposal, id as i64, Json(row)]).map(drop))
}

fn search_text(proposal: &Proposal, request: &str) -> String {
    let head = &proposal.head;
    let own = [
        &*head.id,
        &head.task,
        &head.agent,
        &head.title,
        head.reason.as_deref().unwrap_or_default(),
        request,
    ];
    let titles = proposal.cards.iter().map(|card| &*card.title);
    own.into_iter().chain(titles).collect::<Vec<_>>().join("\n").to_lowercase()
}
