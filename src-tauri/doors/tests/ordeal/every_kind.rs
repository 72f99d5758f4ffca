//! Random jobs that mix every kind of change, with the researcher's edits in between: the report is
//! true, no edit is lost, and the undo leaves the library's JSON as it was.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    bench::{job, seeds, set_fields},
    researcher::{Act::*, Sight},
    stage::Stage,
};

const TEXTS: [&str; 6] = ["", "One", " Cafe\u{301} ", "a < b & c", "湿地🌱", "CO<sub>2</sub>"];
const DATES: [&str; 4] = ["", "2021", "03/04/2020", "Spring 1999"];
const TYPES: [&str; 5] = ["book", "bookSection", "report", "thesis", "journalArticle"];
const KINDS: usize = 25;

/// A corner of the library with something of everything.
struct Corner {
    papers: Vec<String>,
    notes: Vec<String>,
    pdfs: Vec<String>,
    highlight: String,
    trashed: String,
    collections: Vec<String>,
    /// No other corner has them. The first has a colour, and the second is automatic.
    tags: Vec<String>,
}

impl Corner {
    fn new(stage: &Stage, rng: &mut Rng) -> Self {
        let own = fastrand::u32(..);
        let tags = ["red", "auto", "b, c", "苔"].map(|name| format!("{name} {own}"));
        let titles = ["A", "B", "C", "D", "E"].map(|name| format!("Paper {name} of {own}"));
        let mut acts: Vec<_> =
            titles.iter().map(|title| Paper(TYPES[rng.usize(3..5)], title)).collect();
        acts.extend([
            Note("#0", "<p>First</p>"),
            Note("#1", "<h1>Second</h1>\n<p>A &amp; B</p>"),
            Pdf("#1"),
            Pdf("#2"),
            Highlight("#7", "Marked"),
            Collection("Top", ""),
            Collection("Inner", "#10"),
            Collection("Other", ""),
            Trash("#4"),
            Relate("#1", "#3"),
            Color(&tags[0], "#ff6666"),
            Tag("#0", &tags[0], false),
            Tag("#1", &tags[1], true),
            Tag("#5", &tags[2], false),
        ]);
        for paper in ["#0", "#1", "#2", "#3"] {
            let more = [
                Field(paper, "date", rng.choice(["2020-04-03 03/04/2020", "2019"]).unwrap()),
                Field(paper, "extra", "Citation Key: mine\nPMID: 1"),
                Field(paper, "abstractNote", rng.choice(TEXTS).unwrap()),
                Author(paper, "Piet", rng.choice(["van der Berg", "Okafor"]).unwrap()),
                Tag(paper, &tags[rng.usize(2..4)], rng.bool()),
                File(paper, rng.choice(["#10", "#11", "#12"]).unwrap()),
            ];
            acts.extend(more.into_iter().filter(|_| rng.u8(..3) > 0));
        }
        let keys = stage.act(&acts);
        Self {
            papers: keys[..4].into(),
            trashed: keys[4].clone(),
            notes: keys[5..7].into(),
            pdfs: keys[7..9].into(),
            highlight: keys[9].clone(),
            collections: keys[10..13].into(),
            tags: tags.into(),
        }
    }

    fn change(&self, kind: usize, rng: &mut Rng, upload: &Value) -> Value {
        let mut papers = self.papers.clone();
        rng.shuffle(&mut papers);
        let (paper, two) = (&*papers[0], &papers[1..3]);
        let [note, pdf, collection, tag] = [&self.notes, &self.pdfs, &self.collections, &self.tags]
            .map(|all| &*all[rng.usize(..all.len())]);
        let (text, fresh) = (rng.choice(TEXTS).unwrap(), format!("New {}", fastrand::u32(..)));
        let either = |rng: &mut Rng, [a, b]: [&'static str; 2]| if rng.bool() { a } else { b };
        match kind {
            0 => set_fields(paper, json!({"abstractNote": text, "title": fresh})),
            1 => set_fields(paper, json!({"date": rng.choice(DATES)})),
            2 => set_fields(
                paper,
                json!({"creators": [{"creatorType": "contributor", "name": "The Lab"}, {"creatorType": "author", "firstName": "Ada", "lastName": "de la Cruz"}]}),
            ),
            3 => set_fields(paper, json!({"itemType": rng.choice(TYPES)})),
            4 => {
                json!({"operation": "item.appendExtra", "items": two, "line": format!("Mark: {fresh}")})
            }
            5 => {
                json!({"operation": either(rng, ["item.addTags", "item.removeTags"]), "items": two, "tags": [tag]})
            }
            6 => {
                json!({"operation": "tag.rename", "from": &self.tags[..2], "to": if rng.bool() { &self.tags[3] } else { &fresh }})
            }
            7 => json!({"operation": "tag.remove", "tags": [tag]}),
            8 => {
                json!({"operation": either(rng, ["collection.addItems", "collection.removeItems"]), "collection": collection, "items": two})
            }
            9 => json!([
                {"operation": "collection.create", "name": fresh, "as": "top"},
                {"operation": "collection.create", "name": "Inside", "parent": "new:top", "as": "inside"},
                {"operation": "collection.addItems", "collection": "new:inside", "items": two},
            ]),
            10 => {
                json!({"operation": "collection.rename", "collection": collection, "name": fresh})
            }
            11 => {
                json!({"operation": "collection.move", "collection": self.collections[1], "parent": self.collections[2]})
            }
            12 => json!({"operation": "collection.trash", "collection": collection}),
            13 => {
                json!({"operation": "item.merge", "into": paper, "items": &two[rng.usize(..2)..]})
            }
            14 => {
                json!({"operation": "item.create", "itemType": "book", "fields": {"title": fresh}, "tags": [tag], "collections": [collection]})
            }
            15 => {
                json!({"operation": "literature.import", "text": format!("@book{{a, title={{{fresh} Fens}}, author={{Berg, P.}}, year={{2019}}}}")})
            }
            16 => {
                json!({"operation": "note.createChild", "parent": paper, "markdown": "## Findings\n\n- a < b"})
            }
            17 => json!({"operation": "note.create", "markdown": fresh}),
            18 => {
                json!({"operation": either(rng, ["note.update", "note.append"]), "note": note, "markdown": fresh})
            }
            19 => json!({"operation": "item.attachFile", "item": paper, "fileId": upload}),
            20 => set_fields(pdf, json!({"title": fresh, "parentItem": paper})),
            21 => set_fields(
                &self.highlight,
                json!({"annotationComment": fresh, "annotationColor": "Green"}),
            ),
            22 => {
                json!({"operation": either(rng, ["item.addRelated", "item.removeRelated"]), "item": paper, "related": two})
            }
            23 => json!({"operation": "item.trash", "items": [rng.choice([paper, note, pdf])]}),
            _ => json!({"operation": "item.restore", "items": [self.trashed]}),
        }
    }

    /// Edits two values. A field that the job sets on its own may be one of them.
    fn meddle(
        &self,
        stage: &Stage,
        rng: &mut Rng,
        report: &Value,
        text: &str,
    ) -> Vec<(String, &'static str, String)> {
        let rows = || report["rows"].as_array().unwrap().iter();
        let mut edits =
            vec![(rng.choice(&self.papers).unwrap().clone(), "rights", text.to_owned())];
        let paper = rng.choice(&self.papers).unwrap();
        if !rows().any(|row| row["item"] == format!("1:{paper}") && row["group"].is_number()) {
            edits.push((paper.clone(), "abstractNote", text.to_owned()));
        }
        edits.retain(|_| rng.bool());
        stage
            .act(&edits.iter().map(|(key, name, text)| Field(key, name, text)).collect::<Vec<_>>());
        edits
    }
}

/// A row's value in the library, in the report's terms.
fn stored(sight: &Sight, row: &Value) -> Option<String> {
    let (key, name) = (row["item"].as_str().unwrap_or_default(), row["name"].as_str()?);
    let (item, mark) =
        (sight.get(key), |is: bool, value: &str| if is { value } else { "" }.to_owned());
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    Some(match row["kind"].as_str()? {
        "field" | "itemType" | "note" | "parent" => text(&item[name]),
        "tag" => mark(sight.has_tag(key, name), name),
        "collection" => mark(item["collections"].to_string().contains(&name[2..]), &name[2..]),
        "trash" => mark(!item["deleted"].is_null(), "trashed"),
        "collectionTrash" => mark(!sight.get(name)["deleted"].is_null(), "trashed"),
        "collectionName" => text(&sight.get(name)["name"]),
        "collectionParent" => text(&sight.get(name)["parentCollection"]),
        _ => return None,
    })
}

fn assert_true(report: &Value, before: &Sight, after: &Sight) {
    let (mut written, mut made) = (BTreeMap::new(), BTreeSet::new());
    for row in report["rows"].as_array().unwrap() {
        let status = row["status"].as_str().unwrap();
        assert!(!["differs", "unconfirmed", "failed"].contains(&status), "{row}");
        let last = written
            .entry(json!([row["item"], row["kind"], row["name"]]).to_string())
            .or_insert((row, None));
        if status == "verified" {
            *last = (row, row["proposed"].as_str());
            made.extend(row["created"].as_str());
        }
    }
    for (row, proposed) in
        written.into_values().filter(|(row, _)| row["kind"] != "field" || row["name"] != "extra")
    {
        let is_new = row["item"].as_str().is_some_and(|key| before.get(key).is_null());
        if let Some(now) = stored(after, row).filter(|_| proposed.is_some() || !is_new) {
            assert_eq!(Some(now), proposed.map(str::to_owned).or(stored(before, row)), "{row}");
        }
    }
    let new: BTreeSet<_> =
        after.0.keys().filter(|it| !before.0.contains_key(*it)).map(|it| &**it).collect();
    assert_eq!(new, made, "what is new is what the report says was made");
}

/// Answers the kinds that were written.
fn check(stage: &Stage, seed: u64) -> Vec<Value> {
    let rng = &mut Rng::with_seed(seed);
    let corner = Corner::new(stage, rng);
    let headers = [("content-type", "text/plain"), ("x-zotero-bridge-display-name", "data.txt")];
    let upload = stage.json("POST", "/bridge/v1/files/upload", &headers, b"Data").unwrap()["file"]
        ["fileId"]
        .take();
    let mut kinds: Vec<_> = (0..KINDS).collect();
    rng.shuffle(&mut kinds);
    let mut changes: Vec<_> = kinds[..rng.usize(2..14)]
        .iter()
        .map(|&kind| corner.change(kind, rng, &upload))
        .flat_map(|it| it.as_array().cloned().unwrap_or(vec![it]))
        .collect();
    // A change that the earlier ones rule out is refused, and left out.
    let id = loop {
        match stage.try_propose(job(changes.clone())) {
            Ok(report) => break report["id"].as_str().unwrap().to_owned(),
            Err(error) => {
                assert!(error.code != "internal_error", "{error}");
                let place = error
                    .message
                    .strip_prefix("Change ")
                    .and_then(|it| it.split_once(':')?.0.parse().ok());
                changes.remove(place.unwrap_or(1) - 1);
            }
        }
        if changes.is_empty() {
            return Vec::new();
        }
    };
    let offered = stage.report(&id);
    let open = offered["rows"].as_array().unwrap().iter().filter(|row| row["status"] == "open");
    let open: Vec<_> = open.map(|row| row["id"].as_u64().unwrap() as usize).collect();
    if offered["state"] == "pending" {
        stage.tick(&id, &open, true);
        stage.tick(
            &id,
            &open.iter().copied().filter(|_| rng.u8(..20) == 0).collect::<Vec<_>>(),
            false,
        );
    }
    corner.meddle(stage, rng, &offered, "Edited before");
    let mut expected = stage.look();

    let report = stage.apply_as_offered(&id);
    assert!(report["cause"].is_null(), "{}", report["cause"]);
    assert_true(&report, &expected, &stage.look());
    let verified =
        report["rows"].as_array().unwrap().iter().filter(|row| row["status"] == "verified");
    let kinds: Vec<_> = verified.map(|row| row["kind"].clone()).collect();
    if !kinds.is_empty() {
        let mut edits = corner.meddle(stage, rng, &report, "Edited after");
        let undo = stage.undo(&report);
        edits.extend(corner.meddle(stage, rng, &report, "Edited last"));
        let undone = stage.apply_as_offered(&undo);
        for (key, name, text) in edits {
            expected.0.get_mut(&format!("1:{key}")).unwrap()[name] = text.into();
        }
        let mut now = stage.look();
        let made: Vec<_> =
            now.0.keys().filter(|it| !expected.0.contains_key(*it)).cloned().collect();
        assert!(made.iter().all(|it| now.is_in_trash(it)), "a new object stayed: {undone:#}");
        now.0.retain(|name, _| !made.contains(name));
        assert_eq!(expected.differences(&now), [""; 0], "{}\n{undone}", json!(changes));
    }
    // Zotero has nine colours.
    let colored = stage.look().get("1")["tagColors"].as_array().cloned().unwrap_or_default();
    if colored.iter().any(|it| it["name"] == *corner.tags[0]) {
        stage.act(&[Color(&corner.tags[0], "")]);
    }
    kinds
}

#[test]
fn every_kind_of_change_is_reported_truly_and_undone_exactly() {
    let Some(mut stage) = Stage::bridged() else { return };
    let mut kinds = BTreeSet::new();
    stage.sparing_the_rest(|stage| {
        for seed in seeds(0..60) {
            eprintln!("Seed {seed}.");
            stage.next_scene();
            kinds.extend(check(stage, seed).iter().map(Value::to_string));
        }
    });
    assert!(
        kinds.len() >= 18 || seeds(0..60).count() < 60,
        "only these kinds of row were written: {kinds:?}"
    );
}
