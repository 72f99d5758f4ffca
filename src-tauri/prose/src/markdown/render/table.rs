//! Writes tables as the editor does: with no head section, and a paragraph in each cell.

use std::ops::Range;

use pulldown_cmark::{Alignment, Tag, TagEnd};

use super::{Page, Place};

const CELL_END: &str = "</p></td>\n";

#[derive(Default)]
pub(super) struct Table {
    columns: Vec<Alignment>,
    column: usize,
    in_head: bool,
    cell_end: usize,
}

impl Page<'_> {
    pub(super) fn start_in_table(&mut self, tag: Tag) {
        match tag {
            Tag::Table(columns) => {
                self.table.columns = columns;
                self.push("<table>\n<tbody>\n");
            }
            Tag::TableHead | Tag::TableRow => {
                (self.table.column, self.table.in_head) = (0, tag == Tag::TableHead);
                self.push("<tr>\n");
            }
            Tag::TableCell => {
                let style = match self.table.columns.get(self.table.column) {
                    Some(Alignment::Center) => r#" style="text-align: center""#,
                    Some(Alignment::Right) => r#" style="text-align: right""#,
                    _ => "",
                };
                let cell = if self.table.in_head { "th" } else { "td" };
                self.enter(Place::Cell, &format!("<{cell}><p{style}>"));
            }
            _ => {}
        }
    }

    pub(super) fn end_in_table(&mut self, tag: TagEnd, at: Range<usize>) {
        match tag {
            TagEnd::Table => self.push("</tbody>\n</table>\n"),
            TagEnd::TableHead => self.push("</tr>\n"),
            TagEnd::TableRow => {
                // The parser drops the cells that the head has no column for.
                let rest = self.source.get(self.table.cell_end..at.end).unwrap_or_default();
                let rest = rest.trim_matches(|c: char| c == '|' || c.is_ascii_whitespace());
                if !rest.is_empty() && self.html.ends_with(CELL_END) {
                    self.html.truncate(self.html.len() - CELL_END.len());
                    self.wrap(" | ", rest, CELL_END);
                }
                self.push("</tr>\n");
            }
            TagEnd::TableCell => {
                (self.table.column, self.table.cell_end) = (self.table.column + 1, at.end);
                self.enter(Place::Open, if self.table.in_head { "</p></th>\n" } else { CELL_END });
            }
            _ => {}
        }
    }
}
