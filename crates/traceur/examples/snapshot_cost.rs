//! Times snapshots and rollbacks of a busy level, bare and with a great deal more geometry.
//!
//! It is an example because the benchmarks' own workspace leaves props out.

#![allow(clippy::disallowed_types, reason = "it reads the clock only to report")]

#[path = "rollback/busy.rs"]
mod busy;

use std::hint::black_box;
use std::time::Instant;

use traceur::{Registry, World};

/// 250,000 more triangles, beyond the walls.
const SCENERY: &str = "stairs = [{ at = [100, -1, 0], size = [2, 900, 1], steps = 20833 }]\n";

/// Samples are taken at this many moments of the match, this many ticks apart.
const MOMENTS: usize = 50;
const SPACING: usize = 40;

/// The least of this many tries counts, so that other programs matter little.
const TRIES: usize = 21;

const ROLLBACK: usize = 8;

type Job = fn(&World, &[u8], &Registry) -> f64;

const JOBS: [(&str, Job); 7] = [
    ("tick", |world, _, _| {
        let mut world = world.clone();
        time(|| (0..ROLLBACK).for_each(|_| busy::play(&mut world))) / ROLLBACK as f64
    }),
    ("snapshot (clone)", |world, _, _| time(|| world.clone())),
    ("state_hash", |world, _, _| time(|| world.state_hash())),
    ("to_bytes", |world, _, _| time(|| world.to_bytes())),
    ("restore from bytes", |world, bytes, registry| {
        let mut world = world.clone();
        time(|| world.restore(bytes, registry).expect("they are its own"))
    }),
    ("roll back 8, saving each", |saved, _, _| {
        roll_back(saved, |world| drop(black_box(world.clone())))
    }),
    ("the same, hashing each", |saved, _, _| {
        roll_back(saved, |world| {
            drop(black_box((world.clone(), world.state_hash())));
        })
    }),
];

fn roll_back(saved: &World, save: fn(&World)) -> f64 {
    time(|| {
        let mut world = saved.clone();
        for _ in 0..ROLLBACK {
            busy::play(&mut world);
            save(&world);
        }
    })
}

/// In microseconds.
fn time<T>(job: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    drop(black_box(job()));
    start.elapsed().as_secs_f64() * 1e6
}

fn main() {
    let levels = [busy::LEVEL.to_owned(), format!("{SCENERY}{}", busy::LEVEL)];
    let (mut worlds, registry) = (levels.map(|level| busy::world(&level)), Registry::default());
    let (mut means, mut sizes) = ([[0.0; 2]; JOBS.len()], [0; 2]);
    for _ in 0..MOMENTS {
        for (column, world) in worlds.iter_mut().enumerate() {
            (0..SPACING).for_each(|_| busy::play(world));
            let (bytes, mut least) = (world.to_bytes(), [f64::INFINITY; JOBS.len()]);
            for row in (0..TRIES).flat_map(|_| 0..JOBS.len()) {
                least[row] = least[row].min(JOBS[row].1(world, &bytes, &registry));
            }
            for (mean, least) in means.iter_mut().zip(least) {
                mean[column] += least / MOMENTS as f64;
            }
            sizes[column] += bytes.len();
        }
    }
    let [few, many] = worlds.map(|world| world.level().triangles());
    println!("| | {few} triangles | {many} triangles |\n|---|---|---|");
    for ((name, _), row) in JOBS.iter().zip(means) {
        let cell = |at: usize| format!("{:.1} µs, {:.2} ticks", row[at], row[at] / means[0][at]);
        println!("| {name} | {} | {} |", cell(0), cell(1));
    }
    let [small, large] = sizes.map(|size| size / MOMENTS);
    println!("| bytes | {small} | {large} |");
}
