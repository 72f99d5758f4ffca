//! Carrel Bridge as a host.

use async_trait::async_trait;
use carrel_common::{Category, Error, Result, text};
use carrel_model::{
    Attempt, Card, Caution, Edit, Lookup, Object, Property, Proposal, Ref, Route, Row, Schema,
    Snapshot, Target, Value, ids, no_collection, no_item, normalise::utf16_len, words::shorten,
};
use serde::Deserialize;
use serde_json::json;

use super::{Bridge, client::garbled, objects::Objects, plan};
use crate::{
    About, Accepted, Batch, Call, Delivery, Entry, Host, Kind, Listing, Pages, Recovery, Response,
    Search, Sending, TagCount, Trashed, View, Wants, host::within_limit, host_changed,
    needs_plugin, plugin::Plugin,
};

/// Past these lengths Zotero saves a value, but its server refuses to sync it.
const MAX_NAME: usize = 255;
const MAX_FIELD: usize = 65_535;
const MAX_NOTE: usize = 500_000;
const LOOKED_UP_AT_ONCE: usize = 50;

#[derive(Deserialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
enum Outcome {
    Committed,
    Stale { objects: Vec<usize> },
    Failed { object: Option<usize>, message: String },
    Denied,
    Refused { reason: String },
    Running,
    Revoked,
}

impl Bridge {
    /// One part of an answer.
    async fn part<T: serde::de::DeserializeOwned>(
        &self,
        name: &str,
        input: serde_json::Value,
        part: &str,
    ) -> Result<T> {
        let answer: serde_json::Value = self.ask(name, &input).await?;
        T::deserialize(&answer[part]).map_err(|_| garbled())
    }
}

#[async_trait]
impl Host for Bridge {
    fn about(&self) -> About {
        About { library: Some(self.announcement().identity()), has_bridge: true, dialect: None }
    }

    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn plugin(&self) -> Option<&Plugin> {
        None
    }

    async fn identify(&self, kind: Kind, lookup: &Lookup) -> Result<Ref> {
        let list = if kind == Kind::Item { "items" } else { "collections" };
        let read: Objects = self.ask("objects", &json!({list: [lookup.input()]})).await?;
        let is_it = |it: &Object| {
            lookup.as_ref().map_or(it.id == lookup.id(), |key| it.target.reference() == Some(&key))
        };
        let all = if kind == Kind::Item { read.items } else { read.collections };
        let found = all.into_iter().map(|it| it.into_object(kind)).find(is_it);
        let (reference, id) = found
            .and_then(|it| Some((it.target.reference()?.clone(), it.id)))
            .ok_or_else(|| {
                if kind == Kind::Item {
                    no_item(&lookup.to_string())
                } else {
                    no_collection(&lookup.to_string())
                }
            })?;
        lookup.check(&reference, id).map(|()| reference)
    }

    async fn read(&self, wants: &Wants) -> Result<Snapshot> {
        self.snapshot(wants).await
    }

    async fn search(&self, search: &Search) -> Result<Listing<Ref>> {
        #[derive(Deserialize)]
        struct Found {
            total: usize,
            keys: Vec<String>,
            #[serde(flatten)]
            read: Objects,
        }
        let mut input = json!(search);
        input["trashed"] = match search.trashed {
            Trashed::No => json!(false),
            Trashed::Only => json!(true),
            Trashed::Either => json!("any"),
        };
        if let Some((name, contains)) = &search.field {
            input["field"] = json!({"name": name, "contains": contains});
        }
        if search.objects.is_some() {
            input["objects"] = json!(true);
        }
        let Found { total, keys, read } = self.ask("search", &input).await?;
        if let Some(place) = &search.objects {
            let mut snapshot = Snapshot::default();
            read.items.into_iter().for_each(|it| snapshot.insert(it.into_object(Kind::Item)));
            place.set(snapshot).ok();
        }
        Ok(Listing {
            entries: keys.into_iter().map(|key| Ref::new(search.library_id, key)).collect(),
            total,
            lack: None,
        })
    }

    async fn collections(&self, library: u32) -> Result<Listing<Object>> {
        let read: Objects = self.ask("collections", &json!({"libraryId": library})).await?;
        Ok(Vec::from_iter(read.collections.into_iter().map(|it| it.into_object(Kind::Collection)))
            .into())
    }

    async fn tags(&self, library: u32) -> Result<Listing<TagCount>> {
        self.part::<Vec<_>>("tags", json!({"libraryId": library}), "tags").await.map(Listing::from)
    }

    async fn duplicates(&self, library: u32) -> Result<Listing<Vec<Ref>>> {
        let groups: Vec<Vec<String>> =
            self.part("duplicates", json!({"libraryId": library}), "groups").await?;
        let group =
            |keys: Vec<String>| keys.into_iter().map(|key| Ref::new(library, key)).collect();
        Ok(Vec::from_iter(groups.into_iter().map(group)).into())
    }

    async fn text(&self, attachment: &Ref, pages: &[u32]) -> Result<Pages> {
        let mut input = json!({"item": attachment});
        if !pages.is_empty() {
            input["pages"] = json!(pages);
        }
        self.ask("text", &input).await
    }

    async fn cite(&self, items: &[Ref], format: &str) -> Result<String> {
        self.cited(items, format).await
    }

    async fn parse(&self, text: &str) -> Result<Vec<Entry>> {
        self.part("parse", json!({"text": text}), "entries").await
    }

    async fn look_up(&self, identifiers: &[String]) -> Result<Vec<Result<Entry>>> {
        #[derive(Deserialize)]
        struct Found {
            entry: Option<Entry>,
            error: Option<String>,
        }
        let mut all = Vec::new();
        for batch in identifiers.chunks(LOOKED_UP_AT_ONCE) {
            let results: Vec<Found> =
                self.part("lookup", json!({"identifiers": batch}), "results").await?;
            all.extend(batch.iter().zip(results).map(|(identifier, found)| {
                found
                    .entry
                    .ok_or_else(|| not_looked_up(&shorten(identifier), found.error.as_deref()))
            }));
        }
        Ok(all)
    }

    async fn file(&self, attachment: &Ref) -> Result<Response> {
        self.open("file", &json!({"item": attachment})).await
    }

    async fn view(&self) -> Result<View> {
        self.ask("view", &json!({})).await
    }

    async fn show(&self, kind: Kind, objects: &[Ref]) -> Result<bool> {
        let input = if kind == Kind::Item {
            json!({"items": objects})
        } else {
            json!({"collection": objects.first()})
        };
        self.ask::<serde_json::Value>("show", &input).await.map(|_| true)
    }

    fn check(&self, _: &Card, edit: &Edit) -> Result<()> {
        match edit {
            Edit::Set { property, value } => check_value(property, value),
            Edit::Create(draft) => {
                draft.values.iter().try_for_each(|(property, value)| check_value(property, value))
            }
            Edit::Ingest { .. } | Edit::Operation(_) => Err(needs_plugin()),
        }
    }

    fn side_effects(&self, _: &Row) -> Vec<Caution> {
        Vec::new()
    }

    async fn forecast(&self, proposal: &mut Proposal) -> Result<()> {
        plan::check_groups(proposal)
    }

    fn plan(&self, proposal: &Proposal, ids: &[usize]) -> Vec<Batch> {
        let batch = |rows| Batch { rows, route: Route::Bridge, prompts: self.announcement().asks };
        plan::transactions(proposal, ids).into_iter().map(batch).collect()
    }

    async fn prepare(&self, sending: Sending<'_>) -> Result<Call> {
        let (id, (targets, objects)) = (ids::new("carrel"), plan::entries(&sending)?);
        let announced = self.announcement();
        let mut plan = json!({
            "id": id, "bridge": announced.public_key, "library": announced.library,
            "issuedAt": jiff::Timestamp::now().as_millisecond(),
            "title": sending.proposal.head.title,
        });
        // `json!` would copy them.
        plan["objects"] = objects.into();
        let bridge = self.clone();
        let send = async move {
            let outcome = bridge.apply(plan.to_string().into()).await;
            outcome.map_or_else(Delivery::from, |outcome| delivery(outcome, &targets))
        };
        Ok(Call {
            attempt: Attempt { id, route: Route::Bridge, endpoint: self.endpoint()? },
            send: Box::pin(send),
        })
    }

    async fn recover(&self, attempt: &Attempt) -> Result<Recovery> {
        if attempt.route != Route::Bridge {
            // The plugin that was to run it is gone.
            return Ok(Recovery::Over);
        }
        Ok(match self.ask("outcome", &json!({"id": attempt.id})).await? {
            Outcome::Committed => Recovery::Answered(delivery(Outcome::Committed, &[])),
            Outcome::Revoked => Recovery::Revoked,
            _ => Recovery::Open,
        })
    }
}

fn check_value(property: &Property, value: &Value) -> Result<()> {
    let (text, limit) = match (property, value) {
        (Property::Payload { .. }, _) => return Err(needs_plugin()),
        (_, Value::Absent) => return Ok(()),
        (_, Value::Creators(all)) => {
            let parts = all.iter().flat_map(|it| [&it.name, &it.first_name, &it.last_name]);
            (parts.max_by_key(|part| part.len()).map_or("", String::as_str), MAX_NAME)
        }
        (Property::Tag { name }, _) => (name.as_str(), MAX_NAME),
        (Property::Name, _) => (value.as_str(), MAX_NAME),
        (Property::Note, _) => (value.as_str(), MAX_NOTE),
        _ => (value.as_str(), MAX_FIELD),
    };
    within_limit(property, utf16_len(text), limit)
}

fn delivery(outcome: Outcome, targets: &[Target]) -> Delivery {
    let turned_away = |cause| Delivery::TurnedAway { cause, blamed: None };
    match outcome {
        Outcome::Committed => Delivery::Accepted(Accepted {
            answer: json!({"outcome": "committed"}),
            ..Accepted::default()
        }),
        Outcome::Stale { objects } => {
            Delivery::Moved(objects.into_iter().filter_map(|at| targets.get(at).cloned()).collect())
        }
        Outcome::Failed { object, message } => Delivery::TurnedAway {
            cause: Error::new(
                Category::Capability,
                "run_not_committed",
                text!("apply-zotero-failed", message),
                text!("apply-apply-again"),
            ),
            blamed: object.and_then(|at| targets.get(at).cloned()),
        },
        Outcome::Denied => turned_away(Error::new(
            Category::Permission,
            "permission_denied",
            text!("host-zotero-own-prompt-denied"),
            text!("hosts-go-ahead-apply-again"),
        )),
        Outcome::Refused { reason } if reason == "expired" => turned_away(Error::new(
            Category::Protocol,
            "plan_expired",
            text!("hosts-changes-reached-zotero-too"),
            text!("apply-apply-again"),
        )),
        Outcome::Refused { .. } | Outcome::Revoked => turned_away(host_changed()),
        Outcome::Running => Delivery::Lost(crate::http::lost()),
    }
}

fn not_looked_up(identifier: &str, why: Option<&str>) -> Error {
    let message = match why {
        Some("unrecognised") => text!("hosts-not-doi-isbn-arxiv", identifier),
        Some("timeout") => text!("hosts-no-registry-answered-time", identifier),
        _ => text!("hosts-zotero-found-no-record", identifier),
    };
    Error::invalid("lookup_failed", message, text!("hosts-check-give-item-fields"))
}
