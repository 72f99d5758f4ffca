//! The window's language. The desk writes and stores English, which is translated on its way out.
//!
//! A sentence is recognised by its pattern in `locales/en/desk.ftl`, and formatted again from the
//! same message in another language. Whatever is not recognised stays as it is.

mod phrasebook;
mod reader;
mod template;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use carrel_common::Error;

use self::{phrasebook::Phrasebook, reader::Reader};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    English,
    Japanese,
    SimplifiedChinese,
}

impl Language {
    /// On Linux this follows `LANGUAGE`, `LC_ALL`, `LC_MESSAGES` and `LANG`, in that order.
    pub fn system() -> Self {
        Self::among(sys_locale::get_locales())
    }

    /// The first of these BCP 47 tags that Carrel speaks, or else English.
    pub fn among(tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        tags.into_iter().find_map(|tag| Self::of(tag.as_ref())).unwrap_or(Self::English)
    }

    /// Traditional Chinese is not taken for Simplified: its reader's next choice decides.
    fn of(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        match tag.split('-').collect::<Vec<_>>()[..] {
            ["en" | "c" | "posix", ..] => Some(Self::English),
            ["ja", ..] => Some(Self::Japanese),
            ["zh", "hant" | "tw" | "hk" | "mo", ..] => None,
            ["zh", ..] => Some(Self::SimplifiedChinese),
            _ => None,
        }
    }

    /// Also the name of its folder in `locales`.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Japanese => "ja",
            Self::SimplifiedChinese => "zh-Hans",
        }
    }

    /// One of the desk's own English sentences in this language. Never pass it anyone else's text.
    pub fn translate(self, english: &str) -> String {
        self.translate_among("", english)
    }

    /// Likewise, but only if the id of its message begins with `group`. This is for places where
    /// other people's text stands too.
    pub fn translate_among(self, group: &str, text: &str) -> String {
        let translated = self.phrasebook().and_then(|book| Reader::new(book).read(group, text));
        translated.unwrap_or_else(|| text.to_owned())
    }

    /// An error that lists several problems has them one after the other in its message.
    pub fn translate_error(self, error: Error) -> Error {
        let problems = error.details.as_ref().and_then(|details| details["problems"].as_array());
        let (mut message, mut rest) = (String::new(), &*error.message);
        for problem in problems.into_iter().flatten().filter_map(|it| it["message"].as_str()) {
            let Some(after) = rest.strip_prefix(&format!("{problem} ")) else { break };
            message += &(self.translate(problem) + " ");
            rest = after;
        }
        message += &self.translate(rest);
        Error { message, hint: self.translate(&error.hint), ..error }
    }

    fn phrasebook(self) -> Option<&'static Phrasebook> {
        static JAPANESE: LazyLock<Phrasebook> =
            LazyLock::new(|| Phrasebook::of(Language::Japanese));
        static CHINESE: LazyLock<Phrasebook> =
            LazyLock::new(|| Phrasebook::of(Language::SimplifiedChinese));
        match self {
            Self::English => None,
            Self::Japanese => Some(&JAPANESE),
            Self::SimplifiedChinese => Some(&CHINESE),
        }
    }

    fn source(self) -> &'static str {
        match self {
            Self::English => include_str!("../../../../locales/en/desk.ftl"),
            Self::Japanese => include_str!("../../../../locales/ja/desk.ftl"),
            Self::SimplifiedChinese => include_str!("../../../../locales/zh-Hans/desk.ftl"),
        }
    }
}
