//! The state of one running Zotero: the saved library, and what exists only in its memory.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::{SignedDuration, Timestamp};
use tokio::sync::oneshot;

use crate::fault::{Faults, Moment, Save, Watcher};
use crate::js::{self, Thrown};
use crate::state::addon::Addon;
use crate::state::handles::Handles;
use crate::state::mutations::Mutations;
use crate::state::operations::Operations;
use crate::state::prompts::Prompts;
use crate::state::workflows::Workflows;
use crate::web::Web;
use crate::{Collection, Dialect, Item, Library, MY_LIBRARY, Request, Tags};

/// The log keeps this many requests, so that a long demo does not grow without end.
const LOG_LENGTH: usize = 100_000;

#[derive(Clone)]
pub struct Shared(Arc<Mutex<Zotero>>);

impl Shared {
    pub fn new(zotero: Zotero) -> Self {
        Self(Arc::new(Mutex::new(zotero)))
    }

    /// A test that fails inside `with_library` must still be able to stop its host.
    pub fn lock(&self) -> MutexGuard<'_, Zotero> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Zotero {
    pub library: Library,
    /// The data folder that the library is said to be in.
    pub folder: String,
    pub addon: Addon,
    pub dialect: Dialect,
    /// What v2-B's `library.list_items` calls its search text.
    pub list_query: &'static str,
    pub port: u16,
    pub token: String,
    pub prompts: Prompts,
    pub faults: Faults,
    pub watcher: Option<Watcher>,
    pub memory: Memory,
    pub operations: Operations,
    pub mutations: Mutations,
    pub workflows: Workflows,
    pub view: View,
    pub web: Web,
    pub traffic: Traffic,
    /// How far a test has moved the host's clock.
    pub clock_offset: SignedDuration,
    pub started: Timestamp,
}

/// What a restart forgets.
#[derive(Default)]
pub struct Memory {
    pub handles: Handles,
    /// Tags that read back although their save was refused, by item id.
    pub phantom_tags: HashMap<u64, Tags>,
    pub unloaded: HashMap<u64, Unloaded>,
    pub stalled: Vec<oneshot::Sender<()>>,
}

/// How little Zotero has read of a library that nobody has clicked yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unloaded {
    Untouched,
    /// Something has scanned it: its items exist, without their data.
    Listed,
}

/// What the Zotero window shows.
pub struct View {
    pub library_id: u64,
    pub collection: Option<u64>,
    pub selected: Vec<u64>,
}

#[derive(Default)]
pub struct Traffic {
    pub log: VecDeque<Request>,
    pub open: usize,
    pub peak: usize,
}

impl Traffic {
    pub fn begin(&mut self, request: &Request) {
        if self.log.len() == LOG_LENGTH {
            self.log.pop_front();
        }
        self.log.push_back(request.clone());
        self.open += 1;
        self.peak = self.peak.max(self.open);
    }
}

impl Zotero {
    pub fn new(library: Library, dialect: Dialect) -> Self {
        Self {
            workflows: Workflows::new(&library),
            library,
            folder: format!("/home/user/Zotero-{}", js::random_hex(6)),
            addon: Addon::default(),
            dialect,
            list_query: "query",
            port: 0,
            token: new_token(),
            prompts: Prompts::default(),
            faults: Faults::default(),
            watcher: None,
            memory: Memory::default(),
            operations: Operations::default(),
            mutations: Mutations::default(),
            started: Timestamp::now(),
            view: View { library_id: MY_LIBRARY, collection: None, selected: Vec::new() },
            web: Web::default(),
            traffic: Traffic::default(),
            clock_offset: SignedDuration::ZERO,
        }
    }

    pub fn origin(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn endpoint(&self) -> String {
        self.origin() + self.dialect.prefix()
    }

    pub fn now(&self) -> Timestamp {
        Timestamp::now() + self.clock_offset
    }

    pub fn reach(&self, moment: Moment, request: &Request) {
        if let Some(watcher) = &self.watcher {
            watcher(moment, request, &self.library);
        }
    }

    /// Denies the open prompts, abandons stalled writes and forgets what was never saved.
    pub fn quit(&mut self) {
        self.prompts.close_all();
        self.addon.forget();
        self.memory = Memory::default();
        self.operations.interrupt();
        self.mutations.interrupt();
    }

    /// Changes the data folder of a Zotero that has quit, and returns the former library.
    pub fn open_folder(&mut self, library: Library, folder: &str) -> Library {
        self.folder = folder.to_owned();
        self.show(MY_LIBRARY, None, Vec::new());
        std::mem::replace(&mut self.library, library)
    }

    /// Opens a library in the window, which loads it.
    pub fn show(&mut self, library_id: u64, collection: Option<u64>, selected: Vec<u64>) {
        self.view = View { library_id, collection, selected };
        self.memory.unloaded.remove(&library_id);
    }

    pub fn selected(&self) -> impl Iterator<Item = &Item> {
        self.view.selected.iter().filter_map(|id| self.library.by_id(*id))
    }

    pub fn open_collection(&self) -> Option<&Collection> {
        self.library.collection_by_id(self.view.collection?)
    }

    pub fn added_at(&self, item: &Item) -> String {
        sql_time(item.added_at())
    }

    pub fn modified_at(&self, item: &Item) -> String {
        sql_time(self.library.modified_at(item))
    }

    /// The tags that a read sees.
    pub fn tags<'a>(&'a self, item: &'a Item) -> &'a Tags {
        self.memory.phantom_tags.get(&item.id).unwrap_or(&item.tags)
    }

    pub fn is_loaded(&self, item: &Item) -> bool {
        !self.memory.unloaded.contains_key(&item.library_id)
    }

    /// Fails as Zotero does when the item's library has not even been listed.
    pub fn require_listed(&self, item: &Item) -> Result<(), Thrown> {
        match self.memory.unloaded.get(&item.library_id) {
            Some(Unloaded::Untouched) => {
                Err(format!("UnloadedDataException: Item {} not yet loaded", item.id))
            }
            _ => Ok(()),
        }
    }

    /// Fails as Zotero does when an item of an unloaded library is asked for its title.
    pub fn require_loaded(&self, item: &Item) -> Result<(), Thrown> {
        self.require_listed(item)?;
        let Item { id, library_id, key, .. } = item;
        match (self.is_loaded(item), item.is_note()) {
            (true, _) => Ok(()),
            (false, true) => Err(format!(
                "UnloadedDataException: 'itemData' not loaded for item ({id}/{library_id}/{key})"
            )),
            (false, false) => Err(format!(
                "UnloadedDataException: Item data not loaded and field 'title' not set \
                 for item {library_id}/{key}"
            )),
        }
    }

    /// Scanning a library lists its items, and still does not load them.
    pub fn scan(&mut self, library_id: u64) {
        self.memory.unloaded.entry(library_id).and_modify(|state| *state = Unloaded::Listed);
    }

    /// Fails if the library is read-only or a test has ordered this save to fail.
    pub fn require_saveable(&self, library_id: u64, save: Save) -> Result<(), Thrown> {
        match self.library.shelf(library_id) {
            None => Err(format!("Error: Invalid library ID {library_id}")),
            Some(shelf) if !shelf.editable => {
                Err(format!("Error: Cannot edit item in library {}", shelf.name))
            }
            Some(_) if save.fails() => Err("Error: Error(s) encountered during statement \
                                            execution: database or disk is full"
                .to_owned()),
            Some(_) => Ok(()),
        }
    }

    /// Saves a new or edited item and returns its id. If the save is refused, Zotero reloads the
    /// item's fields, but keeps its edited tags in memory.
    pub fn save(&mut self, item: Item, save: Save) -> Result<u64, Thrown> {
        let stored = self.library.by_id(item.id);
        if let Err(refusal) = self.require_saveable(item.library_id, save) {
            let retagged = stored.is_some_and(|stored| stored.tags != item.tags);
            if retagged && (save.leaves_phantom() || !save.fails()) {
                self.memory.phantom_tags.insert(item.id, item.tags);
            }
            return Err(refusal);
        }
        let id = item.id;
        if stored.is_none() {
            return Ok(self.library.add(item).id);
        }
        self.library.replace(item);
        Ok(id)
    }

    pub fn item(&self, id: u64) -> Result<&Item, Thrown> {
        self.library.by_id(id).ok_or_else(|| "item not found".to_owned())
    }

    /// Changes one item and saves it.
    pub fn edit(
        &mut self,
        id: u64,
        save: Save,
        change: impl FnOnce(&mut Item),
    ) -> Result<(), Thrown> {
        let mut item = self.item(id)?.clone();
        change(&mut item);
        self.save(item, save).map(drop)
    }

    /// Changes an item's tags, starting from those that a read sees.
    pub fn edit_tags(
        &mut self,
        id: u64,
        save: Save,
        change: impl FnOnce(&mut Tags),
    ) -> Result<(), Thrown> {
        let mut tags = self.tags(self.item(id)?).clone();
        change(&mut tags);
        self.memory.phantom_tags.remove(&id);
        self.edit(id, save, |item| item.tags = tags)
    }
}

fn sql_time(time: Timestamp) -> String {
    time.strftime("%F %T").to_string()
}

pub fn new_token() -> String {
    js::random_hex(48)
}
