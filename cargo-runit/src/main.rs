//! `cargo runit`: the command line.

#[cfg(not(unix))]
compile_error!("cargo-runit needs Linux or macOS; on Windows, use WSL");

mod build;
mod cache;
mod files;
mod grade;
mod matrix;
mod parallel;
mod process;
mod variants;

use std::process::ExitCode;

use clap::Parser;

/// Tells whether tests are any good.
#[derive(Parser)]
#[command(bin_name = "cargo runit", version)]
enum Command {
    Grade(grade::Grade),
    Check(grade::Check),
    Handout(grade::Handout),
}

/// How a command that did its job ended.
enum Finding {
    NothingWrong,
    Something,
}

fn main() -> ExitCode {
    // Cargo repeats the subcommand's name.
    let args = std::env::args_os()
        .enumerate()
        .filter(|(at, arg)| *at != 1 || arg != "runit");
    let result = match Command::parse_from(args.map(|(_, arg)| arg)) {
        Command::Grade(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Handout(command) => command.run(),
    };
    match result {
        Ok(Finding::NothingWrong) => ExitCode::SUCCESS,
        Ok(Finding::Something) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
