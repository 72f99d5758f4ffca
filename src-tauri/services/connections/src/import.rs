//! Takes a connection from a profile file. Its token waits here, and never reaches the window.

use carrel_common::{Result, Secret, profile::Profile};

use super::endpoint;
use crate::{
    Desk,
    window::{PickedProfile, Shell},
};

impl Desk {
    /// `None` means cancelled. Nothing is saved, or sent anywhere, until the researcher saves the form.
    pub(crate) async fn pick_profile(&self, shell: &impl Shell) -> Result<Option<PickedProfile>> {
        self.expect_real()?;
        let Some(path) = shell.pick_file("Choose a Host Bridge profile", &["json"]).await else {
            return Ok(None);
        };
        let (endpoint, token) = Profile::import(&path)?;
        let endpoint = endpoint::complete(&endpoint).map_err(|error| error.at(path.display()))?;
        let picked = PickedProfile {
            name: endpoint::host_of(&endpoint).unwrap_or_default(),
            endpoint: endpoint.clone(),
            has_token: token.is_some(),
        };
        *self.connections.picked.lock() = token.map(|token| Profile { endpoint, token });
        Ok(Some(picked))
    }

    /// The picked file's token, for the endpoint that it came with and no other.
    pub(super) fn picked_token(&self, endpoint: &str) -> Option<Secret> {
        let picked = self.connections.picked.lock().clone();
        picked.filter(|picked| picked.endpoint == endpoint).map(|picked| picked.token)
    }
}
