//! Finds a suite's items by their brackets alone, which works even around a syntax error.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::tokens::is_punct;

/// The name of an import that could have brought any.
pub const GLOB: &str = "*";

pub struct Item {
    pub bytes: Range<usize>,
    pub name: String,
    /// The suite, if the item is one of its tests.
    pub suite: Option<String>,
    /// A method of a trait's `impl`, or a hook: without its `setup`, a suite would mean something else.
    pub is_essential: bool,
}

#[derive(Clone, Copy)]
pub enum Within<'a> {
    Module,
    Impl,
    TraitImpl,
    Suite(&'a str),
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

fn braces(token: &TokenTree) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    }
}

fn extent(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}

/// The runs of tokens that each end in `;` or in braces.
fn split(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    // A file's own docs and attributes belong to no item.
    let own = tokens
        .chunks(3)
        .take_while(|attr| attr.len() == 3 && is_punct(&attr[0], '#') && is_punct(&attr[1], '!'))
        .count();
    tokens[3 * own..].chunk_by(|last, next| {
        !is_punct(last, ';') && (braces(last).is_none() || is_punct(next, ';'))
    })
}

/// The position of the `#[runit::suite]` among an item's tokens.
fn suite_mark(item: &[TokenTree]) -> Option<usize> {
    let names_suite = |token: &TokenTree| matches!(token, TokenTree::Group(group) if group.stream().into_iter().any(|word| is_word(&word, "suite")));
    item.windows(2)
        .position(|pair| is_punct(&pair[0], '#') && names_suite(&pair[1]))
}

/// Each `#[runit::suite]`, and the block that it is on.
pub fn find_marks(tokens: TokenStream, marks: &mut Vec<(Range<usize>, Range<usize>)>) {
    for item in split(&tokens.into_iter().collect::<Vec<_>>()) {
        match suite_mark(item) {
            Some(at) => marks.push((extent(&item[at..at + 2]), extent(item))),
            None => item
                .last()
                .and_then(braces)
                .into_iter()
                .for_each(|body| find_marks(body, marks)),
        }
    }
}

pub fn find_items(tokens: TokenStream, within: Within, items: &mut Vec<Item>) {
    const KEYWORDS: [&str; 10] = [
        "impl", "mod", "use", "fn", "struct", "enum", "trait", "type", "static", "const",
    ];
    for item in split(&tokens.into_iter().collect::<Vec<_>>()) {
        let keyword = item
            .iter()
            .position(|token| KEYWORDS.iter().any(|word| is_word(token, word)));
        let rest = &item[keyword.unwrap_or(0)..];
        let mut words = rest
            .iter()
            .filter(|token| matches!(token, TokenTree::Ident(_)))
            .map(ToString::to_string);
        let name = match is_word(&rest[0], "use") {
            true => rest
                .iter()
                .rev()
                .nth(1)
                .map(|last| braces(last).map_or(last.to_string(), |_| GLOB.to_owned())),
            false => words.find(|word| !KEYWORDS.contains(&word.as_str())),
        };
        let name = name.unwrap_or_default();
        match (
            keyword.map(|_| rest[0].to_string()).as_deref(),
            item.last().and_then(braces),
        ) {
            (Some("mod"), Some(body)) => find_items(body, Within::Module, items),
            (Some("impl"), Some(body)) if rest.iter().any(|token| is_word(token, "for")) => {
                find_items(body, Within::TraitImpl, items)
            }
            (Some("impl"), Some(body)) => find_items(
                body,
                suite_mark(item).map_or(Within::Impl, |_| Within::Suite(&name)),
                items,
            ),
            (kind, _) => {
                if kind == Some("use") {
                    rest.iter()
                        .filter_map(braces)
                        .for_each(|list| find_imports(list, items));
                }
                let suite = match within {
                    Within::Suite(suite) if kind == Some("fn") && name.starts_with("test") => {
                        Some(suite.to_owned())
                    }
                    _ => None,
                };
                items.push(Item {
                    bytes: extent(item),
                    is_essential: matches!(within, Within::TraitImpl)
                        || name == "setup_suite"
                        || name == "teardown_suite",
                    name,
                    suite,
                });
            }
        }
    }
}

/// Each name in `use graph::{Graph, Missing}` can be cut alone.
fn find_imports(list: TokenStream, items: &mut Vec<Item>) {
    for import in list
        .into_iter()
        .collect::<Vec<_>>()
        .split_inclusive(|token| is_punct(token, ','))
    {
        import
            .iter()
            .filter_map(braces)
            .for_each(|list| find_imports(list, items));
        let name = import
            .iter()
            .rfind(|token| matches!(token, TokenTree::Ident(_)))
            .map(ToString::to_string);
        items.push(Item {
            bytes: extent(import),
            name: name.unwrap_or_default(),
            suite: None,
            is_essential: false,
        });
    }
}
