//! A suite that is being run, and what is known so far of each of its tests.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use indexmap::IndexMap;

use super::bench::{Bench, Subject};
use super::programs::Programs;
use super::results::{Invalid, Reason};
use super::wording::{path, remarks, short_names};
use crate::build::{Program, Remark, STAFF_CRATE};
use crate::matrix::{Budget, Failure, Listed, Reach, Server, Setting};

/// The most tests in a suite.
pub const TEST_LIMIT: usize = 5000;

pub struct Suite<'a> {
    pub bench: &'a Bench<'a>,
    programs: &'a Programs<'a>,
    servers: Vec<Option<Server<'a>>>,
    pub tests: Vec<Test>,
    /// How many tests have used up the whole timeout on correct code.
    pub hangs: usize,
    /// Tests that have failed on this correct code, and may pass another time.
    pub rejected: Vec<(usize, &'a Subject<'a>)>,
}

pub struct Test {
    pub name: String,
    /// Its number in each group's program, where it compiles.
    pub numbers: Vec<Option<u64>>,
    /// The switches that it reached on each group's correct implementations.
    pub reach: Vec<Reach>,
    /// The most that it spent on any correct implementation.
    pub cost: Budget,
    pub invalid: Option<Invalid>,
    pub is_set_aside: bool,
}

impl<'a> Suite<'a> {
    pub fn start(bench: &'a Bench, programs: &'a Programs) -> Result<Self> {
        let start =
            |program| Server::start(program, bench.sandbox, bench.memory(), &programs.time_left);
        let servers = programs
            .compiled
            .iter()
            .map(|compiled| compiled.as_ref().ok().map(start).transpose());
        let mut suite = Suite {
            bench,
            programs,
            servers: servers.collect::<Result<_>>()?,
            tests: Vec::new(),
            hangs: 0,
            rejected: Vec::new(),
        };
        suite.list_tests();
        Ok(suite)
    }

    fn list_tests(&mut self) {
        let own = self.bench.correct[0].place.group;
        let listed = |group: usize| {
            self.servers[group]
                .iter()
                .flat_map(|server| tests_of(server, self.programs.is_staff))
        };
        let numbers = |group| {
            listed(group)
                .map(|test| ((&test.module, &test.name), test.number))
                .collect()
        };
        let numbers: Vec<HashMap<_, _>> = (0..self.servers.len()).map(numbers).collect();
        let dropped = |group: usize| {
            self.programs.compiled[group]
                .iter()
                .flat_map(|program| &program.dropped)
        };
        let paths = listed(own)
            .map(path)
            .chain(dropped(own).map(|test| ["", &test.suite, &test.name]));
        let mut names = short_names(paths.collect()).into_iter();

        let mut add = |numbers, invalid| {
            let (name, cost) = (
                names.next().unwrap_or_default(),
                Budget {
                    steps: 0,
                    time: Duration::ZERO,
                },
            );
            Test {
                name,
                numbers,
                reach: vec![Reach::default(); self.servers.len()],
                cost,
                invalid,
                is_set_aside: false,
            }
        };
        let mut tests = Vec::new();
        for test in listed(own) {
            let numbers: Vec<_> = numbers
                .iter()
                .map(|group| group.get(&(&test.module, &test.name)).copied())
                .collect();
            let unfit = self
                .bench
                .correct
                .iter()
                .find(|subject| numbers[subject.place.group].is_none());
            let invalid = unfit.map(|subject| {
                let own_errors = dropped(subject.place.group)
                    .find(|dropped| dropped.name == test.name)
                    .map(|dropped| &dropped.errors);
                let errors =
                    own_errors.or(self.programs.compiled[subject.place.group].as_ref().err());
                self.invalid(
                    Reason::DoesNotCompile,
                    subject,
                    errors.cloned().unwrap_or_default(),
                )
            });
            tests.push(add(numbers, invalid));
        }
        for test in dropped(own) {
            let invalid = self.invalid(
                Reason::DoesNotCompile,
                &self.bench.correct[0],
                test.errors.clone(),
            );
            tests.push(add(vec![None; self.servers.len()], Some(invalid)));
        }
        self.tests = tests;
    }

    pub fn valid(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.tests.len())
            .filter(|&test| self.tests[test].invalid.is_none() && !self.tests[test].is_set_aside)
    }

    /// Why each test that does not count does not.
    pub fn invalid_tests(&self) -> IndexMap<String, Invalid> {
        self.tests
            .iter()
            .filter_map(|test| Some((test.name.clone(), test.invalid.clone()?)))
            .collect()
    }

    pub fn invalid(&self, reason: Reason, on: &Subject, remarks: Vec<Remark>) -> Invalid {
        let is_solution = std::ptr::eq(on.variant, self.bench.correct[0].variant);
        let freedom = on
            .variant
            .note
            .clone()
            .unwrap_or_else(|| "the contract allows more than one right answer".into());
        Invalid {
            reason,
            on: on.variant.name.clone(),
            freedom: (!is_solution).then_some(freedom),
            remarks,
        }
    }

    pub fn remarks(&self, failure: &Failure) -> Vec<Remark> {
        let file = if self.programs.is_staff {
            crate::build::STAFF_FILE
        } else {
            Program::SUITE_FILE
        };
        remarks(self.bench, failure, |note| {
            (note.file == file).then_some(self.programs.source)
        })
    }

    pub fn server(&mut self, subject: &Subject) -> &mut Server<'a> {
        self.servers[subject.place.group]
            .as_mut()
            .expect("a test has a number only where its group has a server")
    }

    /// Runs tests on an implementation, up to the first that does not pass.
    pub fn run(
        &mut self,
        on: &Subject,
        runs: &[(usize, Budget)],
        seed: u64,
        explain: bool,
    ) -> Result<(Vec<crate::matrix::Pass>, Option<Failure>)> {
        let numbered = runs.iter().filter_map(|&(test, budget)| {
            Some((self.tests[test].numbers[on.place.group]?, budget))
        });
        let numbered: Vec<_> = numbered.collect();
        assert_eq!(
            numbered.len(),
            runs.len(),
            "a test is run only where it compiles"
        );
        if numbered.is_empty() {
            return Ok((Vec::new(), None));
        }
        let setting = Setting {
            member: on.place.member,
            seed,
            alone: self.runs_alone(on),
            explain,
            may_skip: on.variant.is_buggy,
        };
        self.server(on).until_failure(setting, &numbered)
    }

    pub fn runs_alone(&self, on: &Subject) -> bool {
        self.programs.may_keep_state || on.may_keep_state
    }

    /// All that any test may spend.
    pub fn full_budget(&self) -> Budget {
        Budget {
            steps: u64::MAX,
            time: self.bench.assignment.settings.limits.timeout.0,
        }
    }
}

/// The staff suite's tests, which every program holds, or else the program's own.
pub fn tests_of<'a>(server: &'a Server, staffs: bool) -> impl Iterator<Item = &'a Listed> {
    server
        .tests
        .iter()
        .filter(move |test| test.module.starts_with(STAFF_CRATE) == staffs)
}
