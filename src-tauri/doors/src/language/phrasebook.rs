//! The English templates, beside their messages in one other language.

use std::{cmp::Reverse, collections::HashMap};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};

use super::{Language, template::Template};

pub struct Phrasebook {
    /// The ids of the messages that have no variable, by their English.
    pub fixed: HashMap<String, &'static str>,
    /// The rest. Those with the most words come first, so that the closest fit is found first.
    pub templates: Vec<Template>,
    messages: FluentBundle<FluentResource>,
}

impl Phrasebook {
    pub fn of(language: Language) -> Self {
        let (fixed, mut templates): (Vec<_>, Vec<_>) = Template::all_in(Language::English.source())
            .into_iter()
            .partition(|template| template.holes.is_empty());
        templates.sort_by_cached_key(|it| Reverse(it.words().map(str::len).sum::<usize>()));
        let resource = FluentResource::try_new(language.source().to_owned());
        let mut messages =
            FluentBundle::new_concurrent(Vec::from_iter(language.tag().parse().ok()));
        // The page isolates what needs it, and would show these marks as hidden characters.
        messages.set_use_isolating(false);
        messages.add_resource_overriding(resource.unwrap_or_else(|(partial, _)| partial));
        Self { fixed: fixed.into_iter().map(|it| (it.start, it.id)).collect(), templates, messages }
    }

    pub fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        let (pattern, mut errors) = (self.messages.get_message(id)?.value()?, Vec::new());
        let text = self.messages.format_pattern(pattern, Some(arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}
