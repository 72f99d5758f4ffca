//! The four generations of the Host Bridge protocol.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Ordered from oldest to newest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub enum Dialect {
    /// Plugin 0.5.6.
    #[serde(rename = "v1-early")]
    V1Early,
    /// The hosts of stock CLIs 0.3.0 and 0.4.0.
    #[serde(rename = "v1-late")]
    V1Late,
    /// Protocol v2, still writing through `mutation.execute`.
    #[serde(rename = "v2-A")]
    V2A,
    /// Protocol v2 with one capability for each mutation.
    #[serde(rename = "v2-B")]
    V2B,
}

impl Dialect {
    pub const ALL: [Self; 4] = [Self::V1Early, Self::V1Late, Self::V2A, Self::V2B];

    pub fn prefix(self) -> &'static str {
        match self {
            Self::V1Early | Self::V1Late => "/bridge/v1",
            Self::V2A | Self::V2B => "/bridge/v2",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::V1Early => "v1-early",
            Self::V1Late => "v1-late",
            Self::V2A => "v2-A",
            Self::V2B => "v2-B",
        })
    }
}
