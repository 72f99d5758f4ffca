//! `carrel route` and `carrel journey`, which need neither the app nor a display.

use carrel_common::Result;
use carrel_router::{Journey, Routing};
use serde::Serialize;

use super::operations;
use crate::{app::App, output::Shown};

#[derive(Serialize)]
pub struct List {
    journeys: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    id: &'static str,
    title: &'static str,
    summary: &'static str,
}

#[derive(Serialize)]
pub struct Manual {
    #[serde(flatten)]
    journey: &'static Journey,
    /// The same as one page of Markdown.
    manual: String,
}

#[derive(Serialize)]
pub struct Route {
    #[serde(flatten)]
    routing: Routing,
    /// Why a running app's Zotero cannot do the job, and how to get what it lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cannot: Vec<String>,
}

pub fn route(request: &str, app: &App) -> Route {
    let routing = carrel_router::route(request);
    let lack = routing.branch().and_then(|it| it.lack(operations::reach(&app.if_running())?));
    Route { cannot: Vec::from_iter(lack), routing }
}

pub fn list() -> List {
    let entry = |Journey { id, title, summary, .. }: &'static Journey| Entry { id, title, summary };
    List { journeys: carrel_router::journeys().iter().map(entry).collect() }
}

pub fn manual(id: &str) -> Result<Manual> {
    carrel_router::journey(id).map(|journey| Manual { journey, manual: journey.manual() })
}

impl Shown for List {
    fn text(&self) -> String {
        let entry =
            |Entry { id, title, summary }: &Entry| format!("{id}: {title}\n  {summary}\n\n");
        self.journeys.iter().map(entry).collect()
    }
}

impl Shown for Manual {
    fn text(&self) -> String {
        self.manual.clone()
    }
}

impl Shown for Route {
    fn text(&self) -> String {
        let Self { routing, cannot } = self;
        let choice = |name: &str, reason: &str, commands: &[String]| {
            let commands = commands.iter().map(|command| format!("  {command}\n"));
            format!("{name}\n{reason}\n{}", commands.collect::<String>())
        };
        let name = routing.journey.as_deref().unwrap_or("No journey fits.");
        let mut parts = vec![choice(name, &routing.reason, &routing.commands)];
        parts.extend(cannot.iter().map(|lack| format!("{lack}\n")));
        parts.extend(routing.missing.iter().map(|decision| format!("To decide: {decision}\n")));
        parts.extend(
            routing.alternatives.iter().map(|other| {
                choice(&format!("Or {}", other.journey), &other.reason, &other.commands)
            }),
        );
        parts.join("\n")
    }
}
