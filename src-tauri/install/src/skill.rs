//! Tells Carrel's lines in an installed skill from the user's, and changes only Carrel's.

use crate::lines;

const CURRENT: &str = include_str!("SKILL.md");
/// What the releases that kept no receipt installed. Later wordings need no copy here.
const EARLIER: [&str; 2] = [include_str!("earlier/0.2.0.md"), include_str!("earlier/0.1.0.md")];
/// A shorter line, such as a fence, could be anyone's.
const TELLING_LENGTH: usize = 20;

pub fn wording(agent: &str) -> String {
    CURRENT.replace("{agent}", agent)
}

/// The wording that `text` grew from. `None` if it holds nothing of Carrel's.
pub fn origin(text: &str, recorded: Option<&str>, agent: &str) -> Option<String> {
    let shipped = [CURRENT].into_iter().chain(EARLIER).map(|it| it.replace("{agent}", agent));
    let nearest = shipped.min_by_key(|it| lines::distance(it, text));
    let known = recorded.map(str::to_owned).into_iter().chain(nearest);
    let origin = known.min_by_key(|it| lines::distance(it, text).0)?;
    Parts::of(text).body.lines().any(|line| is_from(&origin, line)).then_some(origin)
}

/// Where the user has set a key of the front matter, theirs stands.
pub fn updated(text: &str, origin: Option<&str>, wording: &str) -> String {
    if origin == Some(wording) {
        return text.to_owned();
    }
    let [old, new, own] = [origin.unwrap_or_default(), wording, text].map(Parts::of);
    let own_front = lines::merge(old.front, "", own.front);
    let is_free = |line: &&str| !own_front.lines().any(|own| key(own) == key(line));
    let new_front: String = new.front.split_inclusive('\n').filter(is_free).collect();
    let ending = lines::ending(text);
    let body = match origin {
        Some(_) => lines::merge(old.body, new.body, own.body),
        None => new.body.lines().flat_map(|line| [line, ending]).chain([own.body]).collect(),
    };
    joined(&lines::merge(old.front, &new_front, own.front), &body, ending)
}

/// The user's own text, which is empty if they wrote none.
pub fn without(text: &str, origin: &str) -> String {
    let [old, own] = [origin, text].map(Parts::of);
    let body = lines::merge(old.body, "", own.body);
    let body: String = body.split_inclusive('\n').filter(|line| !is_from(origin, line)).collect();
    let rest = joined(&lines::merge(old.front, "", own.front), &body, lines::ending(text));
    if rest.trim().is_empty() { String::new() } else { rest }
}

fn is_from(origin: &str, line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= TELLING_LENGTH && origin.lines().any(|known| known == line)
}

fn key(line: &str) -> &str {
    line.split(':').next().unwrap_or(line)
}

struct Parts<'a> {
    /// The YAML between the fences.
    front: &'a str,
    body: &'a str,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Self {
        let mut end = 0;
        let mut fences = text.split_inclusive('\n').filter_map(|line| {
            end += line.len();
            (line.trim_end() == "---").then_some((end - line.len(), end))
        });
        match (fences.next(), fences.next()) {
            (Some((0, from)), Some((to, body))) => {
                Self { front: &text[from..to], body: &text[body..] }
            }
            _ => Self { front: "", body: text },
        }
    }
}

fn joined(front: &str, body: &str, ending: &str) -> String {
    if front.is_empty() { body.to_owned() } else { format!("---{ending}{front}---{ending}{body}") }
}
