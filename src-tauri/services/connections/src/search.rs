//! Looks for Carrel Bridge and Zotero Agents on this computer, and decides which of them to use.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use carrel_common::{Error, Result};
use carrel_hosts::{
    Both,
    bridge::{Announcement, Bridge},
    plugin::{Link, Plugin, PluginHost, ProfileSource},
    same_zotero,
};
use carrel_ledger::Ledger;
use tokio::time::{sleep, timeout};

use crate::{
    addon::Addon, linked::Linked, pairing::Pairing, plugin_file::PluginFile, sameness::Pair,
    view::Sameness,
};

/// As Zotero starts or quits, one Bridge follows the other within this time.
const FOLLOWS_WITHIN: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(100);
/// How long Carrel Bridge waits for the plugin. One that answers later joins then.
const PLUGIN_PATIENCE: Duration = Duration::from_secs(3);

pub struct Search {
    pub ledger: Arc<Ledger>,
    pub announcement: Option<PathBuf>,
    pub pairing: Pairing,
    pub file: Arc<PluginFile>,
    pub plugin: Arc<Plugin>,
}

/// What a search went by. Its outcome holds until one of these changes.
#[derive(PartialEq)]
pub struct Signs {
    pub announced: Result<Option<Announcement>>,
    profile_written: Option<SystemTime>,
    last_link: Option<Arc<Link>>,
}

pub struct Found {
    pub signs: Signs,
    pub addon: Addon,
    /// Of the plugin, if it has answered.
    pub link: Option<Arc<Link>>,
    pub sameness: Option<Sameness>,
    pub way: Way,
}

pub enum Way {
    /// With or without the plugin.
    Bridge(Linked),
    /// It finds its port and token again by itself.
    Plugin,
    Blocked(Error),
}

impl Found {
    /// Whether a Bridge that has a file may yet answer, with no change to that file.
    pub fn lacks_one(&self) -> bool {
        match self.addon {
            Addon::Paired(_) => self.signs.profile_written.is_some() && self.sameness.is_none(),
            _ => matches!(self.addon, Addon::Failed(_)),
        }
    }
}

impl Search {
    pub fn signs(&self) -> Signs {
        Signs {
            announced: self.announcement.as_deref().map_or(Ok(None), Announcement::read),
            profile_written: written(self.file.path()),
            last_link: self.plugin.last_found().and_then(Result::ok),
        }
    }

    /// What the `last` search learnt of a run of Zotero holds for as long as that run answers.
    pub async fn run(&self, last: Option<&Found>) -> Found {
        let (began, mut found) = (Instant::now(), self.ask_both(last).await);
        while self.awaits_the_other(&found) && began.elapsed() < FOLLOWS_WITHIN {
            sleep(PAUSE).await;
            found = self.ask_both(last).await;
        }
        found
    }

    async fn ask_both(&self, last: Option<&Found>) -> Found {
        let (mut signs, plugin) = (self.signs(), self.plugin.clone());
        let asking = tokio::spawn(async move { plugin.relink().await });
        let last = last.filter(|it| it.signs.announced == signs.announced);
        let addon = match &signs.announced {
            Ok(Some(announced)) => {
                Addon::reach(announced, &self.pairing, last.map(|it| &it.addon)).await
            }
            Ok(None) => Addon::Absent,
            Err(error) => Addon::Failed(error.clone()),
        };
        let answer = match addon {
            Addon::Paired(_) => timeout(PLUGIN_PATIENCE, asking).await.ok().and_then(|it| it.ok()),
            _ => asking.await.ok(),
        };
        let link = answer.clone().and_then(Result::ok);
        if answer.is_some() {
            signs.last_link = link.clone();
        }
        let (way, sameness) = match (&addon, &link) {
            (Addon::Paired(bridge), _) => {
                let were_one =
                    last.is_some_and(|it| it.link == link && it.sameness == Some(Sameness::Same));
                self.join(bridge, link.clone(), were_one).await
            }
            (_, None) => (Way::Blocked(addon.obstacle(answer.and_then(Result::err))), None),
            (_, Some(_)) => match self.remembered(&signs) {
                // Another Zotero's plugin must not stand in for the one that is paired.
                apart @ Some(Sameness::Different | Sameness::ToldDifferent) => {
                    (Way::Blocked(addon.obstacle(None)), apart)
                }
                _ => (Way::Plugin, None),
            },
        };
        Found { signs, addon, link, sameness, way }
    }

    async fn join(
        &self,
        bridge: &Arc<Bridge>,
        link: Option<Arc<Link>>,
        were_one: bool,
    ) -> (Way, Option<Sameness>) {
        let alone = Way::Bridge(Linked::to(bridge.clone()));
        let Some(link) = link else { return (alone, None) };
        let pair = Pair::new(&self.ledger, bridge.announcement(), &link.token);
        let plugin = Arc::new(PluginHost::new(self.plugin.clone(), link));
        let found = if were_one { Ok(Some(true)) } else { same_zotero(bridge, &plugin).await };
        let Ok(found) = found else { return (alone, None) };
        let sameness = pair.judge(found);
        let both = || Way::Bridge(Linked::to(Arc::new(Both::new(bridge.clone(), plugin))));
        (if sameness.is_same() { both() } else { alone }, Some(sameness))
    }

    /// The plugin, and an add-on that has a pairing.
    pub fn pair(&self, signs: &Signs) -> Option<Pair<'_>> {
        let addon = signs.announced.as_ref().ok()?.as_ref()?;
        let linked = signs.last_link.as_ref().map(|link| link.token.clone());
        let token = linked.or(self.file.token_seen()).filter(|_| addon.paired_with.is_some())?;
        Some(Pair::new(&self.ledger, addon, &token))
    }

    fn remembered(&self, signs: &Signs) -> Option<Sameness> {
        self.pair(signs).map(|pair| pair.remembered())
    }

    /// Whether only one of the two answers, moments after Zotero has started or begun to quit.
    fn awaits_the_other(&self, found: &Found) -> bool {
        let known = self.remembered(&found.signs);
        let is_expected = match (&found.addon, &found.way) {
            (Addon::Paired(_), _) => found.lacks_one() && known.is_some_and(Sameness::is_same),
            (Addon::Closed, Way::Plugin) => known.is_some(),
            _ => false,
        };
        let last = self.announcement.as_deref().and_then(written).max(found.signs.profile_written);
        is_expected && last.and_then(|at| at.elapsed().ok()).is_some_and(|age| age < FOLLOWS_WITHIN)
    }
}

fn written(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
