//! What the researcher can do to Carrel Bridge inside Zotero.

use std::io;
use std::path::Path;

use super::DemoHost;
use crate::bridge::announcement;
use crate::state::addon::{Addon, Versions};

impl DemoHost {
    /// Installs Carrel Bridge, which announces itself in the file at `path`, now and at each
    /// restart. Installing it again is an upgrade: the port changes, and the pairing stays.
    pub fn install_bridge(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut process = self.process();
        process.stop_bridge();
        self.zotero.lock().addon.announcement = Some(path.as_ref().to_owned());
        process.start_bridge()
    }

    /// Removes Carrel Bridge, which deletes its announcement, its key and its pairing.
    pub fn remove_bridge(&self) {
        self.process().stop_bridge();
        let zotero = &mut self.zotero.lock();
        announcement::withdraw(zotero);
        zotero.addon.uninstall();
    }

    /// Types a code into Zotero's pairing dialog. Returns whether it fitted an offer.
    pub fn type_pairing_code(&self, code: &str) -> bool {
        self.change_addon(|addon| addon.pair(code))
    }

    /// Ends the pairing from Zotero's side.
    pub fn unpair_bridge(&self) {
        self.change_addon(|addon| addon.pairing = None);
    }

    /// Makes Zotero ask before each plan. `set_prompt` says how that is answered.
    pub fn set_bridge_asks(&self, asks: bool) {
        self.change_addon(|addon| addon.asks = asks);
    }

    /// Changes what the announcement says. The wire stays protocol 1.
    pub fn set_bridge_versions(&self, addon: &str, zotero: &str, protocol: u32) {
        let versions = Versions { addon: addon.to_owned(), zotero: zotero.to_owned(), protocol };
        self.change_addon(|addon| addon.versions = versions);
    }

    /// How many plans have committed, across restarts and libraries.
    pub fn plans_committed(&self) -> usize {
        self.zotero.lock().addon.committed
    }

    /// As in Zotero, the change holds even if the announcement cannot be written.
    fn change_addon<T>(&self, change: impl FnOnce(&mut Addon) -> T) -> T {
        let zotero = &mut self.zotero.lock();
        let result = change(&mut zotero.addon);
        let _ = announcement::publish(zotero);
        result
    }
}
