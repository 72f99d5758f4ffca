//! Zotero's objects and schema, edits to them, and the records that Carrel keeps. It does no I/O.
//!
//! An [`Object`] has a [`Value`] for each [`Property`]. An [`Edit`] sets one of them, or creates an
//! object. A [`Snapshot`] is what a host showed at one moment: the old value of a row, the check
//! before a write, the read-back, an undo and every comparison are all read from one.

mod api_json;
mod card;
mod caution;
pub mod color;
pub mod comparison;
mod creator;
mod edit;
mod event;
mod fit;
mod footprint;
pub mod ids;
pub mod labels;
pub mod likeness;
pub mod maps;
pub mod names;
pub mod normalise;
mod object;
mod operation;
mod paper;
mod property;
mod proposal;
mod reference;
mod row;
pub mod schema;
mod snapshot;
mod task;
mod value;
pub mod words;

pub use api_json::Dates;
pub use card::{Card, plain_title};
pub use caution::{Caution, CautionLevel, Flag};
pub use creator::Creator;
pub use edit::{Draft, Edit, Upload};
pub use event::{Event, Events, blocking};
pub use footprint::{Footprint, News};
pub use ids::{ConnectionId, ProposalId, TaskId};
pub use object::{Complete, Object};
pub use operation::{HeldRequest, LabelledText, OperationId};
pub use paper::Paper;
pub use property::Property;
pub use proposal::{
    Attempt, Group, Head, Journal, LibraryIdentity, Origin, Proposal, RESEARCHER, Route, Run,
    Tally, Verdict,
};
pub use reference::{Lookup, Ref, Target, USER_LIBRARY, no_collection, no_item};
pub use row::Row;
pub use schema::Schema;
pub use snapshot::Snapshot;
pub use task::{Caller, Followed, Observed, RENEWED_FROM, Task};
pub use value::{PayloadKind, Reading, Value};
