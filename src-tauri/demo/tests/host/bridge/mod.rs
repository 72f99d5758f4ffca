//! Carrel Bridge, over its socket. All but `steering` also run on a real Zotero: see `client`.

mod client;
mod pairing;
mod plans;
mod reading;
mod records;
mod steering;
mod writing;
