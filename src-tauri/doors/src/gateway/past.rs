//! Lists earlier proposals and tasks for an agent, as many as fit in one answer.

use carrel_common::{
    Error, Result,
    api::{History, HistoryEntry, HistoryFilter, PastRow, Reading, TaskEntry, TaskList},
};
use carrel_desk::Desk;
use carrel_hosts::{Kind, Name, Wants, resolve};
use carrel_ledger::{HistoryQuery, Hit, Undone};
use carrel_model::{Proposal, Ref, Target};
use jiff::{Span, Timestamp, ZonedDateTime, civil::DateTime, tz::TimeZone};
use serde::Serialize;
use serde_json::json;

/// In bytes of JSON.
const ROOM: usize = 27_000;
/// More than fit.
const MOST_ENTRIES: usize = 300;
const ROWS_SHOWN: usize = 10;
const VALUE_SHOWN: usize = 120;

pub async fn history(desk: &Desk, filter: HistoryFilter) -> Result<History> {
    let HistoryFilter { item, since, text, state, limit, cursor } = filter;
    let query = HistoryQuery {
        since: since.as_deref().map(moment).transpose()?,
        items: match &item {
            Some(item) => family(desk, item).await?,
            None => Vec::new(),
        },
        after: cursor.map(|id| desk.ledger.proposal(&id).map(|_| id)).transpose()?,
        text: text.unwrap_or_default(),
        state,
        ..HistoryQuery::default()
    };
    let limit = limit.unwrap_or(MOST_ENTRIES).clamp(1, MOST_ENTRIES);
    let hits = desk.ledger.hits(&query, limit + 1)?;
    let entries = fitting(hits.iter().take(limit).map(|hit| entry(desk, hit, item.is_some())))?;
    let has_more = entries.len() < hits.len();
    let next_cursor = entries.last().filter(|_| has_more).map(|it| it.id.clone());
    Ok(History { entries, has_more, next_cursor })
}

pub fn tasks(desk: &Desk, text: Option<String>, limit: Option<usize>) -> Result<TaskList> {
    let limit = limit.unwrap_or(MOST_ENTRIES).min(MOST_ENTRIES);
    let page = desk.tasks.task_page(&text.unwrap_or_default(), false, limit)?;
    let tasks = fitting(page.entries.iter().map(|task| {
        Ok(TaskEntry {
            id: task.id.to_string(),
            agent: task.agent.to_string(),
            request: short(&task.request),
            status: task.status,
            at: task.at.clone(),
        })
    }))?;
    Ok(TaskList { has_more: page.has_more || tasks.len() < page.entries.len(), tasks })
}

fn fitting<T: Serialize>(all: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (mut kept, mut used) = (Vec::new(), 0);
    for entry in all {
        let entry = entry?;
        used += serde_json::to_vec(&entry).map_err(Error::internal)?.len() + 1;
        if used > ROOM && !kept.is_empty() {
            break;
        }
        kept.push(entry);
    }
    Ok(kept)
}

fn entry(desk: &Desk, Hit { head, rows }: &Hit, with_rows: bool) -> Result<HistoryEntry> {
    let proposal = with_rows.then(|| desk.ledger.proposal(&head.id)).transpose()?;
    let rows = proposal.iter().flat_map(|it| rows.iter().take(ROWS_SHOWN).map(|id| row(it, *id)));
    let undoing = desk.ledger.undoing(&[&head.id])?;
    Ok(HistoryEntry {
        id: head.id.to_string(),
        agent: head.agent.clone(),
        title: head.title.to_string(),
        state: head.state,
        applied_at: head.applied_at.map(|at| at.to_string()),
        task: head.task.to_string(),
        undone_by: undoing.by.map(|undo| undo.id.to_string()),
        partly_undone: undoing.undone == Undone::Partly,
        rows: rows.collect(),
    })
}

fn row(proposal: &Proposal, id: usize) -> PastRow {
    let row = &proposal.rows[id];
    let ((kind, name), (property, value)) = (proposal.naming(row), row.edit.shown());
    let before = match property.plain_reading(&row.before) {
        Reading::Known(text) | Reading::Cut(text) if short(&text) != text => {
            Reading::Cut(short(&text))
        }
        whole => whole,
    };
    let after = short(&property.plain(&value));
    PastRow { id, kind: kind.to_owned(), name: short(&name), before, after, status: row.status }
}

fn short(text: &str) -> String {
    let more = if text.chars().nth(VALUE_SHOWN).is_some() { "…" } else { "" };
    format!("{text:.VALUE_SHOWN$}{more}")
}

/// The item with its notes and attachments. While Zotero is closed, a key still names the item.
pub async fn family(desk: &Desk, item: &str) -> Result<Vec<Ref>> {
    let name = Name::parse(Kind::Item, &json!(item))?;
    let read = async {
        let host = desk.connections.active().link().await?.host;
        let target = resolve(&*host, vec![name.clone()]).await?[&name].clone()?;
        let read = host.read(&Wants::families(target.item())).await?;
        let below =
            read.objects().filter(|it| read.lineage(&it.target).any(|it| it.target == target));
        Ok::<Vec<_>, Error>(below.map(|it| it.target.clone()).chain([target.clone()]).collect())
    };
    let all = read.await.or_else(|error| name.known().map(|it| vec![it]).ok_or(error))?;
    Ok(all.iter().filter_map(Target::item).cloned().collect())
}

/// A time, a date or time on this computer's clock, or a span that ends now.
fn moment(text: &str) -> Result<Timestamp> {
    let text = text.trim();
    let local = || text.parse::<DateTime>()?.to_zoned_datetime(TimeZone::system());
    let ago = || ZonedDateTime::now().checked_sub(text.parse::<Span>()?.abs());
    let moment = text.parse().or_else(|_| local().or_else(|_| ago()).map(|it| it.timestamp()));
    moment.map_err(|_| {
        let hint = "Write 2026-05-31, 2026-05-31T14:00:00Z, or a span such as 2h or 3d.";
        Error::invalid("invalid_time", format!("“{text:.60}” is not a time."), hint)
    })
}
