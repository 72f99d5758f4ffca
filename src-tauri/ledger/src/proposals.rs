//! Proposals and their rows.

use std::sync::Arc;

use carrel_common::{Error, Result, api::ProposalState};
use indexmap::IndexMap;
use rusqlite::{Transaction, params};

use super::{Json, Ledger};
use crate::review::{Card, Head, Proposal, Row, Slot};

const KEPT_LOADED: usize = 16;
const MAX_OPEN: u32 = 500;
const OPEN: &str = "state IN ('pending', 'applying', 'uncertain')";

type Loaded = IndexMap<String, Arc<Proposal>>;

impl Ledger {
    pub fn proposal(&self, id: &str) -> Result<Arc<Proposal>> {
        self.load(&mut self.loaded.lock(), id)
    }

    fn load(&self, loaded: &mut Loaded, id: &str) -> Result<Arc<Proposal>> {
        if let Some(proposal) = loaded.get(id).cloned() {
            return Ok(keep(loaded, proposal));
        }
        let Some(Json(head)) = self.one("SELECT head FROM proposals WHERE id = ?", [id])? else {
            let message = format!("Carrel has no proposal {}.", crate::words::quote(id));
            return Err(Error::invalid(
                "proposal_not_found",
                message,
                "Use the id that `carrel propose` printed.",
            ));
        };
        let cards: Vec<Vec<Card>> =
            self.documents("SELECT cards FROM proposal_cards WHERE proposal = ?", [id])?;
        let rows = self
            .documents("SELECT content FROM proposal_rows WHERE proposal = ? ORDER BY id", [id])?;
        Ok(keep(loaded, Arc::new(Proposal { head, cards: cards.concat().into(), rows })))
    }

    /// Stores a new proposal, or answers the id of an open one that asks for the same.
    pub fn insert_unless_open(&self, mut proposal: Proposal) -> Result<Option<String>> {
        let mut loaded = self.loaded.lock();
        let twin = format!(
            "SELECT id FROM proposals INDEXED BY proposals_by_fingerprint WHERE fingerprint = ? AND {OPEN}"
        );
        if let Some(open) = self.one(&twin, [&proposal.head.fingerprint])? {
            return Ok(Some(open));
        }
        self.check_room()?;
        proposal.head.tally = proposal.tally();
        let head = &proposal.head;
        let text = search_text(&proposal, &self.task(&head.task)?.request);
        self.write(|db| {
            let values = params![head.id, head.agent, head.state.name(), head.fingerprint, Json(head)];
            db.execute("INSERT INTO proposals (id, agent, state, fingerprint, head) VALUES (?, ?, ?, ?, ?)", values)?;
            db.execute("INSERT INTO proposal_search (rowid, text) VALUES (last_insert_rowid(), ?)", [text])?;
            db.execute("INSERT INTO proposal_cards VALUES (?, ?)", params![head.id, Json(&proposal.cards)])?;
            db.execute("INSERT INTO task_proposals VALUES (?, ?)", [&head.task, &head.id])?;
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
            db.prepare_cached("UPDATE proposals SET state = ?, head = ? WHERE id = ?")?
                .execute(params![new.head.state.name(), Json(&new.head), id])?;
            put_rows(
                db,
                id,
                new.rows.iter().enumerate().filter(|(at, row)| !Arc::ptr_eq(row, &old.rows[*at])),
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
        let message = format!("{MAX_OPEN} proposals are waiting for the researcher already.");
        Err(Error::invalid(
            "too_many_proposals",
            message,
            "Wait for their decisions, and put a whole job into one proposal.",
        ))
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
        self.documents("SELECT head FROM task_proposals JOIN proposals ON id = proposal WHERE task = ? ORDER BY seq", [task])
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
        self.run("INSERT OR IGNORE INTO task_proposals VALUES (?, ?)", [task, proposal])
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
    let mut parts: indexmap::IndexSet<String> = [&head.id, &head.task, &head.agent, &head.title]
        .into_iter()
        .chain(&head.reason)
        .cloned()
        .collect();
    parts.insert(request.to_owned());
    for card in proposal.cards.iter() {
        parts.extend(
            [card.title.clone(), card.byline.clone()]
                .into_iter()
                .chain(card.item.as_ref().map(ToString::to_string)),
        );
    }
    for row in &proposal.rows {
        match &row.slot {
            Slot::Tag { name, .. } => parts.insert(name.clone()),
            Slot::Membership { collection } => parts.insert(collection.label()),
            Slot::Field { name } if name == "title" => parts.insert(row.proposed.clone()),
            _ => false,
        };
    }
    parts.into_iter().collect::<Vec<_>>().join("\n").to_lowercase()
}
