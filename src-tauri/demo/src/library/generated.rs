//! Seeded libraries of any size, for benchmarks and property tests.

use fastrand::Rng;

use super::{Creator, Item, Library, MY_LIBRARY, TagKind};

const TYPES: &[&str] =
    &["journalArticle", "journalArticle", "journalArticle", "book", "bookSection", "thesis"];
const MEASURES: &[&str] = &["Respiration", "Carbon loss", "Root growth", "Érosion", "Влажность"];
const PLACES: &[&str] = &["alpine meadows", "peat bogs", "黄土高原", "里山の森 🌱", "oasis soils"];
const CAUSES: &[&str] = &["drought", "fire", "grazing", "flooding", "liming", "CO<sub>2</sub>"];
const SURNAMES: &[&str] = &["Achterberg", "Diallo", "Kowalczyk", "Núñez", "田中", "Соколова"];
const TAGS: &[&str] = &["field study", "Soil", "soil", "review", "to-read", "碳循环", "café"];
const COLLECTIONS: &[&str] = &["Reading", "Methods", "Archive", "Teaching"];

fn pick(rng: &mut Rng, words: &[&'static str]) -> &'static str {
    words[rng.usize(..words.len())]
}

impl Library {
    /// `count` regular items in My Library, with four collections. About one in four has a child
    /// note. Every value is short enough to be read whole. The same seed gives the same library.
    pub fn generated(count: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut library = Self::default().with_user_key(&format!("seed{seed}"));
        for name in COLLECTIONS {
            library.add_collection(MY_LIBRARY, "", name, None);
        }
        for number in 1..=count {
            let key = library.add(paper(&mut rng, number)).key.clone();
            if rng.u8(..4) == 0 {
                let html = format!(
                    "<div data-schema-version=\"9\"><h1>Notes on study {number}</h1>\n\
                     <p>Compare with the work on <strong>{}</strong>.</p></div>",
                    pick(&mut rng, PLACES)
                );
                library.add_note(MY_LIBRARY, &key, &html);
            }
        }
        library
    }
}

fn paper(rng: &mut Rng, number: usize) -> Item {
    let (measure, place, cause) = (pick(rng, MEASURES), pick(rng, PLACES), pick(rng, CAUSES));
    let mut item = Item::new(pick(rng, TYPES))
        .with_field("title", &format!("{measure} in {place} after {cause}: study {number}"))
        .with_field("date", &rng.u16(1990..2026).to_string());
    if rng.bool() {
        item.set_field("DOI", &format!("10.5555/generated.{number}"));
        item.set_field("abstractNote", &format!("We sampled {} plots.", rng.u8(2..)));
    }
    let journal = item.item_type == "journalArticle";
    item.set_field(if journal { "publicationTitle" } else { "publisher" }, "Field Records");
    item.creators.push(Creator::author(Some("A."), pick(rng, SURNAMES)));
    for _ in 0..rng.u8(..4) {
        let kind = if rng.u8(..4) == 0 { TagKind::Automatic } else { TagKind::Manual };
        item.tags.insert(pick(rng, TAGS), kind);
    }
    if rng.bool() {
        item.collections.insert(rng.u64(1..=COLLECTIONS.len() as u64));
    }
    item
}
