//! Each command and library entry point on a tiny, a usual and a ten-times input.

mod course;
mod library;
mod runner;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};

use crate::course::{repository, work};
use crate::measure;
use crate::table::Figure;

pub use {
    course::run as course, library::run as library, runner::run as runner, tools::run as tools,
};

fn header() {
    println!("| Work | Sizes | Tiny | Usual | Ten times | Growth |\n|---|---|--:|--:|--:|--:|");
}

/// An untimed tiny run comes first, which builds the dependencies.
fn row(
    work: &str,
    [tiny, usual]: [usize; 2],
    mut time: impl FnMut(usize) -> Result<Duration>,
) -> Result<()> {
    time(tiny)?;
    let times = measure::medians(3, [tiny, usual, 10 * usual], |&size| time(size))?;
    let growth = times[2].value() / times[1].value();
    let times = times.map(Figure::text).join(" | ");
    println!("| {work} | {tiny}, {usual} | {times} | {growth:.1}x |");
    Ok(())
}

/// The time of a command that must end with this code, and print this.
fn time(command: &mut Command, code: i32, expected: &str) -> Result<Duration> {
    let start = Instant::now();
    let output = command.output()?;
    let time = start.elapsed();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(
        output.status.code() == Some(code) && said.contains(expected),
        "{command:?} ended with {}:\n{said:.2000}",
        output.status
    );
    Ok(time)
}

fn runit(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(repository().join("target/release/cargo-runit"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("RUNIT_CACHE", work().join("cache"));
    command
}

fn emptied(name: &str) -> Result<PathBuf> {
    let folder = work().join("sizes").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn manifest(name: &str) -> String {
    let runit = repository().join("runit");
    format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dev-dependencies]\nrunit.path = {runit:?}\n"
    )
}

/// Keeps a file out of every cache.
fn uncached(text: &str) -> String {
    format!("{text}// {:?}\n", SystemTime::now())
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

fn suite(name: &str, methods: &str) -> String {
    format!(
        "#[derive(Default)]\nstruct {name};\nimpl runit::TestSuite for {name} {{}}\n#[runit::suite]\nimpl {name} {{\n{methods}}}\n"
    )
}

/// `test` passes if the limit is `< 10`.
fn function(at: usize, limit: &str) -> String {
    format!(
        "pub fn total_{at}(items: &[u32]) -> u32 {{
    let mut sum = 0;
    for &item in items {{
        if item {limit} {{
            sum += item;
        }}
    }}
    sum
}}"
    )
}

fn test(at: usize) -> String {
    format!("fn test_{at}(&self) {{ self.assert_true(total_{at}(&[2, 9, 10]) == 11); }}")
}
