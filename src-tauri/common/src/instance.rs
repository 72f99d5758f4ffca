//! One app for each home. The lock belongs to the process, so a crash never leaves it behind.

use std::{
    fs::{File, TryLockError},
    thread,
    time::Duration,
};

use crate::{Error, Home, Result, files};

/// [`is_running`] holds the lock for an instant, so a busy lock is tried again for half a second.
const ATTEMPTS: u32 = 100;
const PAUSE: Duration = Duration::from_millis(5);

/// The right to serve a home, for as long as this value lives.
#[derive(Debug)]
pub struct Claim {
    _lock: File,
}

/// Takes the home for this process, creating it if need be. `None` when another app holds it.
pub fn claim(home: &Home) -> Result<Option<Claim>> {
    files::create_private_dir(home.root())?;
    let path = home.lock_file();
    let unusable = |cause| Error::file("lock", &path, &cause);
    let file = File::options().create(true).write(true).truncate(false).open(&path);
    let file = file.map_err(unusable)?;
    for _ in 0..ATTEMPTS {
        match file.try_lock() {
            Ok(()) => return Ok(Some(Claim { _lock: file })),
            Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            Err(TryLockError::Error(cause)) => return Err(unusable(cause)),
        }
    }
    Ok(None)
}

/// Asks with a shared lock, so that two probes never mistake each other for an app.
pub fn is_running(home: &Home) -> bool {
    File::open(home.lock_file())
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fresh_home() -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("carrel"));
        (folder, home)
    }

    #[test]
    fn a_home_has_one_app_until_it_ends() {
        let (_folder, home) = fresh_home();
        assert!(!is_running(&home));
        let first = claim(&home).unwrap().unwrap();
        assert!(is_running(&home));
        assert!(!is_running(&home.demo()));
        assert!(claim(&home).unwrap().is_none());
        drop(first);
        assert!(!is_running(&home));
        assert!(claim(&home).unwrap().is_some());
    }

    #[test]
    fn a_probe_is_not_taken_for_an_app() {
        let (_folder, home) = fresh_home();
        drop(claim(&home).unwrap());
        let probe = File::open(home.lock_file()).unwrap();
        probe.lock_shared().unwrap();
        assert!(!is_running(&home));
        thread::scope(|scope| {
            let app = scope.spawn(|| claim(&home).unwrap());
            thread::sleep(PAUSE);
            drop(probe);
            assert!(app.join().unwrap().is_some());
        });
    }
}
