//! The evidence engine, through its public API and on real files.

mod bad_bundles;
mod build;
mod credentials;
mod export;
mod handoff;
mod observed;
mod properties;
mod scene;
mod task_result;
