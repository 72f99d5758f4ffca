//! Proposals and tasks, in words.

use carrel_common::api::{
    ProposalState, Reading, Report, RowReport, RowStatus, TaskReport, TaskResult,
};
use indexmap::IndexMap;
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
            format!("{} is {}: {}.", self.id, word(self.state), meaning(self)),
        ];
        lines.extend(
            self.feedback
                .iter()
                .map(|text| format!("The researcher wrote: {}", text.replace('\n', "\n  "))),
        );
        lines.extend(self.cause.iter().map(ToString::to_string));
        let earlier = self.done_before.iter();
        lines
            .extend(earlier.map(|it| format!("{} did this already, in {}.", it.proposal, it.task)));
        lines.extend(self.continued_in.iter().map(|id| format!("{id} offers the rest again.")));
        lines.extend(
            self.undone_by.iter().map(|id| format!("{id} has since undone some or all of it.")),
        );
        let mut by_item = IndexMap::<_, Vec<_>>::new();
        for row in self.rows.iter().take(SHOWN_ROWS) {
            by_item.entry((&row.item_title, &row.item)).or_default().extend(row_lines(row));
        }
        for ((title, item), rows) in by_item {
            lines.push(format!("\n{}  {}", one_line(title), item.as_deref().unwrap_or_default()));
            lines.extend(rows);
        }
        let total = self.rows.len() + self.rows_omitted.unwrap_or_default();
        if total > self.rows.len().min(SHOWN_ROWS) {
            let counts = self.counts.iter().map(|(status, n)| format!(", {n} {}", word(status)));
            let counts: String = counts.collect();
            lines.push(format!("\n… {total} rows in all{counts}; --json --all-rows lists them."));
        }
        lines.extend(self.result.iter().map(|result| format!("\n{}", result.text())));
        lines.join("\n")
    }

    fn next(&self) -> Option<String> {
        self.state.is_open().then(|| format!("carrel wait {}", self.id))
    }
}

fn meaning(report: &Report) -> &'static str {
    let statuses = report.rows.iter().map(|row| &row.status);
    let is_already_so = statuses.chain(report.counts.keys()).all(|&it| it == RowStatus::Unchanged);
    match report.state {
        ProposalState::Applied if is_already_so => {
            "the library was already so, and nothing was written"
        }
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
    let first = format!("{:>4}  {status:<11} {}", row.id, change(row));
    let edited = row.edited.iter().map(|_| format!("Edited from {}.", quoted(&row.proposed)));
    let actual = row.actual.iter().filter(|_| row.status != RowStatus::Verified);
    let notes = edited
        .chain(actual.map(|actual| format!("Zotero holds {}.", reading(actual))))
        .chain(row.created.iter().map(|item| format!("Created {item}.")))
        .chain(row.problem.iter().chain(&row.warnings).map(|text| one_line(text)))
        .chain((!row.flags.is_empty()).then(|| format!("Flagged: {}.", row.flags.join(", "))));
    [first].into_iter().chain(notes.map(|note| format!("{:18}{note}", ""))).collect()
}

fn change(row: &RowReport) -> String {
    let value = row.edited.as_ref().unwrap_or(&row.proposed);
    let name = row.label.as_deref().map_or_else(|| one_line(&row.name), quoted);
    let after = quoted(value);
    let replaced = |what: &str| format!("{what}: {} → {after}", reading(&row.before));
    match (row.kind.as_str(), value.is_empty()) {
        ("tag", false) => format!("+ tag {after}"),
        ("tag", true) => format!("- tag {}", quoted(&row.name)),
        ("collection", false) => format!("add to the collection {name}"),
        ("collection", true) => format!("remove from the collection {name}"),
        ("trash", false) => "move to the trash".to_owned(),
        ("trash", true) => "restore from the trash".to_owned(),
        ("extraLine", _) => format!("new line in Extra {after}"),
        ("newNote", _) => format!("new note {after}"),
        ("newAttachment", _) => format!("new attachment {after}"),
        ("newCollection", _) => format!("new collection {after}"),
        ("newItem", _) => format!("new item {after}"),
        ("ingest", _) => format!("add the paper {after}"),
        ("operation", _) => format!("call {name}"),
        ("payload", _) => replaced(&format!("note data {name}")),
        _ => replaced(&name),
    }
}

pub(super) fn reading(reading: &Reading) -> String {
    match reading {
        Reading::Known(value) => quoted(value),
        Reading::Cut(value) => format!("{} (possibly cut)", quoted(value)),
        Reading::Unreadable => "(unreadable)".to_owned(),
    }
}

pub(super) fn quoted(value: &str) -> String {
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
        lines.extend(section("Already done by another task", &self.done_before, |it| {
            format!("{}  in task {}", it.proposal, it.task)
        }));
        for run in &self.runs {
            let state = format!("{}: {}, {}", one_line(&run.title), run.state, word(run.progress));
            lines.push(format!("\n{}", one_line(&state)));
            lines.extend(section("Changed during this run", &run.changes, |change| {
                let (before, after) = (reading(&change.before), reading(&change.after));
                format!("{}  {}: {before} → {after}", change.item, change.label)
            }));
        }
        lines.extend(section("Before it can be completed", &self.missing, ToString::to_string));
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
   0  verified    DOI: (empty) → “mine”
                  Edited from “new”.
   1  declined    extra: (unreadable) → “new”";
        assert_eq!(report.text(), expected);
    }

    #[test]
    fn fifty_rows_are_shown_and_the_rest_counted() {
        for (count, ending) in
            [(50, "“49”"), (51, "“49”\n\n… 51 rows in all; --json --all-rows lists them.")]
        {
            let row = |id: usize| {
                json!({"id": id, "itemTitle": "Moss", "kind": "tag", "name": "", "ticked": true,
                       "before": {"state": "unreadable"}, "proposed": id.to_string(), "status": "open"})
            };
            let report: Report = serde_json::from_value(json!({
                "id": "p1", "task": "t1", "state": "pending", "title": "Tidy", "createdAt": "",
                "rows": (0..count).map(row).collect::<Vec<_>>(),
            }))
            .unwrap();
            assert!(report.text().ends_with(ending), "{}", report.text());
            assert_eq!(json!(report)["rows"][count - 1]["id"], count - 1);
        }
    }

    #[test]
    fn rows_are_in_plain_words_under_one_heading_for_each_item() {
        let row = |id: usize, item: &str, kind: &str, name: &str, proposed: &str| {
            json!({"id": id, "item": item, "itemTitle": "Moss", "kind": kind, "name": name,
                   "before": {"state": "known", "value": proposed}, "proposed": proposed,
                   "ticked": true, "status": "unchanged"})
        };
        let report: Report = serde_json::from_value(json!({
            "id": "p1", "task": "t1", "state": "applied", "title": "Tidy", "createdAt": "",
            "rows": [row(0, "1:AB", "tag", "checked", "checked"),
                     row(1, "1:CD", "trash", "trash", "trashed"),
                     row(2, "1:AB", "tag", "old", ""),
                     row(3, "1:CD", "newNote", "note", "Hi")],
        }))
        .unwrap();
        let expected = "\
Tidy
p1 is applied: the library was already so, and nothing was written.

Moss  1:AB
   0  unchanged   + tag “checked”
   2  unchanged   - tag “old”

Moss  1:CD
   1  unchanged   move to the trash
   3  unchanged   new note “Hi”";
        assert_eq!(report.text(), expected);
    }
}
