//! Where values are drawn from.

use std::any::type_name;
use std::fmt::Debug;
use std::ops::RangeBounds;
use std::panic::{self, Location};

use crate::random::Random;
use crate::tape::{Choice, Kind, Tape};
use crate::{Generate, Ranged};

/// How often `such_that` draws before it gives the case up.
const TRIES: usize = 100;
/// A value nested deeper than this would be near the end of the stack.
const DEPTH_LIMIT: u32 = 200;

/// Draws values for a test that takes `&mut Source`, and for [`Generate`].
///
/// A draw may depend on earlier ones. Whatever is drawn shrinks by itself when the test fails.
pub struct Source {
    pub(crate) random: Random,
    /// Absent while cases pass, since a case can be made again from its seed.
    pub(crate) tape: Option<Box<Tape>>,
    log: Option<Log>,
    /// How many draws are under way. Only the outermost are the test's own.
    drawing: u32,
    /// How many derived values and lists are under way, and how many there have been.
    pub(crate) depth: u32,
    nested: u32,
    /// How large this case's values are meant to be.
    pub(crate) size: u32,
}

/// Is told of each of a test's own draws: a name or a line, and the value.
#[doc(hidden)]
pub type Log = Box<dyn FnMut(String, &dyn Debug)>;

/// What a discarded case unwinds with.
#[doc(hidden)]
pub struct Discard;

/// Discards the present case of a property unless `condition` holds.
///
/// A property that discards most of its cases fails, so prefer to draw only what is wanted.
pub fn assume(condition: bool) {
    if !condition {
        panic::resume_unwind(Box::new(Discard));
    }
}

impl Source {
    /// A source of random values, which are the same for the same seed.
    #[inline]
    pub fn new(seed: u64) -> Source {
        let mut random = Random::new(seed);
        let size = [4, 8, 8, 16, 16, 32, 32, 100][(random.word() & 7) as usize];
        Source {
            random,
            tape: None,
            log: None,
            drawing: 0,
            depth: 0,
            nested: 0,
            size,
        }
    }

    /// A source that repeats recorded choices. `cargo runit evolve` writes it for a value that it
    /// cannot spell out.
    pub fn replaying(choices: &[i128]) -> Source {
        Source::playing(Tape::playing(choices.to_vec(), usize::MAX))
    }

    pub(crate) fn playing(tape: Tape) -> Source {
        Source {
            tape: Some(Box::new(tape)),
            ..Source::new(0)
        }
    }

    /// Any value of a type.
    #[inline(always)]
    #[track_caller]
    pub fn any<T: Generate>(&mut self) -> T {
        if self.is_watched() {
            self.watch(None, T::generate)
        } else {
            T::generate(self)
        }
    }

    /// A number or a character in a range, such as `1..=6`. It shrinks towards zero.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    #[inline]
    #[track_caller]
    pub fn range<T: Ranged>(&mut self, range: impl RangeBounds<T> + Debug) -> T {
        let Some((low, high)) = T::ends(range.start_bound(), range.end_bound()) else {
            panic!("cannot draw from {range:?}, which is empty");
        };
        self.draw(None, |source| T::between(source, low, high))
    }

    /// One of these. It shrinks towards the first.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[track_caller]
    pub fn choose<T: Clone + Debug>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "cannot choose from an empty list");
        let last = options.len() as u64 - 1;
        self.draw(None, |source| {
            options[source.choice(Kind::Number, 0, last.into(), |random| {
                random.up_to(last).into()
            }) as usize]
                .clone()
        })
    }

    /// Draws until a value is accepted. After 100 tries the case is discarded.
    #[track_caller]
    pub fn such_that<T: Debug>(
        &mut self,
        mut draw: impl FnMut(&mut Source) -> T,
        accept: impl Fn(&T) -> bool,
    ) -> T {
        self.draw(None, |source| {
            for _ in 0..TRIES {
                let mark = source
                    .tape
                    .as_ref()
                    .map(|tape| (tape.choices.len(), tape.spans.len()));
                let value = draw(source);
                if accept(&value) {
                    return value;
                }
                if let (Some(tape), Some((choices, spans))) = (&mut source.tape, mark) {
                    assume(tape.script.is_none());
                    tape.choices.truncate(choices);
                    tape.spans.truncate(spans);
                }
            }
            panic::resume_unwind(Box::new(Discard))
        })
    }

    /// A test's parameter.
    #[doc(hidden)]
    #[inline]
    pub fn parameter<T: Generate>(&mut self, name: &str) -> T {
        self.draw(Some(name), T::generate)
    }

    /// Makes a derived value, which may hold others of its type.
    #[doc(hidden)]
    #[inline]
    pub fn nest<T>(&mut self, make: impl FnOnce(&mut Source) -> T) -> T {
        assume(self.depth < DEPTH_LIMIT);
        (self.depth, self.nested) = (
            self.depth + 1,
            self.nested.saturating_add(u32::from(self.depth > 1)),
        );
        let value = make(self);
        self.depth -= 1;
        value
    }

    /// One of `count` variants, of which the first `leaves` are sure to end a recursion.
    #[doc(hidden)]
    pub fn variant(&mut self, count: u64, leaves: u64) -> u64 {
        let most = if self.is_tired() && leaves > 0 {
            leaves
        } else {
            count
        } - 1;
        self.choice(Kind::Pick, 0, (count - 1).into(), |random| {
            random.up_to(most).into()
        }) as u64
    }

    /// Whether a nested value has grown enough, and should now end as soon as it can.
    pub(crate) fn is_tired(&self) -> bool {
        self.depth > 2 && (self.depth > 4 + self.size / 2 || self.nested > 8 * self.size)
    }

    /// Has `log` told of each of the test's own draws.
    #[doc(hidden)]
    pub fn log(&mut self, log: Log) {
        self.log = Some(log);
    }

    #[inline(always)]
    fn is_watched(&self) -> bool {
        !matches!((&self.tape, &self.log), (None, None))
    }

    #[inline]
    #[track_caller]
    pub(crate) fn draw<T: Debug>(
        &mut self,
        name: Option<&str>,
        make: impl FnOnce(&mut Source) -> T,
    ) -> T {
        if self.is_watched() {
            self.watch(name, make)
        } else {
            make(self)
        }
    }

    #[cold]
    #[track_caller]
    fn watch<T: Debug>(&mut self, name: Option<&str>, make: impl FnOnce(&mut Source) -> T) -> T {
        self.drawing += 1;
        self.begin(type_name::<T>());
        let value = make(self);
        self.end();
        self.drawing -= 1;
        if let (Some(log), 0) = (&mut self.log, self.drawing) {
            let line = Location::caller().line();
            log(
                name.map_or_else(|| format!("line {line}"), str::to_owned),
                &value,
            );
        }
        value
    }

    pub(crate) fn begin(&mut self, label: &'static str) {
        if let Some(tape) = &mut self.tape {
            tape.begin(label);
        }
    }

    pub(crate) fn end(&mut self) {
        if let Some(tape) = &mut self.tape {
            tape.end();
        }
    }

    /// A number in `low..=high`, which holds at most 2^64.
    #[inline(always)]
    pub(crate) fn number(&mut self, low: i128, high: i128) -> i128 {
        match self.tape {
            None => self.random.number(low, high),
            Some(_) => self.taped_number(low, high),
        }
    }

    #[inline(never)]
    fn taped_number(&mut self, low: i128, high: i128) -> i128 {
        self.choice(Kind::Number, low, high, |random| random.number(low, high))
    }

    #[inline]
    pub(crate) fn choice(
        &mut self,
        kind: Kind,
        low: i128,
        high: i128,
        sample: impl FnOnce(&mut Random) -> i128,
    ) -> i128 {
        let Some(tape) = &mut self.tape else {
            return sample(&mut self.random);
        };
        let choice = Choice {
            kind,
            low,
            high,
            value: 0,
        };
        let value = tape
            .scripted(choice)
            .unwrap_or_else(|| sample(&mut self.random));
        tape.choices.push(Choice { value, ..choice });
        value
    }
}
