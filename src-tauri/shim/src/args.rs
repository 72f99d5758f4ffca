//! The command line. These doc comments are the help, and the reference page is made from them.

use std::{ffi::OsString, path::PathBuf};

use carrel_common::{api::ProposalState, home::AGENT_VARIABLE};
use carrel_install::Client;
use clap::{Args, Parser, Subcommand, ValueEnum};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::evidence::{EvidenceCommand, WorkflowCommand};

pub const TASK_VARIABLE: &str = "CARREL_TASK";
const MAX_WAIT_SECONDS: f64 = 86_400.0;

/// Read a Zotero library, and propose changes that its owner reviews in Carrel's window
#[derive(Parser)]
#[command(name = "carrel", bin_name = "carrel", version)]
pub struct Cli {
    /// Print one JSON document, even on a terminal
    #[arg(long, global = true, help_heading = "Global options")]
    pub(crate) json: bool,
    /// The task that calls, proposals and files belong to
    #[arg(long, global = true, help_heading = "Global options")]
    #[arg(value_name = "ID", env = TASK_VARIABLE, hide_env_values = true)]
    pub(crate) task: Option<String>,
    /// Call as this agent from the window's Agents screen, rather than the default one
    #[arg(long, global = true, help_heading = "Global options")]
    #[arg(value_name = "NAME", env = AGENT_VARIABLE, hide_env_values = true)]
    pub(crate) agent: Option<String>,
    #[command(subcommand)]
    pub(crate) command: Command,
}

// Deferred, so that a start builds the arguments of one command only.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Open the window on your library
    Open,
    /// Open the window on the demo library
    Demo,
    /// Check each layer from this command to Zotero, and say how to mend the first that fails
    Doctor(Doctor),
    /// Find the journey and the commands that fit a request
    Route {
        /// What the researcher asked for, in English, Japanese or Chinese
        request: String,
    },
    /// List the journeys, or print one's manual
    Journey {
        /// A journey's id
        id: Option<String>,
    },
    /// Read the library, or run another operation; a write becomes a proposal
    #[command(disable_help_flag = true)]
    Call(Call),
    /// Store changes for the researcher to review, and return at once
    Propose {
        /// The proposal: inline JSON, a path, @path, or - for standard input
        input: OsString,
        /// Wait this long for the outcome, and exit as `wait` does
        #[arg(long, value_name = "SECONDS", value_parser = seconds)]
        #[arg(allow_negative_numbers = true)]
        wait: Option<f64>,
        #[command(flatten)]
        detail: Detail,
    },
    /// Wait for a proposal's outcome
    ///
    /// Exits 0 if it was applied, 6 if rejected or withdrawn, 8 if partial or failed, and 75 while
    /// it is open or uncertain. The output has the same form in every state.
    Wait {
        /// A proposal's id
        id: String,
        /// How long to wait; the proposal stays open afterwards
        #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "8")]
        #[arg(allow_negative_numbers = true)]
        timeout: f64,
        #[command(flatten)]
        detail: Detail,
    },
    /// Propose to reverse what a proposal or a task changed
    Undo {
        /// A proposal's or a task's id
        id: String,
        /// Others to reverse in the same proposal
        #[arg(value_name = "ID")]
        more_ids: Vec<String>,
        /// Reverse only this row; may be repeated
        #[arg(long = "row", value_name = "N")]
        rows: Vec<usize>,
        #[command(flatten)]
        detail: Detail,
    },
    /// Take a pending proposal back
    Withdraw {
        /// A proposal's id
        id: String,
    },
    /// List earlier proposals, newest first
    History(History),
    /// Start, list, show and finish a bounded piece of work
    #[command(subcommand)]
    Task(TaskCommand),
    /// Run an agent inside one task, with stock tools pointed at the gateway
    ///
    /// The agent keeps standard output, and its exit code is passed on. What became of the task
    /// goes to standard error.
    Exec(Exec),
    /// Save a file or product, checked, whole or not at all
    Download {
        /// A fileId, an attachment's key, a productId (for a zip) or productId/assetId
        handle: String,
        #[command(flatten)]
        destination: Destination,
    },
    /// Hand over a file, to attach in a later proposal
    Upload(Upload),
    /// Build, check and export evidence bundles
    #[command(subcommand)]
    Evidence(Evidence),
    /// Check a workflow handoff and its result
    #[command(subcommand)]
    Workflow(WorkflowCommand),
    /// Serve the same commands as MCP tools, over standard input and output
    Mcp,
    /// Set an agent client up with Carrel's skill and MCP entry
    ///
    /// On a terminal it shows the change and asks first. The rest of the client's settings is kept,
    /// and so is your own text in the skill.
    Install(Install),
    /// Write Carrel Bridge, the add-on for Zotero, as an .xpi file
    ///
    /// It needs neither the app nor a display. To install the file in Zotero, choose Tools,
    /// Plugins, the gear, Install Plugin From File.
    Addon {
        #[command(flatten)]
        destination: Destination,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Detail {
    /// Give every row, whole, rather than the counts and the rows that need a look
    #[arg(long)]
    pub all_rows: bool,
}

#[derive(Args)]
pub struct Doctor {
    /// The stock CLI to compare with the host, instead of the zotero-bridge on PATH
    #[arg(long, value_name = "PATH")]
    pub stock_cli: Option<PathBuf>,
    /// The stock agent bundle, or one of its skills, whose release record the CLI should match
    #[arg(long, value_name = "DIR")]
    pub bundle: Option<PathBuf>,
}

#[derive(Args)]
pub struct Call {
    /// An operation's name, or the stock CLI's words for it in quotes
    #[arg(required_unless_present = "help")]
    pub operation: Option<String>,
    /// Its input: inline JSON, a path, @path, or - for standard input
    pub input: Option<OsString>,
    /// Give every page or chunk, joined, however long the answer
    #[arg(long)]
    pub all: bool,
    /// List what this connection can do, or describe the operation named
    #[arg(short, long)]
    pub help: bool,
}

#[derive(Args)]
pub struct History {
    /// Only those about this item, its notes and attachments, each with those rows
    #[arg(long, value_name = "REF")]
    pub item: Option<String>,
    /// Only those written since a time, a date or a span, such as 2026-05-31 or 2h
    #[arg(long, value_name = "TIME")]
    pub since: Option<String>,
    /// Only those that hold all of these words
    #[arg(long, value_name = "WORDS")]
    pub text: Option<String>,
    /// Only those in this state, such as pending or applied
    #[arg(long, value_parser = state)]
    pub state: Option<ProposalState>,
    /// How many to list, instead of as many as fit
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// Go on from the `nextCursor` of an earlier list
    #[arg(long)]
    pub cursor: Option<String>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum TaskCommand {
    /// Start a task; pass its id on as CARREL_TASK
    Start {
        /// What the researcher asked for, in their words
        request: String,
        /// The journey that it follows, instead of the router's guess
        #[arg(long, value_name = "ID")]
        journey: Option<String>,
    },
    /// List the tasks: open ones first, then the latest
    List {
        /// Only those that hold all of these words
        #[arg(long, value_name = "WORDS")]
        text: Option<String>,
        /// How many to list, instead of as many as fit
        #[arg(long, value_name = "N")]
        limit: Option<usize>,
    },
    /// Show what a task has done, and what it lacks to be completed
    Show {
        /// A task's id
        id: String,
    },
    /// End a task and write its evidence bundle
    Finish {
        /// A task's id
        id: String,
        /// `completed` needs proof; the other two withdraw pending proposals
        #[arg(long)]
        status: Ending,
        /// What was done, for the researcher
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        summary: String,
        /// The journey that it followed, instead of the router's guess
        #[arg(long, value_name = "ID")]
        journey: Option<String>,
    },
}

#[derive(Clone, Copy, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Ending {
    Completed,
    #[value(alias = "cancelled")]
    Canceled,
    Failed,
}

#[derive(Args)]
pub struct Exec {
    /// What the researcher asked for, to name the task
    #[arg(long, value_name = "TEXT")]
    pub request: Option<String>,
    /// The program to run, and its arguments
    #[arg(required = true, last = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct Destination {
    /// The file to write
    #[arg(long, value_name = "PATH")]
    pub output: PathBuf,
    /// Replace a file that is already there
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Upload {
    /// The file, of at most 16 MiB
    pub path: PathBuf,
    /// The name to show in Zotero, instead of the file's own
    #[arg(long, value_name = "NAME")]
    pub display_name: Option<String>,
    /// Its media type, instead of the one that its ending implies
    #[arg(long, value_name = "TYPE")]
    pub content_type: Option<String>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Evidence {
    #[command(flatten)]
    Offline(EvidenceCommand),
    /// Pack a bundle into one zip that anyone can check
    ///
    /// The app signs a task's bundle. A bundle given by its path is packed offline, unsigned.
    Export {
        /// A finished task's id, or the path of a bundle
        task_or_bundle: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
}

#[derive(Args)]
pub struct Install {
    /// Claude Code, Claude Desktop, Codex, Cursor, Gemini CLI or VS Code
    pub client: Client,
    /// Take the skill and the entry out again
    #[arg(long)]
    pub remove: bool,
    /// Show the change without making it
    #[arg(long)]
    pub dry_run: bool,
}

pub fn state(text: &str) -> Result<ProposalState, String> {
    serde_json::from_value(text.into()).map_err(|cause| cause.to_string())
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_WAIT_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("give a number of seconds from 0 to {MAX_WAIT_SECONDS}"))
}
