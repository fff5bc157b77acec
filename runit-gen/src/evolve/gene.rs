//! An input as numbers and lists, read back from its choices.

use std::any::type_name;
use std::ops::Range;

use super::measure::Number;
use crate::tape::{ITEM, Kind, LIST, Tape};

/// A number in an input, and how its choices code it.
#[derive(Clone, Copy)]
pub struct Gene {
    pub at: usize,
    pub coding: Coding,
    pub value: Number,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Coding {
    Whole,
    Letter,
    /// A form and a number, as `Generate` draws them.
    Single,
    Double,
}

pub struct List {
    /// Each with the choice that announces it.
    pub items: Vec<Range<usize>>,
    /// The choice that ends it.
    pub end: usize,
    /// If each item is one character or one byte.
    pub letters: Option<Coding>,
}

pub struct Input {
    pub tape: Tape,
    pub values: Vec<i128>,
    pub genes: Vec<Gene>,
    pub lists: Vec<List>,
}

impl Coding {
    /// The one choice for a whole number or a character.
    pub fn choice(self, value: i128) -> i128 {
        match self {
            Coding::Letter => crate::generate::turned(value, 128 - 'a' as i128),
            _ => value,
        }
    }

    pub fn is_real(self) -> bool {
        matches!(self, Coding::Single | Coding::Double)
    }
}

impl Gene {
    pub fn set(&self, values: &mut [i128], value: Number) {
        let real = value.real();
        let (limit, bits) = match self.coding {
            Coding::Single => (1e6, i128::from((real.abs() as f32).to_bits())),
            Coding::Double => (1e14, i128::from(real.abs().to_bits())),
            coding => return values[self.at] = coding.choice(value.whole()),
        };
        let is_whole = |scale: f64| real.abs() < limit && (real * scale).fract() == 0.0;
        let coded = if is_whole(1.0) {
            [0, real as i128]
        } else if is_whole(16.0) {
            [1, (real * 16.0) as i128]
        } else {
            [2, if real < 0.0 { -bits } else { bits }]
        };
        values[self.at..self.at + 2].copy_from_slice(&coded);
    }
}

impl Input {
    pub fn of(tape: &Tape) -> Input {
        let values = tape.values();
        let (mut genes, mut lists) = (Vec::new(), Vec::<(usize, List)>::new());
        let mut reals = vec![None; values.len()];
        for (place, span) in tape
            .spans
            .iter()
            .enumerate()
            .filter(|(_, span)| !span.choices.is_empty())
        {
            match span.label {
                "f32" if span.choices.len() == 2 => {
                    reals[span.choices.start] = Some(Coding::Single)
                }
                "f64" if span.choices.len() == 2 => {
                    reals[span.choices.start] = Some(Coding::Double)
                }
                LIST => {
                    let codings = [
                        (type_name::<Vec<char>>(), Coding::Letter),
                        (type_name::<Vec<u8>>(), Coding::Whole),
                    ];
                    let label = span.parent.map(|parent| tape.spans[parent].label);
                    let letters = codings
                        .into_iter()
                        .find(|&(name, _)| Some(name) == label)
                        .map(|(_, coding)| coding);
                    lists.push((
                        place,
                        List {
                            items: Vec::new(),
                            end: span.choices.end - 1,
                            letters,
                        },
                    ));
                }
                ITEM => {
                    let own = lists
                        .iter_mut()
                        .rfind(|(place, _)| Some(*place) == span.parent);
                    own.into_iter()
                        .for_each(|(_, list)| list.items.push(span.choices.clone()));
                }
                _ => {}
            }
        }
        for (at, choice) in tape.choices.iter().enumerate() {
            let (coding, value) = match reals[at] {
                Some(Coding::Single) => (
                    Coding::Single,
                    Number::Real(
                        crate::Source::replaying(&values[at..at + 2])
                            .any::<f32>()
                            .into(),
                    ),
                ),
                Some(coding) => (
                    coding,
                    Number::Real(crate::Source::replaying(&values[at..at + 2]).any()),
                ),
                None if choice.kind != Kind::Number || at > 0 && reals[at - 1].is_some() => {
                    continue;
                }
                None if choice.is_char() => (
                    Coding::Letter,
                    Number::Whole(crate::generate::turned(choice.value, 'a' as i128)),
                ),
                None => (Coding::Whole, Number::Whole(choice.value)),
            };
            genes.push(Gene { at, coding, value });
        }
        let lists = lists.into_iter().map(|(_, list)| list).collect();
        Input {
            tape: tape.record(),
            values,
            genes,
            lists,
        }
    }
}

impl List {
    /// The choices of these items, or the empty place before the first.
    pub fn choices(&self, items: Range<usize>) -> Range<usize> {
        let start = |item: usize| {
            self.items
                .get(item)
                .map_or(self.end, |choices| choices.start)
        };
        start(items.start)..start(items.end)
    }

    /// Puts text in the place of some items.
    pub fn write(
        &self,
        values: &mut Vec<i128>,
        items: Range<usize>,
        text: impl Iterator<Item = i128>,
    ) {
        let coding = self.letters.unwrap_or(Coding::Whole);
        values.splice(
            self.choices(items),
            text.flat_map(|code| [1, coding.choice(code)]),
        );
    }

    /// Where this text stands in it.
    pub fn find(&self, input: &Input, text: &[i128]) -> impl Iterator<Item = Range<usize>> {
        let holds = move |items: &Range<usize>| {
            let mut letters = self.items[items.clone()].iter().zip(text);
            letters.all(|(item, &code)| {
                self.letters.is_some_and(|coding| {
                    input.values.get(item.start + 1) == Some(&coding.choice(code))
                })
            })
        };
        let starts = 0..(self.items.len() + 1).saturating_sub(text.len());
        starts
            .filter(|_| self.letters.is_some())
            .map(move |start| start..start + text.len())
            .filter(holds)
    }
}
