//! Finds whatever names a file: a handle, an attachment, a product or one of its assets.

use std::sync::Arc;

use carrel_common::{
    Category, Error, Result, Text,
    catalog::{self, Handle},
    text,
};
use carrel_evidence::safe_file_name;
use carrel_hosts::{
    Host, Kind, Response, Wants, needs_plugin,
    plugin::{Outgoing, Plugin},
};
use carrel_model::{
    Card, Lookup, Object, Property, RENEWED_FROM, Ref, Target,
    words::{list, quote, shorten},
};
use carrel_review::Observer;
use serde_json::{Value, json};

use crate::{Files, SHA256_HEADER};

/// A file that a host offers for now.
#[derive(Clone)]
pub struct Offer {
    /// Safe as a file's name on any system.
    pub name: String,
    host: Arc<dyn Host>,
    source: Source,
}

#[derive(Clone)]
enum Source {
    /// `sha256` is empty where the host tells it only with the bytes, or not at all.
    Attachment { item: Ref, sha256: String },
    /// One that Zotero Agents issued, with what to ask for again once it has expired.
    Handle { file_id: String, owner: Option<String> },
}

impl Files {
    /// For the researcher. A file that a task came across is looked for in that task's library.
    pub async fn find_file(&self, handle: &str, task: Option<&str>) -> Result<Offer> {
        let task = task.map(|id| self.ledger.task(id)).transpose()?;
        let own = task.as_ref().and_then(|task| task.connection.as_ref());
        let connection =
            own.map_or_else(|| Ok(self.connections.active()), |id| self.connections.get(id))?;
        let linked = connection.link().await?;
        self.connections.expect_library(&linked, task.and_then(|task| task.library).as_ref())?;
        self.find_in(&linked.host, handle).await
    }

    pub(crate) async fn find_in(&self, host: &Arc<dyn Host>, handle: &str) -> Result<Offer> {
        self.recorder.flush().await;
        let known = self.ledger.handles_like(handle)?;
        let is_product = known.iter().any(|(it, _)| it.kind == Handle::Product.key());
        let (descriptor, owner) = if is_product {
            (product_file(&**host, handle, None).await?, Some(handle.to_owned()))
        } else if let Ok(item) = Lookup::parse(&json!(handle))
            && known.iter().all(|(it, _)| it.kind == Handle::File.key())
        {
            return attached_file(host, &item).await;
        } else if handle.starts_with("file-") || !known.is_empty() {
            self.recorder
                .check_handles(catalog::find("file.download")?, &json!({"fileId": handle}))?;
            let mut about = self.recorder.about_handle(handle).await?;
            about["fileId"] = handle.into();
            let owner = about[RENEWED_FROM].as_str().map(str::to_owned);
            (about, owner)
        } else {
            let (product, asset) = handle.split_once('/').unzip();
            (
                product_file(&**host, product.unwrap_or(handle), asset).await?,
                Some(handle.to_owned()),
            )
        };
        let file_id = descriptor["fileId"].as_str().ok_or_else(|| {
            no_file(
                text!("file-zotero-offers-no-file", handle = shorten(handle)),
                text!("file-check-zotero"),
            )
        })?;
        Ok(Offer {
            name: safe_file_name(descriptor["displayName"].as_str().unwrap_or(file_id)),
            host: host.clone(),
            source: Source::Handle { file_id: file_id.to_owned(), owner },
        })
    }

    /// The host's answer, once it is known to be the file. Handles end after 30 minutes, and with Zotero.
    pub(crate) async fn open_file(&self, offer: &Offer) -> Result<Response> {
        let is_spent = |error: &Error| {
            offer.host.plugin().is_none()
                || matches!(
                    &*error.code,
                    "file_not_found" | "file_handle_expired" | "file_unavailable"
                )
        };
        match (open(offer).await, &offer.source) {
            (Err(error), Source::Handle { owner: Some(owner), .. }) if is_spent(&error) => {
                open(&self.find_in(&offer.host, owner).await?).await
            }
            (opened, _) => opened,
        }
    }
}

async fn open(offer: &Offer) -> Result<Response> {
    let mut response = match &offer.source {
        Source::Attachment { item, .. } => offer.host.file(item).await?,
        Source::Handle { file_id, .. } => {
            let request = catalog::find("file.download")?.request(&json!({"fileId": file_id}))?;
            offer.host.plugin().ok_or_else(needs_plugin)?.open(&Outgoing::get(request.path)).await?
        }
    };
    if response.status() == 200 {
        if let Source::Attachment { sha256, .. } = &offer.source
            && let Ok(digest) = format!("sha256:{sha256}").parse()
            && !sha256.is_empty()
        {
            response.headers_mut().entry(SHA256_HEADER).or_insert(digest);
        }
        return Ok(response);
    }
    let mut error = match Plugin::reply(response).await?.result() {
        Err(error) if error.code != "not_a_bridge" => error,
        _ => no_file(text!("file-zotero-answered-without-file"), Text::default()),
    };
    if error.code == "file_unavailable" {
        error.hint = text!("file-check-zotero-file-computer");
    }
    Err(error)
}

/// The file of an attachment, or the only file of an item.
async fn attached_file(host: &Arc<dyn Host>, lookup: &Lookup) -> Result<Offer> {
    let reference = match lookup.as_ref().filter(|_| lookup.id().is_none()) {
        Some(known) => known,
        None => host.identify(Kind::Item, lookup).await?,
    };
    let (mut wants, target) = (Wants::default(), Target::from(&reference));
    wants.of(&reference).with(Property::File);
    let read = host.read(&wants).await?;
    let title = shorten(&Card::title_of(read.object(&target)?));
    let mut all = read.family(&target, Object::is_attachment);
    // A missing file and a web link have no size.
    all.retain(|it| it.facts.get("file").is_some_and(|file| file["size"].is_u64()));
    match all.as_slice() {
        [only] => {
            let (item, sha256) = (
                reference.sibling(only.target.key()),
                only.get(&Property::File).as_str().to_owned(),
            );
            Ok(Offer {
                name: safe_file_name(name_of(only)),
                host: host.clone(),
                source: Source::Attachment { item, sha256 },
            })
        }
        [] => Err(no_file(
            text!("file-no-file-zotero-computer", title),
            text!("file-may-web-link-not"),
        )),
        several => {
            let named = several.iter().map(|it| {
                format!("{} ({})", reference.sibling(it.target.key()), quote(name_of(it))).into()
            });
            let message =
                text!("file-several", title, attachments = list(&named.collect::<Vec<_>>()));
            Err(Error::invalid("ambiguous_reference", message, text!("file-name-one-attachments")))
        }
    }
}

fn name_of(attachment: &Object) -> &str {
    let listed =
        attachment.facts.get("file").and_then(|file| file["name"].as_str()).unwrap_or_default();
    // A linked file has a path in place of a name.
    let linked = attachment.field("path").rsplit(['/', '\\', ':']).next().unwrap_or_default();
    let names = [listed, attachment.field("filename"), linked, &attachment.title];
    names.into_iter().find(|name| !name.is_empty()).unwrap_or(attachment.target.key())
}

/// One asset, or a zip of them all. Only a remote caller gets a handle: for others the host writes files.
async fn product_file(host: &dyn Host, product: &str, asset: Option<&str>) -> Result<Value> {
    let Some(plugin) = host.plugin() else {
        return Err(no_file(
            text!("file-product-needs-plugin", handle = shorten(product)),
            text!("file-give-attachment-key"),
        ));
    };
    if !catalog::find("workflow_products.export")?.is_in(plugin.link().await?.dialect) {
        let message = text!("file-no-fileid-attachment-zotero", handle = shorten(product));
        return Err(no_file(message, text!("file-use-fileid-key-library")));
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
    Ok(plugin.fetch(&request).await?.data()?.pointer(place).cloned().unwrap_or_default())
}

fn no_file(message: Text, hint: Text) -> Error {
    Error::new(Category::Download, "file_unavailable", message, hint)
}
