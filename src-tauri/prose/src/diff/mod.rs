//! Shows how two values differ: plain text by word, notes as formatted prose.

mod fold;
mod markup;
pub mod note;
mod tangle;
mod text;

pub use text::{Grain, Span, spans};
