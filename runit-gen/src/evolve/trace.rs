//! What `#[runit::trace]` expands to, and the record that it keeps of one execution.

use std::cell::RefCell;
use std::ops::ControlFlow;
pub use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::Poll;
use std::{panic, thread};

use super::measure::{Measure, Miss, Operand, Peek};
pub use super::measure::{Number, Relation};
use crate::stack_position;

pub(super) const STACK_LIMIT: usize = 8 << 20;

/// A traced function. A goal that is an outcome of a test is followed by the opposite one.
pub struct Traced {
    pub name: &'static str,
    pub file: &'static str,
    pub complexity: u32,
    pub goals: &'static [Goal],
    /// Its literals.
    pub numbers: &'static [Number],
    pub words: &'static [&'static str],
    /// The number of its first goal among all in the program.
    pub base: OnceLock<usize>,
}

pub struct Goal {
    pub line: u32,
    pub label: &'static str,
    pub is_condition: bool,
}

/// What an execution is cut short with.
pub(super) enum Spent {
    Steps,
    Stack,
}

/// What one execution did at one goal.
#[derive(Clone, Default)]
pub(super) struct Visit {
    pub hits: u32,
    /// The nearest, if its test was made.
    pub miss: Option<Miss>,
    /// The sequences that were compared then, if they were sequences.
    pub sequences: [Vec<Number>; 2],
    pub is_branch: bool,
    /// Whether an earlier execution reached it, so that a miss no longer matters.
    pub is_reached: bool,
    is_known: bool,
    operands: [Operand; 2],
}

#[derive(Default)]
pub(super) struct Trace {
    /// Each that has been called, in any execution, with its base.
    pub functions: Vec<(usize, &'static Traced)>,
    pub visits: Vec<Visit>,
    /// The goals that were hit or missed.
    pub touched: Vec<usize>,
    /// A digest of the branches taken, in order, and the last of them.
    pub path: u64,
    pub last: usize,
    pub steps_left: u64,
    pub stack_base: usize,
    pub panic_place: Option<String>,
}

thread_local! {
    /// Present only while the function under search runs.
    pub(super) static TRACE: RefCell<Option<Box<Trace>>> = const { RefCell::new(None) };
}

#[inline(always)]
pub(super) fn with<R>(record: impl FnOnce(&mut Trace) -> R) -> Option<R> {
    TRACE
        .try_with(|trace| trace.try_borrow_mut().ok()?.as_deref_mut().map(record))
        .ok()?
}

impl Trace {
    pub fn clear(&mut self) {
        for goal in self.touched.drain(..) {
            (self.visits[goal].hits, self.visits[goal].miss) = (0, None);
        }
        (self.path, self.last, self.panic_place) = (0, 0, None);
    }

    pub fn hit_goals(&self) -> impl Iterator<Item = usize> {
        self.touched
            .iter()
            .copied()
            .filter(|&goal| self.visits[goal].hits > 0)
    }

    #[inline(always)]
    fn base(&mut self, function: &'static Traced) -> usize {
        match function.base.get() {
            Some(&base) if self.visits.get(base).is_some_and(|visit| visit.is_known) => base,
            _ => self.meet(function),
        }
    }

    #[cold]
    fn meet(&mut self, function: &'static Traced) -> usize {
        static GOALS: AtomicUsize = AtomicUsize::new(0);
        let count = function.goals.len();
        let base = *function
            .base
            .get_or_init(|| GOALS.fetch_add(count, Ordering::Relaxed));
        self.visits
            .resize_with(self.visits.len().max(base + count), Visit::default);
        for (visit, goal) in self.visits[base..].iter_mut().zip(function.goals) {
            (visit.is_known, visit.is_branch) = (true, !goal.is_condition);
        }
        self.functions.push((base, function));
        base
    }

    #[inline(always)]
    fn touch(&mut self, goal: usize) -> &mut Visit {
        let visit = &mut self.visits[goal];
        if visit.hits == 0 && visit.miss.is_none() {
            self.touched.push(goal);
        }
        visit
    }

    #[inline(always)]
    fn hit(&mut self, goal: usize) {
        let visit = self.touch(goal);
        visit.hits = visit.hits.saturating_add(1);
        if visit.is_branch {
            self.path = (self.path.rotate_left(5) ^ goal as u64 ^ 1 << 40)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            self.last = goal;
        }
    }

    /// With no way to tell how near it was.
    #[inline(always)]
    fn pass_by(&mut self, goal: usize) {
        self.touch(goal).miss.get_or_insert(Miss {
            distance: f64::MAX,
            ..Miss::default()
        });
    }

    /// `goal` needed `relation` between the operands kept at `site`.
    #[inline(always)]
    fn miss(&mut self, goal: usize, site: usize, relation: Relation) {
        if self.visits[goal].hits == 0 && !self.visits[goal].is_reached {
            self.measure_miss(goal, site, relation);
        }
    }

    fn measure_miss(&mut self, goal: usize, site: usize, relation: Relation) {
        let [left, right] = &self.visits[site].operands;
        if left.numbers.is_empty() && right.numbers.is_empty() {
            return self.pass_by(goal);
        }
        let miss = relation.miss(left, right);
        let is_sequence = left.is_sequence;
        let visit = self.touch(goal);
        if visit
            .miss
            .is_none_or(|nearest| miss.distance < nearest.distance)
        {
            visit.miss = Some(miss);
            for side in (0..2).filter(|_| is_sequence) {
                let mut copy = std::mem::take(&mut self.visits[goal].sequences[side]);
                copy.clone_from(&self.visits[site].operands[side].numbers);
                self.visits[goal].sequences[side] = copy;
            }
        }
    }

    #[inline(always)]
    fn operand(&mut self, site: usize, side: usize) -> &mut Operand {
        let operand = &mut self.visits[site].operands[side];
        operand.numbers.clear();
        operand.is_sequence = false;
        operand
    }
}

/// A function or a closure is entered.
pub fn enter(function: &'static Traced, goal: usize) {
    let overflowed = with(|trace| {
        let base = trace.base(function);
        trace.hit(base + goal);
        trace.stack_base.abs_diff(stack_position()) > STACK_LIMIT
    });
    if overflowed == Some(true) && !thread::panicking() {
        panic::resume_unwind(Box::new(Spent::Stack));
    }
    step();
}

/// A loop turns.
#[inline]
pub fn step() {
    let left = with(|trace| {
        trace.steps_left = trace.steps_left.saturating_sub(1);
        trace.steps_left
    });
    if left == Some(0) && !thread::panicking() {
        panic::resume_unwind(Box::new(Spent::Steps));
    }
}

/// Of the `count` arms from `first`, this one is taken.
pub fn arm(function: &'static Traced, first: usize, count: usize, goal: usize) {
    with(|trace| {
        let base = trace.base(function);
        if trace.visits[base + goal].hits == 0 {
            (first..first + count).for_each(|other| trace.pass_by(base + other));
        }
        trace.hit(base + goal);
    });
}

/// An arm's pattern would match `literal`.
pub fn near<T: Peek<M> + ?Sized, M>(
    function: &'static Traced,
    goal: usize,
    value: &T,
    _: M,
    literal: &(impl Measure + ?Sized),
) {
    with(|trace| {
        let goal = trace.base(function) + goal;
        T::peek(value, trace.operand(goal, 0));
        literal.measure(trace.operand(goal, 1));
        trace.miss(goal, goal, Relation::Equal);
    });
}

pub fn test(function: &'static Traced, goal: usize, outcome: bool) -> bool {
    with(|trace| {
        let goal = trace.base(function) + goal;
        trace.hit(goal + usize::from(!outcome));
        trace.pass_by(goal + usize::from(outcome));
    });
    outcome
}

/// Hands back the same reference, so that the comparison stays the user's own.
#[inline]
pub fn place<'a, T: Peek<M> + ?Sized, M>(
    function: &'static Traced,
    goal: usize,
    side: usize,
    value: &'a T,
    _: M,
) -> &'a T {
    with(|trace| {
        let goal = trace.base(function) + goal;
        T::peek(value, trace.operand(goal, side));
    });
    value
}

#[inline]
pub fn value<T: Peek<M>, M>(
    function: &'static Traced,
    goal: usize,
    side: usize,
    value: T,
    marker: M,
) -> T {
    place(function, goal, side, &value, marker);
    value
}

pub fn compared(function: &'static Traced, goal: usize, relation: Relation, outcome: bool) -> bool {
    with(|trace| {
        let goal = trace.base(function) + goal;
        trace.hit(goal + usize::from(!outcome));
        let wanted = if outcome {
            relation.negated()
        } else {
            relation
        };
        trace.miss(goal + usize::from(outcome), goal, wanted);
    });
    outcome
}

/// What a `for` loop runs over.
pub struct Items<I>(pub &'static Traced, pub usize, pub I);

impl<I: Iterator> Iterator for Items<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        step();
        tried(self.0, self.1, self.2.next())
    }
}

/// The operand of a `?`.
pub fn tried<T: Fallible>(function: &'static Traced, goal: usize, value: T) -> T {
    test(function, goal, value.goes_on());
    value
}

pub trait Fallible {
    fn goes_on(&self) -> bool;
}

macro_rules! fallible {
    ($($ty:ty [$($parameter:ident)*] stops on $stop:pat,)*) => {$(
        impl<$($parameter),*> Fallible for $ty {
            fn goes_on(&self) -> bool {
                let $stop = self else { return true };
                false
            }
        }
    )*};
}

fallible! {
    Option<T> [T] stops on None,
    Result<T, E> [T E] stops on Err(_),
    ControlFlow<B, C> [B C] stops on ControlFlow::Break(_),
    Poll<Result<T, E>> [T E] stops on Poll::Ready(Err(_)),
    Poll<Option<Result<T, E>>> [T E] stops on Poll::Ready(Some(Err(_))),
}
