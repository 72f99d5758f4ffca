mod cards;
mod fields;
mod references;
mod rules;
#[path = "../../../../tests/support/seeds.rs"]
mod seeds;
