//! The real window, driven through WebKitWebDriver.

use std::{
    net::{TcpListener, TcpStream},
    process::Child,
};

use carrel_demo::DemoHost;
use fantoccini::{
    Client, ClientBuilder, Locator,
    actions::{InputSource, KeyAction, KeyActions},
    elements::Element,
    error::CmdError,
    key::Key,
};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};

use super::{APP, DEADLINE, Desktop, poll};

/// Dropping it kills the app, so every restart in a test is a restart after a crash.
pub struct Window<'a> {
    desktop: &'a Desktop,
    client: Client,
    runtime: Runtime,
    driver: Child,
    /// When the driver was asked to start the app.
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub launched: jiff::Timestamp,
}

impl Desktop {
    /// Starts the app, and returns once it serves and has painted.
    pub fn window(&self, arguments: &[&str]) -> Window<'_> {
        let (driver, port) = poll(|| self.start_driver()).expect("WebKitWebDriver did not start");
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let options = json!({"binary": APP, "args": arguments});
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder
            .capabilities([("webkitgtk:browserOptions".to_owned(), options)].into_iter().collect());
        let (address, launched) = (format!("http://127.0.0.1:{port}"), jiff::Timestamp::now());
        let client = within_deadline(&runtime, builder.connect(&address)).unwrap();
        let window = Window { desktop: self, client, runtime, driver, launched };
        window.until("return performance.getEntriesByName('first-paint').length > 0");
        window
    }

    /// `None` if another test took the port first.
    fn start_driver(&self) -> Option<(Child, u16)> {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = self.logged("WebKitWebDriver");
        command.arg(format!("--port={}", address.port())).env("TAURI_WEBVIEW_AUTOMATION", "true");
        let mut driver = command.spawn().expect("no WebKitWebDriver: run scripts/test");
        let listens = poll(|| match driver.try_wait().unwrap() {
            Some(_) => Some(false),
            None => TcpStream::connect(address).ok().map(|_| true),
        });
        (listens == Some(true)).then_some((driver, address.port()))
    }
}

#[track_caller]
fn within_deadline<T>(runtime: &Runtime, work: impl Future<Output = T>) -> T {
    let limited = runtime.block_on(async { tokio::time::timeout(DEADLINE, work).await });
    limited.expect("the window stopped answering")
}

/// A part of the page is named by its `data-testid`, which more CSS may follow: `diff ins`.
fn selector(part: &str) -> String {
    let (id, more) = part.split_at(part.find([' ', '[']).unwrap_or(part.len()));
    format!("[data-testid={id}]{more}")
}

impl Window<'_> {
    #[track_caller]
    pub fn run(&self, script: &str) -> Value {
        within_deadline(&self.runtime, self.client.execute(script, Vec::new())).unwrap()
    }

    /// Waits until the script answers something other than null or false.
    #[track_caller]
    pub fn until(&self, script: &str) -> Value {
        self.expect(script, || Some(self.run(script)).filter(|it| !it.is_null() && *it != false))
    }

    fn text(&self) -> String {
        self.run("return document.body.innerText").as_str().unwrap().to_owned()
    }

    /// Waits until a part of the page holds this text.
    #[track_caller]
    pub fn shows(&self, part: &str, text: &str) {
        let (part, text) = (json!(selector(part)), json!(text));
        self.until(&format!(
            "return [...document.querySelectorAll({part})].some((it) => it.innerText.includes({text}))"
        ));
    }

    /// Waits until the proposal is on screen, and the window will take a decision on it.
    #[track_caller]
    pub fn offers(&self, id: &str) {
        let bar = json!(format!("[data-id='{id}'] {}", selector("decision-bar[data-armed=true]")));
        self.until(&format!("return document.querySelector({bar}) !== null"));
    }

    #[track_caller]
    pub fn apply(&self, id: &str) {
        self.offers(id);
        self.press(&[Key::Control.into(), Key::Enter.into()]);
    }

    /// Installs Carrel Bridge, and types the code that the guide or the Connections screen shows.
    #[track_caller]
    pub fn pair(&self, zotero: &DemoHost) {
        zotero.install_bridge(self.desktop.path(".local/share/carrel-bridge/bridge.json")).unwrap();
        let find = format!("document.querySelector({})", json!(selector("pairing-code")));
        let code = self.until(&format!("return {find}?.innerText ?? null"));
        assert!(zotero.type_pairing_code(code.as_str().unwrap()));
        self.until(&format!("return {find} === null"));
    }

    #[track_caller]
    pub fn click(&self, part: &str) {
        self.use_element(&selector(part), async |element| element.click().await);
    }

    /// Waits until this part of the page has taken the focus.
    #[track_caller]
    pub fn focus(&self, part: &str) {
        let find = format!("document.querySelector({})", json!(selector(part)));
        self.until(&format!("{find}?.focus(); return {find} === document.activeElement"));
    }

    /// Replaces the text of a field.
    #[track_caller]
    pub fn fill(&self, part: &str, text: &str) {
        self.click(part);
        self.press(&[Key::Control.into(), 'a']);
        self.use_element(&selector(part), async |element| element.send_keys(text).await);
    }

    /// Presses the keys together.
    #[track_caller]
    pub fn press(&self, keys: &[char]) {
        let down = keys.iter().map(|&value| KeyAction::Down { value });
        let up = keys.iter().rev().map(|&value| KeyAction::Up { value });
        let actions = down.chain(up).fold(KeyActions::new("keyboard".into()), KeyActions::then);
        within_deadline(&self.runtime, self.client.perform_actions(actions)).unwrap();
    }

    #[track_caller]
    pub fn resize(&self, width: u32, height: u32) {
        within_deadline(&self.runtime, self.client.set_window_size(width, height)).unwrap();
    }

    /// Tries again while the element is missing, covered or being replaced.
    #[track_caller]
    fn use_element(&self, css: &str, act: impl AsyncFn(Element) -> Result<(), CmdError>) {
        let attempt = async || act(self.client.find(Locator::Css(css)).await?).await;
        self.expect(css, || within_deadline(&self.runtime, attempt()).ok());
    }

    #[track_caller]
    fn expect<T>(&self, what: &str, probe: impl FnMut() -> Option<T>) -> T {
        let Some(found) = poll(probe) else {
            panic!("gave up waiting for {what}\n--- The window shows:\n{}", self.text());
        };
        found
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        self.desktop.kill_app();
        self.driver.kill().ok();
        self.driver.wait().ok();
    }
}
