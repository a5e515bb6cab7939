//! What idle mechanisms add to a crowd's tick, and what a change of colour costs.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use cpu_time::ThreadTime;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::Hue;
use traceur::level::Level;
use traceur::mechanism::Kind;

use crate::contender::{Contender, Players};
use crate::stage::Stage;
use crate::stage::generated::{YARD, yard};
use crate::{orders, table};

/// How many ticks one world runs before the next takes over.
const TURN_TICKS: usize = 60;
/// A height that the characters do not reach, in metres.
const OVERHEAD: f32 = 12.0;
const CLASSES: [&str; 8] = [
    "door", "button", "lever", "plate", "platform", "trigger", "and", "solid",
];

/// How many of what.
#[derive(Args)]
pub struct Options {
    /// How many mechanisms are added to the `boxes` scene.
    #[arg(long, default_value = "1000")]
    mechanisms: usize,
    /// How many characters run among them.
    #[arg(long, default_value = "256")]
    characters: usize,
    /// How long a round lasts.
    #[arg(long, default_value = "600")]
    ticks: usize,
    /// How often to repeat the run. Each tick counts at its fastest.
    #[arg(long, default_value = "7")]
    rounds: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let load = |text: String| Level::from_bytes("yard.toml", (yard() + &text).as_bytes());
    let underfoot = load(mechanisms(options.mechanisms, 0.0))?;
    let levels = [
        ("None", load(String::new())?),
        (
            "Overhead, untouched",
            load(mechanisms(options.mechanisms, OVERHEAD))?,
        ),
        (
            "None, but plain boxes underfoot in their place",
            load(stand_ins(&underfoot))?,
        ),
        ("Underfoot, run into and over", underfoot),
    ]
    .map(|(name, level)| (name, Arc::new(level)));
    // Everyone starts clear of the boxes that stand in for the mechanisms.
    let mut stage = Stage::new(
        String::new(),
        Level::clone(&levels[2].1),
        options.characters,
    )?;
    let script = orders::script(options.characters, options.ticks);

    let mut fastest = vec![vec![Duration::MAX; script.len()]; levels.len()];
    let mut crowds = Vec::new();
    for _ in 0..options.rounds {
        crowds.clear();
        for (_, level) in &levels {
            stage.level = level.clone();
            let mut crowd = Players::new(&stage, 8.0)?;
            crowd.world.set_colour(Some(Hue::Red), None);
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

    table::heading(
        &[
            "Mechanisms",
            "µs a tick",
            "Added",
            "µs to change colour",
            "Trees rebuilt",
        ],
        1,
    );
    let mean = |times: &[Duration]| {
        times.iter().sum::<Duration>().as_secs_f64() * 1e6 / times.len() as f64
    };
    for (((name, _), ticks), crowd) in levels.iter().zip(&fastest).zip(&mut crowds) {
        let (tick, world) = (mean(ticks), &mut crowd.world);
        let added = 100.0 * (tick / mean(&fastest[0]) - 1.0);
        let builds = world.scene().builds();
        let changes = [Hue::Blue, Hue::Red].repeat(50).into_iter().map(|hue| {
            let clock = ThreadTime::now();
            world.set_colour(Some(hue), None);
            world.scene_mut().settle();
            clock.elapsed()
        });
        let change = mean(&changes.collect::<Vec<_>>());
        let rebuilt = world.scene().builds() - builds;
        println!("| {name} | {tick:.1} | {added:.1}% | {change:.0} | {rebuilt} |");
        ensure!(rebuilt == 0, "changing colour rebuilt a tree");
    }
    Ok(())
}

/// Mechanisms scattered at one height, each waiting for a signal. A third are red.
fn mechanisms(count: usize, height: f32) -> String {
    let mut random = Pcg32::seed_from_u64(1);
    let table = |index: usize| {
        let [x, z] = [(); 2].map(|_| random.random_range(-0.5..0.5) * YARD);
        let class = CLASSES[index % CLASSES.len()];
        let colours = if index.is_multiple_of(3) {
            "['red']"
        } else {
            "[]"
        };
        format!(
            "[[{class}]]\nat = [{x}, {height}, {z}]\nsends = 'sent {index}'\nreceives = 'awaited {index}'\n\
             powered = {}\ncolours = {colours}\n",
            class == "trigger"
        )
    };
    (0..count).map(table).collect()
}

/// Fixed boxes where a level's solid mechanisms are.
fn stand_ins(level: &Level) -> String {
    let solids =
        (level.entities.iter()).filter(|entity| entity.mechanism().body().kind == Kind::Solid);
    let tables = solids.map(|entity| {
        format!(
            "[[box]]\nat = {}\nsize = {}\n",
            entity.pose.translation,
            entity.bounds().size()
        )
    });
    tables.collect()
}
