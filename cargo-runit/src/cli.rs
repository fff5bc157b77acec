//! The commands, and the exit code for each way that one can end.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::process::Interrupted;
use crate::{Finding, evolve, grade, matrix, mutants, stress, workspace};

/// Tells whether tests are any good.
#[derive(Parser)]
#[command(bin_name = "cargo runit", version)]
enum Command {
    Grade(grade::Grade),
    Check(grade::Check),
    Handout(grade::Handout),
    Merge(grade::Merge),
    Bundle(grade::Bundle),
    Mutants(mutants::Mutants),
    Stress(stress::Stress),
    Evolve(evolve::Evolve),
    #[command(hide = true)]
    Record(matrix::Record),
}

fn run() -> Result<Finding> {
    workspace::wrap_rustc()?;
    // Cargo repeats the subcommand's name.
    let args = std::env::args_os()
        .enumerate()
        .filter(|(at, arg)| *at != 1 || arg != "runit");
    match Command::parse_from(args.map(|(_, arg)| arg)) {
        Command::Grade(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Handout(command) => command.run(),
        Command::Merge(command) => command.run(),
        Command::Bundle(command) => command.run(),
        Command::Mutants(command) => command.run(),
        Command::Stress(command) => command.run(),
        Command::Evolve(command) => command.run(),
        Command::Record(command) => command.run(),
    }
}

pub fn main() -> ExitCode {
    match run() {
        Ok(Finding::NothingWrong) => ExitCode::SUCCESS,
        Ok(Finding::Something) => ExitCode::from(1),
        Err(error) if error.is::<Interrupted>() => {
            eprintln!("{error}");
            ExitCode::from(130)
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
