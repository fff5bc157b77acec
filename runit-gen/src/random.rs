//! Random numbers that favour edges, small values and repeats.

/// Where a number is drawn from.
#[derive(Clone, Copy)]
enum Near {
    Anywhere,
    Zero,
    Edge,
    Earlier,
}

/// A place, and how many bits of signed offset from it; 64 stands for a random number of bits.
type Style = (Near, u32);

const WIDE: Style = (Near::Anywhere, 1);
const TINY: Style = (Near::Zero, 3);
const SMALL: Style = (Near::Zero, 8);
const ANY_SIZE: Style = (Near::Zero, 64);
const EDGE: Style = (Near::Edge, 1);
const SAME: Style = (Near::Earlier, 0);
const CLOSE: Style = (Near::Earlier, 3);

/// Each case keeps to one mix, since some bugs need many values of one kind together.
const MIXES: [[Style; 8]; 4] = [
    [WIDE, WIDE, TINY, SMALL, ANY_SIZE, EDGE, SAME, CLOSE],
    [TINY, TINY, TINY, TINY, TINY, SMALL, SMALL, SAME],
    [WIDE, WIDE, WIDE, WIDE, WIDE, ANY_SIZE, ANY_SIZE, EDGE],
    [WIDE, ANY_SIZE, SMALL, EDGE, SAME, SAME, CLOSE, CLOSE],
];

pub struct Random {
    state: u64,
    mix: &'static [Style; 8],
    /// The low bits of the latest numbers.
    earlier: [u64; 8],
    drawn: usize,
}

// Tests are mostly built without optimisation, where each call counts, so the hot path is flat.
impl Random {
    pub fn new(seed: u64) -> Self {
        let mut random = Random {
            state: seed,
            mix: &MIXES[0],
            earlier: [0; 8],
            drawn: 0,
        };
        random.state = random.word();
        random.mix = &MIXES[(random.word() & 3) as usize];
        random
    }

    /// wyrand.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0xa076_1d64_78bd_642f);
        let product =
            (self.state as u128).wrapping_mul((self.state ^ 0xe703_7ed1_a0b4_28db) as u128);
        (product >> 64) as u64 ^ product as u64
    }

    /// Evenly from `0..=most`.
    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        ((self.word() as u128 * (most as u128 + 1)) >> 64) as u64
    }

    /// From `low..=high`, which holds at most 2^64 numbers.
    #[inline]
    pub fn number(&mut self, low: i128, high: i128) -> i128 {
        let (width, word) = ((high - low) as u64, self.word());
        let anywhere = ((word as u128).wrapping_mul(width as u128 + 1) >> 64) as u64;
        let dice = (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize;
        let (near, bits) = self.mix[dice & 7];
        let zero = if low >= 0 {
            0
        } else if high <= 0 {
            width
        } else {
            -low as u64
        };
        let back = if self.drawn < 8 { self.drawn } else { 8 };
        let earlier = self.earlier[((dice >> 3 & 63) * back) >> 6].wrapping_sub(low as u64);
        let base = [
            anywhere,
            zero,
            width * (dice as u64 >> 9 & 1),
            if back == 0 { anywhere } else { earlier },
        ][near as usize];

        let bits = if bits == 64 {
            (((dice as u32 >> 10) * (64 - width.leading_zeros())) >> 6) + 1
        } else {
            bits
        };
        let offset = if bits == 0 {
            0
        } else {
            (word as i64 >> (64 - bits)) as i128
        };
        let (forth, mirrored) = (base as i128 + offset, base as i128 - offset);
        let value = if forth as u128 <= width as u128 {
            forth
        } else {
            mirrored
        };
        let value = low
            + if value as u128 <= width as u128 && width > 7 {
                value
            } else {
                anywhere as i128
            };
        self.earlier[self.drawn & 7] = value as u64;
        self.drawn += 1;
        value
    }
}
