//! The navmesh, its paths and its walkers.

mod flood;
mod gates;
mod meshes;
mod paths;
mod walkers;

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::World;
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::Body;
use traceur::navigation::{Navigator, Path, Spot};

use crate::fixture::{level, real_level};

/// A 30 m square with its top at height 0. Tables may follow it.
const YARD: &str = "start = { at = [0, 0, 0] }\n[[box]]\nat = [0, -1, 0]\nsize = [30, 1, 30]\n";

fn block(class: &str, at: [f32; 3], size: [f32; 3]) -> String {
    format!("[[{class}]]\nat = {at:?}\nsize = {size:?}\n")
}

fn world(text: &str) -> World {
    World::new(level(text), 60.0)
}

fn navigator(text: &str) -> Navigator {
    world(text).navigator(&Body::default())
}

fn spot(navigator: &Navigator, feet: [f32; 3]) -> Spot {
    let spot = navigator.mesh().snap(feet.into(), 0.3);
    spot.unwrap_or_else(|| panic!("no mesh at {feet:?}"))
}

fn path(navigator: &Navigator, from: [f32; 3], to: [f32; 3]) -> Option<Path> {
    navigator.path(spot(navigator, from), spot(navigator, to))
}

/// A yard of walls, blocks, ramps and shelves at every angle.
fn generated(seed: u64) -> Arc<Level> {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut text = YARD.to_owned();
    for count in 0..36 {
        let [x, z] = [(); 2].map(|()| random.random_range(-14.0..14.0));
        let length = random.random_range(3.0..12.0);
        text += &match count % 6 {
            0 => block("ramp", [x, 0.0, z], [3.0, 2.5, 6.0]),
            1 => block("box", [x, 2.3, z], [length, 0.2, 5.0]),
            2 => block("box", [x, 0.0, z], [3.0, length / 12.0, 3.0]),
            3 => block("stairs", [x, 0.0, z], [3.0, 2.5, 5.0]),
            _ => block("box", [x, 0.0, z], [length, 2.5, 0.3]),
        };
        text += &format!("yaw = {}\n", random.random_range(0..24) * 15);
    }
    level(&text)
}

/// Those of three real levels that are at hand, without their entities, and a body that can climb
/// their stairs.
fn real_levels() -> impl Iterator<Item = (Arc<Level>, Body)> {
    let names = [
        "recast/dungeon.obj",
        "recast/nav_test.obj",
        "librequake/lq_e0m1.map",
    ];
    names.into_iter().filter_map(real_level).map(|file| {
        let mut level = Level::load(&file).unwrap();
        level.entities.clear();
        let body = Body {
            step_height: 0.55,
            ..Body::default()
        };
        (Arc::new(level), body)
    })
}

/// Anywhere in the level's bounds.
fn anywhere(level: &Level, random: &mut Pcg32) -> Vec3 {
    let share = Vec3::from_array([(); 3].map(|()| random.random()));
    level.bounds.min + (level.bounds.size() + Vec3::Y * 2.0) * share
}
