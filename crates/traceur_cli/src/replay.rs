//! `traceur replay`: simulates a recorded run again, and says whether it still comes out the same.

use std::fmt;
use std::path::PathBuf;

use traceur::enemy::Spawner;
use traceur::motion::file::FileError;
use traceur::project::Stage;
use traceur::replay::{Playback, Replay};
use traceur::trace::TraceLine;
use traceur::{Options, Registry, arguments};

use crate::options::Simulation;
use crate::{Outcome, stream};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .replay file
    file: PathBuf,
    /// Write one line of JSON after each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The level, if it is no longer where it was
    #[arg(long, value_name = "LEVEL")]
    level: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

/// As [`Simulation`], but what is left out is as it was recorded.
#[derive(clap::Args)]
#[command(next_help_heading = "In place of what was recorded")]
struct Changes {
    /// A preset's name or a tuning file
    #[arg(long, value_name = "PRESET|FILE")]
    tuning: Option<String>,
    /// Change one setting, as in --set body.step_height=0.3; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
    /// Ticks a second
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = arguments::rate)]
    rate: Option<f32>,
    /// Leave the level's enemies out
    #[arg(long)]
    no_enemies: bool,
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let (replay, stage, finish_time) = self.load(registry)?;
        let mut playback = Playback::new(&replay, stage.level, registry)?;
        if playback.world().level_identity().fingerprint != replay.level().fingerprint {
            let level = stage.path.display();
            stream::tell(format_args!(
                "warning: {level} has changed since the run was recorded"
            ));
        }
        if let Some(path) = &self.trace {
            let next = || playback.step().then(|| line(&playback))?;
            stream::json_lines(path, std::iter::from_fn(next))?;
        }
        // With no trace, or one whose reader has left, ticks remain.
        while playback.step() {}
        let verdict = Verdict(&replay, &playback, finish_time);
        if self.trace.as_deref().is_some_and(stream::is_standard) {
            stream::tell(verdict);
        } else {
            stream::print(verdict)?;
        }
        Ok((playback.first_difference()).map_or(Outcome::Success, |_| Outcome::No))
    }

    /// The replay with the changes made to it, its level, and its time before any change of rate.
    fn load(&self, registry: &Registry) -> Result<(Replay, Stage, Option<f32>), FileError> {
        let (name, bytes) = stream::read_bytes(&self.file)?;
        let mut replay = Replay::from_bytes(&name, &bytes)?;
        let level = match &self.level {
            Some(level) => level.clone(),
            None => replay.find_level(&self.file).map_err(|mut error| {
                error.cause += "; name it with --level";
                error
            })?,
        };
        let (changes, recorded) = (&self.changes, replay.options());
        let simulation = Simulation {
            tuning: changes.tuning.clone(),
            sets: Vec::new(),
            rate: changes.rate.unwrap_or(recorded.rate),
            no_enemies: changes.no_enemies || !recorded.enemies,
        };
        let (file, trace) = (Some(&*self.file), self.trace.as_deref());
        let inputs = [("FILE", file), ("LEVEL", Some(&level)), simulation.file()];
        stream::keep_apart(&inputs, &[("--trace", trace)])?;
        let stage = simulation.stage(&level, registry)?;
        let tuning = match changes.tuning {
            Some(_) => stage.tuning.with(&changes.sets)?,
            None if changes.sets.is_empty() => replay.tuning(registry)?,
            None => replay.tuning(registry)?.with(&changes.sets)?,
        };
        // Leaving out enemies where there are none is no change.
        let has_enemies =
            (stage.level.entities.iter()).any(|it| it.settings::<Spawner>().is_some());
        let options = Options {
            rate: simulation.rate,
            enemies: recorded.enemies && !(changes.no_enemies && has_enemies),
            ..recorded
        };
        if changes.tuning.is_none() && replay.tuning(registry)? != *stage.tuning {
            stream::tell(
                "note: the run keeps its recorded tuning, which is not the level's; to try another, add --tuning",
            );
        }
        let finish_time = replay.finish_time();
        replay.amend(&tuning, options);
        Ok((replay, stage, finish_time))
    }
}

fn line(playback: &Playback) -> Option<TraceLine> {
    TraceLine::new(playback.world(), playback.player())
}

struct Verdict<'a>(&'a Replay, &'a Playback<'a>, Option<f32>);

impl fmt::Display for Verdict<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(replay, playback, recorded_time) = self;
        let (world, ticks) = (playback.world(), replay.ticks());
        let (level, seconds) = (&world.level().name, |tick: u64| tick as f32 * world.dt());
        let player = world.player(playback.player());
        let finished = player.and_then(|player| player.finished);
        match playback.first_difference() {
            None => write!(out, "The replay matches")?,
            Some(tick) => write!(out, "The replay diverged at tick {tick}")?,
        }
        writeln!(out, ": {ticks} ticks in {level}, {:.2} s", seconds(ticks))?;
        match (playback.first_difference(), playback.first_departure()) {
            (None, _) => {}
            (_, None) => writeln!(out, "  path      as recorded; something else differs")?,
            (_, Some(tick)) => {
                let place = replay.path()[tick as usize].position;
                writeln!(out, "  path      left at tick {tick}, near {place:.2}")?;
            }
        }
        match (finished, recorded_time) {
            (Some(tick), _) => writeln!(out, "  finished  in {:.2} s", seconds(tick))?,
            (None, Some(time)) => writeln!(out, "  finished  no longer; it took {time:.2} s")?,
            (None, None) => {}
        }
        write!(out, "  hash      {:016x}", world.state_hash())
    }
}
