//! The Zoteros that Carrel can reach: the one on this computer, and any that were typed in.

mod addon;
mod connection;
mod endpoint;
mod identity;
mod import;
mod linked;
mod local;
mod machine;
mod manage;
mod pairing;
mod plugin_file;
mod registry;
mod sameness;
mod search;
mod secrets;
mod typed;
mod view;
mod watch;
mod workflow;

pub use connection::Connection;
pub use identity::OtherLibrary;
pub use linked::Linked;
pub use machine::Machine;
pub use registry::{AUTOMATIC, Connections};
pub use secrets::{MemorySecrets, SecretStore, SystemKeyring};
pub use view::{
    BridgeState, BridgeView, ConnectionForm, ConnectionState, ConnectionView, ConnectionsView,
    PickedProfile, Routing, Sameness,
};
pub use workflow::{RowReceipt, WorkflowRun, usual_workflows_folder};
