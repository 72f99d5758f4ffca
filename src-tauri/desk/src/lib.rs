//! The facade behind both doors. It wires the services together, and holds what spans several.

mod call;
mod doctor;
mod guide;
mod litter;
mod wiring;

pub use guide::Guide;
pub use wiring::{Desk, World};
