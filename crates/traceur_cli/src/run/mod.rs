//! `traceur run`: plays an input script in a level, with no window.

mod demo;
pub mod plot;
mod summary;

use std::path::PathBuf;

use glam::Vec3;
use traceur::motion::file::FileError;
use traceur::project::Stage;
use traceur::replay::{Recorder, Replay};
use traceur::script::Script;
use traceur::trace::TraceLine;
use traceur::{Registry, arguments};

use crate::options::{self, Simulation};
use crate::pilot::Pilot;
use crate::{Outcome, check, stream};
use demo::Demo;
use summary::Summary;
pub use summary::{Sample, shares};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in level's name; a .toml, .map, .glb, .gltf or .obj file; or a project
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
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw the path from above, with height and speed over time
    #[arg(long, value_name = "FILE.svg", value_parser = options::svg)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
}

impl Arguments {
    pub fn run(self, registry: &Registry) -> Result<Outcome, FileError> {
        let inputs = [
            ("LEVEL", Some(&*self.level)),
            self.simulation.file(),
            ("--inputs", self.inputs.as_deref()),
        ];
        let outputs = [
            ("--trace", self.trace.as_deref()),
            ("--record", self.record.as_deref()),
            ("--plot", self.plot.as_deref()),
        ];
        stream::keep_apart(&inputs, &outputs)?;
        let script = self.inputs.as_deref().map(stream::read).transpose()?;
        let script = script.map(|source| Script::parse_for(&source, registry));
        let script = script.transpose()?;
        let ticks = script.as_ref().map_or(0, Script::ticks);
        if let Some(path) = self.record.as_ref().filter(|_| ticks > Replay::TICK_LIMIT) {
            let limit = Replay::TICK_LIMIT;
            let cause = format!("the script's {ticks} ticks pass a replay's limit of {limit}");
            return Err(FileError::new(path.display().to_string(), cause));
        }
        let mut stage = self.simulation.stage(&self.level, registry)?;
        stage.options.spawn = self.spawn;

        let mut run = Run::new(&stage, script, &self);
        if let Some(path) = &self.trace {
            stream::json_lines(path, std::iter::from_fn(|| run.trace_tick()))?;
        }
        // With no trace, or one whose reader has left, ticks remain.
        while run.tick().is_some() {}
        if let Some((path, recorder)) = self.record.as_ref().zip(run.recorder) {
            stream::save_replay(path, recorder.replay())?;
        }
        if let Some((path, samples)) = self.plot.as_ref().zip(run.samples) {
            let plot = plot::plot(&stage.level, &samples, run.pilot.world.dt());
            stream::save_plot(path, &plot)?;
        }
        let mut paths = outputs.iter().filter_map(|(_, path)| *path);
        if paths.any(stream::is_standard) {
            stream::tell(&run.summary);
        } else {
            stream::print(&run.summary)?;
        }
        Ok(Outcome::Success)
    }
}

enum Driver {
    Script(Script),
    Demo(Demo),
}

struct Run {
    pilot: Pilot,
    driver: Driver,
    summary: Summary,
    recorder: Option<Recorder>,
    /// For a plot: the start, then one after each tick.
    samples: Option<Vec<Sample>>,
}

impl Run {
    fn new(stage: &Stage, script: Option<Script>, wanted: &Arguments) -> Self {
        let (world, id) = stage.begin();
        let pilot = Pilot { world, id };
        if let Some(fault) = check::start_fault(&pilot) {
            stream::tell(format_args!("warning: {fault}"));
        }
        let (what, driver) = match script {
            Some(script) => ("the script", Driver::Script(script)),
            None => (Demo::DESCRIPTION, Driver::Demo(Demo::new(&pilot))),
        };
        Self {
            summary: Summary::new(what, &pilot),
            recorder: (wanted.record.as_ref())
                .map(|_| Recorder::new(&pilot.world, id, &stage.path)),
            samples: wanted.plot.as_ref().map(|_| vec![Sample::of(&pilot)]),
            driver,
            pilot,
        }
    }

    /// Runs a tick, unless the inputs have ended.
    fn tick(&mut self) -> Option<()> {
        let input = match &mut self.driver {
            Driver::Script(script) => script.input(self.pilot.world.tick(), self.pilot.character()),
            Driver::Demo(demo) => demo.input(&self.pilot),
        }?;
        self.pilot.step(input);
        self.summary.note(&self.pilot);
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.pilot.world, input);
        }
        if let Some(samples) = &mut self.samples {
            samples.push(Sample::of(&self.pilot));
        }
        Some(())
    }

    fn trace_tick(&mut self) -> Option<TraceLine> {
        self.tick()?;
        TraceLine::new(&self.pilot.world, self.pilot.id)
    }
}
