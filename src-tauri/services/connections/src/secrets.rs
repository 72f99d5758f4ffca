//! Secrets in the OS keyring. Where there is none they stay in memory, and never go to a file.

use std::{collections::HashMap, sync::Arc, time::Duration};

use carrel_common::{Category, Error, Result, Secret, text};
use parking_lot::Mutex;

const SERVICE: &str = "carrel";
/// A locked keyring blocks until its password is typed. Callers go on, and can try again.
const PATIENCE: Duration = Duration::from_secs(20);

/// Calls may block.
pub trait SecretStore: Send + Sync + 'static {
    fn get(&self, name: &str) -> Result<Option<Secret>>;
    /// `None` removes the entry.
    fn set(&self, name: &str, secret: Option<&Secret>) -> Result<()>;
}

impl dyn SecretStore {
    /// Runs `work` off the async threads, with a deadline.
    pub async fn access<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&dyn SecretStore) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match tokio::time::timeout(PATIENCE, tokio::task::spawn_blocking(move || work(&*self)))
            .await
        {
            Ok(done) => done.map_err(Error::internal)?,
            Err(_) => Err(locked()),
        }
    }
}

pub struct SystemKeyring;

impl SecretStore for SystemKeyring {
    fn get(&self, name: &str) -> Result<Option<Secret>> {
        match entry(name).and_then(|entry| entry.get_password()) {
            Err(keyring::Error::NoEntry) => Ok(None),
            read => read.map(|text| Some(Secret::new(text))).map_err(keyring_failure),
        }
    }

    fn set(&self, name: &str, secret: Option<&Secret>) -> Result<()> {
        let entry = entry(name).map_err(keyring_failure)?;
        match secret
            .map_or_else(|| entry.delete_credential(), |secret| entry.set_password(secret.expose()))
        {
            Err(keyring::Error::NoEntry) => Ok(()),
            done => done.map_err(keyring_failure),
        }
    }
}

/// The library's own store connects once, and would miss a keyring that starts or restarts later.
#[cfg(target_os = "linux")]
fn entry(name: &str) -> keyring::Result<keyring::Entry> {
    use keyring_core::api::CredentialStoreApi;

    let store = zbus_secret_service_keyring_store::Store::new();
    let store = store.map_err(|_| keyring::Error::NoDefaultStore)?;
    Ok(keyring::Entry { inner: store.build(SERVICE, name, None)? })
}

#[cfg(not(target_os = "linux"))]
fn entry(name: &str) -> keyring::Result<keyring::Entry> {
    keyring::Entry::new(SERVICE, name)
}

fn keyring_failure(cause: keyring::Error) -> Error {
    match cause {
        keyring::Error::NoStorageAccess(_) => locked(),
        // How the keychain reports that its prompt was cancelled or denied.
        keyring::Error::PlatformFailure(_) if cfg!(target_os = "macos") => locked(),
        keyring::Error::NoDefaultStore => Error::new(
            Category::Config,
            "keyring_missing",
            text!("connection-desktop-no-keyring-running"),
            text!("connection-start-one-such-gnome"),
        ),
        other => Error::new(
            Category::Config,
            "keyring_failed",
            text!("connection-keyring-failed", cause = other.to_string()),
            text!("connection-check-running-then-try"),
        ),
    }
}

fn locked() -> Error {
    Error::new(
        Category::Config,
        "keyring_locked",
        text!("connection-keyring-locked-not-been"),
        text!("connection-unlock-then-test-connection"),
    )
}

/// For the demo, which leaves the real keyring alone.
#[derive(Default)]
pub struct MemorySecrets(Mutex<HashMap<String, Secret>>);

impl SecretStore for MemorySecrets {
    fn get(&self, name: &str) -> Result<Option<Secret>> {
        Ok(self.0.lock().get(name).cloned())
    }

    fn set(&self, name: &str, secret: Option<&Secret>) -> Result<()> {
        let mut all = self.0.lock();
        match secret {
            Some(secret) => all.insert(name.to_owned(), secret.clone()),
            None => all.remove(name),
        };
        Ok(())
    }
}

/// One entry of the keyring. The keyring is asked once, and a refusal is not retried unasked.
pub struct SavedToken {
    store: Arc<dyn SecretStore>,
    entry: String,
    read: tokio::sync::Mutex<Option<Result<Secret>>>,
    not_kept: Mutex<Option<Error>>,
}

impl SavedToken {
    pub fn new(store: Arc<dyn SecretStore>, entry: String) -> Self {
        Self { store, entry, read: Default::default(), not_kept: Mutex::default() }
    }

    pub async fn get(&self) -> Result<Secret> {
        let mut read = self.read.lock().await;
        if let Some(known) = &*read {
            return known.clone();
        }
        let entry = self.entry.clone();
        let found = self.store.clone().access(move |store| store.get(&entry)).await;
        let missing = || {
            Error::new(
                Category::Config,
                "token_missing",
                text!("connection-keyring-no-token-connection"),
                text!("connection-enter-token-again-carrel"),
            )
        };
        read.insert(found.and_then(|token| token.ok_or_else(missing))).clone()
    }

    /// The token works from now on, whether or not the keyring takes it.
    pub async fn set(&self, token: Secret) {
        *self.read.lock().await = Some(Ok(token.clone()));
        *self.not_kept.lock() = self.put(token).await.err();
    }

    /// The token works only once the keyring has taken it.
    pub async fn put(&self, token: Secret) -> Result<()> {
        let (entry, stored) = (self.entry.clone(), token.clone());
        self.store.clone().access(move |store| store.set(&entry, Some(&stored))).await?;
        *self.read.lock().await = Some(Ok(token));
        Ok(())
    }

    /// Asks the keyring again for whatever it refused before.
    pub async fn retry(&self) {
        let known = self.read.lock().await.take_if(|read| read.is_err()).is_none();
        if known
            && self.not_kept().is_some()
            && let Ok(token) = self.get().await
        {
            self.set(token).await;
        }
    }

    /// The next `get` asks the keyring.
    pub async fn forget(&self) {
        self.read.lock().await.take();
    }

    pub async fn remove(&self) -> Result<()> {
        let entry = self.entry.clone();
        match self.store.clone().access(move |store| store.set(&entry, None)).await {
            Err(error) if error.code == "keyring_missing" || self.not_kept().is_some() => Ok(()),
            removed => removed,
        }?;
        self.forget().await;
        self.not_kept.lock().take();
        Ok(())
    }

    /// Why the token is in memory only.
    pub fn not_kept(&self) -> Option<Error> {
        self.not_kept.lock().clone()
    }
}
