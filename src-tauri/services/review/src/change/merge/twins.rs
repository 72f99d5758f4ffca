//! Attachments that the keeper has already, of which a merge leaves one.

use std::{collections::HashMap, sync::Arc};

use carrel_common::Result;
use carrel_hosts::Wants;
use carrel_model::{Object, Property, Target};

use crate::job::Job;

pub type Digests = HashMap<Target, String>;

/// Only PDFs of one size can be the same, so only those are read.
pub async fn digests(job: &Job, items: &[Target]) -> Result<Digests> {
    let mut by_size = HashMap::<u64, Vec<&Target>>::new();
    for file in items.iter().flat_map(|item| job.now.children(item)) {
        let size = file.facts.get("file").and_then(|it| it["size"].as_u64());
        if let Some(size) = size.filter(|_| file.field("contentType") == "application/pdf") {
            by_size.entry(size).or_default().push(&file.target);
        }
    }
    let mut wants = Wants::default();
    for file in by_size.into_values().filter(|files| files.len() > 1).flatten() {
        wants.of(file.clone()).with(Property::File);
    }
    if wants.is_empty() {
        return Ok(Digests::new());
    }
    let read = job.host.read(&wants).await?;
    let files = read.objects().filter(|it| it.get(&Property::File).is_present());
    Ok(files.map(|it| (it.target.clone(), it.get(&Property::File).as_str().to_owned())).collect())
}

/// The keeper's PDF with the same bytes, or its link with the same address and title. There is none
/// where something of `child` could not move over: its note, or another person's annotation.
pub fn find(job: &Job, keeper: &Target, child: &Object, digests: &Digests) -> Option<Arc<Object>> {
    let is_bound = child.get(&Property::Note).is_present()
        || job.now.children(&child.target).any(|annotation| annotation.locked);
    if !child.is_attachment() || child.is_trashed() || is_bound {
        return None;
    }
    let is_linked = |it: &Object| it.field("linkMode") == "linked_file";
    let is_twin = |own: &&Arc<Object>| match digests.get(&child.target) {
        Some(digest) => {
            digests.get(&own.target) == Some(digest) && is_linked(own) == is_linked(child)
        }
        None => {
            child.field("linkMode") == "linked_url"
                && ["linkMode", "url", "title"].iter().all(|it| own.field(it) == child.field(it))
        }
    };
    job.now.children(keeper).filter(|it| !it.is_trashed()).find(is_twin).cloned()
}
