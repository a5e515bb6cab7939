//! Times whole Bevy app updates with Traceur and with bevy_ahoy. The method is in docs/performance.md.

mod contender;
// The stages and the orders are those of the race of the bare motors, which uses more of them.
#[allow(dead_code)]
#[path = "../../src/orders.rs"]
mod orders;
#[allow(dead_code, unused_imports)]
#[path = "../../src/stage/mod.rs"]
mod stage;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use bevy::math::Vec3Swizzles;
use clap::Parser;
use cpu_time::ProcessTime;
use traceur::level::Level;

use contender::{Contender, Entrant, TICK_SECONDS};
use orders::Order;
use stage::{Stage, generated::Generated};

/// Updates that are not timed, in which trees are built and characters land.
const WARMING_TICKS: usize = 20;
/// How many updates one app runs before the next takes over.
const TURN_TICKS: usize = 20;

/// Times whole Bevy app updates with Traceur and with bevy_ahoy, and prints a Markdown table.
#[derive(Parser)]
struct Arguments {
    /// Level files, or built-in levels' names, to run as well as the generated scenes.
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Which generated scenes to run.
    #[arg(long, value_delimiter = ',', default_value = "boxes,terrain")]
    scenes: Vec<Generated>,
    /// The sizes of crowd.
    #[arg(long, value_delimiter = ',', default_value = "1,256,4096")]
    characters: Vec<NonZeroUsize>,
    /// How many updates are timed. Each holds one tick.
    #[arg(long, default_value = "120")]
    ticks: NonZeroUsize,
}

#[derive(Default)]
struct Score {
    time: Duration,
    /// The ground covered by all the characters, in metres. A mover that stalls looks fast.
    ground: f32,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let generated = arguments.scenes.iter().map(|scene| scene.load());
    let files = (arguments.levels.iter()).map(|path| {
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok((name, Level::load(path)?))
    });
    let ticks = arguments.ticks.get();
    println!(
        "| Scene | Characters | bevy_ahoy, µs | Traceur, µs | Faster by | On Avian, µs | Faster by | Ground covered by each, m/s |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for level in generated.chain(files) {
        let (name, level) = level?;
        for characters in arguments.characters.iter().map(|count| count.get()) {
            let stage = Stage::new(name.clone(), level.clone(), characters)?;
            let scores = race(&stage, &orders::script(characters, WARMING_TICKS + ticks))?;
            let [ahoy, own, avian] = scores
                .each_ref()
                .map(|it| it.time.as_secs_f64() * 1e6 / ticks as f64);
            let seconds = (characters * ticks) as f32 * TICK_SECONDS;
            let paces = scores
                .map(|it| format!("{:.2}", it.ground / seconds))
                .join(", ");
            println!(
                "| {name} | {characters} | {ahoy:.0} | {own:.0} | {:.1}× | {avian:.0} | {:.1}× | {paces} |",
                ahoy / own,
                ahoy / avian,
            );
        }
    }
    Ok(())
}

fn race(stage: &Stage, script: &[Vec<Order>]) -> Result<[Score; 3]> {
    let (warming, timed) = script.split_at(WARMING_TICKS);
    let mut contenders = Vec::new();
    for entrant in [Entrant::Ahoy, Entrant::Traceur, Entrant::TraceurOnAvian] {
        let mut contender = Contender::new(entrant, stage)?;
        play(&mut contender, stage, warming, &mut Score::default());
        contenders.push(contender);
    }
    let mut scores = <[Score; 3]>::default();
    for turn in timed.chunks(TURN_TICKS) {
        for (contender, score) in contenders.iter_mut().zip(&mut scores) {
            play(contender, stage, turn, score);
        }
    }
    Ok(scores)
}

fn play(contender: &mut Contender, stage: &Stage, script: &[Vec<Order>], score: &mut Score) {
    for orders in script {
        let before: Vec<_> = (0..orders.len())
            .map(|index| contender.feet(index))
            .collect();
        for (index, order) in orders.iter().enumerate() {
            contender.order(index, order.input);
        }
        let start = ProcessTime::now();
        contender.app.update();
        score.time += start.elapsed();
        for (index, before) in before.into_iter().enumerate() {
            let feet = contender.feet(index);
            if stage.holds(feet) {
                score.ground += feet.xz().distance(before.xz());
            } else {
                contender.place(index, stage.starts[index]);
            }
        }
    }
}
