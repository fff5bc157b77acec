//! Finds the first difference between two outputs.

use crate::excerpt::clipped;

#[derive(Clone, Copy)]
pub enum Comparison {
    Exact,
    Tokens { tolerance: Option<f64> },
}

pub struct Difference {
    /// Counted from 1, in the expected output and in the solution's.
    pub lines: [usize; 2],
    pub message: String,
}

impl Comparison {
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        let outputs = [expected, actual];
        let mut pieces = outputs.map(|output| self.pieces(output));
        let pair = loop {
            match pieces.each_mut().map(Iterator::next) {
                [None, None] => return None,
                [Some(left), Some(right)] if self.matches(left, right) => {}
                pair => break pair,
            }
        };
        let before = [0, 1].map(|side| {
            let output = outputs[side];
            pair[side].map_or(output.trim_ascii_end(), |piece| {
                &output[..piece.as_ptr().addr() - output.as_ptr().addr()]
            })
        });
        let lines = before.map(|text| text.split(|&byte| byte == b'\n').count());
        let place = match self {
            Comparison::Exact => format!("line {}", lines[1]),
            Comparison::Tokens { .. } => {
                let line = before[1]
                    .rsplit(|&byte| byte == b'\n')
                    .next()
                    .unwrap_or_default();
                format!("line {}, token {}", lines[1], self.pieces(line).count() + 1)
            }
        };
        let same = pair[0]
            .into_iter()
            .flatten()
            .zip(pair[1].into_iter().flatten())
            .take_while(|(a, b)| a == b)
            .count();
        let [left, right] = pair.map(|piece| match piece {
            None => "the end of the output".to_owned(),
            Some(piece) if same > 40 => format!("`…{}`", clipped(&piece[same - 20..], 60)),
            Some(piece) => format!("`{}`", clipped(piece, 60)),
        });
        Some(Difference {
            lines,
            message: format!("{place}: expected {left}, found {right}"),
        })
    }

    fn pieces(self, output: &[u8]) -> impl Iterator<Item = &[u8]> {
        let exact = matches!(self, Comparison::Exact);
        output
            .split_inclusive(move |&byte| byte == b'\n' || !exact && byte.is_ascii_whitespace())
            .map(move |piece| if exact { piece } else { piece.trim_ascii_end() })
            .filter(|piece| !piece.is_empty())
    }

    fn matches(self, expected: &[u8], actual: &[u8]) -> bool {
        let number = |token| {
            str::from_utf8(token)
                .ok()?
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
        };
        let close = |tolerance: f64| {
            let (expected, actual) = (number(expected)?, number(actual)?);
            // A difference of exactly the tolerance, in decimal, may be a little more in binary.
            Some((expected - actual).abs() <= (tolerance + 1e-15) * expected.abs().max(1.0))
        };
        expected == actual
            || matches!(self, Comparison::Tokens { tolerance: Some(tolerance) } if close(tolerance) == Some(true))
    }
}
