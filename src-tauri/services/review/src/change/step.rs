//! A parsed change, and what its parser is handed.

use carrel_common::{Error, Result};
use carrel_hosts::Want;
use carrel_model::{Property, Upload};
use futures_util::future::BoxFuture;

use crate::job::{Job, MAX_ROWS, Needs, too_many_rows};

/// One short change can give a long value to many items, or be indented to many times its size.
const MAX_VALUE_BYTES: usize = 32 << 20;

/// Adds a change's rows to the job.
pub type Step = Box<dyn for<'job> FnOnce(&'job mut Job) -> BoxFuture<'job, Result<()>> + Send>;

/// For a change that needs no more than what was read for it.
pub fn step(expand: impl FnOnce(&mut Job) -> Result<()> + Send + 'static) -> Result<Step> {
    asking(|job| Box::pin(async move { expand(job) }))
}

/// For a change that asks the host more.
pub fn asking(
    expand: impl for<'job> FnOnce(&'job mut Job) -> BoxFuture<'job, Result<()>> + Send + 'static,
) -> Result<Step> {
    Ok(Box::new(expand))
}

pub struct Context<'a> {
    pub needs: Needs,
    /// The file behind a `fileId`.
    pub uploads: &'a dyn Fn(&str) -> Result<Upload>,
    pub rows: usize,
    pub bytes: usize,
}

impl Context<'_> {
    /// Refuses a job that is too large before anything is read for it.
    pub fn reserve(&mut self, rows: usize, bytes_each: usize) -> Result<()> {
        (self.rows, self.bytes) = (
            self.rows.saturating_add(rows),
            self.bytes.saturating_add(rows.saturating_mul(bytes_each)),
        );
        if self.rows > MAX_ROWS {
            return Err(too_many_rows());
        }
        if self.bytes > MAX_VALUE_BYTES {
            let message = format!(
                "The new values of a proposal come to {} MiB at most.",
                MAX_VALUE_BYTES >> 20
            );
            return Err(Error::invalid(
                "too_much_text",
                message,
                "Split the job into several proposals.",
            ));
        }
        Ok(())
    }
}

pub const ONE: &[&str] = &["item", "target", "itemRef", "attachmentRef"];
pub const MANY: &[&str] = &["items", "targets", "target", "item", "itemRefs", "itemRef"];
pub const COLLECTION: &[&str] = &["collection", "collectionRef"];

pub fn wanting(property: Property) -> Want {
    Want { properties: [property].into(), ..Want::default() }
}

pub fn with_family() -> Want {
    Want { family: true, ..Want::default() }
}

/// Typed text as the value of a property that takes it.
pub fn accepted(property: &Property, typed: &str) -> Result<carrel_model::Value> {
    property.accept(typed).unwrap_or_else(|| Err(Error::internal("this property is not typed")))
}

pub fn asks_for_nothing(change: &serde_json::Value) -> Error {
    let name = change["operation"].as_str().unwrap_or_default();
    let example = carrel_common::catalog::find(name).map_or("{}", |it| it.example);
    Error::invalid(
        "empty_change",
        format!("This {name} asks for nothing."),
        format!("For example: {example}"),
    )
}
