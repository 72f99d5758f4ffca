mod cards;
mod fields;
mod references;
#[path = "../../../../tests/support/seeds.rs"]
mod seeds;
