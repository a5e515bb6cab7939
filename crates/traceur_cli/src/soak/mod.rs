//! `traceur soak`: seeded bots run round a level while the judge watches every tick.

mod bot;
mod places;
mod report;
#[cfg(test)]
mod tests;
mod whim;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::value_parser;
use glam::DVec3;
use indicatif::ProgressBar;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;
use traceur::level::Level;
use traceur::mechanism::Signal;
use traceur::motion::Tuning;
use traceur::motion::file::FileError;
use traceur::{Name, Registry, World, arguments};

use crate::judge::{Bodies, Judge};
use crate::options::Simulation;
use crate::{Outcome, stream};
use bot::Bot;
use report::Report;

/// A bot starts again somewhere else after this long, so that none spends the soak in a pit.
const LIFE_S: f32 = 10.0;

/// How often a bot has a rival to bump into. The two share its ticks.
const RIVAL_CHANCE: f64 = 0.2;

/// How often one of the level's signals is sent from nowhere, so that every mover gets to run.
const SIGNALS_PER_S: f32 = 2.0;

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
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let stage = self.simulation.stage(&self.level, registry)?;
        let mut tuning = Tuning::clone(&stage.tuning);
        if let Some(speed) = self.speed {
            set_speed(&mut tuning, speed);
        }
        let report = Soak::new(&stage.level, stage.world(), tuning, self.effort)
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
    /// Every life begins in a copy of this, so the order of lives does not matter.
    world: World,
    tuning: Arc<Tuning>,
    judge: Judge,
    bodies: Bodies,
    /// Every signal that something receives.
    signals: Vec<Name>,
    places: Vec<DVec3>,
    effort: Effort,
}

impl Soak {
    /// Bots will move in `world` and be judged against `level`.
    fn new(level: &Level, world: World, tuning: Tuning, effort: Effort) -> Self {
        let judge = Judge::new(level, &tuning.body);
        let bodies = Bodies::new(&world);
        let movers = bodies.movers(&world);
        let places = places::places(level, &judge, &movers, &tuning.body, effort.seed);
        let entities = world.level().entities.iter();
        let signals = entities.flat_map(|entity| entity.common.receives.iter().cloned());
        let signals = BTreeSet::from_iter(signals).into_iter().collect();
        Self {
            world,
            tuning: Arc::new(tuning),
            judge,
            bodies,
            signals,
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
            let starts = self.starts(&mut random, u64::from(self.effort.ticks) - ticks_before)?;
            self.life(character, &starts, &mut random, &mut report);
            progress.inc(report.character_ticks - ticks_before);
        }
        Some(report)
    }

    /// Where a bot starts, and sometimes also a rival, in the nearest place that leaves room for both.
    fn starts(&self, random: &mut Pcg32, ticks_left: u64) -> Option<Vec<DVec3>> {
        let own = *self.places.choose(random)?;
        let has_rival = random.random_bool(RIVAL_CHANCE) && ticks_left > 1;
        let room = f64::from(self.tuning.body.height);
        let others = self
            .places
            .iter()
            .copied()
            .filter(|other| has_rival && other.distance(own) > room);
        let rival = others.min_by(|a, b| a.distance(own).total_cmp(&b.distance(own)));
        Some([own].into_iter().chain(rival).collect())
    }

    /// Runs bots in one world until their time is up or the judge finds something.
    fn life(&self, character: u32, starts: &[DVec3], random: &mut Pcg32, report: &mut Report) {
        let mut world = self.world.clone();
        let spawn = |feet: &DVec3| Bot::spawn(&mut world, &self.tuning, feet.as_vec3());
        let mut bots: Vec<_> = starts.iter().map(spawn).collect();
        let ticks_left =
            (u64::from(self.effort.ticks) - report.character_ticks) / bots.len() as u64;
        let mut movers = self.bodies.movers_near_players(&world);
        for _ in 0..ticks_left.min((LIFE_S / world.dt()) as u64) {
            if let Some(name) = self.signals.choose(random)
                && random.random::<f32>() < SIGNALS_PER_S * world.dt()
            {
                world.signal(name, Signal::Pulse);
            }
            let inputs = bots
                .iter_mut()
                .map(|bot| bot.decide(&world, &self.judge, random));
            let inputs: Vec<_> = inputs.collect();
            let clock = Instant::now();
            world.step(&inputs);
            report.stepping += clock.elapsed();
            let before = std::mem::replace(&mut movers, self.bodies.movers_near_players(&world));
            let findings = bots.iter_mut().filter_map(|bot| {
                bot.watch(&world, &self.judge, [&before, &movers], character, report)
            });
            let findings: Vec<_> = findings.collect();
            if !findings.is_empty() {
                return findings
                    .into_iter()
                    .for_each(|finding| report.note(finding));
            }
        }
    }
}
