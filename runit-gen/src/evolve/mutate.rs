//! Makes an input from another, by chance.

use super::gene::{Coding, Gene, Input, List};
use super::measure::Number;
use crate::random::Random;
use crate::tape::Kind;

/// What the function's own text and comparisons suggest.
#[derive(Default)]
pub struct Hints {
    pub numbers: Vec<Number>,
    pub words: Vec<Vec<i128>>,
}

pub struct Mutator<'a> {
    pub random: &'a mut Random,
    pub hints: &'a Hints,
    pub input: &'a Input,
    /// Another input, to take parts from.
    pub donor: &'a Input,
    /// How far the goal in hand was missed, which may be a count of items.
    pub error: f64,
}

impl Mutator<'_> {
    /// Edits `values`, which are the input's.
    pub fn mutate(&mut self, values: &mut Vec<i128>) {
        let Input {
            genes, lists, tape, ..
        } = self.input;
        let has_picks = tape.choices.iter().any(|choice| choice.kind == Kind::Pick);
        let reshapes = genes.is_empty()
            || self.chance(
                if lists.is_empty() {
                    1 + 2 * usize::from(has_picks)
                } else {
                    6
                },
                10,
            );
        let changes = if reshapes {
            self.pick(&[0, 0, 0, 1])
        } else {
            self.pick(&[1, 1, 1, 2, 2, 3])
        };
        for _ in 0..changes.min(genes.len()) {
            self.change_numbers(values);
        }
        // Last, since it moves the choices.
        if reshapes {
            match self.below(8) {
                0 | 1 if has_picks => self.change_variant(values),
                3.. if !lists.is_empty() => {
                    let list = &lists[self.below(lists.len())];
                    match list.letters {
                        Some(_) if self.chance(2, 3) => self.change_text(list, values),
                        _ => self.change_list(list, values),
                    }
                }
                _ => self.cross(values),
            }
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.below(count)
    }

    fn chance(&mut self, times: usize, out_of: usize) -> bool {
        self.below(out_of) < times
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// Mostly positive, and as likely to have one digit as two.
    fn small(&mut self, gene: &Gene) -> Number {
        if gene.coding == Coding::Letter {
            return Number::Whole(self.letter());
        }
        let most = self.pick(&[3, 7, 7, 15, 31, 127]);
        let size = 1 + self.random.up_to(most) as i128;
        let whole = self.pick(&[size, size, size, size, size, size - 1, -size]);
        match gene.coding.is_real() && self.chance(1, 2) {
            true => Number::Real(whole as f64 / self.pick(&[2.0, 4.0, 16.0, 100.0])),
            false => Number::Whole(whole),
        }
    }

    fn hint(&mut self) -> Number {
        match self.hints.numbers.is_empty() {
            true => Number::Whole(0),
            false => self.pick(&self.hints.numbers),
        }
    }

    fn letter(&mut self) -> i128 {
        let (first, last) = self.pick(&[
            (b'0', b'9'),
            (b'0', b'9'),
            (b'a', b'z'),
            (b'A', b'Z'),
            (b' ', b'~'),
            (b' ', b' '),
        ]);
        i128::from(first) + self.random.up_to((last - first).into()) as i128
    }

    fn change_numbers(&mut self, values: &mut [i128]) {
        let genes = &self.input.genes;
        let place = self.below(genes.len());
        let gene = &genes[place];
        let other = &genes[(place + 1 + self.below(genes.len() - 1)) % genes.len()];
        let nudge = Number::Whole(self.pick(&[0, 0, 0, 1, -1]));
        let value = match self.below(16) {
            0..=2 => self.small(gene),
            3..=5 => other.value,
            6 | 7 => self.hint().plus(nudge),
            8 => {
                let by = self.small(&Gene {
                    coding: Coding::Whole,
                    ..*gene
                });
                if self.chance(1, 2) {
                    gene.value.plus(by)
                } else {
                    gene.value.minus(by)
                }
            }
            9 => {
                let times = self.pick(&[1.0, 1.0, -1.0, 2.0, 3.0, -2.0, 4.0, 5.0]);
                gene.value
                    .plus(Number::Whole((self.hint().real() * times) as i128))
            }
            10 | 11 => {
                other.set(values, gene.value);
                other.value
            }
            12 => {
                let third = self.pick(genes).value;
                let ways = [
                    other.value.plus(third),
                    other.value.minus(third),
                    Number::Whole(0).minus(gene.value),
                    other.value,
                ];
                self.pick(&ways).plus(nudge)
            }
            13 => {
                let choice = &self.input.tape.choices[gene.at];
                let size = (self.random.word() >> self.below(64)) as i128;
                let anywhere =
                    choice.low + self.random.up_to((choice.high - choice.low) as u64) as i128;
                match gene.coding.is_real() {
                    true => Number::Real(
                        gene.value.real() * self.pick(&[0.5, 0.1, 1e-3, 1e-6, 2.0, 10.0, 1e6]),
                    ),
                    false => Number::Whole(self.pick(&[
                        size,
                        size,
                        -size,
                        anywhere,
                        choice.low,
                        choice.high,
                    ])),
                }
            }
            _ => return self.change_run(values),
        };
        gene.set(values, value);
    }

    /// Makes neighbours all small, all equal or evenly spaced, or sorts them.
    fn change_run(&mut self, values: &mut [i128]) {
        let genes = &self.input.genes;
        let start = if self.chance(2, 3) {
            0
        } else {
            self.below(genes.len())
        };
        let end = if self.chance(2, 3) {
            genes.len()
        } else {
            start + 1 + self.below(genes.len() - start)
        };
        let run = &genes[start..end];
        let (way, mut next, step) = (
            self.below(8),
            self.small(&run[0]),
            self.pick(&[0, 0, 1, -1, 2]),
        );
        let mut sorted: Vec<_> = run
            .iter()
            .filter(|_| way == 0)
            .map(|gene| gene.value)
            .collect();
        sorted.sort_by(|left, right| right.real().total_cmp(&left.real()));
        for gene in run {
            next = match way {
                0 => sorted.pop().unwrap_or(next),
                1..=3 => next.plus(Number::Whole(step)),
                _ => self.small(gene),
            };
            gene.set(values, next);
        }
    }

    fn change_variant(&mut self, values: &mut [i128]) {
        let tape = &self.input.tape;
        let picks = || {
            tape.choices
                .iter()
                .enumerate()
                .filter(|(_, choice)| choice.kind == Kind::Pick)
        };
        let Some((at, choice)) = picks().nth(self.below(picks().count())) else {
            return;
        };
        let count = choice.high - choice.low + 1;
        values[at] = choice.low
            + (choice.value - choice.low + 1 + self.below(count as usize - 1) as i128) % count;
    }

    /// Takes a value of the same type from the donor, or from elsewhere in this input.
    fn cross(&mut self, values: &mut Vec<i128>) {
        let spans = &self.input.tape.spans;
        let Some(span) = spans.get(self.below(spans.len())) else {
            return;
        };
        let from = if self.chance(1, 3) {
            self.input
        } else {
            self.donor
        };
        let alike = || {
            from.tape
                .spans
                .iter()
                .filter(|other| other.label == span.label)
        };
        if let Some(other) = alike().nth(self.below(alike().count())) {
            values.splice(
                span.choices.clone(),
                from.values[other.choices.clone()].iter().copied(),
            );
        }
    }

    /// A few items from a random place, or all to the end.
    fn run(&mut self, list: &List) -> std::ops::Range<usize> {
        let count = list.items.len();
        let anywhere = self.below(count + 1);
        let start = self.pick(&[0, count, anywhere, anywhere, anywhere]);
        let length = self.pick(&[1, 1, 1, 2, 4, count]);
        start..count.min(start + length)
    }

    fn change_list(&mut self, list: &List, values: &mut Vec<i128>) {
        let run = self.run(list);
        let place = list.choices(run.start..run.start);
        if list.items.is_empty() {
            // Right for an item of one choice. A longer one takes what follows.
            let item = [1, self.below(8) as i128];
            return drop(values.splice(place, item));
        }
        let source = self.below(list.items.len());
        let copied =
            list.choices(source..(source + self.pick(&[1, 1, 1, 2, 3])).min(list.items.len()));
        let missing = self.error.abs().clamp(1.0, 200.0) as usize;
        match self.below(8) {
            0 | 1 => drop(values.drain(list.choices(run))),
            2 => {
                drop(values.drain(
                    list.choices(list.items.len().saturating_sub(missing)..list.items.len()),
                ))
            }
            3 => {
                let backwards = list
                    .items
                    .iter()
                    .rev()
                    .flat_map(|item| &self.input.values[item.clone()]);
                let skipped = self.below(2) * list.items[list.items.len() - 1].len();
                values.splice(list.end..list.end, backwards.skip(skipped).copied());
            }
            way => {
                let copies = if way == 4 {
                    missing
                } else {
                    self.pick(&[1, 1, 1, 2, 4])
                };
                let place = if self.chance(1, 2) {
                    copied.end..copied.end
                } else {
                    place
                };
                let mut items = values[copied.clone()].repeat(copies);
                for at in (0..items.len()).filter(|_| way == 7) {
                    if self.input.tape.choices[copied.start + at % copied.len()].kind
                        == Kind::Number
                    {
                        items[at] = self.below(32) as i128;
                    }
                }
                values.splice(place, items);
            }
        }
    }

    fn change_text(&mut self, list: &List, values: &mut Vec<i128>) {
        let mut run = self.run(list);
        if self.chance(1, 2) {
            run.end = run.start;
        }
        let mut text = Vec::new();
        for _ in 0..self.pick(&[1, 1, 1, 2, 3, 5]) {
            let digits = |number: Number| {
                number
                    .real()
                    .to_string()
                    .bytes()
                    .take(20)
                    .map(i128::from)
                    .collect::<Vec<_>>()
            };
            match self.below(8) {
                0..=3 if !self.hints.words.is_empty() => {
                    text.extend(&self.hints.words[self.below(self.hints.words.len())])
                }
                4 => text.extend(digits(
                    self.hint().plus(Number::Whole(self.pick(&[0, 0, 1, -1]))),
                )),
                5 => text.extend(
                    (0..run.len().max(1)).map(|_| i128::from(b'0') + self.below(10) as i128),
                ),
                _ => text.push(self.letter()),
            }
        }
        if self.chance(1, 4) {
            run.end = list.items.len().min(run.start + text.len());
        }
        list.write(values, run, text.into_iter());
    }
}
