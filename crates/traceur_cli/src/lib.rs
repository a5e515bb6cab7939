//! Headless tools for level designers and their CI. The `traceur` binary is a call to [`main`].

mod chart;
mod check;
mod judge;
mod measure;
mod options;
mod pilot;
mod run;
mod soak;
mod stream;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

/// Headless tools for Traceur levels and tunings.
#[derive(Parser)]
#[command(name = "traceur", version, after_help = EXIT_HELP)]
enum Command {
    /// Play an input script, or a built-in demo, in a level
    Run(run::Arguments),
    /// Load levels, tuning files and input scripts, and report what is wrong with them
    Check(check::Arguments),
    /// Send seeded bots round a level and judge their paths
    Soak(soak::Arguments),
    /// Find how high, far and fast a tuning goes, by running it
    Measure(measure::Arguments),
}

const EXIT_HELP: &str =
    "Exit status: 0 success; 1 faults found; 2 bad usage or a file that cannot be used.";

/// How a command ended. The value is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Success = 0,
    No = 1,
    Unusable = 2,
}

/// Runs a command line, whose first word is the program's name, and gives its exit status.
pub fn main(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let outcome = match Command::parse_from(arguments) {
        Command::Run(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Soak(arguments) => arguments.run(),
        Command::Measure(arguments) => arguments.run(),
    };
    let outcome = outcome.unwrap_or_else(|error| {
        stream::tell(format_args!("error: {error}"));
        Outcome::Unusable
    });
    ExitCode::from(outcome as u8)
}
