//! Tells what a request asks for from what it merely mentions.
//!
//! "Don't tag anything, just find papers on workflow scheduling" holds the words for tagging, for
//! workflows and for schedules, and asks for none of them.

use std::{collections::HashSet, ops::Range};

use crate::{
    letters::Letters,
    tag_name::tag_name,
    tokens::{Token, tokens},
    vocabulary::Role,
};

/// A topic runs up to one of these.
const EDGES: [&str; 4] = ["clause", "i-wrote", "link", "quotation"];

/// The words that modify a noun also start after one of these.
const MODIFIER_EDGES: [&str; 13] = [
    "about",
    "about-last",
    "count",
    "describes-next",
    "of",
    "own",
    "pointer",
    "question",
    "search",
    "show",
    "this",
    "titled",
    "year",
];

/// Before a word for papers, these choose among papers rather than name a subject.
const FILTERS: [&str; 15] = [
    "all",
    "attention",
    "cites",
    "collection",
    "disk",
    "duplicate",
    "key",
    "lacking",
    "metrics",
    "neighbour",
    "outside",
    "rank",
    "selection",
    "tag",
    "topic",
];

/// These choose among papers too ("annotated papers"), unless they end a longer term.
const HOLDINGS: [&str; 4] = ["analysis", "annotation", "attachment", "pdf"];

/// What people say of their own lives, on the way to a request.
const CIRCUMSTANCES: [&str; 4] = ["errand", "periodic", "recurring", "review"];

pub struct Reading<'a> {
    asked: HashSet<&'static str>,
    forbidden: HashSet<&'static str>,
    /// What to search for, likeliest first: the quotations, then a topic.
    pub subjects: Vec<&'a str>,
    /// The name of the tag that the request speaks of.
    pub tag: Option<&'a str>,
    /// Failing a subject, the longest stretch of words that the router does not know.
    pub remainder: Option<&'a str>,
    values: Vec<(&'static str, &'a str)>,
}

impl<'a> Reading<'a> {
    pub fn of(request: &'a str) -> Self {
        let letters = Letters::new(request);
        let mut tokens = tokens(&letters);
        let text = |span: Range<usize>| letters.original(span);
        let tag = tag_name(&letters, &tokens);
        let topic = take_topics(&mut tokens);
        mute_circumstances(&mut tokens);
        let forbidden = take_prohibitions(&mut tokens);
        let quotations = tokens.iter().filter(|token| token.is("quotation"));
        let subjects: Vec<_> = (quotations.map(|token| text(token.span.clone())))
            .chain(topic.map(|span| text(span).trim_end_matches("'s")))
            .filter(|subject| !subject.trim().is_empty())
            .collect();
        let mut asked = concepts(&tokens);
        asked.extend(subjects.first().map(|_| "subject"));
        let values = tokens.iter().flat_map(|token| {
            token.senses.iter().map(|sense| (sense.concept, text(token.span.clone())))
        });
        let unknown = tokens.split(|token| !token.senses.is_empty()).filter_map(extent);
        let remainder = unknown.max_by_key(Range::len).map(text);
        asked.extend(remainder.filter(|words| is_specific(words)).map(|_| "specific"));
        Self { asked, forbidden, subjects, tag, remainder, values: values.collect() }
    }

    /// The request's own words for a concept, such as an item's `key`.
    pub fn value(&self, concept: &str) -> Option<&'a str> {
        self.values.iter().find(|(own, _)| *own == concept).map(|(_, value)| *value)
    }

    pub fn has(&self, concept: &str) -> bool {
        match concept.strip_prefix("never:") {
            Some(concept) => self.forbidden.contains(concept),
            None => self.asked.contains(concept),
        }
    }
}

/// Silences the words of each topic, and returns where the longest one stands.
fn take_topics(tokens: &mut [Token]) -> Option<Range<usize>> {
    let mut topics = Vec::new();
    for at in 0..tokens.len() {
        let topic = topic_at(tokens, at).unwrap_or_default();
        topics.extend(extent(&tokens[topic.clone()]));
        tokens[topic].iter_mut().for_each(|token| token.senses.clear());
    }
    topics.into_iter().max_by_key(Range::len)
}

/// The topic that a token marks: "papers *on* X", "*titled* X", X*に関する*論文, "the X *paper*".
fn topic_at(tokens: &[Token], at: usize) -> Option<Range<usize>> {
    let (before, marker, after) = (&tokens[..at], &tokens[at], &tokens[at + 1..]);
    let has_topic = |token: Option<&Token>| token.is_some_and(|token| token.is("has-topic"));
    let is_inside = |token: &&Token| !token.is_any(&EDGES);
    // A date can stand between the topic and its noun: Xに関する*2020年以降の*文献.
    let is_date = |token: &Token| token.is_any(&["year", "recent", "of"]);
    let topic = if marker.is("titled") || (marker.is("about") && has_topic(before.last())) {
        at + 1..at + 1 + after.iter().take_while(is_inside).count()
    } else if marker.is("about-last") && has_topic(after.iter().find(|token| !is_date(token))) {
        at - before.iter().rev().take_while(is_inside).count()..at
    } else if marker.is("has-topic") && marker.is("paper") {
        modifier(tokens, at)?
    } else {
        return None;
    };
    // "Papers on this topic" and "search for items that …" name no topic of their own.
    let words = &tokens[topic.clone()];
    let is_own = !words.first()?.is_any(&["pointer", "paper"]);
    (is_own && !words.iter().all(|token| token.is("filler"))).then_some(topic)
}

/// The words before "paper", if they name a subject: in a search, or beside a word that is unknown,
/// as in "machine translation papers".
fn modifier(tokens: &[Token], noun: usize) -> Option<Range<usize>> {
    let end = noun - usize::from(tokens[..noun].last()?.is("of"));
    let is_inside = |token: &&Token| {
        !token.is_any(&EDGES)
            && !token.is_any(&MODIFIER_EDGES)
            && token.senses.iter().all(|sense| sense.role != Role::Verb)
    };
    let start = end - tokens[..end].iter().rev().take_while(is_inside).count();
    let words = &tokens[start..end];
    let is_search = tokens.iter().any(|token| token.is_any(&["search", "own"]));
    let names_subject = words.iter().any(|token| token.senses.is_empty())
        || (is_search && !words.iter().any(|token| token.is_any(&HOLDINGS)));
    (names_subject && !words.iter().any(|token| token.is_any(&FILTERS))).then_some(start..end)
}

/// In "I teach this every week, tag it", the first clause is the researcher's life, not a schedule.
fn mute_circumstances(tokens: &mut [Token]) {
    let asks = |clause: &[Token]| {
        let mut senses = clause.iter().flat_map(|token| &token.senses);
        senses.any(|sense| sense.role == Role::Verb || ["search", "want"].contains(&sense.concept))
    };
    let narrates =
        |clause: &[Token]| clause.first().is_some_and(|t| t.is("narrator")) && !asks(clause);
    let is_clause = |token: &Token| token.is("clause");
    if tokens.split(is_clause).all(|clause| clause.is_empty() || narrates(clause)) {
        return;
    }
    for token in tokens.split_mut(is_clause).filter(|clause| narrates(clause)).flatten() {
        token.senses.retain(|sense| !CIRCUMSTANCES.contains(&sense.concept));
    }
}

/// Silences what each clause rules out, and returns its concepts.
fn take_prohibitions(tokens: &mut [Token]) -> HashSet<&'static str> {
    let mut forbidden = HashSet::new();
    for clause in tokens.split_mut(|token| token.is("clause")) {
        let start = clause.iter().position(|token| token.is("forbids-next"));
        let end = clause.iter().rposition(|token| token.is("forbids-last"));
        let (head, tail) = clause.split_at_mut(start.unwrap_or(clause.len()));
        let ruled_out = end.map_or(0, |end| head.len().min(end + 1));
        for part in [&mut head[..ruled_out], tail] {
            forbidden.extend(concepts(part));
            part.iter_mut()
                .for_each(|token| token.senses.retain(|sense| sense.role == Role::Grammar));
        }
    }
    forbidden
}

/// Whether unknown words could name something. Stray hiragana are only grammar.
fn is_specific(words: &str) -> bool {
    words.chars().filter(|c| !('ぁ'..='ゖ').contains(c)).count() > 1
}

fn concepts(tokens: &[Token]) -> HashSet<&'static str> {
    tokens.iter().flat_map(|token| &token.senses).map(|sense| sense.concept).collect()
}

fn extent(tokens: &[Token]) -> Option<Range<usize>> {
    Some(tokens.first()?.span.start..tokens.last()?.span.end)
}
