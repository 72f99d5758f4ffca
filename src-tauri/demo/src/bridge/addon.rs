//! The requests by which a caller recognises the add-on, pairs with it and unpairs.

use serde::Deserialize;
use serde_json::json;

use super::announcement;
use super::request::{Answer, Empty, Refusal};
use crate::library::normalise::pattern;
use crate::state::addon::Offer;
use crate::zotero::Zotero;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hello {
    nonce: String,
}

pub fn hello(zotero: &mut Zotero, Hello { nonce }: Hello) -> Answer {
    if !pattern!("^[0-9a-f]+$").is_match(&nonce) || nonce.len() > 512 {
        return Err(Refusal::bad_request("nonce must be at most 256 bytes in lower-case hex"));
    }
    let message = format!("carrel-bridge hello\n{nonce}\n{}", zotero.addon.port);
    Ok(json!({"signature": zotero.addon.sign(&message)}))
}

pub fn offer(zotero: &mut Zotero, offer: Offer) -> Answer {
    if !offer.is_well_formed() {
        return Err(Refusal::bad_request("each part of an offer must be 64 lower-case hex digits"));
    }
    zotero.addon.receive(offer);
    Ok(json!({}))
}

pub fn unpair(zotero: &mut Zotero, _: Empty) -> Answer {
    zotero.addon.pairing = None;
    announcement::publish(zotero).map_err(Refusal::failed)?;
    Ok(json!({}))
}
