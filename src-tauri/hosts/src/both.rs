//! One Zotero with both Bridges: the library through Carrel Bridge, and the rest through Zotero Agents.

use std::sync::Arc;

use async_trait::async_trait;
use carrel_common::Result;
use carrel_model::{
    Attempt, Card, Caution, Edit, Lookup, Object, Property, Proposal, Ref, Route, Row, Schema,
    Snapshot, USER_LIBRARY,
};

use crate::{
    About, Batch, Call, Entry, Host, Kind, Listing, Pages, Recovery, Response, Search, Sending,
    TagCount, View, Wants,
    bridge::Bridge,
    plugin::{Plugin, PluginHost},
};

const SAMPLED: usize = 20;

pub struct Both {
    bridge: Arc<Bridge>,
    plugin: Arc<PluginHost>,
}

impl Both {
    pub fn new(bridge: Arc<Bridge>, plugin: Arc<PluginHost>) -> Self {
        Self { bridge, plugin }
    }

    fn for_edit(&self, edit: &Edit) -> &dyn Host {
        if is_plugins(edit) { &*self.plugin } else { &*self.bridge }
    }

    fn for_route(&self, route: Route) -> &dyn Host {
        if route == Route::Bridge { &*self.bridge } else { &*self.plugin }
    }
}

/// Payloads are the plugin's own, as are its operations.
fn is_plugins(edit: &Edit) -> bool {
    matches!(
        edit,
        Edit::Ingest { .. }
            | Edit::Operation(_)
            | Edit::Set { property: Property::Payload { .. }, .. }
    )
}

/// Compares some items of My Library, with their local ids. `None` where it has none to compare.
pub async fn same_zotero(bridge: &Bridge, plugin: &PluginHost) -> Result<Option<bool>> {
    let sample = plugin.sample(SAMPLED).await?;
    if sample.is_empty() {
        let all = Search { library_id: USER_LIBRARY, limit: Some(SAMPLED), ..Search::default() };
        let read = bridge.read(&Wants::items(&bridge.search(&all).await?.entries)).await?;
        return Ok(read.objects().any(|it| it.is_regular()).then_some(false));
    }
    let read = bridge.read(&Wants::items(sample.iter().filter_map(|it| it.target.item()))).await?;
    let is_there = |item: &Object| {
        read.find(&item.target).is_some_and(|it| {
            it.item_type() == item.item_type() && item.id.is_none_or(|id| Some(id) == it.id)
        })
    };
    Ok(Some(sample.iter().all(is_there)))
}

#[async_trait]
impl Host for Both {
    fn about(&self) -> About {
        About { dialect: self.plugin.about().dialect, ..self.bridge.about() }
    }

    fn schema(&self) -> &Schema {
        self.bridge.schema()
    }

    fn plugin(&self) -> Option<&Plugin> {
        self.plugin.plugin()
    }

    async fn identify(&self, kind: Kind, lookup: &Lookup) -> Result<Ref> {
        self.bridge.identify(kind, lookup).await
    }

    async fn read(&self, wants: &Wants) -> Result<Snapshot> {
        let (mut snapshot, mut payloads) = (self.bridge.read(wants).await?, Wants::default());
        for (target, want) in wants.iter() {
            for property in
                want.properties.iter().filter(|it| matches!(it, Property::Payload { .. }))
            {
                payloads.of(target.clone()).with(property.clone());
            }
        }
        if !payloads.is_empty() {
            let read = self.plugin.read(&payloads).await?;
            for (target, want) in payloads.iter() {
                if let (Some(note), Some(whole)) = (read.find(target), snapshot.find_mut(target)) {
                    whole.values.extend(
                        want.properties.iter().map(|it| (it.clone(), note.get(it).clone())),
                    );
                }
            }
        }
        Ok(snapshot)
    }

    async fn search(&self, search: &Search) -> Result<Listing<Ref>> {
        self.bridge.search(search).await
    }

    async fn collections(&self, library: u32) -> Result<Listing<Object>> {
        self.bridge.collections(library).await
    }

    async fn tags(&self, library: u32) -> Result<Listing<TagCount>> {
        self.bridge.tags(library).await
    }

    async fn duplicates(&self, library: u32) -> Result<Listing<Vec<Ref>>> {
        self.bridge.duplicates(library).await
    }

    async fn text(&self, attachment: &Ref, pages: &[u32]) -> Result<Pages> {
        self.bridge.text(attachment, pages).await
    }

    async fn cite(&self, items: &[Ref], format: &str) -> Result<String> {
        self.bridge.cite(items, format).await
    }

    async fn parse(&self, text: &str) -> Result<Vec<Entry>> {
        self.bridge.parse(text).await
    }

    async fn look_up(&self, identifiers: &[String]) -> Result<Vec<Result<Entry>>> {
        self.bridge.look_up(identifiers).await
    }

    async fn file(&self, attachment: &Ref) -> Result<Response> {
        self.bridge.file(attachment).await
    }

    async fn view(&self) -> Result<View> {
        self.bridge.view().await
    }

    async fn show(&self, kind: Kind, objects: &[Ref]) -> Result<bool> {
        self.bridge.show(kind, objects).await
    }

    fn check(&self, card: &Card, edit: &Edit) -> Result<()> {
        self.for_edit(edit).check(card, edit)
    }

    fn side_effects(&self, row: &Row) -> Vec<Caution> {
        self.for_edit(&row.edit).side_effects(row)
    }

    async fn forecast(&self, proposal: &mut Proposal) -> Result<()> {
        self.bridge.forecast(proposal).await?;
        self.plugin.forecast_rows(proposal, &proposal.ids_where(|row| is_plugins(&row.edit))).await
    }

    fn plan(&self, proposal: &Proposal, ids: &[usize]) -> Vec<Batch> {
        let (single, joint): (Vec<usize>, Vec<usize>) =
            ids.iter().partition(|&&id| is_plugins(&proposal.rows[id].edit));
        [self.bridge.plan(proposal, &joint), self.plugin.plan(proposal, &single)].concat()
    }

    async fn prepare(&self, sending: Sending<'_>) -> Result<Call> {
        self.for_route(sending.batch.route).prepare(sending).await
    }

    async fn recover(&self, attempt: &Attempt) -> Result<Recovery> {
        self.for_route(attempt.route).recover(attempt).await
    }
}
