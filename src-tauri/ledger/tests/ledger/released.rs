//! The ledgers of earlier releases, held against what those releases answered.

use std::{fs, path::Path, sync::Arc};

use carrel_common::{api::RowStatus, text::read_json};
use carrel_ledger::{HistoryQuery, Ledger, Undone};
use carrel_model::*;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

struct Released {
    ledger: Ledger,
    answered: Json,
    folder: TempDir,
}

/// A copy of a fixture's ledger, after `sql`.
fn copy(name: &str, sql: &str) -> (TempDir, Json) {
    let fixture =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../doors/tests/desk/fixtures").join(name);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ledger.sqlite");
    fs::copy(fixture.join("ledger.sqlite"), &file).unwrap();
    rusqlite::Connection::open(file).unwrap().execute_batch(sql).unwrap();
    (folder, read_json(&fixture.join("ledger.json")).unwrap())
}

impl Released {
    fn open(name: &str) -> Self {
        Self::open_after(name, "")
    }

    fn open_after(name: &str, sql: &str) -> Self {
        let (folder, answered) = copy(name, sql);
        let ledger = Ledger::open(&folder.path().join("ledger.sqlite")).unwrap();
        Self { ledger, answered, folder }
    }

    fn id(&self, name: &str) -> ProposalId {
        self.answered["named"][name].as_str().unwrap().into()
    }

    fn named(&self, name: &str) -> Arc<Proposal> {
        self.ledger.proposal(&self.id(name)).unwrap()
    }
}

/// The values of a row, as a report has them.
fn reported(proposal: &Proposal, row: &Row) -> Json {
    let plain = |edit: &Edit| edit.shown().0.plain(&edit.shown().1);
    let read = |reading: &Reading| row.edit.shown().0.plain_reading(reading);
    let (card, (kind, name)) = (proposal.card(row), proposal.naming(row));
    json!({
        "item": card.item().or(row.matched.as_ref()).map(Ref::to_string),
        "itemTitle": card.title, "kind": kind, "name": name, "label": row.names.values().next(),
        "before": read(&row.before), "proposed": plain(row.proposed()),
        "edited": row.original.as_ref().map(|_| plain(&row.edit)),
        "actual": row.actual.as_ref().map(read), "created": row.created.as_ref().map(Ref::to_string),
        "ticked": row.ticked, "status": row.status, "problem": row.problem,
    })
}

#[test]
fn every_row_reads_as_it_did() {
    for name in ["1", "2", "2-every-row", "2-stuck-run"] {
        let released = Released::open(name);
        for then in released.answered["proposals"].as_array().unwrap() {
            let proposal = released.ledger.proposal(then["id"].as_str().unwrap()).unwrap();
            let (head, rows) = (json!(proposal.head), then["rows"].as_array().unwrap());
            for part in ["task", "state", "title", "reason", "feedback", "cause"] {
                assert_eq!(head[part], then[part], "{name}: {part}");
            }
            assert_eq!(proposal.rows.len(), rows.len());
            for (row, then) in proposal.rows.iter().zip(rows) {
                for (part, now) in reported(&proposal, row).as_object().unwrap() {
                    let is_new = part == "label" && then.get(part).is_none();
                    assert!(is_new || *now == then[part], "{name}: {part} is {now} in {then:#}");
                }
                assert_eq!(row.written_at.is_some(), row.written());
            }
            assert_eq!(
                proposal.head.applied_at.is_some(),
                proposal.rows.iter().any(|it| it.written())
            );
            let latest = released.ledger.latest_with(&proposal.fingerprint()).unwrap().unwrap();
            assert_eq!(latest.head.fingerprint, proposal.head.fingerprint);
        }
    }
}

#[test]
fn a_tag_is_automatic_or_not_only_where_the_workflow_read_it() {
    let released = Released::open("2-every-row");
    let before = |name: &str, row: usize| released.named(name).rows[row].before.clone();
    assert_eq!(before("by workflow", 1), Value::Tag { automatic: Some(true) }.into());
    assert_eq!(before("every row", 6), Value::Tag { automatic: None }.into());
    let edit = |name: &str, row: usize| released.named(name).rows[row].edit.clone();
    let restored = Edit::set(Property::tag("Methane"), Value::Tag { automatic: Some(true) });
    assert_eq!(edit("undo of a task", 1), restored);
    assert_eq!(edit("by workflow", 3), Edit::set(Property::tag("two"), Value::MANUAL_TAG));
}

#[test]
fn cards_cautions_and_payloads_get_their_types() {
    let released = Released::open("2-every-row");
    assert_eq!(released.named("by workflow").cards[0].year.as_deref(), Some("2021"));
    assert!(released.named("sent before").rows[0].has_flag(Flag::SentBefore));
    assert!(released.named("again").rows[0].has_flag(Flag::MaybeUnsaved));
    let row = &released.named("payload replaced").rows[0];
    let formats = [row.before.known().unwrap(), &row.edit.shown().1].map(|value| match value {
        Value::Payload { kind, .. } => kind.format.clone(),
        other => panic!("{other:?}"),
    });
    assert_eq!(formats, ["json", "text"]);
    let chapter = released.named("every row").rows[14].edit.draft().unwrap().to_object();
    let expected = json!({
        "itemType": "bookSection", "title": "Chapter, second", "bookTitle": "Fens", "date": "2019",
        "creators": [{"creatorType": "author", "firstName": "Piet", "lastName": "van der Berg"}],
        "tags": [{"tag": "fen"}], "collections": ["CLUNREAD"],
    });
    assert_eq!(json!(chapter.to_api(Dates::Typed)), expected);
}

#[test]
fn creations_and_doubts_are_found_by_their_new_signatures() {
    let released = Released::open("2-every-row");
    let made = released.named("every row, undone");
    for signatures in [made.signatures(Row::proposed), made.signatures(|row| &row.edit)] {
        for id in made.ids_where(|row| row.edit.stands_alone()) {
            let found = released.ledger.creations(&signatures[id]).unwrap();
            assert_eq!(found, [(made.head.id.clone(), id)]);
        }
    }
    let db = rusqlite::Connection::open(released.folder.path().join("ledger.sqlite")).unwrap();
    let endpoint: String =
        db.query_row("SELECT endpoint FROM doubts", [], |row| row.get(0)).unwrap();
    let refused = released.named("partly failed").signatures(Row::proposed).remove(1);
    assert_eq!(released.ledger.doubts(&endpoint).unwrap(), [refused].into());
}

#[test]
fn undos_and_continuations_are_linked() {
    let released = Released::open("2-every-row");
    let of = ["by workflow, undone", "second of the task"].map(|name| released.id(name)).to_vec();
    assert_eq!(released.named("undo of a task").head.origin, Origin::Undo { of });
    let fate = |name: &str| released.ledger.fate(&released.id(name)).unwrap();
    assert_eq!(fate("by workflow, undone").undone, Undone::Wholly);
    assert_eq!(fate("every row, undone").undone, Undone::Partly);
    assert_eq!(fate("trashed").undone, Undone::No);
    let continued = released.ledger.continuation_of(&released.id("stale")).unwrap();
    assert_eq!(continued.unwrap().id, released.id("pending again"));
    let repeater = released.answered["tasks"][2]["id"].as_str().unwrap();
    assert!(released.ledger.heads_of(repeater).unwrap().is_empty());
    assert_eq!(released.ledger.joined(repeater).unwrap()[0].id, released.id("every row, pending"));
}

#[test]
fn old_proposals_are_searched_and_on_timelines() {
    let released = Released::open("2-every-row");
    for (text, name, rows) in [
        ("10.5555/second.7", "every row", vec![2]),
        ("sorensen third", "every row, pending", vec![]),
        ("泥炭 second", "every row", vec![15]),
    ] {
        let query = HistoryQuery { text: text.into(), ..Default::default() };
        let hits = released.ledger.hits(&query, 9).unwrap();
        assert_eq!((hits.len(), &hits[0].head.id), (1, &released.id(name)), "{text}");
        assert!(rows.iter().all(|row| hits[0].rows.contains(row)), "{text}");
    }
    let past = released.ledger.timeline(&[Ref::new(1, "ARTPEAT2")], 99).unwrap();
    let trashed_note = past.iter().find(|it| it.row.trashes()).unwrap();
    assert_eq!(trashed_note.card.item_type, "note");
}

#[test]
fn open_journals_and_runs_stay_open() {
    let released = Released::open("2-every-row");
    let journal = released.named("uncertain").head.run.journal.clone().unwrap();
    assert_eq!((journal.attempt.route, journal.rows), (Route::Plugin, vec![0]));
    let [run] = &released.ledger.open_runs().unwrap()[..] else { panic!() };
    let paper = run.before.object(&Target::from(&run.items[0])).unwrap();
    assert_eq!((paper.field("volume"), paper.field("extra")), ("18", "PMID: 90410412"));
    assert!(run.before.children(&paper.target).any(|it| it.get(&Property::Note).is_present()));

    let stuck = Released::open("2-stuck-run").named("stuck");
    let journal = stuck.head.run.journal.as_ref().unwrap();
    assert_eq!((journal.attempt.route, &journal.verdict), (Route::Workflow, &Verdict::Unknown));
    assert!(stuck.rows.iter().all(|row| row.status == RowStatus::Uncertain));
}

#[test]
fn a_fragment_of_zoteros_token_is_dropped() {
    let sql = r#"UPDATE facts SET content = '{"answer":[{"tokenMasked":"abcdef…1234","port":1}]}'"#;
    let released = Released::open_after("2", sql);
    let mut contents = Vec::new();
    let task = released.answered["task"]["id"].as_str().unwrap();
    released.ledger.each_fact(task, |_, content| contents.extend(content)).unwrap();
    assert_eq!(contents[0], json!({"answer": [{"port": 1}]}));
}

#[test]
fn a_migration_that_fails_changes_nothing() {
    let spoil = "UPDATE proposal_rows SET content = '{}' WHERE rowid = (SELECT max(rowid) FROM proposal_rows)";
    let (folder, _) = copy("1", &format!("PRAGMA journal_mode = WAL; {spoil}"));
    let file = folder.path().join("ledger.sqlite");
    let before = fs::read(&file).unwrap();
    assert_eq!(Ledger::open(&file).err().unwrap().code, "ledger_damaged");
    assert!(fs::read(&file).unwrap() == before);
    let db = rusqlite::Connection::open(&file).unwrap();
    assert_eq!(db.query_row("PRAGMA user_version", [], |row| row.get(0)), Ok(1));
}
