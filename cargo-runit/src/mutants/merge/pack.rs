//! Lets the mutants of a long function share copies of it, each with a switch around its own spot.
//!
//! With a copy for each mutant, the build would grow with the square of the function's length.
//! Spots in one copy never overlap, so its stack frame at most doubles.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt, UnOp};

use crate::mutants::mutant::{Change, Operator};
use crate::mutants::operators::has_let;
use crate::workspace::Edits;

/// In the merged text, these come before and after a member's own code, with its number.
const FROM: &str = "__runit_from_";
const TO: &str = "__runit_to_";

/// Code that means the same in an arm of a `match`.
#[derive(Clone)]
pub struct Spot {
    pub bytes: Range<usize>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A statement, or the body of an arm or of a closure.
    Block,
    /// A condition, or the value of a `let`.
    Value,
    /// An arm, whose pattern ends here. A guard takes it away.
    Arm(usize),
}

#[derive(Default)]
pub struct Spots(Vec<Spot>);

/// A member, its change, and where it is switched on.
pub type Packed<'a> = (usize, &'a Change, &'a Spot);

impl Spots {
    pub fn of(body: &Block) -> Spots {
        let mut spots = Spots::default();
        spots.visit_block(body);
        spots.0.sort_by_key(|spot| spot.bytes.start);
        spots
    }

    /// The innermost.
    pub fn around(&self, change: &Change) -> Option<Spot> {
        let earlier = self
            .0
            .partition_point(|spot| spot.bytes.start <= change.bytes.start);
        let fits = |spot: &&Spot| {
            change.bytes.end <= spot.bytes.end
                && matches!(spot.form, Form::Arm(_)) == (change.operator == Operator::Arm)
        };
        let spot = self.0[..earlier].iter().rfind(fits);
        spot.filter(|_| change.operator != Operator::Body).cloned()
    }

    fn add(&mut self, code: &impl Spanned, form: Form) {
        let bytes = code.span().byte_range();
        self.0.push(Spot { bytes, form });
    }

    fn add_condition(&mut self, condition: &Expr) {
        if !has_let(condition) {
            self.add(condition, Form::Value);
        }
    }
}

/// A pattern may borrow from it, and would borrow from a copy instead.
fn may_be_place(value: &Expr) -> bool {
    match value {
        Expr::Unary(unary) => matches!(unary.op, UnOp::Deref(_)),
        other => matches!(other, Expr::Field(_) | Expr::Index(_) | Expr::Paren(_)),
    }
}

impl<'a> Visit<'a> for Spots {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(..) => self.add(statement, Form::Block),
            Stmt::Local(local) => {
                let values = local.init.iter().map(|init| &*init.expr);
                for value in values.filter(|value| !may_be_place(value)) {
                    self.add(value, Form::Value);
                }
            }
            _ => {}
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.add(arm, Form::Arm(arm.pat.span().byte_range().end));
        if let syn::Pat::Guard(guarded) = &arm.pat {
            self.add_condition(&guarded.guard);
        }
        self.add(&arm.body, Form::Block);
        visit::visit_arm(self, arm);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::If(choice) => self.add_condition(&choice.cond),
            Expr::While(turning) => self.add_condition(&turning.cond),
            Expr::Closure(closure) => self.add(&closure.body, Form::Block),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}

/// Deals the mutants out to as few copies as can hold them.
pub fn deal(mut mutants: Vec<Packed>) -> Vec<Vec<Packed>> {
    mutants.sort_by_key(|(.., spot)| spot.bytes.start);
    let mut packs: Vec<Vec<Packed>> = Vec::new();
    for mutant in mutants {
        let has_room = |pack: &&mut Vec<Packed>| {
            pack.last()
                .is_some_and(|last| last.2.bytes.end <= mutant.2.bytes.start)
        };
        match packs.iter_mut().find(has_room) {
            Some(pack) => pack.push(mutant),
            None => packs.push(vec![mutant]),
        }
    }
    packs
}

/// The function at these bytes of `text`, with a switch for each mutant of a pack.
pub fn write(text: &str, function: Range<usize>, site: usize, pack: &[Packed]) -> String {
    let (mut edits, on) = (
        Edits::<()>::default(),
        format!("__runit_runtime::enter({site})"),
    );
    for &(member, change, Spot { bytes, form }) in pack {
        let (old, at) = (&text[bytes.clone()], bytes.start - function.start);
        let (open, close) = match form {
            Form::Arm(end) => {
                let guard =
                    format!(" if match {on} {{ {TO}{member} @ {member} => false, _ => true }}");
                edits.insert(end - function.start, guard, None);
                continue;
            }
            Form::Value => ("(", ")"),
            Form::Block => ("{", "}"),
        };
        // The mutant comes first, so that the original does not decide its types.
        let new = change.apply(text, bytes.clone());
        let switch = format!(
            "{open}match {on} {{ {FROM}{member} @ {member} => {{ {new} }} {TO}{member} => {{ {old} }} }}{close}"
        );
        edits.insert(at, switch, None);
        edits.remove(at..at + old.len());
    }
    edits.apply(&text[function]).0
}

/// Each mark in some merged text: its member, and whether it starts that member's own code.
fn marks(text: &str) -> impl DoubleEndedIterator<Item = (usize, bool)> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter_map(|word| {
            let number = word.strip_prefix(FROM).or(word.strip_prefix(TO))?;
            Some((number.parse().ok()?, word.starts_with(FROM)))
        })
}

/// The member whose own code holds this byte of a pack.
pub fn owner(merged: &str, byte: usize) -> Option<usize> {
    let (member, is_own) = marks(&merged[..byte]).next_back()?;
    is_own.then_some(member)
}

/// The members in and just before these bytes.
pub fn near(merged: &str, bytes: Range<usize>) -> impl Iterator<Item = usize> {
    let before = marks(&merged[..bytes.start]).next_back();
    before
        .into_iter()
        .chain(marks(&merged[bytes]))
        .map(|(member, _)| member)
}
