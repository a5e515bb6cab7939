//! `traceur run`: plays an input script in a level, with no window.

mod demo;
mod plot;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use traceur::motion::file::FileError;
use traceur::script::Script;
use traceur::trace::TraceLine;
use traceur::{World, arguments};

use crate::options::{self, Simulation};
use crate::pilot::Pilot;
use crate::{Outcome, check, stream};
use demo::Demo;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in level's name, or a .toml, .map, .glb, .gltf or .obj file
    level: PathBuf,
    /// An input script (JSON Lines); without one, a built-in demo is played
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Where the feet start, in place of the level's start
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::position)]
    spawn: Option<Vec3>,
    /// Write one line of JSON after each tick
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the path from above, with height and speed over time
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome, FileError> {
        let inputs = [
            ("LEVEL", Some(&*self.level)),
            ("--tuning", Some(Path::new(&self.simulation.tuning))),
            ("--inputs", self.inputs.as_deref()),
        ];
        let outputs = [
            ("--trace", self.trace.as_deref()),
            ("--plot", self.plot.as_deref()),
        ];
        stream::keep_apart(&inputs, &outputs)?;
        let mut run = self.prepare()?;
        if let Some(path) = &self.trace {
            stream::write(path, |out| {
                std::iter::from_fn(|| run.tick()).try_for_each(|line| stream::json_line(out, &line))
            })?;
        }
        // With no trace, or one whose reader has left, ticks remain.
        while run.tick().is_some() {}
        if let Some(path) = &self.plot {
            stream::save_plot(
                path,
                &plot::plot(run.pilot.level(), &run.samples, run.pilot.world.dt()),
            )?;
        }
        if outputs
            .iter()
            .any(|(_, path)| path.is_some_and(stream::is_standard))
        {
            stream::tell(&run);
        } else {
            stream::print(&run)?;
        }
        Ok(Outcome::Success)
    }

    fn prepare(&self) -> Result<Run, FileError> {
        let tuning = Arc::new(self.simulation.tuning()?);
        let script = self
            .inputs
            .as_deref()
            .map(|path| Script::parse(&stream::read(path)?))
            .transpose()?;
        let level = options::level(&self.level)?;
        let (feet, yaw) = (self.spawn.unwrap_or(level.start.position), level.start.yaw);
        if let Some(warning) = check::start_warning(&level, feet, &tuning) {
            stream::tell(format_args!("warning: {warning}"));
        }
        let pilot = Pilot::new(World::new(level, self.simulation.rate), &tuning, feet, yaw);
        Ok(Run {
            driver: script.map_or_else(|| Driver::Demo(Demo::new(&pilot)), Driver::Script),
            samples: vec![Sample {
                position: feet,
                speed: 0.0,
            }],
            modes: BTreeMap::new(),
            pilot,
        })
    }
}

enum Driver {
    Script(Script),
    Demo(Demo),
}

struct Run {
    pilot: Pilot,
    driver: Driver,
    /// The start, then one after each tick.
    samples: Vec<Sample>,
    modes: BTreeMap<&'static str, u64>,
}

struct Sample {
    position: Vec3,
    speed: f32,
}

impl Run {
    fn tick(&mut self) -> Option<TraceLine> {
        let input = match &mut self.driver {
            Driver::Script(script) => script.input(self.pilot.world.tick(), self.pilot.character()),
            Driver::Demo(demo) => demo.input(&self.pilot),
        };
        self.pilot.step(input?);
        let line = TraceLine::new(&self.pilot.world, self.pilot.id)?;
        self.samples.push(Sample {
            position: line.position,
            speed: self.pilot.speed(),
        });
        *self.modes.entry(line.mode).or_default() += 1;
        Some(line)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            pilot,
            driver,
            samples,
            modes,
        } = self;
        let what = match driver {
            Driver::Script(_) => "the script",
            Driver::Demo(_) => Demo::DESCRIPTION,
        };
        let (level, ticks, end) = (
            pilot.level(),
            pilot.world.tick(),
            pilot.character().position,
        );
        let legs = samples
            .windows(2)
            .map(|pair| f64::from(pair[0].position.distance(pair[1].position)));
        let greatest =
            |value: fn(&Sample) -> f32| samples.iter().map(value).fold(f32::MIN, f32::max);
        writeln!(
            out,
            "Played {what} in {}: {ticks} ticks, {:.2} s",
            level.name,
            ticks as f32 * pilot.world.dt()
        )?;
        writeln!(
            out,
            "  path       {:.1} m, from {:.2} to {end:.2}",
            legs.sum::<f64>(),
            samples[0].position
        )?;
        writeln!(
            out,
            "  top speed  {:.2} m/s",
            greatest(|sample| sample.speed)
        )?;
        writeln!(
            out,
            "  highest    {:.2} m",
            greatest(|sample| sample.position.y)
        )?;
        write!(out, "  modes      {}", shares(modes))
    }
}

/// Each mode's share of the ticks.
pub fn shares(modes: &BTreeMap<&str, u64>) -> String {
    let total = modes.values().sum::<u64>() as f64;
    let shares = modes
        .iter()
        .map(|(mode, &ticks)| format!("{mode} {:.1}%", 100.0 * ticks as f64 / total));
    shares.collect::<Vec<_>>().join(", ")
}
