//! Draws `report.html`: one file, with no script and nothing fetched.
//!
//! It tells who asked what and how that ended, then what was read and what changed. Files and
//! digests come last.

use carrel_common::{Text, text};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Report, ReportFile, ReportLanguage, ReportRead, proposal};
use crate::{
    description::{BundleDescription, BundleWorkflow, BundleWritebackState},
    masking::mask_local_paths,
    names,
};

const STYLE: &str = include_str!("report.css");
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
/// A request longer than this is set as a paragraph, not as a headline.
const HEADLINE_CHARS: usize = 140;
/// Further reads are folded, so that the changes stay in sight.
const READS_SHOWN: usize = 12;

/// `sizes` are those of the artifacts. Without a `report`, the page shows the description alone.
pub fn render(
    description: &BundleDescription,
    sizes: &[u64],
    report: Option<&Report>,
    to: &ReportLanguage,
) -> Vec<u8> {
    let request =
        report.map(|report| mask_local_paths(&report.request)).filter(|text| !text.is_empty());
    let title = request.unwrap_or_else(|| description.operation.kind.clone());
    let artifacts = description.artifacts.iter().zip(sizes).map(|(artifact, size)| ReportFile {
        name: artifact.path.clone(),
        size: *size,
        sha256: artifact.sha256.clone(),
    });
    let made = &description.created_at;
    let when = made.parse().map_or_else(|_| made.clone(), |at| to.moment(at));
    let tab = text!("report-tab", title = format!("{title:.HEADLINE_CHARS$}"));
    let notice = text!("report-notice", when);
    let page = html! {
        (DOCTYPE)
        html lang=(to.tag) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (to.say(tab)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    p.kicker { (to.say(text!("report-kicker"))) }
                    h1.long[title.chars().count() > HEADLINE_CHARS] dir="auto" { (title) }
                    @if let Some(report) = report { (overview(report, to)) }
                    p.notice { (to.say(notice)) }
                }
                main {
                    @if let Some(report) = report { (story(report, to)) }
                    (record(description, report, to))
                    (file_table(text!("report-artifacts"), &artifacts.collect::<Vec<_>>(), to))
                }
                (how_to_check(to))
            }
        }
    };
    page.into_string().into_bytes()
}

fn overview(report: &Report, to: &ReportLanguage) -> Markup {
    let words = |name, value: &Text| html! { @if !value.is_empty() { (fact(name, html! { (to.say(value)) }, to)) } };
    html! {
        p.ending { (to.badge(&report.status)) " " (to.say(&report.effect)) }
        (proposal::quotation(text!("report-summary"), &to.say(&report.summary), to))
        dl.facts {
            (words(text!("report-agent"), &report.agent))
            (words(text!("report-journey"), &report.journey))
            @if let Some(at) = report.started_at { (fact(text!("report-started"), to.time(at), to)) }
            @if let Some(at) = report.finished_at { (fact(text!("report-finished"), to.time(at), to)) }
        }
    }
}

fn story(report: &Report, to: &ReportLanguage) -> Markup {
    let (first, rest) = report.reads.split_at(report.reads.len().min(READS_SHOWN));
    html! {
        @if !report.reads.is_empty() {
            section {
                h2 { (to.say(text!("report-reads"))) }
                (read_table(first, to))
                @if !rest.is_empty() {
                    details.more {
                        summary { (to.say(text!("report-more-reads", n = rest.len()))) }
                        (read_table(rest, to))
                    }
                }
            }
        }
        @if !report.proposals.is_empty() {
            section {
                h2 { (to.say(text!("report-changes"))) }
                @for each in &report.proposals { (proposal::render(each, to)) }
            }
        }
        (file_table(text!("report-files"), &report.files, to))
    }
}

fn read_table(reads: &[ReportRead], to: &ReportLanguage) -> Markup {
    html! {
        table.list {
            @for read in reads {
                tr {
                    td dir="auto" title=(read.operation) {
                        (mask_local_paths(&to.say(&read.what)))
                        @if read.failed { " " span.badge.bad { (to.say(text!("outcome-failed"))) } }
                    }
                    td.end.muted { (to.time(read.at)) }
                }
            }
        }
    }
}

/// What `evidence.json` says, and the task's diagnostics. Both are for programs, and in English.
fn record(description: &BundleDescription, report: Option<&Report>, to: &ReportLanguage) -> Markup {
    let BundleDescription { operation, producer, subjects, workflow, writeback, .. } = description;
    let targets = writeback.targets.as_deref().unwrap_or_default();
    let diagnostics = report.map_or(&[][..], |report| &report.diagnostics);
    let entry = |name: &str, value| fact(name.into(), value, to);
    html! {
        details open[report.is_none()] {
            summary { (to.say(text!("report-record"))) }
            dl.record lang="en" {
                (entry("Operation", html! { (operation.kind) }))
                (entry("Command", html! { @for word in &operation.command { code.word { (word) } " " } }))
                (entry("Changes to the library", html! { (writeback_words(writeback.state)) }))
                @if !targets.is_empty() {
                    (entry("Targets", html! { @for target in targets { div { code { (target) } } } }))
                }
                @if !subjects.is_empty() {
                    (entry("Subjects", html! {
                        @for subject in subjects { div { (subject.kind) " " code { (subject.reference) } } }
                    }))
                }
                @if let Some(workflow) = workflow { (entry("Workflow", workflow_words(workflow))) }
                @if !diagnostics.is_empty() {
                    (entry("Diagnostics", html! {
                        @for it in diagnostics { div { code { (it.code) } " " (mask_local_paths(&it.message)) } }
                    }))
                }
                (entry("Made with", html! { (producer.surface_version) ", CLI " (producer.cli_version) }))
            }
        }
    }
}

fn writeback_words(state: BundleWritebackState) -> &'static str {
    match state {
        BundleWritebackState::NotRequested => "None requested",
        BundleWritebackState::PendingApproval => "Waiting for approval",
        BundleWritebackState::Applied => "Applied",
        BundleWritebackState::Denied => "Denied",
        BundleWritebackState::Failed => "Failed",
    }
}

fn workflow_words(workflow: &BundleWorkflow) -> Markup {
    let (owner, run, parts) = match workflow {
        BundleWorkflow::HostOwned { workflow_run_id, skill_run_ids } => {
            ("Run by Zotero", workflow_run_id, skill_run_ids.as_deref().unwrap_or_default())
        }
        BundleWorkflow::AgentOwned { agent_run_id, agent_request_ids } => {
            ("Run by the agent", agent_run_id, agent_request_ids.as_slice())
        }
    };
    html! { (owner) " as " code { (run) } @for part in parts { div { code { (part) } } } }
}

fn file_table(heading: Text, files: &[ReportFile], to: &ReportLanguage) -> Markup {
    let (name, bytes) = (text!("report-name-digest"), text!("report-bytes"));
    html! {
        @if !files.is_empty() {
            section {
                h2 { (to.say(heading)) }
                table.list {
                    thead { tr { th { (to.say(name)) } th.end { (to.say(bytes)) } } }
                    @for file in files {
                        tr {
                            td { (mask_local_paths(&file.name)) code.digest { (file.sha256) } }
                            td.end { (grouped(file.size)) }
                        }
                    }
                }
            }
        }
    }
}

fn how_to_check(to: &ReportLanguage) -> Markup {
    let digests = text!("report-check-digests");
    let signature = text!("report-check-signature", name = names::SIGNATURE);
    let limit = text!("report-check-limit");
    html! {
        footer {
            h2 { (to.say(text!("report-check"))) }
            p { (to.say(digests)) }
            pre { "sha256sum -c " (names::SUMS) }
            p { (to.say(signature)) }
            pre { "minisign -Vm " (names::SUMS) " -P PUBLIC_KEY" }
            p { (to.say(limit)) }
        }
    }
}

fn fact(name: Text, value: Markup, to: &ReportLanguage) -> Markup {
    html! { div { dt { (to.say(name)) } dd { (value) } } }
}

fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
