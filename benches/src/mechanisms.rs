//! What idle mechanisms add to a crowd's tick, and what a change of colour costs.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use cpu_time::ThreadTime;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::glam::{Vec3, vec3};
use traceur::mechanism::classes::{And, Button, Door, Lever, Plate, Platform, Solid, Trigger};
use traceur::mechanism::{Common, Entity};
use traceur::{Hue, World};

use crate::contender::{Contender, Players};
use crate::stage::Stage;
use crate::stage::generated::{Generated, YARD};
use crate::{orders, table};

/// How many ticks one world runs before the next takes over.
const TURN_TICKS: usize = 60;

/// How many of what.
#[derive(Args)]
pub struct Options {
    /// How many mechanisms stand among the boxes.
    #[arg(long, value_delimiter = ',', default_value = "1000,10000")]
    mechanisms: Vec<usize>,
    /// How many characters run among them.
    #[arg(long, default_value = "256")]
    characters: usize,
    /// How long a round lasts.
    #[arg(long, default_value = "600")]
    ticks: usize,
    /// How often to repeat the run. Each tick counts at its fastest.
    #[arg(long, default_value = "5")]
    rounds: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let (name, level) = Generated::Boxes.load()?;
    let stage = Stage::new(name, level, options.characters)?;
    let script = orders::script(options.characters, options.ticks);
    let counts: Vec<_> = [0].iter().chain(&options.mechanisms).copied().collect();
    let mut fastest = vec![vec![Duration::MAX; script.len()]; counts.len()];
    let mut crowds = Vec::new();
    for _ in 0..options.rounds {
        crowds.clear();
        for &count in &counts {
            let mut crowd = Players::new(&stage, 8.0)?;
            furnish(&mut crowd.world, count);
            crowds.push(crowd);
        }
        for (turn, ticks) in script.chunks(TURN_TICKS).enumerate() {
            for (crowd, fastest) in crowds.iter_mut().zip(&mut fastest) {
                for (best, orders) in fastest[turn * TURN_TICKS..].iter_mut().zip(ticks) {
                    let clock = ThreadTime::now();
                    crowd.step(orders)?;
                    *best = clock.elapsed().min(*best);
                }
            }
        }
    }

    let columns = [
        "Mechanisms",
        "µs a tick",
        "Added",
        "µs to change colour",
        "Trees rebuilt",
    ];
    table::heading(&columns, 0);
    let microseconds = |ticks: &[Duration]| {
        ticks.iter().sum::<Duration>().as_secs_f64() * 1e6 / ticks.len() as f64
    };
    for ((count, ticks), crowd) in counts.iter().zip(&fastest).zip(&mut crowds) {
        let (tick, world) = (microseconds(ticks), &mut crowd.world);
        let added = 100.0 * (tick / microseconds(&fastest[0]) - 1.0);
        let builds = world.scene().builds();
        let changes = [Hue::Blue, Hue::Red].repeat(50).into_iter().map(|hue| {
            let clock = ThreadTime::now();
            world.set_colour(Some(hue), None);
            world.scene_mut().settle();
            clock.elapsed()
        });
        let change = microseconds(&changes.collect::<Vec<_>>());
        let rebuilt = world.scene().builds() - builds;
        println!("| {count} | {tick:.1} | {added:.1}% | {change:.1} | {rebuilt} |");
        ensure!(rebuilt == 0, "changing colour rebuilt a tree");
    }
    Ok(())
}

/// Scatters mechanisms over the floor, where the characters run into and over them.
fn furnish(world: &mut World, count: usize) {
    let mut random = Pcg32::seed_from_u64(1);
    for index in 0..count {
        let mut across = || random.random_range(-0.5..0.5) * YARD;
        let at: Vec3 = vec3(across(), 0.0, across());
        let entity = match index % 8 {
            0 => Entity::new(Door::default(), at),
            1 => Entity::new(Button::default(), at),
            2 => Entity::new(Lever::default(), at),
            3 => Entity::new(Plate::default(), at),
            4 => Entity::new(Platform::default(), at),
            5 => Entity::new(Trigger::default(), at),
            6 => Entity::new(And::default(), at),
            _ => Entity::new(Solid::default(), at),
        };
        let common = Common {
            sends: [format!("sent {index}")].into_iter().collect(),
            receives: [format!("awaited {index}")].into_iter().collect(),
            powered: Some(entity.class() == "trigger"),
            colours: [Hue::Red].into_iter().filter(|_| index % 3 == 0).collect(),
            ..Common::default()
        };
        world.spawn(Arc::new(entity.with(common)));
    }
    world.set_colour(Some(Hue::Red), None);
}
