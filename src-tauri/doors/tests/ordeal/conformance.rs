//! What every `Host` promises, whichever Bridge it stands for. A host may say that it cannot show
//! or do a thing, but never show or do a wrong one.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use carrel_common::Result;
use carrel_hosts::{Call, Delivery, Host, Kind, Recovery, Search, Sending, Want, Wants};
use carrel_model::{Card, Edit, Lookup, Property, Proposal, Reading, Ref, Snapshot, Target, Value};
use serde_json::json;
use tokio::runtime::Runtime;

use crate::{
    bench::{InProcess, add_tag, job, new_note, set_fields},
    process::Keyring,
    researcher::Act::*,
    stage::Stage,
};

struct Scene {
    stage: Stage,
    app: Arc<InProcess>,
    host: Arc<dyn Host>,
    runtime: Runtime,
    /// It is in the title, a tag and the collection's name.
    word: String,
    /// A paper with the next three, the collection that it is in, another paper, and a trashed one.
    keys: [Ref; 7],
}

fn scenes() -> impl Iterator<Item = Scene> {
    Stage::each().map(|mut stage| {
        let word = format!("word{}", fastrand::u32(..));
        let keys = stage.act(&[
            Paper("journalArticle", &word),
            Note("#0", "<p>A &amp; B</p>"),
            Pdf("#0"),
            Highlight("#2", "Marked"),
            Collection(&word, ""),
            Paper("book", "Another"),
            Paper("book", &word),
            Trash("#6"),
            File("#0", "#4"),
            Tag("#0", &word, false),
            Tag("#0", "自動", true),
            Author("#0", "Piet", "van der Berg"),
            Field("#0", "date", "2020-04-03 03/04/2020"),
            Field("#0", "volume", "7"),
            Field("#0", "extra", "PMID: 1"),
            Field("#6", "abstractNote", &"long ".repeat(1_000)),
            Relate("#0", "#5"),
        ]);
        stage.process.kill();
        let (folder, runtime) = (stage.folder.path(), Runtime::new().unwrap());
        let app = Arc::new(
            InProcess::start(folder, stage.plugin_profile.clone(), Keyring::of(folder)).unwrap(),
        );
        stage.app = Some(app.clone());
        let host = runtime.block_on(app.desk.connections.active().link()).unwrap().host;
        let keys = std::array::from_fn(|at| Ref::new(1, &keys[at]));
        Scene { stage, app, host, runtime, word, keys }
    })
}

impl Scene {
    fn read(&self, wants: &Wants) -> Snapshot {
        self.runtime.block_on(self.host.read(wants)).unwrap()
    }

    /// `None` where the host says that it takes Carrel Bridge.
    fn served<T>(&self, call: impl Future<Output = Result<T>>) -> Option<T> {
        match self.runtime.block_on(call) {
            Err(error)
                if !self.stage.front.has_bridge()
                    && error.to_string().contains("Carrel Bridge") =>
            {
                None
            }
            answer => Some(answer.unwrap()),
        }
    }

    fn proposed(&self, changes: serde_json::Value) -> Arc<Proposal> {
        self.app.desk.ledger.proposal(&self.stage.propose(changes)).unwrap()
    }

    fn calls(&self, proposal: &Proposal) -> impl Iterator<Item = Call> {
        self.host.plan(proposal, &proposal.ids_where(|_| true)).into_iter().map(move |batch| {
            let before =
                self.read(&Wants::families(proposal.cards.iter().filter_map(|it| it.item())));
            let mut after = before.clone();
            for row in batch.rows.iter().map(|&id| &proposal.rows[id]) {
                match (&row.edit, &proposal.card(row).target) {
                    (Edit::Set { property, value }, Some(target)) => {
                        after.set(target, property, value.clone())
                    }
                    (edit, _) => after.create(edit.draft().unwrap().to_object()),
                }
            }
            let sending = Sending {
                proposal,
                batch: &batch,
                before: &before,
                after: &after,
                uploads: self.stage.folder.path(),
            };
            self.runtime.block_on(self.host.prepare(sending)).unwrap()
        })
    }
}

#[test]
fn a_read_gives_the_stored_value_or_says_that_it_cannot() {
    for scene in scenes() {
        let [paper, note, _, _, collection, other, trashed] = &scene.keys;
        let date = Value::Date { text: "03/04/2020".into(), parsed: Some("2020-04-03".into()) };
        let values = [
            (paper, Property::ItemType, Value::text("journalArticle")),
            (paper, Property::field("title"), Value::text(&scene.word)),
            (paper, Property::field("volume"), Value::text("7")),
            (paper, Property::field("issue"), Value::Absent),
            (paper, Property::field("extra"), Value::text("PMID: 1")),
            (trashed, Property::field("abstractNote"), Value::text("long ".repeat(1_000).trim())),
            (paper, Property::field("date"), date),
            (paper, Property::tag(&scene.word), Value::MANUAL_TAG),
            (paper, Property::tag("自動"), Value::Tag { automatic: Some(true) }),
            (paper, Property::collection(&collection.key), Value::Present),
            (paper, Property::Trash, Value::Absent),
            (other, Property::tag(&scene.word), Value::Absent),
            (other, Property::collection(&collection.key), Value::Absent),
            (note, Property::Note, Value::text("<p>A &amp; B</p>")),
            (note, Property::Parent, Value::text(&paper.key)),
            (trashed, Property::Trash, Value::Present),
        ];
        let (mut wants, gone) = (Wants::default(), Target::from(&Ref::new(1, "ZZZZZZZZ")));
        values.iter().for_each(|(item, property, _)| _ = wants.of(*item).with(property.clone()));
        wants.of(gone.clone());
        let (read, mut known) = (scene.read(&wants), 0);
        assert!(read.find(&gone).is_none());
        for (item, property, value) in &values {
            match read.find(&(*item).into()).map_or(&Reading::Unreadable, |it| it.get(property)) {
                Reading::Known(shown) => {
                    known += usize::from(
                        property.same(shown, value) || panic!("{property:?}: {shown:?}"),
                    )
                }
                Reading::Cut(start) => {
                    assert!(value.as_str().starts_with(start.trim_end_matches(['.', '…'])))
                }
                Reading::Unreadable => {}
            }
        }
        assert!(known >= if scene.stage.front.has_bridge() { values.len() } else { 11 }, "{known}");
    }
}

#[test]
fn a_brief_read_of_many_shows_what_a_read_of_each_does() {
    for scene in scenes() {
        let [paper, note, _, _, collection, other, trashed] = scene.keys.clone();
        let long = "Long ".repeat(80);
        let odd =
            [("letter", ""), ("interview", "[Untitled]"), ("book", ""), ("book", long.trim())];
        let usual = [
            ("journalArticle", "A &amp; B"),
            ("thesis", "Peat <i>and</i> 苔…"),
            ("report", "Two  spaces"),
        ];
        let acts = odd.into_iter().chain(usual.repeat(12)).map(|(kind, title)| Paper(kind, title));
        let made = scene.stage.act(&Vec::from_iter(acts));
        let made = made.iter().map(|key| Ref::new(1, key));
        let items: Vec<_> = made.chain([paper, note, other, trashed]).collect();
        let wanted = [
            Property::Trash,
            Property::field("title"),
            Property::tag(&scene.word),
            Property::collection(&collection.key),
        ];
        let read = |want: Want| {
            let mut wants = Wants::default();
            for item in &items {
                wants.add(item.into(), want.clone()).properties.extend(wanted.clone());
            }
            scene.read(&wants)
        };
        let (brief, whole) = (read(Want::brief()), read(Want::default()));
        for item in items.iter().map(Target::from) {
            let [brief, whole] = [&brief, &whole].map(|read| {
                let object = read.object(&item).map_err(|error| error.code)?;
                Ok::<_, String>((
                    Card::of(object, read),
                    wanted.each_ref().map(|it| object.get(it)),
                ))
            });
            assert_eq!(brief, whole);
        }
    }
}

#[test]
fn a_family_has_what_hangs_on_an_item_and_an_id_names_its_own_item() {
    for scene in scenes() {
        let [paper, note, pdf, highlight, _, other, _] = &scene.keys;
        let read = scene.read(&Wants::families([paper]));
        let item = read.object(&paper.into()).unwrap();
        let children = item.children.as_ref().unwrap();
        assert!(
            children.len() == 2 && [note, pdf].iter().all(|it| children.contains(&(*it).into()))
        );
        assert_eq!(item.creator_names(), ["Piet van der Berg"]);
        assert!(read.find(&highlight.into()).is_some() || !scene.stage.front.has_bridge());
        let Some(id) = item.id else { continue };
        let identify = |input| {
            scene.runtime.block_on(scene.host.identify(Kind::Item, &Lookup::parse(&input).unwrap()))
        };
        assert_eq!(&identify(json!({"id": id})).unwrap(), paper);
        identify(json!({"id": id, "key": other.key})).unwrap_err();
    }
}

#[test]
fn lists_hold_what_matches_and_nothing_from_the_trash() {
    for scene in scenes() {
        let (host, word, [paper, .., collection, _, _]) = (&scene.host, &scene.word, &scene.keys);
        let all = Search { library_id: 1, ..Search::default() };
        for search in [
            Search { text: Some(word.clone()), ..all.clone() },
            Search { tags: vec![word.clone()], ..all.clone() },
            Search { collection: Some(collection.key.clone()), ..all.clone() },
        ] {
            let found = scene.served(host.search(&search)).unwrap();
            assert_eq!((found.entries, found.total), (vec![paper.clone()], 1), "{search:?}");
        }
        if let Some(tags) = scene.served(host.tags(1)) {
            assert_eq!(tags.entries.iter().find(|it| it.name == *word).unwrap().count, 1);
        }
        if let Some(collections) = scene.served(host.collections(1)) {
            let found = collections.entries.iter().find(|it| it.target.key() == collection.key);
            assert!(
                found.unwrap().get(&Property::Name).as_str() == word || collections.lack.is_some()
            );
        }
        let cited = scene.served(host.cite(std::slice::from_ref(paper), "bibtex"));
        assert!(cited.is_none_or(|it| it.contains(word)));
        let parsed = scene.served(host.parse("@book{a, title={Fens}}"));
        assert!(parsed.is_none_or(|it| it.len() == 1));
    }
}

#[test]
fn a_file_comes_whole() {
    for scene in scenes() {
        let bytes = scene.served(async {
            let body = Body::new(scene.host.file(&scene.keys[2]).await?.into_body());
            Ok(to_bytes(body, usize::MAX).await.unwrap())
        });
        assert!(
            bytes.is_none_or(|it| it.starts_with(b"%PDF-") && it.trim_ascii().ends_with(b"%%EOF"))
        );
    }
}

#[test]
fn a_call_writes_its_rows_when_it_is_sent_and_not_before() {
    for scene in scenes() {
        let [paper, .., other, _] = scene.keys.each_ref().map(|it| &*it.key);
        let mut expected = scene.stage.look();
        let proposal = scene.proposed(job([
            set_fields(paper, json!({"volume": "8"})),
            add_tag(&[other], "x"),
            new_note(paper, "<p>New</p>"),
        ]));
        for call in scene.calls(&proposal) {
            let before = scene.stage.look();
            assert_eq!(before.differences(&expected), [""; 0]);
            assert!(matches!(scene.runtime.block_on(call.send), Delivery::Accepted(_)));
            let recovered = scene.runtime.block_on(scene.host.recover(&call.attempt)).unwrap();
            assert!(!matches!(recovered, Recovery::Revoked), "it was written");
            expected = scene.stage.look();
        }
        assert!(expected.get(paper)["volume"] == "8" && expected.has_tag(other, "x"));
        assert_eq!(expected.0.values().filter(|it| it["note"] == "<p>New</p>").count(), 1);
    }
}

#[test]
fn a_call_that_is_said_to_be_revoked_never_writes() {
    for scene in scenes() {
        let proposal = scene.proposed(add_tag(&[&scene.keys[5].key], "x"));
        let call = scene.calls(&proposal).next().unwrap();
        let recovered = scene.runtime.block_on(scene.host.recover(&call.attempt)).unwrap();
        assert!(matches!(recovered, Recovery::Revoked) || !scene.stage.front.has_bridge());
        scene.runtime.block_on(call.send);
        assert_eq!(
            scene.stage.look().has_tag(&scene.keys[5].key, "x"),
            matches!(recovered, Recovery::Open)
        );
    }
}
