//! Makes a failing case as simple as it can, by editing its choices and drawing again.

mod numbers;
mod structure;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::Source;
use crate::tape::Tape;

/// The most runs, and the most choices in all runs. They are counts, so that a result repeats.
const RUN_LIMIT: usize = 20_000;
const CHOICE_LIMIT: usize = 10_000_000;

/// Passes that usually pay. They are repeated until none does.
const QUICK: [fn(&mut Shrinker); 6] = [
    |it| it.promote_descendants(),
    |it| it.delete_runs(),
    |it| it.simplify_spans(),
    |it| it.lower_clusters(),
    |it| it.lower_each(),
    |it| it.sort_siblings(),
];

/// Passes for where those are stuck. As soon as one pays, the quick ones start again.
const THOROUGH: [fn(&mut Shrinker); 9] = [
    |it| it.join_lists(),
    |it| it.delete_and_renumber(),
    |it| it.trade_pairs(),
    |it| it.try_small_values(),
    |it| it.change_variants(),
    |it| it.swap_cousins(),
    |it| it.delete_loose_draws(),
    |it| it.step_down(),
    |it| it.delete_and_make_up(),
];

/// Shrinks the case that `Source::new(seed)` gives. `fails` runs the test, catches its panics, and
/// says whether it failed in the same way. Returns a source that gives the simplest such case.
#[doc(hidden)]
pub fn shrink(seed: u64, fails: &mut dyn FnMut(&mut Source) -> bool) -> Source {
    let (best, true) = record(seed, Tape::default(), fails) else {
        return Source::new(seed);
    };
    Source::replaying(&simplest(best, fails).values())
}

/// The simplest tape that can be reached from one which fails.
pub(crate) fn simplest(best: Tape, fails: &mut dyn FnMut(&mut Source) -> bool) -> Tape {
    let mut shrinker = Shrinker {
        fails,
        best,
        tried: HashSet::new(),
        choices_made: 0,
        gains: 0,
    };
    for round in 1.. {
        let start = shrinker.gains;
        QUICK.iter().for_each(|pass| pass(&mut shrinker));
        // Numbers that hold each other up can creep down for ever, so gains alone are no reason to go on so.
        let before = shrinker.gains;
        if before == start || round > 3 {
            let _ = THOROUGH.iter().any(|pass| {
                pass(&mut shrinker);
                shrinker.gains > before
            });
        }
        if shrinker.gains == start {
            break;
        }
    }
    shrinker.best
}

/// The tape of a run, and whether the run failed.
fn record(seed: u64, tape: Tape, fails: &mut dyn FnMut(&mut Source) -> bool) -> (Tape, bool) {
    let mut source = Source::new(seed);
    source.tape = Some(Box::new(tape));
    let failed = fails(&mut source);
    let mut tape = source.tape.map_or_else(Tape::default, |tape| *tape);
    tape.close();
    (tape, failed)
}

struct Shrinker<'a> {
    fails: &'a mut dyn FnMut(&mut Source) -> bool,
    best: Tape,
    tried: HashSet<u64>,
    choices_made: usize,
    gains: usize,
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.tried.len() >= RUN_LIMIT || self.choices_made >= CHOICE_LIMIT
    }

    /// Runs the best case with an edit, and keeps the result if it is simpler and still fails.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<i128>)) -> bool {
        if self.is_spent() {
            return false;
        }
        let (mut values, length) = (self.best.values(), self.best.choices.len());
        edit(&mut values);
        self.choices_made += length;
        let is_same = values
            .iter()
            .eq(self.best.choices.iter().map(|choice| &choice.value));
        let mut hasher = DefaultHasher::new();
        values.hash(&mut hasher);
        if is_same || !self.tried.insert(hasher.finish()) {
            return false;
        }
        let (tape, failed) = record(0, Tape::playing(values, length), self.fails);
        let is_gain = failed && tape.is_simpler_than(&self.best);
        if is_gain {
            (self.best, self.gains) = (tape, self.gains + 1);
        }
        is_gain
    }

    /// The same, with some choices set to other values.
    fn set(&mut self, changes: impl IntoIterator<Item = (usize, i128)>) -> bool {
        self.attempt(|values| {
            let length = values.len();
            changes
                .into_iter()
                .filter(|&(at, _)| at < length)
                .for_each(|(at, value)| values[at] = value);
        })
    }

    /// Tries the edits that `find` lists. The list is made again after each gain, and gone on
    /// with from the same place.
    fn each<E, R>(
        &mut self,
        find: impl Fn(&Tape) -> Vec<E>,
        mut apply: impl FnMut(&mut Self, &E) -> R,
    ) {
        let (mut edits, mut at) = (find(&self.best), 0);
        while at < edits.len() && !self.is_spent() {
            let before = self.gains;
            apply(self, &edits[at]);
            if self.gains > before {
                edits = find(&self.best);
            }
            at += 1;
        }
    }
}
