//! Carrel as a process of its own, through kills, crowds, full disks and damaged files.

#![cfg(target_os = "linux")]

// The desk's tests use the rest of these two.
#[allow(dead_code)]
#[path = "../desk/bench.rs"]
mod bench;
#[allow(dead_code)]
#[path = "../desk/errands.rs"]
mod errands;

mod conformance;
mod damage;
mod disk;
mod either_side;
mod every_kind;
mod killer;
mod kills;
mod oracle;
mod process;
mod researcher;
mod rig;
mod soak;
mod stage;
mod trap;
mod trust;
mod wish;
