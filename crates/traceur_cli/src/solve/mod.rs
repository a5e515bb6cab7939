//! `traceur solve`: searches the simulation for inputs that finish a level.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use glam::{DVec2, Vec3, dvec2};
use indicatif::{ProgressBar, ProgressStyle};
use traceur::mechanism::classes::Finish;
use traceur::motion::file::FileError;
use traceur::replay::Replay;
use traceur::solve::{Progress, Report, Settings, solve};
use traceur::{Registry, Thing, World};

use crate::chart::{self, COLOURS};
use crate::options::{self, Simulation};
use crate::run::plot::{self, plan};
use crate::{Outcome, stream};

/// How long it searches if it is given no budget, in seconds.
const DEFAULT_SECONDS: f32 = 60.0;

/// With no terminal to draw a bar on, it writes a line this often.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

/// The most places that a plot shows.
const PLOTTED_PLACES: usize = 30_000;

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
        // A long search is not to be lost to a mistyped folder.
        for path in outputs.iter().filter_map(|(_, path)| *path) {
            if path
                .parent()
                .is_some_and(|folder| folder != "" && !folder.is_dir())
            {
                let cause = "cannot be written: its folder does not exist";
                return Err(FileError::new(path.display().to_string(), cause));
            }
        }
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
        watch.bar.finish_and_clear();

        let verdict = Verdict {
            world: &world,
            report: &report,
            time: watch.began.elapsed(),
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

/// Shows progress, and keeps the time.
struct Watch {
    began: Instant,
    limit: Option<Duration>,
    ticks: u64,
    dt: f32,
    bar: ProgressBar,
    next_line: Duration,
}

impl Watch {
    const STEPS: u64 = 1000;

    fn new(limit: Option<Duration>, ticks: u64, dt: f32) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {elapsed:>3} {wide_msg}");
        Self {
            began: Instant::now(),
            limit,
            ticks,
            dt,
            bar: ProgressBar::new(Self::STEPS).with_style(style.expect("the template is valid")),
            next_line: LINE_INTERVAL,
        }
    }

    fn see(&mut self, progress: &Progress) -> ControlFlow<()> {
        let elapsed = self.began.elapsed();
        let message = match progress.route {
            Some([_, best]) => format!(
                "found a route; shortening it from {:.1} s",
                best as f32 * self.dt
            ),
            None => {
                let metres = progress.closest.map_or(f32::INFINITY, |(_, metres)| metres);
                format!("{}; {metres:.1} m from the finish", coverage(progress))
            }
        };
        if self.bar.is_hidden() && elapsed >= self.next_line {
            stream::tell(format_args!("{:>4} s  {message}", elapsed.as_secs()));
            self.next_line = elapsed + LINE_INTERVAL;
        }
        let time = self
            .limit
            .map_or(0.0, |limit| elapsed.div_duration_f64(limit));
        let share = time.max(progress.ticks as f64 / self.ticks as f64);
        self.bar.set_position((share * Self::STEPS as f64) as u64);
        self.bar.set_message(message);
        if time < 1.0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}

fn coverage(progress: &Progress) -> String {
    let Progress { places, stages, .. } = progress;
    let plural = |count: &usize| if *count == 1 { "" } else { "s" };
    format!(
        "{places} place{} in {stages} puzzle state{}",
        plural(places),
        plural(stages)
    )
}

struct Verdict<'a> {
    world: &'a World,
    report: &'a Report,
    time: Duration,
}

impl fmt::Display for Verdict<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (level, progress) = (&self.world.level().name, &self.report.progress);
        match (progress.route, progress.closest) {
            (Some(ticks), _) => {
                let [first, best] = ticks.map(|ticks| ticks as f32 * self.world.dt());
                writeln!(
                    out,
                    "{level}: found a route of {best:.2} s ({} ticks)",
                    ticks[1]
                )?;
                writeln!(out, "  at first  {first:.2} s")?;
            }
            (None, closest) => {
                writeln!(
                    out,
                    "{level}: no route found; more time or another seed may find one"
                )?;
                if let Some((feet, metres)) = closest {
                    writeln!(
                        out,
                        "  closest   {metres:.1} m from the finish, at {feet:.1}"
                    )?;
                }
            }
        }
        writeln!(out, "  reached   {}", coverage(progress))?;
        write!(
            out,
            "  searched  {} ticks in {:.1} s",
            progress.ticks,
            self.time.as_secs_f32()
        )
    }
}

/// The level from above, with a dot for each place reached.
fn picture(world: &World, report: &Report) -> String {
    let goals: Vec<Vec3> = finishes(world).map(Thing::centre).collect();
    let mut panel = plot::floors(
        world.level(),
        &[&report.reached[..], &report.path, &goals].concat(),
    );
    let shown = report
        .reached
        .iter()
        .step_by(report.reached.len() / PLOTTED_PLACES + 1);
    let dots = shown.map(|&feet| [plan(feet), plan(feet) + dvec2(0.01, 0.0)]);
    let style = format!(
        r#"stroke="{}" stroke-width="3" stroke-linecap="round" opacity="0.6""#,
        COLOURS[2]
    );
    panel.shapes(dots, &style);
    let path: Vec<DVec2> = report.path.iter().copied().map(plan).collect();
    panel.line(&path, COLOURS[0]);
    panel.mark(plan(report.reached[0]), COLOURS[1], "start");
    for goal in goals {
        panel.mark(plan(goal), COLOURS[1], "finish");
    }
    if let Some((feet, metres)) = report.progress.closest.filter(|_| report.route.is_none()) {
        panel.mark(plan(feet), COLOURS[3], &format!("closest: {metres:.1} m"));
    }
    let way = if report.route.is_some() {
        "route"
    } else {
        "way to the closest place"
    };
    panel.legend([
        (way.to_owned(), COLOURS[0]),
        ("reached".to_owned(), COLOURS[2]),
    ]);
    chart::page(&[panel])
}
