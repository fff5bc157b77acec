//! Catches a panic together with its message, its place and its callers.

use std::any::Any;
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use runit_gen::{Discard, panic_text};

use crate::outcome::{Panic, Place};

/// The most bytes of a message that are kept.
pub const MESSAGE_LIMIT: usize = 4096;
const CALLER_LIMIT: usize = 12;

thread_local! {
    static LATEST: RefCell<Option<(Panic, Backtrace)>> = const { RefCell::new(None) };
}

/// Offers every panic to `claim`. One that it declines is printed as it would have been.
pub fn listen(claim: fn(&Panic) -> bool) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let place = info.location().map(Place::from);
            let panic = Panic {
                message: message(info.payload()),
                place,
                callers: Vec::new(),
            };
            if claim(&panic) {
                let _ =
                    LATEST.try_with(|latest| latest.replace(Some((panic, Backtrace::capture()))));
            } else {
                previous(info);
            }
        }));
    });
}

/// What a skipped test unwinds with.
struct Skip(String);

/// Ends the test here, and reports it as ignored for this reason. Teardown still runs, and a check
/// that has failed still makes it FAIL.
pub fn skip(reason: impl Display) -> ! {
    panic::resume_unwind(Box::new(Skip(reason.to_string())))
}

/// A panic that was caught. Describing it is slow, so that waits until it is asked for.
pub struct Caught(Box<dyn Any + Send>);

pub fn catch<R>(action: impl FnOnce() -> R) -> Result<R, Caught> {
    panic::catch_unwind(AssertUnwindSafe(action)).map_err(Caught)
}

impl Caught {
    /// Whether it is no panic, but a property's case being discarded.
    pub fn is_discard(&self) -> bool {
        self.0.is::<Discard>()
    }

    /// The reason, if it is no panic but a skip.
    pub fn skip(&self) -> Option<&str> {
        self.0.downcast_ref().map(|Skip(reason)| reason.as_str())
    }

    pub fn says(&self, part: &str) -> bool {
        panic_text(&*self.0).unwrap_or_default().contains(part)
    }

    pub fn resume(self) -> ! {
        panic::resume_unwind(self.0)
    }

    pub fn describe(self, with_callers: bool) -> Panic {
        let message = message(&*self.0);
        // Dropping a payload of the user's own type could panic again.
        if !self.0.is::<String>() {
            std::mem::forget(self);
        }
        match LATEST.take() {
            Some((panic, trace)) if panic.message == message => Panic {
                callers: if with_callers {
                    callers(&trace)
                } else {
                    Vec::new()
                },
                ..panic
            },
            _ => Panic {
                message,
                place: None,
                callers: Vec::new(),
            },
        }
    }
}

fn message(payload: &dyn Any) -> String {
    if payload.is::<Discard>() {
        return "`assume` discards a case, and only a test with parameters has cases".to_owned();
    }
    let text = panic_text(payload).unwrap_or("(a value that is not text)");
    match text.char_indices().nth(MESSAGE_LIMIT) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The frames between the panic and runit, without the standard library's.
fn callers(trace: &Backtrace) -> Vec<String> {
    let text = trace.to_string();
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let frames = lines
        .windows(2)
        .filter_map(|pair| Some((pair[0].split_once(": ")?.1, pair[1].strip_prefix("at ")?)));
    frames
        .filter(|(_, place)| {
            place.contains(".rs:") && !place.starts_with("/rustc/") && !place.contains("rustlib")
        })
        .skip_while(|(function, _)| function.starts_with("runit::"))
        .take_while(|(function, _)| {
            !function.contains("::__INVENTORY") && !function.starts_with("runit::")
        })
        .take(CALLER_LIMIT)
        .map(|(function, place)| format!("{function} at {}", place.trim_start_matches("./")))
        .collect()
}
