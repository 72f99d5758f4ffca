//! The Zotero on this computer, through Carrel Bridge, Zotero Agents, or both.
//!
//! It is looked for again only when a file has changed, so a Bridge that is gone costs the other's
//! calls nothing.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use carrel_common::{Error, Result, Secret, profile::Profile};
use carrel_hosts::{
    Both,
    bridge::{Announcement, Bridge},
    plugin::{Link, Plugin, PluginHost, ProfileSource},
    same_zotero,
};
use carrel_ledger::Ledger;
use carrel_model::{Event, Events};
use parking_lot::Mutex;
use tokio::{sync::watch, time::timeout};

use crate::{
    addon::Addon,
    linked::Linked,
    machine::Machine,
    pairing::Pairing,
    plugin_file::PluginFile,
    sameness::Pair,
    view::{BridgeView, Sameness},
};

/// As Zotero starts or quits, one Bridge follows the other within this time.
const FOLLOWS_WITHIN: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(100);
/// How long Carrel Bridge waits for the plugin. One that answers later joins then.
const PLUGIN_PATIENCE: Duration = Duration::from_secs(3);
/// A Bridge that has a file and did not answer is tried again this often, beside the calls.
const RETRY_AFTER: Duration = Duration::from_secs(10);

pub struct Local {
    ledger: Arc<Ledger>,
    events: Events,
    announcement: Option<PathBuf>,
    pairing: Pairing,
    pub file: Arc<PluginFile>,
    pub plugin: Arc<Plugin>,
    found: Mutex<Option<Arc<Found>>>,
    finding: tokio::sync::Mutex<()>,
    /// The add-on's token, also once Zotero has quit.
    token: Mutex<Option<Secret>>,
}

/// What a search went by. It holds until one of these changes.
#[derive(PartialEq)]
struct Signs {
    announced: Result<Option<Announcement>>,
    profile_written: Option<SystemTime>,
    link: Option<Arc<Link>>,
}

struct Found {
    signs: Signs,
    addon: Addon,
    sameness: Option<Sameness>,
    way: Way,
    retry_at: Mutex<Option<Instant>>,
}

enum Way {
    /// With or without the plugin.
    Bridge(Linked),
    /// It finds its port and token again by itself.
    Plugin,
    Blocked(Error),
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
        let plugin = Plugin::new(file.clone(), events.clone())?;
        let (found, finding, token) = Default::default();
        Ok(Arc::new(Self {
            ledger,
            events,
            announcement,
            pairing,
            file,
            plugin,
            found,
            finding,
            token,
        }))
    }

    pub async fn link(self: &Arc<Self>) -> Result<Linked> {
        let Some(found) = self.current() else { return self.find(false).await };
        if found.retry_at.lock().take_if(|at| *at <= Instant::now()).is_some() {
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
            state: found.addon.state(found.signs.link.is_some()),
            not_kept: self.pairing.not_kept(),
            sameness: found.sameness,
        })
    }

    pub fn tokens(&self) -> Vec<Secret> {
        self.plugin.tokens().chain(self.token.lock().clone()).collect()
    }

    /// Zotero is asked only if it has been needed before.
    pub fn notice_change(self: &Arc<Self>) {
        if self.found().is_some() {
            self.find_aside(false);
        }
    }

    /// An add-on that waits to be paired gets its offer unasked.
    pub fn notice_announcement(self: &Arc<Self>) {
        match self.announced() {
            Ok(Some(addon)) if addon.paired_with.is_none() && addon.port.is_some() => {
                self.find_aside(false);
            }
            _ => self.notice_change(),
        }
    }

    /// Asks the keyring again for whatever it refused before.
    pub async fn retry_keyring(&self) {
        self.pairing.retry().await;
        self.file.retry_routing().await;
    }

    /// With Zotero closed, Carrel alone forgets the pairing, which ends it as surely.
    pub async fn unpair(&self) -> Result<()> {
        let finding = self.finding.lock().await;
        let told = match self.bridge() {
            Some(bridge) => bridge.unpair().await.is_ok(),
            None => false,
        };
        let forgotten = self.pairing.forget().await;
        drop(finding);
        // The outcome is the connection's state.
        let _ = self.relink().await;
        if told { Ok(()) } else { forgotten }
    }

    /// The researcher's word on whether the two Bridges that were last found are in one Zotero.
    pub async fn tell_sameness(&self, same: bool) -> Result<()> {
        if let Some(found) = self.found()
            && let (Ok(Some(addon)), Some(link)) = (&found.signs.announced, &found.signs.link)
        {
            let word = if same { Sameness::ToldSame } else { Sameness::ToldDifferent };
            Pair::new(&self.ledger, addon, &link.token).remember(word)?;
        }
        let _ = self.relink().await;
        Ok(())
    }

    fn found(&self) -> Option<Arc<Found>> {
        self.found.lock().clone()
    }

    fn announced(&self) -> Result<Option<Announcement>> {
        self.announcement.as_deref().map_or(Ok(None), Announcement::read)
    }

    fn signs(&self) -> Signs {
        Signs {
            announced: self.announced(),
            profile_written: written(self.file.path()),
            link: self.plugin.last_found().and_then(Result::ok),
        }
    }

    /// The last search, if it led somewhere and nothing has changed since.
    fn current(&self) -> Option<Arc<Found>> {
        self.found().filter(|it| !matches!(it.way, Way::Blocked(_)) && it.signs == self.signs())
    }

    fn through(&self, found: &Found) -> Result<Linked> {
        match &found.way {
            Way::Bridge(linked) => Ok(linked.clone()),
            Way::Blocked(error) => Err(error.clone()),
            Way::Plugin => match self.plugin.last_found() {
                Some(Ok(link)) => Ok(Linked::to_plugin(&self.plugin, link)),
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
        let (began, mut found) = (Instant::now(), self.search().await);
        while self.awaits_the_other(&found) && began.elapsed() < FOLLOWS_WITHIN {
            tokio::time::sleep(PAUSE).await;
            found = self.search().await;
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

    async fn search(&self) -> Found {
        let mut signs = self.signs();
        let plugin = self.plugin.clone();
        let asking = tokio::spawn(async move { plugin.relink().await });
        let addon = match &signs.announced {
            Ok(Some(announced)) => Addon::reach(announced, &self.pairing).await,
            Ok(None) => Addon::Absent,
            Err(error) => Addon::Failed(error.clone()),
        };
        let answer = match addon {
            Addon::Absent | Addon::Closed => asking.await.ok(),
            _ => timeout(PLUGIN_PATIENCE, asking).await.ok().and_then(|joined| joined.ok()),
        };
        let failure = answer.clone().and_then(Result::err);
        signs.link = answer.and_then(Result::ok);
        let (way, sameness) = match (&addon, signs.link.clone()) {
            (Addon::Paired(bridge), link) => self.join(bridge, link).await,
            (_, None) => (Way::Blocked(addon.obstacle(failure)), None),
            // While its own Zotero is closed, another one's plugin must not stand in for it.
            (Addon::Closed, Some(_)) if self.is_apart(&signs) => {
                (Way::Blocked(addon.obstacle(None)), self.remembered(&signs))
            }
            (_, Some(_)) => (Way::Plugin, None),
        };
        let lacks_one = match addon {
            Addon::Paired(_) => signs.profile_written.is_some() && sameness.is_none(),
            _ => matches!(addon, Addon::Failed(_)),
        };
        let retry_at = Mutex::new(lacks_one.then(|| Instant::now() + RETRY_AFTER));
        Found { signs, addon, sameness, way, retry_at }
    }

    async fn join(&self, bridge: &Arc<Bridge>, link: Option<Arc<Link>>) -> (Way, Option<Sameness>) {
        *self.token.lock() = Some(bridge.token());
        let alone = Way::Bridge(Linked::to(bridge.clone()));
        let Some(link) = link else { return (alone, None) };
        let pair = Pair::new(&self.ledger, bridge.announcement(), &link.token);
        let plugin = Arc::new(PluginHost::new(self.plugin.clone(), link));
        let Ok(found) = same_zotero(bridge, &plugin).await else { return (alone, None) };
        let sameness = pair.judge(found);
        let both = || Way::Bridge(Linked::to(Arc::new(Both::new(bridge.clone(), plugin))));
        (if sameness.is_same() { both() } else { alone }, Some(sameness))
    }

    /// What is known of the plugin and of an add-on that has a pairing.
    fn remembered(&self, signs: &Signs) -> Option<Sameness> {
        let addon =
            signs.announced.as_ref().ok()?.as_ref().filter(|it| it.paired_with.is_some())?;
        let token =
            signs.link.as_ref().map(|link| link.token.clone()).or(self.file.token_seen())?;
        Some(Pair::new(&self.ledger, addon, &token).remembered())
    }

    fn is_apart(&self, signs: &Signs) -> bool {
        matches!(self.remembered(signs), Some(Sameness::Different | Sameness::ToldDifferent))
    }

    /// Whether only one of the two answers, moments after Zotero has started or begun to quit.
    fn awaits_the_other(&self, found: &Found) -> bool {
        let is_expected = match (&found.addon, &found.way, &found.signs.link) {
            (Addon::Paired(_), _, None) => {
                self.remembered(&found.signs).is_some_and(Sameness::is_same)
            }
            (Addon::Closed, Way::Plugin, _) => self.remembered(&found.signs).is_some(),
            _ => false,
        };
        let last = self.announcement.as_deref().and_then(written).max(found.signs.profile_written);
        is_expected && last.and_then(|at| at.elapsed().ok()).is_some_and(|age| age < FOLLOWS_WITHIN)
    }
}

fn written(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
