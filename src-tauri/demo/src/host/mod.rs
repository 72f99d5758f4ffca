//! The handle that starts, steers and stops a demo host.
//!
//! Every method blocks only briefly and needs no runtime, so it works alike from a plain test,
//! from inside a Tokio test and from the app.

mod bridge;
mod process;

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use self::process::Process;
use crate::fault::Faults;
use crate::zotero::{Shared, Unloaded, Zotero, new_token};
use crate::{
    Dialect, Fault, File, Item, Library, MY_LIBRARY, Moment, Prompt, ReadFault, Request, Workflow,
    workflows,
};

/// A Zotero whose Host Bridges each have a loopback port and a thread. Dropping it stops it.
pub struct DemoHost {
    zotero: Shared,
    process: Mutex<Process>,
}

impl Drop for DemoHost {
    fn drop(&mut self) {
        self.stop();
    }
}

impl DemoHost {
    /// Starts with the Zotero Agents plugin, every library loaded, and `Prompt::Approve`.
    pub fn start(library: Library, dialect: Dialect) -> io::Result<Self> {
        let host = Self::new(library);
        host.restart_as(dialect)?;
        Ok(host)
    }

    /// Starts without the plugin, so nothing listens until `install_bridge` or `restart_as`.
    pub fn start_plain(library: Library) -> io::Result<Self> {
        let host = Self::new(library);
        host.restart()?;
        Ok(host)
    }

    fn new(library: Library) -> Self {
        let zotero = Shared::new(Zotero::new(library, Dialect::V1Early));
        Self { process: Mutex::new(Process::new(zotero.clone())), zotero }
    }

    fn process(&self) -> MutexGuard<'_, Process> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The plugin's, such as `http://127.0.0.1:40123/bridge/v1`.
    pub fn endpoint(&self) -> String {
        self.zotero.lock().endpoint()
    }

    pub fn token(&self) -> String {
        self.zotero.lock().token.clone()
    }

    pub fn dialect(&self) -> Dialect {
        self.zotero.lock().dialect
    }

    /// Writes the plugin's profile file at `path`, now and at each restart or rotation. As with
    /// the plugin, the file stays behind when the host stops.
    pub fn announce_at(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut process = self.process();
        process.profile_path = Some(path.as_ref().to_owned());
        process.announce_plugin()
    }

    /// Quits Zotero. Open prompts are denied, and stalled writes are abandoned.
    pub fn stop(&self) {
        self.process().quit();
    }

    /// Ends Zotero as a crash does. No caller gets an answer, an open transaction rolls back, and
    /// Carrel Bridge's announcement keeps its port.
    pub fn kill(&self) {
        self.process().die();
    }

    /// Stops if need be, and starts on other ports with the same token, pairing and library. File
    /// handles and unsaved values are gone, and every library is loaded again.
    pub fn restart(&self) -> io::Result<()> {
        let mut process = self.process();
        process.quit();
        process.launch()
    }

    /// Restarts with this version of the plugin.
    pub fn restart_as(&self, dialect: Dialect) -> io::Result<()> {
        self.stop();
        self.zotero.lock().dialect = dialect;
        self.process().has_plugin = true;
        self.restart()
    }

    /// The data folder that Carrel Bridge reports. Each new host makes up its own.
    pub fn data_folder(&self) -> String {
        self.zotero.lock().folder.clone()
    }

    /// Restarts on another data folder, and returns the library that was open.
    ///
    /// # Panics
    /// If the host cannot start again.
    pub fn swap_library(&self, library: Library, folder: &str) -> Library {
        self.stop();
        let former = self.zotero.lock().open_folder(library, folder);
        self.restart().expect("the demo host starts again");
        former
    }

    /// Makes v2-B's `library.list_items` take `filter` and refuse `query`, as after plugin 0.9.0.
    pub fn rename_list_query(&self) {
        self.zotero.lock().list_query = "filter";
    }

    /// Cuts off the old token at once and keeps the port.
    pub fn rotate_token(&self) -> io::Result<()> {
        self.zotero.lock().token = new_token();
        self.process().announce_plugin()
    }

    /// Applies to prompts from now on; those already open stay open.
    pub fn set_prompt(&self, prompt: Prompt) {
        self.zotero.lock().prompts.mode = prompt;
    }

    pub fn open_prompts(&self) -> usize {
        self.zotero.lock().prompts.open_count()
    }

    /// Answers the newest open prompt, and returns once its write has been made, denied or
    /// stalled. Returns false if none was open.
    pub fn answer_prompt(&self, approve: bool) -> bool {
        let finished = self.zotero.lock().prompts.answer(approve);
        finished.is_some_and(|finished| finished.recv().is_err())
    }

    /// How many prompts Zotero has shown, across restarts.
    pub fn prompts_shown(&self) -> usize {
        self.zotero.lock().prompts.shown
    }

    /// Orders a fault for the next write. A write is a call that the plugin's prompt guards, or
    /// a plan that is signed by the paired key.
    pub fn inject(&self, fault: Fault) {
        self.inject_at(1, fault);
    }

    /// Orders a fault for the `nth` coming write, where 1 is the next.
    pub fn inject_at(&self, nth: usize, fault: Fault) {
        self.zotero.lock().faults.order_write(nth, fault);
    }

    /// Fails these coming reads, where 0 is the next: `0..1` fails one, and `0..usize::MAX` all
    /// until `clear_faults`. A read is one of the plugin's `library.*`, or a request to Carrel
    /// Bridge that reads the library, `outcome` included.
    pub fn fail_reads(&self, coming: Range<usize>, fault: ReadFault) {
        self.zotero.lock().faults.order_reads(coming, fault);
    }

    /// Sends only half of each of the next `count` answers, whatever they are to.
    pub fn cut_answers_short(&self, count: usize) {
        self.zotero.lock().faults.answers_to_cut = count;
    }

    /// Has `rewriter` change the body of each answer, until `clear_faults`. It must not call the host.
    pub fn rewrite_answers(&self, rewriter: impl FnMut(&Request, &mut Vec<u8>) + Send + 'static) {
        self.zotero.lock().faults.rewriter = Some(Box::new(rewriter));
    }

    /// Has `watcher` see each moment of each request. The host waits meanwhile, so it must not
    /// call the host.
    pub fn watch(&self, watcher: impl Fn(Moment, &Request, &Library) + Send + 'static) {
        self.zotero.lock().watcher = Some(Box::new(watcher));
    }

    pub fn clear_faults(&self) {
        self.zotero.lock().faults = Faults::default();
    }

    /// How many writes are waiting for `release_stalls`.
    pub fn stalled(&self) -> usize {
        self.zotero.lock().memory.stalled.iter().filter(|stall| !stall.is_closed()).count()
    }

    pub fn release_stalls(&self) {
        for stalled in self.zotero.lock().memory.stalled.drain(..) {
            let _ = stalled.send(());
        }
    }

    /// The requests received, oldest first, across restarts.
    pub fn requests(&self) -> Vec<Request> {
        self.zotero.lock().traffic.log.iter().cloned().collect()
    }

    /// Empties the log and resets the peak.
    pub fn clear_requests(&self) {
        let traffic = &mut self.zotero.lock().traffic;
        traffic.log.clear();
        traffic.peak = traffic.open;
    }

    /// The most requests that were ever unanswered at once.
    pub fn peak_concurrency(&self) -> usize {
        self.zotero.lock().traffic.peak
    }

    /// Edits or inspects what is saved. The host waits meanwhile, so `visit` must not call it.
    pub fn with_library<T>(&self, visit: impl FnOnce(&mut Library) -> T) -> T {
        let zotero = &mut self.zotero.lock();
        workflows::catch_up(zotero);
        visit(&mut zotero.library)
    }

    /// A copy of what is saved.
    pub fn library(&self) -> Library {
        self.with_library(|library| library.clone())
    }

    /// Puts a library in the state it has after a start, until someone clicks it.
    pub fn unload_library(&self, library_id: u64) {
        // The plugin scans the user's own library as it starts.
        let state = if library_id == MY_LIBRARY { Unloaded::Listed } else { Unloaded::Untouched };
        self.zotero.lock().memory.unloaded.insert(library_id, state);
    }

    /// Clicks a library in Zotero's sidebar, which loads it.
    pub fn open_library(&self, library_id: u64) {
        self.select(library_id, &[]);
    }

    /// Opens a library and selects these of its items.
    pub fn select(&self, library_id: u64, keys: &[&str]) {
        let zotero = &mut *self.zotero.lock();
        let items = keys.iter().filter_map(|key| zotero.library.item(library_id, key));
        zotero.show(library_id, None, items.map(|item| item.id).collect());
    }

    /// Moves the host's clock on, so that handles and cursors expire and runs progress.
    pub fn advance_clock(&self, by: Duration) {
        self.zotero.lock().clock_offset += jiff::SignedDuration::from_secs_f64(by.as_secs_f64());
    }

    /// Installs a workflow beside `mark-checked`, `paper-digest`, `suggest-tags` (which waits for a
    /// reply), `reading-report` (which leaves a product) and `translate-pdf` (which fails).
    pub fn install_workflow(&self, workflow: Workflow) {
        self.zotero.lock().workflows.install(workflow);
    }

    /// A run is queued, runs, reads `succeeded`, and only then writes. This sets how long each of
    /// those phases lasts, 100 ms at first. With `None`, only `step_workflows` moves a run.
    pub fn set_workflow_pace(&self, phase: Option<Duration>) {
        self.zotero.lock().workflows.pace = phase;
    }

    /// Moves every run on by one phase.
    pub fn step_workflows(&self) {
        workflows::step(&mut self.zotero.lock());
    }

    /// Makes the lookup of a DOI, ISBN, arXiv id or PMID succeed, on either Bridge.
    pub fn publish_record(&self, identifier: &str, record: Item) {
        let web = &mut self.zotero.lock().web;
        web.unanswered.remove(identifier);
        web.records.insert(identifier.to_owned(), record);
    }

    /// Makes Carrel Bridge's lookup of an identifier time out, without the wait.
    pub fn time_out_lookup(&self, identifier: &str) {
        self.zotero.lock().web.unanswered.insert(identifier.to_owned());
    }

    /// Makes Zotero's download of `url` succeed. Otherwise only `https://example.org/….pdf` does.
    pub fn publish_file(&self, url: &str, file: File) {
        self.zotero.lock().web.files.insert(url.to_owned(), file);
    }
}
