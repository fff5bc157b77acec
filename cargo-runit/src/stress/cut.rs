//! Makes an input smaller without knowing its format.
//!
//! A contest input says how much follows, so each cut is also tried with an earlier number lowered
//! to match. The validator throws out the guesses that are wrong.

use std::collections::HashSet;
use std::ops::Range;
use std::time::Instant;

use anyhow::Result;

/// How many earlier numbers are tried as the count of what was cut.
const COUNTS: usize = 6;

type Lines = Vec<Vec<Vec<u8>>>;
/// A line, and a token in it.
type Place = (usize, usize);

struct Reducer<F> {
    lines: Lines,
    still_fails: F,
    tried: HashSet<blake3::Hash>,
    deadline: Instant,
    /// Bytes in the smallest so far.
    size: usize,
}

/// What a line's columns are.
#[derive(Clone, Copy)]
enum Unit {
    Token,
    /// Of the token at this place in the line.
    Letter(usize),
}

pub fn reduce(
    input: &[u8],
    deadline: Instant,
    still_fails: impl FnMut(Vec<u8>) -> Result<bool>,
) -> Result<()> {
    let tokens = |line: &[u8]| {
        line.split(u8::is_ascii_whitespace)
            .filter(|token| !token.is_empty())
            .map(<[u8]>::to_vec)
            .collect()
    };
    let lines = input
        .split_inclusive(|&byte| byte == b'\n')
        .map(tokens)
        .collect();
    let mut reducer = Reducer {
        lines,
        still_fails,
        tried: HashSet::new(),
        deadline,
        size: input.len(),
    };
    loop {
        let before = reducer.size;
        let longest = reducer
            .lines
            .iter()
            .flat_map(|line| line.iter().map(Vec::len).chain([line.len()]));
        let longest = longest.chain([reducer.lines.len()]).max().unwrap_or(0);
        // Big cuts of every kind come first, since they make all later tries cheaper.
        let halves = (2..longest.next_power_of_two().ilog2())
            .rev()
            .map(|power| 1 << power);
        for size in halves.chain([3, 2, 1]) {
            reducer.cut_columns(size)?;
            reducer.cut_lines(size)?;
        }
        reducer.lower_numbers()?;
        // Numbers that hold each other up can creep down for long, and the text gains nothing.
        if reducer.size >= before {
            return Ok(());
        }
    }
}

fn number(token: &[u8]) -> Option<i128> {
    str::from_utf8(token)
        .ok()?
        .parse()
        .ok()
        .filter(|number: &i128| number.to_string().as_bytes() == token)
}

impl Unit {
    fn width(self, line: &[Vec<u8>]) -> usize {
        match self {
            Unit::Token => line.len(),
            Unit::Letter(token) => line.get(token).map_or(0, Vec::len),
        }
    }

    fn remove(self, line: &mut Vec<Vec<u8>>, columns: Range<usize>) {
        match self {
            Unit::Token => drop(line.drain(columns)),
            Unit::Letter(token) => drop(line[token].drain(columns)),
        }
    }
}

impl<F: FnMut(Vec<u8>) -> Result<bool>> Reducer<F> {
    fn in_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut Lines)) -> Result<bool> {
        if !self.in_time() {
            return Ok(false);
        }
        let mut lines = self.lines.clone();
        edit(&mut lines);
        let text: Vec<u8> = lines
            .iter()
            .flat_map(|line| line.join(&b' ').into_iter().chain([b'\n']))
            .collect();
        let size = text.len();
        let kept = self.tried.insert(blake3::hash(&text)) && (self.still_fails)(text)?;
        if kept {
            (self.lines, self.size) = (lines, size);
        }
        Ok(kept)
    }

    /// Tries a cut with each likely count before `start` lowered by each of `amounts`, then alone.
    fn attempt_counted(
        &mut self,
        start: Place,
        most: usize,
        amounts: &[usize],
        cut: impl Fn(&mut Lines),
    ) -> Result<bool> {
        for (place, count) in self.counts(start, most) {
            for &amount in amounts.iter().filter(|&&amount| amount <= count) {
                let lowered = |lines: &mut Lines| {
                    lines[place.0][place.1] = (count - amount).to_string().into();
                    cut(lines);
                };
                if self.attempt(lowered)? {
                    return Ok(true);
                }
            }
        }
        self.attempt(cut)
    }

    /// The numbers up to `most` in the header, and in the nearest lines that are shaped unlike those after them.
    fn counts(&self, start: Place, most: usize) -> Vec<(Place, usize)> {
        let width = |row: usize| self.lines.get(row).map(Vec::len);
        let heads = (1..start.0)
            .rev()
            .filter(|&row| row + 1 == start.0 || width(row) != width(row + 1));
        let rows = [start.0, 0]
            .into_iter()
            .chain(heads.filter(|&row| width(row) <= Some(4)));
        let places = rows
            .flat_map(|row| (0..width(row).unwrap_or(0).min(4)).map(move |column| (row, column)));
        let count = |place: Place| {
            Some((
                place,
                usize::try_from(number(&self.lines[place.0][place.1])?).ok()?,
            ))
        };
        let earlier = places.filter(|&place| place < start).filter_map(count);
        earlier
            .filter(|&(_, count)| count <= most)
            .take(COUNTS)
            .collect()
    }

    fn cut_lines(&mut self, size: usize) -> Result<()> {
        let mut end = self.lines.len();
        while end >= size && self.in_time() {
            let rows = end - size..end;
            let remove = |lines: &mut Lines| drop(lines.drain(rows.clone()));
            // The lines may be that many items, or one item of several lines.
            let cut =
                self.attempt_counted((rows.start, 0), self.lines.len(), &[size, 1], remove)?;
            end -= if cut || size > 4 { size } else { 1 };
        }
        Ok(())
    }

    fn cut_columns(&mut self, size: usize) -> Result<()> {
        let mut row = 0;
        while row < self.lines.len() && self.in_time() {
            self.cut_columns_from(row, Unit::Token, size)?;
            for token in 0..self.lines[row].len().min(3) {
                let is_word = |token: &Vec<u8>| {
                    self.lines[row].len() == 1 && row > 0 || number(token).is_none()
                };
                if self.lines[row].get(token).is_some_and(is_word) {
                    self.cut_columns_from(row, Unit::Letter(token), size)?;
                }
            }
            row += 1;
        }
        Ok(())
    }

    /// Cuts from this line alone, from the table that it starts, and from a square with its rows.
    fn cut_columns_from(&mut self, row: usize, unit: Unit, size: usize) -> Result<()> {
        let mut end = unit.width(&self.lines[row]);
        while end >= size && self.in_time() {
            let width = unit.width(&self.lines[row]);
            if width <= size {
                break;
            }
            let alike = |line: &&Vec<Vec<u8>>| unit.width(line) == width;
            let height = self.lines[row..].iter().take_while(alike).count();
            let follows = self.lines[..row].iter().rev().take_while(alike).count();
            let columns = end - size..end;
            let narrow = |lines: &mut Lines, height| {
                lines[row..row + height]
                    .iter_mut()
                    .for_each(|line: &mut Vec<_>| unit.remove(line, columns.clone()))
            };
            let start = (
                row,
                if let Unit::Letter(token) = unit {
                    token
                } else {
                    columns.start.min(1)
                },
            );
            // A header of two numbers can look like the first row of a table of two columns.
            let table = height > 1 && follows <= 1;
            let mut cut = false;
            for first in [columns.start, 0, width - size] {
                cut = cut
                    || table
                        && height >= width
                        && self.attempt_counted(start, width, &[size], |lines| {
                            narrow(lines, width);
                            lines.drain(row + first..row + first + size);
                        })?;
            }
            cut = cut
                || table
                    && self
                        .attempt_counted(start, width, &[size], |lines| narrow(lines, height))?;
            if !cut && (height + follows <= 3 || matches!(unit, Unit::Letter(_)) && size == 1) {
                self.attempt_counted(start, width + 1, &[size], |lines| narrow(lines, 1))?;
            }
            end -= size;
        }
        Ok(())
    }

    fn lower_numbers(&mut self) -> Result<()> {
        for row in 0..self.lines.len() {
            for column in 0..self.lines[row].len() {
                if !self.in_time() {
                    return Ok(());
                }
                self.lower((row, column))?;
            }
        }
        Ok(())
    }

    /// Bisects towards zero. If it cannot move alone, its equals move with it, as a node's name must.
    fn lower(&mut self, (row, column): Place) -> Result<()> {
        for together in [false, true] {
            let Some(mut value) = number(&self.lines[row][column]) else {
                break;
            };
            let mut set = |old: i128, new: i128| {
                let (old, text) = (old.to_string().into_bytes(), new.to_string().into_bytes());
                self.attempt(|lines| match together {
                    false => lines[row][column] = text,
                    true => lines[row..]
                        .iter_mut()
                        .flatten()
                        .filter(|token| **token == old)
                        .for_each(|token| token.clone_from(&text)),
                })
            };
            let sign = value.signum();
            for small in [0, sign, 2 * sign, 3 * sign] {
                if small.unsigned_abs() < value.unsigned_abs() && set(value, small)? {
                    value = small;
                }
            }
            let mut step = value / 2;
            while value.unsigned_abs() > 3 && step != 0 {
                if step.unsigned_abs() < value.unsigned_abs() && set(value, value - step)? {
                    value -= step;
                } else {
                    step /= 2;
                }
            }
        }
        Ok(())
    }
}
