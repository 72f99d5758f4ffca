//! Takes out of a task's bundle the ends of Zotero's token, which releases before 0.3.0 could record.

use std::{fs, path::Path};

use carrel_common::{Error, Result, files::staging_prefix, text};
use carrel_evidence::{Artifacts, Content, Draft, DraftArtifact, ReportLanguage, write_bundle};
use carrel_model::{Task, ids};
use serde_json::Value;

use crate::{Bundles, account::Account, tokens::without_tokens};

const MENDED: &str = "evidence_mended";

impl Bundles {
    /// Once for a ledger. A bundle that this misses is mended before it is exported.
    pub(crate) fn mend_all(&self) {
        let mend = || {
            if self.ledger.setting(MENDED)?.is_some() {
                return Ok(());
            }
            let finished = self.ledger.tasks()?.into_iter().filter(|it| it.bundle_sha256.is_some());
            let outcomes: Vec<_> = finished.map(|task| self.mend(&task.id)).collect();
            outcomes.into_iter().collect::<Result<()>>().and_then(|()| self.ledger.set(MENDED, "1"))
        };
        if let Err(error) = mend() {
            tracing::warn!(%error, "an earlier bundle could not be checked for tokens");
        }
    }

    /// Leaves a bundle alone that has nothing to take out, or that is no longer as Carrel wrote it.
    pub(crate) fn mend(&self, id: &str) -> Result<()> {
        let _one_at_a_time = self.mending.lock();
        let (task, folder) = (self.finished_task(id)?, Self::folder(&self.home, id));
        if !self.is_as_written(&task) || !is_by_earlier_release(&folder) {
            return Ok(());
        }
        let (stored, found) = Artifacts::inspected(&folder, &[], &|_| {})?;
        if found.verdict.is_changed() {
            return Ok(());
        }
        let description = found.description;
        let (mut artifacts, mut mended) = (Vec::new(), false);
        for artifact in description.artifacts {
            let bytes = stored.read(&artifact.path, u64::MAX)?.bytes;
            let content =
                Content::Bytes(cleaned(&bytes).inspect(|_| mended = true).unwrap_or(bytes));
            artifacts.push(DraftArtifact {
                name: artifact.path,
                role: artifact.role,
                media_type: artifact.media_type,
                content,
            });
        }
        if !mended {
            return Ok(());
        }
        let language = ReportLanguage::default();
        let draft = Draft {
            created_at: task.finished_at.unwrap_or(task.started_at),
            operation: description.operation,
            subjects: description.subjects,
            workflow: description.workflow,
            writeback: description.writeback,
            report: Account::of(&artifacts, &language).story(),
            language,
            artifacts,
        };
        // What a crash leaves under these names is swept away at the next start.
        let [new, old] = ["new", "old"]
            .map(|it| folder.with_file_name(format!("{}{it}-{id}", staging_prefix())));
        write_bundle(&new, draft)?;
        let unusable = |cause| Error::file("replace", &folder, &cause);
        let bundle_sha256 = Some(ids::digest(&fs::read(new.join("SHA256SUMS")).map_err(unusable)?));
        fs::rename(&folder, &old).and_then(|()| fs::rename(&new, &folder)).map_err(unusable)?;
        if let Err(error) = self.ledger.save_task(&Task { bundle_sha256, ..task }) {
            fs::rename(&folder, &new).and_then(|()| fs::rename(&old, &folder)).map_err(unusable)?;
            return Err(error);
        }
        fs::remove_dir_all(&old).map_err(unusable)
    }
}

fn is_by_earlier_release(folder: &Path) -> bool {
    let description: Result<Value> = text::read_json(&folder.join("evidence.json"));
    description
        .is_ok_and(|it| ["0.1.0", "0.2.0"].iter().any(|old| it["producer"]["cliVersion"] == *old))
}

/// The document without the token's ends, if it has them.
fn cleaned(bytes: &[u8]) -> Option<Vec<u8>> {
    if !String::from_utf8_lossy(bytes).contains("okenMasked") {
        return None;
    }
    let document: Value = text::parse_json(bytes).ok()?;
    let clean = without_tokens(document.clone(), &[]);
    (clean != document).then(|| format!("{clean:#}\n").into_bytes())
}
