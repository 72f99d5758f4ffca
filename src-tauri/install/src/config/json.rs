//! Settings in JSON, with comments and trailing commas.

use carrel_common::home::{AGENT_VARIABLE, HOME_VARIABLE};
use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode},
};
use serde_json::json;

use super::{Entry, NAME, Result};

/// No client reads more than this.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn with_entry(text: &str, section: &str, typed: bool, entry: &Entry) -> Result<String> {
    let root = parse(text)?;
    let top = root.object_value_or_create().ok_or("it is not a JSON object")?;
    let server = object(&object(&top, section)?, NAME)?;
    if typed && server.properties().is_empty() {
        set_text(&server, "type", "stdio");
    }
    set_text(&server, "command", &entry.command);
    let args = member(&server, "args").and_then(|args| args.value()?.to_serde_value());
    if args != Some(json!(["mcp"])) {
        set(&server, "args", CstInputValue::Array(vec!["mcp".into()]));
    }
    let variables = object(&server, "env")?;
    set_text(&variables, HOME_VARIABLE, &entry.home);
    if member(&variables, AGENT_VARIABLE).is_none() {
        set_text(&variables, AGENT_VARIABLE, entry.agent);
    }
    Ok(root.to_string())
}

pub fn without_entry(text: &str, section: &str, prune: bool) -> Result<String> {
    let servers = |root: &CstRootNode| member(&root.object_value()?, section);
    let entry = |root: &CstRootNode| member(&servers(root)?.object_value()?, NAME);
    let is_bare = |list: CstNode| list.to_string().split_whitespace().collect::<String>() == "{}";
    let bare = |root: &CstRootNode| servers(root).filter(|it| it.value().is_some_and(is_bare));
    let Some(mut rest) = without(text, entry)? else { return Ok(text.to_owned()) };
    while let Some(less) = without(&rest, entry)? {
        rest = less;
    }
    Ok(if prune { without(&rest, bare)?.unwrap_or(rest) } else { rest })
}

/// `None` if there is no such member.
fn without(
    text: &str,
    find: impl Fn(&CstRootNode) -> Option<CstObjectProp>,
) -> Result<Option<String>> {
    let root = parse(text)?;
    let Some(member) = find(&root) else { return Ok(None) };
    let parent = member.parent();
    let comments =
        || parent.iter().flat_map(|it| it.children()).filter(CstNode::is_comment).count();
    let before = comments();
    member.remove();
    if comments() == before {
        return Ok(Some(root.to_string()));
    }
    // The library took a comment that shared the member's line, so cut out the member alone.
    let root = parse(text)?;
    Ok(find(&root).map(|member| cut(&root, &member)))
}

fn cut(root: &CstRootNode, member: &CstObjectProp) -> String {
    let comma = member.trailing_comma().or_else(|| member.previous_property()?.trailing_comma());
    if let Some(comma) = comma {
        comma.set_value(' ');
    }
    let outer = member.ancestors().flat_map(|it| Vec::from_iter(it.previous_siblings()));
    let start: usize =
        member.previous_siblings().chain(outer).map(|node| node.to_string().len()).sum();
    let mut text = root.to_string();
    text.replace_range(start..start + member.to_string().len(), "");
    text
}

pub fn lacks(text: &str, section: &str) -> bool {
    parse(text).is_ok_and(|root| root.object_value().is_none_or(|top| top.get(section).is_none()))
}

fn parse(text: &str) -> Result<CstRootNode> {
    CstRootNode::parse(text, &SYNTAX).map_err(|cause| cause.to_string())
}

/// Of two members with one name, clients take the last.
fn member(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|it| it.decoded_name().as_deref() == Some(name))
}

fn object(parent: &CstObject, name: &str) -> Result<CstObject> {
    let member = member(parent, name);
    let member = member.unwrap_or_else(|| parent.append(name, CstInputValue::Object(Vec::new())));
    member.object_value().ok_or_else(|| format!("{name} is not an object"))
}

fn set(object: &CstObject, name: &str, value: CstInputValue) {
    match member(object, name) {
        Some(member) => member.set_value(value),
        None => drop(object.append(name, value)),
    }
}

/// Leaves the user's spelling alone where the text is right.
fn set_text(object: &CstObject, name: &str, text: &str) {
    if member(object, name).and_then(|it| it.value()?.to_serde_value()) != Some(json!(text)) {
        set(object, name, text.into());
    }
}
