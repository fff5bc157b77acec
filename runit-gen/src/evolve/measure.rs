//! Reads an operand as numbers, and tells how far a comparison is from each outcome.

use std::borrow::Cow;
use std::time::Duration;

/// The most items of an operand that are read.
const LENGTH: usize = 64;

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Whole(i128),
    Real(f64),
}

#[derive(Clone, Default)]
pub struct Operand {
    pub numbers: Vec<Number>,
    /// Whether it is text, a list, a tuple or an option.
    pub is_sequence: bool,
}

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// How far an outcome was missed.
#[derive(Clone, Copy, Default)]
pub struct Miss {
    pub distance: f64,
    /// The change in `left - right` that would have reached it, negated.
    pub error: f64,
    /// The numbers that decided it.
    pub pair: Option<(Number, Number)>,
}

impl Number {
    pub(super) fn real(self) -> f64 {
        match self {
            Number::Whole(whole) => to_real(whole),
            Number::Real(real) => real,
        }
    }

    pub(super) fn whole(self) -> i128 {
        match self {
            Number::Whole(whole) => whole,
            Number::Real(real) => real.round() as i128,
        }
    }

    pub(super) fn minus(self, other: Number) -> Number {
        match (self, other) {
            (Number::Whole(left), Number::Whole(right)) => {
                Number::Whole(left.saturating_sub(right))
            }
            _ => Number::Real(self.real() - other.real()),
        }
    }

    pub(super) fn plus(self, other: Number) -> Number {
        self.minus(Number::Whole(0).minus(other))
    }
}

/// The processor converts only 64 bits by itself.
fn to_real(whole: i128) -> f64 {
    #[inline(never)]
    fn wide(whole: i128) -> f64 {
        whole as f64
    }
    i64::try_from(whole).map_or_else(|_| wide(whole), |narrow| narrow as f64)
}

impl Relation {
    pub(super) fn negated(self) -> Relation {
        match self {
            Relation::Equal => Relation::Unequal,
            Relation::Unequal => Relation::Equal,
            Relation::Less => Relation::AtLeast,
            Relation::AtMost => Relation::Greater,
            Relation::Greater => Relation::AtMost,
            Relation::AtLeast => Relation::Less,
        }
    }

    /// For operands between which it does not hold.
    pub(super) fn miss(self, left: &Operand, right: &Operand) -> Miss {
        let mut pairs = left.numbers.iter().zip(&right.numbers);
        let same = pairs
            .clone()
            .take_while(|(left, right)| left == right)
            .count();
        let pair = pairs
            .clone()
            .nth(same)
            .or(pairs.next_back().filter(|_| !left.is_sequence));
        let pair = pair.map(|(&left, &right)| (left, right));
        let error = pair.map_or(1.0, |(left, right)| {
            let least = match left {
                Number::Whole(_) => 1.0,
                Number::Real(real) => 1e-6 * real.abs().max(right.real().abs()).max(1e-6),
            };
            left.minus(right).real()
                + match self {
                    Relation::Less => least,
                    Relation::Greater | Relation::Unequal => -least,
                    _ => 0.0,
                }
        });
        let size = if error.is_finite() {
            error.abs()
        } else {
            f64::MAX
        };
        let distance = match left.is_sequence && self == Relation::Equal {
            // A longer match outweighs any nearness of the first item that differs.
            true => {
                (LENGTH - same) as f64
                    + size / (size + 1.0)
                    + left.numbers.len().abs_diff(right.numbers.len()) as f64 / 128.0
            }
            false => size,
        };
        Miss {
            distance,
            error,
            pair,
        }
    }
}

pub trait Measure {
    fn measure(&self, operand: &mut Operand);
}

/// `Measure` where a type has it, chosen as in `runit`'s `check/show.rs`: by a bare `0`.
pub trait Peek<Marker> {
    fn peek(this: &Self, operand: &mut Operand);
}

impl<T: Measure + ?Sized> Peek<i32> for T {
    #[inline]
    fn peek(this: &T, operand: &mut Operand) {
        this.measure(operand);
    }
}

impl<T: ?Sized> Peek<u8> for T {
    fn peek(_: &T, _: &mut Operand) {}
}

macro_rules! numbers {
    ($($kind:ident $wide:ident: $($ty:ty)*;)*) => {$($(
        impl Measure for $ty {
            #[inline]
            fn measure(&self, operand: &mut Operand) {
                if operand.numbers.len() < LENGTH {
                    operand.numbers.push(Number::$kind(*self as $wide));
                }
            }
        }
    )*)*};
}

numbers! {
    Whole i128: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char bool;
    Real f64: f32 f64;
}

macro_rules! sequences {
    ($([$($parameters:tt)*] $ty:ty, by $items:ident;)*) => {$(
        impl<$($parameters)*> Measure for $ty {
            fn measure(&self, operand: &mut Operand) {
                operand.is_sequence = true;
                self.$items().take(LENGTH).for_each(|item| Measure::measure(&item, operand));
            }
        }
    )*};
}

sequences! {
    [] str, by chars;
    [] String, by chars;
    [] Cow<'_, str>, by chars;
    [T: Measure] [T], by iter;
    [T: Measure] Vec<T>, by iter;
    [T: Measure] Option<T>, by iter;
    [T: Measure, const N: usize] [T; N], by iter;
}

macro_rules! tuples {
    ($(($($name:ident $at:tt)*))*) => {$(
        impl<$($name: Measure),*> Measure for ($($name,)*) {
            fn measure(&self, operand: &mut Operand) {
                operand.is_sequence = true;
                $(self.$at.measure(operand);)*
            }
        }
    )*};
}

tuples!((A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3));

impl<T: Measure + ?Sized> Measure for &T {
    #[inline]
    fn measure(&self, operand: &mut Operand) {
        T::measure(self, operand);
    }
}

impl<T: Measure + ?Sized> Measure for &mut T {
    fn measure(&self, operand: &mut Operand) {
        T::measure(self, operand);
    }
}

impl Measure for Duration {
    fn measure(&self, operand: &mut Operand) {
        self.as_nanos().measure(operand);
    }
}
