//! Reads HTML in place. A conforming parser forgets where each element was and how it was spelt,
//! and takes `<b and c>` for a tag; a note's bytes and words both have to survive.

pub mod names;
pub mod scan;
pub mod tree;
