//! `cargo runit stress` beside the loops that contestants write, and online-judge-tools.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::course::{self, files, repository, write};
use crate::table::{Figure, Table};
use crate::{measure, memory};

const ROUNDS: usize = 3;
/// It imports `distutils`, which only setuptools has since Python 3.12.
const PACKAGES: [&str; 2] = ["online-judge-tools==11.5.1", "setuptools"];

/// A generator, a brute force and a solution, as commands in the work folder.
type Programs<'a> = [&'a str; 3];
/// Runs so many cases, checks that all of them agreed, and returns the time.
type Tool<'a> = &'a dyn Fn(u32) -> Result<Duration>;

pub fn run() -> Result<()> {
    prepare()?;
    for name in ["gen", "brute", "right"] {
        let source = format!("{name}.cpp");
        compile("c++", &["-std=gnu++20", &source, "-o", name])?;
        let output = format!("{name}-static");
        compile("c++", &["-std=gnu++20", "-static", &source, "-o", &output])?;
    }
    for name in ["numbers", "sum"] {
        compile("cc", &[&format!("{name}.c"), "-o", name])?;
    }
    install_judge_tools()?;

    let mut table = Table::default();
    small_programs(&mut table)?;
    python_programs(&mut table)?;
    large_inputs(&mut table)?;
    table.print();
    Ok(())
}

/// Every input differs, since runit remembers each distinct one.
pub fn memory() -> Result<()> {
    prepare()?;
    let programs = ["numbers.c 1", "sum.c", "sum.c"];
    runit(programs, &[], 1)?;
    println!("| Distinct cases | Time for each | runit's peak memory |\n|--:|--:|--:|");
    for cases in [10_000, 1_000_000] {
        let start = Instant::now();
        let (bytes, json) = memory::own_peak(&mut stress(programs, cases))?;
        let each = start.elapsed() / cases;
        check_report(&json, cases)?;
        println!("| {cases} | {each:.0?} | {} |", bytes.text());
    }
    Ok(())
}

fn small_programs(table: &mut Table) -> Result<()> {
    let built = ["./gen", "./brute", "./right"];
    let linked = ["./gen-static", "./brute-static", "./right-static"];
    let [ours, ready_made, judge, perl, bare] = race(
        1000,
        [
            &|cases| runit(["gen.cpp", "brute.cpp", "right.cpp"], &[], cases),
            &|cases| runit(linked, &[], cases),
            &|cases| judge_tools(built, cases),
            &|cases| script("perl", "loop.pl", built, cases),
            &|cases| spawn_bare(linked, cases),
        ],
    )?;
    let bare = ("bare spawning of static builds, all cores", bare);
    let peers = [
        ("online-judge-tools, all cores", judge),
        ("a Perl loop", perl),
        bare,
    ];
    table.compare("1,000 cases, three small C++ programs", ours, &peers);
    table.compare("The same, as ready-made static builds", ready_made, &[bare]);
    Ok(())
}

fn python_programs(table: &mut Table) -> Result<()> {
    // `python3` may be a version manager's script, which takes longer to start than Python.
    let ask = ["-c", "import sys; print(sys.executable)"];
    let python = measure::command(Command::new("python3").args(ask))?.1;
    let python = python.trim();
    let sources = ["gen.py", "sorting.py", "largest.py"];
    let commands = sources.map(|source| format!("{python} {source}"));
    let commands = commands.each_ref().map(String::as_str);
    let [ours, shell] = race(
        100,
        [
            &|cases| runit(sources, &["--with", &format!("python={python}")], cases),
            &|cases| script("bash", "loop.sh", commands, cases),
        ],
    )?;
    let work = "100 cases, three Python programs";
    table.compare(work, ours, &[("a shell loop", shell)]);
    Ok(())
}

fn large_inputs(table: &mut Table) -> Result<()> {
    let sources = ["numbers.c 1000000", "sum.c", "sum.c"];
    let built = ["./numbers 1000000", "./sum", "./sum"];
    let ours: Tool = &|cases| runit(sources, &[], cases);
    let shell: Tool = &|cases| script("bash", "loop.sh", built, cases);
    let [ours, shell] = race(8, [ours, shell])?;
    let work = "8 cases of 10 MB, C programs";
    table.compare(work, ours, &[("a shell loop", shell)]);
    Ok(())
}

/// One case each goes first, so that compiling is left out.
fn race<const N: usize>(cases: u32, tools: [Tool; N]) -> Result<[Duration; N]> {
    tools.iter().try_for_each(|tool| tool(1).map(drop))?;
    measure::medians(ROUNDS, tools, |tool| tool(cases))
}

fn work() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/stress")
}

fn in_work(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(work());
    command
}

fn prepare() -> Result<()> {
    course::build_grader()?;
    // A failure saved by an earlier run would be an extra case.
    let _ = fs::remove_dir_all(work().join("stress-failures"));
    let example = repository().join("examples/max-square");
    let mut sources = files(&repository().join("benches/src/stress"))?;
    sources.extend(["brute.cpp", "right.cpp"].map(|name| example.join(name)));
    for source in sources {
        let name = source.file_name().unwrap_or_default();
        write(&work().join(name), fs::read(&source)?)?;
    }
    Ok(())
}

fn compile(compiler: &str, arguments: &[&str]) -> Result<()> {
    measure::command(in_work(compiler).arg("-O2").args(arguments)).map(drop)
}

fn stress([generator, brute, solution]: Programs, cases: u32) -> Command {
    let mut command = in_work(repository().join("target/release/cargo-runit"));
    command
        .args(["stress", "--gen", generator, "--brute", brute, solution])
        .args(["--format=json", "--cases", &cases.to_string()])
        .env("RUNIT_CACHE", work().join("cache"));
    command
}

fn runit(programs: Programs, options: &[&str], cases: u32) -> Result<Duration> {
    let (time, json) = measure::command(stress(programs, cases).args(options))?;
    check_report(&json, cases)?;
    Ok(time)
}

/// runit skips an input that it has seen, so a repeat would flatter it.
fn check_report(json: &str, cases: u32) -> Result<()> {
    let report: Value = serde_json::from_str(json)?;
    ensure!(
        report["verdict"] == "agree" && report["cases"] == cases && report["distinct"] == cases,
        "expected {cases} distinct cases to agree, but runit reported {report}"
    );
    Ok(())
}

fn check_count(tool: &str, agreed: u32, cases: u32) -> Result<()> {
    ensure!(agreed == cases, "{tool} passed {agreed} of {cases} cases");
    Ok(())
}

fn script(interpreter: &str, file: &str, programs: Programs, cases: u32) -> Result<Duration> {
    let mut command = in_work(interpreter);
    command.args([file, &cases.to_string()]).args(programs);
    let (time, agreed) = measure::command(&mut command)?;
    check_count(file, agreed.trim().parse()?, cases)?;
    Ok(time)
}

fn install_judge_tools() -> Result<()> {
    let pip = work().join("venv/bin/pip");
    if !pip.exists() {
        measure::command(in_work("python3").args(["-m", "venv", "venv"]))?;
    }
    let install = ["install", "--disable-pip-version-check"];
    measure::command(in_work(pip).args(install).args(PACKAGES)).map(drop)
}

fn judge_tools(programs: Programs, cases: u32) -> Result<Duration> {
    let cores = thread::available_parallelism()?.to_string();
    let mut python = in_work(work().join("venv/bin/python"));
    python.args(["hack.py", &cores, &cases.to_string()]);
    let stdout = measure::command(python.args(programs))?.1;
    let (agreed, seconds) = stdout.trim().split_once(' ').context("no tally")?;
    check_count("online-judge-tools", agreed.parse()?, cases)?;
    Ok(Duration::from_secs_f64(seconds.parse()?))
}

/// The least that starting three programs a case can cost: no limits, no shell and no files.
fn spawn_bare(programs: Programs, cases: u32) -> Result<Duration> {
    let [generator, brute, solution] = programs.map(|program| work().join(program));
    let (cores, next) = (thread::available_parallelism()?.get(), AtomicU32::new(1));
    let agrees = |seed: u32| -> Result<u32> {
        let input = pipe(Command::new(&generator).arg(seed.to_string()), &[])?;
        let expected = pipe(&mut Command::new(&brute), &input)?;
        let actual = pipe(&mut Command::new(&solution), &input)?;
        Ok(u32::from(expected == actual))
    };
    let worker = || {
        std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&seed| seed <= cases)
            .map(agrees)
            .sum::<Result<u32>>()
    };
    let start = Instant::now();
    let agreed = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("no worker panics"))
            .sum::<Result<u32>>()
    })?;
    let time = start.elapsed();
    check_count("bare spawning", agreed, cases)?;
    Ok(time)
}

/// The input must fit in a pipe, since it is written before any output is read.
fn pipe(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    child.stdin.take().context("no stdin")?.write_all(input)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}
