//! The types that can be drawn from a range.

use std::fmt::Debug;
use std::num::NonZero;
use std::ops::Bound;

use crate::{Generate, Source, code};

/// A type that [`Source::range`] can draw: the integers of up to 64 bits, the floats and `char`.
pub trait Ranged: Copy + Debug {
    /// The least and the greatest value within the bounds, if there is one.
    #[doc(hidden)]
    fn ends(start: Bound<&Self>, end: Bound<&Self>) -> Option<(Self, Self)>;

    #[doc(hidden)]
    fn between(source: &mut Source, low: Self, high: Self) -> Self;
}

/// `up` and `down` give a value's neighbours.
#[inline]
fn ends<T: Copy + PartialOrd>(
    start: Bound<&T>,
    end: Bound<&T>,
    all: (T, T),
    up: fn(T) -> Option<T>,
    down: fn(T) -> Option<T>,
) -> Option<(T, T)> {
    let within = |bound: Bound<&T>, open: T, inwards: fn(T) -> Option<T>| match bound {
        Bound::Included(&value) => Some(value),
        Bound::Excluded(&value) => inwards(value),
        Bound::Unbounded => Some(open),
    };
    Some((within(start, all.0, up)?, within(end, all.1, down)?)).filter(|(low, high)| low <= high)
}

macro_rules! integers {
    ($($ty:ident)*) => {$(
        impl Ranged for $ty {
            #[inline]
            fn ends(start: Bound<&Self>, end: Bound<&Self>) -> Option<(Self, Self)> {
                ends(start, end, ($ty::MIN, $ty::MAX), |value| value.checked_add(1), |value| value.checked_sub(1))
            }

            #[inline]
            fn between(source: &mut Source, low: Self, high: Self) -> Self {
                source.number(low as i128, high as i128) as $ty
            }
        }

        impl Generate for $ty {
            #[inline(always)]
            fn generate(source: &mut Source) -> Self {
                source.number($ty::MIN as i128, $ty::MAX as i128) as $ty
            }

            fn code(&self) -> Option<String> {
                code::debug(self)
            }
        }

        impl Generate for NonZero<$ty> {
            fn generate(source: &mut Source) -> Self {
                NonZero::new($ty::generate(source)).unwrap_or(const { NonZero::new(1).unwrap() })
            }

            fn code(&self) -> Option<String> {
                Some(format!("std::num::NonZero::new({self}).unwrap()"))
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

macro_rules! floats {
    ($($ty:ident)*) => {$(
        impl Ranged for $ty {
            fn ends(start: Bound<&Self>, end: Bound<&Self>) -> Option<(Self, Self)> {
                let (low, high) = ends(start, end, ($ty::MIN, $ty::MAX), |value| Some(value.next_up()), |value| Some(value.next_down()))?;
                Some((low.max($ty::MIN), high.min($ty::MAX))).filter(|(low, high)| low <= high)
            }

            fn between(source: &mut Source, low: Self, high: Self) -> Self {
                float_between(source, low.into(), high.into()) as $ty
            }
        }
    )*};
}

floats!(f32 f64);

/// A multiple of a power of two, so that round numbers are among the values.
fn float_between(source: &mut Source, low: f64, high: f64) -> f64 {
    let step = (low.abs().max(high.abs()).log2().floor() - 52.0)
        .exp2()
        .max(f64::MIN_POSITIVE);
    (source.number((low / step).floor() as i128, (high / step).ceil() as i128) as f64 * step)
        .clamp(low, high)
}

impl Ranged for char {
    fn ends(start: Bound<&Self>, end: Bound<&Self>) -> Option<(Self, Self)> {
        ends(
            start,
            end,
            (char::MIN, char::MAX),
            |value| (value..=char::MAX).nth(1),
            |value| (char::MIN..value).next_back(),
        )
    }

    /// A surrogate is no character, so it stands for the first one.
    fn between(source: &mut Source, low: Self, high: Self) -> Self {
        char::from_u32(u32::between(source, low.into(), high.into())).unwrap_or(low)
    }
}
