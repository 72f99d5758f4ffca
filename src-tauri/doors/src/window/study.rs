//! What has been worked out about the proposals last shown, so that a tick does not cost a new look
//! at 20,000 rows. A study is checked against the proposal at each use, and is never stale.

use std::sync::{Arc, LazyLock, OnceLock};

use carrel_common::api::ProposalState;
use carrel_hosts::{About, Host};
use carrel_model::{Proposal, ProposalId, Row};
use carrel_review::{flags, kind_of, undo_obstacle};
use indexmap::IndexMap;
use parking_lot::Mutex;

use super::outline::{Outline, Traits, outline};
use crate::language::Language;

const KEPT: usize = 8;

static STUDIES: LazyLock<Mutex<IndexMap<ProposalId, Arc<Study>>>> = LazyLock::new(Mutex::default);

pub struct Study {
    proposal: Arc<Proposal>,
    host: Option<About>,
    /// By row id.
    pub traits: Arc<[Traits]>,
    pub outline: Arc<Outline>,
    /// Each row's words, from the first search on.
    pub words: Arc<OnceLock<(Language, Vec<String>)>>,
}

impl Study {
    fn is_pending(&self) -> bool {
        self.proposal.head.state == ProposalState::Pending
    }
}

pub fn study(proposal: &Arc<Proposal>, host: Option<&Arc<dyn Host>>) -> Arc<Study> {
    let about = host.map(|it| it.about());
    let earlier = STUDIES.lock().get(&proposal.head.id).cloned().filter(|earlier| {
        earlier.host == about
            && earlier.is_pending() == (proposal.head.state == ProposalState::Pending)
            && earlier.proposal.rows.len() == proposal.rows.len()
            && Arc::ptr_eq(&earlier.proposal.cards, &proposal.cards)
            && Arc::ptr_eq(&earlier.proposal.groups, &proposal.groups)
    });
    let kept = |id: usize| {
        earlier.as_ref().filter(|it| reads_alike(&it.proposal.rows[id], &proposal.rows[id]))
    };
    let ids = 0..proposal.rows.len();
    let (traits, outline, words) = match &earlier {
        Some(earlier) if Arc::ptr_eq(&earlier.proposal, proposal) => return earlier.clone(),
        Some(earlier) if ids.clone().all(|id| kept(id).is_some()) => {
            (earlier.traits.clone(), earlier.outline.clone(), earlier.words.clone())
        }
        _ => {
            let afresh = |id: usize| traits_of(proposal, &proposal.rows[id], host.map(|it| &**it));
            let traits: Arc<[_]> = ids
                .map(|id| kept(id).map_or_else(|| afresh(id), |it| it.traits[id].clone()))
                .collect();
            (traits.clone(), Arc::new(outline(proposal, &traits)), Arc::default())
        }
    };
    let study = Arc::new(Study { proposal: proposal.clone(), host: about, traits, outline, words });
    let mut all = STUDIES.lock();
    all.shift_remove(&proposal.head.id);
    if all.len() == KEPT {
        all.shift_remove_index(0);
    }
    all.insert(proposal.head.id.clone(), study.clone());
    study
}

/// Whether the two differ in their ticks at most.
fn reads_alike(one: &Arc<Row>, other: &Arc<Row>) -> bool {
    Arc::ptr_eq(one, other) || **one == Row { ticked: one.ticked, ..(**other).clone() }
}

fn traits_of(proposal: &Proposal, row: &Row, host: Option<&dyn Host>) -> Traits {
    let card = proposal.card(row);
    Traits {
        kind: kind_of(card, row),
        flags: flags(row, host),
        irreversible: undo_obstacle(card, row, host).is_some(),
    }
}
