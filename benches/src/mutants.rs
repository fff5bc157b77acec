//! `cargo runit mutants` beside cargo-mutants: time for each judged mutant, and their verdicts.

mod verdicts;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::course::{self, files, repository, write};
use crate::measure;
use crate::table::{Figure, Table};
use verdicts::Verdicts;

const PEER_VERSION: &str = "27.1.0";
/// Case conversion through iterators, a byte-wise lexer, and a parser with states and platform code.
const CRATES: [(&str, &str); 3] = [("heck", "0.5.0"), ("shlex", "2.0.1"), ("lexopt", "0.3.2")];

/// One tool's run, with its first build.
struct Run {
    time: Duration,
    verdicts: Verdicts,
}

pub fn run() -> Result<()> {
    prepare()?;
    copy_repository(&emptied("graph")?)?;
    let options = [
        "--package=graph",
        "--test-package=graph",
        "--test-package=graph-tests",
    ];
    compare("graph", &options)
}

pub fn crates() -> Result<()> {
    prepare()?;
    let mut failed = Vec::new();
    for (name, version) in CRATES {
        println!("### {name} {version}\n");
        // A failure on one crate is a result, and must not hide the others.
        if let Err(error) = copy_crate(name, version).and_then(|()| compare(name, &[])) {
            println!("Failed: {error:#}");
            failed.push(name);
        }
        println!();
    }
    ensure!(failed.is_empty(), "no figures for {}", failed.join(", "));
    Ok(())
}

fn compare(subject: &str, options: &[&str]) -> Result<()> {
    let folder = work().join(subject);
    // Neither tool is charged for downloads.
    measure::command(cargo(&folder.join("source")).arg("fetch"))?;
    let (ours, peer) = (runit(&folder, options)?, cargo_mutants(&folder, options)?);

    println!("| Tool | Mutants | Judged | Time |\n|---|--:|--:|--:|");
    for (tool, Run { time, verdicts }) in [("runit", &ours), ("cargo-mutants", &peer)] {
        let (made, judged) = (verdicts.made(), verdicts.judged());
        println!("| {tool} | {made} | {judged} | {} |", time.text());
    }
    println!();
    let mut table = Table::default();
    let work = format!("A judged mutant of `{subject}`");
    table.compare(&work, ours.each()?, &[("cargo-mutants", peer.each()?)]);
    table.print();
    println!();
    verdicts::print_agreement(&ours.verdicts, &peer.verdicts);
    Ok(())
}

impl Run {
    fn each(&self) -> Result<Duration> {
        let judged = u32::try_from(self.verdicts.judged())?;
        self.time.checked_div(judged).context("nothing was judged")
    }
}

fn runit(folder: &Path, options: &[&str]) -> Result<Run> {
    let report = folder.join("runit.json");
    let mut command = Command::new(repository().join("target/release/cargo-runit"));
    command
        .args(["mutants", "--format=json"])
        .args(options)
        .env("RUNIT_CACHE", folder.join("cache"))
        .stdout(File::create(&report)?);
    // 1 is for survivors.
    let time = time(&mut command, folder, "runit.log", &[0, 1])?;
    let verdicts = Verdicts::of_runit(&read_json(&report)?)?;
    Ok(Run { time, verdicts })
}

fn cargo_mutants(folder: &Path, options: &[&str]) -> Result<Run> {
    let mut command = Command::new(peer_root().join("bin/cargo-mutants"));
    command
        .args(["mutants", "--output"])
        .arg(folder)
        .args(options)
        .stdout(File::create(folder.join("cargo-mutants.txt"))?);
    // 2 is for survivors, and 3 for timeouts.
    let time = time(&mut command, folder, "cargo-mutants.log", &[0, 2, 3])?;
    let report = read_json(&folder.join("mutants.out/outcomes.json"))?;
    let verdicts = Verdicts::of_cargo_mutants(&report)?;
    Ok(Run { time, verdicts })
}

/// Runs a tool on the folder's `source`, with one job a core.
fn time(tool: &mut Command, folder: &Path, log: &str, codes: &[i32]) -> Result<Duration> {
    let log = folder.join(log);
    tool.args(["-j", &thread::available_parallelism()?.to_string()])
        .current_dir(folder.join("source"))
        .env_remove("CARGO_TARGET_DIR")
        .stderr(File::create(&log)?);
    let start = Instant::now();
    let status = tool.status();
    let time = start.elapsed();
    let status = status.with_context(|| format!("could not start {tool:?}"))?;
    ensure!(
        status.code().is_some_and(|code| codes.contains(&code)),
        "{tool:?} ended with {status}; see {}",
        log.display()
    );
    Ok(time)
}

fn read_json(path: &Path) -> Result<Value> {
    let json = serde_json::from_slice(&fs::read(path)?);
    json.with_context(|| format!("{} is not a report", path.display()))
}

fn work() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/mutants")
}

fn peer_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("target/cargo-mutants")
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.current_dir(folder);
    command
}

fn prepare() -> Result<()> {
    course::build_grader()?;
    let mut install = cargo(repository());
    install
        .args(["install", "--locked", "cargo-mutants"])
        .args(["--version", PEER_VERSION, "--root"])
        .arg(peer_root());
    measure::command(&mut install).map(drop)
}

/// Removes the last run's cache and results, and returns the place for the source.
fn emptied(subject: &str) -> Result<PathBuf> {
    let folder = work().join(subject);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    Ok(folder.join("source"))
}

/// Tracked files only: cargo-mutants would spend its time copying `benches/target`.
fn copy_repository(source: &Path) -> Result<()> {
    let mut git = Command::new("git");
    let tracked = measure::command(git.args(["ls-files", "-z"]).current_dir(repository()))?.1;
    for name in tracked.split_terminator('\0') {
        let file = repository().join(name);
        if file.is_file() {
            copy(&file, &source.join(name))?;
        }
    }
    Ok(())
}

fn copy_crate(name: &str, version: &str) -> Result<()> {
    let source = emptied(name)?;
    let user = source.with_file_name("fetch");
    let manifest = format!(
        "[package]\nname = 'fetch'\nedition = '2024'\n[dependencies]\n{name} = '={version}'\n[workspace]\n"
    );
    write(&user.join("Cargo.toml"), manifest)?;
    write(&user.join("src/lib.rs"), "")?;
    let metadata = measure::command(cargo(&user).args(["metadata", "--format-version=1"]))?.1;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let published = packages
        .find(|package| package["name"] == name)
        .and_then(|package| Path::new(package["manifest_path"].as_str()?).parent())
        .context("cargo did not fetch it")?;
    copy(published, &source)?;
    // Otherwise cargo would take it for a stray member of the benchmarks' workspace.
    let manifest = source.join("Cargo.toml");
    write(
        &manifest,
        fs::read_to_string(&manifest)? + "\n[workspace]\n",
    )
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        return write(to, fs::read(from)?);
    }
    files(from)?
        .iter()
        .try_for_each(|entry| copy(entry, &to.join(entry.file_name().unwrap_or_default())))
}
