//! The table itself, one file for each family, and the words that its entries are written in.
//!
//! An entry starts as present in every dialect, unpaged, and taking `{}`.

mod diagnostics;
mod files;
mod library;
mod mutations;
mod reading;
mod synthesis;
mod workflows;

use super::{Dialect, Effect, Handle, Method, Operation, Paging, Role, Route, Served, Shows};

pub(super) static FAMILIES: &[(&str, &[Operation])] = &[
    ("Reading", reading::READS),
    ("Context and navigation", library::NAVIGATION),
    ("Older library reads", library::READS),
    ("Mutations", mutations::COMMON),
    ("Mutations of v2-B", mutations::V2B_ONLY),
    ("Carrel's own mutations", mutations::OWN),
    ("Synthesis", synthesis::OPERATIONS),
    ("Workflows", workflows::WORKFLOWS),
    ("Runs", workflows::RUNS),
    ("Agent runs", workflows::AGENT_RUNS),
    ("Files and products", files::OPERATIONS),
    ("Acquisition", files::ACQUISITION),
    ("Diagnostics", diagnostics::BRIDGE),
    ("Debug builds", diagnostics::DEBUG),
];

const CONTEXT: &str = "current-context-and-library-read";
const NOTES: &str = "notes-attachments-and-readiness";
const SYNTHESIS: &str = "synthesis-research-context";
const WORKFLOW: &str = "host-owned-workflow";
const HANDOFF: &str = "agent-owned-handoff";
const WRITEBACK: &str = "concrete-writeback";
const FILES: &str = "products-and-files";

const fn capability(name: &'static str, effect: Effect, summary: &'static str) -> Operation {
    Operation {
        name,
        summary,
        route: Route::Capability,
        effect,
        role: Role::Ordinary,
        shows: Shows::Other,
        dialects: &Dialect::ALL,
        served: Served::Plugin,
        instead: None,
        input: "",
        of_one_item: false,
        either_case: false,
        details: "",
        paging: Paging::None,
        journey: None,
        takes: &[],
        gives: &[],
        example: "{}",
        commands: &[],
    }
}

const fn read(name: &'static str, summary: &'static str) -> Operation {
    capability(name, Effect::Read, summary)
}

const fn harmless(name: &'static str, summary: &'static str) -> Operation {
    capability(name, Effect::Harmless, summary)
}

const fn held(name: &'static str, summary: &'static str) -> Operation {
    capability(name, Effect::Held, summary)
}

const fn mutation(name: &'static str, summary: &'static str) -> Operation {
    Operation { route: Route::Mutation, ..capability(name, Effect::Mutation, summary) }
        .on(WRITEBACK)
}

const fn removal(name: &'static str, summary: &'static str) -> Operation {
    Operation { effect: Effect::Refused, ..mutation(name, summary) }
}

impl Operation {
    const fn get(self, path: &'static str) -> Self {
        Self { route: Route::Http { method: Method::Get, path }, ..self }
    }

    const fn post(self, path: &'static str) -> Self {
        Self { route: Route::Http { method: Method::Post, path }, ..self }
    }

    const fn since(self, first: Dialect) -> Self {
        let skipped = first as usize - self.dialects[0] as usize;
        Self { dialects: self.dialects.split_at(skipped).1, ..self }
    }

    const fn until(self, last: Dialect) -> Self {
        let kept = last as usize - self.dialects[0] as usize + 1;
        Self { dialects: self.dialects.split_at(kept).0, ..self }
    }

    const fn on(self, journey: &'static str) -> Self {
        Self { journey: Some(journey), ..self }
    }

    const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    const fn shows(self, shows: Shows) -> Self {
        Self { shows, ..self }
    }

    const fn by_plugin(self) -> Self {
        Self { served: Served::AnyPlugin, ..self }
    }

    const fn by_either(self) -> Self {
        Self { served: Served::Either, ..self }
    }

    /// `plugin` is the first dialect that can do it without Carrel Bridge.
    const fn by_carrel(self, plugin: Option<Dialect>) -> Self {
        Self { served: Served::Carrel(plugin), ..self }
    }

    const fn instead(self, preferred: &'static str) -> Self {
        Self { instead: Some(preferred), ..self }
    }

    const fn input(self, input: &'static str) -> Self {
        Self { input, ..self }
    }

    const fn of_one_item(self) -> Self {
        Self { of_one_item: true, ..self }
    }

    const fn synthesis(self, input: &'static str) -> Self {
        Self { either_case: true, ..self.input(input).on(SYNTHESIS) }
    }

    const fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    const fn paged(self, paging: Paging) -> Self {
        Self { paging, ..self }
    }

    const fn rows(self, places: &'static [&'static str]) -> Self {
        self.paged(Paging::Rows(places))
    }

    /// The handle that the operation is about comes first.
    const fn takes(self, takes: &'static [Handle]) -> Self {
        Self { takes, ..self }
    }

    const fn gives(self, gives: &'static [Handle]) -> Self {
        Self { gives, ..self }
    }

    const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    const fn cli(self, commands: &'static [&'static str]) -> Self {
        Self { commands, ..self }
    }

    /// No host knows it: Carrel sends it as another.
    const fn own(self) -> Self {
        Self { dialects: &[], ..self }
    }
}
