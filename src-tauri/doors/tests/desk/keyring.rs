//! A keyring that a test can lock, or keep waiting as a password prompt does.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    thread,
};

use carrel_common::{Category, Error, Result, Secret};
use carrel_connections::{MemorySecrets, SecretStore};

use crate::bench::{Bench, eventually};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Get,
    Put,
    Remove,
}

#[derive(Default)]
pub struct Keyring {
    entries: MemorySecrets,
    locked: AtomicBool,
    asked: AtomicUsize,
    stall: Mutex<Option<(Access, mpsc::Receiver<()>)>>,
}

impl Keyring {
    /// Restarts the bench's app with a new, empty one.
    pub fn of(bench: &mut Bench) -> Arc<Self> {
        let keyring = Arc::new(Self::default());
        bench.secrets = keyring.clone();
        bench.restart();
        keyring
    }

    pub fn lock(&self, locked: bool) {
        self.locked.store(locked, SeqCst);
    }

    pub fn times_asked(&self) -> usize {
        self.asked.load(SeqCst)
    }

    /// Keeps the first `access` of `work` waiting until `meanwhile` has run.
    pub fn stalling<T: Send>(
        &self,
        access: Access,
        work: impl FnOnce() -> T + Send,
        meanwhile: impl FnOnce(),
    ) -> T {
        let (release, released) = mpsc::channel();
        *self.stall.lock().unwrap() = Some((access, released));
        thread::scope(|scope| {
            let work = scope.spawn(work);
            eventually("the keyring is asked", || self.stall.lock().unwrap().is_none());
            meanwhile();
            drop(release);
            work.join().unwrap()
        })
    }

    fn open(&self, access: Access) -> Result<&MemorySecrets> {
        self.asked.fetch_add(1, SeqCst);
        let stall = self.stall.lock().unwrap().take_if(|(stalled, _)| *stalled == access);
        stall.map(|(_, released)| released.recv());
        match self.locked.load(SeqCst) {
            true => Err(Error::new(Category::Config, "keyring_locked", "Locked.", "Unlock it.")),
            false => Ok(&self.entries),
        }
    }
}

impl SecretStore for Keyring {
    fn get(&self, name: &str) -> Result<Option<Secret>> {
        self.open(Access::Get)?.get(name)
    }

    fn set(&self, name: &str, secret: Option<&Secret>) -> Result<()> {
        self.open(secret.map_or(Access::Remove, |_| Access::Put))?.set(name, secret)
    }
}
