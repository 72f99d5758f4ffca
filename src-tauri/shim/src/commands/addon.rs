//! `carrel addon`: writes Carrel Bridge's package, which this command carries.

use std::ops::ControlFlow;

use carrel_common::{
    Result,
    download::{self, Offered},
};
use serde::Serialize;

use crate::{args::Destination, output::Shown};

const HOW_TO_INSTALL: &str = "In Zotero, choose Tools, Plugins, the gear, \
                              Install Plugin From File, and pick this file.";

#[derive(Serialize)]
pub struct Written {
    path: String,
    version: &'static str,
    size: u64,
    sha256: String,
    hint: &'static str,
}

pub fn write(destination: &Destination) -> Result<Written> {
    let saved = download::save(
        carrel_addon::xpi().as_slice(),
        &destination.output,
        &Offered::default(),
        destination.existing(),
        |_| ControlFlow::Continue(()),
    )?;
    Ok(Written {
        path: destination.full_path(),
        version: carrel_addon::VERSION,
        size: saved.size,
        sha256: saved.sha256,
        hint: HOW_TO_INSTALL,
    })
}

impl Shown for Written {
    fn text(&self) -> String {
        format!("Wrote Carrel Bridge {} to {}.\n{}", self.version, self.path, self.hint)
    }
}
