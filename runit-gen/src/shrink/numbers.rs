//! Passes that bring numbers nearer to zero.

use super::Shrinker;
use super::structure::REACH;
use crate::tape::{Choice, Kind, Tape};

/// Numbers this close together may have to move together.
const CLOSE: u128 = 8;

/// The choices that could be simpler, with their positions.
fn lowerable(tape: &Tape) -> Vec<(usize, Choice)> {
    tape.choices
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, choice)| choice.kind != Kind::More && choice.offset() != 0)
        .collect()
}

/// The value that is `distance` from the simplest, on the side where the choice is now.
fn at_distance(choice: &Choice, distance: u128) -> i128 {
    choice.simplest() + choice.offset().signum() * distance as i128
}

/// Looks for the least distance below `known` that `works`, as if all above some bound did.
/// The bound's size is found before its digits, since it is mostly small.
fn descend(mut known: u128, mut works: impl FnMut(u128) -> bool) {
    if known == 0 || works(0) || known == 1 || works(1) {
        return;
    }
    let (start, mut fails) = (known, 1_u128);
    while known.ilog2() > fails.ilog2() + 1 {
        let middle = 1 << (known.ilog2() + fails.ilog2()).div_ceil(2);
        if works(middle) {
            known = middle
        } else {
            fails = middle
        }
    }
    if known == start && known - fails > 1 {
        // Nothing has moved. If it cannot move by one, searching its digits would be wasted.
        if !works(known - 1) {
            return;
        }
        known -= 1;
    }
    while known - fails > 1 {
        let middle = fails.midpoint(known);
        if works(middle) {
            known = middle
        } else {
            fails = middle
        }
    }
}

impl Shrinker<'_> {
    /// Visits each choice that could be simpler, as it then stands.
    fn each_choice(&mut self, mut visit: impl FnMut(&mut Self, usize, Choice)) {
        let mut at = 0;
        while let Some(&choice) = self.best.choices.get(at).filter(|_| !self.is_spent()) {
            if choice.kind != Kind::More && choice.offset() != 0 {
                visit(self, at, choice);
            }
            at += 1;
        }
    }

    pub fn lower_each(&mut self) {
        self.each_choice(|it, at, choice| {
            descend(choice.offset().unsigned_abs(), |distance| {
                it.set([(at, at_distance(&choice, distance))])
            })
        });
    }

    /// Moves numbers that are equal or nearly so by the same amount.
    pub fn lower_clusters(&mut self) {
        let clusters = |tape: &Tape| {
            let mut numbers = lowerable(tape);
            numbers.retain(|(_, choice)| choice.kind == Kind::Number);
            numbers.sort_by_key(|(_, choice)| choice.value);
            let same_side = |a: &Choice, b: &Choice| a.offset().signum() == b.offset().signum();
            let within = |gap| {
                numbers.chunk_by(move |(_, a), (_, b)| {
                    a.value.abs_diff(b.value) <= gap && same_side(a, b)
                })
            };
            within(CLOSE)
                .chain(within(0))
                .filter(|cluster| cluster.len() > 1)
                .map(<[_]>::to_vec)
                .collect()
        };
        self.each(clusters, |it, cluster: &Vec<(usize, Choice)>| {
            let room = cluster
                .iter()
                .map(|(_, choice)| choice.offset().unsigned_abs())
                .min()
                .unwrap_or(0);
            let shifted = |by: u128| {
                cluster.iter().map(move |(at, choice)| {
                    (*at, choice.value - choice.offset().signum() * by as i128)
                })
            };
            descend(room, |distance| it.set(shifted(room - distance)));
        });
    }

    /// Lowers one number while a later one makes up for it, keeping their sum or their difference.
    pub fn trade_pairs(&mut self) {
        let pairs = |tape: &Tape| {
            let later = |first: usize| {
                (first + 1..tape.choices.len())
                    .filter(|&at| tape.choices[at].kind == Kind::Number)
                    .take(REACH)
            };
            let numbers = lowerable(tape)
                .into_iter()
                .filter(|(_, choice)| choice.kind == Kind::Number);
            numbers
                .flat_map(|(first, _)| {
                    later(first).flat_map(move |second| [(first, second, -1), (first, second, 1)])
                })
                .collect()
        };
        self.each(
            pairs,
            |it, &(first, second, direction): &(usize, usize, i128)| {
                let (a, b) = (it.best.choices[first], it.best.choices[second]);
                let mut works = |distance| {
                    let lowered = at_distance(&a, distance);
                    // Going round the range keeps a sum that overflows.
                    let other = b.low
                        + (b.value + direction * (lowered - a.value) - b.low)
                            .rem_euclid(b.high - b.low + 1);
                    it.set([(first, lowered), (second, other)])
                };
                let distance = a.offset().unsigned_abs();
                if !works(0) && works(distance - 1) {
                    descend(distance - 1, works);
                }
            },
        );
    }

    /// The simplest few values in turn, and the other sign, for a failure that has gaps.
    pub fn try_small_values(&mut self) {
        self.each_choice(|it, at, choice| {
            let offsets = [
                1,
                -1,
                2,
                -2,
                3,
                -3,
                4,
                -choice.offset(),
                1 - choice.offset(),
            ];
            let others = offsets.map(|offset| Choice {
                value: choice.simplest() + offset,
                ..choice
            });
            let is_simpler = |other: &&Choice| {
                (choice.low..=choice.high).contains(&other.value) && other.rank() < choice.rank()
            };
            let _ = others
                .iter()
                .filter(is_simpler)
                .any(|other| it.set([(at, other.value)]));
        });
    }

    /// Finds a stride that keeps the failure, as for a remainder, or a bit that it does not need.
    pub fn step_down(&mut self) {
        self.each_choice(|it, at, choice| {
            let distance = choice.offset().unsigned_abs();
            let mut works = |distance| it.set([(at, at_distance(&choice, distance))]);
            let reach = if distance > 2 * CLOSE {
                2 * CLOSE
            } else {
                CLOSE.min(distance)
            };
            let strides = (2..=reach).chain([100, 1000]).chain(
                (5..64)
                    .map(|bit| 1 << bit)
                    .filter(|bit| distance & bit != 0),
            );
            if let Some(stride) = strides
                .filter(|&stride| stride <= distance)
                .find(|stride| works(distance - stride))
            {
                descend(distance / stride - 1, |steps| {
                    works(distance % stride + steps * stride)
                });
            }
        });
    }
}
