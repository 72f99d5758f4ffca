//! `carrel install`: shows the plan, asks a person who is there, and applies it.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use carrel_common::{Error, Result};
use carrel_install::{Change, Plan, Site};
use serde::Serialize;

use crate::{
    args::Install,
    output::{Output, Shown},
};

#[derive(Serialize)]
struct Installed {
    #[serde(flatten)]
    plan: Plan,
    written: bool,
}

pub fn run(options: &Install, output: &Output) -> Result<ExitCode> {
    let site = Site::current()?;
    let plan =
        if options.remove { site.removal(options.client) } else { site.setup(options.client) }?;
    if !output.is_json() {
        output.plain(&plan.changes.iter().map(describe).collect::<String>());
    }
    let has_person = !output.is_json() && io::stdin().is_terminal();
    let written = !plan.changes.is_empty() && !options.dry_run && (!has_person || agrees(output)?);
    if written {
        plan.apply()?;
    }
    Ok(output.show(&Installed { plan, written }))
}

fn describe(Change { path, summary, adds, .. }: &Change) -> String {
    let lines = adds.iter().flat_map(|text| text.lines()).map(|line| format!("  + {line}\n"));
    format!("{}: {summary}\n{}\n", path.display(), lines.collect::<String>())
}

fn agrees(output: &Output) -> Result<bool> {
    output.plain("Make these changes? [y/N]");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).map_err(Error::internal)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

impl Shown for Installed {
    fn text(&self) -> String {
        match self {
            Self { written: true, .. } => "Restart the client to finish.",
            Self { plan, .. } if plan.changes.is_empty() => "There is nothing to change.",
            Self { .. } => "Nothing was changed.",
        }
        .to_owned()
    }
}
