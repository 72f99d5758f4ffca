//! Carrel Bridge on this computer: what its announcement says, and the remedy for each state.

use std::sync::Arc;

use carrel_addon::{NEWEST_ZOTERO, PROTOCOL, VERSION};
use carrel_common::{Category, Error, Result, text};
use carrel_hosts::bridge::{Announcement, Bridge};

use crate::{pairing::Pairing, view::BridgeState};

#[derive(Clone)]
pub enum Addon {
    Absent,
    Closed,
    Unpaired { code: String, paired_elsewhere: bool },
    Outdated(Error),
    Failed(Error),
    Paired(Arc<Bridge>),
}

impl Addon {
    /// An add-on that is not paired with this Carrel is made an offer. `last` is how this run of it was found before.
    pub async fn reach(announced: &Announcement, pairing: &Pairing, last: Option<&Self>) -> Self {
        if announced.port.is_none() {
            return Self::Closed;
        }
        if let Some(unfit) = Self::unfit(announced) {
            return unfit;
        }
        match Self::connect(announced, pairing, last).await {
            Ok(addon) => addon,
            Err(error) if error.code == "zotero_stopped" => Self::Closed,
            Err(error) => Self::Failed(error),
        }
    }

    async fn connect(
        announced: &Announcement,
        pairing: &Pairing,
        last: Option<&Self>,
    ) -> Result<Self> {
        let credentials = pairing.credentials(announced).await?;
        if announced.paired_with != Some(credentials.public_key()) {
            let code = pairing.offer(announced, &credentials).await?;
            return Ok(Self::Unpaired { code, paired_elsewhere: announced.paired_with.is_some() });
        }
        pairing.spend_code();
        Ok(Self::Paired(match last {
            Some(Self::Paired(bridge)) => bridge.expect_running().await.map(|()| bridge.clone())?,
            _ => Arc::new(Bridge::connect(announced.clone(), &credentials).await?),
        }))
    }

    /// An earlier add-on serves while it speaks this protocol. A later one knows best which Zotero
    /// it can serve.
    fn unfit(announced: &Announcement) -> Option<Self> {
        let (version, zotero) = (&announced.addon_version, &announced.zotero_version);
        let get_newer = || text!("connection-update-carrel");
        Some(if announced.protocol > PROTOCOL {
            Self::Failed(Error::new(
                Category::Config,
                "bridge_too_new",
                text!("connection-bridge-too-new", version),
                text!("ledger-update-carrel"),
            ))
        } else if release(zotero) > release(NEWEST_ZOTERO) && release(version) <= release(VERSION) {
            Self::Failed(Error::new(
                Category::Config,
                "zotero_too_new",
                text!(
                    "connection-zotero-too-new",
                    zotero,
                    newest = NEWEST_ZOTERO.trim_end_matches(".*")
                ),
                get_newer(),
            ))
        } else if announced.protocol < PROTOCOL {
            Self::Outdated(Error::new(
                Category::Config,
                "bridge_outdated",
                text!("connection-bridge-outdated", version),
                text!("connection-install-again"),
            ))
        } else {
            return None;
        })
    }

    /// What a caller is told when Zotero Agents has failed too, with `plugin`. It never has the code.
    pub fn obstacle(&self, plugin: Option<Error>) -> Error {
        let plugin = plugin.filter(|error| error.code != "zotero_not_found");
        match self {
            Self::Outdated(error) | Self::Failed(error) => error.clone(),
            Self::Unpaired { paired_elsewhere, .. } => Error::new(
                Category::Config,
                "bridge_not_paired",
                if *paired_elsewhere {
                    text!("connection-paired-elsewhere")
                } else {
                    text!("connection-not-paired")
                },
                text!("connection-type-code"),
            ),
            Self::Absent => plugin.unwrap_or_else(|| {
                Error::new(
                    Category::Config,
                    "zotero_not_found",
                    text!("connection-not-installed"),
                    text!("connection-install-bridge"),
                )
            }),
            Self::Closed | Self::Paired(_) => {
                plugin.filter(|error| error.code != "zotero_stopped").unwrap_or_else(|| {
                    Error::new(
                        Category::Connection,
                        "zotero_stopped",
                        text!("hosts-zotero-not-running"),
                        text!("connection-start-zotero"),
                    )
                })
            }
        }
    }

    pub fn state(&self, zotero_is_open: bool) -> BridgeState {
        match self.clone() {
            Self::Absent => BridgeState::Absent,
            Self::Closed => BridgeState::Closed { zotero_is_open },
            Self::Unpaired { code, paired_elsewhere } => {
                BridgeState::Unpaired { code, paired_elsewhere }
            }
            Self::Outdated(error) => BridgeState::Outdated { error },
            Self::Failed(error) => BridgeState::Failed { error },
            Self::Paired(bridge) => {
                let announced = bridge.announcement().clone();
                BridgeState::Paired {
                    updatable: numbers(&announced.addon_version) < numbers(VERSION),
                    version: announced.addon_version,
                    zotero_version: announced.zotero_version,
                    folder: announced.library.folder,
                }
            }
        }
    }
}

/// Of a version such as `10.0.2`, `10.1-beta.3` or `10.0.*`.
fn numbers(version: &str) -> [u32; 3] {
    let mut parts = version.split('.').map(|part| match part {
        "*" => u32::MAX,
        _ => part
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .and_then(|it| it.parse().ok())
            .unwrap_or(0),
    });
    [(); 3].map(|()| parts.next().unwrap_or(0))
}

fn release(version: &str) -> [u32; 2] {
    let [major, minor, _] = numbers(version);
    [major, minor]
}
