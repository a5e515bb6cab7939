//! Where bots begin: seeded spots on the level's floors, ladders, water and movers, wherever a player could be.

use glam::{DVec3, Vec3};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rayon::prelude::*;
use traceur::level::{Level, Role};
use traceur::motion::Body;

use crate::judge::{Figure, Geometry, Judge, Mover, Triangle};

/// How many spots are tried. In a sealed map most are on the roof or buried between brushes.
const ATTEMPTS: u64 = 4096;

/// The gap left under a bot's feet.
const DROP_M: f64 = 0.05;

/// How far from a mover the spots that try it may be.
const BESIDE_M: f64 = 1.5;

/// A spot is outside if one of so many rays, each bouncing so often, leaves the level. A glance
/// finds the roof; only a search finds the way out of a deep crevice between two rooms.
const GLANCE: (usize, usize) = (12, 3);
const SEARCH: (usize, usize) = (16, 96);

/// How far from a surface a ray bounces.
const BOUNCE_GAP_M: f64 = 0.01;

/// Spots this near that can see each other are in one room, which is searched only once.
const ROOM_M: f64 = 20.0;

/// Feet positions at which `body` is free. If the level's start is sealed in, so are they all.
pub fn places(
    level: &Level,
    judge: &Judge,
    movers: &[Mover],
    body: &Body,
    seed: u64,
) -> Vec<DVec3> {
    let geometry = &judge.geometry;
    let start = Figure::standing(level.start.position + Vec3::Y * DROP_M as f32, body);
    let is_free = |figure| {
        let is_in_mover = movers.iter().any(|mover| mover.overlaps(figure));
        geometry.depth(figure) == 0.0 && judge.place(figure).is_none() && !is_in_mover
    };
    let is_outside = |figure: Figure, effort| escapes(geometry, figure.centre(), effort, seed);
    let spots = scatter(level, judge, movers, start, seed)
        .into_par_iter()
        .chain([start])
        .filter(|&spot| is_free(spot));
    let spots: Vec<_> = if is_outside(start, SEARCH) {
        spots.collect()
    } else {
        let rooms = rooms(
            geometry,
            spots.filter(|&spot| !is_outside(spot, GLANCE)).collect(),
        );
        rooms
            .into_par_iter()
            .filter(|room| !is_outside(room[0], SEARCH))
            .flatten()
            .collect()
    };
    spots.into_iter().map(|spot| spot.feet).collect()
}

/// Copies of `figure` all over the level, whether or not they fit.
fn scatter(
    level: &Level,
    judge: &Judge,
    movers: &[Mover],
    figure: Figure,
    seed: u64,
) -> Vec<Figure> {
    let widen = |corners: &[Vec3; 3]| Triangle(corners.map(DVec3::from));
    let volumes = level
        .pieces
        .iter()
        .filter(|piece| matches!(piece.role, Role::Water | Role::Ladder));
    let volumes: Vec<_> = volumes.collect();
    // Nobody is meant to stand on top of an unseen wall or the sky.
    let seen = level.visible().filter(|&(role, ..)| role == Role::Solid);
    let floors = seen
        .map(|(_, corners, _)| widen(corners))
        .filter(|&triangle| judge.is_walkable(triangle));
    let floors: Vec<_> = floors.collect();
    let running_areas = floors.iter().scan(0.0, |total, floor| {
        *total += floor.cross().length();
        Some(*total)
    });
    let running_areas: Vec<_> = running_areas.collect();

    let random = &mut Pcg32::seed_from_u64(seed);
    let spots = (0..ATTEMPTS).filter_map(|index| {
        // Choosing by count finds the stairs and clutter; choosing by area covers the open ground.
        let floor = match index % 16 {
            0 => {
                return Some(point_on(
                    widen(volumes.choose(random)?.triangles.choose(random)?),
                    random,
                ));
            }
            1..5 if !movers.is_empty() => return Some(beside(movers.choose(random)?, random)),
            1..8 => *floors.choose(random)?,
            _ => {
                let area = running_areas.last()? * random.random::<f64>();
                floors[running_areas.partition_point(|&total| total < area)]
            }
        };
        Some(point_on(floor, random) + DVec3::Y * (figure.rest_on(floor) + DROP_M))
    });
    spots.map(|feet| figure.at(feet)).collect()
}

/// A point on, over, under or next to a mover.
fn beside(mover: &Mover, random: &mut Pcg32) -> DVec3 {
    let [one, other] = mover.span();
    let [min, max] = [one.min(other) - BESIDE_M, one.max(other) + BESIDE_M];
    min + (max - min) * DVec3::from(random.random::<[f64; 3]>())
}

pub fn point_on(Triangle([a, b, c]): Triangle, random: &mut Pcg32) -> DVec3 {
    a.lerp(b.lerp(c, random.random()), random.random::<f64>().sqrt())
}

/// Groups spots that are joined by lines of sight. The last spot heads the first group.
fn rooms(geometry: &Geometry, mut spots: Vec<Figure>) -> Vec<Vec<Figure>> {
    let rooms = std::iter::from_fn(|| {
        let (mut room, mut visited) = (vec![spots.pop()?], 0);
        while let Some(&from) = room.get(visited) {
            room.extend(spots.extract_if(.., |to| {
                let way = to.feet - from.feet;
                way.length() < ROOM_M && geometry.cast(from.centre(), way).is_none()
            }));
            visited += 1;
        }
        Some(room)
    });
    rooms.collect()
}

fn escapes(geometry: &Geometry, origin: DVec3, (rays, bounces): (usize, usize), seed: u64) -> bool {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut bounce = |point: DVec3| {
        let direction = DVec3::from([(); 3].map(|()| random.random_range(-1.0..1.0)));
        let (hit, _) = geometry.cast(
            point,
            direction.normalize_or(DVec3::Y) * geometry.horizon(point),
        )?;
        Some(hit.move_towards(point, BOUNCE_GAP_M))
    };
    (0..rays).any(|_| {
        (0..bounces)
            .try_fold(origin, |point, _| bounce(point))
            .is_none()
    })
}
