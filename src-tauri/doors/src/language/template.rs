//! A Fluent message as the fixed words and holes that it is recognised by.

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement},
    parser::parse_runtime,
};

/// One wording of a message. A message with plural forms has one for each.
#[derive(Debug, Clone)]
pub struct Template {
    pub id: &'static str,
    /// The words before the first hole.
    pub start: String,
    pub holes: Vec<Hole>,
}

#[derive(Debug, Clone)]
pub struct Hole {
    pub variable: &'static str,
    pub filling: Filling,
    /// The words up to the next hole, or to the end.
    pub then: String,
}

/// What a hole takes. Its variable's name declares it, unless it stands in quotation marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Number,
    Phrase,
    Thing,
    ThingOrList,
    PhraseOrText,
    Text,
    Quotation,
}

impl Template {
    /// A message that does not parse is left out. The tests see to it that there is none.
    pub fn all_in(source: &'static str) -> Vec<Self> {
        let resource = parse_runtime(source).unwrap_or_else(|(partial, _)| partial);
        let wordings = |entry: &Entry<&'static str>| {
            let Entry::Message(message) = entry else { return None };
            let empty = Self { id: message.id.name, start: String::new(), holes: Vec::new() };
            Some(empty.followed_by(message.value.as_ref()?))
        };
        resource.body.iter().filter_map(wordings).flatten().collect()
    }

    fn followed_by(self, pattern: &Pattern<&'static str>) -> Vec<Self> {
        pattern.elements.iter().fold(vec![self], |so_far, element| {
            so_far.into_iter().flat_map(|template| template.with(element)).collect()
        })
    }

    fn with(mut self, element: &PatternElement<&'static str>) -> Vec<Self> {
        let words = self.holes.last_mut().map_or(&mut self.start, |hole| &mut hole.then);
        match element {
            PatternElement::TextElement { value } => words.push_str(value),
            PatternElement::Placeable { expression } => match expression {
                Expression::Inline(InlineExpression::VariableReference { id }) => {
                    let filling = Filling::of(id.name, words.ends_with('“'));
                    self.holes.push(Hole { variable: id.name, filling, then: String::new() });
                }
                Expression::Select { variants, .. } => {
                    let forms = variants.iter().map(|form| self.clone().followed_by(&form.value));
                    return forms.flatten().collect();
                }
                Expression::Inline(_) => return Vec::new(),
            },
        }
        vec![self]
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        [&*self.start].into_iter().chain(self.holes.iter().map(|hole| &*hole.then))
    }

    pub fn is_thing(&self) -> bool {
        self.id.starts_with("thing-")
    }

    pub fn is_list(&self) -> bool {
        self.id.starts_with("list-")
    }
}

impl Filling {
    fn of(variable: &str, quoted: bool) -> Self {
        match variable.split_once('-') {
            Some(("our", _)) => Self::Phrase,
            Some(("thing", _)) => Self::Thing,
            Some(("list", _)) => Self::ThingOrList,
            Some(("maybe", _)) => Self::PhraseOrText,
            _ if matches!(variable, "n" | "m") => Self::Number,
            _ if quoted => Self::Quotation,
            _ => Self::Text,
        }
    }
}
