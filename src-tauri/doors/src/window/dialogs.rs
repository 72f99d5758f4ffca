//! The commands that need the desktop: a path from a dialog, or a link. `None` means cancelled.

use carrel_bundles::SavedBundle;
use carrel_common::{Error, Result, text};
use carrel_connections::PickedProfile;
use carrel_desk::Desk;
use carrel_files::SavedFile;
use carrel_hosts::Kind;
use carrel_model::{Lookup, USER_LIBRARY};
use serde_json::json;

use super::shell::Shell;

const ADDON_FILE: &str = "carrel-bridge.xpi";

pub async fn download(
    desk: &Desk,
    shell: &impl Shell,
    handle: &str,
    task: Option<&str>,
) -> Result<Option<SavedFile>> {
    let offer = desk.files.find_file(handle, task).await?;
    let Some(path) = shell.save_file(text!("file-save-file"), &offer.name).await else {
        return Ok(None);
    };
    let _noted = desk.note_saving(&path);
    desk.files.save_file(handle, &offer, path).await
}

/// Any file is offered, since a zip may have been saved without its ending.
pub async fn pick_bundle(desk: &Desk, shell: &impl Shell) -> Result<()> {
    if let Some(path) = shell.pick_file(text!("evidence-open-evidence"), &[]).await {
        desk.bundles.open_bundle(path);
    }
    Ok(())
}

pub async fn save_bundle(
    desk: &Desk,
    shell: &impl Shell,
    id: &str,
    sign: bool,
) -> Result<Option<SavedBundle>> {
    let name = desk.bundles.zip_name(id)?;
    let Some(path) = shell.save_file(text!("evidence-save-evidence"), &name).await else {
        return Ok(None);
    };
    let _noted = desk.note_saving(&path);
    desk.bundles.save_bundle(id, path, sign).await.map(Some)
}

/// Nothing is saved, or sent anywhere, until the researcher saves the form.
pub async fn pick_profile(desk: &Desk, shell: &impl Shell) -> Result<Option<PickedProfile>> {
    desk.connections.expect_real()?;
    let path = shell.pick_file(text!("connection-choose-host-bridge-profile"), &["json"]).await;
    path.map(|path| desk.connections.pick_profile(&path)).transpose()
}

pub async fn save_addon(desk: &Desk, shell: &impl Shell) -> Result<Option<String>> {
    let Some(path) = shell.save_file(text!("connections-save-carrel-bridge"), ADDON_FILE).await
    else {
        return Ok(None);
    };
    let _noted = desk.note_saving(&path);
    Ok(Some(desk.connections.save_addon(&path)?.display().to_string()))
}

/// Through the Bridge where the host can navigate, and else by Zotero's own link.
pub async fn show_in_zotero(desk: &Desk, shell: &impl Shell, item: &str) -> Result<()> {
    let item = Lookup::parse(&json!(item))?
        .as_ref()
        .ok_or_else(|| Error::internal("an item has no key"))?;
    if desk.demo {
        return Err(Error::invalid(
            "demo_only",
            text!("host-demo-library-no-zotero"),
            text!("connection-run-carrel-open-your"),
        ));
    }
    let host = desk.connections.active().link().await?.host;
    match (host.show(Kind::Item, std::slice::from_ref(&item)).await?, item.library_id) {
        (true, _) => Ok(()),
        (false, USER_LIBRARY) => {
            shell.open_link(&format!("zotero://select/library/items/{}", item.key))
        }
        (false, library) => {
            shell.open_link(&format!("zotero://select/items/{library}_{}", item.key))
        }
    }
}
