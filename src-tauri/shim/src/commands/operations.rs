//! What `carrel call --help` and the tool `operations` say, all from the catalog.

use carrel_common::{
    Result,
    api::Request,
    catalog::{self, Dialect, Effect, Handle, Operation, Paging, Reach, Served},
};
use indexmap::IndexMap;

use crate::app::App;

const LEGEND: &str = "An input is text unless its kind follows, and ? marks an optional one. A ref \
is a key, LIBRARY:KEY, a citation key or a collection's path. Lists take limit and cursor. \
Changes, and what is marked *, wait for the researcher. In place of items, find takes the input \
of library.find.";

/// `None` where no app or no Zotero answers.
pub fn reach(app: &App) -> Option<Reach> {
    app.ask(&Request::Reach).ok()
}

/// One operation by its name, or else the list of those with that word.
pub fn look_up(name: &str, app: &App) -> Result<String> {
    let (found, name) = (catalog::find(name), name.trim());
    match found {
        Ok(operation) => Ok(describe(operation, reach(app))),
        Err(_) if catalog::all().any(|it| has_word(it, name)) => Ok(listing(reach(app), name)),
        Err(error) => Err(error),
    }
}

fn has_word(operation: &Operation, word: &str) -> bool {
    [operation.name, operation.summary]
        .iter()
        .any(|it| it.to_lowercase().contains(&word.to_lowercase()))
}

/// The preferred spelling of each job that the connection can do, or that any can.
pub fn listing(reach: Option<Reach>, word: &str) -> String {
    let reaches = reach.map_or_else(
        || Dialect::ALL.map(|dialect| Reach { has_bridge: true, dialect: Some(dialect) }).to_vec(),
        |reach| vec![reach],
    );
    let is_listed =
        |it: &&Operation| has_word(it, word) && reaches.iter().any(|reach| reach.offers(it));
    let line = |operation: &Operation| {
        let inputs = operation.signature().replace("limit?:int cursor?", "");
        let mark = if operation.effect == Effect::Held { "*" } else { "" };
        format!("  {}{mark} {{{}}} {}\n", operation.name, inputs.trim(), operation.summary)
    };
    let mut parts = IndexMap::<_, String>::new();
    for (heading, operations) in catalog::families() {
        for operation in operations.iter().filter(is_listed) {
            let heading = if operation.effect == Effect::Mutation { "Changes" } else { heading };
            *parts.entry(heading).or_default() += &line(operation);
        }
    }
    let parts = parts.iter().map(|(heading, lines)| format!("\n{heading}:\n{lines}"));
    let text = format!("{LEGEND}\n{}", parts.collect::<String>());
    let remark = match reach {
        None => "Carrel has not reached Zotero, so this lists what any Zotero can do.",
        Some(Reach { has_bridge: false, .. }) => {
            "With Carrel Bridge there is more: full text, citations, duplicates, merging and importing."
        }
        Some(Reach { dialect: None, .. }) => {
            "Workflows, synthesis and products need the Zotero Agents plugin."
        }
        Some(_) => return text,
    };
    format!("{text}\n{remark}\n")
}

/// Why the connection cannot do the operation, if it cannot.
pub fn lack(operation: &Operation, reach: Reach) -> Option<String> {
    let needs = match operation.served {
        _ if reach.can(operation) => return None,
        _ if reach.dialect.is_none() => "the Zotero Agents plugin",
        Served::Plugin | Served::AnyPlugin => "another version of the Zotero Agents plugin",
        Served::Either | Served::Carrel(_) => "Carrel Bridge",
    };
    Some(format!("This Zotero cannot do {}: it needs {needs}.", operation.name))
}

pub fn describe(operation: &Operation, reach: Option<Reach>) -> String {
    let effect = match operation.effect {
        Effect::Read => "A read, answered at once",
        Effect::Harmless => "Harmless: it passes at once, and is recorded",
        Effect::Mutation => "A library write: it becomes a proposal",
        Effect::Held => "It waits on a card until the researcher approves it",
        Effect::Refused => "A permanent removal, which Carrel never sends",
    };
    let paging = if operation.paging == Paging::None { "" } else { "--all follows every page" };
    let keys =
        |handles: &[Handle]| handles.iter().map(|it| it.key()).collect::<Vec<_>>().join(", ");
    let facts = [
        ("Effect", effect.to_owned()),
        ("Here", reach.and_then(|reach| lack(operation, reach)).unwrap_or_default()),
        ("Prefer", operation.instead.unwrap_or_default().to_owned()),
        ("Hosts", operation.hosts()),
        ("Input", operation.input_schema().to_string()),
        ("Details", operation.details.to_owned()),
        ("Gives", keys(operation.gives)),
        ("Paging", paging.to_owned()),
        ("Journey", operation.journey.unwrap_or_default().to_owned()),
        ("Stock CLI", operation.commands.join(", ")),
        ("Example", format!("carrel call {} '{}'", operation.name, operation.example)),
    ];
    let facts = facts.iter().filter(|(_, text)| !text.is_empty());
    let facts: String = facts.map(|(label, text)| format!("  {label:10} {text}\n")).collect();
    format!("{}: {}\n\n{facts}", operation.name, operation.summary)
}
