//! Sets an agent client up with Carrel's skill and MCP entry, or takes both out again.
//!
//! A [`Plan`] changes nothing until it is applied, so it can be shown first. Nothing here needs
//! the app, or an agent's token.

mod client;
mod config;
mod file;
mod folders;
mod lines;
mod plan;
mod receipts;
mod site;
mod skill;

pub use self::{
    client::Client,
    plan::{Change, Part, Plan},
    site::{Site, Status},
};
