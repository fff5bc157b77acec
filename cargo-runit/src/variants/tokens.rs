//! Questions about code that its tokens alone can answer.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

use crate::tokens::is_punct;

/// Names through which one test could leave something behind for the next.
const STATEFUL: [&str; 10] = [
    "static",
    "thread_local",
    "lazy_static",
    "thread",
    "fs",
    "File",
    "env",
    "process",
    "set_hook",
    "take_hook",
];

/// Code for which this is false gets the same verdicts in a shared process as alone.
pub fn may_keep_state(tokens: TokenStream) -> bool {
    let mut in_lifetime = false;
    tokens.into_iter().any(|token| {
        let is_lifetime = std::mem::replace(&mut in_lifetime, is_punct(&token, '\''));
        match token {
            TokenTree::Ident(word) => {
                !is_lifetime && STATEFUL.contains(&word.to_string().trim_start_matches("r#"))
            }
            TokenTree::Group(group) => may_keep_state(group.stream()),
            _ => false,
        }
    })
}

/// A text that is the same for code that differs only in layout, comments and hints to the compiler.
pub fn canonical(tokens: TokenStream) -> String {
    let mut text = String::new();
    write_canonical(tokens, false, &mut text);
    text
}

fn write_canonical(tokens: TokenStream, may_be_tuple: bool, text: &mut String) {
    let mut tokens = tokens.into_iter().peekable();
    let mut after_name = false;
    while let Some(token) = tokens.next() {
        let is_attribute = is_punct(&token, '#') && tokens.next_if(is_inert_attribute).is_some();
        let is_last_comma = is_punct(&token, ',') && tokens.peek().is_none() && !may_be_tuple;
        match &token {
            _ if is_attribute || is_last_comma => {}
            TokenTree::Group(group) => {
                text.push_str(&format!("{:?}( ", group.delimiter()));
                write_canonical(
                    group.stream(),
                    group.delimiter() == Delimiter::Parenthesis && !after_name,
                    text,
                );
                text.push_str(") ");
            }
            other => text.push_str(&format!("{other} ")),
        }
        after_name = matches!(token, TokenTree::Ident(_)) || is_punct(&token, '>');
    }
}

fn is_inert_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(brackets) = token else {
        return false;
    };
    let name = brackets
        .stream()
        .into_iter()
        .next()
        .map(|name| name.to_string());
    matches!(
        name.as_deref(),
        Some("doc" | "inline" | "must_use" | "allow" | "expect")
    )
}

/// Renames an item wherever it is named. Fields and variables may share a method's name, so a
/// method is renamed only in a call or a path.
pub fn rename(tokens: TokenStream, from: &Ident, to: &str, is_method: bool) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let renamed = tokens.iter().enumerate().map(|(at, token)| match token {
        TokenTree::Group(group) => Group::new(
            group.delimiter(),
            rename(group.stream(), from, to, is_method),
        )
        .into(),
        TokenTree::Ident(name)
            if name == from
                && (!is_method || names_a_function(&tokens[..at], &tokens[at + 1..])) =>
        {
            Ident::new(to, name.span()).into()
        }
        other => other.clone(),
    });
    renamed.collect()
}

fn names_a_function(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_path = |pair: Option<&[TokenTree; 2]>| {
        pair.is_some_and(|pair| pair.iter().all(|token| is_punct(token, ':')))
    };
    matches!(before.last(), Some(TokenTree::Ident(word)) if word == "fn")
        || matches!(after.first(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis)
        || is_path(before.last_chunk())
        || is_path(after.first_chunk())
}
