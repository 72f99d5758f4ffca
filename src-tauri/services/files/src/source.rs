//! Finds the host's handle for whatever names a file: a handle, an attachment, a product or one of its assets.

use carrel_common::{
    Category, Error, Result,
    catalog::{self, Handle},
};
use carrel_evidence::safe_file_name;
use reqwest::Response;
use serde_json::{Value, json};

use crate::{
    Desk,
    bridge::{Bridge, Lookup, Outgoing},
    tasks::RENEWED_FROM,
    words::{list, quote},
};

/// A file that the host offers for now.
#[derive(Debug, Clone)]
pub struct Offer {
    file_id: String,
    /// Safe as a file's name on any system.
    pub name: String,
    /// What to ask for again once the handle has expired.
    owner: Option<String>,
}

impl Offer {
    fn of(descriptor: &Value, owner: Option<&str>) -> Option<Self> {
        let file_id = descriptor["fileId"].as_str()?;
        Some(Self {
            name: safe_file_name(descriptor["displayName"].as_str().unwrap_or(file_id)),
            file_id: file_id.to_owned(),
            owner: owner.map(str::to_owned),
        })
    }
}

impl Desk {
    pub(crate) async fn find_file(&self, handle: &str) -> Result<Offer> {
        self.recorder.flush().await;
        let bridge = &self.connections.active().bridge;
        let known = self.ledger.handles_like(handle)?;
        let is_known_as = |kind: Handle| known.iter().any(|(it, _)| it.kind == kind.key());
        let (descriptor, owner) = if is_known_as(Handle::Product) {
            (product_file(bridge, handle, None).await?, Some(handle.to_owned()))
        } else if handle.starts_with("file-") || !known.is_empty() {
            self.check_handles(catalog::find("file.download")?, &json!({"fileId": handle}))?;
            let mut about = self.about_handle(handle)?;
            about["fileId"] = handle.into();
            let owner = about[RENEWED_FROM].as_str().map(str::to_owned);
            (about, owner)
        } else if let Ok(item) = Lookup::parse(&json!(handle)) {
            (attached_file(bridge, &item).await?, Some(handle.to_owned()))
        } else {
            let (product, asset) = handle.split_once('/').unzip();
            (product_file(bridge, product.unwrap_or(handle), asset).await?, Some(handle.to_owned()))
        };
        Offer::of(&descriptor, owner.as_deref()).ok_or_else(|| {
            no_file(format!("Zotero offers no file for {}.", quote(handle)), "Check it in Zotero.")
        })
    }

    /// The host's answer, once it is known to be the file. Handles end after 30 minutes, and with Zotero.
    pub(crate) async fn open_file(&self, offer: &Offer) -> Result<Response> {
        let bridge = &self.connections.active().bridge;
        let is_spent = |error: &Error| {
            matches!(&*error.code, "file_not_found" | "file_handle_expired" | "file_unavailable")
        };
        match (open(bridge, offer).await, &offer.owner) {
            (Err(error), Some(owner)) if is_spent(&error) => {
                open(bridge, &self.find_file(owner).await?).await
            }
            (opened, _) => opened,
        }
    }
}

async fn open(bridge: &Bridge, offer: &Offer) -> Result<Response> {
    let request = catalog::find("file.download")?.request(&json!({"fileId": offer.file_id}))?;
    let response = bridge.open(&Outgoing::get(request.path)).await?;
    if response.status() == 200 {
        return Ok(response);
    }
    let mut error = match Bridge::reply(response).await?.result() {
        Ok(_) => no_file("Zotero answered without the file.".into(), "Try again."),
        Err(error) => error,
    };
    if error.code == "file_unavailable" {
        error.hint = "Check in Zotero that the file is on this computer.".into();
    }
    Err(error)
}

/// The file of an attachment, or the only file of an item.
async fn attached_file(bridge: &Bridge, lookup: &Lookup) -> Result<Value> {
    let item = bridge.item(lookup).await?;
    let is_attachment = item.item_type == "attachment";
    let holder = item.parent().filter(|_| is_attachment).unwrap_or(item.reference.clone());
    let mut all = bridge.attachments_of(&holder).await?;
    // A missing file and a web link are listed as downloadable too, but have no size.
    all.retain(|it| it.file["size"].is_u64() && (!is_attachment || it.reference == item.reference));
    match all.as_slice() {
        [only] => Ok(only.file.clone()),
        [] => Err(no_file(
            format!("{} has no file on Zotero’s computer.", quote(&item.title)),
            "It may be a web link, or not synced yet. Open it once in Zotero.",
        )),
        several => {
            let named = several.iter().map(|it| {
                format!(
                    "{} ({})",
                    it.reference,
                    quote(it.file["displayName"].as_str().unwrap_or(""))
                )
            });
            let message =
                format!("{} has {}.", quote(&item.title), list(&named.collect::<Vec<_>>()));
            Err(Error::invalid("ambiguous_reference", message, "Name one of the attachments."))
        }
    }
}

/// One asset, or a zip of them all. Only a remote caller gets a handle: for others the host writes files.
async fn product_file(bridge: &Bridge, product: &str, asset: Option<&str>) -> Result<Value> {
    if !catalog::find("workflow_products.export")?.is_in(bridge.link().await?.dialect) {
        return Err(no_file(
            format!(
                "{} is no fileId or attachment, and this Zotero keeps no products.",
                quote(product)
            ),
            "Use a fileId or a key from library.get_item_attachments.",
        ));
    }
    let (capability, input, place) = match asset {
        Some(asset) => (
            "workflow_products.read_asset",
            json!({"productId": product, "assetId": asset}),
            "/file",
        ),
        None => ("workflow_products.export", json!({"productId": product}), "/delivery/bundle"),
    };
    let request =
        Outgoing::call(capability, &input).with_header("x-zotero-bridge-connection-mode", "remote");
    Ok(bridge.fetch(&request).await?.data()?.pointer(place).cloned().unwrap_or_default())
}

fn no_file(message: String, hint: &str) -> Error {
    Error::new(Category::Download, "file_unavailable", message, hint)
}
