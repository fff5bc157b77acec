//! Finds each `self.assert_true(..)`, `self.assert_with(..)` and `self.assert_panics(..)`, and
//! rewrites it so that its argument is evaluated before `self` is borrowed.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, Token};

use crate::condition;
use crate::parse::is_punct;

pub fn rewrite(tokens: Vec<TokenTree>) -> TokenStream {
    rewrite_within(&tokens)
        .unwrap_or(tokens)
        .into_iter()
        .collect()
}

/// `None` where there is no check, which leaves such tokens exactly as rustc made them.
fn rewrite_within(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    let mut output = Vec::new();
    let mut changed = false;
    let mut rest = tokens;
    while let [token, after @ ..] = rest {
        if let Some(call) = check(rest) {
            output.extend(call);
            changed = true;
            rest = &rest[4..];
            continue;
        }
        rest = after;
        if let TokenTree::Group(group) = token
            && let Some(inner) = rewrite_within(&group.stream().into_iter().collect::<Vec<_>>())
        {
            let mut rewritten = Group::new(group.delimiter(), inner.into_iter().collect());
            rewritten.set_span(group.span());
            output.push(rewritten.into());
            changed = true;
        } else {
            output.push(token.clone());
        }
    }
    changed.then_some(output)
}

fn check(tokens: &[TokenTree]) -> Option<Vec<TokenTree>> {
    let [
        TokenTree::Ident(this),
        dot,
        TokenTree::Ident(method),
        TokenTree::Group(args),
        ..,
    ] = tokens
    else {
        return None;
    };
    if !is_punct(dot, '.') || args.delimiter() != Delimiter::Parenthesis || this != "self" {
        return None;
    }
    let site = Site(this.span());
    let finding = if method == "assert_true" {
        condition::finding(site, argument(args)?)
    } else if method == "assert_with" {
        let parts = Punctuated::<Expr, Token![,]>::parse_terminated
            .parse2(argument(args)?)
            .ok()?;
        let [condition, message] = Vec::from_iter(parts).try_into().ok()?;
        let finding = condition::finding(site, Expr::into_token_stream(condition));
        site.call("explained", quote!(#finding, &(#message)))
    } else if method == "assert_panics" {
        site.call("panics", argument(args)?)
    } else {
        return None;
    };
    let mut call = site.path("check");
    call.extend(quote_spanned!(site.0=> ::<Self>));
    call.push(site.parentheses(quote!(#finding, &#this)));
    Some(call)
}

fn argument(args: &Group) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = args.stream().into_iter().collect();
    tokens.pop_if(|last| is_punct(last, ','));
    (!tokens.is_empty()).then(|| rewrite(tokens))
}

/// Where a check stands. Calls made there report it as their `Location::caller()`.
#[derive(Clone, Copy)]
pub struct Site(Span);

impl Site {
    /// A call of a function in runit's hidden module.
    pub fn call(self, function: &str, args: TokenStream) -> TokenStream {
        let mut call = self.path(function);
        call.push(self.parentheses(args));
        call.into_iter().collect()
    }

    fn path(self, function: &str) -> Vec<TokenTree> {
        let mut path = Vec::new();
        for segment in ["runit", "__private", function] {
            for spacing in [Spacing::Joint, Spacing::Alone] {
                let mut colon = Punct::new(':', spacing);
                colon.set_span(self.0);
                path.push(colon.into());
            }
            path.push(Ident::new(segment, self.0).into());
        }
        path
    }

    fn parentheses(self, args: TokenStream) -> TokenTree {
        let mut group = Group::new(Delimiter::Parenthesis, args);
        group.set_span(self.0);
        group.into()
    }
}
