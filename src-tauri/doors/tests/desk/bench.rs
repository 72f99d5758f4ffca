//! A desk with its gateway and a demo host, used through the doors that agents and the window use.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use carrel_common::{Category, Error, Home, Text, api, profile::Profile};
use carrel_connections::{MemorySecrets, SecretStore};
use carrel_demo::{DemoHost, Dialect, Library, Prompt};
use carrel_desk::{Desk, World};
use carrel_doors::{
    gateway::Gateway,
    language::Language,
    window::{Command, Shell},
};
use carrel_install::Site;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::Runtime;

#[path = "../../../../tests/support/seeds.rs"]
mod seeds;
pub use seeds::seeds;

pub struct Bench {
    pub app: Option<Arc<dyn App>>,
    pub host: DemoHost,
    pub home: Home,
    pub plugin_profile: PathBuf,
    pub announcement: PathBuf,
    pub secrets: Arc<dyn SecretStore>,
    pub dialogs: Dialogs,
    /// Sent with each agent request while it is set.
    pub task: Option<String>,
    pub folder: TempDir,
}

/// A running Carrel, less its window.
pub trait App: Send + Sync {
    fn origin(&self) -> &str;
    fn window(&self, command: Value, dialogs: &Dialogs) -> Result<Value, Error>;
}

pub struct InProcess {
    pub desk: Arc<Desk>,
    gateway: Gateway,
    runtime: Runtime,
}

impl InProcess {
    /// `folder` is a bench's.
    pub fn start(
        folder: &Path,
        plugin_profile: PathBuf,
        secrets: Arc<dyn SecretStore>,
    ) -> Result<Self, Error> {
        let home = home_in(folder);
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .unwrap();
        let world = World {
            home: home.clone(),
            plugin_profile,
            announcement: Some(announcement_in(folder)),
            workflows_folder: Some(folder.join("workflows")),
            secrets,
            site: Ok(Site::at(folder.join("user"), "carrel".into(), home.clone())),
            demo: false,
        };
        let earlier = Profile::read(&home.gateway_file()).ok().map(|profile| profile.token);
        let desk = runtime.block_on(async { Desk::open(world, earlier) })?;
        let gateway = runtime.block_on(Gateway::start(desk.clone(), vec![home.gateway_file()]))?;
        Ok(Self { desk, gateway, runtime })
    }
}

impl App for InProcess {
    fn origin(&self) -> &str {
        self.gateway.origin()
    }

    fn window(&self, command: Value, dialogs: &Dialogs) -> Result<Value, Error> {
        let command: Command = serde_json::from_value(command).unwrap();
        let language = dialogs.language();
        self.desk.tasks.write_reports_in(Arc::new(move || language.for_reports()));
        let answer = self.runtime.block_on(command.run(&self.desk, dialogs));
        answer.map_err(|error| serde_json::from_value(language.show(&error).unwrap()).unwrap())
    }
}

pub fn announcement_in(folder: &Path) -> PathBuf {
    folder.join("carrel-bridge/bridge.json")
}

pub fn home_in(folder: &Path) -> Home {
    Home::at(folder.join("carrel"))
}

/// What a call ends in when the app ends before it has answered.
pub fn app_gone(cause: impl ToString) -> Error {
    Error::new(Category::Connection, "app_gone", cause.to_string(), "")
}

/// Answers the next dialog with this path, and cancels any after it. It starts out in English.
#[derive(Default)]
pub struct Dialogs(pub Mutex<Option<PathBuf>>, pub Mutex<Language>);

impl Shell for Dialogs {
    fn language(&self) -> Language {
        *self.1.lock().unwrap()
    }

    async fn pick_file(&self, _: Text, _: &[&str]) -> Option<PathBuf> {
        self.0.lock().unwrap().take()
    }

    async fn save_file(&self, title: Text, _: &str) -> Option<PathBuf> {
        self.pick_file(title, &[]).await
    }

    async fn open_demo(&self) -> carrel_common::Result<()> {
        self.open_link("demo")
    }

    fn open_link(&self, link: &str) -> carrel_common::Result<()> {
        *self.0.lock().unwrap() = Some(link.into());
        Ok(())
    }
}

pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// One column of a report's rows.
pub fn column(report: &Value, name: &str) -> Value {
    report["rows"].as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

pub fn set_fields(item: &str, fields: Value) -> Value {
    json!({"operation": "item.updateFields", "item": item, "fields": fields})
}

pub fn add_tag(items: &[&str], tag: &str) -> Value {
    json!({"operation": "item.addTags", "items": items, "tags": [tag]})
}

pub fn new_note(parent: &str, html: &str) -> Value {
    json!({"operation": "note.createChild", "parent": parent, "content": html})
}

pub fn job(changes: impl IntoIterator<Item = Value>) -> Value {
    json!({"title": "A job", "changes": changes.into_iter().collect::<Value>()})
}

impl Bench {
    /// The sample library behind plugin 0.5.6, with a researcher who approves Zotero's own prompts.
    pub fn new() -> Self {
        Self::on(Dialect::V1Early)
    }

    pub fn on(dialect: Dialect) -> Self {
        Self::with(Library::sample(), dialect)
    }

    pub fn with(library: Library, dialect: Dialect) -> Self {
        let mut bench = Self::without_app(library, dialect);
        bench.start().unwrap();
        bench
    }

    /// A Zotero with Carrel Bridge and no other plugin.
    pub fn on_bridge(library: Library) -> Self {
        let mut bench = Self::around(DemoHost::start_plain(library).unwrap());
        bench.start().unwrap();
        bench.with_bridge()
    }

    pub fn without_app(library: Library, dialect: Dialect) -> Self {
        let bench = Self::around(DemoHost::start(library, dialect).unwrap());
        bench.host.announce_at(&bench.plugin_profile).unwrap();
        bench
    }

    pub fn around(host: DemoHost) -> Self {
        let folder = tempfile::tempdir().unwrap();
        host.set_prompt(Prompt::Approve);
        let plugin_profile = folder.path().join("bridge-profile.json");
        let home = home_in(folder.path());
        let secrets = Arc::new(MemorySecrets::default());
        Self {
            app: None,
            host,
            home,
            plugin_profile,
            announcement: announcement_in(folder.path()),
            secrets,
            dialogs: Dialogs::default(),
            task: None,
            folder,
        }
    }

    /// As a researcher would: installs Carrel Bridge, and types the code that the window shows.
    pub fn with_bridge(self) -> Self {
        self.host.install_bridge(&self.announcement).unwrap();
        let check = || self.window("CheckConnection", json!({"id": "plugin"}));
        assert!(self.host.type_pairing_code(check()["bridge"]["state"]["code"].as_str().unwrap()));
        assert_eq!(check()["state"]["hasBridge"], true);
        self
    }

    pub fn start(&mut self) -> Result<(), Error> {
        let app = InProcess::start(
            self.folder.path(),
            self.plugin_profile.clone(),
            self.secrets.clone(),
        )?;
        self.app = Some(Arc::new(app));
        Ok(())
    }

    /// Ends the app wherever it is: every task stops at its next pause, with no chance to tidy up.
    pub fn kill(&mut self) {
        self.app = None;
    }

    pub fn restart(&mut self) {
        self.kill();
        self.start().unwrap();
    }

    fn app(&self) -> &dyn App {
        self.app.as_deref().unwrap()
    }

    pub fn origin(&self) -> &str {
        self.app().origin()
    }

    pub fn token(&self) -> String {
        Profile::read(&self.home.gateway_file()).unwrap().token.expose().to_owned()
    }

    pub fn try_window(&self, command: &str, mut arguments: Value) -> Result<Value, Error> {
        arguments["command"] = json!(command);
        self.app().window(arguments, &self.dialogs)
    }

    pub fn window(&self, command: &str, arguments: Value) -> Value {
        self.try_window(command, arguments).unwrap()
    }

    /// One request to the gateway. `headers` replace the usual ones of the same name.
    pub fn http(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> ureq::http::Response<Vec<u8>> {
        self.try_http(method, path, headers, body).unwrap()
    }

    pub fn try_http(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<ureq::http::Response<Vec<u8>>, Error> {
        let agent: ureq::Agent = ureq::Agent::config_builder()
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(300)))
            .http_status_as_error(false)
            .allow_non_standard_methods(true)
            .build()
            .into();
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.origin()))
            .body(body)
            .unwrap();
        let bearer = format!("Bearer {}", self.token());
        let usual = [
            ("authorization", bearer.as_str()),
            (api::TASK_HEADER, self.task.as_deref().unwrap_or_default()),
        ];
        for (name, value) in usual.iter().chain(headers) {
            request.headers_mut().insert(
                name.parse::<ureq::http::HeaderName>().unwrap(),
                value.as_bytes().try_into().unwrap(),
            );
        }
        let (head, body) = agent.run(request).map_err(app_gone)?.into_parts();
        let body = body.into_with_config().read_to_vec().map_err(app_gone)?;
        Ok(ureq::http::Response::from_parts(head, body))
    }

    /// The envelope's result, or its error.
    pub fn json(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Value, Error> {
        let response = self.try_http(method, path, headers, body)?;
        let mut envelope: Value = serde_json::from_slice(response.body()).unwrap();
        if response.status().is_success() {
            return Ok(envelope["result"].take());
        }
        Err(serde_json::from_value(envelope["error"].take()).unwrap())
    }

    /// A request of the `carrel` command.
    pub fn try_agent(&self, method: &str, mut arguments: Value) -> Result<Value, Error> {
        arguments["method"] = json!(method);
        self.json("POST", api::PATH, &[], arguments.to_string().as_bytes())
    }

    pub fn agent(&self, method: &str, arguments: Value) -> Value {
        self.try_agent(method, arguments).unwrap()
    }

    /// The payload of a read, or the report of a write.
    pub fn try_call(&self, operation: &str, input: Value) -> Result<Value, Error> {
        let called =
            self.try_agent("call", json!({"operation": operation, "input": input, "all": false}))?;
        Ok(called.get("data").unwrap_or(&called["proposed"]).clone())
    }

    pub fn call(&self, operation: &str, input: Value) -> Value {
        self.try_call(operation, input).unwrap()
    }

    pub fn try_propose(&self, proposal: Value) -> Result<Value, Error> {
        self.try_agent("propose", json!({"proposal": proposal, "wait_seconds": 0}))
    }

    /// Answers the proposal's id.
    pub fn propose(&self, proposal: Value) -> String {
        self.try_propose(proposal).unwrap()["id"].as_str().unwrap().to_owned()
    }

    pub fn report(&self, id: &str) -> Value {
        self.agent("wait", json!({"id": id, "timeout_seconds": 0, "all_rows": true}))
    }

    pub fn view(&self, id: &str) -> Value {
        self.window("Proposal", json!({"id": id}))
    }

    pub fn row(&self, id: &str, row: usize) -> Value {
        self.window("Rows", json!({"id": id, "rows": [row], "source": false}))[0].take()
    }

    pub fn tick(&self, id: &str, rows: &[usize], ticked: bool) {
        self.window("Tick", json!({"id": id, "rows": rows, "ticked": ticked}));
    }

    /// Also the rows that start unticked, as a tag's does on v2-B. Answers the id.
    pub fn tick_all<'a>(&self, id: &'a str) -> &'a str {
        self.tick(id, &Vec::from_iter(0..self.view(id)["ticked"].as_array().unwrap().len()), true);
        id
    }

    /// Presses Apply, and returns at once.
    pub fn approve(&self, id: &str) {
        self.approve_as_shown(&self.view(id));
    }

    pub fn approve_as_shown(&self, view: &Value) {
        let (id, with_bridge) = (&view["summary"]["id"], &view["plan"]["withBridge"]);
        let reviewed = json!({"id": id, "revision": view["revision"], "withBridge": with_bridge});
        self.window("Apply", json!({"proposals": [reviewed]}));
    }

    /// The report, once the proposal is in none of these states.
    pub fn once_past(&self, id: &str, states: &[&str]) -> Value {
        eventually("the proposal moves on", || {
            !states.contains(&self.view(id)["summary"]["state"].as_str().unwrap())
        });
        self.report(id)
    }

    /// Presses Apply, and answers the report once applying has ended.
    pub fn apply(&self, id: &str) -> Value {
        self.approve(id);
        self.once_past(id, &["applying"])
    }

    /// Proposes and applies.
    pub fn run(&self, proposal: Value) -> Value {
        self.apply(&self.propose(proposal))
    }

    /// Answers the id of the proposal that reverses `report`.
    pub fn undo(&self, report: &Value) -> String {
        self.agent("undo", json!({"id": report["id"], "rows": []}))["id"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn inbox(&self) -> Vec<String> {
        let overview = self.window("Overview", json!({}));
        overview["inbox"]
            .as_array()
            .unwrap()
            .iter()
            .map(|proposal| proposal["id"].as_str().unwrap().to_owned())
            .collect()
    }

    /// What Zotero really stores in a field of My Library.
    pub fn field(&self, key: &str, name: &str) -> String {
        self.host.with_library(|library| library.field(1, key, name))
    }

    pub fn has_tag(&self, key: &str, tag: &str) -> bool {
        self.host.with_library(|library| library.has_tag(1, key, tag))
    }

    pub fn note_count(&self, parent: &str) -> usize {
        self.host.with_library(|library| {
            library.child_notes(1, parent).iter().filter(|note| !note.trashed).count()
        })
    }
}
