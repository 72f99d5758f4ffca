//! The generations of the Host Bridge that the demo host can speak.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dialect {
    /// Plugin 0.5.6, held to recordings of a real Zotero.
    V1Early,
}

impl Dialect {
    pub(crate) fn protocol(self) -> &'static str {
        "host-bridge.v1"
    }

    pub(crate) fn prefix(self) -> &'static str {
        "/bridge/v1"
    }
}
