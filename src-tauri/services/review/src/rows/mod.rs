//! What can be told of rows from a snapshot, with no I/O. Every step of a proposal's life asks here.

mod guard;
mod identity;
mod outcome;
mod reading;
mod reversible;
mod ticks;
mod validity;

pub use guard::{OwnValues, added_since};
pub use identity::{expect_same_items, other_items};
pub use outcome::{conclude, offer_again, take_back_call};
pub use reading::{Depth, apply_to, find_made, now_of, take_back, wants_of};
pub use reversible::undo_obstacle;
pub use ticks::{no_such_row, spread_unticks, tick};
pub use validity::{check_object, check_target, no_such_field};
