//! A plan from its signature to its outcome. Each id runs once at most.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::announcement;
use super::request::{self, Answer, Refusal};
use super::transaction::{self, Change};
use crate::fault::Save;
use crate::library::normalise::pattern;
use crate::zotero::{Shared, Zotero};
use crate::{Fault, Moment, Request, transit};

/// How far from Zotero's clock a plan's time may be, in milliseconds.
const LIFETIME: u64 = 5 * 60 * 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Plan {
    id: String,
    bridge: String,
    library: Value,
    issued_at: i64,
    #[serde(rename = "title")]
    _title: String,
    objects: Vec<Change>,
}

/// The plan in a request, if it is signed and well formed.
pub fn read(zotero: &Zotero, request: &Request) -> Result<Plan, Refusal> {
    if !zotero.addon.is_signed(request) {
        return Err(Refusal::new(403, "bad_signature", "The paired key did not sign this plan"));
    }
    let plan: Plan = request::parse(request)?;
    check_id(&plan.id)?;
    request::require_few(plan.objects.len())?;
    plan.objects.iter().try_for_each(Change::check)?;
    let mut seen = HashSet::new();
    if !plan.objects.iter().all(|change| seen.insert(change.target())) {
        return Err(Refusal::bad_request("A plan names each object once"));
    }
    Ok(plan)
}

fn check_id(id: &str) -> Result<(), Refusal> {
    let refusal = || Refusal::bad_request("id must be 1 to 200 printable ASCII characters");
    pattern!("^[ -~]{1,200}$").is_match(id).then_some(()).ok_or_else(refusal)
}

impl Plan {
    /// `None` if the caller gets no answer.
    pub async fn run(
        self,
        zotero: &Shared,
        request: &Request,
        fault: Option<Fault>,
    ) -> Option<Value> {
        if fault == Some(Fault::DroppedBeforeCommit) {
            return None;
        }
        if let Err(reason) = self.claim(&mut zotero.lock()) {
            return Some(json!({"outcome": "refused", "reason": reason}));
        }
        let outcome = self.attempt(zotero, request, fault).await;
        zotero.lock().addon.running.remove(&self.id);
        outcome
    }

    fn claim(&self, zotero: &mut Zotero) -> Result<(), &'static str> {
        let spent = zotero.library.plans.contains_key(&self.id);
        zotero.library.plans.entry(self.id.clone()).or_default();
        if zotero.now().as_millisecond().abs_diff(self.issued_at) > LIFETIME {
            return Err("expired");
        }
        if self.bridge != zotero.addon.public_key() || self.library != announcement::library(zotero)
        {
            return Err("other_library");
        }
        if spent {
            return Err("spent");
        }
        zotero.addon.running.insert(self.id.clone());
        Ok(())
    }

    /// Nothing is written until the last object has had its turn, so a plan that ends early has
    /// nothing to roll back.
    async fn attempt(
        &self,
        zotero: &Shared,
        request: &Request,
        fault: Option<Fault>,
    ) -> Option<Value> {
        let asks = zotero.lock().addon.asks;
        let dialog = asks.then(|| zotero.lock().prompts.show(&self.id));
        let mut click = None;
        if let Some(dialog) = dialog {
            let answer = dialog.await.unwrap_or_default();
            if !answer.approved || zotero.lock().addon.pairing.is_none() {
                return Some(json!({"outcome": "denied"}));
            }
            click = answer.done;
        }
        if let Err(stale) = transaction::compare(&zotero.lock().library, &self.objects) {
            return Some(stale);
        }
        for target in 1..=self.objects.len() {
            if fault.and_then(Fault::stalls_at) == Some(target) {
                let released = transit::stall(zotero);
                drop(click.take());
                released.await.then_some(())?;
            }
            let zotero = zotero.lock();
            if target == 1 {
                zotero.reach(Moment::Saving, request);
            }
            if (Save { target, fault }).fails() {
                return Some(transaction::failure(target - 1, "database or disk is full"));
            }
            if target < self.objects.len() {
                zotero.reach(Moment::Saved, request);
            }
        }
        let zotero = &mut zotero.lock();
        let outcome = self.commit(zotero).err().unwrap_or_else(|| json!({"outcome": "committed"}));
        zotero.reach(Moment::Saved, request);
        Some(outcome)
    }

    fn commit(&self, zotero: &mut Zotero) -> Result<(), Value> {
        // The researcher may have edited during a stall.
        transaction::compare(&zotero.library, &self.objects)?;
        zotero.library = transaction::write(&zotero.library, &self.objects, zotero.now())?;
        zotero.library.plans.insert(self.id.clone(), true);
        zotero.addon.committed += 1;
        for change in &self.objects {
            zotero.memory.unloaded.remove(&change.library_id);
            if let Some(item) = change.item(&zotero.library) {
                zotero.memory.phantom_tags.remove(&item.id);
            }
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asked {
    id: String,
}

/// Asking about a plan that has not begun to write revokes it.
pub fn outcome(zotero: &mut Zotero, Asked { id }: Asked) -> Answer {
    check_id(&id)?;
    if zotero.prompts.close(&id) {
        zotero.addon.running.remove(&id);
    }
    let running = zotero.addon.running.contains(&id);
    let outcome = match zotero.library.plans.entry(id).or_default() {
        true => "committed",
        false if running => "running",
        false => "revoked",
    };
    Ok(json!({"outcome": outcome}))
}
