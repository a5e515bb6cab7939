//! `traceur measure`: what a level designer needs to know about a tuning, found by running it.

mod basics;
mod course;
mod leap;
mod plot;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use traceur::Registry;
use traceur::motion::file::FileError;
use traceur::motion::{Abilities, Buttons, Tuning};

use crate::options::{self, Simulation};
use crate::pilot::Pilot;
use crate::{Outcome, stream};
use basics::{Jump, TopSpeeds};
use course::Course;
use leap::{AIR_MOVES, Flight, Goal, Leap};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the measurements as JSON
    #[arg(long)]
    json: bool,
    /// Draw the arcs
    #[arg(long, value_name = "FILE.svg", value_parser = options::svg)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let outputs = [
            ("--json", self.json.then_some(Path::new("-"))),
            ("--plot", self.plot.as_deref()),
        ];
        stream::keep_apart(&[self.simulation.file()], &outputs)?;
        let options = self.simulation.options()?;
        let course = Course {
            tuning: Arc::new(options.load_tuning(registry)?),
            rate: options.rate,
        };
        let measurements = Measurements::new(&course, options.tuning_name().to_owned());
        if let Some(path) = &self.plot {
            stream::save_plot(path, &measurements.plot())?;
        }
        match self.plot {
            Some(path) if stream::is_standard(&path) => stream::tell(measurements),
            _ => stream::report(&measurements, self.json)?,
        }
        Ok(Outcome::Success)
    }
}

/// In metres and seconds. JSON gives an infinite value as null.
#[derive(Serialize)]
struct Measurements {
    tuning: String,
    rate: f32,
    jump_height: f32,
    tapped_jump_height: f32,
    jump_distance: f32,
    jump_time: f32,
    max_gap: f32,
    max_ledge: f32,
    stopping_distance: f32,
    stopping_time: f32,
    top_speeds: TopSpeeds,
    combinations: Vec<Combination>,
}

#[derive(Serialize)]
struct Combination {
    moves: Vec<&'static str>,
    gap: f32,
    /// Left out for moves that need a wall or a run-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    ledge: Option<f32>,
    #[serde(skip)]
    flight: Flight,
}

impl Measurements {
    fn new(course: &Course, tuning: String) -> Self {
        let runners = [course.run_up(Buttons::SPRINT), course.stand()];
        let sprinter = &runners[0];
        let [held, tapped] = [true, false].map(|is_held| Jump::new(course, sprinter, is_held));
        let (stopping_distance, stopping_time) = basics::stopping(sprinter);
        let combinations = move_sets(&course.tuning).into_par_iter();
        let mut combinations: Vec<_> = combinations
            .map(|moves| Combination::new(course, &runners, &moves))
            .collect();
        for index in 0..combinations.len() {
            let (earlier, rest) = combinations.split_at_mut(index);
            earlier.iter().for_each(|fewer| rest[0].fall_back_on(fewer));
        }
        let in_the_air = || combinations.iter().filter(|found| found.ledge.is_some());
        Self {
            tuning,
            rate: course.rate,
            jump_height: held.height,
            tapped_jump_height: tapped.height,
            jump_distance: held.distance,
            jump_time: held.seconds,
            max_gap: in_the_air().map(|found| found.gap).fold(0.0, f32::max),
            max_ledge: in_the_air()
                .filter_map(|found| found.ledge)
                .fold(0.0, f32::max),
            stopping_distance,
            stopping_time,
            top_speeds: TopSpeeds::new(course, sprinter),
            combinations,
        }
    }
}

/// Every subset of the tuning's air moves, then those that need a run-up or a wall.
fn move_sets(tuning: &Tuning) -> Vec<Vec<Abilities>> {
    let has = |ability| match ability {
        Abilities::AIR_JUMP => tuning.jump.is_some_and(|jump| jump.air_jumps > 0),
        Abilities::MANTLE => tuning.mantle.is_some(),
        Abilities::DASH => tuning.dash.is_some(),
        _ => tuning.glide.is_some(),
    };
    let mut sets = vec![Vec::new()];
    for ability in AIR_MOVES.into_iter().filter(|&ability| has(ability)) {
        sets.extend(
            sets.clone()
                .into_iter()
                .map(|set| [set, vec![ability]].concat()),
        );
    }
    sets.sort_by_key(Vec::len);
    sets.extend(tuning.slide.is_some().then(|| vec![Abilities::SLIDE]));
    if tuning.wall_run.is_some() {
        sets.push(vec![Abilities::WALL_RUN]);
        sets.extend(
            tuning
                .wall_jump
                .map(|_| vec![Abilities::WALL_RUN, Abilities::WALL_JUMP]),
        );
    }
    sets
}

impl Combination {
    fn new(course: &Course, [sprinter, stander]: &[Pilot; 2], moves: &[Abilities]) -> Self {
        let best = |goal, runner| {
            Leap {
                course,
                goal,
                runner,
                moves,
            }
            .best()
        };
        let (gap, flight) = best(Goal::Gap, sprinter);
        let is_in_the_air = moves.iter().all(|found| AIR_MOVES.contains(found));
        let named = Abilities::NAMED
            .into_iter()
            .filter(|named| named.1 == Abilities::JUMP || moves.contains(&named.1));
        Self {
            moves: named.map(|named| named.0).collect(),
            gap,
            ledge: is_in_the_air.then(|| best(Goal::Ledge, stander).0),
            flight,
        }
    }

    /// Nobody has to use a move that does not help, so a set does as well as any part of it.
    fn fall_back_on(&mut self, other: &Self) {
        if !other.moves.iter().all(|name| self.moves.contains(name)) {
            return;
        }
        if other.gap > self.gap {
            (self.gap, self.flight) = (other.gap, other.flight.clone());
        }
        self.ledge = (self.ledge).map(|ledge| ledge.max(other.ledge.unwrap_or_default()));
    }

    fn name(&self) -> String {
        self.moves.join(" + ").replace('_', " ")
    }
}
