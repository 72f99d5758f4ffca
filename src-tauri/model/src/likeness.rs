//! What makes two records likely to be one work.

use carrel_common::Text;
use unicode_normalization::UnicodeNormalization;

use crate::{Object, labels::label, normalise};

/// Two items that share one of these are worth comparing.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Mark {
    Doi(String),
    Isbn(String),
    Title(String),
}

impl Mark {
    /// The surest first.
    pub fn all_of(item: &Object) -> Vec<Self> {
        let dois = identifiers(item, "DOI").filter_map(doi).map(Self::Doi);
        // The chapters of a book share its ISBN.
        let isbns = identifiers(item, "ISBN")
            .filter(|_| item.item_type() == "book")
            .filter_map(normalise::valid_isbns);
        let title = Some(title(item.field("title"))).filter(|it| !it.is_empty()).map(Self::Title);
        dois.chain(isbns.flatten().map(|it| Self::Isbn(isbn_core(&it)))).chain(title).collect()
    }

    /// Whether two items that share it are likely one work. A title can be another work's too.
    pub fn joins(&self, a: &Object, b: &Object) -> bool {
        let dois = |item| identifiers(item, "DOI").find_map(doi);
        let years = a.year().parse::<i32>().ok().zip(b.year().parse::<i32>().ok());
        let families = |item: &Object| -> Vec<_> {
            item.creator_names()
                .iter()
                .filter_map(|name| name.split_whitespace().next_back().map(title))
                .collect()
        };
        let (ours, theirs) = (families(a), families(b));
        !matches!(self, Self::Title(_))
            || (dois(a).zip(dois(b)).is_none_or(|(a, b)| a == b)
                && years.is_none_or(|(a, b)| a.abs_diff(b) <= 1)
                && (ours.is_empty()
                    || theirs.is_empty()
                    || ours.iter().any(|name| theirs.contains(name))))
    }

    pub fn label(&self) -> Text {
        label(match self {
            Self::Doi(_) => "DOI",
            Self::Isbn(_) => "ISBN",
            Self::Title(_) => "title",
        })
    }
}

/// The field, and the lines of Extra that stand for it.
fn identifiers<'a>(item: &'a Object, name: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = item.field("extra").lines().filter_map(|line| line.split_once(':'));
    let in_extra =
        lines.filter(move |(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value);
    [item.field(name)].into_iter().chain(in_extra)
}

/// Without any address or label before it, in lower case.
pub fn doi(text: &str) -> Option<String> {
    let doi = text[text.find("10.")?..].split_whitespace().next()?;
    doi.contains('/').then(|| doi.trim_end_matches(['.', ',', ';']).to_lowercase())
}

/// Only its letters and digits, without case, accents or markup.
pub fn title(text: &str) -> String {
    crate::plain_title(text)
        .nfkd()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// What the long and the short form of an ISBN share.
fn isbn_core(isbn: &str) -> String {
    let short = isbn.strip_prefix("978").filter(|_| isbn.len() == 13).unwrap_or(isbn);
    short[..short.len() - 1].to_owned()
}
