//! Runs the tests that cannot take tickets freely: those of a serial suite, and all of them if
//! the run is to stop at a failure or to give each a process.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{io, thread};

use super::session::Session;
use super::worker::{Event, Setup};
use crate::journal::lock;
use crate::outcome::Verdict;
use crate::registry::Test;

/// `numbers` are places in `tests`.
pub fn run(
    tests: &[Test],
    numbers: &[usize],
    workers: usize,
    setup: &Setup,
    report: &(dyn Fn(Event) + Sync),
) -> io::Result<()> {
    let (mut lanes, mut places) = (Vec::<Vec<usize>>::new(), BTreeMap::new());
    for &number in numbers {
        let place = tests[number].lane.map_or(lanes.len(), |lane| {
            *places.entry(lane).or_insert(lanes.len())
        });
        lanes.resize_with(lanes.len().max(place + 1), Vec::new);
        lanes[place].push(number);
    }
    let (workers, lanes, stopped) = (
        workers.min(lanes.len()),
        Mutex::new(lanes.into_iter()),
        AtomicBool::new(false),
    );
    let work = || {
        let (mut session, echo) = (Session::new(setup.clone()), &mut |bytes| {
            report(Event::Printed(bytes))
        });
        while let Some(lane) = { lock(&lanes).next() }.filter(|_| !stopped.load(Relaxed)) {
            for (at, &number) in lane.iter().enumerate() {
                report(Event::Started(number));
                let mut outcome = session.run(tests[number], echo)?;
                let stops = |verdict| setup.fail_fast && verdict != Verdict::Pass;
                let is_last =
                    at + 1 == lane.len() || stopped.load(Relaxed) || stops(outcome.verdict());
                if is_last {
                    outcome.absorb(session.close(echo)?);
                }
                stopped.fetch_or(stops(outcome.verdict()), Relaxed);
                report(Event::Finished(number, outcome));
                if is_last {
                    break;
                }
            }
        }
        session.dismiss();
        Ok(())
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().expect("supervising does not panic"))
    })
}
