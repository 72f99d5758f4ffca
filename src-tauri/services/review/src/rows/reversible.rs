//! Whether a row can be taken back.

use carrel_common::{Text, text};
use carrel_hosts::Host;
use carrel_model::{Card, Edit, Property, Reading, Ref, Row, Target, Value};

/// Why not, before or after it is written. `host` is `None` while it has not been reached.
pub fn undo_obstacle(card: &Card, row: &Row, host: Option<&dyn Host>) -> Option<Text> {
    let refusal =
        |card: &Card, edit: Edit| host?.check(card, &edit).err().map(|error| error.message);
    let why = match (&row.edit, &row.before) {
        (Edit::Operation(_), _) => text!("review-zotero-carries-out-itself"),
        (Edit::Set { property, .. }, Reading::Known(old)) => {
            refusal(card, Edit::set(property.clone(), old.clone()))?
        }
        (Edit::Set { .. }, _) => text!("review-old-value-not-known"),
        _ if row.written() && row.created.is_none() => text!("review-carrel-does-not-know"),
        (edit, _) => {
            let target =
                edit.draft().map_or(Target::Item(Ref::new(0, "")), |draft| draft.target.clone());
            refusal(
                &Card { target: Some(target), ..Card::default() },
                Edit::set(Property::Trash, Value::Present),
            )?
        }
    };
    Some(text!("undo-impossible", why))
}
