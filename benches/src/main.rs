//! Times Traceur beside Jolt, Rapier and Box3D. The method is in docs/performance.md.

mod contender;
mod crowds;
mod enemies;
mod load;
mod mechanisms;
mod orders;
mod projectiles;
mod race;
mod stage;
mod table;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Times Traceur beside Jolt, Rapier and Box3D, and prints a Markdown table.
#[derive(Parser)]
#[command(bin_name = "scripts/bench", args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    other: Option<Other>,
    #[command(flatten)]
    race: race::Options,
}

#[derive(Subcommand)]
enum Other {
    /// Times level loading and weighs the collision data.
    Load(load::Options),
    /// Times a crowd among idle mechanisms, and a change of colour.
    Mechanisms(mechanisms::Options),
    /// Times chasing enemies beside Jolt's characters.
    Enemies(enemies::Options),
    /// Times crowds on one thread and on all.
    Crowds(crowds::Options),
    /// Times live projectiles beside Rapier's rays.
    Projectiles(projectiles::Options),
}

fn main() -> std::process::ExitCode {
    let arguments = Arguments::parse();
    // The peers run on one thread, so Traceur does too.
    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread();
    alone.build_global().expect("no pool has been built");
    let outcome: Result<()> = match arguments.other {
        Some(Other::Crowds(options)) => crowds::run(&options),
        Some(Other::Load(options)) => load::run(&options),
        Some(Other::Mechanisms(options)) => mechanisms::run(&options),
        Some(Other::Enemies(options)) => enemies::run(&options),
        Some(Other::Projectiles(options)) => projectiles::run(&options),
        None => race::run(&arguments.race),
    };
    if let Err(error) = outcome {
        eprintln!("{error:#}");
        return 2.into();
    }
    0.into()
}
