//! The plugin's profile file, and the switch that routes all agents through Carrel.
//!
//! Stock tools take Zotero's address and token from that file. While the switch is on, the plugin's
//! profile is kept in the keyring, and the file holds the gateway's. Each step stores the new place
//! before it clears the old one, so a crash between two steps loses no token.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use async_trait::async_trait;
use carrel_common::{Category, Error, Result, Secret, files, profile::Profile, text};
use carrel_hosts::plugin::{ProfileSource, is_carrel, is_loopback};
use carrel_ledger::Ledger;
use carrel_model::{Event, Events, ids};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::watch;

use crate::{endpoint, machine::Machine, secrets::SavedToken, view::Routing};

const SETTING: &str = "route_all_agents";

pub struct PluginFile {
    ledger: Arc<Ledger>,
    events: Events,
    path: PathBuf,
    /// `None` until the gateway listens.
    gateway: watch::Receiver<Option<Profile>>,
    /// The plugin's whole profile, so that the endpoint stays with its token.
    kept: SavedToken,
    /// When the file was written that `kept` goes with. Another Carrel may replace both.
    kept_as_of: Mutex<Option<SystemTime>>,
    /// The plugin's token, as last seen in the file.
    seen: Mutex<Option<Secret>>,
    state: Mutex<Routing>,
    changing: tokio::sync::Mutex<()>,
}

/// Whose profile the file holds.
enum Content {
    Plugin(Profile),
    Gateway(Profile),
    Missing,
}

impl PluginFile {
    pub fn new(
        ledger: Arc<Ledger>,
        events: Events,
        machine: &Machine,
        gateway: watch::Receiver<Option<Profile>>,
    ) -> Result<Self> {
        let path = machine.plugin_profile.clone();
        let is_on = ledger.setting(SETTING)?.as_deref() == Some("on");
        let file = Self {
            kept: SavedToken::new(machine.secrets.clone(), format!("routed {}", path.display())),
            state: Mutex::new(if is_on { Routing::On } else { Routing::Off }),
            changing: Default::default(),
            kept_as_of: Mutex::default(),
            seen: Mutex::default(),
            ledger,
            events,
            path,
            gateway,
        };
        // Reading notes the token. What is wrong with the file shows once Zotero is needed.
        let _ = file.content();
        Ok(file)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn routing(&self) -> Routing {
        self.state.lock().clone()
    }

    /// Whether the last to write the file was Carrel.
    pub fn holds_gateway(&self) -> bool {
        matches!(self.content(), Ok(Content::Gateway(_)))
    }

    fn bytes(&self) -> Result<Option<Vec<u8>>> {
        match fs::read(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|cause| Error::file("read", &self.path, &cause)),
        }
    }

    fn content(&self) -> Result<Content> {
        self.content_of(self.bytes()?.as_deref())
    }

    fn content_of(&self, bytes: Option<&[u8]>) -> Result<Content> {
        Ok(match bytes.map(|bytes| Profile::parse(bytes, &self.path)).transpose()? {
            None => Content::Missing,
            Some(profile) if ids::is_token(&profile.token) => Content::Gateway(profile),
            Some(profile) => {
                *self.seen.lock() = Some(profile.token.clone());
                Content::Plugin(self.local(profile)?)
            }
        })
    }

    fn local(&self, profile: Profile) -> Result<Profile> {
        let endpoint = endpoint::complete(&profile.endpoint);
        let endpoint = endpoint.map_err(|error| error.at(self.path.display()))?;
        if !is_loopback(&endpoint) {
            return Err(Error::new(
                Category::Config,
                "unencrypted_endpoint",
                text!("connection-plugin-profile-file-points", endpoint),
                text!("connection-use-add-carrel-connections"),
            ));
        }
        Ok(Profile { endpoint, ..profile })
    }

    /// Notes when the file was last written, and says whether that is news.
    fn was_rewritten(&self) -> bool {
        let written = fs::metadata(&self.path).and_then(|file| file.modified()).ok();
        std::mem::replace(&mut *self.kept_as_of.lock(), written) != written
    }

    async fn kept(&self) -> Result<Secret> {
        if self.was_rewritten() {
            self.kept.forget().await;
        }
        self.kept.get().await.map_err(|error| match error.code.as_str() {
            "token_missing" => Error::new(
                Category::Config,
                "routed_token_missing",
                text!("connection-zotero-token-neither-plugin"),
                text!("connection-restart-zotero-so-plugin"),
            ),
            _ => error,
        })
    }

    /// Copies the plugin's profile into the keyring, if that is what the file's `bytes` are.
    async fn keep(&self, bytes: Option<&[u8]>, gateway: &Profile) -> Result<Content> {
        let content = self.content_of(bytes)?;
        if let (Content::Plugin(profile), Some(bytes)) = (&content, bytes) {
            if endpoint::same_port(&profile.endpoint, &gateway.endpoint) {
                return Err(is_carrel());
            }
            // On one line: a keyring with no password is a text file, which a line break can damage.
            let line = text::parse_json::<Value>(bytes)?.to_string();
            self.kept.put(Secret::new(line)).await?;
        }
        Ok(content)
    }

    /// Leaves the gateway's profile in the file.
    async fn hold(&self, gateway: &Profile) -> Result<()> {
        loop {
            let before = self.bytes()?;
            let content = self.keep(before.as_deref(), gateway).await?;
            if matches!(content, Content::Gateway(written) if written == *gateway)
                || self.replace(before.as_deref(), &gateway.document())?
            {
                return Ok(());
            }
        }
    }

    /// Leaves the plugin's profile in the file, or no file where the keyring has lost it.
    async fn release(&self) -> Result<()> {
        let before = self.bytes()?;
        if !matches!(self.content_of(before.as_deref()), Ok(Content::Gateway(_) | Content::Missing))
        {
            return Ok(());
        }
        match self.kept().await {
            Ok(line) => {
                let document: Value = text::parse_json(line.expose().as_bytes())?;
                self.replace(before.as_deref(), &format!("{document:#}\n")).map(drop)
            }
            Err(error) if error.code != "routed_token_missing" => Err(error),
            Err(_) if self.bytes()? == before => files::remove(&self.path),
            Err(_) => Ok(()),
        }
    }

    /// Takes the plugin's profile out of the keyring, unless another Carrel has just put it there.
    async fn forget(&self) -> Result<()> {
        let line = self.kept.get().await;
        self.kept.remove().await?;
        match line {
            Ok(line) if self.holds_gateway() => self.kept.put(line).await,
            _ => Ok(()),
        }
    }

    /// Does nothing, and says so, if the plugin has written since `before` was read.
    fn replace(&self, before: Option<&[u8]>, text: &str) -> Result<bool> {
        let replace = || {
            let mut staged = files::stage(&self.path)?;
            staged.write_all(text.as_bytes())?;
            staged.as_file().sync_all()?;
            let unchanged = fs::read(&self.path).ok().as_deref() == before;
            if unchanged {
                staged.persist(&self.path)?;
                self.was_rewritten();
            }
            Ok(unchanged)
        };
        replace().map_err(|cause| Error::file("write", &self.path, &cause))
    }
}

impl PluginFile {
    pub async fn set_routing(&self, on: bool) -> Result<()> {
        let changing = self.changing.lock().await;
        self.kept.retry().await;
        if on {
            match self.keep(self.bytes()?.as_deref(), &self.gateway_profile()?).await? {
                Content::Plugin(_) => {}
                Content::Gateway(_) => drop(self.kept().await?),
                Content::Missing => return Err(not_written()),
            }
        } else {
            self.release().await?;
        }
        self.ledger.set(SETTING, if on { "on" } else { "off" })?;
        *self.state.lock() = if on { Routing::On } else { Routing::Off };
        self.events.announce(Event::Connections);
        if !on {
            return self.forget().await;
        }
        drop(changing);
        self.keep_routing().await;
        Ok(())
    }

    /// Puts the gateway back into the file, if the switch is on. The outcome is the switch's state.
    pub async fn keep_routing(&self) {
        let _one_at_a_time = self.changing.lock().await;
        let Some(gateway) = self.gateway_profile().ok().filter(|_| self.routing() != Routing::Off)
        else {
            return;
        };
        let held = self.hold(&gateway).await;
        self.note_routing(held.map_or_else(|error| Routing::Lapsed { error }, |()| Routing::On));
    }

    /// Only while the switch is on.
    pub fn note_routing(&self, now: Routing) {
        let mut state = self.state.lock();
        if *state != Routing::Off && *state != now {
            *state = now;
            self.events.announce(Event::Connections);
        }
    }

    /// Asks the keyring again for whatever it refused before.
    pub async fn retry_routing(&self) {
        self.kept.retry().await;
        self.keep_routing().await;
    }

    fn gateway_profile(&self) -> Result<Profile> {
        let published = self.gateway.borrow().clone();
        published.ok_or_else(|| Error::internal("the gateway is not listening"))
    }
}

#[async_trait]
impl ProfileSource for PluginFile {
    /// Zotero's endpoint and token, wherever they are at present.
    async fn profile(&self) -> Result<Profile> {
        match self.content() {
            Ok(Content::Plugin(profile)) => Ok(profile),
            Ok(Content::Missing) if self.routing() == Routing::Off => Err(not_written()),
            Err(error) if self.routing() == Routing::Off => Err(error),
            _ => self.local(Profile::parse(self.kept().await?.expose().as_bytes(), &self.path)?),
        }
    }

    fn token_seen(&self) -> Option<Secret> {
        self.seen.lock().clone()
    }
}

fn not_written() -> Error {
    Error::new(
        Category::Config,
        "zotero_not_found",
        text!("connection-carrel-not-found-zotero"),
        text!("connection-start-zotero-zotero-agents"),
    )
}
