//! Where bots begin: seeded spots on the level's floors, ladders and water, wherever a player could be.

use glam::DVec3;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;
use traceur::level::{Level, Role};
use traceur::motion::Body;

use crate::judge::{Figure, Geometry, Judge, Triangle};

/// How many spots are tried. In a sealed map most are on the roof or buried between brushes.
const ATTEMPTS: u64 = 4096;

/// The gap left under a bot's feet.
const DROP_M: f64 = 0.05;

/// A spot is under open sky if one of this many rays, each bouncing so often, leaves the level.
const RAYS: usize = 24;
const BOUNCES: usize = 4;

/// How far from a surface a ray bounces.
const BOUNCE_GAP_M: f64 = 0.01;

/// Feet positions at which `body` is free. If the level's start is sealed in, so are they all.
pub fn places(level: &Level, judge: &Judge, body: &Body, seed: u64) -> Vec<DVec3> {
    let start = Figure::standing(level.start.position, body);
    let volumes = level
        .pieces
        .iter()
        .filter(|piece| matches!(piece.role, Role::Water | Role::Ladder));
    let volumes: Vec<_> = volumes.collect();
    let geometry = &judge.geometry;
    // Nobody is meant to stand on top of an unseen wall or the sky.
    let seen = level.visible().filter(|&(role, ..)| role == Role::Solid);
    let seen = seen.map(|(_, corners, _)| Triangle(corners.map(DVec3::from)));
    let floors: Vec<_> = seen
        .filter(|&triangle| judge.is_walkable(triangle))
        .collect();
    let running_areas = floors.iter().scan(0.0, |total, floor| {
        *total += floor.cross().length();
        Some(*total)
    });
    let running_areas: Vec<_> = running_areas.collect();
    let is_free = |figure| geometry.depth(figure) == 0.0 && judge.place(figure).is_none();
    let is_sealed = !escapes(geometry, start.centre(), &mut Pcg32::seed_from_u64(seed));

    let attempt = |index| {
        let mut random = Pcg32::seed_from_u64(seed.wrapping_add(index));
        let on = |floor, random: &mut Pcg32| {
            point_on(floor, random) + DVec3::Y * (start.rest_on(floor) + DROP_M)
        };
        // Choosing by area covers the open ground; choosing by count finds the stairs and clutter.
        let figure = start.at(match index % 16 {
            0 => {
                let side = volumes.choose(&mut random)?.triangles.choose(&mut random)?;
                point_on(Triangle(side.map(DVec3::from)), &mut random)
            }
            1..8 => on(*floors.choose(&mut random)?, &mut random),
            _ => {
                let area = running_areas.last()? * random.random::<f64>();
                on(
                    floors[running_areas.partition_point(|&total| total < area)],
                    &mut random,
                )
            }
        });
        let is_good =
            is_free(figure) && !(is_sealed && escapes(geometry, figure.centre(), &mut random));
        is_good.then_some(figure.feet)
    };
    let mut places: Vec<_> = (0..ATTEMPTS).into_par_iter().filter_map(attempt).collect();
    let start = start.at(start.feet + DVec3::Y * DROP_M);
    places.extend(is_free(start).then_some(start.feet));
    places
}

pub fn point_on(Triangle([a, b, c]): Triangle, random: &mut Pcg32) -> DVec3 {
    a.lerp(b.lerp(c, random.random()), random.random::<f64>().sqrt())
}

fn escapes(geometry: &Geometry, origin: DVec3, random: &mut Pcg32) -> bool {
    let mut bounce = |point: DVec3| {
        let direction =
            DVec3::from([(); 3].map(|()| random.random_range(-1.0..1.0))).normalize_or(DVec3::Y);
        let (hit, _) = geometry.cast(point, direction * geometry.horizon(point))?;
        Some(hit.move_towards(point, BOUNCE_GAP_M))
    };
    (0..RAYS).any(|_| {
        (0..BOUNCES)
            .try_fold(origin, |point, _| bounce(point))
            .is_none()
    })
}
