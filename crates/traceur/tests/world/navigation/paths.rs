//! Which paths exist, and how long they are.

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use traceur::World;
use traceur::glam::{Vec3, Vec3Swizzles};
use traceur::level::Level;
use traceur::motion::Body;

use super::flood::{self, Flood};
use super::real_levels;
use super::{YARD, anywhere, block, generated, navigator, path, spot};

/// Two lattices disagree on a passage that only just fits. So a path must exist where a fill joins
/// the points for a somewhat clumsier body, and only where one does for a somewhat nimbler.
fn agrees_with_a_flood_fill(level: Arc<Level>, body: Body) {
    let [clumsy, nimble] = [1.0, -1.0].map(|sign| Body {
        radius: body.radius + 0.15 * sign,
        height: body.height + 0.1 * sign,
        step_height: body.step_height - 0.04 * sign,
        // Rubble has steep facets that are stepped over.
        slope_limit: if sign > 0.0 {
            body.slope_limit - 3.0
        } else {
            89.0
        },
    });
    let (scene, mut random) = (level.scene(), Pcg32::seed_from_u64(1));
    let floors = (0..50_000)
        .filter_map(|_| flood::floor(&scene, &clumsy, anywhere(&level, &mut random), 4.0));
    let mut points: Vec<Vec3> = floors.take(90).collect();
    let [least, most] = [clumsy, nimble].map(|body| Flood::new(&scene, &body, &points));
    points.retain(|&point| least.group_of(point).is_some());

    let navigator = World::new(level, 60.0).navigator(&body);
    let (mut joined, mut apart, mut doubtful) = (0, 0, 0);
    for (&to, &from) in points
        .iter()
        .flat_map(|to| points.iter().map(move |from| (to, from)))
    {
        let [start, goal] = [from, to].map(|point| {
            let spot = navigator.mesh().snap(point, 0.6);
            spot.unwrap_or_else(|| panic!("no mesh at {point}"))
        });
        let found = navigator.path(start, goal);
        if least.group_of(from) == least.group_of(to) {
            assert!(found.is_some(), "no path from {from} to {to}");
            joined += 1;
        } else if most.group_of(from) != most.group_of(to) {
            assert!(found.is_none(), "a path from {from} to {to}: {found:?}");
            apart += 1;
        } else {
            doubtful += 1;
        }
    }
    assert!(
        joined > 200 && apart > 100,
        "{joined} joined and {apart} apart"
    );
    assert!(
        doubtful < (joined + apart) / 2,
        "{doubtful} of the pairs show nothing"
    );
}

#[test]
fn a_path_exists_when_a_flood_fill_joins_its_ends_on_generated_levels() {
    for seed in 0..6 {
        agrees_with_a_flood_fill(generated(seed), Body::default());
    }
}

#[test]
fn a_path_exists_when_a_flood_fill_joins_its_ends_on_real_levels() {
    real_levels().for_each(|(level, body)| agrees_with_a_flood_fill(level, body));
}

#[test]
fn a_path_round_a_wall_is_about_as_short_as_geometry_allows() {
    for yaw in [0.0_f32, 17.0, 45.0, 90.0, 133.0] {
        let wall = block("box", [0.0; 3], [10.0, 3.0, 0.2]);
        let navigator = navigator(&format!("{YARD}{wall}yaw = {yaw}\n"));
        let (sine, cosine) = libm::sincosf(yaw.to_radians());
        let turned = |x: f32, z: f32| [x * cosine + z * sine, 0.0, z * cosine - x * sine];
        for x in [-3.0_f32, -1.5, 2.0, 4.0] {
            let (from, to) = (turned(x, 6.0), turned(x, -6.0));
            // To the nearer end, a radius out from it, and back.
            let least = 2.0 * libm::hypotf(5.4 - x.abs(), 6.0);
            let length = path(&navigator, from, to).unwrap().length;
            assert!(
                (least - 0.3..least + 0.8).contains(&length),
                "{yaw}° {x}: {length}, not {least}"
            );
            let distance = navigator.distance(spot(&navigator, from), spot(&navigator, to));
            assert_eq!(distance, Some(length));
        }
    }
}

#[test]
fn open_floor_is_crossed_in_one_line() {
    let found = path(&navigator(YARD), [-14.0, 0.0, -13.0], [13.0, 0.0, 9.0]).unwrap();
    assert_eq!(found.points.len(), 2);
}

#[test]
fn the_floor_above_is_reached_by_the_stairs() {
    let shelf = block("box", [0.0, 2.8, -8.0], [10.0, 0.2, 6.0]);
    let stairs = block("stairs", [4.0, 0.0, -2.0], [2.0, 3.0, 6.0]);
    let navigator = navigator(&format!("{YARD}{shelf}{stairs}"));
    let found = path(&navigator, [-3.0, 0.0, -8.0], [-3.0, 3.0, -8.0]).unwrap();
    assert!(found.points.iter().any(|point| point.z > 0.0), "{found:?}");

    for (height, floor) in [(0.0, 0.0), (0.9, 0.0), (3.0, 3.0), (9.0, 3.0)] {
        let feet = Vec3::new(-3.0, height, -8.0);
        let under = navigator.mesh().under(feet).unwrap().point;
        assert!(
            under.xz() == feet.xz() && (under.y - floor).abs() < 0.05,
            "{under} under {feet}"
        );
    }
}

#[test]
fn an_answer_does_not_depend_on_what_was_asked_before() {
    let level = generated(3);
    let navigator =
        |level: &Arc<Level>| World::new(level.clone(), 60.0).navigator(&Body::default());
    let [one, other] = [&level, &Arc::new(Level::clone(&level))].map(navigator);
    let mut random = Pcg32::seed_from_u64(2);
    let spots = (0..100).filter_map(|_| one.mesh().under(anywhere(&level, &mut random)));
    let spots: Vec<_> = spots.collect();
    let pairs: Vec<_> = (0..spots.len() * 4)
        .map(|at| (spots[at / 4], spots[at % 4]))
        .collect();
    let forward: Vec<_> = pairs.iter().map(|&(from, to)| one.path(from, to)).collect();
    assert!(forward.iter().flatten().any(|found| found.points.len() > 4));
    for (&(from, to), expected) in pairs.iter().zip(forward).rev() {
        assert_eq!(other.path(from, to), expected);
    }
}
