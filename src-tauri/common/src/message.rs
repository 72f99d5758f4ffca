//! Carrel's own words, kept as a message's id and arguments until a door renders them.

use std::{borrow::Cow, cell::RefCell, fmt, ops::Deref, rc::Rc};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, SeqAccess, Visitor, value::SeqAccessDeserializer},
};
use ts_rs::TS;

/// A message, made by [`text!`](crate::text!), or else someone's own words, which no language changes.
///
/// It reads and serialises as English, which is what agents and evidence get. The window and the
/// ledger ask for their own forms with [`rendered`] and [`stored`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, TS)]
#[ts(type = "string")]
pub struct Text {
    english: String,
    message: Option<Box<Message>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    pub id: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<(Cow<'static, str>, Argument)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Argument {
    Number(u64),
    Text(Text),
}

impl Text {
    #[doc(hidden)]
    pub fn message(
        id: &'static str,
        arguments: Vec<(&'static str, Argument)>,
        write: fn(&mut String, &[(&str, Argument)]),
    ) -> Self {
        let mut english = String::new();
        write(&mut english, &arguments);
        let arguments = arguments.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self { english, message: Some(Box::new(Message { id: id.into(), arguments })) }
    }

    /// Words that come from a table, such as Zotero's labels. The id is `group` and the words, as in
    /// `label-short-title`.
    pub fn term(group: &str, english: impl Into<String>) -> Self {
        let english = english.into();
        let words = english.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let id = words.fold(group.to_owned(), |id, word| id + "-" + &word.to_ascii_lowercase());
        Self { english, message: Some(Box::new(Message { id: id.into(), arguments: Vec::new() })) }
    }

    pub fn as_message(&self) -> Option<&Message> {
        self.message.as_deref()
    }

    pub fn as_str(&self) -> &str {
        &self.english
    }

    /// One after the other, as the sentences of a paragraph.
    pub fn sentences(all: impl IntoIterator<Item = Self>) -> Self {
        let mut all: Vec<_> = all.into_iter().filter(|text| !text.is_empty()).collect();
        // In halves, so that a long paragraph does not nest deeply.
        match all.len() {
            0 | 1 => all.pop().unwrap_or_default(),
            length => {
                let second = Self::sentences(all.split_off(length / 2));
                crate::text!("part-sentences", first = Self::sentences(all), second)
            }
        }
    }
}

impl Argument {
    #[doc(hidden)]
    pub fn append_to(&self, english: &mut String) {
        match self {
            Self::Number(number) => *english += &number.to_string(),
            Self::Text(text) => *english += text,
        }
    }

    #[doc(hidden)]
    pub fn is_one(&self) -> bool {
        *self == Self::Number(1)
    }
}

pub trait ToArgument {
    fn to_argument(&self) -> Argument;
}

macro_rules! arguments {
    ($($type:ty),* => |$it:ident| $argument:expr) => {
        $(impl ToArgument for $type {
            fn to_argument(&self) -> Argument {
                let $it = self;
                $argument
            }
        })*
    };
}

arguments!(Text => |it| Argument::Text(it.clone()));
arguments!(u16, u32, usize => |it| Argument::Number(*it as u64));
arguments!(u64 => |it| Argument::Number(*it));
arguments!(str, String, Cow<'_, str>, std::path::Display<'_>, std::io::Error, serde_json::Error
    => |it| Argument::Text(it.to_string().into()));

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl From<String> for Text {
    fn from(english: String) -> Self {
        Self { english, message: None }
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.clone().into()
    }
}

impl From<std::path::Display<'_>> for Text {
    fn from(path: std::path::Display<'_>) -> Self {
        path.to_string().into()
    }
}

impl From<&Text> for Text {
    fn from(text: &Text) -> Self {
        text.clone()
    }
}

impl From<&Text> for String {
    fn from(text: &Text) -> Self {
        text.english.clone()
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.english
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.english
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        self.english == *other
    }
}

impl PartialEq<String> for Text {
    fn eq(&self, other: &String) -> bool {
        self.english == *other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.english)
    }
}

type Render = Rc<dyn Fn(&Text) -> String>;

#[derive(Clone)]
enum Form {
    English,
    Stored,
    Rendered(Render),
}

thread_local! {
    static FORM: RefCell<Form> = const { RefCell::new(Form::English) };
}

fn in_form<T>(form: Form, work: impl FnOnce() -> T) -> T {
    struct Restore(Form);
    impl Drop for Restore {
        fn drop(&mut self) {
            FORM.set(self.0.clone());
        }
    }
    let _restore = Restore(FORM.replace(form));
    work()
}

/// Runs `serialise` with each [`Text`] going through `render`.
pub fn rendered<T>(render: impl Fn(&Text) -> String + 'static, serialise: impl FnOnce() -> T) -> T {
    in_form(Form::Rendered(Rc::new(render)), serialise)
}

/// Runs `serialise` with each [`Text`] keeping its message, and its English for when a later
/// release has dropped that message.
pub fn stored<T>(serialise: impl FnOnce() -> T) -> T {
    in_form(Form::Stored, serialise)
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (&self.message, FORM.with_borrow(Form::clone)) {
            (None, _) | (_, Form::English) => serializer.serialize_str(&self.english),
            (Some(_), Form::Rendered(render)) => serializer.serialize_str(&render(self)),
            (Some(message), Form::Stored) => (self.as_str(), message).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Argument::deserialize(deserializer)? {
            Argument::Text(text) => Ok(text),
            Argument::Number(n) => {
                Err(de::Error::invalid_type(de::Unexpected::Unsigned(n), &Stored))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Argument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Stored)
    }
}

/// A derived `untagged` would copy each nested text, and word an error for each form that it is not.
struct Stored;

impl<'de> Visitor<'de> for Stored {
    type Value = Argument;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_u64<E>(self, number: u64) -> Result<Argument, E> {
        Ok(Argument::Number(number))
    }

    fn visit_str<E>(self, words: &str) -> Result<Argument, E> {
        Ok(Argument::Text(words.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, parts: A) -> Result<Argument, A::Error> {
        let (english, message) = Deserialize::deserialize(SeqAccessDeserializer::new(parts))?;
        Ok(Argument::Text(Text { english, message: Some(message) }))
    }
}
