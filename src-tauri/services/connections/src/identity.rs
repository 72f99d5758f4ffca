//! Keeps what was made for one library from reaching another.

use carrel_common::{Category, Error, Result, api::ProposalState, text};
use carrel_model::{Event, LibraryIdentity, ids};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::{linked::Linked, registry::Connections};

/// The details of `other_library` where the library may only have moved, as the researcher can say.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct OtherLibrary {
    #[ts(type = "{ key: string, place: string }")]
    pub was: LibraryIdentity,
    #[ts(type = "{ key: string, place: string }")]
    pub now: LibraryIdentity,
}

impl Connections {
    /// Fails if it is surely another library. False means that the items must tell: one of the two
    /// has no identity, or only that of a typed address, behind which Zotero can open any folder.
    pub fn expect_library(&self, linked: &Linked, was: Option<&LibraryIdentity>) -> Result<bool> {
        let (Some(was), Some(now)) = (was, &linked.library) else { return Ok(false) };
        if was == now || self.first_place(was)? == self.first_place(now)? {
            return Ok(linked.host.about().has_bridge);
        }
        let error = |message, hint| Error::new(Category::Config, "other_library", message, hint);
        if was.key != now.key {
            return Err(error(
                text!("connection-other-library", was = was.place, now = now.place),
                text!("connection-open-that-library"),
            ));
        }
        let error = error(
            text!("connection-library-moved", was = was.place, now = now.place),
            text!("connection-say-if-moved"),
        );
        Err(error.with_details(json!(OtherLibrary { was: was.clone(), now: now.clone() })))
    }

    /// Stores the researcher's word that the library has only moved.
    pub fn confirm_same_library(&self, was: &LibraryIdentity, now: &LibraryIdentity) -> Result<()> {
        if was.key != now.key {
            return Err(Error::internal("those are two libraries"));
        }
        let (first, second) = (self.first_place(was)?, self.first_place(now)?);
        if first != second {
            self.ledger.set(&moved_from(&second), &first.place)?;
        }
        self.events.announce(Event::Connections);
        self.take_back(&json!(OtherLibrary { was: was.clone(), now: now.clone() }))
    }

    /// Takes the refusal that has these `details` off the proposals that still wait.
    fn take_back(&self, details: &Value) -> Result<()> {
        for head in self.ledger.open_proposals()? {
            let was_refused = head.cause.is_some_and(|it| it.details.as_deref() == Some(details));
            if was_refused && head.state == ProposalState::Pending {
                self.ledger.update(&head.id, |proposal| {
                    proposal.head.cause = None;
                    Ok(())
                })?;
                self.events.announce(Event::Proposal { id: head.id });
            }
        }
        Ok(())
    }

    /// Where it was before every move that the researcher has confirmed.
    fn first_place(&self, library: &LibraryIdentity) -> Result<LibraryIdentity> {
        let mut library = library.clone();
        while let Some(place) = self.ledger.setting(&moved_from(&library))? {
            library.place = place;
        }
        Ok(library)
    }
}

fn moved_from(LibraryIdentity { key, place }: &LibraryIdentity) -> String {
    format!("moved_from {}", ids::digest(format!("{key}\n{place}").as_bytes()))
}
