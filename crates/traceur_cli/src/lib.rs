//! Headless tools for level designers and their CI. The `traceur` binary is a call to [`main`].
//!
//! A game that has moves, mechanisms or enemy blocks of its own gets the same tools for its own
//! content by passing its registry, from a binary or from a test:
//!
//! ```
//! use std::process::ExitCode;
//!
//! let registry = traceur::Registry::default(); // .with_mechanism::<Magnet>()
//! let status = traceur_cli::main(["tools", "check", "playground"], &registry);
//! assert_eq!(status, ExitCode::SUCCESS);
//! ```

mod chart;
mod check;
mod editor;
mod judge;
mod measure;
mod new;
mod options;
mod pack;
mod pilot;
mod replay;
mod run;
mod soak;
mod solve;
mod stream;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use traceur::Registry;
use traceur::motion::file::FileError;

/// Headless tools for Traceur levels and tunings.
#[derive(Parser)]
#[command(name = "traceur", version, after_help = EXIT_HELP)]
enum Command {
    /// Make a project that plays at once, with files for editors
    New(new::Arguments),
    /// Play an input script, or a built-in demo, in a level
    Run(run::Arguments),
    /// Load projects, levels and other files, and report what is wrong with them
    Check(check::Arguments),
    /// Send seeded bots round a level and judge their paths
    Soak(soak::Arguments),
    /// Find how high, far and fast a tuning goes, by running it
    Measure(measure::Arguments),
    /// Simulate a recorded run again, and name the first tick that differs
    Replay(replay::Arguments),
    /// Search the simulation for inputs that finish a level
    Solve(solve::Arguments),
    /// Put the game and a project in a folder that plays without Rust
    Pack(pack::Arguments),
}

const EXIT_HELP: &str =
    "Exit status: 0 success; 1 the answer is no; 2 bad usage or a file that cannot be used.";

/// How a command ended. The value is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Success = 0,
    No = 1,
    Unusable = 2,
}

impl Command {
    fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        match self {
            Self::New(arguments) => arguments.run(registry),
            Self::Run(arguments) => arguments.run(registry),
            Self::Check(arguments) => arguments.run(registry),
            Self::Soak(arguments) => arguments.run(registry),
            Self::Measure(arguments) => arguments.run(registry),
            Self::Replay(arguments) => arguments.run(registry),
            Self::Solve(arguments) => arguments.run(registry),
            Self::Pack(arguments) => arguments.run(registry),
        }
    }
}

/// Runs a command line, whose first word is the program's name, and gives its exit status. Files
/// may name whatever `registry` holds.
pub fn main(
    arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    registry: &Registry,
) -> ExitCode {
    let outcome = match Command::try_parse_from(arguments) {
        Ok(command) => command.run(registry).unwrap_or_else(|error| {
            stream::tell(format_args!("error: {error}"));
            Outcome::Unusable
        }),
        Err(usage) => {
            // If that fails, there is nowhere left to say so.
            let _ = usage.print();
            match usage.use_stderr() {
                true => Outcome::Unusable,
                false => Outcome::Success,
            }
        }
    };
    ExitCode::from(outcome as u8)
}
