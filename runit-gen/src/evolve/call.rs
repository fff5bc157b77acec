//! One execution: draws the arguments, runs the function under a trace, and catches its end.

use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::report::{Case, Ending};
use super::trace::{self, Spent, TRACE, Trace};
use crate::{Discard, Generate, Source, assume};

/// A function or a closure of up to eight parameters that can be generated.
pub trait Function<Arguments> {
    #[doc(hidden)]
    fn call(&self, call: &mut Call);
}

macro_rules! functions {
    ($(($($name:ident)*))*) => {$(
        impl<Z: Fn($($name),*) -> R, R: Debug, $($name: Generate),*> Function<($($name,)*)> for Z {
            #[expect(non_snake_case)]
            fn call(&self, call: &mut Call) {
                $(let $name = call.argument::<$name>();)*
                let result = call.run(|| self($($name),*));
                call.result(&result);
            }
        }
    )*};
}

functions!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

/// Follows a search from outside its thread.
pub trait Watcher: Sync {
    /// Whether the function may be called with the input that these choices make, for so many steps.
    fn allows(&self, _choices: &mut dyn Iterator<Item = i128>, _steps: u64) -> bool {
        true
    }

    /// Told now and then, with branches counted as in a report.
    fn progress(&self, _executions: u64, _covered: usize, _total: usize) {}
}

impl Watcher for () {}

/// What a subject draws its arguments from, runs the function through, and shows the result to.
pub struct Call<'a> {
    pub(super) source: &'a mut Source,
    pub(super) trace: &'a mut Option<Box<Trace>>,
    /// Absent if only the arguments are wanted.
    pub(super) watcher: Option<&'a dyn Watcher>,
    /// Filled in if it is there.
    pub(super) case: Option<&'a mut Case>,
}

#[derive(Clone, PartialEq, Hash)]
pub(super) enum End {
    Returned,
    /// At this place.
    Panicked(String),
    OutOfSteps,
    OutOfStack,
    Discarded,
}

impl Call<'_> {
    /// Draws the next one.
    #[inline]
    pub fn argument<T: Generate>(&mut self) -> T {
        let start = self
            .source
            .tape
            .as_ref()
            .map_or(0, |tape| tape.choices.len());
        let value: T = self.source.any();
        if let (Some(case), Some(tape)) = (&mut self.case, &self.source.tape) {
            case.input.push(format!("{value:?}"));
            case.code
                .push((value.code(), tape.values().split_off(start)));
        }
        value
    }

    /// Only this is traced, since drawing and printing may call traced functions too.
    #[inline]
    pub fn run<R>(&mut self, function: impl FnOnce() -> R) -> R {
        let choices = self
            .source
            .tape
            .as_ref()
            .map_or(&[][..], |tape| &tape.choices);
        let steps = self.trace.as_ref().map_or(0, |trace| trace.steps_left);
        assume(self.watcher.is_some_and(|watcher| {
            watcher.allows(&mut choices.iter().map(|choice| choice.value), steps)
        }));
        TRACE.set(self.trace.take());
        let result = function();
        *self.trace = TRACE.take();
        result
    }

    /// Formats the value only if it will be reported. Several are joined by a unit separator.
    pub fn result(&mut self, value: &dyn Debug) {
        if let Some(case) = &mut self.case {
            case.ending = Ending::Returned(match &case.ending {
                Ending::Returned(earlier) => format!("{earlier}\u{1f}{value:?}"),
                _ => format!("{value:?}"),
            });
        }
    }

    pub(super) fn make(mut self, subject: &dyn Fn(&mut Call)) -> End {
        let result = panic::catch_unwind(AssertUnwindSafe(|| subject(&mut self)));
        let is_spent = |trace: &Trace| trace.steps_left == 0;
        let Err(payload) = result else {
            // The function may have caught what was meant to end it.
            return if self.trace.as_deref().is_some_and(is_spent) {
                End::OutOfSteps
            } else {
                End::Returned
            };
        };
        let in_function = self.trace.is_none();
        if in_function {
            *self.trace = TRACE.take();
        }
        match payload.downcast_ref() {
            Some(Spent::Steps) => End::OutOfSteps,
            Some(Spent::Stack) => End::OutOfStack,
            None if payload.is::<Discard>() => End::Discarded,
            None if !in_function => panic::resume_unwind(payload),
            None => {
                let place = self
                    .trace
                    .as_mut()
                    .and_then(|trace| trace.panic_place.take())
                    .unwrap_or_default();
                if let Some(case) = self.case {
                    let message =
                        crate::panic_text(&*payload).unwrap_or("a value that is not text");
                    case.ending = Ending::Panicked(format!("{message}, at {place}"));
                }
                End::Panicked(place)
            }
        }
    }
}

/// From now on, a panic under a trace is noted and not printed.
pub(super) fn silence_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = || {
                info.location()
                    .map(|place| format!("{}:{}", place.file(), place.line()))
            };
            if trace::with(|trace| trace.panic_place = place()).is_none() {
                previous(info);
            }
        }));
    });
}

impl Case {
    pub(super) fn blank() -> Case {
        Case {
            input: Vec::new(),
            ending: Ending::Varied,
            branch: None,
            code: Vec::new(),
        }
    }
}

/// The `Debug` text of the arguments that these choices make. The function is not called.
pub fn describe(subject: &dyn Fn(&mut Call), choices: &[i128]) -> Vec<String> {
    let mut case = Case::blank();
    let (source, trace) = (&mut Source::replaying(choices), &mut Some(Box::default()));
    Call {
        source,
        trace,
        watcher: None,
        case: Some(&mut case),
    }
    .make(subject);
    case.input
}
