//! Earlier proposals and tasks, a line for each.

use carrel_common::api::{History, TaskList};

use super::{
    Shown, one_line,
    reports::{quoted, reading, word},
};

/// A time to the minute.
fn minute(time: &str) -> String {
    format!("{:.16}Z", time.replacen('T', " ", 1))
}

impl Shown for History {
    fn text(&self) -> String {
        let mut lines = Vec::new();
        for entry in &self.entries {
            let when = entry.applied_at.as_deref().map(minute).unwrap_or_default();
            let partly = if entry.partly_undone { "partly " } else { "" };
            let undone = entry.undone_by.as_ref().map(|id| format!(" ({partly}undone by {id})"));
            let about = one_line(&format!("{}: {}", entry.agent, entry.title));
            let (id, state) = (&entry.id, word(entry.state));
            lines
                .push(format!("{id}  {state:9}  {when:17}  {about}{}", undone.unwrap_or_default()));
            lines.extend(entry.rows.iter().map(|row| {
                let (name, before, after) =
                    (one_line(&row.name), reading(&row.before), quoted(&row.after));
                format!(
                    "{:>6}  {:11} {} {name}: {before} → {after}",
                    row.id,
                    word(row.status),
                    row.kind
                )
            }));
        }
        lines
            .extend(self.next_cursor.iter().map(|cursor| format!("… more with --cursor {cursor}")));
        if lines.is_empty() { "No proposal matches.".to_owned() } else { lines.join("\n") }
    }
}

impl Shown for TaskList {
    fn text(&self) -> String {
        let lines = self.tasks.iter().map(|task| {
            let about = one_line(&format!("{}: {}", task.agent, task.request));
            format!("{}  {:9}  {}  {about}", task.id, word(task.status), minute(&task.at))
        });
        let more = self.has_more.then(|| "… and more; --text narrows the list.".to_owned());
        let lines: Vec<_> = lines.chain(more).collect();
        if lines.is_empty() { "No task matches.".to_owned() } else { lines.join("\n") }
    }
}
