//! The demo host, tested over its socket.

mod faults;
mod libraries;
mod lifecycle;
mod recorded;
mod wire;
