//! Random numbers that favour edges, small values and repeats.

/// Where a number is drawn from.
#[derive(Clone, Copy)]
enum Near {
    Anywhere,
    Zero,
    Edge,
    Earlier,
}

/// A place, and an offset from it that has `64 - shift` bits, or a random number of bits.
#[derive(Clone, Copy)]
struct Style {
    near: Near,
    shift: u8,
    has_random_size: bool,
    moves: bool,
}

const fn style(near: Near, bits: u8) -> Style {
    Style {
        near,
        shift: (64 - bits) % 64,
        has_random_size: bits == 64,
        moves: bits > 0,
    }
}

const WIDE: Style = style(Near::Anywhere, 0);
const TINY: Style = style(Near::Zero, 2);
const SMALL: Style = style(Near::Zero, 7);
const ANY_SIZE: Style = style(Near::Zero, 64);
const EDGE: Style = style(Near::Edge, 1);
const SAME: Style = style(Near::Earlier, 0);
const CLOSE: Style = style(Near::Earlier, 2);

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
    /// One less than a power of two.
    filler_width: u64,
    /// The low bits of the latest numbers.
    earlier: [u64; 8],
    drawn: usize,
}

// Tests are mostly built without optimisation, where each call counts, so the hot path is flat.
impl Random {
    #[inline]
    pub fn new(seed: u64) -> Self {
        let mut random = Random {
            state: seed,
            mix: &MIXES[0],
            filler_width: 0,
            earlier: [0; 8],
            drawn: 0,
        };
        random.state = random.word();
        let kind = (random.word() & 3) as usize;
        (random.mix, random.filler_width) = (&MIXES[kind], [255, 7, u64::MAX, u64::MAX][kind]);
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

    /// Evenly from `0..count`, or 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// From `low..=high`, which holds at most 2^64 numbers.
    ///
    /// The first few numbers of a case, and then every eighth, follow its mix. The rest only fill
    /// long values, and are all small or all anywhere, which costs far less.
    #[inline(always)]
    pub fn number(&mut self, low: i128, high: i128) -> i128 {
        if self.drawn < 8 || self.drawn & 7 == 0 {
            return self.mixed(low, high);
        }
        let word = self.word();
        let width = (high - low) as u64;
        let place = if width > self.filler_width {
            // A window around zero, moved inside the range.
            let centred = -(self.filler_width as i128 / 2) - low;
            let start = if centred < 0 {
                0
            } else if centred > (width - self.filler_width) as i128 {
                width - self.filler_width
            } else {
                centred as u64
            };
            start + (word & self.filler_width)
        } else {
            ((word as u128 * (width as u128 + 1)) >> 64) as u64
        };
        self.remember(low + place as i128)
    }

    #[inline(always)]
    fn remember(&mut self, number: i128) -> i128 {
        self.earlier[self.drawn & 7] = number as u64;
        self.drawn += 1;
        number
    }

    #[inline]
    fn mixed(&mut self, low: i128, high: i128) -> i128 {
        let (width, word) = ((high - low) as u64, self.word());
        let anywhere = ((word as u128 * (width as u128 + 1)) >> 64) as u64;
        if self.drawn == 0 {
            self.earlier = [anywhere.wrapping_add(low as u64); 8];
        }
        let dice = word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48;
        let style = &self.mix[dice as usize & 7];
        let zero = if low >= 0 {
            0
        } else if high <= 0 {
            width
        } else {
            -low as u64
        };
        let earlier = self.earlier[dice as usize >> 3 & 7].wrapping_sub(low as u64);
        let base = [anywhere, zero, width * (dice >> 6 & 1), earlier][style.near as usize];

        // Arithmetic stands for branches here, since the processor could not predict them.
        let bits = 64 - (width | 1).leading_zeros() as u64;
        let shift =
            style.shift as u64 + style.has_random_size as u64 * (63 - (((dice >> 8) * bits) >> 8));
        let distance = (word >> shift) * style.moves as u64;
        let (fits_below, fits_above) = (distance <= base, distance <= width.wrapping_sub(base));
        let down = fits_below & ((dice & 128 == 0) | !fits_above);
        let moved = base
            .wrapping_add(distance)
            .wrapping_sub(distance.wrapping_mul(2 * down as u64));
        let place = if (down | fits_above) & (base <= width) & (width > 7) {
            moved
        } else {
            anywhere
        };

        self.remember(low + place as i128)
    }
}
