//! One case: makes its input, runs the programs on it, and says whose fault a failure is.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::compare::Comparison;
use super::launch::{OUTPUT_LIMIT, Runner, Trouble};
use super::program::{Program, Role};
use crate::excerpt;
use crate::process::{Allowance, Ending, Spool};

/// What Python and Java print as they crash. They then exit as a checker does to refuse.
const CRASHES: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread"];

pub struct Problem {
    pub programs: Vec<Program>,
    pub comparison: Comparison,
    pub time: Duration,
    pub memory: u64,
    /// How many cases share a core.
    pub crowding: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Agree,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
}

pub enum Outcome {
    /// `silent` if the brute force printed nothing.
    Passed {
        silent: bool,
    },
    Failed(Failure),
    Fault(Fault),
}

/// The solution's.
pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub actual: Vec<u8>,
    pub stderr: String,
    /// Where the outputs first differ.
    pub lines: [usize; 2],
    /// If the generator gives this very input.
    pub seed: Option<u64>,
}

/// Any other program's.
pub struct Fault {
    pub message: String,
    pub stderr: String,
    pub input: Option<Vec<u8>>,
    pub overran: bool,
}

/// One worker's set of programs.
pub struct Judge<'a> {
    comparison: Comparison,
    input: Spool,
    /// Stands for the answer when there is no brute force.
    _no_answer: Spool,
    generator: Option<Runner<'a>>,
    validator: Option<Runner<'a>>,
    brute: Option<Runner<'a>>,
    solution: Runner<'a>,
    checker: Option<Runner<'a>>,
}

impl Problem {
    pub fn program(&self, role: Role) -> Option<&Program> {
        self.programs.iter().find(|program| program.role == role)
    }

    pub fn memory_of(role: Role, memory: u64) -> u64 {
        if role == Role::Solution {
            memory
        } else {
            memory.max(4 << 30)
        }
    }

    /// Calls `work` with a judge of its own.
    pub fn with_judge<T>(&self, work: impl FnOnce(&mut Judge) -> Result<T>) -> Result<T> {
        let scratch = tempfile::Builder::new().prefix("runit-").tempdir()?;
        let (input, no_answer, nothing) = (Spool::new()?, Spool::new()?, Path::new("/dev/null"));
        let runner = |role, stdin, arguments: &[&Path]| {
            let time = match role {
                Role::Solution => self.time,
                _ => (10 * self.time).max(Duration::from_secs(20)),
            };
            let wall = (3 * time + Duration::from_secs(1)) * self.crowding;
            let allowance = Allowance {
                time,
                wall,
                memory: Self::memory_of(role, self.memory),
            };
            self.program(role)
                .map(|program| Runner::new(program, allowance, stdin, arguments, scratch.path()))
                .transpose()
        };
        let brute = runner(Role::Brute, input.path(), &[])?;
        let solution = runner(Role::Solution, input.path(), &[])?.expect("the command requires it");
        let answer = brute.as_ref().map_or(&no_answer, |brute| &brute.stdout);
        work(&mut Judge {
            comparison: self.comparison,
            generator: runner(Role::Generator, nothing, &[])?,
            validator: runner(Role::Validator, input.path(), &[])?,
            checker: runner(
                Role::Checker,
                nothing,
                &[input.path(), solution.stdout.path(), answer.path()],
            )?,
            brute,
            solution,
            input,
            _no_answer: no_answer,
        })
    }
}

impl Judge<'_> {
    pub fn generate(&mut self, seed: u64) -> Result<Result<Vec<u8>, Fault>> {
        let generator = self
            .generator
            .as_mut()
            .expect("seeds are used only with one");
        Ok(match generator.run(seed)? {
            None => Ok(generator.stdout.bytes()?),
            Some(trouble) => Err(Fault::of(generator.program(), trouble, None)),
        })
    }

    pub fn judge(&mut self, input: Vec<u8>, seed: Option<u64>) -> Result<Outcome> {
        ensure!(
            (input.len() as u64) < OUTPUT_LIMIT,
            "an input must be under {} MB",
            OUTPUT_LIMIT >> 20
        );
        self.input.fill(&input)?;
        for runner in [&mut self.validator, &mut self.brute].into_iter().flatten() {
            if let Some(trouble) = runner.run(0)? {
                return Ok(Outcome::Fault(Fault::of(
                    runner.program(),
                    trouble,
                    Some(input),
                )));
            }
        }
        let trouble = self.solution.run(0)?;
        let expected = self
            .brute
            .as_ref()
            .map(|brute| brute.stdout.bytes())
            .transpose()?;
        let actual = self.solution.stdout.bytes()?;
        let mut failure = Failure {
            verdict: Verdict::WrongAnswer,
            message: String::new(),
            stderr: String::new(),
            lines: [1, 1],
            input,
            expected,
            actual,
            seed,
        };
        let passed = Outcome::Passed {
            silent: failure
                .expected
                .as_ref()
                .is_some_and(|text| text.trim_ascii().is_empty()),
        };
        if let Some(trouble) = trouble {
            failure.verdict = match trouble.ending {
                Ending::OutOfTime => Verdict::TimeLimit,
                Ending::OutOfMemory => Verdict::MemoryLimit,
                _ => Verdict::RuntimeError,
            };
            (failure.message, failure.stderr) =
                (format!("the solution {}", trouble.cause), trouble.stderr);
        } else if let Some(checker) = &mut self.checker {
            let Some(trouble) = checker.run(0)? else {
                return Ok(passed);
            };
            let refused = matches!(trouble.ending, Ending::Exited(1 | 2 | 4));
            if !refused || CRASHES.iter().any(|sign| trouble.stderr.contains(sign)) {
                return Ok(Outcome::Fault(Fault::of(
                    checker.program(),
                    trouble,
                    Some(failure.input),
                )));
            }
            let words = [checker.stdout.tail(200)?, trouble.stderr.into_bytes()].concat();
            failure.message = format!(
                "the checker refused it: {}",
                excerpt::clipped(words.trim_ascii(), 300)
            );
            failure
                .message
                .truncate(failure.message.trim_end_matches([':', ' ']).len());
            if let Some(expected) = &failure.expected {
                self.solution.stdout.fill(expected)?;
                if let Some(mut trouble) = checker.run(0)? {
                    trouble.cause = "refused the brute force's own answer".into();
                    return Ok(Outcome::Fault(Fault::of(
                        checker.program(),
                        trouble,
                        Some(failure.input),
                    )));
                }
            }
        } else {
            let compare =
                |expected: &Vec<u8>| self.comparison.difference(expected, &failure.actual);
            let Some(difference) = failure.expected.as_ref().and_then(compare) else {
                return Ok(passed);
            };
            (failure.message, failure.lines) = (difference.message, difference.lines);
        }
        Ok(Outcome::Failed(failure))
    }
}

impl Outcome {
    /// Whether the other workers' load may be the cause.
    pub fn overran(&self) -> bool {
        match self {
            Outcome::Passed { .. } => false,
            Outcome::Failed(failure) => failure.verdict == Verdict::TimeLimit,
            Outcome::Fault(fault) => fault.overran,
        }
    }
}

impl Fault {
    fn of(program: &Program, trouble: Trouble, input: Option<Vec<u8>>) -> Fault {
        let cause = match (program.role, trouble.ending) {
            (Role::Validator, Ending::Exited(_)) => "refused the input",
            _ => &trouble.cause,
        };
        Fault {
            message: format!("the {} {} {cause}", program.role, program.name),
            overran: trouble.ending == Ending::OutOfTime,
            stderr: trouble.stderr,
            input,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
