//! A finished task's bundle. It holds what Carrel observed, not what the agent says.

use std::{fs, sync::Arc};

use carrel_bundles::{Account, Bundles, put_words, without_tokens};
use carrel_common::{
    Error, Result, Secret,
    api::ProposalState,
    catalog::{Handle, Role},
};
use carrel_evidence::{
    BundleOperation, BundleSubject, BundleWorkflow, BundleWriteback, BundleWritebackState, Content,
    Draft, DraftArtifact, Report, ReportLanguage, mask_local_paths, write_bundle,
};
use carrel_model::{Dates, Group, Lookup, Property, Proposal, Row, Target, Task, ids, schema};
use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::{
    Tasks,
    handles::{made_by, role_of},
    proof::{role_in, unproven_runs, unproven_writes},
    record::Record,
    runs::ids_of,
};

/// Reads are split over files of about this size. The window shows the first ones from the first file.
const READS_FILE_BYTES: usize = 1 << 20;

impl Tasks {
    /// Answers the digest of the bundle's `SHA256SUMS`, which covers all of it.
    pub(crate) fn write_evidence(&self, task: Task) -> Result<String> {
        let record = self.record_of(task)?;
        let folder = Bundles::folder(&self.home, &record.task.id);
        let language = self.language.lock().clone()();
        let draft = describe(&record, self.documents(&record, &language)?, language);
        // A crash between writing the bundle and ending the task leaves one that was never announced.
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(|cause| Error::file("replace", &folder, &cause))?;
        }
        write_bundle(&folder, draft)?;
        let sums = folder.join("SHA256SUMS");
        Ok(ids::digest(&fs::read(&sums).map_err(|cause| Error::file("read", &sums, &cause))?))
    }

    /// With their story.
    fn documents(
        &self,
        whole: &Record,
        language: &ReportLanguage,
    ) -> Result<(Vec<DraftArtifact>, Report)> {
        let (Record { task, files, proposals, runs, .. }, handles) = (whole, whole.typed_handles());
        let tokens = self.recorder.tokens();
        let document =
            |name: &str, role: &str, content: Value| document(name, role, content, &tokens);
        let mut overview = json!({
            "schema": "carrel.task.v1", "id": task.id, "request": task.request, "agent": task.agent, "journey": task.journey,
            "status": task.status, "summary": task.summary, "startedAt": task.started_at, "finishedAt": task.finished_at,
            "handles": handles, "files": files, "diagnostics": task.diagnostics, "doneBefore": whole.done_before(),
        });
        let mut artifacts = self.read_artifacts(task, &tokens)?;
        for proposal in proposals {
            artifacts.push(document(
                &format!("proposals/{}.json", proposal.head.id),
                "proposal",
                self.proposal_record(proposal)?,
            ));
        }
        for run in runs {
            let mut record = json!(run.report);
            let changes = record["changes"].take();
            put_words(&mut record, "title", &run.report.title);
            record = masked(record);
            (record["at"], record["changes"]) = (json!(run.moved_at), changes);
            artifacts.push(document(&format!("runs/{}.json", run.report.proposal), "run", record));
        }
        let mut account = Account::of(&artifacts, language);
        overview["discloses"] = json!(account.disclosure());
        artifacts.insert(0, document("task.json", "task", masked(overview)));
        account.add(&artifacts[..1]);
        Ok((artifacts, account.story()))
    }

    fn read_artifacts(&self, task: &Task, tokens: &[Secret]) -> Result<Vec<DraftArtifact>> {
        let (mut files, mut size) = (Vec::<Vec<Value>>::new(), usize::MAX);
        self.ledger.each_fact(&task.id, |fact, content| {
            let mut read = json!(fact);
            // An earlier release kept some answers that are no evidence.
            let content = content.filter(|_| role_of(&fact.operation).is_evidence());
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
                document(&format!("reads/{number:03}.json"), "reads", reads.into(), tokens)
            })
            .collect())
    }

    /// The diff, the researcher's edits and decision, the host's answers and the read-back.
    fn proposal_record(&self, proposal: &Proposal) -> Result<Value> {
        let mut record = json!(self.review.report(proposal, true)?);
        // Rows are the library's own values, which a path-like text must not alter.
        let rows = record["rows"].take();
        record["hostAnswers"] = self
            .ledger
            .answers(&proposal.head.id)?
            .into_iter()
            .map(|(at, answer)| json!({"at": at, "answer": answer}))
            .collect();
        if let Some(request) = proposal.rows.first().and_then(|row| row.edit.request()) {
            record["shown"] = json!(request.facts);
        }
        put_words(&mut record, "title", &proposal.head.title);
        record = masked(record);
        record["rows"] = rows;
        if !proposal.groups.is_empty() {
            record["groups"] = proposal.groups.iter().map(group_record).collect();
        }
        for (row, own) in record["rows"].as_array_mut().into_iter().flatten().zip(&proposal.rows) {
            add_context(row, proposal, own);
            // The host's own words, which can name a file.
            if let Some(problem) = row.get_mut("problem") {
                *problem = masked(problem.take());
            }
        }
        Ok(record)
    }
}

fn group_record(group: &Group) -> Value {
    let mut record = json!({"copies": group.numbered});
    put_words(&mut record, "title", &group.title);
    record
}

/// What a reader needs beyond the row that the agent was told of.
fn add_context(record: &mut Value, proposal: &Proposal, row: &Row) {
    let card = proposal.card(row);
    if !card.byline.is_empty() && row.edit.request().is_none() {
        put_words(record, "itemByline", &card.byline);
    }
    if !row.names.is_empty() {
        record["names"] = json!(row.names);
    }
    if let Some(Target::Library(id)) = card.target {
        record["libraryId"] = id.into();
    }
    if let Some(Property::ExtraLine { line }) = row.edit.property() {
        record["line"] = json!(line);
    }
    if let Some(paper) = row
        .edit
        .draft()
        .filter(|it| schema::is_regular(it.item_type()) && it.target.item().is_some())
    {
        record["values"] = paper.to_object().to_api(Dates::Typed).into();
    }
}

fn describe(
    record: &Record,
    (artifacts, report): (Vec<DraftArtifact>, Report),
    language: ReportLanguage,
) -> Draft {
    let Record { task, facts, proposals, runs, .. } = record;
    let reference = |item: &String| Lookup::parse(&json!(item)).ok()?.as_ref();
    let written = |proposal: &Arc<Proposal>| -> Vec<_> {
        proposal
            .rows
            .iter()
            .filter(|row| row.written())
            .filter_map(|row| proposal.target(row)?.item().cloned())
            .collect()
    };
    let changed =
        runs.iter().flat_map(|run| &run.report.changes).filter_map(|it| reference(&it.item));
    let targets: IndexSet<_> = proposals.iter().flat_map(written).chain(changed).collect();
    let read = facts.iter().filter_map(|fact| reference(fact.item.as_ref()?));
    let subjects: IndexSet<_> = proposals
        .iter()
        .flat_map(|proposal| {
            proposal
                .rows
                .iter()
                .filter(|row| !row.edit.stands_alone())
                .filter_map(|row| proposal.card(row).item().cloned())
        })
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
        report,
        language,
        artifacts,
    }
}

/// The format names one run, so it is the last.
fn workflow(record: &Record) -> Option<BundleWorkflow> {
    let all = |kind: Handle| -> Vec<_> {
        match record.runs.last() {
            Some(run) => ids_of(run, kind),
            None => record
                .handles_of(kind)
                .filter(|(_, about)| made_by(about) == Role::PreparesHandoff)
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

fn document(name: &str, role: &str, content: Value, tokens: &[Secret]) -> DraftArtifact {
    let content = without_tokens(content, tokens);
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
    let was_written = |row: &Arc<Row>| match role_in(row) {
        Role::SubmitsWorkflow => record.runs.iter().any(|run| !run.report.changes.is_empty()),
        // What was so already is not this task's work.
        _ => row.written() && row.is_done(),
    };
    if any(&|proposal| proposal.head.state.is_open()) {
        BundleWritebackState::PendingApproval
    } else if !unproven_runs(record.runs.iter()).is_empty() {
        BundleWritebackState::Failed
    } else if unproven_writes(proposals).is_empty()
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
