//! Starting and ending Zotero, and with it the listener of each Bridge that is installed.

use std::path::PathBuf;
use std::{fs, io};

use crate::bridge::{self, announcement};
use crate::http::Server;
use crate::zotero::Shared;
use crate::{plugin, status, workflows};

pub struct Process {
    zotero: Shared,
    pub has_plugin: bool,
    pub profile_path: Option<PathBuf>,
    running: bool,
    plugin: Option<Server>,
    bridge: Option<Server>,
}

impl Process {
    pub fn new(zotero: Shared) -> Self {
        Self {
            zotero,
            has_plugin: false,
            profile_path: None,
            running: false,
            plugin: None,
            bridge: None,
        }
    }

    pub fn launch(&mut self) -> io::Result<()> {
        self.running = true;
        if self.has_plugin {
            let (zotero, old_port) = (self.zotero.clone(), self.zotero.lock().port);
            let server =
                Server::start(old_port, move |stream| plugin::serve(stream, zotero.clone()))?;
            self.zotero.lock().port = server.port;
            self.plugin = Some(server);
        }
        self.announce_plugin()?;
        self.start_bridge()
    }

    pub fn announce_plugin(&self) -> io::Result<()> {
        let Some(path) = self.profile_path.as_ref().filter(|_| self.has_plugin) else {
            return Ok(());
        };
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let staged = path.with_extension("staged");
        fs::write(&staged, format!("{:#}\n", status::profile(&self.zotero.lock())))?;
        fs::rename(staged, path)
    }

    /// Does nothing unless Zotero runs and has the add-on.
    pub fn start_bridge(&mut self) -> io::Result<()> {
        if !self.running || self.zotero.lock().addon.announcement.is_none() {
            return Ok(());
        }
        let (zotero, old_port) = (self.zotero.clone(), self.zotero.lock().addon.port);
        let server = Server::start(old_port, move |stream| bridge::serve(stream, zotero.clone()))?;
        let zotero = &mut self.zotero.lock();
        zotero.addon.port = server.port;
        zotero.addon.listening = true;
        self.bridge = Some(server);
        announcement::publish(zotero)
    }

    /// Cuts its connections, and so rolls back a plan that is running.
    pub fn stop_bridge(&mut self) {
        self.bridge = None;
        let zotero = &mut *self.zotero.lock();
        for id in &zotero.addon.running {
            zotero.prompts.close(id);
        }
        zotero.addon.forget();
        zotero.addon.listening = false;
    }

    pub fn quit(&mut self) {
        if !self.running {
            return;
        }
        self.plugin.iter_mut().chain(&mut self.bridge).for_each(Server::close);
        // Callers behind an open prompt still get their denial.
        self.interrupt();
        self.die();
        let _ = announcement::sign_off(&self.zotero.lock());
    }

    pub fn die(&mut self) {
        self.running = false;
        self.plugin = None;
        self.stop_bridge();
        self.interrupt();
    }

    fn interrupt(&self) {
        let zotero = &mut self.zotero.lock();
        zotero.quit();
        workflows::interrupt(zotero);
    }
}
