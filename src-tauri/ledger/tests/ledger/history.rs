//! Searches, timelines, and deleting a task.

use std::sync::Arc;

use carrel_common::api::ProposalState;
use carrel_ledger::HistoryQuery;
use carrel_model::*;
use fastrand::Rng;
use jiff::Timestamp;

use crate::shelf::*;

#[test]
fn all_words_must_be_in_one_item_or_in_the_proposals_own_words() {
    let shelf = Shelf::new();
    let id = shelf.propose(&[
        ("A", "Carbon in fens", tag("bog")),
        ("A", "Carbon in fens", set("DOI", "10.5555/soil.7")),
        ("B", "Methane in Sørensen’s Straße", tag("C++")),
        ("C", "泥炭地のガス収支", tag("苔")),
    ]);
    for (text, rows) in [
        ("FENS carbon", Some(vec![0, 1])),
        ("carbon methane", None),
        ("fens 10.5555/SOIL.7", Some(vec![1])),
        ("10.5555/soil.8", None),
        ("sorensen's strasse", Some(vec![2])),
        ("Sörensen thane", Some(vec![2])),
        ("c++", Some(vec![2])),
        ("1:B", Some(vec![2])),
        ("泥炭 ｶﾞｽ", Some(vec![3])),
        ("苔", Some(vec![3])),
        ("カス", None),
        ("炭泥", None),
        ("ｂｏ", Some(vec![0])),
        ("codex chores job", Some(vec![])),
        (&id, Some(vec![])),
        ("codex fens", None),
        ("\"fens\0 OR *", None),
    ] {
        assert_eq!(shelf.hits(text), Vec::from_iter(rows.map(|it| (id.clone(), it))), "{text}");
    }
}

#[test]
fn a_paper_is_found_by_every_title_that_it_has_had() {
    let shelf = Shelf::new();
    let early = shelf.run(&[("B", "Other", tag("x")), ("A", "First name", tag("x"))]);
    let retitle = shelf.propose(&[("A", "First name", set("title", "Second name"))]);
    shelf.change(&retitle, |proposal| {
        let row = proposal.row_mut(0);
        row.original = Some(std::mem::replace(&mut row.edit, set("title", "Third <i>name</i>")));
    });
    let late = shelf.run(&[("A", "Third name", tag("y"))]);
    let all = [(late, vec![0]), (retitle, vec![0]), (early, vec![1])];
    for title in ["first name", "second name", "third name"] {
        assert_eq!(shelf.hits(title), all, "{title}");
    }
}

#[test]
fn words_in_the_titles_of_many_papers_find_each_match_and_no_past() {
    let shelf = Shelf::new();
    let early = shelf.run(&[("0", "Bogs", tag("x"))]);
    let mut all = vec![(early.clone(), vec![0])];
    for paper in 0..12 {
        all.insert(0, (shelf.run(&[(&paper.to_string(), "Fens", tag("y"))]), vec![0]));
        all.retain(|(id, _)| paper < 10 || *id != early);
        assert_eq!(shelf.hits("fens"), all, "paper {paper}");
    }
}

#[test]
fn text_that_only_has_parts_of_a_word_does_not_keep_back_a_papers_past() {
    let shelf = Shelf::new();
    let early = shelf.run(&[("A", "Bogs", tag("x"))]);
    let late = shelf.run(&[("A", "Carbon", tag("y"))]);
    let keys = Vec::from_iter((0..600).map(|n| format!("K{n}")));
    shelf.run(&Vec::from_iter(keys.iter().map(|key| (&**key, "Cars in Bonn", tag("x")))));
    assert_eq!(shelf.hits("carbon"), [(late, vec![0]), (early, vec![0])]);
}

#[test]
fn each_agent_is_listed_once_in_order() {
    let shelf = Shelf::new();
    assert!(shelf.ledger.agents().unwrap().is_empty());
    for agent in ["Cursor", "Codex", "Cursor", "Aider", "Codex"] {
        let mut proposal = shelf.draft(Origin::Agent, &[("A", "Fens", tag("x"))]);
        proposal.head.agent = agent.into();
        shelf.insert(proposal);
    }
    assert_eq!(shelf.ledger.agents().unwrap(), ["Aider", "Codex", "Cursor"]);
}

#[test]
fn a_proposal_that_changes_shape_is_stored_and_searched_as_it_now_is() {
    let shelf = Shelf::new();
    let id = shelf.propose(&[("A", "Fens", tag("x")), ("B", "Bogs", tag("x"))]);
    let other = shelf.draft(Origin::Agent, &[("C", "Mires", tag("x"))]);
    shelf.change(&id, |proposal| {
        (proposal.cards, proposal.rows) = (other.cards.clone(), other.rows.clone());
        proposal.groups = Arc::new([Group::new("Merge".into(), 1.into())]);
    });
    assert_eq!((shelf.hits("bogs"), shelf.hits("mires")), (vec![], vec![(id.clone(), vec![0])]));
    let reopened = carrel_ledger::Ledger::open(&shelf.folder.path().join("ledger.sqlite"));
    let stored = reopened.unwrap().proposal(&id).unwrap();
    assert_eq!((&stored.cards, &stored.rows, stored.groups.len()), (&other.cards, &other.rows, 1));
}

/// Some jobs are large, so that the search has to jump.
#[test]
fn paging_with_any_filter_finds_what_reading_everything_would() {
    const WORDS: [&str; 6] = ["peat", "carbon", "evaporation", "泥炭", "moss", "rare"];
    let (rng, shelf, mut all) = (&mut Rng::with_seed(1), Shelf::new(), Vec::new());
    for number in 0..40 {
        let size = if number % 15 == 7 { 1_500 } else { rng.usize(1..4) };
        let word = |rng: &mut Rng| WORDS[rng.usize(..if size > 9 { 3 } else { 6 })];
        let items: Vec<_> = (0..size)
            .map(|at| (format!("K{number}X{at}"), [word(rng), word(rng)].join(" ")))
            .collect();
        let edits: Vec<_> = items.iter().map(|(key, title)| (&**key, &**title, tag("t"))).collect();
        let mut proposal = shelf.draft(Origin::Agent, &edits);
        proposal.head.agent = ["Codex", "Cursor"][rng.usize(..2)].into();
        let id = shelf.insert(proposal);
        let id = if rng.bool() { shelf.apply(id) } else { id };
        all.push((shelf.ledger.proposal(&id).unwrap().head.clone(), items));
    }
    for _ in 0..150 {
        let words: Vec<_> = (0..rng.usize(..3)).map(|_| WORDS[rng.usize(..6)]).collect();
        let keys: Vec<_> = (0..6).map(|_| format!("K{}X0", rng.usize(..40))).collect();
        let keys = if rng.u8(..4) == 0 { keys } else { Vec::new() };
        let mut query = HistoryQuery {
            text: words.join(" "),
            state: (rng.u8(..3) == 0).then_some(ProposalState::Pending),
            agent: rng.bool().then(|| "Cursor".into()),
            since: (rng.u8(..3) == 0).then(|| all[rng.usize(..40)].0.created_at),
            items: keys.iter().map(|key| item(key)).collect(),
            ..Default::default()
        };
        let passes = |(head, items): &&(Head, Vec<(String, String)>)| {
            query.state.is_none_or(|it| it == head.state)
                && query.agent.as_ref().is_none_or(|it| *it == head.agent)
                && query.since <= head.applied_at
                && (keys.is_empty() || keys.contains(&items[0].0))
                && items.iter().any(|(_, title)| words.iter().all(|it| title.contains(it)))
        };
        let expected: Vec<_> = all.iter().rev().filter(passes).map(|it| it.0.id.clone()).collect();
        let (mut found, size) = (Vec::new(), rng.usize(3..20));
        while let page @ [.., last] = &shelf.ledger.hits(&query, size).unwrap()[..] {
            assert!(page.len() <= size);
            found.extend(page.iter().map(|hit| hit.head.id.clone()));
            query.after = Some(last.head.id.to_string());
        }
        assert_eq!(found, expected, "{query:?}");
    }
}

#[test]
fn a_timeline_takes_in_children_and_merged_items_in_the_order_of_writing() {
    let shelf = Shelf::new();
    let values =
        [(Property::ItemType, Value::text("note")), (Property::Parent, Value::text("DUP"))];
    let note = Edit::Create(Box::new(Draft::new(Target::Item(item("DRAWN")), values)));
    let replaces = |value| {
        let object = "http://zotero.org/users/local/x/items/DUP".into();
        Edit::set(Property::Relation { predicate: Property::REPLACES.into(), object }, value)
    };
    let start = Timestamp::now();
    let proposed_first = shelf.propose(&[("A", "Fens", set("title", "Bogs"))]);
    let noted = shelf.propose(&[("DUP", "Twin", note), ("B", "Other", tag("x"))]);
    shelf.change(&noted, |proposal| proposal.row_mut(0).created = Some(item("NOTE")));
    let noted = shelf.apply(noted);
    let edited = shelf.run(&[("NOTE", "A note", tag("x"))]);
    let retitled = shelf.apply(proposed_first);
    let merged = shelf.run(&[("A", "Bogs", replaces(Value::Present))]);
    shelf.propose(&[("A", "Bogs", tag("never written"))]);
    let past = |key: &str, limit| {
        let changes = shelf.ledger.timeline(&[item(key)], limit).unwrap();
        assert!(changes.iter().all(|it| it.written_at >= start && it.id == 0));
        changes.iter().map(|it| (it.head.id.clone(), it.card.title.to_string())).collect::<Vec<_>>()
    };
    let all = [(merged, "Bogs"), (retitled, "Fens"), (edited, "A note"), (noted, "Twin")]
        .map(|(id, title)| (id, title.to_owned()));
    assert_eq!((past("A", 9), past("A", 2)), (all.to_vec(), all[..2].to_vec()));
    assert_eq!(past("DUP", 9), [0, 2, 3].map(|at| all[at].clone()));
    shelf.run(&[("A", "Bogs", replaces(Value::Absent))]);
    assert_eq!(past("A", 9)[1..], all[..2]);
}

#[test]
fn a_deleted_task_leaves_no_text_and_takes_no_other_tasks_proposal() {
    let mut shelf = Shelf::new();
    let kept = shelf.run(&[("A", "Fens", tag("x"))]);
    let task = shelf.start_task("qqrequest");
    let gone = shelf.run(&[("A", "zztitle", tag("x")), ("A", "zztitle", tag("ǯǯǯ"))]);
    let heir = shelf.start_task("Later");
    let undo = shelf
        .insert(shelf.draft(Origin::Undo { of: vec![gone.clone()] }, &[("A", "Fens", tag("x"))]));
    shelf.ledger.join_task(&task, &kept).unwrap();
    shelf.ledger.join_task(&heir, &gone).unwrap();
    assert_eq!(shelf.ledger.joined(&task).unwrap()[0].id, kept);
    shelf.ledger.delete_task(&task).unwrap();
    shelf.ledger.shrink().unwrap();
    assert_eq!(shelf.hits(""), [(undo, vec![]), (kept.clone(), vec![])]);
    assert_eq!(shelf.ledger.fate(&kept).unwrap(), Default::default());
    for file in std::fs::read_dir(shelf.folder.path()).unwrap() {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        assert_eq!(["qqr", "zzt", "ǯ", "ʒ"].iter().find(|it| text.contains(**it)), None);
    }
}

#[test]
fn a_full_inbox_still_takes_the_researchers_own() {
    let shelf = Shelf::new();
    let draft = || shelf.draft(Origin::Agent, &[("A", "Fens", tag("x"))]);
    (0..500).for_each(|_| drop(shelf.insert(draft())));
    assert_eq!(shelf.ledger.insert_unless_open(draft()).unwrap_err().code, "too_many_proposals");
    let mut own = draft();
    own.head.agent = RESEARCHER.into();
    shelf.insert(own);
}
