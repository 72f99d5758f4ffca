//! Maps for what grows with a proposal, where the standard hash would be a tenth of the work.

pub use foldhash::{HashMap, HashSet};

pub type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
