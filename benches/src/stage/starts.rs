//! Spreads characters evenly over a level's floor.

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::collide::{Capsule, Filter};
use traceur::glam::Vec3;
use traceur::level::Level;

use super::geometry::area_vector;
use super::solids;
use crate::contender::{HEIGHT, RADIUS, SLOPE_LIMIT};

/// A level where fewer than one place in this many has room for a character is given up on.
const TRIES_PER_START: usize = 1000;
/// How far above the floor the feet begin, in metres: clear of the steepest slope and every skin.
const LIFT: f32 = 0.25;
/// A start has floor this far to each side, in metres. The top of a wall does not, and a character
/// put there would spend the race falling, which is cheap.
const ELBOW_ROOM: f32 = 1.0;

/// `count` places, picked by area, where the floor is gentle enough and a capsule fits.
pub fn spread(level: &Level, count: usize) -> Result<Vec<Vec3>> {
    // Only fronts count: the back of a ceiling is outside the level, and Box3D's rays miss backs.
    let mut total_area = 0.0;
    let mut floors = Vec::new();
    for &triangle in solids(level).flat_map(|piece| &piece.triangles) {
        let area = area_vector(triangle);
        if area.y > area.length() * SLOPE_LIMIT.cos() {
            total_area += f64::from(area.y);
            floors.push((total_area, triangle));
        }
    }
    ensure!(!floors.is_empty(), "it has no floor");

    let scene = level.scene();
    let sky = Vec3::Y * (level.bounds.max.y - level.bounds.min.y + HEIGHT);
    let roofed = |feet: Vec3| {
        scene
            .ray(feet + Vec3::Y * RADIUS, sky, Filter::default())
            .is_some()
    };
    // A brush level is usually sealed, and the bare top of its shell would be too easy a floor.
    let indoors = level.counts.is_some() && roofed(level.start.position);

    let mut random = Pcg32::seed_from_u64(0);
    let candidate = || {
        let pick = random.random_range(0.0..total_area);
        let (_, [a, b, c]) = floors[floors.partition_point(|&(area, _)| area < pick)];
        // The square root makes the points even over the triangle's area.
        a.lerp(b.lerp(c, random.random()), random.random::<f32>().sqrt()) + Vec3::Y * LIFT
    };
    let floor_beside = |feet: Vec3, side: Vec3| {
        let above = feet + (side + Vec3::Y) * ELBOW_ROOM;
        scene
            .ray(above, Vec3::NEG_Y * 2.0 * ELBOW_ROOM, Filter::default())
            .is_some()
    };
    let has_room = |&feet: &Vec3| {
        let capsule = Capsule::standing(feet, Vec3::Y, RADIUS, HEIGHT);
        !scene.overlaps(capsule, Filter::default())
            && !scene.contains(capsule.a, Filter::default())
            && [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
                .iter()
                .all(|&side| floor_beside(feet, side))
            && (!indoors || roofed(feet))
    };
    let candidates = std::iter::repeat_with(candidate).take(count * TRIES_PER_START);
    let starts: Vec<_> = candidates.filter(has_room).take(count).collect();
    ensure!(starts.len() == count, "its floor has no room to stand on");
    Ok(starts)
}
