//! `zotero-bridge.profile.v1` files: the plugin writes one, and Carrel's `gateway.json` is another.

use std::{
    env,
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::json;

use crate::{Category, Error, Result, Secret, files, text};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    pub endpoint: String,
    pub token: Secret,
}

#[derive(Deserialize)]
struct Stored {
    endpoint: Option<String>,
    #[serde(flatten)]
    top: Credentials,
    #[serde(default)]
    auth: Credentials,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Credentials {
    token: Option<Secret>,
    token_env: Option<String>,
}

impl Profile {
    /// Where the plugin announces its endpoint and token.
    pub fn plugin_file() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("zotero-agents/bridge-profile.json"))
    }

    /// Takes the token from the same places as the stock CLI, in the same order.
    pub fn read(path: &Path) -> Result<Self> {
        let lacks = |what: &str| {
            Error::new(
                Category::Config,
                "profile_invalid",
                format!("The profile {} has no {what}.", path.display()),
                "Restart the program that writes it, or correct the file.",
            )
        };
        let Stored { endpoint, top, auth } = text::read_json(path)?;
        let named = top.token_env.or(auth.token_env);
        let token = named
            .and_then(|name| env::var(name).ok().map(Secret::new))
            .or(top.token)
            .or(auth.token)
            .map(|token| Secret::new(token.expose().trim()));
        Ok(Self {
            endpoint: endpoint.ok_or_else(|| lacks("endpoint"))?.trim().to_owned(),
            token: token.ok_or_else(|| lacks("token"))?,
        })
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let version = if self.endpoint.ends_with("/v2") { 2 } else { 1 };
        let document = json!({
            "schema": "zotero-bridge.profile.v1",
            "protocol": format!("host-bridge.v{version}"),
            "endpoint": self.endpoint,
            "connectionMode": "local",
            "auth": {"type": "bearer", "token": self.token.expose()},
        });
        files::write_atomic(path, format!("{document:#}\n").as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_written_profile_reads_back_and_is_private() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("gateway.json");
        let profile = Profile {
            endpoint: "http://127.0.0.1:1/bridge/v1".into(),
            token: Secret::new("hunter2"),
        };
        profile.write(&path).unwrap();
        assert_eq!(Profile::read(&path).unwrap(), profile);
        assert!(!format!("{profile:?}").contains("hunter2"));
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        }
    }

    #[test]
    fn a_missing_token_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("profile.json");
        std::fs::write(&path, r#"{"endpoint": "http://127.0.0.1:1/bridge/v1"}"#).unwrap();
        assert!(Profile::read(&path).unwrap_err().message.ends_with("has no token."));
    }
}
