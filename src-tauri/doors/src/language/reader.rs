//! Finds the message that an English sentence was made from, and says it again.

use fluent_bundle::{FluentArgs, FluentValue};

use super::{
    phrasebook::Phrasebook,
    template::{Filling, Hole, Template},
};

/// How many ways of dividing one sentence are tried. The desk's own take a few dozen, while text
/// made of nothing but separators could take without end.
const MAX_TRIES: usize = 250;

/// Reads one sentence.
pub struct Reader<'a> {
    book: &'a Phrasebook,
    tries: usize,
}

impl<'a> Reader<'a> {
    pub fn new(book: &'a Phrasebook) -> Self {
        Self { book, tries: 0 }
    }

    pub fn read(mut self, group: &str, text: &str) -> Option<String> {
        if self.book.fixed.get(text).is_some_and(|id| !id.starts_with(group)) {
            return None;
        }
        self.phrase(text, |it| it.id.starts_with(group) && !it.is_list())
    }

    /// `text` as a message without variables, or by one of the allowed templates.
    fn phrase(&mut self, text: &str, is_allowed: impl Fn(&Template) -> bool) -> Option<String> {
        let book = self.book;
        if let Some(id) = book.fixed.get(text) {
            return book.format(id, &FluentArgs::new());
        }
        self.try_once()?;
        book.templates.iter().filter(|it| is_allowed(it)).find_map(|template| {
            let last_words = &template.holes.last()?.then;
            let inside = text.strip_prefix(&template.start)?.strip_suffix(last_words)?;
            book.format(template.id, &self.fill(&template.holes, inside)?)
        })
    }

    /// Divides `text` among the holes. The words after the last one are already off.
    fn fill<'t>(&mut self, holes: &[Hole], text: &'t str) -> Option<FluentArgs<'t>> {
        let (hole, later) = holes.split_first()?;
        if later.is_empty() {
            return Some(FluentArgs::from_iter([(hole.variable, self.argument(hole, text)?)]));
        }
        for (end, words) in text.match_indices(&hole.then) {
            self.try_once()?;
            if let Some(mut arguments) = self.fill(later, &text[end + words.len()..])
                && let Some(argument) = self.argument(hole, &text[..end])
            {
                arguments.set(hole.variable, argument);
                return Some(arguments);
            }
        }
        None
    }

    fn argument<'t>(&mut self, hole: &Hole, text: &'t str) -> Option<FluentValue<'t>> {
        let any = |it: &Template| !it.is_list();
        Some(match hole.filling {
            Filling::Number => text.parse::<u64>().ok().filter(|n| n.to_string() == text)?.into(),
            Filling::Phrase => self.phrase(text, any)?.into(),
            Filling::Thing => self.phrase(text, Template::is_thing)?.into(),
            Filling::ThingOrList => self.phrase(text, |it| it.is_thing() || it.is_list())?.into(),
            Filling::PhraseOrText => self.phrase(text, any).map_or(text.into(), Into::into),
            Filling::Quotation if leaves_its_quotation(text) => return None,
            Filling::Quotation | Filling::Text => text.into(),
        })
    }

    fn try_once(&mut self) -> Option<()> {
        self.tries += 1;
        (self.tries <= MAX_TRIES).then_some(())
    }
}

/// Whether the text closes a quotation that it did not open. The sentence has then been divided in
/// the wrong place, or cannot be divided with certainty, and someone's words could be taken for ours.
fn leaves_its_quotation(text: &str) -> bool {
    let depth = text.chars().try_fold(0_usize, |depth, mark| match mark {
        '“' => Some(depth + 1),
        '”' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth.is_none()
}
