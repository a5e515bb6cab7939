//! Times a steady storm of projectiles, beside casting one Rapier ray for each on every tick.
//!
//! Traceur's time is that of whole ticks: firing, flying, hitting, and moving the characters that
//! run through the storm. Rapier's is that of the rays alone, against the level alone.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use cpu_time::ThreadTime;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rapier3d::prelude::Ray;
use traceur::combat::{Definitions, Firing, Health, PROJECTILE_LIMIT, PatternId, Projectile};
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::file::Source;
use traceur::motion::{Input, Tuning};
use traceur::{Registry, Who, World};

use crate::contender::rapier::Rapier;
use crate::contender::runner::Motor;
use crate::stage::{Collider, Mesh, Stage, convert, solids};
use crate::table;

/// What each place fires.
const RING: &str = "patterns.ring = { shape.radial.count = 16, aim = 'fixed' }";

/// How many places fire.
const SHOOTERS: usize = 256;

/// How far above the floor they are, in metres.
const MUZZLE_HEIGHT: f32 = 1.2;

/// Ticks before the timing begins, by which time shots are of every age.
const WARM_UP_TICKS: usize = 120;

/// Ticks between one casting of Rapier's rays and the next.
const TICKS_PER_ROUND: usize = 10;

/// The most rays that Rapier casts in a round.
const MOST_RAYS: usize = 100_000;

/// What to fire.
#[derive(Args)]
pub struct Options {
    /// The level files to fire in.
    #[arg(value_name = "LEVEL", required = true)]
    levels: Vec<PathBuf>,
    /// How many projectiles to keep in the air.
    #[arg(long, value_delimiter = ',', default_value = "100000,1000000")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..PROJECTILE_LIMIT as i64))]
    counts: Vec<u32>,
    /// How many characters run about among them.
    #[arg(long, default_value = "64", value_parser = clap::value_parser!(u16).range(1..))]
    characters: u16,
    /// How many times each contender takes its turn.
    #[arg(long, default_value = "6", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

/// Prints a row for each level, kind of flight and count.
pub fn run(options: &Options) -> Result<()> {
    let columns = [
        "Level",
        "Flight",
        "Live",
        "Fired a tick",
        "ns per projectile-tick",
        "Rapier, ns a ray",
        "Time ÷ Rapier's",
        "Tick ÷ first row's",
        "Bytes each",
    ];
    table::heading(&columns, 2);
    for path in &options.levels {
        let places = SHOOTERS + usize::from(options.characters);
        let mut stage = Stage::new(table::file_name(path), Level::load(path)?, places)?;
        // Rapier gets the level both as hulls and as one mesh, and the faster counts.
        let hulls = Rapier::new(&stage)?;
        let triangles = solids(&stage.level).flat_map(|piece| piece.triangles.iter().copied());
        stage.colliders = vec![Collider::Mesh(Mesh::weld(triangles))];
        let rivals = [hulls, Rapier::new(&stage)?];

        for (name, projectile) in flights() {
            let storm = |&count: &u32| Storm::new(&stage, projectile.clone(), count as usize);
            let mut storms: Vec<_> = options.counts.iter().map(storm).collect::<Result<_>>()?;
            for _ in 0..options.rounds {
                (storms.iter_mut()).try_for_each(|storm| storm.round(&rivals))?;
            }
            for storm in &storms {
                let (tally, first) = (&storm.tally, &storms[0].tally);
                let ours = tally.time.as_nanos() as f64 / tally.live as f64;
                let theirs = tally.rivals[0].min(tally.rivals[1]).as_nanos() as f64;
                let theirs = theirs / tally.rays as f64;
                println!(
                    "| {} | {name} | {} | {} | {ours:.1} | {theirs:.0} | {:.3} | {:.1} | {:.1} |",
                    stage.name,
                    tally.live / tally.ticks,
                    tally.fired / tally.ticks,
                    ours / theirs,
                    tally.time.div_duration_f64(first.time),
                    tally.bytes as f64 / tally.live as f64,
                );
            }
        }
    }
    Ok(())
}

/// All at the default 20 m/s.
fn flights() -> [(&'static str, Projectile); 3] {
    let with = |gravity, homing| Projectile {
        gravity,
        homing,
        ..Projectile::default()
    };
    [
        ("straight", with(None, None)),
        ("falling", with(Some(10.0), None)),
        ("homing", with(None, Some(90.0))),
    ]
}

/// A world in which whatever lands is replaced.
struct Storm<'a> {
    stage: &'a Stage,
    world: World,
    projectile: Projectile,
    count: usize,
    random: Pcg32,
    tally: Tally,
}

/// Sums over the timed ticks.
#[derive(Default)]
struct Tally {
    ticks: usize,
    live: usize,
    fired: usize,
    bytes: usize,
    time: Duration,
    rays: usize,
    rivals: [Duration; 2],
}

impl<'a> Storm<'a> {
    fn new(stage: &'a Stage, projectile: Projectile, count: usize) -> Result<Self> {
        let options = traceur::Options {
            enemies: false,
            ..Default::default()
        };
        let mut world = World::with_options(stage.level.clone(), options);
        let definitions = Definitions::load(&Registry::default(), &[Source::new("ring", RING)])?;
        world.set_definitions(definitions.into());
        let tuning = Arc::new(Tuning::load("momentum", &[])?);
        for &feet in &stage.starts[SHOOTERS..] {
            let id = world.spawn_player(tuning.clone(), feet, 0.0);
            if let Some(player) = world.player_mut(id) {
                player.health = Health::new(f32::MAX);
            }
        }
        let mut storm = Self {
            stage,
            world,
            // Thousands of hits a second would otherwise throw the characters out of the storm.
            projectile: Projectile {
                knock_back: Some(0.0),
                ..projectile
            },
            count,
            random: Pcg32::seed_from_u64(0),
            tally: Tally::default(),
        };
        (0..WARM_UP_TICKS).try_for_each(|_| storm.tick())?;
        storm.tally = Tally::default();
        Ok(storm)
    }

    fn tick(&mut self) -> Result<()> {
        let world = &mut self.world;
        let circling = Input {
            forward: 1.0,
            yaw: world.tick() as f32 * world.dt(),
            ..Input::default()
        };
        let inputs: Vec<_> = world.players().map(|(id, _)| (id, circling)).collect();
        let (ring, before) = (PatternId::of("ring"), world.projectile_count());

        let clock = ThreadTime::now();
        while world.projectile_count() < self.count {
            let shooter = self.random.random_range(0..SHOOTERS);
            let from = self.stage.starts[shooter] + Vec3::Y * MUZZLE_HEIGHT;
            let toward =
                (Vec3::from(self.random.random::<[f32; 3]>()) - 0.5) * Vec3::new(1.0, 0.3, 1.0);
            world.fire(Firing {
                target: Some(Who::Player(inputs[shooter % inputs.len()].0)),
                projectile: self.projectile.clone(),
                ..Firing::new(ring, Who::Host(shooter as u64), from, toward)
            })?;
        }
        let live = world.projectile_count();
        world.step(&inputs);
        self.tally.time += clock.elapsed();

        self.tally.ticks += 1;
        self.tally.live += live;
        self.tally.fired += live - before;
        self.tally.bytes += world.projectile_bytes();
        Ok(())
    }

    fn round(&mut self, rivals: &[Rapier; 2]) -> Result<()> {
        (0..TICKS_PER_ROUND).try_for_each(|_| self.tick())?;
        let shots = self.world.projectiles();
        let shots = shots.step_by(self.count.div_ceil(MOST_RAYS));
        let rays: Vec<_> =
            (shots.map(|shot| Ray::new(convert(shot.position), convert(shot.velocity)))).collect();
        self.tally.rays += rays.len();
        for (rival, time) in rivals.iter().zip(&mut self.tally.rivals) {
            let (queries, clock) = (rival.queries(), ThreadTime::now());
            for ray in &rays {
                black_box(queries.cast_ray(ray, self.world.dt(), true));
            }
            *time += clock.elapsed();
        }
        Ok(())
    }
}
