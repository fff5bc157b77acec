//! Turns the condition of a check into code that yields a `Finding`: whether it held and, if
//! not, the values behind that. What compiles, what is evaluated and in which order stay the same.
//!
//! Each `0` in the output picks between two impls; `runit`'s `check/show.rs` tells how.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, ExprBinary, ExprMethodCall, Ident, UnOp};

use crate::checks::Site;
use crate::operand::{Kind, is_local, may_change, source_text, unwrapped};

/// Methods that leave their receiver alone on every standard type that has them.
const QUESTIONS: [&str; 15] = [
    "is_ok",
    "is_err",
    "is_some",
    "is_none",
    "is_empty",
    "is_nan",
    "is_finite",
    "is_infinite",
    "is_subset",
    "is_superset",
    "is_disjoint",
    "contains",
    "contains_key",
    "starts_with",
    "ends_with",
];

pub fn finding(site: Site, condition: TokenStream) -> TokenStream {
    match syn::parse2::<Expr>(condition.clone()) {
        Ok(expr) => Part {
            site,
            wanted: true,
            alone: true,
            decisive: true,
        }
        .explain(&expr),
        // rustc has the better message, or knows syntax that syn does not.
        Err(_) => site.call("plain", condition),
    }
}

/// The role of a sub-expression in the whole condition.
#[derive(Clone, Copy)]
struct Part {
    site: Site,
    /// The value that helps the check to pass.
    wanted: bool,
    /// No `&&` or `||` is above it, so the report need not name it.
    alone: bool,
    /// The check fails if this part does.
    decisive: bool,
}

impl Part {
    fn explain(self, expr: &Expr) -> TokenStream {
        self.take_apart(expr).unwrap_or_else(|| {
            let expr = unwrapped(expr);
            match self.alone && self.wanted {
                true => self.site.call("plain", quote!(#expr)),
                false => self.values(expr, quote!(#expr), quote!()),
            }
        })
    }

    /// `None` for an expression that may not even be a `bool`, such as the operand of a `!`.
    fn take_apart(self, expr: &Expr) -> Option<TokenStream> {
        let expr = unwrapped(expr);
        match expr {
            Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => Part {
                wanted: !self.wanted,
                ..self
            }
            .take_apart(&not.expr),
            Expr::Binary(binary) => match binary.op {
                BinOp::And(_) => Some(self.connective(binary, self.wanted)),
                BinOp::Or(_) => Some(self.connective(binary, !self.wanted)),
                BinOp::Eq(_) => Some(self.comparison(expr, binary, "eq")),
                BinOp::Ne(_) => Some(self.comparison(expr, binary, "ne")),
                BinOp::Lt(_) => Some(self.comparison(expr, binary, "lt")),
                BinOp::Le(_) => Some(self.comparison(expr, binary, "le")),
                BinOp::Gt(_) => Some(self.comparison(expr, binary, "gt")),
                BinOp::Ge(_) => Some(self.comparison(expr, binary, "ge")),
                _ => None,
            },
            Expr::MethodCall(call) => self.question(expr, call),
            _ => None,
        }
    }

    /// Each side is a `let`, which drops its temporaries just where `&&` and `||` do.
    fn connective(self, binary: &ExprBinary, needs_both: bool) -> TokenStream {
        let part = Part {
            alone: false,
            ..self
        };
        let left = Part {
            decisive: self.decisive && needs_both,
            ..part
        }
        .explain(&binary.left);
        let right = part.explain(&binary.right);
        let (first, second) = (hidden("first"), hidden("second"));
        quote!({
            let #first = #left;
            if #first.held() == #needs_both {
                let #second = #right;
                #first.then(#second)
            } else {
                #first
            }
        })
    }

    fn comparison(self, whole: &Expr, binary: &ExprBinary, function: &str) -> TokenStream {
        let ExprBinary {
            left, op, right, ..
        } = binary;
        let role = self.role(whole);
        let mut borrowed_left = borrow(left);
        if may_change(right, left) {
            // `n == next(&mut n)` compiles because the operator copies a number first.
            borrowed_left = quote!(::runit::__private::hold(#borrowed_left, 0).get());
        }
        if is_local(right) {
            // Only the operator itself coerces a variable, as from a function to a pointer.
            let held = hidden("left");
            let call = self.site.call(
                "compared",
                quote!(*#held #op #right, #held, &#right, #role, 0, 0),
            );
            return quote!(match #borrowed_left { #held => #call });
        }
        let (function, right) = match Kind::of(right) {
            Kind::Value => (
                format!("{function}_value"),
                unwrapped(right).to_token_stream(),
            ),
            _ => (function.to_owned(), borrow(right)),
        };
        self.site
            .call(&function, quote!(#borrowed_left, #right, #role, 0, 0))
    }

    /// A call such as `list.contains(&x)`: shows the receiver and the borrowed variables.
    fn question(self, whole: &Expr, call: &ExprMethodCall) -> Option<TokenStream> {
        let ExprMethodCall {
            receiver,
            method,
            turbofish,
            args,
            ..
        } = call;
        let named = |expr: &Expr, value: TokenStream| {
            let text = source_text(expr);
            quote!((#text, &::runit::__private::shown(#value, 0)),)
        };
        let variables = args.iter().filter_map(|arg| match unwrapped(arg) {
            Expr::Reference(borrow) if borrow.mutability.is_none() && is_local(&borrow.expr) => {
                Some(named(&borrow.expr, arg.to_token_stream()))
            }
            _ => None,
        });
        let variables: TokenStream = variables.collect();
        let is_question = QUESTIONS.iter().any(|name| method == name);
        let (value, view) = (hidden("value"), hidden("view"));
        let viewed = |place: TokenStream| {
            let text = source_text(receiver);
            let answer = quote!(#place.#method #turbofish(#args));
            let finding = self.values(whole, answer, quote!((#text, &#view), #variables));
            quote!(match ::runit::__private::view(&#place, 0) { #view => #finding })
        };
        match Kind::of(receiver) {
            Kind::SuiteField => {
                let receiver = named(receiver, quote!(&#receiver));
                Some(self.values(whole, quote!(#whole), quote!(#receiver #variables)))
            }
            Kind::Place if is_question => Some(viewed(quote!(#receiver))),
            Kind::Value if is_question => {
                let finding = viewed(quote!(#value));
                let receiver = unwrapped(receiver);
                Some(quote!(match (#receiver) { mut #value => #finding }))
            }
            _ if variables.is_empty() => None,
            _ => Some(self.values(whole, quote!(#whole), variables)),
        }
    }

    fn values(self, whole: &Expr, answer: TokenStream, values: TokenStream) -> TokenStream {
        let role = self.role(whole);
        self.site
            .call("answered", quote!(#answer, &[#values], #role))
    }

    fn role(self, whole: &Expr) -> TokenStream {
        let Part {
            wanted, decisive, ..
        } = self;
        let text = if self.alone {
            String::new()
        } else {
            source_text(whole)
        };
        quote!((#text, #wanted, #decisive))
    }
}

/// A variable that the user's code cannot see.
fn hidden(name: &str) -> Ident {
    Ident::new(&format!("__runit_{name}"), Span::mixed_site())
}

/// Placed so that a type error points at the operand, yet lints know that we wrote it.
fn borrow(operand: &Expr) -> TokenStream {
    let operand = operand.to_token_stream();
    quote_spanned!(Span::call_site().located_at(operand.span())=> &(#operand))
}
