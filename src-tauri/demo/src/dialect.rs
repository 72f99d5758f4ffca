//! The generations of the Host Bridge that the demo host can speak, oldest first.

/// Only `V1Early` is held to a real Zotero. The others follow upstream's source and contracts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    /// Plugin 0.5.6.
    V1Early,
    /// The host of CLI 0.4.0: operation ids, opaque cursors, uploads and navigation.
    V1Late,
    /// Protocol v2 with v1's items and mutations, and closed inputs.
    V2A,
    /// Protocol v2 with whole items, one capability for each mutation, dry runs and receipts.
    V2B,
}

impl Dialect {
    pub const ALL: [Self; 4] = [Self::V1Early, Self::V1Late, Self::V2A, Self::V2B];

    pub(crate) fn is_early(self) -> bool {
        self == Self::V1Early
    }

    pub(crate) fn is_v2(self) -> bool {
        self >= Self::V2A
    }

    pub(crate) fn protocol(self) -> &'static str {
        if self.is_v2() { "host-bridge.v2" } else { "host-bridge.v1" }
    }

    pub(crate) fn prefix(self) -> &'static str {
        if self.is_v2() { "/bridge/v2" } else { "/bridge/v1" }
    }

    pub(crate) fn cli_schema(self) -> &'static str {
        match self {
            Self::V1Early => "zotero-bridge.cli.v1",
            Self::V1Late => "zotero-bridge.cli.v4",
            Self::V2A | Self::V2B => "zotero-bridge.cli.v5",
        }
    }
}

/// The oldest and the newest dialect that have a route or capability.
#[derive(Clone, Copy)]
pub(crate) struct Span(Dialect, Dialect);

impl Span {
    pub const ALWAYS: Self = Self(Dialect::V1Early, Dialect::V2B);
    /// Every dialect after plugin 0.5.6.
    pub const LATER: Self = Self(Dialect::V1Late, Dialect::V2B);
    /// Every dialect with flat item objects.
    pub const FLAT: Self = Self(Dialect::V1Early, Dialect::V2A);
    pub const LATER_FLAT: Self = Self(Dialect::V1Late, Dialect::V2A);
    pub const TAGGED: Self = Self(Dialect::V2B, Dialect::V2B);

    pub fn covers(self, dialect: Dialect) -> bool {
        (self.0..=self.1).contains(&dialect)
    }
}
