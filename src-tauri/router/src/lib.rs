//! The seven journeys, and the router that picks one for a request.
//!
//! Both are data, in `journeys/`. A request is cut into `tokens` that stand for concepts of a
//! `vocabulary`; its `reading` drops those that are only mentioned (in a title, a topic or a
//! prohibition); and the branch with the strongest `cue` among the rest wins.

mod commands;
mod cue;
mod journey;
mod letters;
mod manual;
mod reading;
mod routing;
mod tag_name;
mod tokens;
mod vocabulary;

pub use journey::{Branch, Journey, Step, journey, journeys};
pub use routing::{Alternative, OUT_OF_BOUNDS, Routing, route};

/// Parses one of the files that the build script made from `journeys/`.
macro_rules! embedded {
    ($name:literal) => {
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/", $name, ".json")))
            .expect("the tests load every embedded file")
    };
}
use embedded;
