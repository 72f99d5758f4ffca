//! What Carrel asks of a Zotero, whichever Bridge stands in front of it.

use async_trait::async_trait;
use carrel_common::{Category, Error, Result, Text, catalog::Dialect, text};
use carrel_model::{
    Attempt, Card, Caution, Edit, LibraryIdentity, Lookup, Object, Property, Proposal, Ref, Row,
    Schema, Snapshot,
};

use crate::{
    Batch, Call, Entry, Kind, Listing, Pages, Recovery, Response, Search, Sending, TagCount, View,
    Wants, plugin_client::Plugin,
};

/// What a host was when it was found.
#[derive(Debug, Clone, PartialEq)]
pub struct About {
    /// Only Carrel Bridge tells which library it serves.
    pub library: Option<LibraryIdentity>,
    /// It reads objects whole, and writes many in one transaction.
    pub has_bridge: bool,
    /// Of Zotero Agents, where that is there.
    pub dialect: Option<Dialect>,
}

#[async_trait]
pub trait Host: Send + Sync {
    fn about(&self) -> About;

    fn schema(&self) -> &Schema;

    /// Workflows, synthesis, products and relayed requests, which only Zotero Agents has.
    fn plugin(&self) -> Option<&Plugin>;

    /// The object that has a local id. It is refused if the lookup's key or library is another's.
    async fn identify(&self, kind: Kind, lookup: &Lookup) -> Result<Ref>;

    /// The wanted objects and their parents, with at least the wanted values where the host shows
    /// them. It fails only when Zotero cannot be read: an object that is gone is left out.
    async fn read(&self, wants: &Wants) -> Result<Snapshot>;

    async fn search(&self, search: &Search) -> Result<Listing<Ref>>;

    /// Trashed ones too. Each has the fact `count`.
    async fn collections(&self, library: u32) -> Result<Listing<Object>>;

    async fn tags(&self, library: u32) -> Result<Listing<TagCount>>;

    async fn duplicates(&self, library: u32) -> Result<Listing<Vec<Ref>>>;

    /// An attachment's text. No `pages` means all.
    async fn text(&self, attachment: &Ref, pages: &[u32]) -> Result<Pages>;

    async fn cite(&self, items: &[Ref], format: &str) -> Result<String>;

    /// The entries of BibTeX, RIS or CSL JSON. Nothing is saved.
    async fn parse(&self, text: &str) -> Result<Vec<Entry>>;

    /// For each DOI, ISBN, arXiv id or PMID, its record or why there is none. Nothing is saved.
    async fn look_up(&self, identifiers: &[String]) -> Result<Vec<Result<Entry>>>;

    /// An attachment's bytes, as soon as they start to arrive.
    async fn file(&self, attachment: &Ref) -> Result<Response>;

    async fn view(&self) -> Result<View>;

    /// Selects items or one collection in Zotero's window. False where the host cannot.
    async fn show(&self, kind: Kind, objects: &[Ref]) -> Result<bool>;

    /// Refuses an edit that the host cannot make, or would cut or mangle.
    fn check(&self, card: &Card, edit: &Edit) -> Result<()>;

    /// What else the host does as it writes the row, or keeps an undo from restoring.
    fn side_effects(&self, row: &Row) -> Vec<Caution>;

    /// Has the host try a new proposal without writing, and notes on the rows what it would do.
    async fn forecast(&self, proposal: &mut Proposal) -> Result<()>;

    /// Cuts the rows `ids` into the fewest calls.
    fn plan(&self, proposal: &Proposal, ids: &[usize]) -> Vec<Batch>;

    /// Builds one call of the plan from the reviewed rows. Nothing is written until it is awaited.
    async fn prepare(&self, sending: Sending<'_>) -> Result<Call>;

    /// What became of a call whose answer was lost. It writes nothing to the library.
    async fn recover(&self, attempt: &Attempt) -> Result<Recovery>;
}

/// `what` completes "cannot …".
pub fn needs_bridge(what: Text) -> Error {
    Error::new(
        Category::Capability,
        "host_lacks_operation",
        text!("cannot-zotero-host-bridge-cannot", what),
        text!("cannot-install-bridge"),
    )
}

pub fn needs_plugin() -> Error {
    Error::new(
        Category::Capability,
        "host_lacks_operation",
        text!("cannot-without-plugin"),
        text!("cannot-install-plugin"),
    )
}

pub(crate) fn within_limit(property: &Property, length: usize, limit: usize) -> Result<()> {
    if length <= limit {
        return Ok(());
    }
    let message = text!(
        "review-characters-zotero-bridge-takes",
        label = property.label(),
        n = length,
        m = limit
    );
    Err(Error::invalid("value_too_long", message, text!("review-shorten")))
}

/// The host is no longer the one that a job was planned or shown for.
pub fn changed() -> Error {
    Error::new(
        Category::Protocol,
        "host_changed",
        text!("apply-host-changed"),
        text!("hosts-look-proposal-again-then"),
    )
}
