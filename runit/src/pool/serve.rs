//! Life as a worker: take a ticket, run its test, report, and repeat.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{env, thread};

use super::wire::{self, HELLO, Message, Step, Wire};
use crate::cases;
use crate::journal::{self, Journal, lock};
use crate::platform::{self, Channels, Folder, Threads};
use crate::registry::{self, Hook};

/// The argument that makes a worker. libtest takes it for a filter that matches nothing, and
/// unlike a variable it is not inherited by programs that a test starts.
pub const MARK: &str = "@runit-worker";

/// The argument that has a worker send each of a property's inputs before it is used.
pub const ANNOUNCE: &str = "@runit-announce";

/// A worker retires once it has printed this much, which frees its capture file.
const PRINT_ALLOWANCE: u64 = 8 << 20;

/// Never returns if this process was started as a worker.
pub fn serve_if_worker() {
    if env::args_os().any(|arg| arg == MARK) {
        cases::ANNOUNCES.store(env::args_os().any(|arg| arg == ANNOUNCE), Ordering::Relaxed);
        let _ = io::stdout().flush();
        let channels =
            platform::become_worker().expect("a worker can duplicate its standard streams");
        serve(channels);
    }
}

fn serve(
    Channels {
        tickets,
        mut messages,
        output,
        parent,
    }: Channels,
) -> ! {
    if messages.write_all(HELLO).is_err() {
        platform::end_worker();
    }
    let outbox = Arc::new(Outbox(Mutex::new((messages, Vec::new()))));
    let entries = outbox.clone();
    journal::spawn(
        true,
        move |entry| entries.send(&Message::Entry(entry)),
        move |journal| {
            run_tickets(journal, tickets, output, &outbox);
            platform::end_worker()
        },
    );
    parent.follow_to_the_end()
}

fn run_tickets(journal: &Journal, mut tickets: File, mut output: File, outbox: &Outbox) {
    let threads = Threads::open();
    let (own_threads, mut stdout) = (threads.count(), io::stdout());
    let home = Folder::current();
    let (mut ticket, mut is_open) = ([0; _], false);
    while tickets.read_exact(&mut ticket).is_ok() {
        let (step, key) = wire::read_ticket(ticket);
        let (suite, method) = registry::method(key);
        let tally = match step {
            Step::Test(number) => {
                outbox.send(&Message::Started(number));
                if let Some(limit) = method.timeout {
                    outbox.send(&Message::Limit(limit));
                }
                suite.run_test(method, journal)
            }
            Step::Hook(hook) => {
                outbox.send(&Message::Started(0));
                is_open = hook == Hook::Setup;
                suite.run_hook(hook, journal)
            }
        };
        let _ = stdout.flush();
        home.enter();
        let printed = output.seek(SeekFrom::End(0)).unwrap_or(0);
        // A thread left running could get the next test blamed, but an open suite needs this process.
        let retires = !is_open
            && (printed > PRINT_ALLOWANCE
                || (threads.count() > own_threads && lingers(&threads, own_threads)));
        outbox.send(&Message::Finished {
            tally,
            printed,
            retires,
        });
        if retires {
            return;
        }
    }
    outbox.send(&Message::Drained);
}

/// A thread that was joined takes a moment more to leave the system's count.
fn lingers(threads: &Threads, own_threads: u64) -> bool {
    thread::sleep(Duration::from_micros(100));
    threads.count() > own_threads
}

struct Outbox(Mutex<(File, Vec<u8>)>);

impl Outbox {
    fn send(&self, message: &Message) {
        let (channel, bytes) = &mut *lock(&self.0);
        bytes.clear();
        message.put(bytes);
        if channel.write_all(bytes).is_err() {
            platform::end_worker();
        }
    }
}
