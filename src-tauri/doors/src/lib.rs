//! The desk's two doors. They say who is calling, and only [`window`] leads to approval.

pub mod gateway;
pub mod language;
pub mod window;
