//! Grading beside the plain way: swap each implementation in and run `cargo test`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::course::{self, caught, class, files, grader, repository, write};
use crate::table::Table;
use crate::{measure, memory};

/// It has 60 tests.
const SAMPLE: &str = "thorough";
const CLASS: usize = 12;

pub fn run() -> Result<()> {
    course::build_grader()?;
    let mut table = Table::default();
    for (work, assignment, has_implementation) in [
        (
            "48 variants of one layout, a submission",
            course::one_layout()?,
            false,
        ),
        (
            "The example as shipped, a submission",
            course::example(),
            true,
        ),
    ] {
        let bugs = caught(
            &measure::command(&mut grader(&assignment, &class(SAMPLE, 1)?))?.1,
            1,
        )?;
        let [ours, plain] = measure::medians(3, [true, false], |&is_ours| {
            if !is_ours {
                return swap_and_test(&assignment, has_implementation, bugs);
            }
            let (time, json) = measure::command(&mut grader(&assignment, &class(SAMPLE, CLASS)?))?;
            ensure!(caught(&json, CLASS)? == bugs);
            Ok(time / CLASS as u32)
        })?;
        table.compare(work, ours, &[("swap and `cargo test`", plain)]);
    }
    table.print();
    let one = || Ok::<_, anyhow::Error>(grader(&course::example(), &class(SAMPLE, 1)?));
    let [time] = measure::medians(5, [()], |()| Ok(measure::command(&mut one()?)?.0))?;
    let bytes = memory::peak_together(&mut one()?)?.0;
    println!(
        "\nOne submission alone: {time:.2?}, and {} MB in all processes at once",
        bytes >> 20
    );
    Ok(())
}

/// Grades classes of each size, with a short suite so that the largest ends in minutes.
pub fn scale() -> Result<()> {
    course::build_grader()?;
    let assignment = course::one_layout()?;
    measure::command(&mut grader(&assignment, &class("untouched-starter", 1)?))?;
    println!("| Submissions | Time for each | The grader's peak memory |\n|--:|--:|--:|");
    for size in [30, 300, 3000] {
        let mut command = grader(&assignment, &class("untouched-starter", size)?);
        let start = Instant::now();
        let (bytes, json) = memory::own_peak(&mut command)?;
        let each = start.elapsed() / size as u32;
        caught(&json, size)?;
        println!("| {size} | {each:.0?} | {} MB |", bytes.0 >> 20);
    }
    Ok(())
}

/// A module to swap in, and the suite to run on it.
struct Job {
    module: String,
    suite: &'static str,
}

/// One submission, shared among a warm project for each core.
fn swap_and_test(assignment: &Path, has_implementation: bool, bugs: usize) -> Result<Duration> {
    let sample = course::example().join("submissions").join(SAMPLE);
    let solution = fs::read_to_string(repository().join("graph/src/graph.rs"))?;
    let mut jobs = vec![Job {
        module: solution.clone(),
        suite: "student",
    }];
    for variant in [
        files(&assignment.join("correct"))?,
        files(&assignment.join("buggy"))?,
    ]
    .concat()
    {
        jobs.push(Job {
            module: whole_file(&solution, &fs::read_to_string(variant)?),
            suite: "student",
        });
    }
    if has_implementation {
        jobs.push(Job {
            module: fs::read_to_string(sample.join("graph.rs"))?,
            suite: "staff",
        });
    }
    let cores = thread::available_parallelism()?.get();
    let projects = (0..cores)
        .map(|core| project(core, &sample, &solution))
        .collect::<Result<Vec<_>>>()?;

    let (jobs, start) = (Mutex::new(jobs), Instant::now());
    let next = || jobs.lock().expect("no worker panics").pop();
    let work = |project: &PathBuf| {
        std::iter::from_fn(next)
            .map(|job| test(project, &job).map(|passed| usize::from(!passed)))
            .sum::<Result<usize>>()
    };
    let failed = thread::scope(|scope| {
        let workers: Vec<_> = projects
            .iter()
            .map(|project| scope.spawn(|| work(project)))
            .collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("no worker panics"))
            .sum::<Result<usize>>()
    })?;
    ensure!(
        failed == bugs,
        "the grader caught {bugs} bugs and the plain way {failed}"
    );
    Ok(start.elapsed())
}

/// A variant that holds only functions takes their names from the solution's.
fn whole_file(solution: &str, variant: &str) -> String {
    if variant.contains("pub struct Graph") {
        return variant.to_owned();
    }
    let names = variant
        .split("fn ")
        .skip(1)
        .filter_map(|rest| rest.split_inclusive(['(', '<']).next());
    let kept = names.fold(solution.to_owned(), |text, name| {
        text.replace(&format!("fn {name}"), &format!("fn old_{name}"))
    });
    kept + &variant.replace("//!", "//")
}

fn project(core: usize, sample: &Path, solution: &str) -> Result<PathBuf> {
    let folder = course::work().join(format!("plain-{core}"));
    let manifest = format!(
        "[package]\nname = 'graph'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
         [dependencies]\nfoldhash = '0.2'\nslab = '0.4'\n[dev-dependencies]\nrunit.path = {:?}",
        repository().join("runit")
    );
    write(&folder.join("Cargo.toml"), manifest)?;
    write(
        &folder.join("tests/student.rs"),
        fs::read(sample.join("graphtest.rs"))?,
    )?;
    write(
        &folder.join("tests/staff.rs"),
        fs::read(repository().join("graph-tests/src/graphtest.rs"))?,
    )?;
    for suite in ["staff", "student"] {
        ensure!(
            test(
                &folder,
                &Job {
                    module: solution.to_owned(),
                    suite
                }
            )?,
            "the {suite} suite fails on the solution"
        );
    }
    Ok(folder)
}

/// Whether every test passed. The short timeout spares the plain way its wait for endless loops.
fn test(project: &Path, job: &Job) -> Result<bool> {
    write(&project.join("src/lib.rs"), &job.module)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["test", "--test", job.suite])
        .current_dir(project)
        .env_remove("CARGO_TARGET_DIR");
    cargo
        .env(
            "RUNIT_TIMEOUT",
            if job.suite == "staff" { "10" } else { "0.2" },
        )
        .env("RUST_BACKTRACE", "0");
    let output = cargo.output()?;
    ensure!(
        String::from_utf8_lossy(&output.stdout).contains("test result:"),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.status.success())
}
