//! `traceur soak`: seeded bots run round a level while the judge watches every tick.

mod bot;
mod places;
mod report;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::value_parser;
use glam::{DVec3, Vec3, dvec3};
use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use rayon::prelude::*;
use traceur::level::Level;
use traceur::motion::file::FileError;
use traceur::motion::{Character, Input, Tuning};
use traceur::{World, arguments};

use crate::judge::{Figure, Judge, Stillness, Verdict};
use crate::options::{self, Simulation};
use crate::{Outcome, stream};
use bot::Whim;
use report::{Finding, Report, State};

/// A bot starts again somewhere else after this long, so that none spends the soak in a pit.
const LIFE_S: f32 = 10.0;

/// Bots' reports are merged in order after each batch, which bounds the memory that they take.
const BATCH_CHARACTERS: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in level's name, or a .toml, .map, .glb, .gltf or .obj file
    level: PathBuf,
    #[command(flatten)]
    effort: Effort,
    /// Make the bots walk and sprint at this speed
    #[arg(long, value_name = "M_PER_S", value_parser = |text: &str| arguments::number(text, 0.1..=200.0))]
    speed: Option<f32>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(clap::Args, Clone, Copy)]
struct Effort {
    /// How many bots run
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=1_000_000))]
    characters: u32,
    /// How many ticks each runs for
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = value_parser!(u32).range(1..=100_000_000))]
    ticks: u32,
    /// The same seed gives the same paths
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome, FileError> {
        let mut tuning = self.simulation.tuning()?;
        if let Some(speed) = self.speed {
            set_speed(&mut tuning, speed);
        }
        let level = options::level(&self.level)?;
        let world = World::new(level.clone(), self.simulation.rate);
        let report = Soak::new(&level, world, tuning, self.effort)
            .run()
            .ok_or_else(|| {
                FileError::new(
                    self.level.display().to_string(),
                    "has no place in which a character fits",
                )
            })?;
        stream::report(&report, self.json)?;
        Ok(if report.has_faults() {
            Outcome::No
        } else {
            Outcome::Success
        })
    }
}

fn set_speed(tuning: &mut Tuning, speed: f32) {
    tuning.ground.speed = speed;
    if let Some(sprint) = &mut tuning.sprint {
        sprint.speed = speed;
    }
}

struct Soak {
    /// Every life begins in a copy of this, so no bot affects another.
    world: World,
    tuning: Arc<Tuning>,
    judge: Judge,
    places: Vec<DVec3>,
    effort: Effort,
}

impl Soak {
    /// Bots will move in `world` and be judged against `level`.
    fn new(level: &Level, world: World, tuning: Tuning, effort: Effort) -> Self {
        let judge = Judge::new(level, &tuning.body);
        let places = places::places(level, &judge, &tuning.body, effort.seed);
        Self {
            world,
            tuning: Arc::new(tuning),
            judge,
            places,
            effort,
        }
    }

    /// Gives no report if there is nowhere to start.
    fn run(&self) -> Option<Report> {
        let progress =
            ProgressBar::new(u64::from(self.effort.characters) * u64::from(self.effort.ticks));
        let mut total = Report {
            places: self.places.len(),
            ..Report::default()
        };
        for batch in Vec::from_iter(0..self.effort.characters).chunks(BATCH_CHARACTERS) {
            let reports = batch
                .par_iter()
                .map(|&character| self.character(character, &progress));
            total = reports
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .fold(total, Report::merge);
        }
        progress.finish_and_clear();
        Some(total)
    }

    fn character(&self, character: u32, progress: &ProgressBar) -> Option<Report> {
        let mut random =
            Pcg32::seed_from_u64(self.effort.seed ^ u64::from(character).reverse_bits());
        let mut report = Report::default();
        while report.character_ticks < self.effort.ticks.into() {
            let ticks_before = report.character_ticks;
            let feet = self.places.choose(&mut random)?.as_vec3();
            if let Some(finding) = self.life(character, feet, &mut random, &mut report) {
                report.note(finding);
            }
            progress.inc(report.character_ticks - ticks_before);
        }
        Some(report)
    }

    /// Runs one bot from `feet` until its time is up or the judge finds something.
    fn life(
        &self,
        character: u32,
        feet: Vec3,
        random: &mut Pcg32,
        report: &mut Report,
    ) -> Option<Finding> {
        let mut world = self.world.clone();
        let id = world.spawn_player(self.tuning.clone(), feet, 0.0);
        let dt = world.dt();
        let (mut whim, mut stillness, mut last_ground) =
            (Whim::default(), Stillness::default(), feet);
        let ticks_left = report.character_ticks as u32..self.effort.ticks;
        for elapsed in ticks_left.take((LIFE_S / dt) as usize) {
            let before = self.observe(&world.player(id)?.character);
            let input = whim.input(&self.judge, before.position, dt, random);
            let clock = Instant::now();
            world.step(&[(id, input)]);
            report.stepping += clock.elapsed();

            let moved = &world.player(id)?.character;
            let after = self.observe(moved);
            report.character_ticks += 1;
            report.metres += f64::from(before.position.distance(after.position));
            report.top_speed = report.top_speed.max(after.velocity.length());
            *report.modes.entry(after.mode).or_default() += 1;
            if moved.ground.is_some() {
                last_ground = after.position;
            }
            let verdict = self.judge.tick(self.figure(&before), self.figure(&after));
            let stall = || stillness.tick(&self.judge, self.figure(&after), wish(input), dt.into());
            if let Some(verdict) = verdict.or_else(stall) {
                let position = if verdict == Verdict::FellOut {
                    last_ground
                } else {
                    after.position
                };
                return Some(Finding {
                    verdict,
                    character,
                    tick: elapsed + 1,
                    position,
                    before,
                    input: input.into(),
                });
            }
        }
        None
    }

    fn observe(&self, character: &Character) -> State {
        State {
            position: character.position,
            velocity: character.velocity,
            mode: character.mode.name(),
            height: character.height(&self.tuning),
        }
    }

    fn figure(&self, state: &State) -> Figure {
        Figure {
            height: state.height.into(),
            ..Figure::standing(state.position, &self.tuning.body)
        }
    }
}

/// The level direction in which an input asks to go, or zero.
fn wish(input: Input) -> DVec3 {
    let (sin, cos) = f64::from(input.yaw).sin_cos();
    let [forward, right] = [input.forward, input.right].map(f64::from);
    (dvec3(-sin, 0.0, -cos) * forward + dvec3(cos, 0.0, -sin) * right).normalize_or_zero()
}
