//! The window's language, and the desk's messages in it.

use std::sync::{Arc, LazyLock};

use carrel_common::{
    Text,
    message::{self, Argument},
};
use carrel_evidence::ReportLanguage;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use serde::Serialize;
use serde_json::Value;

type Messages = FluentBundle<FluentResource>;

macro_rules! sources {
    ($tag:literal) => {
        sources!($tag: "agents", "app", "common", "connections", "evidence", "files", "flags", "hosts",
            "journeys", "labels", "ledger", "model", "operations", "review", "tasks")
    };
    ($tag:literal: $($topic:literal),*) => {
        &[$(include_str!(concat!("../../../locales/", $tag, "/desk/", $topic, ".ftl"))),*]
    };
}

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

    /// Someone's own words stay as they are, and so does a message that this release has dropped.
    pub fn render(self, text: &Text) -> String {
        self.format(text).unwrap_or_else(|| text.to_string())
    }

    /// A view as JSON, with each [`Text`] in it rendered.
    pub fn show(self, view: &impl Serialize) -> serde_json::Result<Value> {
        message::rendered(move |text| self.render(text), || serde_json::to_value(view))
    }

    pub fn for_reports(self) -> ReportLanguage {
        ReportLanguage {
            tag: self.tag().to_owned(),
            render: Arc::new(move |text| self.render(text)),
        }
    }

    fn format(self, text: &Text) -> Option<String> {
        let (messages, message) = (self.messages()?, text.as_message()?);
        let arguments = message.arguments.iter().map(|(name, argument)| {
            let value: FluentValue = match argument {
                Argument::Number(number) => number.into(),
                Argument::Text(text) => self.render(text).into(),
            };
            (&**name, value)
        });
        let (arguments, mut errors) = (FluentArgs::from_iter(arguments), Vec::new());
        let pattern = messages.get_message(&message.id)?.value()?;
        let words = messages.format_pattern(pattern, Some(&arguments), &mut errors);
        errors.is_empty().then(|| words.into_owned())
    }

    /// A [`Text`] has its English with it.
    fn messages(self) -> Option<&'static Messages> {
        static JAPANESE: LazyLock<Messages> =
            LazyLock::new(|| Language::Japanese.parse(sources!("ja")));
        static CHINESE: LazyLock<Messages> =
            LazyLock::new(|| Language::SimplifiedChinese.parse(sources!("zh-Hans")));
        match self {
            Self::English => None,
            Self::Japanese => Some(&JAPANESE),
            Self::SimplifiedChinese => Some(&CHINESE),
        }
    }

    fn parse(self, sources: &[&str]) -> Messages {
        let mut messages = FluentBundle::new_concurrent(Vec::from_iter(self.tag().parse().ok()));
        // The page isolates what needs it, and would show these marks as hidden characters.
        messages.set_use_isolating(false);
        let resource = FluentResource::try_new(sources.concat());
        messages.add_resource_overriding(resource.unwrap_or_else(|(partial, _)| partial));
        messages
    }
}
