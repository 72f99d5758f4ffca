//! Who may come through the gateway: each agent with its name, its token and its rights.
//!
//! A token is only ever in its agent's profile file. The ledger keeps a digest, so a file that
//! comes back from a backup brings no revoked token back.

mod agent;
mod clients;
mod manage;
mod profiles;
mod roster;
mod view;

pub use agent::{Agent, shown_name};
pub use roster::{Agents, Machine};
pub use view::{AgentKind, AgentView, ClientSetup, SetupChange};
