//! The Zotero on this computer, through Carrel Bridge, Zotero Agents, or both.
//!
//! It is looked for again only when a file has changed, so a Bridge that is gone costs the other's
//! calls nothing.

use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use carrel_common::{Result, Secret, profile::Profile};
use carrel_hosts::{bridge::Bridge, plugin::Plugin};
use carrel_ledger::Ledger;
use carrel_model::{Event, Events};
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::{
    addon::Addon,
    linked::Linked,
    machine::Machine,
    pairing::Pairing,
    plugin_file::PluginFile,
    search::{Found, Search, Way},
    view::{BridgeView, Sameness},
};

/// A Bridge that has a file and did not answer is tried again this often, beside the calls.
const RETRY_AFTER: Duration = Duration::from_secs(10);

pub struct Local {
    events: Events,
    search: Search,
    found: Mutex<Option<Arc<Found>>>,
    finding: tokio::sync::Mutex<()>,
    retry_at: Mutex<Option<Instant>>,
    /// The add-on's token, also once Zotero has quit.
    token: Mutex<Option<Secret>>,
}

impl Local {
    pub fn new(
        ledger: Arc<Ledger>,
        events: Events,
        machine: &Machine,
        gateway: watch::Receiver<Option<Profile>>,
    ) -> Result<Arc<Self>> {
        let file = Arc::new(PluginFile::new(ledger.clone(), events.clone(), machine, gateway)?);
        let announcement = machine.announcement.clone();
        let entry = announcement.as_deref().unwrap_or(Path::new(""));
        let pairing = Pairing::new(machine.secrets.clone(), entry);
        let plugin = Plugin::new(file.clone(), events.clone());
        let search = Search { ledger, announcement, pairing, file, plugin };
        let (found, finding, retry_at, token) = Default::default();
        Ok(Arc::new(Self { events, search, found, finding, retry_at, token }))
    }

    pub fn file(&self) -> &PluginFile {
        &self.search.file
    }

    pub fn plugin(&self) -> &Arc<Plugin> {
        &self.search.plugin
    }

    pub async fn link(self: &Arc<Self>) -> Result<Linked> {
        let Some(found) = self.current() else { return self.find(false).await };
        if self.retry_at.lock().take_if(|at| *at <= Instant::now()).is_some() {
            self.find_aside(true);
        }
        self.through(&found)
    }

    pub async fn relink(&self) -> Result<Linked> {
        self.find(true).await
    }

    /// What is known, without asking Zotero.
    pub fn last(&self) -> Option<Result<Linked>> {
        self.found().map(|found| self.through(&found))
    }

    pub fn bridge(&self) -> Option<Arc<Bridge>> {
        match &self.found()?.addon {
            Addon::Paired(bridge) => Some(bridge.clone()),
            _ => None,
        }
    }

    pub fn view(&self) -> Option<BridgeView> {
        self.found().map(|found| BridgeView {
            state: found.addon.state(found.link.is_some()),
            not_kept: self.search.pairing.not_kept(),
            sameness: found.sameness,
        })
    }

    pub fn tokens(&self) -> Vec<Secret> {
        self.plugin().tokens().chain(self.token.lock().clone()).collect()
    }

    /// Zotero is asked only if it has been needed before. A first search that is under way may have
    /// read the files too early.
    pub fn notice_change(self: &Arc<Self>) {
        if self.finding.try_lock().is_err() || self.found().is_some() {
            self.find_aside(false);
        }
    }

    /// An add-on that waits to be paired gets its offer unasked.
    pub fn notice_announcement(self: &Arc<Self>) {
        match self.search.signs().announced {
            Ok(Some(addon)) if addon.paired_with.is_none() && addon.port.is_some() => {
                self.find_aside(false);
            }
            _ => self.notice_change(),
        }
    }

    /// Asks the keyring again for whatever it refused before.
    pub async fn retry_keyring(&self) {
        self.search.pairing.retry().await;
        self.file().retry_routing().await;
    }

    /// With Zotero closed, Carrel alone forgets the pairing, which ends it as surely.
    pub async fn unpair(&self) -> Result<()> {
        let finding = self.finding.lock().await;
        let told = match self.bridge() {
            Some(bridge) => bridge.unpair().await.is_ok(),
            None => false,
        };
        let forgotten = self.search.pairing.forget().await;
        drop(finding);
        // The outcome is the connection's state.
        let _ = self.relink().await;
        if told { Ok(()) } else { forgotten }
    }

    /// The researcher's word on whether the two Bridges that were last found are in one Zotero.
    pub async fn tell_sameness(&self, same: bool) -> Result<()> {
        if let Some(pair) = self.found().and_then(|found| self.search.pair(&found.signs)) {
            pair.remember(if same { Sameness::ToldSame } else { Sameness::ToldDifferent })?;
        }
        let _ = self.relink().await;
        Ok(())
    }

    fn found(&self) -> Option<Arc<Found>> {
        self.found.lock().clone()
    }

    /// The last search, if it led somewhere and nothing has changed since.
    fn current(&self) -> Option<Arc<Found>> {
        self.found()
            .filter(|it| !matches!(it.way, Way::Blocked(_)) && it.signs == self.search.signs())
    }

    fn through(&self, found: &Found) -> Result<Linked> {
        match &found.way {
            Way::Bridge(linked) => Ok(linked.clone()),
            Way::Blocked(error) => Err(error.clone()),
            Way::Plugin => match self.plugin().last_found() {
                Some(Ok(link)) => Ok(Linked::to_plugin(self.plugin(), link)),
                failed => Err(found.addon.obstacle(failed.and_then(Result::err))),
            },
        }
    }

    fn find_aside(self: &Arc<Self>, afresh: bool) {
        let local = self.clone();
        tokio::spawn(async move { local.find(afresh).await.is_ok() });
    }

    async fn find(&self, afresh: bool) -> Result<Linked> {
        let _one_at_a_time = self.finding.lock().await;
        if let Some(found) = self.current().filter(|_| !afresh) {
            return self.through(&found);
        }
        let found = self.search.run(self.found().as_deref()).await;
        *self.retry_at.lock() = found.lacks_one().then(|| Instant::now() + RETRY_AFTER);
        if let Addon::Paired(bridge) = &found.addon {
            *self.token.lock() = Some(bridge.token());
        }
        let (linked, before) = (self.through(&found), self.summary());
        *self.found.lock() = Some(Arc::new(found));
        if self.summary() != before {
            self.events.announce(Event::Connections);
        }
        linked
    }

    /// All that the window shows of it.
    fn summary(&self) -> impl PartialEq + use<> {
        let asks = self.bridge().map(|bridge| bridge.announcement().asks);
        (self.view(), asks, self.last().map(|last| last.map(|linked| linked.host.about())))
    }
}
