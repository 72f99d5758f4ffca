//! Carrel's own reads over MCP: on the demo's Carrel Bridge, and beside another server on Zotero.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use carrel_demo::{File, Library, MY_LIBRARY};
use serde_json::{Value, json};

use crate::{
    Options,
    harness::{CLI, Desktop},
    probe,
    report::Table,
};

/// What the reads are about.
struct Subjects {
    paper: Value,
    word: String,
    tag: Value,
    collection: Value,
}

/// Each read, with the call of `zotero-mcp-server` that does the same.
fn reads(Subjects { paper, word, tag, collection }: &Subjects) -> Vec<[Value; 5]> {
    let table = json!([
        ["Libraries: an empty round trip", "list_libraries", {}, "list_libraries", {}],
        ["Find by a word", "find", {"text": word, "limit": 10}, "search_items", {"query": word}],
        ["Find by a tag", "find", {"tags": [tag], "limit": 10}, "search_by_tag", {"tag": [tag]}],
        ["Find in full text", "find", {"fulltext": word, "limit": 10},
            "search_items", {"query": word, "qmode": "everything"}],
        ["The ten newest", "find", {"sort": "-dateAdded", "limit": 10}, "get_recent", {}],
        ["Fifty of a collection", "find", {"collection": collection, "limit": 50},
            "get_collection_items", {"collection_key": collection}],
        ["One record", "get", {"items": [paper]}, "get_item_metadata", {"item_key": paper}],
        ["Its children", "get", {"items": [paper], "children": true},
            "get_item_children", {"item_key": paper}],
        ["Its text", "read_text", {"item": paper}, "get_item_fulltext", {"item_key": paper}],
        ["Its annotations", "list_annotations", {"item": paper}, "get_annotations", {"item_key": paper}],
        ["Collections", "list_collections", {}, "get_collections", {}],
        ["Tags", "list_tags", {}, "get_tags", {}],
        ["Duplicates", "find_duplicates", {"limit": 50}, "find_duplicates", {}],
        ["BibTeX", "cite", {"items": [paper], "format": "bibtex"},
            "export_bibliography", {"item_keys": [paper], "export_format": "bibtex"}],
        ["APA", "cite", {"items": [paper]}, "export_bibliography", {"item_keys": [paper]}],
    ]);
    serde_json::from_value(table).unwrap()
}

pub fn measure(options: &Options) {
    if let Some((home, peer)) = options.carrel_home.as_ref().zip(options.peer.as_ref()) {
        return beside_the_peer(options, home, peer);
    }
    let mut table = Table::new("Finding and reading, on the demo host");
    for items in options.sizes([150, 1_500, 15_000]) {
        let mut library = Library::generated(items, 1);
        let paper = library.papers(MY_LIBRARY).next().unwrap().key.clone();
        let pdf = library.add_pdf(MY_LIBRARY, &paper, "a.pdf", File::pdf("Peat holds water"));
        library.add_highlight(MY_LIBRARY, &pdf, 1, "Peat");
        let desktop = Desktop::new().with_keyring().with_notifier();
        let (zotero, window) = (desktop.zotero(library), desktop.window(&[]));
        window.pair(&zotero);
        let mut ours = Server::start(desktop.command(CLI).arg("mcp"));
        table.column(format!("{items} items"));
        for [label, name, input, ..] in reads(&ours.subjects()) {
            let times = (0..options.rounds(15)).map(|_| probe::time(|| ours.read(&name, &input)));
            table.add(label.as_str().unwrap(), probe::median(times));
        }
    }
    table.print();
}

fn beside_the_peer(options: &Options, home: &Path, peer: &Path) {
    let mut ours = Server::start(Command::new(CLI).arg("mcp").env("CARREL_HOME", home));
    let settings = [
        ("ZOTERO_LOCAL", "true"),
        ("ZOTERO_MCP_TOOLSETS", "duplicates,libraries"),
        ("ZOTERO_MCP_SCHEMA_REFRESH", "0"),
        ("FASTMCP_CHECK_FOR_UPDATES", "off"),
    ];
    let theirs = Server::start(Command::new(peer).arg("serve").envs(settings));
    let total = ours.read(&json!("find"), &json!({"limit": 0}))["total"].take();
    let (reads, mut sides) = (reads(&ours.subjects()), [(true, ours), (false, theirs)]);
    let times = reads.iter().map(|[_, name, input, tool, arguments]| {
        let tool = format!("zotero_{}", tool.as_str().unwrap());
        probe::by_turns(options.rounds(15), &mut sides, |(is_ours, server)| match is_ours {
            true => probe::time(|| server.read(name, input)),
            false => probe::time(|| server.tool(&tool, arguments)),
        })
    });
    let rows: Vec<_> = reads.iter().map(|it| it[0].as_str().unwrap()).zip(times).collect();
    let mut table = Table::new(&format!("Finding and reading, on Zotero with {total} items"));
    table.column("Carrel");
    rows.iter().for_each(|(label, times)| table.add(label, times[0]));
    table.column("zotero-mcp-server");
    rows.iter().for_each(|(label, times)| table.add_beside(label, times[1], times[0]));
    table.print();
}

/// Any MCP server over standard input and output.
struct Server {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
    last_id: u64,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = piped.spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut server = Self { process, answers, last_id: 0 };
        let client = json!({"name": "bench", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
        server.ask("initialize", hello);
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        server
    }

    fn send(&mut self, message: Value) {
        self.process.stdin.as_ref().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}),
        );
        let mut answers = self.answers.by_ref().map(|line| line.unwrap().parse::<Value>().unwrap());
        answers.find(|answer| answer["id"] == self.last_id).unwrap()["result"].take()
    }

    fn tool(&mut self, name: &str, arguments: &Value) -> String {
        let result = self.ask("tools/call", json!({"name": name, "arguments": arguments}));
        let text = result["content"][0]["text"].as_str().unwrap();
        assert!(result["isError"] != true && !text.starts_with("Error"), "{name}: {text}");
        text.to_owned()
    }

    fn read(&mut self, name: &Value, input: &Value) -> Value {
        let operation = format!("library.{}", name.as_str().unwrap());
        let text = self.tool("call", &json!({"operation": operation, "input": input}));
        text.parse::<Value>().unwrap()["data"].take()
    }

    /// An annotated paper, a word of its title, and the largest tag and collection.
    fn subjects(&mut self) -> Subjects {
        let paper =
            self.read(&json!("list_annotations"), &json!({}))["annotations"][0]["item"].take();
        let title =
            self.read(&json!("get"), &json!({"items": [paper]}))["items"][0]["title"].take();
        let word =
            title.as_str().unwrap().split(|c: char| !c.is_alphabetic()).max_by_key(|it| it.len());
        let mut largest = |list: &str, name: &str| {
            let all = self.read(&json!(format!("list_{list}")), &json!({}));
            let rows = all[list].as_array().unwrap().iter();
            rows.max_by_key(|row| row["count"].as_u64()).unwrap()[name].clone()
        };
        let (tag, collection) = (largest("tags", "name"), largest("collections", "key"));
        Subjects { paper, word: word.unwrap().to_owned(), tag, collection }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
