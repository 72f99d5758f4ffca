//! The profile files that tell agents where the gateway is, and what their tokens are.

use std::path::PathBuf;

use carrel_common::{Home, Result, files, instance, profile::Profile};
use tokio::sync::watch;

use crate::{
    agent::DEFAULT,
    roster::{Address, Agents},
};

impl Agents {
    pub fn publish(&self, endpoint: String, copies: Vec<PathBuf>) -> Result<()> {
        *self.address.lock() = Some(Address { endpoint, copies });
        self.write_profiles()
    }

    pub fn watch_default_profile(&self) -> watch::Receiver<Option<Profile>> {
        self.published.subscribe()
    }

    /// The copies come last, because callers take `gateway.json` as the sign that all is ready.
    pub(crate) fn write_profiles(&self) -> Result<()> {
        let address = self.address.lock();
        let Some(Address { endpoint, copies }) = &*address else { return Ok(()) };
        let tokens: Vec<_> =
            self.all.lock().iter().map(|it| (it.saved.id.clone(), it.token.clone())).collect();
        let mut default = None;
        for (id, token) in tokens {
            let path = self.machine.home.agent_file(&id);
            let Some(token) = token else {
                files::remove(&path)?;
                continue;
            };
            let profile = Profile { endpoint: endpoint.clone(), token };
            if Profile::read(&path).ok().as_ref() != Some(&profile) {
                profile.write(&path)?;
            }
            default = default.or((id == DEFAULT).then_some(profile));
        }
        let last = self.published.borrow().clone();
        let Some(profile) = default.filter(|profile| Some(profile) != last.as_ref()) else {
            return Ok(());
        };
        // The demo lends its profile to the real library's home, until the real app takes that back.
        let is_ours = |path: &&PathBuf| {
            **path == self.machine.home.gateway_file()
                || (!path.parent().is_some_and(|home| instance::is_running(&Home::at(home)))
                    && (last.is_none() || Profile::read(path).ok() == last))
        };
        copies.iter().filter(is_ours).try_for_each(|path| profile.write(path))?;
        self.published.send_replace(Some(profile));
        Ok(())
    }
}
