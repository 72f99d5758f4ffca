//! The `carrel` command: it parses, makes one loopback call to the app, and prints.
//!
//! The app holds the ledger and the host's token, and only its window approves anything.

mod app;
mod args;
mod commands;
mod evidence;
mod input;
mod output;

use std::{env, ffi::OsString, process::ExitCode};

use carrel_common::{Category, Error};
use clap::{Parser, error::ErrorKind};

use crate::output::Output;
pub use crate::{
    app::{App, Library},
    args::Cli,
    commands::mcp::serve as serve_mcp,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(refusal) => return explain(&refusal, &arguments),
    };
    let app = App::new(cli.task).as_agent(cli.agent);
    let output = Output::new(cli.json, &app);
    commands::run(cli.command, &app, &output).unwrap_or_else(|error| output.fail(&error))
}

/// Prints help, the version, or what is wrong with the arguments.
fn explain(refusal: &clap::Error, arguments: &[OsString]) -> ExitCode {
    let own: Vec<_> = arguments.iter().skip(1).take_while(|word| *word != "--").collect();
    let app = App::new(None);
    let output = Output::new(own.iter().any(|word| *word == "--json"), &app);
    if !refusal.use_stderr() || !output.is_json() || keeps_helper_output(&own) {
        // Nobody is left to tell if the pipe has closed.
        refusal.print().ok();
        return ExitCode::from(if refusal.use_stderr() { Category::Usage.exit_code() } else { 0 });
    }
    let text = refusal.render().to_string();
    let (message, hint) = match refusal.kind() {
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => ("A command is missing.", &*text),
        _ => text.trim_start_matches("error: ").split_once("\n\n").unwrap_or((&text, "")),
    };
    output.fail(&Error::new(Category::Usage, "cli_usage_error", message, hint.trim()))
}

/// The commands that stand in for the Python helper report bad arguments as it does: on stderr.
fn keeps_helper_output(arguments: &[&OsString]) -> bool {
    match arguments {
        [first, second, ..] if *first == "evidence" => *second == "build" || *second == "validate",
        [first, ..] => *first == "workflow",
        [] => false,
    }
}
