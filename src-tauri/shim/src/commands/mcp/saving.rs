//! Files that a tool writes. This server runs outside the agent's sandbox, so the agent does not
//! choose the folder.

use std::{fs, path::PathBuf};

use carrel_common::{Error, Result};
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};
use tempfile::TempDir;

use crate::commands::call::Answer;

pub fn in_new_folder<T>(name: &str, write: impl FnOnce(PathBuf) -> Result<T>) -> Result<T> {
    let folder = TempDir::with_prefix("carrel-").map_err(Error::internal)?;
    let written = write(folder.path().join(carrel_evidence::safe_file_name(name)))?;
    drop(folder.keep());
    Ok(written)
}

/// Saves a read's `text`, or else all of it, and answers the path with its count and remarks.
pub fn payload(payload: &RawValue, name: &str) -> Result<Answer> {
    let data: Value = serde_json::from_str(payload.get()).map_err(Error::internal)?;
    let content = data["text"].as_str().unwrap_or(payload.get());
    in_new_folder(name, |path| {
        fs::write(&path, content).map_err(|cause| Error::file("write", &path, &cause))?;
        let file = [("path", path.display().to_string().into()), ("size", content.len().into())];
        let kept =
            ["total", "remarks"].into_iter().filter_map(|it| Some((it, data.get(it)?.clone())));
        let saved = Value::from_iter(file.into_iter().chain(kept));
        to_raw_value(&saved).map(Answer::Payload).map_err(Error::internal)
    })
}
