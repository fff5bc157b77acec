//! Runs inputs for any method, and keeps what the report will need.

use std::collections::HashMap;
use std::time::Instant;

use super::Search;
use super::call::{self, Call, End, Watcher};
use super::report::Case;
use super::trace::Trace;
use crate::Source;
use crate::random::Random;
use crate::tape::Tape;

/// An execution of the search is given up after this many steps, at first.
const QUICK_STEPS: u64 = 10_000;
/// One that may reach something new gets this many, and one that is called a hang, ten times more.
pub const PATIENT_STEPS: u64 = 10_000_000;
const PATIENT_RUNS: usize = 20;
/// How long the search goes on, for panics and for better cases, once all is reached.
const AFTERWARDS: u64 = 10_000;
/// A population needs this long to settle.
const GENERATIONS: usize = 50;
const CHOICE_LIMIT: usize = 4096;
/// The most specimens, apart from those that reach something new.
const SPECIMENS: usize = 1000;

/// The simplest input seen that reaches just these goals and ends so.
pub struct Specimen {
    pub tape: Tape,
    pub goals: Vec<usize>,
    pub end: End,
}

#[derive(Clone, Default)]
pub struct Record {
    pub reached_at: Option<u64>,
    pub inputs: u64,
    /// Whether an input that reached it has returned.
    has_returned: bool,
}

pub struct Lab<'a> {
    pub random: Random,
    pub executions: u64,
    pub records: Vec<Record>,
    pub specimens: Vec<Specimen>,
    pub generations: Vec<usize>,
    pub steps: u64,
    /// The latest execution's.
    pub tape: Box<Tape>,
    /// Stands in for the tape while a source has it, so that no execution allocates.
    spare: Option<Box<Tape>>,
    trace: Option<Box<Trace>>,
    subject: &'a dyn Fn(&mut Call),
    watcher: &'a dyn Watcher,
    /// Each specimen's place, by a digest of its goals and its end.
    places: HashMap<u64, usize>,
    search: &'a Search,
    start: Instant,
    is_late: bool,
    reached: usize,
    last_gain: u64,
    /// The digest of each execution that was run again with patience.
    waited_for: Vec<u64>,
}

impl<'a> Lab<'a> {
    pub fn new(
        search: &'a Search,
        subject: &'a dyn Fn(&mut Call),
        watcher: &'a dyn Watcher,
    ) -> Self {
        call::silence_panics();
        let mut trace = Box::<Trace>::default();
        trace.stack_base = crate::stack_position();
        Lab {
            random: Random::new(search.seed),
            executions: 0,
            records: Vec::new(),
            specimens: Vec::new(),
            generations: Vec::new(),
            steps: QUICK_STEPS,
            tape: Box::default(),
            spare: None,
            trace: Some(trace),
            subject,
            watcher,
            places: HashMap::new(),
            search,
            start: Instant::now(),
            is_late: false,
            reached: 0,
            last_gain: 0,
            waited_for: Vec::new(),
        }
    }

    pub fn trace(&self) -> &Trace {
        self.trace.as_ref().expect("it is lent only during a call")
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.below(count)
    }

    pub fn is_done(&self) -> bool {
        let total = || {
            self.trace()
                .functions
                .iter()
                .map(|(_, function)| function.goals.len())
                .sum()
        };
        self.executions >= self.search.budget
            || self.is_late
            || self.executions > self.last_gain + AFTERWARDS
                && !(1..GENERATIONS).contains(&self.generations.len())
                && self.reached == total()
    }

    /// Learns the shape of a random input, and which function is called. Its coverage is not counted.
    pub fn sample(&mut self) {
        let mut source = Source::new(self.random.word());
        source.tape = Some(Box::default());
        self.call(&mut source, 2, None);
        self.tape = source.tape.unwrap_or_default();
    }

    pub fn run_fresh(&mut self) -> End {
        self.tape.script = None;
        self.execute()
    }

    /// Runs the choices, or the bits, that `write` puts in an empty list.
    pub fn run(&mut self, as_bits: bool, write: impl FnOnce(&mut Vec<i128>)) -> End {
        let (values, _) = self.tape.script.get_or_insert((Vec::new(), CHOICE_LIMIT));
        values.clear();
        write(values);
        self.tape.bits_read = as_bits.then_some(0);
        self.execute()
    }

    /// Outside the search: nothing is counted or kept.
    pub fn call(&mut self, source: &mut Source, steps: u64, case: Option<&mut Case>) -> End {
        let trace = self.trace.as_mut().expect("it is lent only during a call");
        trace.clear();
        trace.steps_left = steps;
        Call {
            source,
            trace: &mut self.trace,
            watcher: Some(self.watcher),
            case,
        }
        .make(self.subject)
    }

    fn execute(&mut self) -> End {
        let mut source = Source::new(self.random.word());
        let mut tape = self.spare.take().unwrap_or_default();
        std::mem::swap(&mut tape, &mut self.tape);
        tape.choices.clear();
        tape.spans.clear();
        source.tape = Some(tape);
        let mut end = self.call(&mut source, self.steps, None);
        self.spare = source
            .tape
            .map(|tape| std::mem::replace(&mut self.tape, tape));
        self.tape.close();
        self.executions += 1;
        self.records
            .resize(self.trace().visits.len(), Record::default());
        if end == End::OutOfSteps && self.deserves_patience() {
            end = self.run_patiently();
        }
        if end != End::Discarded {
            self.keep(&end);
        }
        if self.executions.is_multiple_of(64) || self.executions < 64 {
            self.is_late = self.start.elapsed() > self.search.time;
        }
        if self.executions.is_multiple_of(1024) || self.last_gain == self.executions {
            let branches = || {
                self.trace()
                    .visits
                    .iter()
                    .zip(&self.records)
                    .filter(|(visit, _)| visit.is_branch)
            };
            let covered = branches()
                .filter(|(_, record)| record.reached_at.is_some())
                .count();
            self.watcher
                .progress(self.executions, covered, branches().count());
        }
        end
    }

    fn deserves_patience(&self) -> bool {
        let is_new = |goal: usize| self.records[goal].reached_at.is_none();
        // What follows a long loop is seen only by waiting for its end.
        let now_and_then = self.executions > 200 << self.waited_for.len().min(40);
        now_and_then
            || self.waited_for.len() < PATIENT_RUNS
                && self.trace().hit_goals().any(is_new)
                && !self.waited_for.contains(&self.digest(&End::OutOfSteps))
    }

    fn run_patiently(&mut self) -> End {
        self.waited_for.push(self.digest(&End::OutOfSteps));
        let end = self.call(
            &mut Source::replaying(&self.tape.values()),
            PATIENT_STEPS,
            None,
        );
        self.records
            .resize(self.trace().visits.len(), Record::default());
        if end.is_finished()
            && self
                .trace()
                .hit_goals()
                .any(|goal| self.records[goal].reached_at.is_none())
        {
            self.steps = self
                .steps
                .max(2 * (PATIENT_STEPS - self.trace().steps_left));
        }
        end
    }

    fn digest(&self, end: &End) -> u64 {
        let spread =
            |word: u64| ((word + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 7).wrapping_pow(3);
        let ending = match end {
            End::Panicked(place) => place.bytes().fold(3, |digest: u64, byte| {
                digest.wrapping_mul(131) ^ u64::from(byte)
            }),
            other => u64::from(*other == End::Returned) + 2 * u64::from(*other == End::OutOfStack),
        };
        self.trace().hit_goals().fold(ending, |digest, goal| {
            digest.wrapping_add(spread(goal as u64))
        })
    }

    fn keep(&mut self, end: &End) {
        let trace = self.trace.as_mut().expect("it is lent only during a call");
        let mut is_new = false;
        for &goal in trace.touched.iter().filter(|_| end.is_finished()) {
            if trace.visits[goal].hits == 0 {
                continue;
            }
            trace.visits[goal].is_reached = true;
            let record = &mut self.records[goal];
            record.inputs += 1;
            if record.reached_at.is_none() {
                (record.reached_at, self.last_gain, is_new) =
                    (Some(self.executions), self.executions, true);
                self.reached += 1;
            }
            is_new |= *end == End::Returned && !std::mem::replace(&mut record.has_returned, true);
        }
        let digest = self.digest(end);
        if let Some(&place) = self.places.get(&digest).filter(|_| !is_new) {
            if self.tape.is_simpler_than(&self.specimens[place].tape) {
                self.specimens[place].tape = self.tape.record();
            }
        } else if is_new
            || self.specimens.len() < SPECIMENS
            || self.specimens.iter().all(|specimen| specimen.end != *end)
        {
            self.places.insert(digest, self.specimens.len());
            self.specimens.push(Specimen {
                tape: self.tape.record(),
                goals: self.trace().hit_goals().collect(),
                end: end.clone(),
            });
        }
    }
}

impl End {
    pub fn is_finished(&self) -> bool {
        matches!(self, End::Returned | End::Panicked(_))
    }
}

impl Tape {
    /// A copy without the script.
    pub(super) fn record(&self) -> Tape {
        let mut copy = Tape::default();
        (copy.choices, copy.spans) = (self.choices.clone(), self.spans.clone());
        copy
    }
}
