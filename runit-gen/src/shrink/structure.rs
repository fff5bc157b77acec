//! Passes that cut, move and replace whole values.

use std::ops::Range;

use super::Shrinker;
use crate::tape::{Choice, ITEM, Kind, LIST, Span, Tape};

/// How many neighbours a pass over pairs looks at, which keeps it linear.
pub const REACH: usize = 8;

/// Values in a row that can be cut out, and the earlier choice that counts them, if one does.
struct Run {
    items: Vec<Range<usize>>,
    counter: Option<usize>,
}

fn runs(tape: &Tape) -> Vec<Run> {
    let can_count = |choice: &Choice| choice.kind == Kind::Number && choice.offset() > 0;
    let mut runs = Vec::new();
    for family in tape.families() {
        let items: Vec<_> = family.iter().map(|span| span.choices.clone()).collect();
        if family[0].label == ITEM {
            let is_forced = tape.choices[items[items.len() - 1].start].low == 1;
            let counts = |&at: &usize| {
                can_count(&tape.choices[at])
                    && tape.choices[at].value.abs_diff(items.len() as i128) <= 1
            };
            let counter = if is_forced {
                (0..items[0].start).rev().find(counts)
            } else {
                None
            };
            if !is_forced || counter.is_some() {
                runs.push(Run { items, counter });
            }
            continue;
        }
        // A loop of the user's own: a count, and then that many groups of draws.
        for (at, count) in items
            .iter()
            .enumerate()
            .filter(|(_, span)| span.len() == 1 && can_count(&tape.choices[span.start]))
            .take(REACH)
        {
            let (times, rest) = (tape.choices[count.start].value as usize, &items[at + 1..]);
            for stride in (1..=4).filter(|stride| {
                times > 0 && rest.len() / stride >= times && rest.len() / stride < 2 * times + 2
            }) {
                let groups = rest
                    .chunks(stride)
                    .take(times)
                    .map(|group| group[0].start..group[stride - 1].end);
                runs.push(Run {
                    items: groups.collect(),
                    counter: Some(count.start),
                });
            }
        }
    }
    runs
}

impl Run {
    fn cut(&self, values: &mut Vec<i128>, which: Range<usize>) {
        self.counter
            .into_iter()
            .for_each(|at| values[at] -= which.len() as i128);
        values.drain(self.items[which.start].start..self.items[which.end - 1].end);
    }
}

/// The tape's values with a span replaced by each of the nearest of its kind inside it.
fn promotions(tape: &Tape, outer: usize) -> Vec<Vec<i128>> {
    let whole = &tape.spans[outer];
    if [ITEM, LIST].contains(&whole.label) {
        return Vec::new();
    }
    let is_inside = |span: &&Span, outer: usize| span.parent.is_some_and(|parent| parent >= outer);
    let inside = |outer: usize| {
        (outer + 1..).zip(
            tape.spans[outer + 1..]
                .iter()
                .take_while(move |span| is_inside(span, outer)),
        )
    };
    let alike = |outer| inside(outer).filter(|(_, span)| span.label == whole.label);
    let mut edits = Vec::new();
    for (at, part) in alike(outer)
        .filter(|(_, span)| span.choices.len() < whole.choices.len())
        .take(2 * REACH)
    {
        let mut values = tape.values();
        values.drain(part.choices.end..whole.choices.end);
        // At a limit of depth a value ends with no choice made. Higher up it has to choose to.
        let endings: Vec<_> = [(at, part)]
            .into_iter()
            .chain(alike(at))
            .filter(|(_, span)| span.choices.is_empty())
            .collect();
        endings
            .iter()
            .rev()
            .for_each(|(_, span)| values.insert(span.choices.start, 0));
        values.drain(whole.choices.start..part.choices.start);
        edits.push(values);
    }
    edits
}

fn swap(values: &mut Vec<i128>, first: &Range<usize>, second: &Range<usize>) {
    let swapped = [
        &values[second.clone()],
        &values[first.end..second.start],
        &values[first.clone()],
    ]
    .concat();
    values.splice(first.start..second.end, swapped);
}

fn ranks<'a>(tape: &'a Tape, span: &Range<usize>) -> impl Iterator<Item = u128> + use<'a> {
    tape.choices[span.clone()].iter().map(Choice::rank)
}

impl Shrinker<'_> {
    /// Cuts all of each run, then halves of it, then quarters, and so on.
    pub fn delete_runs(&mut self) {
        let (mut all, mut nth) = (runs(&self.best), 0);
        while let Some(mut size) = all
            .get(nth)
            .map(|run| run.items.len())
            .filter(|_| !self.is_spent())
        {
            let mut end = size;
            while let Some(run) = all.get(nth).filter(|_| size > 0) {
                end = end.min(run.items.len());
                let which = end.saturating_sub(size)..end;
                end = which.start;
                let is_allowed = run
                    .counter
                    .is_none_or(|at| self.best.choices[at].offset() >= which.len() as i128);
                if is_allowed && self.attempt(|values| run.cut(values, which)) {
                    all = runs(&self.best);
                }
                if end == 0 {
                    end = all.get(nth).map_or(0, |run| run.items.len());
                    size = if size == 1 {
                        0
                    } else {
                        size.min(end).div_ceil(2)
                    };
                }
            }
            nth += 1;
        }
    }

    /// Numbers may be positions in a list, so those past a cut item move down with it.
    pub fn delete_and_renumber(&mut self) {
        self.each(runs, |it, run| {
            let _ = (0..run.items.len()).any(|item| {
                let is_position = |choice: &Choice| {
                    choice.kind == Kind::Number
                        && (item as i128 + 1..=run.items.len() as i128).contains(&choice.value)
                };
                let moved: Vec<_> = (0..it.best.choices.len())
                    .filter(|&at| is_position(&it.best.choices[at]) && Some(at) != run.counter)
                    .collect();
                it.attempt(|values| {
                    moved.iter().for_each(|&at| values[at] -= 1);
                    run.cut(values, item..item + 1);
                })
            });
        });
    }

    /// Cuts an item from a short run and makes up for it: the others' numbers go to their
    /// greatest, or one earlier number, which may be a size, goes down.
    pub fn delete_and_make_up(&mut self) {
        let short = |tape: &Tape| {
            runs(tape)
                .into_iter()
                .filter(|run| run.items.len() <= 2 * REACH)
                .collect()
        };
        self.each(short, |it, run: &Run| {
            let numbers = |range: Range<usize>| {
                range
                    .filter(|&at| it.best.choices[at].kind == Kind::Number)
                    .collect::<Vec<_>>()
            };
            let (start, end) = (run.items[0].start, run.items[run.items.len() - 1].end);
            let mut amends = vec![
                numbers(start..end)
                    .iter()
                    .map(|&at| (at, it.best.choices[at].high))
                    .collect::<Vec<_>>(),
            ];
            let earlier = numbers(0..start)
                .into_iter()
                .filter(|&at| it.best.choices[at].offset() > 0)
                .take(REACH / 2);
            amends.extend(earlier.map(|at| vec![(at, it.best.choices[at].value - 1)]));
            amends.iter().any(|changes| {
                (0..run.items.len()).any(|item| {
                    it.attempt(|values| {
                        changes.iter().for_each(|&(at, value)| values[at] = value);
                        run.cut(values, item..item + 1);
                    })
                })
            })
        });
    }

    /// Draws that a loop of the user's made, with no count to go by.
    pub fn delete_loose_draws(&mut self) {
        let windows = |tape: &Tape| {
            let families = tape
                .families()
                .into_iter()
                .filter(|family| family[0].label != ITEM && family.len() > 2);
            let extents = |family: Vec<&Span>| {
                (1..=3)
                    .flat_map(|size| family.windows(size))
                    .map(|some| some[0].choices.start..some[some.len() - 1].choices.end)
                    .collect::<Vec<_>>()
            };
            families.flat_map(extents).collect()
        };
        self.each(windows, |it, window: &Range<usize>| {
            it.attempt(|values| drop(values.drain(window.clone())))
        });
    }

    /// Puts a part of a recursive value in the place of the whole.
    pub fn promote_descendants(&mut self) {
        let mut outer = 0;
        while outer < self.best.spans.len() && !self.is_spent() {
            let promoted = promotions(&self.best, outer)
                .into_iter()
                .any(|edited| self.attempt(|values| *values = edited));
            outer += usize::from(!promoted);
        }
    }

    /// Sets all the numbers in a value to their simplest at once.
    pub fn simplify_spans(&mut self) {
        let extents = |tape: &Tape| {
            std::iter::once(0..tape.choices.len())
                .chain(tape.spans.iter().map(|span| span.choices.clone()))
                .collect()
        };
        self.each(extents, |it, extent: &Range<usize>| {
            let numbers = extent
                .clone()
                .map(|at| (at, it.best.choices[at]))
                .filter(|(_, choice)| choice.kind == Kind::Number && choice.offset() != 0);
            let changes: Vec<_> = numbers
                .map(|(at, choice)| (at, choice.simplest()))
                .collect();
            if changes.len() > 1 {
                it.set(changes);
            }
        });
    }

    /// Picks an earlier alternative, with the simplest contents or with the most extreme.
    pub fn change_variants(&mut self) {
        let picks = |tape: &Tape| {
            let starts_with_pick = |span: &&Span| {
                !span.choices.is_empty() && tape.choices[span.choices.start].kind == Kind::Pick
            };
            tape.spans
                .iter()
                .filter(starts_with_pick)
                .map(|span| span.choices.clone())
                .collect()
        };
        self.each(picks, |it, span: &Range<usize>| {
            let rest = span.start + 1..span.end;
            // The new alternative may take any number of choices up to what the old one took.
            let simplest = (0..rest.len().min(REACH))
                .chain([rest.len()])
                .map(|length| (0, length));
            let contents = simplest.chain([(i128::MAX, rest.len()), (i128::MIN, rest.len())]);
            let earlier = 0..it.best.choices[span.start].value.min(REACH as i128);
            earlier
                .flat_map(|pick| contents.clone().map(move |contents| (pick, contents)))
                .any(|(pick, (fill, length))| {
                    it.attempt(|values| {
                        values[span.start] = pick;
                        values.splice(rest.clone(), vec![fill; length]);
                    })
                })
        });
    }

    /// Makes one list of two that follow each other in a list of lists.
    pub fn join_lists(&mut self) {
        let seams = |tape: &Tape| {
            let is_seam = |pair: &[Choice]| {
                pair.iter()
                    .map(|choice| (choice.kind, choice.value))
                    .eq([(Kind::More, 0), (Kind::More, 1)])
            };
            tape.choices
                .windows(2)
                .enumerate()
                .filter(|(_, pair)| is_seam(pair))
                .map(|(at, _)| at)
                .collect()
        };
        self.each(seams, |it, &at: &usize| {
            it.attempt(|values| drop(values.drain(at..at + 2)))
        });
    }

    /// Puts values of one kind that stand side by side in order.
    pub fn sort_siblings(&mut self) {
        let rows = |tape: &Tape| {
            let row = |alike: &[&Span]| {
                alike
                    .iter()
                    .map(|span| span.choices.clone())
                    .collect::<Vec<_>>()
            };
            let rows = |family: Vec<&Span>| {
                family
                    .chunk_by(|a, b| a.label == b.label && a.choices.end == b.choices.start)
                    .map(row)
                    .collect::<Vec<_>>()
            };
            tape.families()
                .into_iter()
                .flat_map(rows)
                .filter(|row| row.len() > 1)
                .collect()
        };
        self.each(rows, |it, row: &Vec<Range<usize>>| {
            let mut sorted = row.clone();
            sorted.sort_by(|a, b| ranks(&it.best, a).cmp(ranks(&it.best, b)));
            it.attempt(|values| {
                let in_order: Vec<_> = sorted
                    .into_iter()
                    .flat_map(|span| values[span].to_vec())
                    .collect();
                values.splice(row[0].start..row[row.len() - 1].end, in_order);
            });
        });
    }

    /// Swaps two values of one kind, wherever they are, if the later is the simpler.
    pub fn swap_cousins(&mut self) {
        let pairs = |tape: &Tape| {
            let mut pairs = Vec::new();
            for (at, first) in tape
                .spans
                .iter()
                .enumerate()
                .filter(|(_, span)| !span.choices.is_empty())
            {
                let later = tape.spans[at + 1..]
                    .iter()
                    .filter(|span| span.choices.start >= first.choices.end)
                    .take(8 * REACH);
                let alike = later.filter(|span| span.label == first.label).take(REACH);
                let simpler =
                    alike.filter(|span| ranks(tape, &span.choices).lt(ranks(tape, &first.choices)));
                pairs.extend(simpler.map(|second| (first.choices.clone(), second.choices.clone())));
            }
            pairs
        };
        self.each(pairs, |it, (first, second)| {
            it.attempt(|values| swap(values, first, second))
        });
    }
}
