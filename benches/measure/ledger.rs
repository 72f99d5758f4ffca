//! A large ledger in the real format: the app writes a hundred tasks, and SQL copies their records.

use std::fs::File;

use rusqlite::Connection;
use serde_json::json;

use crate::{
    doors::Agent,
    scene::{READ, Scene, retitle},
};

const SEEDS: usize = 100;
/// In a seed's request. Each copy has its own number there, which makes a rare word.
const BATCH: &str = "batch-0-";
/// A passage's id is its proposal's `seq`, and then this many bits.
const PLACE_BITS: u32 = 24;

/// Each table that is copied, the column that ties it to a seed, and the seed's id that it holds.
const TABLES: [(&str, &str, &str); 8] = [
    ("tasks", "id", "old_task"),
    ("facts", "task", "old_task"),
    ("handles", "task", "old_task"),
    ("proposals", "id", "old_proposal"),
    ("proposal_cards", "proposal", "old_proposal"),
    ("proposal_rows", "proposal", "old_proposal"),
    ("task_proposals", "proposal", "old_proposal"),
    ("answers", "proposal", "old_proposal"),
];

/// Each task reads an item, proposes titles for one to five, and ends. One in ten is withdrawn.
pub fn seed(scene: &Scene) {
    let window = scene.desktop.window(&[]);
    let mut agent = Agent::mcp(&scene.desktop);
    for (number, keys) in scene.keys.chunks(5).take(SEEDS).enumerate() {
        let task = agent.start_task(&format!("Correct the titles that {BATCH}import got wrong"));
        agent.call_in(&task, READ, &json!({"key": keys[0]}));
        let id = agent.propose(&task, retitle(&keys[..=number % 5]));
        if number % 10 == 3 {
            agent.finish_task(&task, "canceled");
        } else {
            window.approve_at_once(&id);
            scene.desktop.outcome(&id).exits(0);
            agent.finish_task(&task, "completed");
        }
    }
}

/// Adds copies, a hundred for each day to come, until there are `proposals`. No app may run.
pub fn grow(scene: &Scene, proposals: usize) {
    let path = scene.desktop.data().ledger_file();
    let db = Connection::open(&path).unwrap();
    let run = |sql: &str| db.execute_batch(sql).unwrap();
    run("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN");
    run(&format!(
        "CREATE TEMP TABLE copies AS
         WITH RECURSIVE numbers (n) AS
             (SELECT count(*) FROM proposals UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {proposals})
         SELECT n, seq AS old_seq,
             id AS old_proposal, 'p-' || lower(hex(randomblob(6))) AS new_proposal,
             head ->> 'task' AS old_task, 't-' || lower(hex(randomblob(6))) AS new_task,
             fingerprint AS old_fingerprint, lower(hex(randomblob(32))) AS new_fingerprint,
             agent AS old_agent, 'Agent ' || (n % 7) AS new_agent,
             '{BATCH}' AS old_batch, 'batch-' || n || '-' AS new_batch,
             substr(head ->> 'created_at', 1, 10) AS old_day,
             n / {SEEDS} AS days, date('now', (n / {SEEDS}) || ' days') AS new_day
         FROM numbers CROSS JOIN proposals ON seq = 1 + n % {SEEDS}"
    ));
    for (table, column, seed) in TABLES {
        let names = columns(&db, table);
        let value = |name: &String| match name.as_str() {
            "applied_at" | "written_at" => format!("old.{name} + days * 86400000000"),
            _ => renamed(&format!("old.{name}")),
        };
        let values: Vec<_> = names.iter().map(value).collect();
        let (names, values) = (names.join(", "), values.join(", "));
        run(&format!(
            "INSERT INTO {table} ({names})
             SELECT {values} FROM copies CROSS JOIN {table} AS old ON old.{column} = {seed}"
        ));
    }
    run(&format!(
        "INSERT INTO effects (proposal, place)
         SELECT n + 1, place FROM copies CROSS JOIN effects ON proposal = old_seq;
         INSERT INTO passages (rowid, text, about)
         SELECT old.rowid + ((n + 1 - old_seq) << {PLACE_BITS}), {}, about FROM copies CROSS JOIN passages AS old
         ON old.rowid BETWEEN old_seq << {PLACE_BITS} AND ((old_seq + 1) << {PLACE_BITS}) - 1 ORDER BY 1;
         COMMIT",
        // A passage has a space on either side of a hyphen.
        "replace(text, 'batch - 0 - ', 'batch - ' || n || ' - ')"
    ));
    // Otherwise the kernel would still be writing it while it is measured.
    File::open(path).unwrap().sync_all().unwrap();
}

fn columns(db: &Connection, table: &str) -> Vec<String> {
    let mut query =
        db.prepare("SELECT name FROM pragma_table_info(?) WHERE name <> 'seq'").unwrap();
    query.query_map([table], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// SQL for a seed's value as its copy has it.
fn renamed(value: &str) -> String {
    ["proposal", "task", "fingerprint", "agent", "batch", "day"]
        .iter()
        .fold(value.to_owned(), |value, part| format!("replace({value}, old_{part}, new_{part})"))
}
