//! Whether a connection can use the apply workflow, and its installation.

use std::sync::Arc;

use carrel_common::{Category, Error, Result, api::ProposalState, catalog::Dialect};
use carrel_workflow::{ID, Package, Status, VERSION};

use super::{Connection, is_loopback};
use crate::{
    Desk,
    bridge::{Link, Outgoing},
    review::Means,
    window::{ConnectionView, Shell, WorkflowState},
};

/// Where the plugin looks for the researcher's workflows, inside Zotero's data folder.
const WORKFLOWS: &str = "zotero-agents/content/user/workflows";
/// Its receipts are needed until these have ended.
const WRITING: &[ProposalState] = &[ProposalState::Applying, ProposalState::Uncertain];

pub(super) fn folder_setting(connection: &str) -> String {
    format!("workflows_folder {connection}")
}

/// Why the workflow cannot run on this host.
fn obstacle(link: &Link) -> Option<&'static str> {
    if !is_loopback(&link.endpoint) {
        Some("It works only with a Zotero on this computer.")
    } else if link.dialect != Dialect::V1Early {
        Some("It runs on plugin 0.5 only, whose workflows can reach Zotero's transactions.")
    } else {
        None
    }
}

impl Connection {
    pub fn package(&self) -> Result<Package> {
        let folder = self.workflows_folder.lock().clone();
        folder.map(|folder| Package::at(&folder)).ok_or_else(|| {
            Error::new(
                Category::Config,
                "workflow_folder_unknown",
                "Carrel does not know Zotero's data folder.",
                "Install the apply workflow again.",
            )
        })
    }

    /// What can be sent to this host, without asking it.
    pub fn last_means(&self) -> Option<Means> {
        let link = self.bridge.last_found()?.ok()?;
        let workflow = self
            .workflow_loaded
            .lock()
            .as_ref()
            .is_some_and(|(of, loaded)| of.endpoint == link.endpoint && *loaded);
        Some(Means { dialect: link.dialect, workflow })
    }

    pub async fn means(&self) -> Result<Means> {
        let link = self.bridge.link().await?;
        // Only a yes is remembered: the plugin can load the workflow at any time.
        let known = self
            .workflow_loaded
            .lock()
            .as_ref()
            .is_some_and(|(of, loaded)| *loaded && Arc::ptr_eq(of, &link));
        let workflow = known || self.has_loaded_workflow(&link).await?;
        *self.workflow_loaded.lock() = Some((link.clone(), workflow));
        Ok(Means { dialect: link.dialect, workflow })
    }

    pub async fn fresh_means(&self) -> Result<Means> {
        self.bridge.relink().await?;
        self.means().await
    }

    async fn has_loaded_workflow(&self, link: &Link) -> Result<bool> {
        if obstacle(link).is_some()
            || !self.package().is_ok_and(|package| package.status() == Status::Current)
        {
            return Ok(false);
        }
        let listed =
            self.bridge.fetch(&Outgoing::get("/workflows")).await?.result().unwrap_or_default();
        Ok(listed["workflows"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|workflow| workflow["id"] == ID && workflow["version"] == VERSION))
    }

    pub fn workflow_state(&self) -> WorkflowState {
        let reason = match self.bridge.last_found() {
            Some(Ok(link)) => obstacle(&link),
            _ => Some("Connect to Zotero first."),
        };
        if let Some(reason) = reason {
            return WorkflowState::Unavailable { reason: reason.to_owned() };
        }
        let Ok(package) = self.package() else {
            return WorkflowState::Absent {
                folder: format!("{WORKFLOWS}/{ID}, in Zotero's data folder"),
            };
        };
        let folder = package.folder().display().to_string();
        match package.status() {
            Status::Absent => WorkflowState::Absent { folder },
            Status::Outdated => WorkflowState::Outdated { folder },
            Status::Current if self.last_means().is_some_and(|means| means.workflow) => {
                WorkflowState::Ready { folder }
            }
            Status::Current => WorkflowState::NeedsRestart { folder },
        }
    }
}

impl Desk {
    /// Carrel never reads Zotero's preferences, so it asks for a data folder that is not in the usual place.
    pub(crate) async fn install_workflow(
        &self,
        id: &str,
        shell: &impl Shell,
    ) -> Result<ConnectionView> {
        let connection = self.connections.get(id)?;
        self.expect_idle(id, WRITING)?;
        if connection.package().is_err() {
            let Some(data) = shell.pick_folder("Choose Zotero's data folder").await else {
                return Ok(self.connection_view(&connection));
            };
            if !data.join("zotero-agents").is_dir() {
                let message = format!("{} has no zotero-agents folder in it.", data.display());
                return Err(Error::invalid(
                    "not_zotero_folder",
                    message,
                    "Zotero shows its data folder under Settings, Advanced.",
                ));
            }
            let folder = data.join(WORKFLOWS);
            self.ledger.set(&folder_setting(id), &folder.to_string_lossy())?;
            *connection.workflows_folder.lock() = Some(folder);
        }
        connection.package()?.install()?;
        self.check_connection(id, true).await
    }

    pub(crate) async fn remove_workflow(&self, id: &str) -> Result<ConnectionView> {
        self.expect_idle(id, WRITING)?;
        self.connections.get(id)?.package()?.remove()?;
        self.check_connection(id, true).await
    }
}
