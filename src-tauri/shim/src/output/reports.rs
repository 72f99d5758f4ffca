//! Proposals and tasks, in words.

use carrel_common::api::{
    ProposalState, Reading, Report, RowReport, RowStatus, TaskReport, TaskResult,
};
use serde::Serialize;

use super::{Shown, one_line};

const SHOWN_ROWS: usize = 50;

/// A state's name, as it is in JSON.
pub fn word(state: impl Serialize) -> String {
    serde_json::to_value(state).map(|name| name.text()).unwrap_or_default()
}

impl Shown for Report {
    fn text(&self) -> String {
        let mut lines = vec![
            one_line(&self.title),
            format!("{} is {}: {}.", self.id, word(self.state), meaning(self.state)),
        ];
        lines.extend(self.feedback.iter().map(|text| format!("The researcher wrote: {text}")));
        lines.extend(self.cause.iter().map(ToString::to_string));
        let mut heading = None;
        for row in self.rows.iter().take(SHOWN_ROWS) {
            let subject = (&row.item_title, &row.item);
            if heading.replace(subject) != Some(subject) {
                let item = row.item.as_deref().unwrap_or_default();
                lines.push(format!("\n{}  {item}", one_line(&row.item_title)));
            }
            lines.extend(row_lines(row));
        }
        if self.rows.len() > SHOWN_ROWS {
            lines.push(format!("\n… {} rows in all; --json lists them.", self.rows.len()));
        }
        lines.extend(self.result.iter().map(|result| format!("\n{}", result.text())));
        lines.join("\n")
    }

    fn next(&self) -> Option<String> {
        self.state.is_open().then(|| format!("carrel wait {}", self.id))
    }
}

fn meaning(state: ProposalState) -> &'static str {
    match state {
        ProposalState::Pending => "it waits for the researcher in Carrel's window",
        ProposalState::Applying => "it was approved, and is being written",
        ProposalState::Applied => "it was carried out as approved",
        ProposalState::Partial => "only some of it was written",
        ProposalState::Failed => "it was approved, but did not come out as asked",
        ProposalState::Uncertain => "a reply was lost, and the outcome is not known yet",
        ProposalState::Rejected | ProposalState::Withdrawn => "nothing was written",
    }
}

fn row_lines(row: &RowReport) -> Vec<String> {
    let status = match (row.status, row.ticked) {
        (RowStatus::Open, false) => "unticked".to_owned(),
        (status, _) => word(status),
    };
    let after = quoted(row.edited.as_ref().unwrap_or(&row.proposed));
    let (name, before) = (one_line(&row.name), reading(&row.before));
    let first = format!("{:>4}  {status:<11} {} {name}: {before} → {after}", row.id, row.kind);
    let edited = row.edited.iter().map(|_| format!("Edited from {}.", quoted(&row.proposed)));
    let actual = row.actual.iter().filter(|_| row.status != RowStatus::Verified);
    let notes = edited
        .chain(actual.map(|actual| format!("Zotero holds {}.", reading(actual))))
        .chain(row.created.iter().map(|item| format!("Created {item}.")))
        .chain(row.problem.iter().chain(&row.warnings).map(|text| one_line(text)));
    [first].into_iter().chain(notes.map(|note| format!("{:18}{note}", ""))).collect()
}

fn reading(reading: &Reading) -> String {
    match reading {
        Reading::Known(value) => quoted(value),
        Reading::Cut(value) => format!("{} (possibly cut)", quoted(value)),
        Reading::Unreadable => "(unreadable)".to_owned(),
    }
}

fn quoted(value: &str) -> String {
    if value.is_empty() { "(empty)".to_owned() } else { format!("“{}”", one_line(value)) }
}

impl Shown for TaskReport {
    fn text(&self) -> String {
        let mut lines =
            vec![one_line(&self.request), format!("{} is {}.", self.id, word(self.status))];
        lines.extend(self.journey.iter().map(|journey| format!("Journey: {journey}")));
        lines.extend(self.summary.iter().map(|text| format!("Summary: {}", one_line(text))));
        lines.extend(self.evidence_file.iter().map(|path| format!("Evidence: {path}")));
        lines.extend(section(&format!("Calls ({})", self.fact_count), &self.facts, |fact| {
            let failure = fact.error.as_ref().map(|code| format!(" (failed: {code})"));
            format!("{}  {}{}", fact.operation, fact.about, failure.unwrap_or_default())
        }));
        lines.extend(section("Handles", &self.handles, |it| format!("{}  {}", it.kind, it.value)));
        lines.extend(section("Files", &self.artifacts, |file| {
            let check = if file.verified { "verified" } else { "no checksum offered" };
            format!("{}  {} bytes, {check}", file.name, file.size)
        }));
        lines.extend(section("Proposals", &self.approvals, |proposal| {
            format!("{}  {}  {}", proposal.id, word(proposal.state), proposal.title)
        }));
        for run in &self.runs {
            let state = format!("{}: {}, {}", one_line(&run.title), run.state, word(run.progress));
            lines.push(format!("\n{}", one_line(&state)));
            lines.extend(section("Changed during this run", &run.changes, |change| {
                let (before, after) = (reading(&change.before), reading(&change.after));
                format!("{}  {}: {before} → {after}", change.item, change.label)
            }));
        }
        lines.extend(section("Before it can be completed", &self.missing, String::clone));
        lines.join("\n")
    }
}

impl Shown for TaskResult {
    fn text(&self) -> String {
        let mut lines = vec![
            format!("Finished as {}: {}", word(self.status), one_line(&self.summary)),
            format!("Evidence: {}", self.evidence_file),
        ];
        lines.extend(section("Diagnostics", &self.diagnostics, |diagnostic| {
            format!("{}  {}", diagnostic.code, diagnostic.message)
        }));
        lines.join("\n")
    }
}

fn section<T>(heading: &str, entries: &[T], line: impl Fn(&T) -> String) -> Vec<String> {
    let heading = (!entries.is_empty()).then(|| format!("\n{heading}"));
    let entries = entries.iter().map(|entry| format!("  {}", one_line(&line(entry))));
    heading.into_iter().chain(entries).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_report_tells_edits_and_unknown_values_apart() {
        let row = |id: usize, name: &str, before, status: &str| {
            json!({"id": id, "item": "1:AB", "itemTitle": "Moss", "kind": "field", "name": name,
                   "before": before, "proposed": "new", "ticked": true, "status": status})
        };
        let mut edited = row(0, "DOI", json!({"state": "known", "value": ""}), "verified");
        edited["edited"] = json!("mine");
        let report: Report = serde_json::from_value(json!({
            "id": "p1", "task": "t1", "state": "partial", "title": "Tidy", "createdAt": "",
            "feedback": "Keep Extra.",
            "rows": [edited, row(1, "extra", json!({"state": "unreadable"}), "declined")],
        }))
        .unwrap();
        let expected = "\
Tidy
p1 is partial: only some of it was written.
The researcher wrote: Keep Extra.

Moss  1:AB
   0  verified    field DOI: (empty) → “mine”
                  Edited from “new”.
   1  declined    field extra: (unreadable) → “new”";
        assert_eq!(report.text(), expected);
    }
}
