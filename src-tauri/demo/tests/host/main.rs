//! The demo host, tested over its socket.

mod bridge;
mod constructed;
mod faults;
mod later;
mod libraries;
mod lifecycle;
mod likeness;
mod recorded;
mod tagged;
mod wire;
mod workflows;
