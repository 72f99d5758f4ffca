//! Takes a connection from a profile file. Its token waits here, and never reaches the window.

use std::path::Path;

use carrel_common::{Result, Secret, profile::Profile};

use crate::{endpoint, registry::Connections, view::PickedProfile};

impl Connections {
    /// Nothing is saved, or sent anywhere, until the researcher saves the form.
    pub fn pick_profile(&self, path: &Path) -> Result<PickedProfile> {
        self.expect_real()?;
        let (endpoint, token) = Profile::import(path)?;
        let endpoint = endpoint::complete(&endpoint).map_err(|error| error.at(path.display()))?;
        let picked = PickedProfile {
            name: endpoint::host_of(&endpoint).unwrap_or_default(),
            endpoint: endpoint.clone(),
            has_token: token.is_some(),
        };
        *self.picked.lock() = token.map(|token| Profile { endpoint, token });
        Ok(picked)
    }

    /// The picked file's token, for the endpoint that it came with and no other.
    pub(crate) fn picked_token(&self, endpoint: &str) -> Option<Secret> {
        let picked = self.picked.lock().clone();
        picked.filter(|picked| picked.endpoint == endpoint).map(|picked| picked.token)
    }
}
