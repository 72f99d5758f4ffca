//! One call that writes, and what a host can say about it.

use std::path::Path;

use carrel_common::{Error, Text};
use carrel_model::{Attempt, Proposal, Ref, Route, Snapshot, Target};
use futures_util::future::BoxFuture;
use serde_json::Value;

/// The rows of one call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Batch {
    pub rows: Vec<usize>,
    pub route: Route,
    /// Zotero will ask before it writes.
    pub prompts: bool,
}

pub struct Sending<'a> {
    pub proposal: &'a Proposal,
    pub batch: &'a Batch,
    /// The rows' objects as they have just been read.
    pub before: &'a Snapshot,
    /// The same, as the rows leave them.
    pub after: &'a Snapshot,
    /// The folder of Carrel's copies of uploads.
    pub uploads: &'a Path,
}

/// The attempt is journaled first. Awaiting `send` then sends it, once.
pub struct Call {
    pub attempt: Attempt,
    pub send: BoxFuture<'static, Delivery>,
}

#[derive(Debug, Clone)]
pub enum Delivery {
    /// The host says that it did the write.
    Accepted(Accepted),
    /// Nothing was written, and the job cannot go on: Zotero is away, or its prompt was denied.
    /// `blamed` is the object on which a transaction failed.
    TurnedAway { cause: Error, blamed: Option<Target> },
    /// Nothing was written, because these objects were no longer as they had just been read.
    Moved(Vec<Target>),
    /// The host refused this call or failed, perhaps halfway, and will do no more.
    Failed(Error),
    /// The host's answer does not tell whether it wrote.
    Unclear(Error),
    /// No answer came. The host may have written, or may yet.
    Lost(Error),
}

#[derive(Debug, Clone, Default)]
pub struct Accepted {
    /// The host's own words, for the record.
    pub answer: Value,
    /// What a call of one row made, where the host chose the key.
    pub made: Option<Made>,
    /// A part that failed beside the main write, such as a PDF.
    pub problem: Option<Text>,
}

#[derive(Debug, Clone)]
pub enum Made {
    New(Ref),
    /// The host took an item that was there already.
    Existing(Ref),
}

#[derive(Debug, Clone)]
pub enum Recovery {
    /// The host kept its answer.
    Answered(Delivery),
    /// It wrote nothing, and never will.
    Revoked,
    /// It will write no more, and only reads can tell what it did write.
    Over,
    /// It may still write.
    Open,
}
