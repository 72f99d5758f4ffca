//! A small library in memory, with the objects that the catalog's examples name. It takes no writes.

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use carrel_common::Result;
use carrel_hosts::{
    About, Batch, Call, Entry, Host, Kind, Listing, Page, Pages, Recovery, Search, Sending,
    TagCount, View, Wants, needs_plugin, plugin::Plugin,
};
use carrel_model::{
    Attempt, Card, Caution, Edit, Lookup, Object, Property, Proposal, Ref, Row, Schema, Snapshot,
    Target, no_item,
};
use futures_util::FutureExt;
use serde_json::{Value, json};

pub const PAGES: u32 = 40;
/// What an input may say of it.
pub const WORDS: &str = "ABCD2345,EFGH6789,TRSH2345,NTAB2345,PDFA2345,ANNT2345,CLLN2345,THSS2345,okafor21,@okafor21,Wang2020,twice,Thesis,Soils,Thesis/Soils,1:,2:,new:,a,ML,checked,_imported";

pub struct Library;

pub static OBJECTS: LazyLock<Snapshot> = LazyLock::new(|| {
    let author = json!([{"creatorType": "author", "firstName": "Ada", "lastName": "Okafor"}]);
    let items = json!({
        "ABCD2345": {"itemType": "journalArticle", "title": "Soil carbon", "creators": author, "volume": "7",
            "citationKey": "okafor21", "extra": "Citation Key: twice", "tags": [{"tag": "ML"}], "collections": ["CLLN2345"]},
        "EFGH6789": {"itemType": "journalArticle", "title": "Soil Carbon", "date": "2020", "DOI": "10.5555/soil.7",
            "citationKey": "twice", "extra": "citation key: Wang2020", "tags": [{"tag": "_imported", "type": 1}]},
        "TRSH2345": {"itemType": "book", "title": "Peat", "deleted": true},
        "NTAB2345": {"itemType": "note", "note": "<p>Check the sample.</p>", "parentItem": "ABCD2345"},
        "PDFA2345": {"itemType": "attachment", "title": "Paper", "linkMode": "imported_file",
            "contentType": "application/pdf", "parentItem": "ABCD2345"},
        "ANNT2345": {"itemType": "annotation", "annotationType": "highlight", "annotationText": "Marked", "parentItem": "PDFA2345"},
    });
    let collections = json!({
        "THSS2345": {"name": "Thesis"},
        "CLLN2345": {"name": "Soils", "parentCollection": "THSS2345"},
        "SLSB2345": {"name": "soils"},
    });
    let object = |target, data: &Value| {
        let mut object = Object::from_api(target, data.as_object().cloned().unwrap_or_default());
        object.title = data["title"].as_str().or(data["name"].as_str()).unwrap_or_default().into();
        object.children = Some(Vec::new());
        object.facts.extend(data.get("linkMode").map(|_| ("file".into(), json!({"size": 1}))));
        object
    };
    let mut all = Snapshot::default();
    let mut library = object(Target::Library(1), &json!({"name": "My Library"}));
    library.facts.insert("uri".into(), "http://zotero.org/users/local/fuzz".into());
    all.insert(library);
    for (kind, listed) in [(Kind::Item, items), (Kind::Collection, collections)] {
        for (key, data) in listed.as_object().into_iter().flatten() {
            all.create(object(kind.of(Ref::new(1, key)), data));
        }
    }
    all
});

/// Every seventh page is longer than an answer.
pub fn page(number: u32) -> String {
    format!("Page {number}, 苔 🌱. ").repeat(if number.is_multiple_of(7) { 3_000 } else { 20 })
}

/// Nothing here ever waits.
pub fn done<T>(work: impl Future<Output = T>) -> T {
    work.now_or_never().expect("it waited")
}

fn objects() -> impl Iterator<Item = &'static Arc<Object>> {
    OBJECTS.objects()
}

#[async_trait]
impl Host for Library {
    fn about(&self) -> About {
        About { library: None, has_bridge: true, dialect: None }
    }

    fn schema(&self) -> &Schema {
        Schema::built_in()
    }

    fn plugin(&self) -> Option<&Plugin> {
        None
    }

    async fn identify(&self, _: Kind, lookup: &Lookup) -> Result<Ref> {
        Err(no_item(&lookup.to_string()))
    }

    async fn read(&self, _: &Wants) -> Result<Snapshot> {
        Ok(OBJECTS.clone())
    }

    /// Only the library and the tags narrow it.
    async fn search(&self, search: &Search) -> Result<Listing<Ref>> {
        let has = |item: &Object, tag: &String| item.get(&Property::tag(tag)).is_present();
        let found = objects().filter(|it| {
            it.is_regular()
                && it.target.library_id() == search.library_id
                && search.tags.iter().all(|tag| has(it, tag))
                && (search.any_tag.is_empty() || search.any_tag.iter().any(|tag| has(it, tag)))
        });
        Ok(Vec::from_iter(found.filter_map(|it| it.target.item().cloned())).into())
    }

    async fn collections(&self, library: u32) -> Result<Listing<Object>> {
        let is_it = |it: &Target| matches!(it, Target::Collection(it) if it.library_id == library);
        Ok(Vec::from_iter(objects().filter(|it| is_it(&it.target)).map(|it| (**it).clone())).into())
    }

    async fn tags(&self, _: u32) -> Result<Listing<TagCount>> {
        let count = |name: &str| TagCount { name: name.into(), count: 1, automatic: Some(false) };
        Ok(Vec::from_iter(objects().flat_map(|it| it.tags()).map(count)).into())
    }

    async fn duplicates(&self, library: u32) -> Result<Listing<Vec<Ref>>> {
        Ok(vec![["ABCD2345", "EFGH6789"].map(|key| Ref::new(library, key)).to_vec()].into())
    }

    async fn text(&self, _: &Ref, pages: &[u32]) -> Result<Pages> {
        let asked = (1..=PAGES).filter(|it| pages.is_empty() || pages.contains(it));
        let pages = asked.map(|number| Page { page: number, text: page(number) }).collect();
        Ok(Pages { page_count: PAGES, pages })
    }

    async fn cite(&self, items: &[Ref], _: &str) -> Result<String> {
        Ok(items.iter().map(|it| format!("@book{{{},\n}}\n", it.key)).collect())
    }

    async fn parse(&self, text: &str) -> Result<Vec<Entry>> {
        Ok(Vec::from_iter(self.look_up(&[text.into()]).await?.pop().transpose()?))
    }

    async fn look_up(&self, identifiers: &[String]) -> Result<Vec<Result<Entry>>> {
        let entry = |it| json!({"data": {"itemType": "journalArticle", "title": it, "DOI": it}});
        Ok(identifiers.iter().map(|it| Ok(serde_json::from_value(entry(it)).unwrap())).collect())
    }

    async fn view(&self) -> Result<View> {
        Ok(View { library_id: 1, collection: None, selected: vec![Ref::new(1, "ABCD2345")] })
    }

    async fn show(&self, _: Kind, _: &[Ref]) -> Result<bool> {
        Ok(false)
    }

    fn check(&self, _: &Card, _: &Edit) -> Result<()> {
        Ok(())
    }

    fn side_effects(&self, _: &Row) -> Vec<Caution> {
        Vec::new()
    }

    async fn forecast(&self, _: &mut Proposal) -> Result<()> {
        Ok(())
    }

    fn plan(&self, _: &Proposal, _: &[usize]) -> Vec<Batch> {
        Vec::new()
    }

    async fn file(&self, _: &Ref) -> Result<carrel_hosts::Response> {
        Err(needs_plugin())
    }

    async fn prepare(&self, _: Sending<'_>) -> Result<Call> {
        Err(needs_plugin())
    }

    async fn recover(&self, _: &Attempt) -> Result<Recovery> {
        Err(needs_plugin())
    }
}
