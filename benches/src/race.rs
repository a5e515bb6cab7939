//! Runs the contenders over each stage in turn, and times them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use cpu_time::ThreadTime;
use traceur::glam::{Vec3, Vec3Swizzles};
use traceur::level::Level;

use crate::contender::{Contender, Entrant, TICK_SECONDS};
use crate::orders::{self, Order};
use crate::stage::Stage;
use crate::stage::generated::Generated;
use crate::table;

/// How many ticks one contender runs before the next takes over: few enough that a change in the
/// machine's speed touches them all, and enough that the cold cache at the start hardly counts.
const TURN_TICKS: usize = 60;
/// Faster than this is beyond what the peers accept, in m/s.
const TOP_SPEED: f32 = 200.0;

/// What to race, and where.
#[derive(Args)]
pub struct Options {
    /// Level files, or built-in levels' names, to run as well as the generated scenes.
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// Which generated scenes to run.
    #[arg(long, value_delimiter = ',', default_value = "boxes,terrain")]
    scenes: Vec<Generated>,
    /// Run only the levels given.
    #[arg(long, requires = "levels", conflicts_with = "scenes")]
    levels_only: bool,
    /// Who runs.
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "motor,tick,world,jolt,rapier,box3d"
    )]
    contenders: Vec<Entrant>,
    /// How fast they run, in m/s.
    #[arg(long, value_delimiter = ',', default_value = "8,30", value_parser = speed)]
    speeds: Vec<f32>,
    /// How many characters each contender moves.
    #[arg(long, default_value = "256")]
    characters: NonZeroUsize,
    /// How long a round lasts.
    #[arg(long, default_value = "600")]
    ticks: NonZeroUsize,
    /// How often to repeat the run. Each tick counts at its fastest.
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

fn speed(text: &str) -> Result<f32> {
    let speed = text.parse()?;
    ensure!(
        speed > 0.0 && speed <= TOP_SPEED,
        "must be above 0 and at most {TOP_SPEED}"
    );
    Ok(speed)
}

/// How one contender did. Every round plays out alike, so only the time differs between them.
#[derive(Clone, Copy, Default)]
pub struct Score {
    /// Thread CPU time for one character's tick.
    pub nanoseconds: f64,
    /// The mean horizontal speed achieved, in m/s.
    pub pace: f64,
    /// The part of that which was in the direction asked for. Shaking in a corner adds none.
    pub headway: f64,
    /// The share of ticks that ended on the ground.
    pub grounded: f64,
    /// How often a character left the level and was put back.
    pub falls: usize,
}

/// Races on every stage at every speed, printing rows as they are ready.
pub fn run(options: &Options) -> Result<()> {
    let characters = options.characters.get();
    let generated = options.scenes.iter().filter(|_| !options.levels_only);
    let mut levels = generated
        .map(|scene| scene.load())
        .collect::<Result<Vec<_>>>()?;
    for path in &options.levels {
        levels.push((table::file_name(path), Level::load(path)?));
    }
    let stage = |(name, level)| Stage::new(name, level, characters);
    let stages = levels.into_iter().map(stage).collect::<Result<Vec<_>>>()?;
    let script = orders::script(characters, options.ticks.get());

    table::race_heading();
    for stage in &stages {
        for &speed in &options.speeds {
            let scores = race(options, stage, speed, &script)?;
            table::race_rows(&stage.name, speed, &scores);
        }
    }
    Ok(())
}

fn race(
    options: &Options,
    stage: &Stage,
    speed: f32,
    script: &[Vec<Order>],
) -> Result<Vec<(Entrant, Score)>> {
    let mut lanes = Vec::new();
    for &entrant in &options.contenders {
        lanes.push(Lane {
            entrant,
            fastest: vec![Duration::MAX; script.len()],
            score: Score::default(),
        });
    }
    for _ in 0..options.rounds.get() {
        let mut contenders = Vec::new();
        for lane in &mut lanes {
            lane.score = Score::default();
            let contender = lane.entrant.enter(stage, speed);
            contenders.push(contender.with_context(|| lane.failure(stage))?);
        }
        for (turn, ticks) in script.chunks(TURN_TICKS).enumerate() {
            for (lane, contender) in lanes.iter_mut().zip(&mut contenders) {
                for (tick, orders) in (turn * TURN_TICKS..).zip(ticks) {
                    let outcome = lane.tick(contender.as_mut(), stage, tick, orders);
                    outcome.with_context(|| lane.failure(stage))?;
                }
            }
        }
    }
    let character_ticks = (script.len() * stage.starts.len()) as f64;
    Ok(lanes
        .iter()
        .map(|lane| lane.finish(character_ticks))
        .collect())
}

/// What is known of one contender so far.
struct Lane {
    entrant: Entrant,
    /// For each tick, its shortest time in any round. Noise only ever adds time.
    fastest: Vec<Duration>,
    /// Sums over this round.
    score: Score,
}

impl Lane {
    fn tick(
        &mut self,
        contender: &mut dyn Contender,
        stage: &Stage,
        tick: usize,
        orders: &[Order],
    ) -> Result<()> {
        let before: Vec<Vec3> = (0..orders.len())
            .map(|index| contender.stance(index).feet)
            .collect();

        let clock = ThreadTime::now();
        contender.step(orders)?;
        self.fastest[tick] = self.fastest[tick].min(clock.elapsed());

        for (index, before) in before.into_iter().enumerate() {
            let stance = contender.stance(index);
            let velocity = (stance.feet - before).xz() / TICK_SECONDS;
            self.score.pace += f64::from(velocity.length());
            self.score.headway += f64::from(velocity.dot(orders[index].heading.xz()));
            self.score.grounded += f64::from(stance.grounded);
            if !stage.holds(stance.feet) {
                self.score.falls += 1;
                contender.place(index, stage.starts[index])?;
            }
        }
        Ok(())
    }

    fn finish(&self, character_ticks: f64) -> (Entrant, Score) {
        let time: Duration = self.fastest.iter().sum();
        let score = Score {
            nanoseconds: time.as_nanos() as f64 / character_ticks,
            pace: self.score.pace / character_ticks,
            headway: self.score.headway / character_ticks,
            grounded: self.score.grounded / character_ticks,
            falls: self.score.falls,
        };
        (self.entrant, score)
    }

    fn failure(&self, stage: &Stage) -> String {
        format!("{} failed on {}", self.entrant.name(), stage.name)
    }
}
