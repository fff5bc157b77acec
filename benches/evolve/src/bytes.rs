//! Decodes a fuzzer's bytes as arguments. A string or a list takes the rest, so it must come last.
//!
//! `inline(never)` keeps the decoding out of the instrumented crate.

use std::hint::black_box;

/// The most bytes for a string or a list.
const REST: usize = 64;

pub trait Decode {
    /// The most bytes that it uses.
    const SIZE: usize;

    fn decode(input: &mut &[u8]) -> Self;
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Decode for $number {
            const SIZE: usize = size_of::<Self>();

            /// Pads with zeros, so that no execution is wasted on a short input.
            #[inline(never)]
            fn decode(input: &mut &[u8]) -> Self {
                let mut bytes = [0; Self::SIZE];
                let (head, rest) = input.split_at(input.len().min(Self::SIZE));
                bytes[..head.len()].copy_from_slice(head);
                *input = rest;
                Self::from_le_bytes(bytes)
            }
        }

        impl Decode for Vec<$number> {
            const SIZE: usize = REST;

            #[inline(never)]
            fn decode(input: &mut &[u8]) -> Self {
                let items = std::mem::take(input).chunks(<$number>::SIZE);
                items.map(|mut item| Decode::decode(&mut item)).collect()
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

impl Decode for bool {
    const SIZE: usize = 1;

    #[inline(never)]
    fn decode(input: &mut &[u8]) -> Self {
        u8::decode(input) & 1 == 1
    }
}

impl Decode for String {
    const SIZE: usize = REST;

    #[inline(never)]
    fn decode(input: &mut &[u8]) -> Self {
        String::from_utf8_lossy(std::mem::take(input)).into_owned()
    }
}

/// A function whose parameters can all be decoded.
pub trait Decoded<Arguments> {
    fn size(&self) -> usize;
    fn call_with(&self, input: &[u8]);
}

macro_rules! functions {
    ($(($($name:ident)*))*) => {$(
        impl<Z: Fn($($name),*) -> R, R, $($name: Decode),*> Decoded<($($name,)*)> for Z {
            fn size(&self) -> usize {
                [$($name::SIZE),*].iter().sum()
            }

            fn call_with(&self, mut input: &[u8]) {
                black_box(self($($name::decode(&mut input)),*));
            }
        }
    )*};
}

functions!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));
