//! A suite, compiled against each group of implementations.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;

use super::bench::Bench;
use crate::build::{Compiled, Remark, Screened, Source, screen};

/// One program a group.
pub struct Programs<'a> {
    pub source: Source<'a>,
    pub compiled: Vec<Compiled>,
    pub may_keep_state: bool,
    /// The staff suite's tests are in each group's host already.
    pub is_staff: bool,
    pub time_left: Cell<Duration>,
}

impl<'a> Programs<'a> {
    /// The error is why the suite does not compile against the solution.
    pub fn of_student(bench: &Bench, suite: &Screened<'a>) -> Result<Result<Self, Vec<Remark>>> {
        let own = bench.correct[0].place.group;
        let first = match bench.compiler.suite(suite, own)? {
            Ok(program) => program,
            Err(errors) => return Ok(Err(errors)),
        };
        let others = (0..bench.groups)
            .filter(|&group| group != own)
            .map(|group| bench.compiler.suite(suite, group));
        let mut compiled = others.collect::<Result<Vec<_>>>()?;
        compiled.insert(own, Ok(first));
        let time_left = Cell::new(bench.assignment.settings.limits.total_time.0);
        Ok(Ok(Programs {
            source: suite.source,
            compiled,
            may_keep_state: suite.may_keep_state,
            is_staff: false,
            time_left,
        }))
    }

    pub fn of_staff(bench: &Bench<'a>) -> Result<Self> {
        let unfit =
            |errors: Vec<Remark>| anyhow::anyhow!("an empty suite does not compile: {}", errors[0]);
        let empty =
            screen(Source { name: "", text: "" }).map_err(|refusal| unfit(vec![refusal]))?;
        let programs = Programs::of_student(bench, &empty)?.map_err(unfit)?;
        let (source, may_keep_state) =
            (bench.assignment.staff_source(), bench.staff_may_keep_state);
        Ok(Programs {
            source,
            may_keep_state,
            is_staff: true,
            ..programs
        })
    }
}
