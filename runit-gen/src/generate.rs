//! How each type is drawn, apart from integers and collections.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use crate::tape::Kind;
use crate::{Source, code};

/// A type whose values can be generated, and therefore shrunk.
///
/// Derive it, or draw the parts from the source. Draw so that smaller numbers, shorter lists and
/// earlier options give simpler values.
#[diagnostic::on_unimplemented(
    message = "runit cannot generate values of `{Self}`",
    note = "put `#[derive(Debug, runit::Generate)]` on a type of your own, take an owned type instead of a reference, or take `source: &mut runit::Source` and draw the parts"
)]
pub trait Generate: Debug + Sized {
    /// Draws one value.
    fn generate(source: &mut Source) -> Self;

    /// An expression that makes this value.
    #[doc(hidden)]
    fn code(&self) -> Option<String> {
        None
    }
}

impl Generate for bool {
    fn generate(source: &mut Source) -> Self {
        source.variant(2, 2) == 1
    }

    fn code(&self) -> Option<String> {
        code::debug(self)
    }
}

impl Generate for u128 {
    fn generate(source: &mut Source) -> Self {
        let high = source.any::<Option<u64>>().unwrap_or(0);
        u128::from(high) << 64 | u128::from(source.any::<u64>())
    }

    fn code(&self) -> Option<String> {
        code::debug(self)
    }
}

impl Generate for i128 {
    fn generate(source: &mut Source) -> Self {
        match source.any::<Option<i64>>() {
            None => source.any::<i64>().into(),
            Some(high) => i128::from(high) << 64 | i128::from(source.any::<u64>()),
        }
    }

    fn code(&self) -> Option<String> {
        code::debug(self)
    }
}

macro_rules! floats {
    ($($ty:ident $signed:ident)*) => {$(
        /// Whole numbers are the simplest, then sixteenths, then any bits, then the special values.
        impl Generate for $ty {
            fn generate(source: &mut Source) -> Self {
                const SPECIAL: [$ty; 8] = [$ty::INFINITY, $ty::NAN, $ty::NEG_INFINITY, -0.0, $ty::MAX, $ty::MIN, $ty::MIN_POSITIVE, $ty::EPSILON];
                let form = source.choice(Kind::Pick, 0, 3, |random| [0, 0, 1, 1, 1, 2, 2, 3][random.up_to(7) as usize]);
                let number = $signed::generate(source);
                match form {
                    0 => number as $ty,
                    1 => number as $ty / 16.0,
                    2 => $ty::from_bits(number.unsigned_abs()).copysign(number as $ty),
                    _ => SPECIAL[(number & 7) as usize],
                }
            }

            fn code(&self) -> Option<String> {
                code::float(self, stringify!($ty))
            }
        }
    )*};
}

floats!(f32 i32 f64 i64);

/// Characters are rotated within ASCII, so that their order starts at the letters.
pub(crate) fn turned(code: i128, by: i128) -> i128 {
    if code < 128 { (code + by) % 128 } else { code }
}

/// Shrinks towards `'a'`.
impl Generate for char {
    fn generate(source: &mut Source) -> Self {
        const AWKWARD: [char; 12] = [
            ' ',
            '\n',
            '\t',
            '\0',
            '"',
            '\\',
            'é',
            'ß',
            '\u{301}',
            '中',
            '🦀',
            char::MAX,
        ];
        let place = source.choice(Kind::Number, 0, char::MAX as i128, |random| {
            let code = match random.up_to(7) {
                0..=2 => u64::from('a') + random.up_to(2),
                3..=5 => u64::from(' ') + random.up_to(94),
                6 => AWKWARD[random.up_to(11) as usize].into(),
                _ => random.up_to(char::MAX.into()) >> random.up_to(12),
            };
            turned(code.into(), 128 - 'a' as i128)
        });
        char::from_u32(turned(place, 'a' as i128) as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn code(&self) -> Option<String> {
        code::debug(self)
    }
}

impl<T: Generate> Generate for Option<T> {
    fn generate(source: &mut Source) -> Self {
        let is_tired = source.is_tired();
        let is_some = source.choice(Kind::Pick, 0, 1, |random| {
            (!is_tired && random.up_to(2) > 0).into()
        });
        (is_some == 1).then(|| source.any())
    }

    fn code(&self) -> Option<String> {
        self.as_ref().map_or(Some("None".into()), |value| {
            code::around("Some(", [value.code()], ")")
        })
    }
}

impl<T: Generate, E: Generate> Generate for Result<T, E> {
    fn generate(source: &mut Source) -> Self {
        if source.variant(2, 2) == 0 {
            Ok(source.any())
        } else {
            Err(source.any())
        }
    }

    fn code(&self) -> Option<String> {
        match self {
            Ok(value) => code::around("Ok(", [value.code()], ")"),
            Err(error) => code::around("Err(", [error.code()], ")"),
        }
    }
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Source) -> Self {
        PhantomData
    }

    fn code(&self) -> Option<String> {
        Some("std::marker::PhantomData".into())
    }
}

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(source: &mut Source) -> Self {
        std::array::from_fn(|_| source.any())
    }

    fn code(&self) -> Option<String> {
        code::around("[", self.iter().map(T::code), "]")
    }
}

macro_rules! pointers {
    ($($pointer:ident $path:literal)*) => {$(
        impl<T: Generate> Generate for $pointer<T> {
            fn generate(source: &mut Source) -> Self {
                $pointer::new(source.any())
            }

            fn code(&self) -> Option<String> {
                code::around(concat!($path, "::new("), [T::code(self)], ")")
            }
        }
    )*};
}

pointers!(Box "Box" Rc "std::rc::Rc" Arc "std::sync::Arc");

impl Generate for () {
    fn generate(_: &mut Source) {}

    fn code(&self) -> Option<String> {
        code::debug(self)
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Generate, $($rest: Generate),*> Generate for ($first, $($rest),*) {
            fn generate(source: &mut Source) -> Self {
                (source.any::<$first>(), $(source.any::<$rest>()),*)
            }

            fn code(&self) -> Option<String> {
                #[expect(non_snake_case)]
                let ($first, $($rest),*) = self;
                let items = [$first.code(), $($rest.code()),*];
                let close = if items.len() == 1 { ",)" } else { ")" };
                code::around("(", items, close)
            }
        }

        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
