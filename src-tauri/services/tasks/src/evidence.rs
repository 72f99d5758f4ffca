//! A finished task's bundle. It holds what Carrel observed, not what the agent says.

use std::{fs, path::PathBuf, sync::Arc};

use carrel_common::{Error, Result, api::ProposalState, catalog::Handle};
use carrel_evidence::{
    BundleOperation, BundleSubject, BundleWorkflow, BundleWriteback, BundleWritebackState, Content,
    Draft, DraftArtifact, mask_local_paths, write_bundle,
};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{
    Record, SUBMIT, Task,
    observe::{FROM, PREPARE},
    story,
};
use crate::{
    Desk,
    bridge::Lookup,
    evidence::Disclosure,
    ids,
    review::{Proposal, Row, Slot},
};

/// Reads are split over files of about this size.
const READS_FILE_BYTES: usize = 8 << 20;

impl Desk {
    pub(crate) fn evidence_folder(&self, task: &str) -> PathBuf {
        self.world.home.evidence_dir().join(task)
    }

    pub(super) fn evidence_file(&self, task: &str) -> String {
        self.evidence_folder(task).join("evidence.json").display().to_string()
    }

    /// Answers the digest of the bundle's `SHA256SUMS`, which covers all of it.
    pub(super) fn write_evidence(&self, task: Task) -> Result<String> {
        let record = self.record_of(task)?;
        let folder = self.evidence_folder(&record.task.id);
        let draft = describe(&record, self.documents(&record)?);
        // A crash between writing the bundle and ending the task leaves one that was never announced.
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(|cause| Error::file("replace", &folder, &cause))?;
        }
        write_bundle(&folder, draft)?;
        let sums = folder.join("SHA256SUMS");
        Ok(ids::digest(&fs::read(&sums).map_err(|cause| Error::file("read", &sums, &cause))?))
    }

    fn documents(&self, whole: &Record) -> Result<Vec<DraftArtifact>> {
        let (Record { task, files, proposals, runs, .. }, handles) = (whole, whole.typed_handles());
        let mut overview = json!({
            "schema": "carrel.task.v1", "id": task.id, "request": task.request, "agent": task.agent, "journey": task.journey,
            "status": task.status, "summary": task.summary, "startedAt": task.started_at, "finishedAt": task.finished_at,
            "handles": handles, "files": files, "diagnostics": task.diagnostics,
        });
        let mut artifacts = self.read_artifacts(task)?;
        for proposal in proposals {
            artifacts.push(document(
                &format!("proposals/{}.json", proposal.head.id),
                "proposal",
                &self.proposal_record(proposal)?,
            ));
        }
        for run in runs {
            let mut record = json!(run.report);
            let changes = record["changes"].take();
            record = masked(record);
            (record["at"], record["changes"]) = (json!(run.moved_at), changes);
            artifacts.push(document(&format!("runs/{}.json", run.report.proposal), "run", &record));
        }
        overview["discloses"] = json!(Disclosure::of(&artifacts));
        artifacts.insert(0, document("task.json", "task", &masked(overview)));
        Ok(artifacts)
    }

    fn read_artifacts(&self, task: &Task) -> Result<Vec<DraftArtifact>> {
        let (mut files, mut size) = (Vec::<Vec<Value>>::new(), usize::MAX);
        self.ledger.each_fact(&task.id, |fact, content| {
            let mut read = json!(fact);
            for (name, value) in content.as_ref().and_then(Value::as_object).into_iter().flatten() {
                read[name] = value.clone();
            }
            if size > READS_FILE_BYTES {
                files.push(Vec::new());
                size = 0;
            }
            size += read.to_string().len();
            files.last_mut().into_iter().for_each(|file| file.push(masked(read.take())));
        })?;
        Ok(files
            .into_iter()
            .zip(1..)
            .map(|(reads, number)| {
                document(&format!("reads/{number:03}.json"), "reads", &reads.into())
            })
            .collect())
    }

    /// The diff, the researcher's edits and decision, the host's answers and the read-back.
    fn proposal_record(&self, proposal: &Proposal) -> Result<Value> {
        let mut record = json!(self.report(proposal)?);
        // Rows are the library's own values, which a path-like text must not alter.
        let rows = record["rows"].take();
        record["hostAnswers"] = self
            .ledger
            .answers(&proposal.head.id)?
            .into_iter()
            .map(|(at, answer)| json!({"at": at, "answer": answer}))
            .collect();
        if let Some(Slot::Action { action }) = proposal.rows.first().map(|row| &row.slot) {
            record["shown"] = json!(action.facts);
        }
        record = masked(record);
        record["rows"] = rows;
        for row in record["rows"].as_array_mut().into_iter().flatten() {
            // The host's own words, which can name a file.
            if let Some(problem) = row.get_mut("problem") {
                *problem = masked(problem.take());
            }
        }
        Ok(record)
    }
}

fn describe(record: &Record, artifacts: Vec<DraftArtifact>) -> Draft {
    let Record { task, facts, proposals, runs, .. } = record;
    let reference = |item: &String| Lookup::parse(&json!(item)).ok()?.as_ref();
    let written = |proposal: &Arc<Proposal>| -> Vec<_> {
        proposal
            .rows
            .iter()
            .filter(|row| row.written())
            .filter_map(|row| row.created.clone().or(proposal.card(row).item.clone()))
            .collect()
    };
    let changed =
        runs.iter().flat_map(|run| &run.report.changes).filter_map(|it| reference(&it.item));
    let targets: IndexSet<_> = proposals.iter().flat_map(written).chain(changed).collect();
    let read = facts.iter().filter_map(|fact| reference(fact.item.as_ref()?));
    let subjects: IndexSet<_> = proposals
        .iter()
        .flat_map(|proposal| proposal.cards.iter().filter_map(|card| card.item.clone()))
        .chain(read)
        .chain(targets.iter().cloned())
        .collect();
    Draft {
        created_at: task.finished_at.unwrap_or(task.started_at),
        operation: BundleOperation {
            kind: task.journey.clone().unwrap_or("task".into()),
            command: vec!["carrel".into(), "task".into(), "start".into(), task.request.clone()],
        },
        subjects: subjects
            .iter()
            .map(|item| BundleSubject { kind: "zotero-item".into(), reference: json!(item) })
            .collect(),
        workflow: workflow(record),
        writeback: BundleWriteback {
            state: writeback(record),
            targets: (!targets.is_empty())
                .then(|| targets.iter().map(|item| json!(item)).collect()),
        },
        artifacts,
        report: story::tell(record),
    }
}

/// The format names one run, so it is the last.
fn workflow(record: &Record) -> Option<BundleWorkflow> {
    let all = |kind: Handle| -> Vec<_> {
        match record.runs.last() {
            Some(run) => run.ids(kind),
            None => record
                .handles_of(kind)
                .filter(|(_, about)| about[FROM] == PREPARE)
                .map(|(id, _)| id.to_owned())
                .collect(),
        }
    };
    let (agent_request_ids, skill_run_ids) = (all(Handle::AgentRequest), all(Handle::SkillRun));
    match all(Handle::AgentRun).pop() {
        Some(agent_run_id) if !agent_request_ids.is_empty() => {
            Some(BundleWorkflow::AgentOwned { agent_run_id, agent_request_ids })
        }
        _ => Some(BundleWorkflow::HostOwned {
            workflow_run_id: all(Handle::WorkflowRun).into_iter().next()?,
            skill_run_ids: Some(skill_run_ids).filter(|ids| !ids.is_empty()),
        }),
    }
}

fn document(name: &str, role: &str, content: &Value) -> DraftArtifact {
    DraftArtifact {
        name: name.into(),
        role: role.into(),
        media_type: "application/json".into(),
        content: Content::Bytes(format!("{content:#}\n").into_bytes()),
    }
}

/// Hosts put paths of the researcher's machine into answers, and agents into requests.
fn masked(value: Value) -> Value {
    match value {
        Value::String(text) => mask_local_paths(&text).into(),
        Value::Array(all) => all.into_iter().map(masked).collect(),
        Value::Object(all) => all.into_iter().map(|(name, value)| (name, masked(value))).collect(),
        other => other,
    }
}

/// The format has no state for a job that was written in part, and upstream counts that as failed.
fn writeback(record: &Record) -> BundleWritebackState {
    let proposals = &record.proposals;
    let any = |test: &dyn Fn(&Proposal) -> bool| proposals.iter().any(|proposal| test(proposal));
    // Zotero's taking a submit shows nothing of what the run wrote.
    let was_written = |row: &Arc<Row>| match &row.slot {
        Slot::Action { action } if action.name() == SUBMIT => {
            record.runs.iter().any(|run| !run.report.changes.is_empty())
        }
        _ => row.is_done(),
    };
    if any(&|proposal| proposal.head.state.is_open()) {
        BundleWritebackState::PendingApproval
    } else if !record.unproven_runs().is_empty() {
        BundleWritebackState::Failed
    } else if super::proof::unproven_writes(proposals).is_empty()
        && any(&|proposal| proposal.rows.iter().any(was_written))
    {
        BundleWritebackState::Applied
    } else if any(&|proposal| {
        matches!(proposal.head.state, ProposalState::Partial | ProposalState::Failed)
    }) {
        BundleWritebackState::Failed
    } else if any(&|proposal| proposal.head.state == ProposalState::Rejected) {
        BundleWritebackState::Denied
    } else {
        BundleWritebackState::NotRequested
    }
}
