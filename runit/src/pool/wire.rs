//! The messages that a worker sends, and their bytes. Both ends are the same program.

use std::time::Duration;

use crate::outcome::{Drawn, Entry, Exception, Failure, Panic, Phase, Place, Tally};
use crate::registry::{Hook, Key};

/// Opens the channel. Whatever the program printed before it became a worker is skipped.
pub const HELLO: &[u8] = b"\0runit worker\0";

/// Names a step to a worker, and the key of its test.
pub type Ticket = [u8; 12];

#[derive(Clone, Copy)]
pub enum Step {
    /// With the test's number in this run.
    Test(u32),
    Hook(Hook),
}

const SETUP: u32 = u32::MAX;
const TEARDOWN: u32 = u32::MAX - 1;

pub fn ticket(step: Step, [suite, method]: Key) -> Ticket {
    let number = match step {
        Step::Test(number) => number,
        Step::Hook(Hook::Setup) => SETUP,
        Step::Hook(Hook::Teardown) => TEARDOWN,
    };
    let ([a, b, c, d], [e, f, g, h]) = (number.to_le_bytes(), suite.to_le_bytes());
    let [i, j, k, l] = method.to_le_bytes();
    [a, b, c, d, e, f, g, h, i, j, k, l]
}

pub fn read_ticket([a, b, c, d, e, f, g, h, i, j, k, l]: Ticket) -> (Step, Key) {
    (
        match u32::from_le_bytes([a, b, c, d]) {
            SETUP => Step::Hook(Hook::Setup),
            TEARDOWN => Step::Hook(Hook::Teardown),
            number => Step::Test(number),
        },
        [
            u32::from_le_bytes([e, f, g, h]),
            u32::from_le_bytes([i, j, k, l]),
        ],
    )
}

pub enum Message {
    /// The number on the ticket.
    Started(u32),
    /// The running test's own time limit. Zero is none.
    Limit(Duration),
    Entry(Entry),
    Finished {
        tally: Tally,
        /// The length of all that this worker has printed.
        printed: u64,
        /// The worker takes no more tests.
        retires: bool,
    },
    /// There are no more tickets.
    Drained,
}

/// A value that can cross the channel. `take` gives `None` until all its bytes are there.
pub trait Wire: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn take(bytes: &mut &[u8]) -> Option<Self>;
}

/// Seven bits a byte: most numbers here are small, and a debug build is slow to copy slices.
impl Wire for u64 {
    fn put(&self, bytes: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let (mut value, mut shift) = (0, 0);
        while let ([byte, rest @ ..], 0..64) = (*bytes, shift) {
            *bytes = rest;
            value |= (*byte as u64 & 0x7f) << shift;
            shift += 7;
            if *byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

macro_rules! as_number {
    ($($ty:ty: |$value:ident| $put:expr, |$number:ident| $take:expr;)*) => {$(
        impl Wire for $ty {
            fn put(&self, bytes: &mut Vec<u8>) {
                let $value = *self;
                u64::put(&$put, bytes);
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                match u64::take(bytes) {
                    Some($number) => Some($take),
                    None => None,
                }
            }
        }
    )*};
}

as_number! {
    bool: |value| value as u64, |number| number != 0;
    u32: |value| value as u64, |number| number as u32;
    Duration: |value| value.as_nanos() as u64, |number| Duration::from_nanos(number);
    Phase: |value| value as u64, |number| {
        *[Phase::Default, Phase::Setup, Phase::Test, Phase::Teardown, Phase::Drop, Phase::SetupSuite, Phase::TeardownSuite].get(number as usize)?
    };
}

impl Wire for String {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).put(bytes);
        bytes.extend_from_slice(self.as_bytes());
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let length = u64::take(bytes)? as usize;
        Some(String::from_utf8_lossy(bytes.split_off(..length)?).into_owned())
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).put(bytes);
        for item in self {
            item.put(bytes);
        }
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let length = u64::take(bytes)? as usize;
        let mut items = Vec::new();
        while items.len() < length {
            items.push(T::take(bytes)?);
        }
        Some(items)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_some().put(bytes);
        self.iter().for_each(|value| value.put(bytes));
    }

    fn take(bytes: &mut &[u8]) -> Option<Self> {
        if bool::take(bytes)? {
            T::take(bytes).map(Some)
        } else {
            Some(None)
        }
    }
}

/// Field by field, after a tag if the type is an enum. A field's type follows from its pattern.
macro_rules! by_fields {
    ($ty:ident { $($field:ident),* }) => {
        impl Wire for $ty {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                Some($ty { $($field: Wire::take(bytes)?),* })
            }
        }
    };
    ($ty:ident: $($tag:literal $variant:ident $(($($item:ident),*))? $({$($field:ident),*})?),* $(; $local:pat)?) => {
        impl Wire for $ty {
            fn put(&self, bytes: &mut Vec<u8>) {
                match self {
                    $($ty::$variant $(($($item),*))? $({$($field),*})? => {
                        bytes.push($tag);
                        $($($item.put(bytes);)*)? $($($field.put(bytes);)*)?
                    })*
                    $($local => unreachable!("only the parent process makes this"),)?
                }
            }

            fn take(bytes: &mut &[u8]) -> Option<Self> {
                match u64::take(bytes) {
                    $(Some($tag) => {
                        $($(let $item = Wire::take(bytes)?;)*)? $($(let $field = Wire::take(bytes)?;)*)?
                        Some($ty::$variant $(($($item),*))? $({$($field),*})?)
                    })*
                    _ => None,
                }
            }
        }
    };
}

by_fields!(Drawn { name, text });
by_fields!(Place { file, line, column });
by_fields!(Failure {
    place,
    explanation,
    times
});
by_fields!(Panic {
    message,
    place,
    callers
});
by_fields!(Tally {
    checks,
    repeats,
    time
});
by_fields!(Exception: 0 Panic(phase, panic), 1 Returned(error), 2 Discarded(passed, discarded), 3 Unrepeatable; Exception::Crash(_));
by_fields!(Entry: 0 Failed(failure), 1 Panicked(panic), 2 Caught, 3 Raised(exception), 4 Case, 5 Drew(drawn), 6 Skipped(reason));
by_fields!(Message: 0 Started(number), 1 Entry(entry), 2 Finished { tally, printed, retires }, 3 Drained, 4 Limit(time));
