//! Writes `docs/commands.md` from the command line's own help, and notices when the two drift.

mod manual;
mod mcp;

use std::{env, fs, path::Path};

use carrel_shim::Cli;
use clap::{Arg, ArgAction, Command, CommandFactory};

const INTRODUCTION: &str = "\
# Commands

Every command of `carrel`. [Agents](agents.md) explains the output, the proposal form and the exit codes,
and [Operations](operations.md) lists what `carrel call` takes.

This page is generated from the command's help by `UPDATE_GENERATED=1 cargo test -p carrel-shim`.
";

#[test]
fn the_command_line_is_consistent() {
    Cli::command().debug_assert();
}

#[test]
fn a_wait_of_more_than_a_day_is_refused() {
    for [command, option] in [["wait", "--timeout"], ["propose", "--wait"]] {
        let parse = |seconds| {
            Cli::command().try_get_matches_from(["carrel", command, "x", option, seconds])
        };
        parse("86400").unwrap();
        assert!(parse("86400.001").unwrap_err().to_string().contains("from 0 to 86400"));
    }
}

#[test]
fn the_reference_page_matches_the_help() {
    let carrel = Cli::command();
    let mut page =
        format!("{INTRODUCTION}{}", table("Every command takes", &built(&carrel, "carrel")));
    for command in carrel.get_subcommands() {
        describe("carrel", command, &mut page);
    }
    assert_is_committed("docs/commands.md", &page);
}

fn assert_is_committed(file: &str, page: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, page).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == page, "Run `UPDATE_GENERATED=1 cargo test -p carrel-shim`.");
}

/// Building gives a command its arguments, and also the help that every command has.
fn built(command: &Command, name: &str) -> Command {
    let mut built = command.clone().bin_name(name).disable_help_subcommand(true);
    built.build();
    built
}

fn describe(parent: &str, command: &Command, page: &mut String) {
    let name = format!("{parent} {}", command.get_name());
    let mut command = built(command, &name);
    if command.has_subcommands() {
        return command.get_subcommands().for_each(|child| describe(&name, child, page));
    }
    let about = command.get_long_about().or(command.get_about());
    let about = about.unwrap_or_else(|| panic!("{name} has no help")).to_string();
    let about: Vec<_> = about.split("\n\n").map(|part| part.trim_end_matches('.')).collect();
    let usage = command.render_usage().to_string();
    *page += &format!(
        "\n## {name}\n\n{}.\n\n```\n{}\n```\n{}",
        about.join(". "),
        usage.trim_start_matches("Usage: "),
        table("Argument", &command),
    );
}

fn table(heading: &str, command: &Command) -> String {
    let is_own = |arg: &&Arg| !matches!(arg.get_action(), ArgAction::Help | ArgAction::Version);
    let rows: String = command.get_arguments().filter(is_own).map(row).collect();
    if rows.is_empty() { rows } else { format!("\n| {heading} | Meaning |\n| --- | --- |\n{rows}") }
}

fn row(arg: &Arg) -> String {
    let help = arg.get_help().unwrap_or_else(|| panic!("{arg} has no help"));
    let mut facts = vec![help.to_string()];
    if arg.get_action().takes_values() {
        let values: Vec<_> =
            arg.get_possible_values().iter().map(|it| format!("`{}`", it.get_name())).collect();
        facts.extend((!values.is_empty()).then(|| format!("One of {}", values.join(", "))));
        facts.extend(
            arg.get_default_values().iter().map(|it| format!("Default `{}`", it.display())),
        );
    }
    facts.extend(arg.get_env().map(|name| format!("Also read from `{}`", name.display())));
    format!("| `{arg}` | {} |\n", facts.join(". "))
}
