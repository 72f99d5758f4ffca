//! Reads the local files that a proposal names, since the app opens no path for an agent.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use carrel_common::{Error, Result, catalog::Operation, text};
use serde_json::Value;

use crate::{app::App, args::Upload, commands::files, input};

/// Of the files that a proposal's reason names.
const NAMED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    /// With the agent's own rights.
    ByCommand,
    /// Through the MCP server, which runs outside the agent's sandbox.
    ByTool,
}

/// A file that a change names.
pub struct File<'a> {
    change: &'a mut Value,
    /// The input that it becomes: an upload's handle, or a bibliography's text.
    place: &'static str,
    path: PathBuf,
}

impl<'a> File<'a> {
    pub fn locate(
        change: &'a mut Value,
        operation: &Operation,
        path: &Value,
        named: Named,
    ) -> Result<Self> {
        let place = if operation.takes_input("fileId") { "fileId" } else { "text" };
        match path {
            Value::String(path) if change[place].is_null() => {
                Ok(Self { path: readable(path, place, named)?, change, place })
            }
            _ => Err(refuse(format!("path must be one file's path, without {place} beside it."))),
        }
    }

    /// Answers the file's name.
    pub fn hand_over(self, app: &App) -> Result<String> {
        let Self { change, place, path } = self;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        change[place] = if place == "text" {
            text::decode(&input::file(&path)?).map_err(|error| error.at(path.display()))?.into()
        } else {
            let upload = Upload { path, display_name: None, content_type: None };
            files::upload(&upload, app)?["file"]["fileId"].take()
        };
        Ok(name)
    }
}

/// A tool reads only documents, and goes by the name that a link leads to.
fn readable(given: &str, place: &str, named: Named) -> Result<PathBuf> {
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
pub fn disclose(proposal: &mut Value, names: &[String]) {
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
