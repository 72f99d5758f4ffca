//! `carrel call`, with the help and completions that come from the catalog.

use std::process::ExitCode;

use carrel_common::{
    Result,
    api::{Called, Report, Request},
    catalog::{self, Operation, Route},
};
use clap::{CommandFactory, builder::PossibleValuesParser};
use clap_complete::Shell;
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::{
    operations,
    shorthand::{self, Named},
};
use crate::{
    app::App,
    args::{Call, Cli},
    input,
    output::{Output, Shown},
};

pub fn run(call: Call, app: &App, output: &Output) -> Result<ExitCode> {
    let Some(name) = call.operation else { return Ok(output.plain(&help(&app.if_running()))) };
    let operation = catalog::find(&name)?;
    if call.help {
        return Ok(
            output.plain(&operations::describe(operation, operations::reach(&app.if_running())))
        );
    }
    let input = call.input.map_or(Ok(json!({})), |input| input::json(&input))?;
    Ok(output.show(&send(operation, input, call.all, Named::ByCommand, app)?))
}

/// [`Called`] without its tag, so that `data` is the payload or the proposal itself.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Payload(Box<RawValue>),
    Proposal(Box<Report>),
}

pub fn send(
    operation: &Operation,
    input: Value,
    all: bool,
    named: Named,
    app: &App,
) -> Result<Answer> {
    if operation.route == Route::Mutation && shorthand::is_used(&input) {
        let mut change = input;
        change["operation"] = operation.name.into();
        let proposal = shorthand::write_out(change, named, app)?;
        let request = Request::Propose { proposal, wait_seconds: 0.0, all_rows: all };
        return app.ask(&request).map(Answer::Proposal);
    }
    Ok(match app.ask(&Request::Call { operation: operation.name.to_owned(), input, all })? {
        Called::Data(payload) => Answer::Payload(payload),
        Called::Proposed(report) => Answer::Proposal(report),
    })
}

impl Shown for Answer {
    fn text(&self) -> String {
        match self {
            Self::Payload(payload) => serde_json::from_str::<Value>(payload.get())
                .map_or_else(|_| payload.to_string(), |payload| payload.text()),
            Self::Proposal(report) => report.text(),
        }
    }

    fn next(&self) -> Option<String> {
        match self {
            Self::Payload(_) => None,
            Self::Proposal(report) => report.next(),
        }
    }
}

/// Built only when asked for, so that an ordinary call does not pay for it.
fn help(app: &App) -> String {
    let mut carrel = Cli::command();
    carrel.build();
    let usage = carrel.find_subcommand_mut("call").map(|call| call.render_help().to_string());
    format!("{}\n{}", usage.unwrap_or_default(), operations::listing(operations::reach(app), ""))
}

pub fn completions(shell: Shell) -> String {
    let names = PossibleValuesParser::new(catalog::all().map(|operation| operation.name));
    let mut carrel = Cli::command();
    // A command has no arguments until it is built.
    carrel.build();
    carrel = carrel.mut_subcommand("call", |call| {
        // `mut_arg` would move the argument to the end, after INPUT.
        call.mut_args(|arg| match arg.get_id().as_str() {
            "operation" => arg.value_parser(names.clone()),
            _ => arg,
        })
    });
    let ids = carrel_router::journeys().iter().map(|journey| journey.id.as_str());
    carrel = carrel.mut_subcommand("journey", |journey| {
        journey.mut_arg("id", |id| id.value_parser(PossibleValuesParser::new(ids)))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut carrel, "carrel", &mut script);
    let mut script = String::from_utf8_lossy(&script).into_owned();
    // The generator leaves positional values out of fish's script.
    if shell == Shell::Fish {
        let names = catalog::all().map(|operation| operation.name).collect::<Vec<_>>().join(" ");
        script +=
            &format!("complete -c carrel -n '__fish_carrel_using_subcommand call' -a '{names}'");
    }
    script
}
