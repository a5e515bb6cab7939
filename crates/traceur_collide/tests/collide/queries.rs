//! Sweeps, rays and contacts against triangles.

use glam::{DVec3, Vec3, vec3};
use traceur_collide::{Capsule, Filter, Hit, TOLERANCE, push_out};

use crate::twin::{gap, gap_along, least, point_to_triangle};
use crate::{Dice, scene_of, shells};

/// Places to test at, each with the error that rounding may cause there.
const PLACES: [(Vec3, f64); 2] = [(Vec3::ZERO, 5e-5), (vec3(1000.0, -300.0, 700.0), 2e-4)];

fn gap_to_all(capsule: Capsule, triangles: &[[Vec3; 3]]) -> f64 {
    triangles
        .iter()
        .map(|triangle| {
            gap(capsule, DVec3::ZERO, |point| {
                point_to_triangle(point, triangle)
            })
        })
        .fold(f64::MAX, f64::min)
}

/// Checks that a sweep that began clear of these convex things went as far as it could, and no farther.
pub fn check_sweep<D: Fn(DVec3) -> f64>(
    capsule: Capsule,
    motion: Vec3,
    hit: Option<Hit>,
    things: &[D],
    touched: usize,
    error: f64,
) {
    let slack = f64::from(TOLERANCE) + error;
    let clear = motion.as_dvec3() * f64::from(hit.map_or(1.0, |hit| hit.fraction));
    for thing in things {
        assert!(
            gap_along(capsule, clear, thing) > -slack,
            "sank: {capsule:?} by {motion}, {hit:?}"
        );
    }
    let Some(hit) = hit else { return };
    let thing = &things[touched];
    assert!(
        gap(capsule, clear, thing) < 2.0 * slack,
        "stopped short: {capsule:?} by {motion}, {hit:?}"
    );
    assert!(
        thing(hit.point.as_dvec3()).abs() < slack,
        "off the surface: {hit:?}"
    );
    // The normal is right if the whole radius of it, from the point, is clear of the thing.
    let out = hit.point.as_dvec3() + hit.normal.as_dvec3() * f64::from(capsule.radius);
    assert!(
        (thing(out) - f64::from(capsule.radius)).abs() < slack && hit.normal.dot(motion) < 0.0,
        "{hit:?}"
    );
}

#[test]
fn sweeps_stop_at_the_first_touch() {
    let (mut hits, mut misses) = (0, 0);
    for seed in 0..24 {
        let (mut dice, (place, error)) = (Dice::new(seed), PLACES[seed as usize % 2]);
        let triangles = dice.triangles(place);
        let things: Vec<_> = triangles
            .iter()
            .map(|triangle| move |point| point_to_triangle(point, triangle))
            .collect();
        let scene = scene_of(shells(&triangles));
        for _ in 0..60 {
            let mut capsule = dice.capsule(place);
            if gap_to_all(capsule, &triangles) < 0.0 {
                continue;
            }
            let mut motion = dice.direction() * dice.pick(&[0.1, 1.0, 3.0, 12.0]);
            // The second sweep starts touching and slides, as a character's does.
            for _ in 0..2 {
                let hit = scene.sweep(capsule, motion, Filter::default());
                check_sweep(
                    capsule,
                    motion,
                    hit,
                    &things,
                    hit.map_or(0, |hit| hit.surface.material as usize),
                    error,
                );
                let Some(hit) = hit else {
                    misses += 1;
                    break;
                };
                hits += 1;
                (capsule, motion) = (
                    capsule.moved(motion * hit.fraction),
                    motion.reject_from(hit.normal),
                );
            }
        }
    }
    assert!(
        hits > 300 && misses > 300,
        "{hits} hits and {misses} misses"
    );
}

#[test]
fn an_overlap_stops_only_motion_that_deepens_it() {
    let floor = [[
        vec3(-9.0, 0.0, -9.0),
        vec3(0.0, 0.0, 9.0),
        vec3(9.0, 0.0, -9.0),
    ]];
    let scene = scene_of(shells(&floor));
    let sunk = Capsule::standing(Vec3::Y * -0.1, Vec3::Y, 0.4, 1.8);
    assert_eq!(scene.sweep(sunk, Vec3::X, Filter::default()), None);
    assert_eq!(scene.sweep(sunk, Vec3::Y, Filter::default()), None);
    let hit = scene
        .sweep(sunk, vec3(1.0, -0.01, 0.0), Filter::default())
        .unwrap();
    assert!(hit.fraction == 0.0 && hit.normal == Vec3::Y && (hit.depth - 0.1).abs() < 1e-6);
}

#[test]
fn rays_stop_at_the_first_surface() {
    let mut hits = 0;
    for seed in 0..20 {
        let (mut dice, (place, error)) = (Dice::new(seed), PLACES[seed as usize % 2]);
        let triangles = dice.triangles(place);
        let scene = scene_of(shells(&triangles));
        for _ in 0..300 {
            let (origin, motion) = (
                place + dice.within(4.0),
                dice.direction() * dice.pick(&[1.0, 20.0]),
            );
            let hit = scene.ray(origin, motion, Filter::default());
            let clear = motion.as_dvec3() * f64::from(hit.map_or(1.0, |hit| hit.fraction) * 0.999);
            for triangle in &triangles {
                let nearest =
                    least(|time| point_to_triangle(origin.as_dvec3() + clear * time, triangle));
                assert!(
                    nearest > 3e-7,
                    "passed through {triangle:?} from {origin} by {motion}"
                );
            }
            if let Some(hit) = hit {
                assert!(
                    point_to_triangle(
                        hit.point.as_dvec3(),
                        &triangles[hit.surface.material as usize]
                    ) < 4.0 * error
                );
                assert!(hit.normal.dot(motion) < 0.0);
                hits += 1;
            }
        }
    }
    assert!(hits > 300);
}

#[test]
fn rays_aimed_at_seams_do_not_slip_through() {
    let mut dice = Dice::new(1);
    for _ in 0..2000 {
        let [a, b] = [dice.within(20.0), dice.within(20.0)];
        let side = (b - a).any_orthonormal_vector() * dice.between(0.1, 9.0);
        let scene = scene_of(shells(&[[a, b, a + side], [b, a, b - side]]));
        let origin = dice.within(50.0);
        assert!(
            scene
                .ray(
                    origin,
                    (a.lerp(b, dice.between(0.1, 0.9)) - origin) * 2.0,
                    Filter::default()
                )
                .is_some()
        );
    }
}

#[test]
fn contacts_are_the_overlapping_triangles_and_push_out_clears_them() {
    let (mut contacts, mut freed) = (0, 0);
    for seed in 0..20 {
        let (mut dice, (place, error)) = (Dice::new(seed), PLACES[seed as usize % 2]);
        let triangles = dice.triangles(place);
        let scene = scene_of(shells(&triangles));
        for _ in 0..100 {
            let capsule = dice.capsule(place);
            let mut depths = vec![None; triangles.len()];
            scene.contacts(capsule, Filter::default(), |contact| {
                depths[contact.surface.material as usize] = Some(f64::from(contact.depth))
            });
            for (triangle, depth) in triangles.iter().zip(&depths) {
                let expected = -gap(capsule, DVec3::ZERO, |point| {
                    point_to_triangle(point, triangle)
                });
                match depth {
                    // A pierced triangle's depth goes on past the radius.
                    Some(depth) => assert!(
                        (depth.min(f64::from(capsule.radius)) - expected).abs() < error,
                        "{depth}, not {expected}"
                    ),
                    None => assert!(expected < f64::from(TOLERANCE) + error),
                }
            }
            let overlaps = depths.iter().flatten().count();
            contacts += overlaps;
            assert_eq!(scene.overlaps(capsule, Filter::default()), overlaps > 0);
            if let Some(offset) = push_out(capsule, |moved| scene.deepest(moved, Filter::default()))
                .filter(|_| overlaps > 0)
            {
                assert!(
                    gap_to_all(capsule.moved(offset), &triangles) > -f64::from(TOLERANCE) - error
                );
                freed += 1;
            }
        }
    }
    assert!(
        contacts > 1000 && freed > 400,
        "{contacts} contacts, {freed} freed"
    );
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let shape = shells(&dice.triangles(Vec3::ZERO));
        let scenes = [
            scene_of(shape.clone().with_baseline_instructions()),
            scene_of(shape),
        ];
        for _ in 0..200 {
            let (capsule, motion, all) = (
                dice.capsule(Vec3::ZERO),
                dice.direction() * 4.0,
                Filter::default(),
            );
            let [plain, best] = scenes.each_ref().map(|scene| {
                format!(
                    "{:?}",
                    (
                        scene.sweep(capsule, motion, all),
                        scene.ray(capsule.a, motion, all),
                        scene.deepest(capsule, all)
                    )
                )
            });
            assert_eq!(plain, best);
        }
    }
}
