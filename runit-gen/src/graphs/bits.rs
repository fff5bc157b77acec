//! A square table of bits, with a row and a column for each node.

pub struct Bits {
    /// The words in a row.
    pub width: usize,
    words: Vec<u64>,
}

impl Bits {
    pub fn new(nodes: usize) -> Bits {
        let width = nodes.div_ceil(64);
        Bits {
            width,
            words: vec![0; nodes * width],
        }
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        self.words[row * self.width + column / 64] >> (column % 64) & 1 == 1
    }

    pub fn set(&mut self, row: usize, column: usize) {
        self.words[row * self.width + column / 64] |= 1 << (column % 64);
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub fn count(&self, row: usize) -> usize {
        self.row(row)
            .iter()
            .map(|word| word.count_ones() as usize)
            .sum()
    }

    /// The columns that are set in `row` and not in `other`.
    pub fn difference(&self, row: usize, other: usize) -> Vec<Word> {
        let words = self.row(row).iter().zip(self.row(other));
        words
            .map(|(a, b)| a & !b)
            .enumerate()
            .filter(|&(_, word)| word != 0)
            .collect()
    }

    /// Sets each of `columns` in each of `rows`.
    pub fn fill(&mut self, rows: &[Word], columns: &[Word]) {
        for row in rows.iter().copied().flat_map(members) {
            let row = &mut self.words[row * self.width..][..self.width];
            for &(at, word) in columns {
                row[at] |= word;
            }
        }
    }
}

/// A word of a row, after its place in that row.
pub type Word = (usize, u64);

/// The columns that a word has set, in order.
pub fn members((at, mut word): Word) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            64 * at + bit
        })
    })
}
