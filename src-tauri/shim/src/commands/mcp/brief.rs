//! A proposal's report without what its agent knows already.

use carrel_common::api::Report;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::output::Shown;

const LEFT_OUT: [&str; 6] = ["task", "title", "reason", "createdAt", "decidedAt", "rowsOmitted"];
/// A note has no title but its text.
const TITLE_LENGTH: usize = 80;

/// With `brief`, it keeps the rows that need a look, and a line for each thing that was made.
pub struct Reported {
    pub report: Report,
    pub brief: bool,
}

impl Serialize for Reported {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.brief {
            return self.report.serialize(serializer);
        }
        let (mut data, rows) = (json!(self.report), self.report.rows.iter());
        let made = rows.clone().filter_map(|row| {
            let title = format!("{:.TITLE_LENGTH$}", row.proposed);
            Some(json!({"key": row.created.as_ref()?, "title": title, "kind": row.kind}))
        });
        data["created"] = made.collect();
        data["rows"] = rows.filter(|row| row.needs_a_look()).map(|row| json!(row)).collect();
        let is_news = |(name, value): &(&String, &Value)| {
            !LEFT_OUT.contains(&name.as_str()) && !value.is_null() && **value != json!([])
        };
        serializer.collect_map(data.as_object().into_iter().flatten().filter(is_news))
    }
}

impl Shown for Reported {
    fn text(&self) -> String {
        self.report.text()
    }

    fn next(&self) -> Option<String> {
        self.report.next()
    }
}
