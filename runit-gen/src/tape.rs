//! The record of one case: each choice, and which choices made which value.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A quantity, which can be traded against others.
    Number,
    /// One of a few alternatives.
    Pick,
    /// Whether a list has another item.
    More,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub kind: Kind,
    pub low: i128,
    pub high: i128,
    pub value: i128,
}

impl Choice {
    pub fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    /// How far it is from the simplest, with its sign.
    pub fn offset(&self) -> i128 {
        self.value - self.simplest()
    }

    /// Its place in the order 0, 1, -1, 2, -2.
    pub fn rank(&self) -> u128 {
        2 * self.offset().unsigned_abs() - u128::from(self.offset() > 0)
    }
}

pub const LIST: &str = "a list";
/// An item starts with the `More` that announces it.
pub const ITEM: &str = "an item";

#[derive(Clone)]
pub struct Span {
    /// `LIST`, `ITEM`, or the name of the type drawn.
    pub label: &'static str,
    pub choices: Range<usize>,
    pub parent: Option<usize>,
}

#[derive(Default)]
pub struct Tape {
    pub choices: Vec<Choice>,
    /// Each before those inside it.
    pub spans: Vec<Span>,
    open: Option<usize>,
    /// Values to use instead of random ones, and the most choices that are worth making.
    pub script: Option<(Vec<i128>, usize)>,
}

impl Tape {
    pub fn playing(values: Vec<i128>, limit: usize) -> Tape {
        Tape {
            script: Some((values, limit)),
            ..Tape::default()
        }
    }

    pub fn values(&self) -> Vec<i128> {
        self.choices.iter().map(|choice| choice.value).collect()
    }

    pub fn begin(&mut self, label: &'static str) {
        let (start, parent) = (self.choices.len(), self.open.replace(self.spans.len()));
        self.spans.push(Span {
            label,
            choices: start..start,
            parent,
        });
    }

    pub fn end(&mut self) {
        if let Some(open) = self.open {
            self.spans[open].choices.end = self.choices.len();
            self.open = self.spans[open].parent;
        }
    }

    /// Takes back the latest `begin`. Its choices stay.
    pub fn forget_span(&mut self) {
        self.open = self.spans.pop().and_then(|span| span.parent);
    }

    /// Ends what a panic left open.
    pub fn close(&mut self) {
        while self.open.is_some() {
            self.end();
        }
    }

    /// Fewer choices first, and then simpler ones from the left.
    pub fn is_simpler_than(&self, other: &Tape) -> bool {
        let by_rank = || {
            self.choices
                .iter()
                .map(Choice::rank)
                .cmp(other.choices.iter().map(Choice::rank))
        };
        self.choices
            .len()
            .cmp(&other.choices.len())
            .then_with(by_rank)
            .is_lt()
    }

    /// For the top level and then for each span, the spans directly inside it.
    pub fn families(&self) -> Vec<Vec<&Span>> {
        let mut families = vec![Vec::new(); self.spans.len() + 1];
        for span in self.spans.iter().filter(|span| !span.choices.is_empty()) {
            families[span.parent.map_or(0, |parent| parent + 1)].push(span);
        }
        families.retain(|family| !family.is_empty());
        families
    }
}
