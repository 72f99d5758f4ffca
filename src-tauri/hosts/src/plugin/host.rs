//! Zotero Agents as a host: single calls, each behind the plugin's own prompt.

use std::sync::Arc;

use async_trait::async_trait;
use carrel_common::{
    Error, Result,
    catalog::{self, Dialect},
    text,
};
use carrel_model::{
    Attempt, Card, Caution, Edit, Lookup, Object, Property, Proposal, Ref, Route, Row, Schema,
    Snapshot, Target, USER_LIBRARY, ids,
};
use serde_json::{Value, json};

use super::{Link, Outgoing, Plugin, ingest, plan, reply::entries, send, support};
use crate::{
    About, Batch, Call, Entry, Host, Kind, Listing, Pages, Recovery, Response, Search, Sending,
    TagCount, View, Wants, needs_bridge,
};

/// The plugin as it was last found.
pub struct PluginHost {
    plugin: Arc<Plugin>,
    link: Arc<Link>,
}

impl PluginHost {
    pub fn new(plugin: Arc<Plugin>, link: Arc<Link>) -> Self {
        Self { plugin, link }
    }

    /// The mutation that one row amounts to, as hosts before v2-B name it.
    pub fn older_operation(proposal: &Proposal, row: usize) -> Option<String> {
        Some(
            plan::write(proposal, &[row], &Snapshot::default(), None)
                .ok()?
                .spell(Dialect::V2A)
                .ok()?
                .operation,
        )
    }

    pub(crate) async fn forecast_rows(&self, proposal: &mut Proposal, ids: &[usize]) -> Result<()> {
        self.plugin.preview_rows(self.link.dialect, proposal, ids).await?;
        if self.link.dialect == Dialect::V2B {
            self.plugin.forecast_tags(proposal, ids).await?;
        }
        ingest::forecast(&self.plugin, self.link.dialect, proposal).await
    }

    /// Some of the items in My Library, to tell it from another.
    pub(crate) async fn sample(&self, limit: usize) -> Result<Vec<Object>> {
        let page = self.plugin.read("library.list_items", &json!({"limit": limit})).await?;
        Ok(entries(&page, &["items"])
            .filter_map(super::item::Item::parse)
            .map(|it| it.object)
            .collect())
    }
}

#[async_trait]
impl Host for PluginHost {
    fn about(&self) -> About {
        About { library: None, has_bridge: false, dialect: Some(self.link.dialect) }
    }

    fn schema(&self) -> &Schema {
        Schema::built_in()
    }

    fn plugin(&self) -> Option<&Plugin> {
        Some(&self.plugin)
    }

    async fn identify(&self, kind: Kind, lookup: &Lookup) -> Result<Ref> {
        let target = match kind {
            Kind::Item => self.plugin.item(lookup).await?.object.target,
            Kind::Collection => self.plugin.collection(lookup).await?.target,
        };
        target.reference().cloned().ok_or_else(|| target.not_found())
    }

    async fn read(&self, wants: &Wants) -> Result<Snapshot> {
        self.plugin.snapshot(wants).await
    }

    async fn search(&self, search: &Search) -> Result<Listing<Ref>> {
        self.plugin.find_items(search).await
    }

    async fn collections(&self, library: u32) -> Result<Listing<Object>> {
        self.plugin.list_collections(library).await
    }

    async fn tags(&self, library: u32) -> Result<Listing<TagCount>> {
        self.plugin.list_tags(library).await
    }

    async fn duplicates(&self, _: u32) -> Result<Listing<Vec<Ref>>> {
        Err(needs_bridge(text!("hosts-find-duplicates")))
    }

    async fn text(&self, _: &Ref, _: &[u32]) -> Result<Pages> {
        Err(needs_bridge(text!("hosts-read-text-attachment")))
    }

    async fn cite(&self, _: &[Ref], _: &str) -> Result<String> {
        Err(needs_bridge(text!("hosts-make-citations")))
    }

    async fn parse(&self, _: &str) -> Result<Vec<Entry>> {
        Err(needs_bridge(text!("hosts-import-bibtex-ris-csl")))
    }

    async fn look_up(&self, _: &[String]) -> Result<Vec<Result<Entry>>> {
        Err(needs_bridge(text!("hosts-look-identifiers-up-before")))
    }

    async fn file(&self, attachment: &Ref) -> Result<Response> {
        let (mut wants, target) = (Wants::default(), Target::from(attachment));
        wants.of(attachment).with(Property::File);
        let read = self.read(&wants).await?;
        let handle =
            read.object(&target)?.facts.get("file").map_or(Value::Null, |it| it["handle"].clone());
        let request = catalog::find("file.download")?.request(&json!({"fileId": handle}))?;
        self.plugin.open(&Outgoing::get(request.path)).await
    }

    async fn view(&self) -> Result<View> {
        let view = self.plugin.read("context.get_current_view", &json!({})).await?;
        let selection = self.plugin.read_all("context.get_selected_items", json!({})).await?;
        let library = view["libraryId"]
            .as_str()
            .and_then(|id| id.parse().ok())
            .or(view["libraryId"].as_u64());
        Ok(View {
            library_id: library.and_then(|id| id.try_into().ok()).unwrap_or(USER_LIBRARY),
            collection: Ref::of(&view["currentCollection"]).map(|it| it.key),
            selected: entries(&selection, &["items"]).filter_map(Ref::of).collect(),
        })
    }

    async fn show(&self, kind: Kind, objects: &[Ref]) -> Result<bool> {
        let (operation, input) = match (self.link.dialect, kind, objects) {
            (Dialect::V1Early, ..) | (_, _, []) => return Ok(false),
            (Dialect::V2B, Kind::Item, _) => ("navigation.reveal_items", json!({"items": objects})),
            (Dialect::V2B, Kind::Collection, [first, ..]) => {
                ("navigation.select_collection", json!(first))
            }
            (_, Kind::Item, [only]) => ("context.open_item", json!({"item": only})),
            (_, Kind::Item, _) => ("context.open_selection", json!({"items": objects})),
            (_, Kind::Collection, [first, ..]) => ("context.open_collection", json!(first)),
        };
        self.plugin.call(catalog::find(operation)?, &input).await.map(|_| true)
    }

    fn check(&self, card: &Card, edit: &Edit) -> Result<()> {
        support::check(self.link.dialect, card, edit)
    }

    fn side_effects(&self, row: &Row) -> Vec<Caution> {
        support::side_effects(self.link.dialect, row)
    }

    async fn forecast(&self, proposal: &mut Proposal) -> Result<()> {
        self.forecast_rows(proposal, &proposal.ids_where(|_| true)).await
    }

    fn plan(&self, proposal: &Proposal, ids: &[usize]) -> Vec<Batch> {
        let batch = |rows| Batch { rows, route: Route::Plugin, prompts: self.link.prompts };
        plan::plan(proposal, ids, self.link.dialect).into_iter().map(batch).collect()
    }

    async fn prepare(
        &self,
        Sending { proposal, batch, after, uploads, .. }: Sending<'_>,
    ) -> Result<Call> {
        let (id, edit) = (ids::new("carrel"), &proposal.rows[batch.rows[0]].edit);
        // A host forgets an upload after 30 minutes, and a review can take longer.
        let mut file_id = None;
        if let Some(upload) = edit.draft().and_then(|draft| draft.file.as_ref()) {
            let path = uploads.join(&upload.sha256);
            let bytes =
                tokio::fs::read(&path).await.map_err(|cause| Error::file("read", &path, &cause))?;
            file_id = Some(self.plugin.upload(upload, bytes.into()).await?.0);
        }
        let request = match edit.request() {
            Some(request) => send::held(request, &id)?,
            None => plan::write(proposal, &batch.rows, after, file_id)?
                .spell(self.link.dialect)?
                .request(&id),
        };
        // Where the reads have just found another run of Zotero, it may have another library.
        let (plugin, link) = (self.plugin.clone(), self.plugin.link().await?);
        if (&link.endpoint, link.dialect) != (&self.link.endpoint, self.link.dialect) {
            return Err(crate::host::changed());
        }
        Ok(Call {
            attempt: Attempt { id, route: Route::Plugin, endpoint: link.endpoint.clone() },
            send: Box::pin(async move { plugin.deliver(&link, &request).await }),
        })
    }

    async fn recover(&self, attempt: &Attempt) -> Result<Recovery> {
        let receipt = match attempt.route {
            Route::Plugin => self.plugin.receipt(self.link.dialect, &attempt.id).await,
            Route::Bridge | Route::Workflow => None,
        };
        Ok(match receipt {
            Some(delivery) => Recovery::Answered(delivery),
            None if self.link.endpoint == attempt.endpoint => Recovery::Open,
            None => Recovery::Over,
        })
    }
}
