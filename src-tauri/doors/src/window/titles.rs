//! A proposal's title is translated only if Carrel wrote it. The ledger does not say who did, so the
//! rows are described again.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::{Desk, language::Language, review::Origin};

/// The titles translated so far, by proposal, so that a list need not load its rows again.
#[derive(Default)]
pub struct OwnTitles(Mutex<HashMap<(Language, String), Option<String>>>);

impl Desk {
    /// `title` is the one that goes with the proposal `id`, which may be unknown here.
    pub fn title_in(&self, language: Language, id: &str, title: &str) -> String {
        if language == Language::English || language.translate(title) == title {
            return title.to_owned();
        }
        let key = (language, format!("{id} {title}"));
        let known = self.own_titles.0.lock().get(&key).cloned();
        let translated = known.unwrap_or_else(|| self.own_title(language, id, title));
        self.own_titles.0.lock().insert(key, translated.clone());
        translated.unwrap_or_else(|| title.to_owned())
    }

    fn own_title(&self, language: Language, id: &str, title: &str) -> Option<String> {
        let proposal = self.ledger.proposal(id).ok().filter(|it| it.head.title == title)?;
        match &proposal.head.origin {
            Origin::Agent => proposal.is_titled_by_carrel().then(|| language.translate(title)),
            Origin::Again { of } => Some(self.title_in(language, of, title)),
            Origin::Undo { of } => {
                let undone = self.title_in(language, of, title.strip_prefix("Undo: ")?);
                Some(language.translate_among("title-undo", &format!("Undo: {undone}")))
            }
        }
    }
}
