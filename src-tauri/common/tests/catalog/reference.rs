//! Writes `docs/operations.md` from the table, and notices when the two drift apart.

use std::{env, fs};

use carrel_common::catalog::{Operation, Paging, Route, families};

const INTRODUCTION: &str = r#"# Operations

Every operation that Carrel knows. Call one by its name or by the stock CLI's words:

```sh
carrel call library.find '{"tags":["to-read"]}' --all
carrel call "library item get" '{"key":"ABCD2345"}'
```

`--all` follows every page or chunk of an operation marked *paged*. An input is text unless its kind follows, and `?` marks an
optional one. A `ref` [names an item or a collection](agents.md#reading), and `...` means that other inputs are passed on.
`carrel call OPERATION --help` gives the inputs as a JSON Schema.

| Effect | What Carrel does |
| --- | --- |
| Read | Answers it at once |
| Harmless | Does it at once, and records it |
| Mutation | Turns it into a proposal |
| Held | Shows a card, and sends it once the researcher approves |
| Refused | Never sends it: the removal is permanent. Use `item.trash` |

The input can change the effect:

- A read that names a place for the host to write (`outputPath`, `outputDir` or `runRoot`, in any spelling) is held.
- A v2-B mutation with exactly `"dryRun": true` is a read. `mutation.execute` is not, because older hosts ignore `dryRun`.
- A request that is not listed here is held. So is a path with another case, an extra slash, a dot segment or an encoded separator.

The examples of `acquisition.*`, and the empty objects in those of `literature_artifact.*`, are outlines: take their full
schemas from `bridge.manifest`. `file.upload` and `file.download` carry bytes, so use `carrel upload` and `carrel download`.

This page is generated from `src-tauri/common/src/catalog/table/`. To add an operation, add its entry there and run
`UPDATE_GENERATED=1 cargo test -p carrel-common`.
"#;

fn row(operation: &Operation) -> String {
    let Operation { name, summary, effect, example, .. } = operation;
    let paged = if operation.paging == Paging::None { "" } else { " (*paged*)" };
    let route = match operation.route {
        Route::Http { method, path } => format!("<br>`{method} {path}`"),
        Route::Capability | Route::Mutation => String::new(),
    };
    let prefer = operation.instead.map(|name| format!(". Prefer `{name}`")).unwrap_or_default();
    let details =
        if operation.details.is_empty() { "" } else { ". " }.to_owned() + operation.details;
    let (hosts, inputs) = (operation.hosts(), operation.signature().replace('|', "\\|"));
    let inputs = if inputs.is_empty() { inputs } else { format!("`{inputs}`") };
    let commands: Vec<_> = operation.commands.iter().map(|words| format!("`{words}`")).collect();
    let commands = commands.join(", ");
    format!(
        "| `{name}`{route} | {summary}{paged}{prefer}{details} | {inputs} | {effect:?} | {hosts} | {commands} | `{example}` |\n"
    )
}

#[test]
fn the_reference_page_matches_the_table() {
    let mut page = INTRODUCTION.to_owned();
    for (heading, operations) in families() {
        page += &format!("\n## {heading}\n\n");
        page +=
            "| Operation | What it does | Inputs | Effect | Hosts | Stock CLI | Example input |\n";
        page += "| --- | --- | --- | --- | --- | --- | --- |\n";
        page.extend(operations.iter().map(row));
    }
    let path = crate::repository().join("docs/operations.md");
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == page, "docs/operations.md is stale: run again with UPDATE_GENERATED=1");
}
