//! The thread that runs tests, and how a check made on any thread finds the test it belongs to.

use std::any::type_name;
use std::cell::OnceCell;
use std::panic::Location;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use crate::outcome::{Entry, Exception, Failure, Phase, Tally, Trial};
use crate::panics;

/// One size for every way of running, so that deep recursion gets one verdict.
pub const STACK_SIZE: usize = 8 << 20;

/// Where the running test's checks and panics are recorded.
pub struct Journal {
    sink: Box<dyn Fn(Entry) + Send + Sync>,
    /// Whether the whole process exists to run these tests.
    owns_process: bool,
    suite_type: Mutex<&'static str>,
    suite_address: AtomicUsize,
    checks: AtomicU64,
    any_failed: AtomicBool,
    /// Whether a property is trying a case, of which only the first problem is noted.
    is_quiet: AtomicBool,
    has_problem: AtomicBool,
    trial: Mutex<Trial>,
    failed: Mutex<Vec<(&'static Location<'static>, u64)>>,
}

thread_local! {
    static OWN: OnceCell<Arc<Journal>> = const { OnceCell::new() };
}

/// Several are open when `TestSuite::run` is called on several threads.
static OPEN: Mutex<Vec<Arc<Journal>>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread on which `work` can run tests. What they record goes to `sink`.
pub fn spawn<R: Send + 'static>(
    owns_process: bool,
    sink: impl Fn(Entry) + Send + Sync + 'static,
    work: impl FnOnce(&Journal) -> R + Send + 'static,
) -> thread::JoinHandle<R> {
    panics::listen(|panic| {
        with_own(|journal| journal.write(Entry::Panicked(panic.clone()))).is_some()
    });
    let journal = Arc::new(Journal {
        sink: Box::new(sink),
        owns_process,
        suite_type: Mutex::default(),
        suite_address: AtomicUsize::new(0),
        checks: AtomicU64::new(0),
        any_failed: AtomicBool::new(false),
        is_quiet: AtomicBool::new(false),
        has_problem: AtomicBool::new(false),
        trial: Mutex::default(),
        failed: Mutex::default(),
    });
    let body = move || {
        OWN.with(|own| drop(own.set(journal.clone())));
        lock(&OPEN).push(journal.clone());
        let result = work(&journal);
        lock(&OPEN).retain(|open| !Arc::ptr_eq(open, &journal));
        result
    };
    let builder = thread::Builder::new()
        .name("test".into())
        .stack_size(STACK_SIZE);
    builder.spawn(body).expect("the system can start a thread")
}

/// Calls `action` if this is a thread that runs tests.
pub fn with_own<R>(action: impl FnOnce(&Journal) -> R) -> Option<R> {
    OWN.try_with(|own| own.get().map(|journal| action(journal)))
        .unwrap_or(None)
}

/// The journals that a check on a thread of the user's may belong to: the one that runs this
/// very suite value, or else, so that no failure is lost, all that could have made a copy.
pub fn owners<S: ?Sized>(suite: &S) -> Vec<Arc<Journal>> {
    let address = std::ptr::from_ref(suite).addr();
    let rules: [&dyn Fn(&Journal) -> bool; 3] = [
        &|journal| journal.suite_address.load(Relaxed) == address,
        &|journal| *lock(&journal.suite_type) == type_name::<S>(),
        &|journal| journal.owns_process,
    ];
    let open = lock(&OPEN);
    let matches = rules.iter().map(|rule| {
        open.iter()
            .filter(|journal| rule(journal))
            .cloned()
            .collect::<Vec<_>>()
    });
    matches
        .into_iter()
        .find(|journals| !journals.is_empty())
        .unwrap_or_default()
}

impl Journal {
    /// Does the work of one test or hook.
    #[inline(always)]
    pub(crate) fn tally(&self, work: impl FnOnce()) -> Tally {
        let start = Instant::now();
        self.suite_address.store(0, Relaxed);
        work();
        let mut repeats = Vec::new();
        if self.any_failed.swap(false, Relaxed) {
            repeats.extend(lock(&self.failed).drain(..).map(|(_, times)| times));
        }
        Tally {
            checks: self.checks.swap(0, Relaxed),
            repeats,
            time: start.elapsed(),
        }
    }

    pub(crate) fn belongs_to<S>(&self, suite: &S) {
        let address = std::ptr::from_ref(suite).addr();
        // A property's cases all have one address and one type.
        if !self.is_quiet.load(Relaxed) || self.suite_address.load(Relaxed) != address {
            self.suite_address.store(address, Relaxed);
            *lock(&self.suite_type) = type_name::<S>();
        }
    }

    /// Whether `action` ended without a panic.
    pub(crate) fn attempt(&self, phase: Phase, action: &mut dyn FnMut()) -> bool {
        let Err(caught) = panics::catch(action) else {
            return true;
        };
        let is_quiet = self.is_quiet.load(Relaxed);
        if is_quiet && caught.is_discard() {
            self.note(Trial::Discarded);
        } else if let Some(reason) = caught.skip() {
            self.note(Trial::Skipped);
            self.send(Entry::Skipped(reason.to_owned()));
        } else {
            self.write(Entry::Raised(Exception::Panic(
                phase,
                caught.describe(!is_quiet),
            )));
        }
        false
    }

    /// Runs one of a property's cases, and tells how it ended instead of reporting it.
    #[inline]
    pub(crate) fn quietly(&self, case: impl FnOnce()) -> Trial {
        self.has_problem.store(false, Relaxed);
        self.is_quiet.store(true, Relaxed);
        case();
        self.is_quiet.store(false, Relaxed);
        if self.has_problem.load(Relaxed) {
            std::mem::take(&mut lock(&self.trial))
        } else {
            Trial::Passed
        }
    }

    /// Runs the case that is reported. Returns whether it had a problem.
    pub(crate) fn aloud(&self, case: impl FnOnce()) -> bool {
        self.has_problem.store(false, Relaxed);
        case();
        self.has_problem.load(Relaxed)
    }

    fn note(&self, problem: Trial) {
        if !self.has_problem.swap(true, Relaxed) && self.is_quiet.load(Relaxed) {
            *lock(&self.trial) = problem;
        }
    }

    pub(crate) fn write(&self, entry: Entry) {
        match &entry {
            Entry::Failed(failure) => self.note(Trial::Failed(failure.place.clone())),
            Entry::Raised(Exception::Panic(_, panic)) => {
                self.note(Trial::Raised(panic.place.clone()))
            }
            Entry::Raised(_) => self.note(Trial::Raised(None)),
            _ => {}
        }
        if !self.is_quiet.load(Relaxed) {
            self.send(entry);
        }
    }

    pub(crate) fn send(&self, entry: Entry) {
        (self.sink)(entry);
    }

    /// Whether a failure at this site would be shown with its values.
    pub(crate) fn would_show(&self, site: &Location<'_>) -> bool {
        !self.is_quiet.load(Relaxed) && lock(&self.failed).iter().all(|&(failed, _)| failed != site)
    }

    /// Counts a check. Of the failures at one site, only the first is written out.
    pub(crate) fn count(&self, site: &'static Location<'static>, failure: Option<&[String]>) {
        if self.is_quiet.load(Relaxed) {
            if failure.is_some() && !self.has_problem.load(Relaxed) {
                self.note(Trial::Failed(site.into()));
            }
            return;
        }
        self.checks.fetch_add(1, Relaxed);
        let Some(explanation) = failure else { return };
        let mut failed = lock(&self.failed);
        self.any_failed.store(true, Relaxed);
        if let Some((_, times)) = failed.iter_mut().find(|(failed, _)| *failed == site) {
            *times += 1;
        } else {
            failed.push((site, 1));
            self.write(Entry::Failed(Failure {
                place: site.into(),
                explanation: explanation.to_vec(),
                times: 1,
            }));
        }
    }
}
