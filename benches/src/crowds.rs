//! Times crowds of each kind on one thread and on all, and checks that their hashes agree.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use rayon::ThreadPoolBuilder;
use traceur::combat::{Definitions, Firing, PatternId};
use traceur::glam::Vec3;
use traceur::motion::file::Source;
use traceur::motion::{Input, Tuning};
use traceur::{PlayerId, Registry, Who, World};

use crate::orders::{self, Order};
use crate::stage::Stage;
use crate::stage::generated::Generated;
use crate::table;

const DEFINITIONS: &str = "
    patterns.ring = { shape.radial.count = 100, aim = 'fixed' }
    [enemies.chaser]
    movement = 'ground_chase'
    abilities = ['melee']
    aggro = { range = 1000, needs_sight = false }
    [enemies.red]
    team = 'red'
    health = 1e6
    movement = 'ground_chase'
    abilities = ['melee']
    [enemies.blue]
    team = 'blue'
    health = 1e6
    movement = 'ground_chase'
    abilities = ['shoot']";

/// Ticks before the timing begins.
const WARM_UP_TICKS: usize = 30;

/// What to time.
#[derive(Args)]
pub struct Options {
    /// What the crowds are of.
    #[arg(long, value_delimiter = ',')]
    #[arg(default_value = "players,ghosts,chasers,armies,soldiers,rings")]
    kinds: Vec<Kind>,
    /// Their sizes.
    #[arg(long, value_delimiter = ',', default_value = "100,1000,10000")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=20_000))]
    counts: Vec<u16>,
    /// How long a round lasts.
    #[arg(long, default_value = "120", value_parser = clap::value_parser!(u16).range(1..))]
    ticks: u16,
    /// How often to repeat the run. Each tick counts at its fastest.
    #[arg(long, default_value = "2", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Kind {
    /// Players that block each other.
    Players,
    /// Players that pass through each other.
    Ghosts,
    /// Enemies that chase one player.
    Chasers,
    /// Two teams of enemies, mingled, that fight each other.
    Armies,
    /// Enemies that take cover from one player.
    Soldiers,
    /// Rings of 100 projectiles.
    Rings,
}

/// Prints a row for each kind and size.
pub fn run(options: &Options) -> Result<()> {
    let cores = std::thread::available_parallelism()?.get();
    let all = format!("On {cores} threads");
    let columns = ["Crowd", "How many", "ns each a tick", &all, "Faster by"];
    table::heading(&columns, 1);
    let (name, level) = Generated::Boxes.load()?;
    let most = options.counts.iter().max().context("no counts")?;
    let stage = Stage::new(name, level, usize::from(*most) + 1)?;
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (pools, ticks) = ([pool(1)?, pool(cores)?], usize::from(options.ticks));

    for &kind in &options.kinds {
        for count in options.counts.iter().map(|&count| usize::from(count)) {
            let world = populate(&stage, kind, count)?;
            let script = orders::script(world.players().count(), WARM_UP_TICKS + ticks);
            let mut times = [(); 2].map(|()| vec![Duration::MAX; script.len()]);
            for _ in 0..options.rounds {
                let [one, all] = [0, 1]
                    .map(|at| pools[at].install(|| play(world.clone(), &script, &mut times[at])));
                ensure!(
                    one == all,
                    "{count} {kind:?} hash differently on {cores} threads"
                );
            }
            let [one, all] = times.map(|times| {
                let total: Duration = times[WARM_UP_TICKS..].iter().sum();
                total.as_nanos() as f64 / (ticks * count) as f64
            });
            println!(
                "| {kind:?} | {count} | {one:.0} | {all:.0} | {:.2}× |",
                one / all
            );
        }
    }
    Ok(())
}

fn populate(stage: &Stage, kind: Kind, count: usize) -> Result<World> {
    let mut world = World::new(stage.level.clone(), 60.0);
    let definitions =
        Definitions::load(&Registry::default(), &[Source::new("crowds", DEFINITIONS)]);
    world.set_definitions(definitions?.into());
    world.set_characters_collide(kind != Kind::Ghosts);
    let tuning = Arc::new(Tuning::load("momentum", &[])?);
    let lone = matches!(kind, Kind::Chasers | Kind::Soldiers)
        .then(|| world.spawn_player(tuning.clone(), stage.starts[count], 0.0));
    for (index, &feet) in stage.starts[..count].iter().enumerate() {
        let name = match kind {
            Kind::Players | Kind::Ghosts => {
                world.spawn_player(tuning.clone(), feet, 0.0);
                continue;
            }
            Kind::Rings => {
                // From high enough to fly for the whole round.
                let (from, by) = (feet + Vec3::Y * 30.0, Who::Host(index as u64));
                world.fire(Firing::new(PatternId::of("ring"), by, from, Vec3::X))?;
                continue;
            }
            Kind::Chasers => "chaser",
            Kind::Armies => ["red", "blue"][index % 2],
            Kind::Soldiers => "soldier",
        };
        let enemy = world
            .spawn_enemy(name, feet, 0.0)
            .context("no such enemy")?;
        if let Some(player) = lone {
            world.alert(enemy, Who::Player(player));
        }
    }
    if let Some(player) = lone.and_then(|id| world.player_mut(id)) {
        player.health = traceur::combat::Health::new(f32::MAX);
    }
    Ok(world)
}

/// Lowers each tick's time if it can, and returns the last hash.
fn play(mut world: World, script: &[Vec<Order>], times: &mut [Duration]) -> u64 {
    let players: Vec<PlayerId> = world.players().map(|(id, _)| id).collect();
    for (orders, time) in script.iter().zip(times) {
        let inputs = players
            .iter()
            .zip(orders)
            .map(|(&id, order)| (id, order.input));
        let inputs: Vec<(PlayerId, Input)> = inputs.collect();
        let clock = Instant::now();
        world.step(&inputs);
        *time = clock.elapsed().min(*time);
    }
    world.state_hash()
}
