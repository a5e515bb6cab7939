//! Times levels of 100, 1,000 and 10,000 of each kind of thing.
//!
//! It is an example because the benchmarks' own workspace leaves props out.

#![allow(clippy::disallowed_types, reason = "it reads the clock only to report")]

use std::fmt::Write;
use std::sync::Arc;
use std::time::Instant;

use traceur::World;
use traceur::level::Level;
use traceur::motion::Tuning;

const COUNTS: [usize; 3] = [100, 1000, 10_000];
const TICKS: u32 = 120;

/// The distance between one and the next, in metres.
const SPACING: usize = 3;

/// The signal `beat` is held for half of each second.
const CLOCK: &str = "not = [{ receives = 'late', sends = 'beat' }]
    delay = [{ receives = 'beat', sends = 'late', seconds = 0.5 }]";

/// A name, the table that each is written as with `AT` for its place, and the rest of the level.
const KINDS: [(&str, &str, &str); 9] = [
    ("Boxes", "[[box]]\nAT\nsize = [1, 2, 1]", ""),
    (
        "Boxes, and a navmesh",
        "[[box]]\nAT\nsize = [1, 2, 1]",
        "[[enemy]]\nat = [0, 0, 4]",
    ),
    ("Props at rest", "[[prop]]\nAT", ""),
    (
        "Props that tumble",
        "[[prop]]\nAT\npitch = 35\nroll = 20\nbounce = 0.6",
        "",
    ),
    ("Shut doors", "[[door]]\nAT\nreceives = 'never'", ""),
    (
        "Moving platforms",
        "[[platform]]\nAT\nsize = [2, 0.5, 2]\npath = [[0, 3, 0]]",
        "",
    ),
    ("Triggers", "[[trigger]]\nAT\nsends = 'seen'", ""),
    (
        "Gates on one signal",
        "[[or]]\nAT\nreceives = 'beat'\nsends = 'echo'",
        CLOCK,
    ),
    (
        "Dozing enemies",
        "[[enemy]]\nAT\ndefinition = 'spiral_turret'",
        "",
    ),
];

/// A floor with a square of them on it, well away from the start.
fn text(each: &str, rest: &str, count: usize) -> String {
    let side = count.isqrt() + 1;
    let (width, middle) = (side * SPACING + 4, side * SPACING / 2);
    let mut text = format!(
        "start.at = [0, 0, -100]\n{rest}
        [[box]]\nat = [0, -1, -100]\nsize = [8, 1, 8]
        [[box]]\nat = [{middle}, -1, {middle}]\nsize = [{width}, 1, {width}]\n"
    );
    for index in 0..count {
        let [x, z] = [index % side, index / side].map(|step| step * SPACING + 2);
        let table = each.replace("AT", &format!("at = [{x}, 0, {z}]"));
        writeln!(text, "{table}").expect("a string takes any text");
    }
    text
}

/// The seconds that it takes to load a level and begin its world, and to run a tick.
fn time(text: &str) -> [f64; 2] {
    let clock = Instant::now();
    let level = Level::from_bytes("many.toml", text.as_bytes());
    let level = Arc::new(level.unwrap_or_else(|error| panic!("{error}")));
    let mut world = World::new(level.clone(), 60.0);
    world.spawn_player(Arc::new(Tuning::default()), level.start.position, 0.0);
    world.step(&[]);
    let loading = clock.elapsed();
    (0..TICKS).for_each(|_| world.step(&[]));
    [loading, (clock.elapsed() - loading) / TICKS].map(|time| time.as_secs_f64())
}

fn main() {
    // The first load also builds what every later one shares.
    time(&text("", "", 0));
    println!("| Of | Load, µs each | | | Tick, ns each | | |\n|---|--:|--:|--:|--:|--:|--:|");
    println!("| | 100 | 1,000 | 10,000 | 100 | 1,000 | 10,000 |");
    for (name, each, rest) in KINDS {
        let each = |count| time(&text(each, rest, count)).map(|seconds| seconds / count as f64);
        let times = COUNTS.map(each);
        let cells = |column: usize, unit: f64| {
            let cells = times.map(|time| format!("{:.1}", time[column] * unit));
            cells.join(" | ")
        };
        println!("| {name} | {} | {} |", cells(0, 1e6), cells(1, 1e9));
    }
}
