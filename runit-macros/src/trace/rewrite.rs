//! Puts a probe at each decision of one function. What is evaluated, and in which order, stays the same.
//!
//! Each `0` in the output picks between two impls; `runit`'s `check/show.rs` tells how.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    BinOp, Block, Expr, ExprMatch, GenericArgument, Item, Lit, Pat, Stmt, Type, UnOp, parse_quote,
};

use super::literals;
use crate::operand::source_text;

/// The most characters of code in a label.
const QUOTED: usize = 60;

pub struct Rewriter {
    pub goals: Vec<TokenStream>,
    pub complexity: u32,
}

fn quoted(code: &impl ToTokens) -> String {
    let text = source_text(code);
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

fn relation(operator: &BinOp) -> Option<TokenStream> {
    Some(match operator {
        BinOp::Eq(_) => quote!(Equal),
        BinOp::Ne(_) => quote!(Unequal),
        BinOp::Lt(_) => quote!(Less),
        BinOp::Le(_) => quote!(AtMost),
        BinOp::Gt(_) => quote!(Greater),
        BinOp::Ge(_) => quote!(AtLeast),
        _ => return None,
    })
}

fn is_connective(operator: &BinOp) -> bool {
    matches!(operator, BinOp::And(_) | BinOp::Or(_))
}

fn is_compound(condition: &Expr) -> bool {
    match condition {
        Expr::Let(_) => true,
        Expr::Paren(inner) => is_compound(&inner.expr),
        Expr::Unary(not) => matches!(not.op, UnOp::Not(_)) && is_compound(&not.expr),
        other => matches!(other, Expr::Binary(binary) if is_connective(&binary.op)),
    }
}

/// Whether it is sure to be a `bool` with tests inside. The operand of a `!` may be of any type.
fn has_parts(condition: &Expr) -> bool {
    match condition {
        Expr::Paren(inner) => has_parts(&inner.expr),
        Expr::Unary(not) => matches!(not.op, UnOp::Not(_)) && has_parts(&not.expr),
        other => {
            matches!(other, Expr::Binary(binary) if is_connective(&binary.op) || relation(&binary.op).is_some())
        }
    }
}

fn may_be_place(operand: &Expr) -> bool {
    match operand {
        Expr::Paren(inner) => may_be_place(&inner.expr),
        Expr::Group(inner) => may_be_place(&inner.expr),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        other => matches!(
            other,
            Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Macro(_)
        ),
    }
}

/// A value that the pattern matches, if it names one.
fn example(pattern: &Pat) -> Option<TokenStream> {
    let of = |literal: &Lit| match literal {
        Lit::Str(_) | Lit::ByteStr(_) => Some(quote!(#literal)),
        _ => literals::whole(literal).map(|whole| quote!(#whole)),
    };
    match pattern {
        Pat::Lit(literal) => of(&literal.lit),
        Pat::Guard(guarded) => example(&guarded.pat),
        Pat::Or(options) => example(options.cases.first()?),
        Pat::Ident(binding) => example(&binding.subpat.as_ref()?.1),
        Pat::Range(range) => match &**range.start.as_ref().or(range.end.as_ref())? {
            Expr::Lit(literal) => of(&literal.lit),
            _ => None,
        },
        _ => None,
    }
}

fn took(goal: usize, outcome: bool) -> Stmt {
    parse_quote!(__trace::test(&__TRACED, #goal, #outcome);)
}

impl Rewriter {
    pub fn new(name: &str, span: Span) -> Rewriter {
        let mut rewriter = Rewriter {
            goals: Vec::new(),
            complexity: 1,
        };
        rewriter.goal(span, format!("`{name}` is called"), false);
        rewriter
    }

    fn goal(&mut self, span: Span, label: String, is_condition: bool) -> usize {
        let line = span.unwrap().line() as u32;
        self.goals.push(
            quote!(__trace::Goal { line: #line, label: #label, is_condition: #is_condition }),
        );
        self.goals.len() - 1
    }

    fn pair(&mut self, span: Span, code: &str, outcomes: [&str; 2], is_condition: bool) -> usize {
        outcomes.map(|outcome| self.goal(span, format!("{code} {outcome}"), is_condition))[0]
    }

    fn truth(&mut self, expr: &Expr, is_condition: bool) -> usize {
        self.pair(
            expr.span(),
            &quoted(expr),
            ["is true", "is false"],
            is_condition,
        )
    }

    /// The condition of an `if` or a `while`. One with parts cannot be wrapped, since it may bind or
    /// assign names, so the caller gets a goal to record in each block.
    fn decision(&mut self, condition: &mut Expr) -> Option<usize> {
        self.complexity += 1;
        let goal = is_compound(condition).then(|| self.truth(condition, false));
        self.condition(condition, goal.is_some());
        goal
    }

    /// An expression that is known to be a `bool`.
    fn condition(&mut self, expr: &mut Expr, is_condition: bool) {
        let has_parts = has_parts(expr);
        match expr {
            Expr::Let(binding) => self.visit_expr_mut(&mut binding.expr),
            Expr::Lit(_) => {}
            Expr::Paren(inner) => self.condition(&mut inner.expr, is_condition),
            Expr::Unary(not) if has_parts => self.condition(&mut not.expr, is_condition),
            Expr::Binary(binary) if is_connective(&binary.op) => {
                self.complexity += 1;
                self.condition(&mut binary.left, is_condition);
                self.condition(&mut binary.right, is_condition);
            }
            _ => {
                let goal = self.truth(expr, is_condition);
                visit_parts(self, expr, has_parts);
                *expr = match &*expr {
                    Expr::Binary(binary) if has_parts => {
                        let (operator, relation) = (&binary.op, relation(&binary.op));
                        let [left, right] = [(0_usize, &binary.left), (1, &binary.right)].map(
                            |(side, operand)| match may_be_place(operand) {
                                true => {
                                    quote!(*__trace::place(&__TRACED, #goal, #side, &(#operand), 0))
                                }
                                // A borrow would hide from a value the type that is expected of it.
                                false => {
                                    quote!(__trace::value(&__TRACED, #goal, #side, #operand, 0))
                                }
                            },
                        );
                        parse_quote!(__trace::compared(&__TRACED, #goal, __trace::Relation::#relation, #left #operator #right))
                    }
                    _ => parse_quote!(__trace::test(&__TRACED, #goal, #expr)),
                };
            }
        }
    }

    fn arms(&mut self, choice: &mut ExprMatch) {
        self.visit_expr_mut(&mut choice.expr);
        let (first, count) = (self.goals.len(), choice.arms.len());
        self.complexity += count.saturating_sub(1) as u32;
        for arm in &choice.arms {
            self.goal(
                arm.pat.span(),
                format!("{} matches", quoted(&arm.pat)),
                false,
            );
        }
        let mut examples = Vec::new();
        for (goal, arm) in (first..).zip(&mut choice.arms) {
            examples.extend(
                example(&arm.pat)
                    .map(|value| quote!(__trace::near(&__TRACED, #goal, __value, 0, &#value);)),
            );
            if let Pat::Guard(guarded) = &mut arm.pat {
                self.complexity += 1;
                self.condition(&mut guarded.guard, true);
            }
            self.visit_expr_mut(&mut arm.body);
            let body = &arm.body;
            *arm.body = parse_quote!({ __trace::arm(&__TRACED, #first, #count, #goal); #body });
        }
        if !examples.is_empty() {
            choice.arms.insert(
                0,
                parse_quote!(ref __value if { #(#examples)* false } => ::core::unreachable!(),),
            );
        }
    }
}

/// Goes on inside a condition, without taking a comparison for one that stands alone.
fn visit_parts(rewriter: &mut Rewriter, expr: &mut Expr, is_comparison: bool) {
    match is_comparison {
        true => visit_mut::visit_expr_mut(rewriter, expr),
        false => rewriter.visit_expr_mut(expr),
    }
}

impl VisitMut for Rewriter {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Binary(binary) if is_connective(&binary.op) => self.condition(expr, false),
            Expr::Binary(binary) if relation(&binary.op).is_some() => self.condition(expr, true),
            Expr::Match(choice) => self.arms(choice),
            Expr::If(choice) => {
                let goal = self.decision(&mut choice.cond);
                self.visit_block_mut(&mut choice.then_branch);
                let otherwise = choice.else_branch.as_mut().map(|(_, otherwise)| {
                    self.visit_expr_mut(otherwise);
                    otherwise
                });
                if let Some(goal) = goal {
                    choice.then_branch.stmts.insert(0, took(goal, true));
                    let missed = took(goal, false);
                    choice.else_branch =
                        Some((Default::default(), parse_quote!({ #missed #otherwise })));
                }
            }
            Expr::While(turning) => {
                let goal = self.decision(&mut turning.cond);
                self.visit_block_mut(&mut turning.body);
                turning.body.stmts.insert(0, parse_quote!(__trace::step();));
                if let Some(goal) = goal {
                    // The same as `while` itself comes to, so that a `break` is not taken for the end.
                    let (attributes, label, condition, body) =
                        (&turning.attrs, &turning.label, &turning.cond, &turning.body);
                    let (turns, ends) = (took(goal, true), took(goal, false));
                    *expr = parse_quote!(#(#attributes)* #label loop { if #condition { #turns #body } else { #ends break } });
                }
            }
            Expr::ForLoop(turning) => {
                self.complexity += 1;
                let code = format!("the loop over {}", quoted(&turning.expr));
                let goal = self.pair(turning.for_token.span, &code, ["turns", "runs out"], false);
                self.visit_expr_mut(&mut turning.expr);
                self.visit_block_mut(&mut turning.body);
                let items = &turning.expr;
                *turning.expr = parse_quote!(__trace::Items(&__TRACED, #goal, ::core::iter::IntoIterator::into_iter(#items)));
            }
            Expr::Loop(turning) => {
                self.visit_block_mut(&mut turning.body);
                turning.body.stmts.insert(0, parse_quote!(__trace::step();));
            }
            Expr::Try(attempt) => {
                self.complexity += 1;
                let goal = self.pair(
                    attempt.question_token.span,
                    &quoted(attempt),
                    ["goes on", "returns early"],
                    false,
                );
                self.visit_expr_mut(&mut attempt.expr);
                let value = &attempt.expr;
                *attempt.expr = parse_quote!(__trace::tried(&__TRACED, #goal, #value));
            }
            Expr::Closure(closure) => {
                let goal = self.goal(
                    closure.inputs_begin.span,
                    format!("{} is called", quoted(closure)),
                    false,
                );
                self.visit_expr_mut(&mut closure.body);
                let body = &closure.body;
                *closure.body = parse_quote!({ __trace::enter(&__TRACED, #goal); #body });
            }
            // Evaluated while compiling.
            Expr::Const(_) => {}
            Expr::Repeat(array) => self.visit_expr_mut(&mut array.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(&mut block.stmts) {
            let mut goal = None;
            if let Stmt::Local(local) = &statement
                && local
                    .init
                    .as_ref()
                    .is_some_and(|init| init.diverge.is_some())
            {
                self.complexity += 1;
                goal = Some(self.pair(
                    local.let_token.span,
                    &quoted(&local.pat),
                    ["matches", "does not match"],
                    false,
                ));
            }
            self.visit_stmt_mut(&mut statement);
            if let (Some(goal), Stmt::Local(local)) = (goal, &mut statement)
                && let Some((_, otherwise)) =
                    local.init.as_mut().and_then(|init| init.diverge.as_mut())
            {
                let missed = took(goal, false);
                **otherwise = parse_quote!({ #missed #otherwise });
            }
            block.stmts.push(statement);
            block.stmts.extend(goal.map(|goal| took(goal, true)));
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
    fn visit_type_mut(&mut self, _: &mut Type) {}
    fn visit_pat_mut(&mut self, _: &mut Pat) {}
    fn visit_generic_argument_mut(&mut self, _: &mut GenericArgument) {}
}
