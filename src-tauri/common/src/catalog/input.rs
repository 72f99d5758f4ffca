//! The inputs that an operation takes, read from the notation of its table entry.
//!
//! An input is `name/alias!:kind@B`. Only the name is needed: `!` makes it required, the kind is
//! text unless it is given, and `@B` says that only v2-B knows it. A last `...` lets other names pass.

use std::fmt;

use serde_json::{Map, Value, json};

use super::{Operation, Paging};

const OPEN: &str = "...";
const ONE_ITEM: &str = "item/ref/note:ref key id:int libraryId/libraryID:int";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Input {
    pub name: &'static str,
    aliases: &'static str,
    pub kind: Kind,
    pub required: bool,
    pub newest_only: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// A whole number from 0.
    Int,
    Bool,
    /// An item or a collection, in any of the ways to name one.
    Ref,
    Object,
    Any,
    /// The words between the bars.
    OneOf(&'static str),
    /// Of the kind that is written here.
    List(&'static str),
}

impl Input {
    fn parse(word: &'static str) -> Self {
        let (word, newest_only) = word.strip_suffix("@B").map_or((word, false), |it| (it, true));
        let (names, kind) = word.split_once(':').unwrap_or((word, "text"));
        let (names, required) = names.strip_suffix('!').map_or((names, false), |it| (it, true));
        let (name, aliases) = names.split_once('/').unwrap_or((names, ""));
        Self { name, aliases, kind: Kind::parse(kind), required, newest_only }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.split_terminator('/'))
    }
}

impl Kind {
    pub(super) fn parse(word: &'static str) -> Self {
        match word {
            "text" => Self::Text,
            "int" => Self::Int,
            "bool" => Self::Bool,
            "ref" => Self::Ref,
            "object" => Self::Object,
            "any" => Self::Any,
            _ if word.starts_with('[') => Self::List(&word[1..word.len() - 1]),
            _ => Self::OneOf(word),
        }
    }

    fn schema(self) -> Value {
        match self {
            Self::Text => json!({"type": "string"}),
            Self::Int => json!({"type": "integer"}),
            Self::Bool => json!({"type": "boolean"}),
            Self::Ref => json!({"type": ["string", "integer", "object"]}),
            Self::Object => json!({"type": "object"}),
            Self::Any => json!({}),
            Self::OneOf(words) => json!({"enum": words.split('|').collect::<Vec<_>>()}),
            Self::List(of) => json!({"type": "array", "items": Self::parse(of).schema()}),
        }
    }
}

/// `tags?: [text]`
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name, if self.required { "" } else { "?" })?;
        match self.kind {
            Kind::Text | Kind::Any => Ok(()),
            Kind::Int => f.write_str(":int"),
            Kind::Bool => f.write_str(":bool"),
            Kind::Ref => f.write_str(":ref"),
            Kind::Object => f.write_str(":{}"),
            Kind::OneOf(words) => write!(f, ":{words}"),
            Kind::List(of) => write!(f, ":[{of}]"),
        }
    }
}

impl Operation {
    /// Those that it declares, with the ones that follow from its subject and its paging.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        let subject = if self.of_one_item { ONE_ITEM } else { "" };
        let (paging, sections) = match self.paging {
            Paging::None => ("", &[][..]),
            Paging::Rows(_) | Paging::RowsOrArray(_) => ("limit:int cursor:any", &[][..]),
            Paging::Sections(sections) => ("limit:int", sections),
            Paging::Events => ("limit:int sinceEventId", &[][..]),
            Paging::Text(_) => ("offset:int maxChars:int", &[][..]),
        };
        let words = [subject, self.input, paging].into_iter().flat_map(str::split_whitespace);
        let cursors =
            sections.iter().map(|(_, name)| Input { kind: Kind::Any, ..Input::parse(name) });
        words.filter(|word| *word != OPEN).map(Input::parse).chain(cursors)
    }

    /// Whether it has inputs that the catalog does not know.
    pub fn is_open(&self) -> bool {
        self.input.ends_with(OPEN)
    }

    pub fn takes_input(&self, name: &str) -> bool {
        self.inputs().any(|input| input.name == name)
    }

    /// The inputs that every host knows, on one line, with one way to name its one item.
    pub fn signature(&self) -> String {
        let naming = if self.of_one_item { ONE_ITEM.split(' ').count() } else { 0 };
        let required = !self.takes_input("collection");
        let item = self.inputs().take(naming.min(1)).map(|item| Input { required, ..item });
        let shown = item.chain(self.inputs().skip(naming).filter(|it| !it.newest_only));
        let words = shown.map(|input| input.to_string());
        words.chain(self.is_open().then(|| OPEN.to_owned())).collect::<Vec<_>>().join(" ")
    }

    /// Its inputs as a JSON Schema.
    pub fn input_schema(&self) -> Value {
        let properties: Map<_, _> =
            self.inputs().map(|input| (input.name.to_owned(), input.kind.schema())).collect();
        let required: Vec<_> = self.inputs().filter(|it| it.required).map(|it| it.name).collect();
        json!({
            "type": "object", "properties": properties, "required": required,
            "additionalProperties": self.is_open(),
        })
    }
}
