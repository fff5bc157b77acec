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

    /// Its length in a string of bits. Lists go on seven times in eight, and characters are ASCII.
    pub fn bits(&self) -> usize {
        match self.kind {
            Kind::More => 3,
            _ if self.is_char() => 7,
            _ => (i128::BITS - (self.high - self.low).leading_zeros()) as usize,
        }
    }

    pub fn is_char(&self) -> bool {
        (self.low, self.high) == (0, char::MAX as i128)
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
    /// If set, the script is a string of bits, of which this many have been read.
    pub bits_read: Option<usize>,
}

impl Tape {
    pub fn playing(values: Vec<i128>, limit: usize) -> Tape {
        Tape {
            script: Some((values, limit)),
            ..Tape::default()
        }
    }

    /// The script's value for the next choice, whose own value is ignored.
    pub fn scripted(&mut self, choice: Choice) -> Option<i128> {
        let (values, limit) = self.script.as_ref()?;
        crate::assume(self.choices.len() < *limit);
        let Some(read) = &mut self.bits_read else {
            let value = values.get(self.choices.len()).copied();
            return Some(value.unwrap_or(0).clamp(choice.low, choice.high));
        };
        let bits = values.iter().skip(*read).take(choice.bits());
        let number = bits.fold(0, |number, bit| number << 1 | bit);
        *read += choice.bits();
        Some(match choice.kind {
            Kind::More => number.clamp(choice.low, choice.high),
            _ => choice.low + number % (choice.high - choice.low + 1),
        })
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
