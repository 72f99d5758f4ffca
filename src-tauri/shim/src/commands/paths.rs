//! Reads the local files that a proposal names, since the app opens no path for an agent.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result, catalog, text};
use serde_json::Value;

use super::files;
use crate::{app::App, args::Upload, input};

/// Of the files that a proposal's reason names.
const NAMED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    /// With the agent's own rights.
    ByCommand,
    /// Through the MCP server, which runs outside the agent's sandbox.
    ByTool,
}

/// Puts an upload's handle, or a bibliography's text, in the place of each change's `path`.
pub fn fill(mut proposal: Value, named: Named, app: &App) -> Result<Value> {
    let (mut files, mut problems) = (Vec::new(), Vec::<Error>::new());
    for (at, change) in changes(&mut proposal).into_iter().enumerate() {
        let operation = change["operation"].as_str().and_then(|name| catalog::find(name).ok());
        let Some(operation) = operation.filter(|it| it.takes_input("path")) else { continue };
        let Some(path) = change.as_object_mut().and_then(|it| it.shift_remove("path")) else {
            continue;
        };
        let place = if operation.takes_input("fileId") { "fileId" } else { "text" };
        let file = match &path {
            Value::Null => continue,
            Value::String(path) if change[place].is_null() => locate(path, place, named),
            _ => Err(refuse(format!("path must be one file's path, without {place} beside it."))),
        };
        match file {
            Ok(file) => files.push((change, place, file)),
            Err(error) => problems.push(error.at(format!("Change {}", at + 1))),
        }
    }
    if let Some(first) = problems.first() {
        let all: Vec<_> = problems.iter().take(NAMED).map(|it| it.message.as_str()).collect();
        return Err(Error { message: all.join(" ").into(), ..first.clone() });
    }
    let mut names = Vec::new();
    for (change, place, path) in files {
        names.push(path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        change[place] = if place == "text" {
            text::decode(&input::file(&path)?).map_err(|error| error.at(path.display()))?.into()
        } else {
            let upload = Upload { path, display_name: None, content_type: None };
            files::upload(&upload, app)?["file"]["fileId"].take()
        };
    }
    if named == Named::ByTool && !names.is_empty() {
        disclose(&mut proposal, &names);
    }
    Ok(proposal)
}

fn changes(proposal: &mut Value) -> Vec<&mut Value> {
    let changes =
        if proposal.get("changes").is_some() { &mut proposal["changes"] } else { proposal };
    match changes {
        Value::Array(all) => all.iter_mut().collect(),
        one => vec![one],
    }
}

/// A tool reads only documents, and goes by the name that a link leads to.
fn locate(given: &str, place: &str, named: Named) -> Result<PathBuf> {
    let in_home = given.strip_prefix("~/").zip(env::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or_else(|| given.into());
    let real = fs::canonicalize(&path).map_err(|cause| Error::file("read", &path, &cause))?;
    if !real.is_file() {
        return Err(refuse(format!("{} is not a file.", path.display())));
    }
    match named {
        Named::ByCommand => Ok(path),
        Named::ByTool if is_document(&real, place) => Ok(real),
        Named::ByTool => Err(Error::invalid(
            "not_a_document",
            format!(
                "{} is not named like a document, a picture or a bibliography.",
                path.display()
            ),
            "Over MCP a path must end in .pdf, .epub, .docx, .md, .png, .bib or the like. The carrel command takes any file.",
        )),
    }
}

fn is_document(file: &Path, place: &str) -> bool {
    let is_csl = place == "text" && file.extension().is_some_and(|it| it == "json");
    let is_hidden = file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    !is_hidden && (is_csl || files::media_type(file).is_some())
}

/// Whatever titles the agent gives them, the researcher sees which files were read.
fn disclose(proposal: &mut Value, names: &[String]) {
    let more = Some(names.len().saturating_sub(NAMED)).filter(|more| *more > 0);
    let read = format!(
        "Read from this computer: {}{}.",
        names[..names.len().min(NAMED)].join(", "),
        more.map(|more| format!(" and {more} more")).unwrap_or_default(),
    );
    let reason = proposal["reason"].as_str().map(|own| format!("\n{own}")).unwrap_or_default();
    proposal["reason"] = format!("{read}{reason}").into();
}

fn refuse(message: String) -> Error {
    Error::invalid("invalid_change", message, r#"Write "path": "/papers/soil.pdf"."#)
}
