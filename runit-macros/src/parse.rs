//! Reads an `impl` block into its members. Bodies stay as tokens: most of their text is of no
//! interest, and parsing it would slow every rebuild.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, ItemImpl, Result, Signature, Visibility};

/// An `impl` block.
pub struct Block {
    /// Everything before the braces, as written.
    pub head: Vec<TokenTree>,
    /// The same, parsed.
    pub item: ItemImpl,
    pub braces: Span,
    pub members: Vec<Member>,
}

/// A method, or a run of tokens between methods.
pub struct Member {
    pub tokens: Vec<TokenTree>,
    pub method: Option<Method>,
}

pub struct Method {
    pub attrs: Vec<Attribute>,
    pub signature: Signature,
}

impl Method {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attrs.iter().find(|attr| attr.path().is_ident(name))
    }
}

pub fn block(item: TokenStream) -> Result<Block> {
    let misplaced = || {
        let message = "put `#[runit::suite]` on the `impl` block that holds the test methods";
        Error::new(Span::call_site(), message)
    };
    let mut head: Vec<TokenTree> = item.into_iter().collect();
    let Some(TokenTree::Group(body)) = head.pop() else {
        return Err(misplaced());
    };
    let hollow = Group::new(body.delimiter(), TokenStream::new());
    let item = syn::parse2(head.iter().cloned().chain([hollow.into()]).collect());
    Ok(Block {
        item: item.map_err(|_| misplaced())?,
        head,
        braces: body.span(),
        members: members(body.stream()),
    })
}

fn members(body: TokenStream) -> Vec<Member> {
    let mut members = Vec::new();
    let mut tokens = Vec::new();
    let mut rest = body.into_iter().flat_map(unwrap_fragment).peekable();
    while let Some(token) = rest.next() {
        let in_generics = rest
            .peek()
            .is_some_and(|next| is_punct(next, '>') || is_punct(next, ','));
        let ends = is_punct(&token, ';') || (is_braces(&token) && !in_generics);
        tokens.push(token);
        if ends || rest.peek().is_none() {
            let head = tokens[..tokens.len() - 1].iter().cloned().collect();
            members.push(Member {
                method: method.parse2(head).ok(),
                tokens: std::mem::take(&mut tokens),
            });
        }
    }
    members
}

fn method(input: ParseStream) -> Result<Method> {
    input.call(Attribute::parse_inner)?;
    let attrs = input.call(Attribute::parse_outer)?;
    input.parse::<Visibility>()?;
    let signature = input.parse()?;
    Ok(Method { attrs, signature })
}

/// `macro_rules!` hands over a `$body:block` or a `$method:item` inside invisible brackets.
fn unwrap_fragment(token: TokenTree) -> Vec<TokenTree> {
    if let TokenTree::Group(group) = &token
        && group.delimiter() == Delimiter::None
    {
        let inner: Vec<_> = group
            .stream()
            .into_iter()
            .flat_map(unwrap_fragment)
            .collect();
        let is_fn = inner
            .iter()
            .any(|token| matches!(token, TokenTree::Ident(word) if word == "fn"));
        if inner.last().is_some_and(is_braces) && (is_fn || inner.len() == 1) {
            return inner;
        }
    }
    vec![token]
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
