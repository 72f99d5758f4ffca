//! Which library an app shows.

use carrel_common::Home;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Library {
    Real,
    Demo,
}

impl Library {
    pub(super) fn data_in(self, home: &Home) -> Home {
        match self {
            Self::Real => home.clone(),
            Self::Demo => home.demo(),
        }
    }
}
