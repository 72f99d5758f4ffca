//! `zotero-bridge.profile.v1` files: the plugin writes one, and Carrel's `gateway.json` is another.

use std::{
    env,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};

use crate::{Category, Error, Result, Secret, files, text};

const MAX_BYTES: u64 = 1 << 20;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Profile {
    pub endpoint: String,
    pub token: Secret,
}

/// A file's members. They are picked by hand, because a parser's complaint could quote a token.
struct Stored<'a> {
    document: Value,
    path: &'a Path,
}

impl<'a> Stored<'a> {
    fn parse(bytes: &[u8], path: &'a Path) -> Result<Self> {
        let document = text::parse_json(bytes).map_err(|error| error.at(path.display()))?;
        Ok(Self { document, path })
    }

    fn text(&self, name: &str) -> Option<&str> {
        let places = [&self.document[name], &self.document["auth"][name]];
        places.into_iter().filter_map(Value::as_str).map(str::trim).find(|text| !text.is_empty())
    }

    fn endpoint(&self) -> Result<String> {
        self.text("endpoint").map(str::to_owned).ok_or_else(|| self.lacks("endpoint"))
    }

    fn lacks(&self, what: &str) -> Error {
        Error::new(
            Category::Config,
            "profile_invalid",
            text!("connection-profile-no", path = self.path.display(), what),
            text!("connection-restart-program-writes-correct"),
        )
    }
}

fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(1 << 10);
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file("read", path, &cause))?;
    if bytes.len() as u64 > MAX_BYTES {
        let message = text!("connection-too-large-profile", path = path.display());
        return Err(Error::new(
            Category::Config,
            "profile_invalid",
            message,
            text!("file-check-path"),
        ));
    }
    Ok(bytes)
}

impl Profile {
    /// Where the plugin announces its endpoint and token.
    pub fn plugin_file() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("zotero-agents/bridge-profile.json"))
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&bytes_of(path)?, path)
    }

    /// Takes the token from the same places as the stock CLI, in the same order.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self> {
        let stored = Stored::parse(bytes, path)?;
        let named = stored.text("tokenEnv").and_then(|name| env::var(name).ok());
        let token = named.as_deref().map(str::trim).or(stored.text("token")).map(Secret::new);
        Ok(Self {
            endpoint: stored.endpoint()?,
            token: token.ok_or_else(|| stored.lacks("token"))?,
        })
    }

    /// The endpoint and any token of a file from elsewhere. Its `tokenEnv` is not followed, or the
    /// file could have any of the user's variables sent to its endpoint.
    pub fn import(path: &Path) -> Result<(String, Option<Secret>)> {
        let stored = Stored::parse(&bytes_of(path)?, path)?;
        Ok((stored.endpoint()?, stored.text("token").map(Secret::new)))
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomic(path, self.document().as_bytes())
    }

    /// The file's text, with the token in it.
    pub fn document(&self) -> String {
        let version = if self.endpoint.ends_with("/v2") { 2 } else { 1 };
        let document = json!({
            "schema": "zotero-bridge.profile.v1",
            "protocol": format!("host-bridge.v{version}"),
            "endpoint": self.endpoint,
            "connectionMode": "local",
            "auth": {"type": "bearer", "token": self.token.expose()},
        });
        format!("{document:#}\n")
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
    fn a_file_is_read_up_to_its_limit() {
        let folder = tempfile::tempdir().unwrap();
        let (path, profile) =
            (folder.path().join("profile.json"), r#"{"endpoint": "e", "token": "t"}"#);
        for (length, is_read) in [(1 << 20, true), ((1 << 20) + 1, false)] {
            std::fs::write(&path, " ".repeat(length - profile.len()) + profile).unwrap();
            assert_eq!(Profile::read(&path).is_ok(), is_read);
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
