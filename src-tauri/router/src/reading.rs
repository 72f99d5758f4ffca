//! Tells what a request asks for from what it merely mentions.
//!
//! "Don't tag anything, just find papers on workflow scheduling" holds the words for tagging, for
//! workflows and for schedules, and asks for none of them.

use std::{collections::HashSet, ops::Range};

use crate::{
    letters::Letters,
    tokens::{Token, tokens},
    vocabulary::Role,
};

pub struct Reading<'a> {
    asked: HashSet<&'static str>,
    forbidden: HashSet<&'static str>,
    /// What to search for: a quotation or a topic.
    pub subject: Option<&'a str>,
    /// Failing a subject, the longest stretch of words that the router does not know.
    pub remainder: Option<&'a str>,
    /// Each literal value with its concept, such as an item's `key`.
    pub values: Vec<(&'static str, &'a str)>,
}

impl<'a> Reading<'a> {
    pub fn of(request: &'a str) -> Self {
        let letters = Letters::new(request);
        let mut tokens = tokens(&letters);
        let text = |span: Range<usize>| letters.original(span);
        keep_requested_verbs(&mut tokens);
        let topic = take_topics(&mut tokens);
        let forbidden = take_prohibitions(&mut tokens);
        let quotation = tokens.iter().find(|token| token.is("quotation"));
        let subject = quotation.map(|token| token.span.clone()).or(topic).map(text);
        let mut asked = concepts(&tokens);
        asked.extend(subject.map(|_| "subject"));
        let values = tokens.iter().filter_map(|token| {
            let kinds = ["key", "identifier", "file-id", "job", "handoff", "product"];
            let kind = kinds.into_iter().find(|kind| token.is(kind))?;
            let value = text(token.span.clone());
            let is_id = value.contains(|c: char| c.is_ascii_digit());
            is_id.then_some((kind, value))
        });
        let unknown = tokens.split(|token| !token.senses.is_empty()).filter_map(extent);
        let remainder = unknown.max_by_key(Range::len).map(text);
        Self { asked, forbidden, subject, remainder, values: values.collect() }
    }

    pub fn has(&self, concept: &str) -> bool {
        match concept.strip_prefix("never:") {
            Some(concept) => self.forbidden.contains(concept),
            None => self.asked.contains(concept),
        }
    }
}

/// Drops a verb that describes ("which did I add", 追加した, 改过), and the leading sense of a
/// word that does not lead ("the tag" against "tag these").
fn keep_requested_verbs(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let leads = before.is_none_or(|token| token.is("clause") || token.is("opener"));
        let describes = before.is_some_and(|token| token.is("describes-next"))
            || tokens.get(at + 1).is_some_and(|token| token.is("describes-last"));
        tokens[at]
            .senses
            .retain(|sense| (leads || !sense.leading) && !(describes && sense.role == Role::Verb));
    }
}

/// Silences the words of each topic, and returns where the first one stands.
fn take_topics(tokens: &mut [Token]) -> Option<Range<usize>> {
    let is_edge = |token: &Token| ["clause", "link", "quotation"].iter().any(|edge| token.is(edge));
    let mut first = None;
    for at in 0..tokens.len() {
        let (before, rest) = tokens.split_at_mut(at);
        let Some((marker, after)) = rest.split_first_mut() else { break };
        let has_topic = |token: Option<&Token>| token.is_some_and(|token| token.is("has-topic"));
        let topic = if marker.is("titled") || (marker.is("about") && has_topic(before.last())) {
            after.split_mut(is_edge).next()
        } else if marker.is("about-last") && has_topic(after.first()) {
            before.rsplit_mut(is_edge).next()
        } else {
            None
        };
        // "Papers on this topic" and "search for items that …" name no topic of their own.
        let is_own = |token: &Token| !token.is("pointer") && !token.is("paper");
        let Some(topic) = topic.filter(|topic| topic.first().is_some_and(is_own)) else { continue };
        first = first.or(extent(topic));
        topic.iter_mut().for_each(|token| token.senses.clear());
    }
    first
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

fn concepts(tokens: &[Token]) -> HashSet<&'static str> {
    tokens.iter().flat_map(|token| &token.senses).map(|sense| sense.concept).collect()
}

fn extent(tokens: &[Token]) -> Option<Range<usize>> {
    Some(tokens.first()?.span.start..tokens.last()?.span.end)
}
