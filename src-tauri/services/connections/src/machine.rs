//! What the connections are handed of the machine that they run on.

use std::{path::PathBuf, sync::Arc};

use crate::secrets::SecretStore;

pub struct Machine {
    /// The profile file that Zotero Agents writes.
    pub plugin_profile: PathBuf,
    /// The file in which Carrel Bridge announces itself.
    pub announcement: Option<PathBuf>,
    /// Zotero Agents' folder for the researcher's workflows, where it is in the usual place.
    pub workflows_folder: Option<PathBuf>,
    pub secrets: Arc<dyn SecretStore>,
    /// The files are the demo's own, and no other Zotero may be added.
    pub demo: bool,
}
