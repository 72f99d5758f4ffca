//! The ways in which an agent reaches the library.

use std::{
    fs::{self, File},
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use carrel_common::profile::Profile;
use serde_json::{Value, json};

use crate::{
    Options,
    harness::{Desktop, McpSession, Ran},
    probe::Millis,
    report::Table,
    scene::{LIST, PAGE, Scene},
};

const DOWNLOADED: &str = "downloaded.pdf";

/// What Carrel and the Host Bridge both offer.
pub trait Door {
    fn name(&self) -> &'static str;
    fn call(&mut self, operation: &str, input: &Value) -> Value;
    /// Answers where the file was saved.
    fn download(&mut self, handle: &str) -> PathBuf;

    /// Reads these rows of the library's list, which must be its last, in the fewest calls.
    fn list(&mut self, rows: Range<usize>) -> Value {
        rows.step_by(PAGE).map(|first| self.call(LIST, &page_from(first))).collect()
    }
}

fn page_from(first: usize) -> Value {
    json!({"limit": PAGE, "cursor": first.to_string()})
}

/// The CLI comes first.
pub fn all<'a>(options: &'a Options, scene: &'a Scene) -> Vec<Box<dyn Door + 'a>> {
    let desktop = &scene.desktop;
    let (gateway, host) = (desktop.data().gateway_file(), scene.host_profile());
    let mut doors: Vec<Box<dyn Door>> = Vec::new();
    doors.extend(Agent::both(desktop).map(|agent| Box::new(agent) as _));
    doors.push(Box::new(Http::new("HTTP to the gateway", desktop, &gateway)));
    doors.push(Box::new(Http::new("HTTP straight to the host", desktop, &host)));
    if let Some(program) = &options.stock_cli {
        let stock = |name, profile| Box::new(StockCli { name, desktop, program, profile });
        doors.push(stock("Stock CLI, through the gateway", gateway));
        doors.push(stock("Stock CLI, straight to the host", host));
    }
    doors
}

/// Adds each door's time, with its ratio to the CLI's.
pub fn add_times(table: &mut Table, doors: &[Box<dyn Door + '_>], times: &[Millis]) {
    table.add(doors[0].name(), times[0]);
    for (door, time) in doors.iter().zip(times).skip(1) {
        table.add_beside(door.name(), *time, times[0]);
    }
}

/// An agent that uses Carrel's own commands, on the command line or as MCP tools.
pub struct Agent<'a> {
    desktop: &'a Desktop,
    mcp: Option<McpSession>,
}

impl<'a> Agent<'a> {
    pub fn cli(desktop: &'a Desktop) -> Self {
        Self { desktop, mcp: None }
    }

    pub fn mcp(desktop: &'a Desktop) -> Self {
        Self { desktop, mcp: Some(desktop.mcp()) }
    }

    pub fn both(desktop: &'a Desktop) -> [Self; 2] {
        [Self::cli(desktop), Self::mcp(desktop)]
    }

    fn ask(&mut self, words: &[&str], tool: &str, arguments: Value) -> Value {
        let Some(mcp) = &mut self.mcp else { return self.desktop.carrel(words).data(0) };
        let mut document = mcp.tool(tool, arguments);
        assert_eq!(document["ok"], true, "{document}");
        document["data"].take()
    }

    fn make(&mut self, words: &[&str], tool: &str, arguments: Value) -> String {
        self.ask(words, tool, arguments)["id"].as_str().unwrap().to_owned()
    }

    pub fn route(&mut self, request: &str) -> Value {
        self.ask(&["route", request], "route", json!({"request": request}))
    }

    pub fn call_in(&mut self, task: &str, operation: &str, input: &Value) -> Value {
        let arguments = json!({"operation": operation, "input": input, "task": task});
        self.ask(&["call", operation, &input.to_string(), "--task", task], "call", arguments)
    }

    /// An empty `task` is none.
    pub fn propose(&mut self, task: &str, mut proposal: Value) -> String {
        if self.mcp.is_none() {
            fs::write(self.desktop.path("proposal.json"), proposal.to_string()).unwrap();
        }
        proposal["task"] = json!(task);
        self.make(&["propose", "proposal.json", "--task", task], "propose", proposal)
    }

    pub fn undo(&mut self, id: &str) -> String {
        self.make(&["undo", id], "undo", json!({"id": id}))
    }

    pub fn start_task(&mut self, request: &str) -> String {
        self.make(&["task", "start", request], "task_start", json!({"request": request}))
    }

    pub fn show_task(&mut self, id: &str) -> Value {
        self.ask(&["task", "show", id], "task_show", json!({"id": id}))
    }

    pub fn finish_task(&mut self, id: &str, status: &str) -> Value {
        let summary = "Read the records, and compared them with the publisher's pages.";
        let words = ["task", "finish", id, "--status", status, "--summary", summary];
        self.ask(&words, "task_finish", json!({"id": id, "status": status, "summary": summary}))
    }
}

impl Door for Agent<'_> {
    fn name(&self) -> &'static str {
        if self.mcp.is_some() { "MCP" } else { "CLI" }
    }

    fn call(&mut self, operation: &str, input: &Value) -> Value {
        self.call_in("", operation, input)
    }

    fn list(&mut self, rows: Range<usize>) -> Value {
        let input = page_from(rows.start);
        let arguments = json!({"operation": LIST, "input": input, "all": true});
        self.ask(&["call", LIST, &input.to_string(), "--all"], "call", arguments)
    }

    fn download(&mut self, handle: &str) -> PathBuf {
        let arguments = json!({"handle": handle, "name": DOWNLOADED});
        let saved = self.ask(&["download", handle, "--output", DOWNLOADED], "download", arguments);
        saved["path"].as_str().unwrap().into()
    }
}

/// The Host Bridge protocol, with a new connection for each request, as stock tools make.
pub struct Http {
    name: &'static str,
    client: ureq::Agent,
    profile: Profile,
    destination: PathBuf,
}

impl Http {
    pub fn new(name: &'static str, desktop: &Desktop, profile: &Path) -> Self {
        let client =
            ureq::Agent::config_builder().proxy(None).max_idle_connections(0).build().into();
        let (profile, destination) = (Profile::read(profile).unwrap(), desktop.path(DOWNLOADED));
        Self { name, client, profile, destination }
    }

    pub fn try_call(&self, operation: &str, input: &Value) -> Result<Value, ureq::Error> {
        let request = self.client.post(format!("{}/call", self.profile.endpoint));
        let request =
            request.content_type("application/json").header("authorization", self.bearer());
        let answer = request.send(json!({"capability": operation, "input": input}).to_string())?;
        Ok(serde_json::from_slice(&answer.into_body().read_to_vec()?).unwrap())
    }

    fn bearer(&self) -> String {
        format!("Bearer {}", self.profile.token.expose())
    }
}

impl Door for Http {
    fn name(&self) -> &'static str {
        self.name
    }

    fn call(&mut self, operation: &str, input: &Value) -> Value {
        self.try_call(operation, input).unwrap()
    }

    fn download(&mut self, handle: &str) -> PathBuf {
        let request = self.client.get(format!("{}/files/{handle}", self.profile.endpoint));
        let body = request.header("authorization", self.bearer()).call().unwrap().into_body();
        let mut file = File::create(&self.destination).unwrap();
        io::copy(&mut io::BufReader::with_capacity(128 << 10, body.into_reader()), &mut file)
            .unwrap();
        self.destination.clone()
    }
}

struct StockCli<'a> {
    name: &'static str,
    desktop: &'a Desktop,
    program: &'a Path,
    profile: PathBuf,
}

impl StockCli<'_> {
    fn run(&self, words: &[&str]) -> Value {
        let mut command = self.desktop.command(self.program);
        Ran::of(command.args(words).env("ZOTERO_BRIDGE_PROFILE", &self.profile)).data(0)
    }
}

impl Door for StockCli<'_> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn call(&mut self, operation: &str, input: &Value) -> Value {
        self.run(&["call", operation, "--input", &input.to_string()])
    }

    fn download(&mut self, handle: &str) -> PathBuf {
        self.run(&["file", "download", handle, "--output", DOWNLOADED]);
        self.desktop.path(DOWNLOADED)
    }
}
