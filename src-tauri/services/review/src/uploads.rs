//! The copies of uploads and of agents' results that Carrel keeps, since a review can take long.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use bytes::Bytes;
use carrel_common::{Error, Result, catalog::Dialect, files, text};
use carrel_model::{Caller, Edit, Upload, ids, words::shorten};
use serde_json::{Value, json};

use crate::service::Review;

const KEPT_UNUSED: Duration = Duration::from_secs(7 * 24 * 3600);

impl Review {
    /// Keeps a copy, and passes it to a plugin that takes uploads, whose workflows may want it too.
    /// Answers a result in that plugin's shape.
    pub async fn take_upload(
        &self,
        caller: &Caller,
        name: String,
        content_type: String,
        body: Bytes,
    ) -> Result<(Upload, Value)> {
        let upload =
            Upload { name, content_type, size: body.len() as u64, sha256: ids::digest(&body) };
        let host = self.connections.get(&caller.connection)?.link().await?.host;
        let keeps_alone =
            host.about().has_bridge && host.about().dialect.is_none_or(|it| it == Dialect::V1Early);
        let (file_id, result) = match host.plugin().filter(|_| !keeps_alone) {
            Some(plugin) => plugin.upload(&upload, body.clone()).await?,
            None => {
                let (id, digest) = (ids::new("file"), format!("sha256:{}", upload.sha256));
                let file = json!({"fileId": id, "sourceKind": "bridge-upload", "displayName": upload.name, "contentType": upload.content_type, "size": upload.size, "sha256": digest});
                (id, json!({"file": file}))
            }
        };
        files::write_atomic(&self.home.uploads_dir().join(&upload.sha256), &body)?;
        self.ledger.add_upload(&file_id, &upload)?;
        Ok((upload, result))
    }

    pub(crate) fn upload(&self, file_id: &str) -> Result<Upload> {
        let kept = self
            .ledger
            .upload(file_id)?
            .filter(|it| self.home.uploads_dir().join(&it.sha256).exists());
        kept.ok_or_else(|| {
            let message = text!("apply-not-file-uploaded-through", id = shorten(file_id));
            Error::invalid("upload_not_found", message, text!("apply-run-carrel-upload-path"))
        })
    }

    /// Removes the copies that are a week old and that no open proposal needs.
    pub fn prune_copies(&self) -> Result<()> {
        let uploads = old_in(&self.home.uploads_dir()).filter(|path| path.is_file());
        let old: Vec<_> = uploads.chain(old_in(&self.home.results_dir())).collect();
        // Most starts end here, without loading any proposal.
        if old.is_empty() {
            return Ok(());
        }
        // Each copy is named by a digest of its contents, which the row that needs it mentions.
        let mut needed = String::new();
        for head in self.ledger.open_proposals()? {
            for row in &self.ledger.proposal(&head.id)?.rows {
                match &row.edit {
                    Edit::Create(draft) => {
                        needed.extend(draft.file.iter().map(|it| it.sha256.as_str()))
                    }
                    Edit::Operation(request) => needed += &request.identity().to_string(),
                    Edit::Set { .. } | Edit::Ingest { .. } => {}
                }
            }
        }
        for path in old {
            let digest = path.file_name().unwrap_or_default().to_string_lossy();
            if !needed.contains(&*digest) {
                self.ledger.remove_uploads(&digest)?;
                let removed =
                    if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                removed.map_err(|cause| Error::file("remove", &path, &cause))?;
            }
        }
        Ok(())
    }
}

fn old_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let age = |copy: &fs::DirEntry| copy.metadata().ok()?.modified().ok()?.elapsed().ok();
    let copies = fs::read_dir(folder).into_iter().flatten().flatten();
    copies.filter(move |copy| age(copy) > Some(KEPT_UNUSED)).map(|copy| copy.path())
}
