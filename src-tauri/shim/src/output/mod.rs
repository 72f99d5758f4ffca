//! Everything that the command prints: one JSON document for programs, or text for people.

mod inert;
mod outline;
mod past;
mod reports;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use carrel_common::{Category, Error};
use serde::Serialize;

pub use self::inert::one_line;
use crate::{VERSION, app::App};

const SCHEMA: &str = "carrel.cli.v1";

/// A command's result, which is the document's `data`.
pub trait Shown: Serialize {
    /// The same for people. [`Output`] makes control characters harmless.
    fn text(&self) -> String;

    /// The command to run next, while something is still open.
    fn next(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy)]
enum Stream {
    Out,
    Err,
}

#[derive(Clone, Copy)]
pub struct Output<'a> {
    json: bool,
    stream: Stream,
    app: &'a App,
}

#[derive(Serialize)]
pub struct Document<'a, T> {
    ok: bool,
    #[serde(flatten)]
    body: Body<'a, T>,
    meta: Meta,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Body<'a, T> {
    Data(&'a T),
    Error(&'a Error),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    #[serde(flatten)]
    sender: Option<Sender>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    demo: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_command: Option<String>,
}

#[derive(Serialize)]
struct Sender {
    cli: &'static str,
    schema: &'static str,
    version: &'static str,
}

impl Meta {
    fn new(app: &App, next_command: Option<String>) -> Self {
        let peer = app.peer();
        let demo = peer.as_ref().is_some_and(|peer| peer.demo);
        let warning = peer.and_then(|peer| peer.mismatch()).map(|error| error.to_string());
        let sender = Some(Sender { cli: "carrel", schema: SCHEMA, version: VERSION });
        Self { sender, demo, warning, next_command }
    }

    fn remarks(&self) -> String {
        let demo = self.demo.then(|| "This is the demo library, not your Zotero.".to_owned());
        let next = self.next_command.as_ref().map(|command| format!("Next: {command}"));
        [demo, self.warning.clone(), next].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

impl<'a, T: Shown> Document<'a, T> {
    pub fn of(data: &'a T, app: &App) -> Self {
        Self { ok: true, body: Body::Data(data), meta: Meta::new(app, data.next()) }
    }
}

impl<T> Document<'_, T> {
    /// For MCP, whose client has learnt once who answers.
    pub fn unsigned(mut self) -> Self {
        self.meta.sender = None;
        self
    }
}

impl<'a> Document<'a, ()> {
    pub fn of_error(error: &'a Error, app: &App) -> Self {
        Self { ok: false, body: Body::Error(error), meta: Meta::new(app, None) }
    }
}

impl<'a> Output<'a> {
    pub fn new(json: bool, app: &'a App) -> Self {
        Self { json: json || !io::stdout().is_terminal(), stream: Stream::Out, app }
    }

    /// The same output, about the answers of another app.
    pub fn about(self, app: &'a App) -> Self {
        Self { app, ..self }
    }

    /// For a command whose standard output belongs to another program.
    pub fn aside(self) -> Self {
        Self { stream: Stream::Err, ..self }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    pub fn show(&self, data: &impl Shown) -> ExitCode {
        self.show_and_exit(data, 0)
    }

    pub fn show_and_exit(&self, data: &impl Shown, code: u8) -> ExitCode {
        let document = Document::of(data, self.app);
        exit(self.print(&document, self.stream, || data.text()), code)
    }

    pub fn fail(&self, error: &Error) -> ExitCode {
        let text = || format!("error: {}\n{}", error.message, error.hint);
        let printed = self.print(&Document::of_error(error, self.app), Stream::Err, text);
        exit(printed, error.category.exit_code())
    }

    /// Help and scripts, which are text wherever they go.
    pub fn plain(&self, text: &str) -> ExitCode {
        exit(self.stream.write(text), 0)
    }

    fn print<T: Serialize>(
        &self,
        document: &Document<T>,
        text_stream: Stream,
        text: impl FnOnce() -> String,
    ) -> io::Result<()> {
        if self.json {
            return self.stream.write(&serde_json::to_string(document)?);
        }
        text_stream.write(&text())?;
        Stream::Err.write(&document.meta.remarks())
    }
}

impl Stream {
    fn write(self, text: &str) -> io::Result<()> {
        fn to(mut stream: impl Write + IsTerminal, text: &str) -> io::Result<()> {
            let mut line = if stream.is_terminal() { inert::escape(text) } else { text.to_owned() };
            line.push('\n');
            stream.write_all(line.as_bytes())?;
            stream.flush()
        }
        match (self, text.trim_end()) {
            (_, "") => Ok(()),
            (Self::Out, text) => to(io::stdout().lock(), text),
            (Self::Err, text) => to(io::stderr().lock(), text),
        }
    }
}

/// A reader that has seen enough is no failure; a full disk is.
fn exit(printed: io::Result<()>, code: u8) -> ExitCode {
    match printed {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Stream::Err.write(&format!("error: Could not print the result: {cause}.")).ok();
            ExitCode::from(Category::Internal.exit_code())
        }
        _ => ExitCode::from(code),
    }
}
