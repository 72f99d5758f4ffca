//! Faults that a test can order for a coming write or read, and the moments at which it can step in.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Library, Request};

/// Something that goes wrong with one write. Targets count from 1.
///
/// The targets of a Carrel Bridge plan are its objects, and the plan is one transaction: a save
/// that fails leaves nothing behind, and nothing of a stalled plan can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The write is made, then the connection closes without a byte.
    ReplyLost,
    /// The connection closes without a byte. No prompt opens and nothing is written.
    DroppedBeforeCommit,
    /// The write is made, and only half of the answer's body arrives.
    ReplyCutShort,
    /// Saving this target fails. Earlier targets stay saved, unless the dialect rolls back. In a
    /// workflow, this job's hook fails.
    SaveFails(usize),
    /// As `SaveFails`, but that target's new tags read back until a restart, though never saved.
    PhantomSave(usize),
    /// After approval the write waits for `DemoHost::release_stalls`. A restart abandons it.
    Stall,
    /// As `Stall`, with the earlier targets of a batch already saved and readable.
    StallAtTarget(usize),
    /// The write is made, and its answer waits for `DemoHost::release_stalls`.
    StallAfterCommit,
}

impl Fault {
    /// The target before which the write waits.
    pub(crate) fn stalls_at(self) -> Option<usize> {
        match self {
            Self::Stall => Some(1),
            Self::StallAtTarget(target) => Some(target),
            _ => None,
        }
    }
}

/// Something that goes wrong with a read of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadFault {
    /// 500 `capability_failed`, or Carrel Bridge's `failed`.
    Error,
    /// The connection closes without a byte.
    Dropped,
}

/// A point on a request's way through the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Arrived,
    /// A write is past Zotero's prompt, and nothing of it is saved yet.
    Saving,
    /// One more of its targets has had its turn. A plan's changes show only after the last.
    Saved,
    Answering,
}

pub(crate) type Watcher = Box<dyn Fn(Moment, &Request, &Library) + Send>;

pub(crate) type Rewriter = Box<dyn FnMut(&Request, &mut Vec<u8>) + Send>;

#[derive(Default)]
pub(crate) struct Faults {
    pub answers_to_cut: usize,
    pub rewriter: Option<Rewriter>,
    writes_seen: usize,
    writes: BTreeMap<usize, Fault>,
    reads_seen: usize,
    reads: Option<(Range<usize>, ReadFault)>,
}

impl Faults {
    pub fn order_write(&mut self, nth: usize, fault: Fault) {
        self.writes.insert(self.writes_seen + nth, fault);
    }

    pub fn order_reads(&mut self, coming: Range<usize>, fault: ReadFault) {
        self.reads_seen = 0;
        self.reads = Some((coming, fault));
    }

    pub fn next_write(&mut self) -> Option<Fault> {
        self.writes_seen += 1;
        self.writes.remove(&self.writes_seen)
    }

    pub fn cuts_next_answer(&mut self) -> bool {
        let left = self.answers_to_cut;
        self.answers_to_cut = left.saturating_sub(1);
        left > 0
    }

    pub fn next_read(&mut self) -> Option<ReadFault> {
        let (coming, fault) = self.reads.as_ref()?;
        self.reads_seen += 1;
        coming.contains(&(self.reads_seen - 1)).then_some(*fault)
    }
}

/// One save within a write: which target it is, and the fault ordered for that write.
#[derive(Clone, Copy)]
pub(crate) struct Save {
    pub target: usize,
    pub fault: Option<Fault>,
}

impl Save {
    pub fn leaves_phantom(self) -> bool {
        self.fault == Some(Fault::PhantomSave(self.target))
    }

    pub fn fails(self) -> bool {
        self.leaves_phantom() || self.fault == Some(Fault::SaveFails(self.target))
    }
}
