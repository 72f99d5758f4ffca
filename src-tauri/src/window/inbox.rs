//! The open proposals, for what surrounds the window.

use carrel_common::api::ProposalState;
use carrel_desk::Desk;
use carrel_doors::window::ProposalSummary;

pub fn proposals_in(state: ProposalState, desk: &Desk) -> Vec<ProposalSummary> {
    let open = desk.ledger.open_proposals().unwrap_or_default();
    open.iter().filter(|head| head.state == state).map(Into::into).collect()
}
