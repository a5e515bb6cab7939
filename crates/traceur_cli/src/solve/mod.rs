//! `traceur solve`: searches the simulation for inputs that finish a level.

mod picture;
mod verdict;
mod watch;

use std::path::PathBuf;
use std::time::Duration;

use traceur::mechanism::classes::Finish;
use traceur::motion::file::FileError;
use traceur::replay::Replay;
use traceur::solve::{Settings, solve};
use traceur::{Registry, Thing, World};

use crate::options::{self, Simulation};
use crate::{Outcome, stream};
use picture::picture;
use verdict::Verdict;
use watch::Watch;

/// How long it searches if it is given no budget, in seconds.
const DEFAULT_SECONDS: f32 = 60.0;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in level's name; a .toml, .map, .glb, .gltf or .obj file; or a project
    level: PathBuf,
    /// Stop after this long [default: 60, unless --ticks is given]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seconds)]
    seconds: Option<f32>,
    /// Stop after simulating this many ticks, which gives the same result on every machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    ticks: Option<u64>,
    /// Decides every choice of the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop at the first route, without shortening it
    #[arg(long)]
    first: bool,
    /// Write the route as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the places reached, and the route or the nearest approach
    #[arg(long, value_name = "FILE.svg", value_parser = options::svg)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.ok_or("expected a number of seconds from 0.001 to 10000000")
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let outputs = [
            ("--record", self.record.as_deref()),
            ("--plot", self.plot.as_deref()),
        ];
        stream::keep_apart(
            &[("LEVEL", Some(&self.level)), self.simulation.file()],
            &outputs,
        )?;
        let stage = self.simulation.stage(&self.level, registry)?;
        let (world, player) = stage.begin();
        if finishes(&world).next().is_none() {
            let cause =
                "has no finish to search for; add a `finish` (in a .map, a `trigger_changelevel`)";
            return Err(FileError::new(stage.path.display().to_string(), cause));
        }

        let settings = Settings {
            seed: self.seed,
            ticks: self.ticks.unwrap_or(u64::MAX),
            shorten: !self.first,
        };
        let seconds = self
            .seconds
            .or(self.ticks.is_none().then_some(DEFAULT_SECONDS));
        let mut watch = Watch::new(
            seconds.map(Duration::from_secs_f32),
            settings.ticks,
            world.dt(),
        );
        let report = solve(&world, player, settings, |progress| watch.see(progress));
        let verdict = Verdict {
            world: &world,
            report: &report,
            time: watch.finish(),
        };
        if outputs
            .iter()
            .filter_map(|(_, path)| *path)
            .any(stream::is_standard)
        {
            stream::tell(verdict);
        } else {
            stream::print(verdict)?;
        }
        if let Some((path, route)) = self.record.as_ref().zip(report.route.clone()) {
            stream::save_replay(
                path,
                &Replay::record(world.clone(), player, &stage.path, route),
            )?;
        }
        if let Some(path) = &self.plot {
            stream::save_plot(path, &picture(&world, &report))?;
        }
        Ok(report.route.map_or(Outcome::No, |_| Outcome::Success))
    }
}

fn finishes(world: &World) -> impl Iterator<Item = &Thing> {
    let things = world.things().map(|(_, thing)| thing);
    things.filter(|thing| thing.entity().settings::<Finish>().is_some())
}
