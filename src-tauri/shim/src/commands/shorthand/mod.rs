//! Writes out what a change gives in short: a local file's `path`, or a `find` for its items.

mod finds;
mod paths;

use carrel_common::{Error, Result, catalog};
use serde_json::Value;

pub use self::paths::Named;
use crate::app::App;

const PROBLEMS_NAMED: usize = 20;

pub fn is_used(change: &Value) -> bool {
    ["path", "find"].iter().any(|name| change.get(name).is_some())
}

/// Nothing is uploaded unless every change can be written out.
pub fn write_out(mut proposal: Value, named: Named, app: &App) -> Result<Value> {
    let (mut files, mut problems) = (Vec::new(), Vec::<Error>::new());
    for (at, change) in changes(&mut proposal).into_iter().enumerate() {
        let operation = change["operation"].as_str().and_then(|name| catalog::find(name).ok());
        let Some(operation) = operation.filter(|_| is_used(change)) else { continue };
        let mut take = |name: &str| {
            let change = change.as_object_mut().filter(|_| operation.takes_input(name))?;
            change.shift_remove(name).filter(|it| !it.is_null())
        };
        let done = match (take("find"), take("path")) {
            (Some(find), _) => finds::fill(change, find, app),
            (_, Some(path)) => {
                paths::File::locate(change, operation, &path, named).map(|it| files.push(it))
            }
            (None, None) => Ok(()),
        };
        problems.extend(done.err().map(|error| error.at(format!("Change {}", at + 1))));
    }
    if let Some(first) = problems.first() {
        let all: Vec<_> =
            problems.iter().take(PROBLEMS_NAMED).map(|it| it.message.as_str()).collect();
        return Err(Error { message: all.join(" ").into(), ..first.clone() });
    }
    let names = files.into_iter().map(|file| file.hand_over(app)).collect::<Result<Vec<_>>>()?;
    if named == Named::ByTool && !names.is_empty() {
        paths::disclose(&mut proposal, &names);
    }
    Ok(proposal)
}

fn changes(proposal: &mut Value) -> Vec<&mut Value> {
    let changes =
        if proposal.get("changes").is_some() { &mut proposal["changes"] } else { proposal };
    match changes {
        Value::Array(all) => all.iter_mut().collect(),
        one => vec![one],
    }
}
