//! A Host Bridge server over an in-memory library, with the real one's faults.
