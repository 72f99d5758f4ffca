//! Evidence bundles: build, validate, export and check.
