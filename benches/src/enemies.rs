//! Times chasing enemies beside Jolt's bare characters.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use cpu_time::ThreadTime;
use traceur::collide::Capsule;
use traceur::combat::{Definitions, Team};
use traceur::enemy::HostTarget;
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::Body;
use traceur::motion::file::Source;
use traceur::navigation::{Navigator, Spot};
use traceur::{Registry, Who, World};

use crate::contender::{Entrant, HEIGHT, RADIUS, TICK_SECONDS};
use crate::stage::Stage;
use crate::stage::generated::Generated;
use crate::{orders, table};

/// The chasers' speed and their target's, in m/s.
const SPEED: f32 = 5.5;
/// How many ticks one contender runs before the next takes over.
const TURN_TICKS: usize = 60;
/// Starts are drawn this many times over, since only those with a way to the target are used.
const SPARE_STARTS: usize = 6;
const TARGET: u64 = 1;

/// What to time, and where.
#[derive(Args)]
pub struct Options {
    /// Level files, or built-in levels' names, to run as well as the yard of boxes.
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// The size of the crowd. In the yard, one of ten times as many also runs.
    #[arg(long, default_value = "1000", value_parser = clap::value_parser!(u16).range(1..=5000))]
    enemies: u16,
    /// How long a round lasts.
    #[arg(long, default_value = "300", value_parser = clap::value_parser!(u16).range(1..))]
    ticks: u16,
    /// How often to repeat the run. Each tick counts at its fastest.
    #[arg(long, default_value = "3", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

/// Prints a row for each crowd.
pub fn run(options: &Options) -> Result<()> {
    let columns = [
        "Scene",
        "Who",
        "How many",
        "ns each a tick",
        "÷ Jolt's",
        "Worst tick ÷ median",
        "Speed, m/s",
        "Way gained, m/s",
    ];
    table::heading(&columns, 2);
    let count = usize::from(options.enemies);
    race(options, Generated::Boxes.load()?, &[count, 10 * count])?;
    for path in &options.levels {
        race(
            options,
            (table::file_name(path), Level::load(path)?),
            &[count],
        )?;
    }
    Ok(())
}

fn race(options: &Options, (name, level): (String, Level), counts: &[usize]) -> Result<()> {
    let (ticks, most) = (usize::from(options.ticks), counts[counts.len() - 1]);
    let mut stage = Stage::new(name, level, SPARE_STARTS * most)?;
    let course = Course::new(&stage, ticks, most)?;
    stage.starts = course.starts[..counts[0]].to_vec();
    let script = orders::script(counts[0], ticks);

    let lanes: Vec<_> = counts
        .iter()
        .map(|&count| (true, count))
        .chain([(false, counts[0])])
        .collect();
    let mut jolt_times = vec![Duration::MAX; ticks];
    let mut times = vec![jolt_times.clone(); lanes.len()];
    let mut crowds = Vec::new();
    for _ in 0..options.rounds {
        let mut jolt = Entrant::Jolt.enter(&stage, SPEED)?;
        let crowd = |&(chases, count)| Crowd::new(&stage.level, &course, count, chases);
        crowds = lanes.iter().map(crowd).collect::<Result<_>>()?;
        for first in (0..ticks).step_by(TURN_TICKS) {
            let turn = first..ticks.min(first + TURN_TICKS);
            for tick in turn.clone() {
                let clock = ThreadTime::now();
                jolt.step(&script[tick])?;
                jolt_times[tick] = jolt_times[tick].min(clock.elapsed());
            }
            for (crowd, times) in crowds.iter_mut().zip(&mut times) {
                for tick in turn.clone() {
                    times[tick] = times[tick].min(crowd.step(course.target[tick]));
                }
            }
        }
    }

    let each = |times: &[Duration], count: usize| {
        times.iter().sum::<Duration>().as_nanos() as f64 / (ticks * count) as f64
    };
    let jolt = each(&jolt_times, counts[0]);
    let row = |who: &str, count: usize, times: &[Duration], rest: String| {
        let mut sorted = times.to_vec();
        sorted.sort_unstable();
        let (cost, spike) = (
            each(times, count),
            sorted[ticks - 1].div_duration_f64(sorted[ticks / 2]),
        );
        println!(
            "| {} | {who} | {count} | {cost:.0} | {:.2}× | {spike:.2}× | {rest} |",
            stage.name,
            cost / jolt
        );
    };
    row("Jolt's bare moves", counts[0], &jolt_times, "|".into());
    for ((crowd, times), &(chases, count)) in crowds.iter().zip(&times).zip(&lanes) {
        let seconds = (count * ticks) as f32 * TICK_SECONDS;
        let gained = crowd.gained(&course, count)? / seconds;
        let who = if chases {
            "Chasing enemies"
        } else {
            "Idle enemies"
        };
        row(
            who,
            count,
            times,
            format!("{:.2} | {gained:.2}", crowd.travelled / seconds),
        );
    }
    Ok(())
}

/// Where the target runs, and starts that have a way to it.
struct Course {
    navigator: Navigator,
    /// The target's feet on each tick.
    target: Vec<Vec3>,
    starts: Vec<Vec3>,
}

impl Course {
    fn new(stage: &Stage, ticks: usize, count: usize) -> Result<Self> {
        let body = Body {
            step_height: 0.57,
            slope_limit: 46.0,
            ..Body::default()
        };
        let navigator = World::new(stage.level.clone(), 1.0 / TICK_SECONDS).navigator(&body);
        let mesh = navigator.mesh();
        let spots: Vec<Spot> = stage
            .starts
            .iter()
            .filter_map(|&feet| mesh.snap(feet, 1.0))
            .collect();
        let joined = |to: Spot| {
            spots
                .iter()
                .filter(move |&&from| mesh.island(from) == mesh.island(to))
        };
        let reached = |to: Spot| {
            let navigator = &navigator;
            joined(to).filter(move |&&from| navigator.distance(from, to).is_some())
        };
        let hub = spots
            .iter()
            .take(12)
            .max_by_key(|&&spot| reached(spot).count());
        let hub = *hub.context("there is no navmesh")?;
        let spots: Vec<Spot> = reached(hub).copied().take(count).collect();
        ensure!(
            spots.len() == count,
            "too little of {} is joined up",
            stage.name
        );

        // The target runs from one start to the next, so that paths keep going stale.
        let legs = spots
            .windows(2)
            .filter_map(|pair| navigator.path(pair[0], pair[1]));
        let (mut feet, mut target) = (spots[0].point, Vec::new());
        for corner in legs.flat_map(|path| path.points) {
            while feet != corner && target.len() < ticks {
                feet = feet.move_towards(corner, SPEED * TICK_SECONDS);
                target.push(feet);
            }
            if target.len() == ticks {
                break;
            }
        }
        target.resize(ticks, feet);
        let starts = spots.iter().map(|spot| spot.point).collect();
        Ok(Self {
            navigator,
            target,
            starts,
        })
    }
}

struct Crowd {
    world: World,
    /// By all of them together, in metres.
    travelled: f32,
}

impl Crowd {
    /// Chasers are all alerted at once, and look for their target from any distance.
    fn new(level: &Level, course: &Course, count: usize, chases: bool) -> Result<Self> {
        let text = format!(
            "[enemies.chaser]\nmovement.ground_chase.speed = {SPEED}\nabilities = ['melee']
            aggro = {{ range = 0, keep_range = 1000, memory = 3600 }}"
        );
        let definitions = Definitions::load(&Registry::default(), &[Source::new("chaser", text)])?;
        // A level of its own, so that no search is left over from another round.
        let options = traceur::Options {
            enemies: false,
            ..Default::default()
        };
        let mut world = World::with_options(Arc::new(level.clone()), options);
        world.set_definitions(definitions.into());
        for &feet in &course.starts[..count] {
            world
                .spawn_enemy("chaser", feet, 0.0)
                .context("no room for another enemy")?;
        }
        let mut crowd = Self {
            world,
            travelled: 0.0,
        };
        (0..TURN_TICKS).for_each(|_| _ = crowd.step(course.target[0]));
        let ids: Vec<_> = crowd.world.enemies().map(|(id, _)| id).collect();
        for id in ids.into_iter().filter(|_| chases) {
            crowd.world.alert(id, Who::Host(TARGET));
        }
        Ok(Self {
            travelled: 0.0,
            ..crowd
        })
    }

    fn step(&mut self, feet: Vec3) -> Duration {
        let target = HostTarget {
            capsule: Capsule::standing(feet, Vec3::Y, RADIUS, HEIGHT),
            velocity: Vec3::ZERO,
            team: Team::players(),
        };
        self.world.set_host_target(TARGET, target);
        let clock = ThreadTime::now();
        self.world.step(&[]);
        let time = clock.elapsed();
        let speeds = self
            .world
            .enemies()
            .map(|(_, enemy)| enemy.velocity().with_y(0.0).length());
        self.travelled += speeds.sum::<f32>() * TICK_SECONDS;
        time
    }

    /// How much nearer they all are, along the navmesh, to where the target ended; in metres.
    fn gained(&self, course: &Course, count: usize) -> Result<f32> {
        ensure!(self.world.enemies().count() == count, "some enemies died");
        let (navigator, mesh) = (&course.navigator, course.navigator.mesh());
        let end = mesh
            .under(course.target[course.target.len() - 1])
            .context("the target is lost")?;
        let way = |feet| navigator.distance(mesh.under(feet)?, end);
        let enemies = self.world.enemies();
        Ok(enemies
            .filter_map(|(_, enemy)| Some(way(enemy.home().0)? - way(enemy.position())?))
            .sum())
    }
}
