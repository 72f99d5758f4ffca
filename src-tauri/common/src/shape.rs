//! Measures a request's JSON before it is built in memory.

use std::{borrow::Cow, collections::HashSet, fmt};

use serde::{Deserialize, Deserializer, de};

use crate::{Error, Result, text};

/// The ledger and the evidence wrap a request in their own levels, and must stay within the 128
/// that can be read again.
const MAX_DEPTH: usize = 100;
/// A value takes some fifty times the memory of its shortest spelling.
const MAX_VALUES: usize = 1_000_000;

/// Of any JSON in which no object repeats a key. A parser would keep the last of two equal keys,
/// and so drop a change without a word.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    depth: usize,
    values: usize,
}

impl Shape {
    /// How a parser's error ends when a key is repeated.
    pub const REPEATED: &str = "appears twice";
    const SCALAR: Self = Self { depth: 0, values: 1 };
    const EMPTY: Self = Self { depth: 1, values: 1 };

    pub fn check(self) -> Result<()> {
        if self.depth > MAX_DEPTH {
            let message = text!("file-input-nested-more-than", n = MAX_DEPTH);
            return Err(Error::invalid("input_too_deep", message, text!("file-flatten")));
        }
        if self.values > MAX_VALUES {
            let message = text!("file-input-holds-more-than", n = MAX_VALUES);
            return Err(Error::invalid(
                "input_too_large",
                message,
                text!("file-send-smaller-parts"),
            ));
        }
        Ok(())
    }

    fn holding(self, inner: Self) -> Self {
        Self { depth: self.depth.max(inner.depth + 1), values: self.values + inner.values }
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Measure)
    }
}

struct Measure;

macro_rules! accept_scalars {
    ($($visit:ident($($scalar:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $scalar)?) -> std::result::Result<Shape, E> {
            Ok(Shape::SCALAR)
        })*
    };
}

impl<'de> de::Visitor<'de> for Measure {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept_scalars! {
        visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Shape, A::Error> {
        let mut shape = Shape::EMPTY;
        while let Some(inner) = list.next_element()? {
            shape = shape.holding(inner);
        }
        Ok(shape)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> std::result::Result<Shape, A::Error> {
        let (mut shape, mut seen) = (Shape::EMPTY, HashSet::new());
        while let Some(key) = map.next_key::<Cow<str>>()? {
            if let Some(key) = seen.replace(key) {
                return Err(de::Error::custom(format!("the key “{key:.80}” {}", Shape::REPEATED)));
            }
            shape = shape.holding(map.next_value()?);
        }
        Ok(shape)
    }
}
