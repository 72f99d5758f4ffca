//! `text!("an-id", name = value)` makes a `Text` from a message in `locales/en/desk`.
//!
//! A wrong id or argument does not compile. The English is compiled in, so that the command starts
//! without parsing any Fluent.

use std::{collections::BTreeSet, fs, path::Path};

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Error, Expr, Ident, LitStr, Token,
    parse::{Parse, ParseStream},
};

struct Call {
    id: LitStr,
    names: Vec<String>,
    values: Vec<Expr>,
}

impl Parse for Call {
    /// As in `format!`, a bare `name` stands for `name = name`.
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut call = Self { id: input.parse()?, names: Vec::new(), values: Vec::new() };
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let name: Ident = input.parse()?;
            call.names.push(name.to_string());
            call.values.push(match input.parse::<Option<Token![=]>>()? {
                Some(_) => input.parse()?,
                None => syn::parse_quote!(#name),
            });
        }
        Ok(call)
    }
}

#[proc_macro]
pub fn text(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let call = syn::parse_macro_input!(input as Call);
    expand(&call).unwrap_or_else(|why| Error::new(call.id.span(), why).to_compile_error()).into()
}

fn expand(Call { id, names, values }: &Call) -> Result<TokenStream, String> {
    let (file, source) = find(&id.value()).ok_or("locales/en/desk has no such message")?;
    let parsed = fluent_syntax::parser::parse_runtime(source.as_str());
    let entries = parsed.map_err(|_| "the message is not valid Fluent")?.body;
    let [Entry::Message(message)] = &entries[..] else { return Err("not a message".into()) };
    let mut used = BTreeSet::new();
    let english = compile(message.value.as_ref().ok_or("it has no text")?, names, &mut used)?;
    if let Some(name) = names.iter().find(|name| !used.contains(name.as_str())) {
        return Err(format!("the message has no ${name}"));
    }
    Ok(quote! {{
        // Has the compiler watch the file.
        const _: &str = include_str!(#file);
        ::carrel_common::Text::message(
            #id,
            vec![#((#names, ::carrel_common::message::ToArgument::to_argument(&(#values)))),*],
            |english: &mut String, _arguments: &[(&str, ::carrel_common::message::Argument)]| {
                #english
            },
        )
    }})
}

/// The file that has the message, and the message's own lines.
fn find(id: &str) -> Option<(String, String)> {
    // The calling crate's folder. This crate's own would be out of date once the sources have moved.
    let caller = std::env::var_os("CARGO_MANIFEST_DIR")?;
    let mut folders = Path::new(&caller).ancestors().map(|it| it.join("locales/en/desk"));
    let folder = folders.find(|it| it.is_dir())?;
    fs::read_dir(folder).ok()?.flatten().find_map(|file| {
        let all = format!("\n{}", fs::read_to_string(file.path()).ok()?);
        let mut lines = all[all.find(&format!("\n{id} ="))? + 1..].lines();
        let first = lines.next();
        let own: Vec<_> =
            first.into_iter().chain(lines.take_while(|it| it.starts_with(' '))).collect();
        Some((file.path().to_str()?.to_owned(), own.join("\n")))
    })
}

fn compile<'a>(
    pattern: &Pattern<&'a str>,
    names: &[String],
    used: &mut BTreeSet<&'a str>,
) -> Result<TokenStream, String> {
    let argument = |expression: &InlineExpression<&'a str>, used: &mut BTreeSet<&'a str>| {
        let InlineExpression::VariableReference { id } = expression else {
            return Err("only variables and quoted text may stand in braces".to_owned());
        };
        used.insert(id.name);
        let at = names.iter().position(|name| name == id.name);
        at.map(|at| quote!(_arguments[#at].1)).ok_or(format!("${} is not given", id.name))
    };
    let mut code = TokenStream::new();
    for element in &pattern.elements {
        code.extend(match element {
            PatternElement::TextElement { value }
            | PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::StringLiteral { value }),
            } => quote!(*english += #value;),
            PatternElement::Placeable { expression: Expression::Inline(inline) } => {
                let argument = argument(inline, used)?;
                quote!(#argument.append_to(english);)
            }
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                let (number, mut one, mut other) = (argument(selector, used)?, None, None);
                for variant in variants {
                    *match variant.key {
                        VariantKey::Identifier { name: "one" } => &mut one,
                        VariantKey::Identifier { name: "other" } => &mut other,
                        _ => return Err("English has the forms one and other".into()),
                    } = Some(compile(&variant.value, names, used)?);
                }
                quote!(if #number.is_one() { #one } else { #other })
            }
        });
    }
    Ok(code)
}
