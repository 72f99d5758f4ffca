//! Who serves an operation, and so which connections can do it.

use serde::{Deserialize, Serialize};

use super::{Dialect, Effect, Operation, Role, Served, find};

/// What stands in front of a connection's Zotero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    pub has_bridge: bool,
    pub dialect: Option<Dialect>,
}

impl Reach {
    /// Whether Zotero Agents is there, and knows the operation by its name.
    pub fn relays(self, operation: &Operation) -> bool {
        self.dialect.is_some_and(|dialect| operation.is_in(dialect))
    }

    pub fn can(self, operation: &Operation) -> bool {
        match operation.served {
            Served::Plugin => self.relays(operation),
            Served::AnyPlugin => self.dialect.is_some(),
            Served::Either => self.has_bridge || self.relays(operation),
            Served::Carrel(since) => self.has_bridge || (since.is_some() && self.dialect >= since),
        }
    }

    /// Whether it is the one spelling of a job that this connection can do.
    pub fn offers(self, operation: &Operation) -> bool {
        let better = operation.instead.and_then(|name| find(name).ok());
        self.can(operation)
            && !better.is_some_and(|better| self.can(better))
            && operation.effect != Effect::Refused
            && operation.role != Role::Debug
            && !operation.role.carries_file()
    }
}

impl Operation {
    /// Who can serve it, in words.
    pub fn hosts(&self) -> String {
        let dialects = match self.served {
            Served::Carrel(since) => since.map_or(&[][..], |it| &Dialect::ALL[it as usize..]),
            Served::AnyPlugin => &Dialect::ALL,
            Served::Plugin | Served::Either => self.dialects,
        };
        let plugin = match dialects {
            all if all == Dialect::ALL => Some("every dialect".to_owned()),
            [first, .., last] => Some(format!("{first} to {last}")),
            [only] => Some(only.to_string()),
            [] => None,
        };
        let bridge = matches!(self.served, Served::Either | Served::Carrel(_))
            .then(|| "Carrel Bridge".to_owned());
        bridge.into_iter().chain(plugin).collect::<Vec<_>>().join(", ")
    }
}
