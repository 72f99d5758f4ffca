//! Draws one proposal as a diff: a card for each item, and a row for each change.

use carrel_common::{Text, text};
use maud::{Markup, html};

use super::{ReportItem, ReportLanguage, ReportProposal, ReportSpan, ReportValue};
use crate::masking::mask_local_paths;

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

pub fn render(proposal: &ReportProposal, to: &ReportLanguage) -> Markup {
    let headings = [
        text!("report-what"),
        text!("report-before"),
        text!("report-after"),
        text!("report-result"),
    ];
    let headings = html! { thead { tr { @for heading in headings { th { (to.say(heading)) } } } } };
    html! {
        article {
            div.heading { h3 dir="auto" { (mask_local_paths(&to.say(&proposal.title))) } (to.badge(&proposal.outcome)) }
            @if let Some(at) = proposal.decided_at {
                p.muted { (to.say(text!("report-decided", when = to.moment(at)))) }
            }
            @if !proposal.remark.is_empty() { p.muted { (to.say(&proposal.remark)) } }
            (quotation(text!("report-reason"), &proposal.reason, to))
            (quotation(text!("report-reply"), &proposal.feedback, to))
            @for item in &proposal.items { (card(item, &headings, to)) }
        }
    }
}

pub fn quotation(who: Text, text: &str, to: &ReportLanguage) -> Markup {
    html! {
        @if !text.is_empty() {
            blockquote { span.muted { (to.say(who)) } p dir="auto" { (mask_local_paths(text)) } }
        }
    }
}

fn card(item: &ReportItem, headings: &Markup, to: &ReportLanguage) -> Markup {
    html! {
        @if !item.heading.is_empty() { h4.together dir="auto" { (to.say(&item.heading)) } }
        div.card.grouped[item.grouped] {
            h4 { bdi { (item.title) } " " bdi.muted { (to.say(&item.byline)) } }
            table.diff {
                (headings)
                @for row in &item.rows {
                    tr.unwritten[row.unwritten] {
                        th scope="row" { (to.say(&row.label)) }
                        (cell(&row.before, Side::Before, to))
                        (cell(&row.after, Side::After, to))
                        td {
                            (to.badge(&row.status))
                            @if row.proposed.is_some() {
                                span.edited { (to.say(text!("report-edited"))) }
                            }
                        }
                    }
                    @if let Some(proposed) = &row.proposed {
                        tr.unwritten {
                            td {}
                            td.muted { (to.say(text!("report-proposed"))) }
                            (cell(proposed, Side::After, to))
                            td {}
                        }
                    }
                }
            }
        }
    }
}

fn cell(value: &ReportValue, side: Side, to: &ReportLanguage) -> Markup {
    let tint = match side {
        Side::Before => "before",
        Side::After => "after",
    };
    html! {
        @match value {
            ReportValue::Known(spans) if spans.is_empty() => td { span.marker { (to.say(text!("report-empty"))) } },
            ReportValue::Known(spans) => td class=(tint) dir="auto" { (words(spans, side)) },
            ReportValue::Cut(spans) => td class=(tint) dir="auto" {
                (words(spans, side)) " " span.marker.caution { (to.say(text!("report-cut"))) }
            },
            ReportValue::Unreadable => td {
                span.marker.caution.unreadable { (to.say(text!("report-unreadable"))) }
            },
        }
    }
}

fn words(spans: &[ReportSpan], side: Side) -> Markup {
    html! {
        @for span in spans {
            @match (span.changed, side) {
                (false, _) => (span.text),
                (true, Side::Before) => del { (span.text) },
                (true, Side::After) => ins { (span.text) },
            }
        }
    }
}
