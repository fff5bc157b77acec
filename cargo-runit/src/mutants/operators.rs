//! Finds the changes that can be made to a function or a constant.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Arm, Attribute, BinOp, Block, Expr, ExprBinary, ExprMatch, ExprMethodCall, ExprRange, Item,
    Lit, Pat, RangeLimits, ReturnType, Signature, Stmt, Token, UnOp,
};

use super::bodies;
use super::mutant::{Change, Operator, Region};
use super::slips::{HINTS, STEPS, SWAPS, TWINS};

/// The most characters of code in a description.
const QUOTED: usize = 50;

struct Finder<'a> {
    text: &'a str,
    changes: Vec<Change>,
    region: Region,
    /// Inside a constant, no probe can be put.
    is_const: bool,
    conditions: Vec<String>,
}

pub fn of_function(text: &str, signature: &Signature, body: &Block) -> Vec<Change> {
    let mut finder = Finder::new(text, false);
    finder.function(signature, body);
    finder.changes
}

pub fn of_constant(text: &str, value: &Expr) -> Vec<Change> {
    let mut finder = Finder::new(text, true);
    finder.visit_expr(value);
    // Each entry of a table would cost a build.
    finder
        .changes
        .retain(|change| change.operator != Operator::Constant || matches!(value, Expr::Lit(_)));
    finder.changes
}

fn bytes(code: &impl Spanned) -> Range<usize> {
    code.span().byte_range()
}

fn attributes(statement: &Stmt) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        Ok((
            input.call(Attribute::parse_outer)?,
            input.parse::<TokenStream>()?,
        )
            .0)
    };
    leading
        .parse2(statement.to_token_stream())
        .unwrap_or_default()
}

pub fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(binary) => has_let(&binary.left) || has_let(&binary.right),
        other => matches!(other, Expr::Let(_)),
    }
}

fn is_hint(expr: &Expr) -> bool {
    let name = match expr {
        Expr::MethodCall(call) => Some(&call.method),
        Expr::Call(syn::ExprCall { func, .. }) => match &**func {
            Expr::Path(path) => path.path.segments.last().map(|last| &last.ident),
            _ => None,
        },
        _ => None,
    };
    name.is_some_and(|name| HINTS.iter().any(|hint| name == hint))
}

impl<'a> Finder<'a> {
    fn new(text: &'a str, is_const: bool) -> Self {
        Finder {
            text,
            changes: Vec::new(),
            region: Region::Function,
            is_const,
            conditions: Vec::new(),
        }
    }

    fn quoted(&self, bytes: Range<usize>) -> String {
        let text = self.text[bytes]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        match text.char_indices().nth(QUOTED) {
            Some((end, _)) => format!("`{}...`", &text[..end]),
            None => format!("`{text}`"),
        }
    }

    fn add(
        &mut self,
        operator: Operator,
        bytes: Range<usize>,
        replacement: String,
        description: String,
    ) {
        if self.text[bytes.clone()] != replacement {
            self.changes.push(Change {
                operator,
                bytes,
                replacement,
                description,
                region: self.region.clone(),
                is_const: self.is_const,
                conditions: self.conditions.clone(),
            });
        }
    }

    fn replace(&mut self, operator: Operator, bytes: Range<usize>, replacement: &str) {
        let description = match replacement {
            "" => format!("delete {}", self.quoted(bytes.clone())),
            _ => format!(
                "replace {} with `{replacement}`",
                self.quoted(bytes.clone())
            ),
        };
        self.add(operator, bytes, replacement.into(), description);
    }

    fn within(&mut self, region: Region, visit: impl FnOnce(&mut Self)) {
        let region = if self.is_const {
            self.region.clone()
        } else {
            region
        };
        let outer = std::mem::replace(&mut self.region, region);
        visit(self);
        self.region = outer;
    }

    fn in_const(&mut self, is_const: bool, visit: impl FnOnce(&mut Self)) {
        let outer = self.is_const;
        self.is_const |= is_const;
        visit(self);
        self.is_const = outer;
    }

    fn under(&mut self, attributes: &[Attribute], visit: impl FnOnce(&mut Self)) {
        let outer = self.conditions.len();
        let lists = attributes
            .iter()
            .filter_map(|it| it.meta.require_list().ok());
        let own = lists.filter(|list| list.path.is_ident("cfg"));
        self.conditions
            .extend(own.map(|list| list.tokens.to_string()));
        visit(self);
        self.conditions.truncate(outer);
    }

    fn function(&mut self, signature: &Signature, body: &Block) {
        let (Some(first), Some(last)) = (body.stmts.first(), body.stmts.last()) else {
            return;
        };
        let values = match &signature.output {
            ReturnType::Default => vec!["()".into()],
            ReturnType::Type(_, ty) => bodies::values(ty),
        };
        // `Self::default()` would only call itself.
        let is_circular = |value: &String| {
            value == "Default::default()"
                && (signature.ident == "default" || signature.ident == "new")
        };
        for value in values.into_iter().filter(|value| !is_circular(value)) {
            let description = format!("replace the body with `{value}`");
            self.add(
                Operator::Body,
                bytes(first).start..bytes(last).end,
                value,
                description,
            );
        }
        self.visit_block(body);
    }

    fn force(&mut self, operator: Operator, condition: &Expr, values: &[&str]) {
        for value in values
            .iter()
            .filter(|_| !has_let(condition) && !matches!(condition, Expr::Lit(_)))
        {
            self.replace(operator, bytes(condition), value);
        }
    }

    fn binary(&mut self, binary: &ExprBinary) {
        let at = bytes(&binary.op);
        let swaps = SWAPS.iter().find(|(old, _)| **old == self.text[at.clone()]);
        if !has_let(&binary.left) && !has_let(&binary.right) {
            swaps
                .iter()
                .flat_map(|(_, new)| *new)
                .for_each(|new| self.replace(Operator::Binary, at.clone(), new));
        }
        let neutral = match binary.op {
            BinOp::And(_) => "true",
            BinOp::Or(_) => "false",
            _ => return,
        };
        for side in [&binary.left, &binary.right] {
            if !matches!(&**side, Expr::Binary(inner) if self.text[bytes(&inner.op)] == self.text[at.clone()])
            {
                self.force(Operator::Condition, side, &[neutral]);
            }
        }
    }

    fn arms(&mut self, choice: &ExprMatch) {
        self.visit_expr(&choice.expr);
        let has_wildcard = choice
            .arms
            .iter()
            .any(|arm| matches!(arm.pat, Pat::Wild(_)));
        for arm in &choice.arms {
            self.under(&arm.attrs, |finder| finder.arm(arm, has_wildcard));
        }
    }

    fn arm(&mut self, arm: &Arm, has_wildcard: bool) {
        if let Pat::Guard(guarded) = &arm.pat {
            self.force(Operator::Guard, &guarded.guard, &["true", "false"]);
            self.visit_expr(&guarded.guard);
        }
        self.within(Region::Expression(bytes(&arm.body)), |finder| {
            if has_wildcard && !matches!(arm.pat, Pat::Wild(_) | Pat::Guard(_)) {
                finder.add(
                    Operator::Arm,
                    bytes(arm),
                    String::new(),
                    format!("delete the arm {}", finder.quoted(bytes(&arm.pat))),
                );
            }
            finder.visit_expr(&arm.body);
        });
    }

    fn method(&mut self, call: &ExprMethodCall) {
        let name = call.method.to_string();
        if let Some(twin) = TWINS
            .iter()
            .find(|twins| twins.contains(&&*name))
            .and_then(|twins| twins.iter().find(|twin| **twin != name))
        {
            self.replace(Operator::Call, bytes(&call.method), twin);
        }
        if STEPS.split_whitespace().any(|step| step == name) {
            self.replace(
                Operator::Call,
                bytes(&call.dot_token).start..bytes(call).end,
                "",
            );
        }
        self.arguments(&call.args);
    }

    fn arguments(&mut self, arguments: &Punctuated<Expr, Token![,]>) {
        for (first, second) in arguments.iter().zip(arguments.iter().skip(1)) {
            if ![first, second]
                .iter()
                .any(|argument| matches!(argument, Expr::Closure(_)))
            {
                let (first, second) = (bytes(first), bytes(second));
                let swapped = [second.clone(), first.end..second.start, first.clone()]
                    .map(|part| &self.text[part])
                    .concat();
                let description = format!(
                    "swap {} and {}",
                    self.quoted(first.clone()),
                    self.quoted(second.clone())
                );
                self.add(
                    Operator::Arguments,
                    first.start..second.end,
                    swapped,
                    description,
                );
            }
        }
    }

    fn range(&mut self, range: &ExprRange) {
        if range.end.is_some() {
            let other = if matches!(range.limits, RangeLimits::HalfOpen(_)) {
                "..="
            } else {
                ".."
            };
            self.replace(Operator::Range, bytes(&range.limits), other);
        }
        // A literal is moved as any constant is.
        if let Some(start) = range
            .start
            .as_ref()
            .filter(|start| !matches!(***start, Expr::Lit(_)))
        {
            self.replace(
                Operator::Range,
                bytes(start),
                &format!("{} + 1", &self.text[bytes(start)]),
            );
        }
    }

    fn literal(&mut self, literal: &Lit) {
        let others = match literal {
            Lit::Bool(it) => vec![(!it.value).to_string()],
            Lit::Int(it) => {
                let near = it
                    .base10_parse::<u64>()
                    .into_iter()
                    .flat_map(|value| [value.checked_add(1), value.checked_sub(1)]);
                near.flatten()
                    .map(|value| format!("{value}{}", it.suffix()))
                    .collect()
            }
            Lit::Float(it) => it
                .base10_parse::<f64>()
                .iter()
                .filter(|value| value.abs() < 1e15)
                .map(|value| format!("{:?}{}", value + 1.0, it.suffix()))
                .collect(),
            _ => Vec::new(),
        };
        others
            .iter()
            .for_each(|other| self.replace(Operator::Constant, bytes(literal), other));
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let at = bytes(statement);
        // A probe before it would run even where it is left out, and could come after a block's value.
        if self.text[at.clone()].starts_with('#') {
            let attributes = attributes(statement);
            if attributes.iter().any(|it| it.path().is_ident("cfg")) {
                return self.under(&attributes, |finder| visit::visit_stmt(finder, statement));
            }
        }
        let region = if matches!(statement, Stmt::Item(_)) {
            Region::Function
        } else {
            Region::Statement(at.start)
        };
        self.within(region, |finder| {
            let is_deletable = match statement {
                Stmt::Expr(expr, _) if is_hint(expr) => false,
                Stmt::Expr(Expr::ForLoop(_), _) => true,
                Stmt::Expr(Expr::While(it), _) => has_let(&it.cond),
                Stmt::Expr(Expr::If(it), _) => has_let(&it.cond) && it.else_branch.is_none(),
                Stmt::Expr(Expr::Macro(_), _) => false,
                other => matches!(other, Stmt::Expr(_, Some(_))),
            };
            // Deleting all that there is, is the `body` operator's.
            if is_deletable
                && !finder
                    .changes
                    .iter()
                    .rev()
                    .take(1)
                    .any(|last| last.bytes == at)
            {
                finder.replace(Operator::Statement, at, "");
            }
            visit::visit_stmt(finder, statement);
        });
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            _ if is_hint(expr) => return,
            Expr::Match(choice) => return self.arms(choice),
            Expr::Closure(closure) => {
                return self.within(Region::Expression(bytes(&closure.body)), |finder| {
                    finder.visit_expr(&closure.body)
                });
            }
            Expr::Const(_) => return self.in_const(true, |finder| visit::visit_expr(finder, expr)),
            Expr::Repeat(array) => return self.visit_expr(&array.expr),
            Expr::Binary(binary) => self.binary(binary),
            Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) => {
                self.replace(Operator::Negation, bytes(&unary.op), "")
            }
            Expr::If(choice) => self.force(Operator::Condition, &choice.cond, &["true", "false"]),
            Expr::While(turning) => self.force(Operator::Condition, &turning.cond, &["false"]),
            Expr::MethodCall(call) => self.method(call),
            Expr::Call(call) => self.arguments(&call.args),
            Expr::Range(range) => self.range(range),
            Expr::Lit(literal) => self.literal(&literal.lit),
            Expr::Break(jump) if jump.expr.is_none() => {
                self.replace(Operator::Jump, bytes(&jump.break_token), "continue")
            }
            Expr::Continue(jump) => {
                self.replace(Operator::Jump, bytes(&jump.continue_token), "break")
            }
            Expr::ForLoop(turning) => {
                let ends_open = matches!(turning.body.stmts.last(), Some(Stmt::Expr(_, None)))
                    && !self.text[..bytes(&turning.body).end - 1]
                        .trim_end()
                        .ends_with('}');
                let end = turning.body.brace_token.span.close().byte_range();
                let description = format!(
                    "stop the loop over {} after one turn",
                    self.quoted(bytes(&turning.expr))
                );
                self.add(
                    Operator::Jump,
                    end,
                    if ends_open { "; break; }" } else { "break; }" }.into(),
                    description,
                );
            }
            Expr::Struct(value) if value.rest.is_some() => value
                .fields
                .pairs()
                .for_each(|field| self.replace(Operator::Field, bytes(&field), "")),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.under(&field.attrs, |finder| finder.visit_expr(&field.expr));
    }

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Fn(inner) => self.in_const(inner.sig.constness.is_some(), |finder| {
                finder.function(&inner.sig, &inner.block)
            }),
            Item::Const(_) | Item::Static(_) => {
                self.in_const(true, |finder| visit::visit_item(finder, item))
            }
            _ => {}
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_pat(&mut self, _: &Pat) {}
    fn visit_attribute(&mut self, _: &Attribute) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
}
