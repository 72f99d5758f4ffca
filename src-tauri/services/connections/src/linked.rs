//! A Zotero that has answered.

use std::sync::Arc;

use carrel_hosts::{
    Host,
    plugin::{Link, Plugin, PluginHost},
};
use carrel_model::LibraryIdentity;

#[derive(Clone)]
pub struct Linked {
    pub host: Arc<dyn Host>,
    /// `None` for Zotero Agents alone on this computer, which may serve any library.
    pub library: Option<LibraryIdentity>,
}

impl Linked {
    pub(crate) fn to(host: Arc<dyn Host>) -> Self {
        Self { library: host.about().library, host }
    }

    pub(crate) fn to_plugin(plugin: &Arc<Plugin>, link: Arc<Link>) -> Self {
        Self::to(Arc::new(PluginHost::new(plugin.clone(), link)))
    }
}
