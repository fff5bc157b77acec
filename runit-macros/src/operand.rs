//! What the syntax of an operand says about how it can be looked at safely.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Expr, UnOp};

pub enum Kind {
    /// `self.a.b`, which no method can move out of.
    SuiteField,
    /// A variable or a part of one: naming it twice does nothing twice.
    Place,
    /// A temporary.
    Value,
    /// Perhaps a place, but with effects of its own.
    Unknown,
}

impl Kind {
    pub fn of(expr: &Expr) -> Kind {
        match unwrapped(expr) {
            Expr::Path(_) => Kind::Place,
            Expr::Field(field) => match Kind::of(&field.base) {
                Kind::Place if root(expr).is_some_and(|root| root == "self") => Kind::SuiteField,
                kind @ (Kind::SuiteField | Kind::Place) => kind,
                _ => Kind::Unknown,
            },
            Expr::Index(index) => match (Kind::of(&index.expr), &*index.index) {
                (Kind::Place | Kind::SuiteField, Expr::Lit(_)) => Kind::Place,
                _ => Kind::Unknown,
            },
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => Kind::Unknown,
            Expr::Macro(call) => match call
                .mac
                .path
                .get_ident()
                .map(ToString::to_string)
                .as_deref()
            {
                Some("vec" | "format" | "todo" | "panic" | "unreachable" | "unimplemented") => {
                    Kind::Value
                }
                _ => Kind::Unknown,
            },
            _ => Kind::Value,
        }
    }
}

/// Without parentheses, visible or not.
pub fn unwrapped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => unwrapped(&inner.expr),
        Expr::Group(inner) => unwrapped(&inner.expr),
        _ => expr,
    }
}

/// A lower-case name. `None` and constants are left out: a second mention may not infer its type.
pub fn is_local(expr: &Expr) -> bool {
    let Expr::Path(expr) = unwrapped(expr) else {
        return false;
    };
    expr.path
        .get_ident()
        .is_some_and(|name| !name.to_string().starts_with(char::is_uppercase))
}

/// Whether evaluating `later` might write to the place that `earlier` names.
pub fn may_change(later: &Expr, earlier: &Expr) -> bool {
    let is_place = matches!(
        unwrapped(earlier),
        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Unary(_)
    );
    is_place && !is_inert(later)
}

fn is_inert(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Lit(_) | Expr::Path(_) => true,
        Expr::Field(field) => is_inert(&field.base),
        Expr::Unary(unary) => is_inert(&unary.expr),
        Expr::Binary(binary) => is_inert(&binary.left) && is_inert(&binary.right),
        Expr::Array(array) => array.elems.iter().all(is_inert),
        _ => false,
    }
}

fn root(expr: &Expr) -> Option<&syn::Ident> {
    match unwrapped(expr) {
        Expr::Path(expr) => expr.path.get_ident(),
        Expr::Field(field) => root(&field.base),
        _ => None,
    }
}

/// The expression spaced as the user typed it, on one line.
pub fn source_text(expr: &impl ToTokens) -> String {
    let mut text = Text::default();
    text.tokens(expr.to_token_stream());
    text.line
}

#[derive(Default)]
struct Text {
    line: String,
    end: Option<(usize, usize)>,
}

impl Text {
    fn tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            let TokenTree::Group(group) = token else {
                self.word(&token.to_string(), token.span());
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::None => ("", ""),
            };
            self.word(open, group.span_open());
            self.tokens(group.stream());
            self.word(close, group.span_close());
        }
    }

    fn word(&mut self, word: &str, span: proc_macro2::Span) {
        let (start, end) = (span.unwrap(), span.unwrap().end());
        let apart = self
            .end
            .is_some_and(|end| end != (start.line(), start.column()));
        if apart && !matches!(word, "" | "." | ")" | "]") && !self.line.ends_with(['(', '[']) {
            self.line.push(' ');
        }
        self.line.push_str(word);
        self.end = Some((end.line(), end.column()));
    }
}
