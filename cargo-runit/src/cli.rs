//! The commands, and the exit code for each way that one can end.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::process::Interrupted;
use crate::{Finding, evolve, grade, matrix, mutants, stress, workspace};

/// Tells whether code is right, and whether its tests are any good.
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
    /// Print a shell's completions
    #[command(
        after_help = "Example: cargo runit completions fish > ~/.config/fish/completions/cargo-runit.fish"
    )]
    Completions {
        shell: Shell,
    },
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
        Command::Completions { shell } => complete(shell),
        Command::Record(command) => command.run(),
    }
}

/// They are for the program's own name, `cargo-runit`.
fn complete(shell: Shell) -> Result<Finding> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "cargo-runit", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Finding::NothingWrong)
}

/// Runs the command in the arguments of this process.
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
