//! Crowds, stairs and jumping targets, on generated levels and real ones.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::collide::Pose;
use traceur::glam::{Vec3Swizzles, vec3};
use traceur::navigation::Spot;

use super::*;
use crate::fixture::real_level;

const SPEED: f32 = 5.0;

/// The deepest that two of the crowd are in each other, in metres.
fn overlap(fight: &Fight) -> f32 {
    let feet: Vec<_> = fight
        .world
        .enemies()
        .map(|(_, enemy)| enemy.position())
        .collect();
    let pairs = feet
        .iter()
        .enumerate()
        .flat_map(|(index, one)| feet[..index].iter().map(move |other| *one - *other));
    pairs.map(|apart| 0.8 - apart.length()).fold(0.0, f32::max)
}

/// Runs until everyone has got to the dummy and been taken away. Nobody may fall meanwhile.
/// Returns the deepest overlap.
fn march(fight: &mut Fight, seconds: f32, case: &str) -> f32 {
    let mut deepest = 0.0_f32;
    let done = fight.until(seconds, |fight| {
        let mut there = Vec::new();
        for (id, enemy) in fight.world.enemies() {
            // Stepping off a stair leaves the ground for a moment; 7 m/s is a fall of over a metre.
            assert!(
                enemy.velocity().y > -7.0,
                "{case}: one fell at {}",
                enemy.position()
            );
            there.extend(enemy.has_arrived().then_some(id));
        }
        there
            .into_iter()
            .for_each(|id| _ = fight.world.despawn_enemy(id));
        deepest = deepest.max(overlap(fight));
        fight.world.enemies().count() == 0
    });
    let left: Vec<_> = fight
        .world
        .enemies()
        .map(|(_, enemy)| enemy.position())
        .collect();
    assert!(done, "{case}: snagged at {left:.2?}");
    deepest
}

/// These tables turned about the origin, with nothing under them.
fn turned(yaw: f32, rate: f32, tables: &str) -> (Fight, impl Fn([f32; 3]) -> Vec3 + use<>) {
    let stage = level(&format!("yaw = {yaw}\nstart.at = [0, 0, 0]\n{tables}"));
    let turn = Pose::from_turn(Vec3::Y, yaw.to_radians(), Vec3::ZERO).rotation;
    (
        Fight::with(
            stage,
            HOUND,
            Options {
                rate,
                ..Options::default()
            },
        ),
        move |point| turn * Vec3::from(point),
    )
}

#[test]
fn a_crowd_rounds_a_corner_beside_a_drop() {
    for (yaw, rate, width, walled) in [
        (0.0, 60.0, 2.5, true),
        (27.0, 30.0, 1.6, true),
        (45.0, 60.0, 2.0, false),
        (200.0, 240.0, 3.0, true),
    ] {
        // From a yard, along a ledge, round its inner corner and on to the dummy.
        let mut tables = block([0.0, -1.0, 5.0], [width, 1.0, 10.0 + width])
            + &block([5.0, -1.0, 10.0], [10.0, 1.0, width])
            + &block([14.0, -1.0, 10.0], [8.0, 1.0, 8.0]);
        if walled {
            tables += &block(
                [width / 2.0 + 3.0, -1.0, 7.0 - width / 2.0],
                [6.0, 4.0, 6.0],
            );
        }
        let (mut fight, place) = turned(yaw, rate, &tables);
        for at in 0..36 {
            fight.spawn(
                "hound",
                place([11.5 + (at / 6) as f32, 0.0, 7.5 + (at % 6) as f32]),
            );
        }
        // In single file they would take a fifth of a second each.
        let deepest = march(&mut fight, 27.0 / SPEED + 36.0 * 0.35, &format!("{yaw}°"));
        assert!(deepest < 0.15, "{yaw}°: {deepest}");
    }
}

#[test]
fn a_crowd_gets_through_a_doorway_and_past_those_who_stand_in_it() {
    for (yaw, width) in [(0.0, 1.3), (10.0, 1.5), (45.0, 2.0)] {
        let walls =
            [-1.0, 1.0].map(|side| block([6.0, 0.0, side * (5.0 + width / 2.0)], [2.0, 3.0, 10.0]));
        let (mut fight, place) = turned(
            yaw,
            60.0,
            &(block([6.0, -1.0, 0.0], [24.0, 1.0, 20.0]) + &walls.concat()),
        );
        fight.define(&format!("{HOUND}[enemies.idler]\naggro.range = 0"));
        let idler = fight.spawn("idler", place([6.0, 0.0, 0.0]));
        for at in 0..30 {
            fight.spawn(
                "hound",
                place([10.0 + (at / 6) as f32, 0.0, (at % 6) as f32 - 2.5]),
            );
        }
        let through =
            |fight: &mut Fight| fight.world.enemies().any(|(_, enemy)| enemy.has_arrived());
        assert!(
            fight.until(8.0, through),
            "{yaw}°: held up by one at {}",
            fight.feet(idler)
        );
        fight.world.despawn_enemy(idler);
        assert!(march(&mut fight, 30.0 * 0.4, &format!("{yaw}°")) < 0.15);
    }
}

#[test]
fn a_crowd_gathers_apart_round_its_target_even_from_one_spot() {
    let mut fight = Fight::new("", HOUND);
    for _ in 0..40 {
        fight.spawn("hound", [12.0, 0.0, 0.0]);
    }
    assert!(overlap(fight.wait(10.0)) < 0.1, "{}", overlap(&fight));
    let before: Vec<_> = fight
        .world
        .enemies()
        .map(|(id, enemy)| (id, enemy.position()))
        .collect();
    fight.wait(1.0);
    let drift = before
        .iter()
        .map(|&(id, feet)| fight.feet(id).distance(feet))
        .sum::<f32>()
        / 40.0;
    let furthest = before
        .iter()
        .map(|(_, feet)| feet.length())
        .fold(0.0, f32::max);
    // Packed all round it they would reach 3.3 m, and in single file 38 m.
    assert!(drift < SPEED / 5.0 && furthest < 7.0, "{drift}, {furthest}");
}

#[test]
fn two_files_pass_each_other_in_a_corridor() {
    let (mut fight, place) = turned(0.0, 60.0, &block([0.0, -1.0, 0.0], [3.0, 1.0, 60.0]));
    fight.define("[enemies.guard]\nmovement.patrol = { speed = 4, length = 25, wait = 99 }");
    for (side, at) in [-1.0, 1.0]
        .into_iter()
        .flat_map(|side| (0..5).map(move |at| (side, at)))
    {
        let yaw = if side > 0.0 {
            0.0
        } else {
            std::f32::consts::PI
        };
        fight.world.spawn_enemy(
            "guard",
            place([0.0, 0.0, side * (5.0 + 1.5 * at as f32)]),
            yaw,
        );
    }
    fight.wait(10.0);
    for (_, guard) in fight.world.enemies() {
        let (home, ahead) = guard.home();
        assert!(
            (guard.position() - home).dot(ahead) > 22.0,
            "{}",
            guard.position()
        );
    }
}

/// A floor 4 m up, with stairs to it that begin 20 m off and rise toward it.
fn two_floors() -> String {
    block([0.0, -1.0, 8.0], [16.0, 1.0, 36.0])
        + &block([0.0, 3.7, 0.0], [10.0, 0.3, 20.0])
        + "[[stairs]]\nat = [0, 0, 14]\nsize = [2, 4, 8]\n"
}

#[test]
fn it_takes_the_stairs_to_a_target_on_the_floor_above_or_below() {
    for (yaw, rate) in [(0.0, 60.0), (33.0, 30.0), (135.0, 240.0)] {
        for (from, to) in [(0.0, 4.0), (4.0, 0.0)] {
            let (mut fight, place) = turned(yaw, rate, &two_floors());
            let id = fight
                .dummy(place([0.0, to, 0.0]))
                .spawn("grunt", place([0.0, from, 0.0]));
            fight.world.alert(id, DUMMY);
            assert!(
                fight.until(10.0, |fight| !fight.blows().is_empty()),
                "{yaw}°: {}",
                fight.feet(id)
            );
            assert_near(fight.feet(id).y, to, 0.01);
        }
    }
}

#[test]
fn it_keeps_chasing_a_target_in_mid_jump() {
    // Over its own floor, and out over the edge.
    for landing in [[0.0, 4.0, -4.0], [0.0, 4.0, -13.0]] {
        let (mut fight, place) = turned(20.0, 60.0, &two_floors());
        let id = fight.spawn("hound", place([3.0, 0.0, -5.0]));
        fight.dummy(place([0.0, 4.0, -8.0])).wait(0.6);
        let mut slowest = SPEED;
        let arrived = fight.until(14.0, |fight| {
            let phase = fight.now() % 1.0;
            let out = 1.0 - (2.0 * phase - 1.0).abs();
            let feet = vec3(0.0, 4.0, -8.0).lerp(landing.into(), out)
                + Vec3::Y * 20.0 * phase * (1.0 - phase);
            let enemy = fight.dummy(place(feet.into())).enemy(id);
            if (enemy.position().y - 2.0).abs() < 1.5 {
                slowest = slowest.min(enemy.velocity().xz().length());
            }
            enemy.position().distance(place([0.0, 4.0, -6.0])) < 3.0
        });
        assert!(
            arrived && slowest > 0.8 * SPEED,
            "{slowest} m/s, at {}",
            fight.feet(id)
        );
    }
}

/// Crowds from all over a level go to targets all over it.
fn cross(name: &str, stage: Arc<Level>) {
    let fresh = Fight::with(
        stage,
        HOUND,
        Options {
            enemies: false,
            ..Options::default()
        },
    );
    let definitions = fresh.world.definitions();
    let body = definitions
        .enemy(definitions.enemy_named("hound").unwrap())
        .unwrap()
        .body;
    let navigator = fresh.world.navigator(&body);
    let mesh = navigator.mesh();
    let middle = |corners: &[Vec3]| corners.iter().sum::<Vec3>() / corners.len() as f32;
    let spots: Vec<Spot> = mesh
        .polygons()
        .filter_map(|corners| mesh.snap(middle(corners), 0.5))
        .collect();
    let spots: Vec<_> = spots
        .into_iter()
        .filter(|spot| navigator.is_open(spot.polygon))
        .collect();
    let mut random = Pcg32::seed_from_u64(1);
    let mut anywhere = || spots[random.random_range(0..spots.len())];
    let mut marches = 0;
    for _ in 0..400 {
        let (mut fight, goal) = (fresh.clone(), anywhere());
        let (mut longest, mut climbs) = (0.0_f32, false);
        for start in std::iter::repeat_with(&mut anywhere).take(300) {
            let feet = || fight.world.enemies().map(|(_, other)| other.position());
            if feet().count() < 20
                && feet().all(|other| other.distance(start.point) > 1.0)
                && let Some(way) = navigator.distance(start, goal).filter(|&way| way < 70.0)
            {
                fight.spawn("hound", start.point);
                longest = longest.max(way);
                climbs |= goal.point.y - start.point.y > 2.0;
            }
        }
        // Every other crowd has to go upstairs.
        if longest > 15.0 && (climbs || marches % 2 == 1) {
            fight
                .dummy(goal.point + Vec3::Y)
                .wait(0.5)
                .dummy(goal.point);
            march(
                &mut fight,
                1.2 * longest / SPEED + 6.0,
                &format!("{name}, to {}", goal.point),
            );
            marches += 1;
        }
        if marches == 8 {
            return;
        }
    }
    panic!("{name} has only {marches} ways to go");
}

#[test]
fn crowds_cross_a_cluttered_level() {
    let (mut random, mut text) = (
        Pcg32::seed_from_u64(0),
        two_floors().replace("16.0, 1.0, 36.0", "50.0, 1.0, 60.0"),
    );
    for index in 0..80 {
        let mut between = |low: f32, high: f32| random.random_range(low..high);
        let at = [
            between(8.0, 24.0) * if index % 2 == 0 { 1.0 } else { -1.0 },
            0.0,
            between(-20.0, 36.0),
        ];
        let size = [
            between(0.5, 4.0),
            [0.3, 0.5, 1.2, 3.0, 0.2][index % 5],
            between(0.5, 4.0),
        ];
        let pitch = if index % 5 == 4 {
            between(10.0, 55.0)
        } else {
            0.0
        };
        text += &format!(
            "{}yaw = {}\npitch = {pitch}\n",
            block(at, size),
            between(0.0, 90.0)
        );
    }
    cross("clutter", level(&text));
}

fn cross_real(name: &str) {
    if let Some(path) = real_level(name) {
        cross(name, Level::load(path).unwrap().into());
    }
}

#[test]
fn crowds_cross_the_dungeon() {
    cross_real("recast/dungeon.obj");
}

#[test]
fn crowds_cross_nav_test() {
    cross_real("recast/nav_test.obj");
}

#[test]
fn crowds_cross_a_quake_level() {
    cross_real("librequake/lq_e0m1.map");
}

#[test]
fn distant_chasers_set_off_at_once_and_catch_a_target_that_runs_through_a_forest() {
    let trees = block([-28.0, 0.0, -28.0], [1.0, 3.0, 1.0])
        + "yaw = 20\nrepeat = [{ count = 15, step = [4, 0, 0] }, { count = 15, step = [0, 0, 4] }]\n";
    let (mut fight, _) = turned(
        0.0,
        60.0,
        &(block([0.0, -1.0, 0.0], [64.0, 1.0, 64.0]) + &trees),
    );
    let ids = [-26.0, 2.0, 30.0].map(|z| fight.spawn("hound", [30.0, 0.0, z]));
    fight.dummy([-30.0, 0.0, -30.0]).wait(0.4);
    assert!(ids.iter().all(|&id| fight.enemy(id).velocity().x < -2.0));
    fight.until(10.0, |fight| {
        let z = -30.0 + SPEED * fight.now();
        fight.dummy([-30.0, 0.0, z]);
        false
    });
    march(&mut fight, 8.0, "forest");
}
