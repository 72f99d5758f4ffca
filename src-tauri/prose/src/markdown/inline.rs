//! Writes the text of a paragraph as Markdown, with HTML tags where Markdown has no sure form.

use html_escape::encode_double_quoted_attribute;

use super::placeholder::{self, Placeholders};
use crate::html::tree::Node;

#[derive(Clone, Copy)]
pub struct Inline<'a> {
    placeholders: &'a Placeholders<'a>,
    one_line: bool,
    /// Within emphasis, strong, a strike and a link. None of them nests in itself.
    within: [bool; 4],
}

const DELIMITERS: [(&str, &str); 3] = [("*", "em"), ("**", "strong"), ("~~", "s")];
const LINK: usize = 3;

impl<'a> Inline<'a> {
    pub fn paragraph(nodes: &[Node], placeholders: &'a Placeholders<'a>) -> String {
        let text = Self { placeholders, one_line: false, within: [false; 4] }.of(nodes, ' ');
        text.trim_ascii().split('\n').map(escape_line_start).collect::<Vec<_>>().join("\n")
    }

    pub fn line(nodes: &[Node], placeholders: &'a Placeholders<'a>) -> String {
        let text = Self { placeholders, one_line: true, within: [false; 4] }.of(nodes, ' ');
        text.trim_ascii().to_owned()
    }

    /// `last` is the character that will follow.
    fn of(self, nodes: &[Node], last: char) -> String {
        let mut out = String::new();
        self.write_all(&mut out, nodes, last);
        out
    }

    fn write_all(self, out: &mut String, nodes: &[Node], last: char) {
        for (index, node) in nodes.iter().enumerate() {
            let next = nodes.get(index + 1);
            let text = next.and_then(Node::text);
            // An element may come to anything, so it counts as a letter.
            let after = match next {
                Some(next) if next.name() == "br" => ' ',
                Some(_) => text.as_ref().and_then(|text| text.chars().next()).unwrap_or('x'),
                None => last,
            };
            if node.name() == "br" {
                let line = out.trim_ascii_end();
                let breaks = !self.one_line
                    && !line.is_empty()
                    && !line.ends_with('>')
                    && !out.ends_with('\n')
                    && text.is_some_and(|text| !text.trim().is_empty());
                *out += if breaks { "\n" } else { "<br>" };
            } else {
                self.write(out, node, after);
            }
        }
    }

    fn write(self, out: &mut String, node: &Node, after: char) {
        if let Some(text) = node.text() {
            return push_escaped(out, &text);
        }
        if let Some((label, target)) = self.placeholders.stand_in(node) {
            open_bracket(out, if node.name() == "img" { "![" } else { "[" });
            push_escaped(out, label);
            return out.extend(["](", target, ")"]);
        }
        let style = node.attribute("style").unwrap_or_default();
        match node.name() {
            "em" | "i" if style.is_empty() => self.delimited(out, node, 0, after),
            "strong" | "b" if style.is_empty() => self.delimited(out, node, 1, after),
            "s" | "strike" | "del" => self.delimited(out, node, 2, after),
            "span" if style.trim_end_matches(';') == "text-decoration: line-through" => {
                self.delimited(out, node, 2, after)
            }
            "span" if node.has_class("math") => math(out, &node.content(), after),
            "code" => self.code(out, node),
            "a" if !self.within[LINK] && node.attribute("href").is_some() => self.link(out, node),
            "sub" | "sup" | "u" | "em" | "i" | "strong" | "b" | "kbd" | "mark" => {
                self.tagged(out, node, &["style"])
            }
            "span" if !style.is_empty() => self.tagged(out, node, &["style"]),
            _ if node.is_block() => {
                let has_text = !out.trim_ascii_end().is_empty();
                *out += if has_text && !out.ends_with("<br>") { "<br>" } else { "" };
                self.write_all(out, &node.children, ' ');
                out.push(' ');
            }
            _ => self.write_all(out, &node.children, after),
        }
    }

    fn entering(mut self, kind: usize) -> Self {
        self.within[kind] = true;
        self
    }

    /// Uses the delimiter only where Markdown's rules are sure to read it as one.
    fn delimited(self, out: &mut String, node: &Node, kind: usize, after: char) {
        if self.within[kind] {
            return self.write_all(out, &node.children, after);
        }
        let (delimiter, name) = DELIMITERS[kind];
        let text = self.entering(kind).of(&node.children, '.');
        let before = out.chars().next_back().unwrap_or(' ');
        let is_edge = |inside: Option<char>, outside: char| {
            let is_apart = outside.is_ascii_whitespace() || "()[].,:;!?\"'".contains(outside);
            inside.is_some_and(|inside| {
                !inside.is_whitespace()
                    && !delimiter.contains(inside)
                    && !delimiter.contains(outside)
                    && (inside.is_alphanumeric() || is_apart)
            })
        };
        if is_edge(text.chars().next(), before) && is_edge(text.chars().next_back(), after) {
            out.extend([delimiter, &text, delimiter]);
        } else if !text.is_empty() {
            *out += &format!("<{name}>{text}</{name}>");
        }
    }

    fn code(self, out: &mut String, node: &Node) {
        let text = node.content().replace(['\n', '\r'], " ");
        let is_plain = node.children.iter().all(|child| child.name().is_empty());
        let is_plain = is_plain && !self.within[LINK];
        if !is_plain || out.ends_with('`') || text.trim().is_empty() || text.contains(r"\|") {
            return self.tagged(out, node, &[]);
        }
        let ticks = "`".repeat(most_backticks(&text) + 1);
        let pad = if text.starts_with(['`', ' ']) || text.ends_with('`') { " " } else { "" };
        out.extend([&ticks, pad, &text, pad, &ticks]);
    }

    fn link(self, out: &mut String, node: &Node) {
        let url = node.attribute("href").unwrap_or_default();
        let text = self.entering(LINK).of(&node.children, ']');
        let is_plain = !url.contains(|c: char| c.is_whitespace() || "<>()\\`$".contains(c))
            && !url.contains(char::is_control)
            && html_escape::decode_html_entities(&url) == url
            && !placeholder::is_target(&url)
            && node.attribute("title").is_none_or(|title| title.is_empty() || title == url)
            && !text.contains("](");
        if !is_plain {
            *out += &format!("{}{text}</a>", start_tag(node, &["href", "title"]));
        } else if url.starts_with("https://") && node.content() == url {
            *out += &format!("<{url}>");
        } else {
            open_bracket(out, "[");
            *out += &format!("{text}]({url})");
        }
    }

    fn tagged(self, out: &mut String, node: &Node, attributes: &[&str]) {
        *out += &start_tag(node, attributes);
        self.write_all(out, &node.children, '.');
        out.extend(["</", node.name(), ">"]);
    }
}

fn start_tag(node: &Node, attributes: &[&str]) -> String {
    let attributes = attributes.iter().filter_map(|name| {
        let value = node.attribute(name)?.replace(['\n', '\r'], " ");
        Some(format!(r#" {name}="{}""#, encode_double_quoted_attribute(&value)))
    });
    format!("<{}{}>", node.name(), attributes.collect::<String>())
}

/// An exclamation mark before it would make an image of a link.
fn open_bracket(out: &mut String, bracket: &str) {
    if out.ends_with('!') {
        out.insert(out.len() - 1, '\\');
    }
    *out += bracket;
}

fn math(out: &mut String, text: &str, after: char) {
    let formula = text.strip_prefix('$').and_then(|rest| rest.strip_suffix('$'));
    if formula.is_some_and(is_plain_math) && !after.is_ascii_digit() && !out.ends_with('$') {
        *out += text;
    } else {
        *out += r#"<span class="math">"#;
        push_escaped(out, text);
        *out += "</span>";
    }
}

/// Whether a formula is sure to be read as one between dollar signs.
pub fn is_plain_math(formula: &str) -> bool {
    let mut braces = formula.chars();
    let depth = braces.try_fold(0_usize, |depth, c| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
        && !formula.is_empty()
        && formula.trim() == formula
        && !formula.contains(['$', '\n', '\r', '`'])
        && !formula.ends_with('\\')
        && formula.matches(r"\{").count() == formula.matches(r"\}").count()
        && !formula.contains(r"\|")
}

pub fn most_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Also joins runs of spaces, as a browser does.
fn push_escaped(out: &mut String, text: &str) {
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let is_syntax = match c {
            '\\' | '*' | '`' | '[' | ']' | '~' | '$' | '|' => true,
            '_' => {
                !out.ends_with(char::is_alphanumeric) || !rest.starts_with(char::is_alphanumeric)
            }
            '<' => !rest.starts_with(' '),
            '&' => {
                let end = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
                end.is_empty() || end.starts_with(';')
            }
            _ => false,
        };
        if is_syntax {
            out.extend(['\\', c]);
        } else if !c.is_ascii_whitespace() {
            out.push(c);
        } else if !out.ends_with([' ', '\n']) {
            out.push(' ');
        }
    }
}

fn escape_line_start(line: &str) -> String {
    let line = line.trim_ascii();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &line[..line.len() - rest.len()];
    let is_syntax = match digits {
        "" => rest.starts_with(['#', '>', '-', '+', '=']) || rest.starts_with(":-"),
        _ => rest.strip_prefix(['.', ')']).is_some_and(|it| it.is_empty() || it.starts_with(' ')),
    };
    [digits, if is_syntax { "\\" } else { "" }, rest].concat()
}
