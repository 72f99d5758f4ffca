//! The shape of the whole workspace. It is tested here because this crate builds first.

mod crates;
mod cycles;
mod manifests;
mod source;
