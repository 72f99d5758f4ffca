//! Agents' reads of the library, the same on every host.
