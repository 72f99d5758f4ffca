//! What can be sent to one host, and by which of the two ways.

use carrel_common::{Category, Error, Result, catalog::Dialect};

use super::{Card, Row, Slot};
use crate::{
    bridge::limits,
    zotero::{USER_LIBRARY, normalise::utf16_len},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Means {
    pub dialect: Dialect,
    /// Zotero has loaded the apply workflow.
    pub workflow: bool,
}

impl Means {
    /// Whether rows of this kind go through the apply workflow, which also reads their values whole.
    pub fn together(self, slot: &Slot) -> bool {
        use Slot::*;
        self.workflow
            && matches!(
                slot,
                Field { .. } | ExtraLine | Tag { .. } | Membership { .. } | Trash | Note | NewNote
            )
    }

    /// What a single call cannot do with this value, completing "cannot …".
    pub fn obstacle(self, card: &Card, slot: &Slot, value: &str) -> Option<&'static str> {
        let in_group = card.item.as_ref().is_some_and(|item| item.library_id != USER_LIBRARY);
        match slot {
            _ if self.together(slot) => None,
            Slot::Field { .. } if utf16_len(value) > limits::FIELD => {
                Some("write a field of over 4,000 characters")
            }
            Slot::Note if utf16_len(value) > limits::NOTE => {
                Some("write a note of over 50,000 characters")
            }
            Slot::Note if value.is_empty() => Some("make a note empty"),
            Slot::Payload { .. } if value.is_empty() => Some("remove a payload"),
            Slot::ExtraLine => Some("add a line to Extra"),
            Slot::Trash if self.dialect != Dialect::V2B => {
                Some("move anything to or from the trash")
            }
            Slot::NewNote if in_group && self.dialect == Dialect::V1Early => {
                Some("create a note in a group library")
            }
            // Its dry run lets these pass, and the write fails after approval.
            Slot::Tag { name, .. }
                if self.dialect == Dialect::V2B && name.starts_with("status:") =>
            {
                Some("change a status: tag other than by statusTags.transition")
            }
            _ => None,
        }
    }

    pub fn check(self, card: &Card, row: &Row) -> Result<()> {
        let Some(what) = self.obstacle(card, &row.slot, row.value()) else { return Ok(()) };
        let helped =
            self.dialect == Dialect::V1Early && Self { workflow: true, ..self }.together(&row.slot);
        let hint = if helped {
            "Install the apply workflow on Carrel's Connections screen."
        } else {
            "Make this change in Zotero."
        };
        Err(Error::new(
            Category::Capability,
            "host_lacks_operation",
            format!("This Zotero's Host Bridge cannot {what}."),
            hint,
        ))
    }
}
