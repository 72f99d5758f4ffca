//! What a bundle that is about to be written discloses and tells, from one reading of its documents.

use std::mem;

use carrel_evidence::{DraftArtifact, Report, ReportLanguage};
use carrel_model::comparison::Wording;

use crate::{
    disclose::{Disclosure, Found},
    recorded::drafted,
    story::Teller,
};

pub struct Account<'a> {
    found: Found,
    teller: Teller<'a>,
}

impl<'a> Account<'a> {
    pub fn of(artifacts: &[DraftArtifact], language: &'a ReportLanguage) -> Self {
        let teller = Teller::new(Wording::new(&*language.render), usize::MAX);
        let mut account = Self { found: Found::default(), teller };
        account.add(artifacts);
        account
    }

    pub fn add(&mut self, artifacts: &[DraftArtifact]) {
        for (at, entry) in drafted(artifacts) {
            self.found.take(&entry);
            self.teller.take(at, entry);
        }
    }

    /// Of what was added since the last call.
    pub fn disclosure(&mut self) -> Disclosure {
        mem::take(&mut self.found).disclosure()
    }

    pub fn story(self) -> Report {
        self.teller.finish().unwrap_or_default()
    }
}
