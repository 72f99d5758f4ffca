//! The commands that need no app: the router, and evidence.

use std::{
    fs::{self, File},
    hint::black_box,
    io::{self, Read},
    process::Command,
};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{
    Options,
    harness::{CLI, Desktop},
    probe, row,
};

const REQUESTS: [&str; 4] = [
    "The year is wrong on the peatland paper",
    "Which ones have no PDF?",
    "この論文にタグを付けてください",
    "把这篇文献的笔记找出来",
];

pub fn router(options: &Options) {
    let desktop = Desktop::headless();
    let requests = || REQUESTS.iter().cycle().take(options.scale(200, 8));
    let whole = probe::median(requests().map(|request| {
        probe::time(|| probe::succeed(desktop.command(CLI).args(["route", request])))
    }));
    let routing = probe::median(
        requests().map(|request| probe::time(|| drop(black_box(carrel_router::route(request))))),
    );
    row("`carrel route`, start to exit", whole, format!("routing alone, once loaded: {routing}"));
}

pub fn evidence(options: &Options) {
    let sizes = options.scale(
        [(3, 2_000, 30), (1_000, 100_000, 5), (1, 1_000_000_000, 3)],
        [(3, 2_000, 2), (20, 100_000, 1), (1, 5_000_000, 1)],
    );
    for (count, bytes, rounds) in sizes {
        let desktop = Desktop::headless();
        write_input(&desktop, count, bytes);
        let what = format!("{count} × {} kB", bytes / 1000);
        let build = ["build", "--input", "input.json", "--output", "evidence.json"];
        compare(options, &desktop, &build, &what, rounds);
        compare(options, &desktop, &["validate", "--input", "evidence.json"], &what, rounds);
        if count == 1 {
            let hashing = probe::median((0..rounds).map(|_| probe::time(|| hash(&desktop))));
            row(format!("SHA-256 of {what} on one core, for comparison"), "", hashing);
        }
    }
}

fn compare(options: &Options, desktop: &Desktop, arguments: &[&str], what: &str, rounds: usize) {
    let with_arguments = |mut command: Command| {
        command.arg("evidence").args(arguments);
        command
    };
    let mut ours = with_arguments(desktop.command(CLI));
    let helper = options.helper.as_ref().map(|script| {
        let mut python = desktop.command("python3");
        python.arg(script);
        let mut helper = with_arguments(python);
        move || probe::succeed(&mut helper)
    });
    let (took, helper) = probe::side_by_side(rounds, || probe::succeed(&mut ours), helper);
    let peak = probe::peak_of(&mut ours).map(|peak| format!(", {peak}")).unwrap_or_default();
    let beside = helper.map(|time| format!("Python helper: {time} ({:.1}×)", time.0 / took.0));
    let what = format!("`evidence {}`, {what}", arguments[0]);
    row(what, format!("{took}{peak}"), beside.unwrap_or_default());
}

fn write_input(desktop: &Desktop, count: usize, bytes: u64) {
    let artifact = |number: usize| {
        let path = format!("file-{number}.bin");
        let mut file = File::create(desktop.path(&path)).unwrap();
        io::copy(&mut io::repeat(number as u8).take(bytes), &mut file).unwrap();
        // Otherwise the kernel would still be writing it while it is measured.
        file.sync_all().unwrap();
        json!({"path": path, "role": "attachment", "mediaType": "application/octet-stream"})
    };
    let input = json!({
        "producer": {"surfaceVersion": "1.0.0", "cliVersion": "1.0.0"},
        "operation": {"kind": "library-read", "command": ["carrel", "download"]},
        "subjects": [{"kind": "zotero-item", "ref": {"libraryId": 1, "key": "ABCD2345"}}],
        "artifacts": (0..count).map(artifact).collect::<Vec<_>>(),
        "writeback": {"state": "not-requested"},
    });
    fs::write(desktop.path("input.json"), input.to_string()).unwrap();
}

fn hash(desktop: &Desktop) {
    let mut file = File::open(desktop.path("file-0.bin")).unwrap();
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 256 << 10]);
    while let length @ 1.. = file.read(&mut buffer).unwrap() {
        hasher.update(&buffer[..length]);
    }
    black_box(hasher.finalize());
}
