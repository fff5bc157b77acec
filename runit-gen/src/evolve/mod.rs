//! Searches for a few inputs that reach every branch of the functions marked `#[runit::trace]`.
//!
//! `cargo runit evolve` runs this search on a copy of your code, and needs no attribute.

mod call;
mod conclude;
mod cover;
mod gene;
mod guided;
mod lab;
mod line;
mod measure;
mod mutate;
mod report;
mod simple;
#[doc(hidden)]
pub mod trace;

use std::thread;
use std::time::Duration;

pub use call::Function;
#[doc(hidden)]
pub use call::{Call, Watcher, describe};
pub use report::{Branch, Case, Ending, Report};
pub use simple::{Fitness, Genetic};

use lab::Lab;

/// Far above `trace::STACK_LIMIT`, for what untraced code adds.
const STACK_SIZE: usize = 256 << 20;

/// A search's settings.
#[derive(Clone, Debug)]
pub struct Search {
    /// The same seed gives the same report, unless the time runs out.
    pub seed: u64,
    /// The most executions. Making the cases small takes some more.
    pub budget: u64,
    /// The most time, for a slow function.
    pub time: Duration,
    /// How new inputs are made.
    pub method: Method,
}

/// How a search makes new inputs.
#[derive(Clone, Debug)]
pub enum Method {
    /// Keeps the nearest input for each branch, and follows how near it came.
    Guided,
    /// Goldberg's simple genetic algorithm, on strings of bits.
    Genetic(Genetic),
}

impl Default for Search {
    fn default() -> Search {
        Search {
            seed: 0,
            budget: 1_000_000,
            time: Duration::from_secs(60),
            method: Method::Guided,
        }
    }
}

impl Search {
    /// Searches the inputs of a function whose parameters are all [`Generate`](crate::Generate).
    ///
    /// # Panics
    ///
    /// If no traced function is called.
    pub fn run<Arguments>(&self, function: impl Function<Arguments> + Sync) -> Report {
        let report = self.watched(&|call| function.call(call), &());
        assert!(
            report.total() > 0,
            "no traced function was called; put #[runit::trace] on it"
        );
        report
    }

    #[doc(hidden)]
    pub fn watched(&self, subject: &(dyn Fn(&mut Call) + Sync), watcher: &dyn Watcher) -> Report {
        let search = || {
            let mut lab = Lab::new(self, subject, watcher);
            match &self.method {
                Method::Guided => guided::search(&mut lab),
                Method::Genetic(settings) => simple::search(&mut lab, settings),
            }
            conclude::report(lab)
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn_scoped(scope, search);
            thread
                .expect("a thread starts")
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}
