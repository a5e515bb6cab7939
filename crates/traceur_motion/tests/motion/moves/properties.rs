//! What holds for every preset under seeded random input.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur_collide::Filter;

use super::*;

/// Half the width of the yard, in metres.
const YARD: f32 = 12.0;

/// How many blocks make the yard cluttered.
const CLUTTER: usize = 24;

fn vector(random: &mut Pcg32, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.random_range(-size..size)))
}

fn any_turn(random: &mut Pcg32) -> Mat3 {
    Mat3::from_axis_angle(
        vector(random, 1.0).normalize(),
        random.random_range(0.0..3.2),
    )
}

/// A walled yard of upright and tumbled blocks, with stairs, a pool and ladders.
fn yard(seed: u64, blocks: usize) -> Scene {
    let random = &mut Pcg32::seed_from_u64(seed);
    let mut site = Site::default().block([-YARD, -1.0, -YARD], [YARD, 0.0, YARD]);
    for quarter in 0..4 {
        let turn = Mat3::from_rotation_y(quarter as f32 * std::f32::consts::FRAC_PI_2);
        site = site.shaped([YARD, -1.0, -YARD], [YARD + 1.0, 40.0, YARD], |corner| {
            turn * corner
        });
    }
    for index in 0..blocks {
        let (half, at) = (
            vector(random, 2.0).abs() + 0.02,
            vector(random, YARD) * vec3(1.0, 0.2, 1.0) + Vec3::Y,
        );
        let upright = Mat3::from_rotation_y(random.random_range(0.0..3.2));
        let turn = if index % 3 == 0 {
            any_turn(random)
        } else {
            upright
        };
        site = site.shaped((-half).into(), half.into(), |corner| at + turn * corner);
    }
    for index in 1..8 {
        site = site.block(
            [0.3 * index as f32, 0.0, 2.0],
            [3.0, 0.21 * index as f32, 6.0],
        );
    }
    let pool = Site::default().block([-YARD, 0.0, -YARD], [-5.0, 3.0, -3.0]);
    let ladder = Site::default().block([YARD - 0.33, 0.0, -YARD], [YARD, 6.0, 0.0]);
    let mut scene = Scene::default();
    for (site, layers) in [
        (site, Layers::SOLID),
        (pool, Layers::WATER),
        (ladder, Layers::LADDER),
    ] {
        scene.insert(site.solid().on(layers));
    }
    scene.settle();
    scene
}

/// Input as a restless player gives it: mostly forward, turning, and holding buttons for a while.
fn inputs(seed: u64, rate: f32) -> impl Iterator<Item = Input> {
    let mut random = Pcg32::seed_from_u64(seed);
    let (mut input, mut turning) = (AHEAD.facing(random.random_range(0.0..360.0)), 0.0);
    std::iter::repeat_with(move || {
        let mut happens = |each_second: f32| random.random::<f32>() < each_second / rate;
        for (button, down, up) in [
            (JUMP, 2.0, 5.0),
            (CROUCH, 0.5, 2.0),
            (SPRINT, 2.0, 1.0),
            (DASH, 0.5, 9.0),
            (GLIDE, 0.3, 2.0),
        ] {
            if happens(if input.buttons.contains(button) {
                up
            } else {
                down
            }) {
                input.buttons.toggle(button);
            }
        }
        if happens(2.0) {
            let change = vector(&mut random, 1.0);
            input = input
                .stick(change.x + 0.7, change.y)
                .pitched(change.z * 50.0);
            turning = random.random_range(-2.0..2.0);
        }
        input.yaw += turning / rate;
        input
    })
}

/// A character that has been playing in the yard for a while, and the input still to come.
fn playing(
    preset: &str,
    rate: f32,
    seed: u64,
    blocks: usize,
) -> (Run, impl Iterator<Item = Input> + use<>) {
    let start = vector(&mut Pcg32::seed_from_u64(!seed), YARD - 1.0).with_y(3.0);
    let mut run = Run::new(preset, &yard(seed, blocks), rate).at(start);
    let mut inputs = inputs(seed, rate);
    inputs
        .by_ref()
        .take(rate as usize)
        .for_each(|input| run.tick(input));
    (run, inputs)
}

#[test]
fn no_input_makes_a_non_finite_number_or_ends_inside_a_solid() {
    let wild = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        -1e20,
        1e-40,
        -0.0,
    ];
    let mut modes = BTreeSet::new();
    for (seed, (preset, rate)) in (0..).zip((0..4).flat_map(|_| sweep(presets()))) {
        let (mut run, inputs) = playing(preset, rate, seed, CLUTTER);
        let random = &mut Pcg32::seed_from_u64(seed);
        for mut input in inputs.take(20 * rate as usize) {
            let value = wild[random.random_range(0..wild.len())];
            match random.random_range(0..8 * rate as u32) {
                0..4 => input.forward = value,
                4..8 => input.right = value,
                8..12 => input.yaw = value,
                12..16 => input.pitch = value,
                16 => run.push(vector(random, 20.0)),
                17 => run.abilities = Abilities::from_bits_retain(random.random()),
                18..24 => run.abilities = Abilities::all(),
                _ => {}
            }
            run.tick(input);
            let numbers = [run.position, run.velocity, run.acceleration, run.looking()];
            assert!(
                numbers.iter().all(|vector| vector.is_finite()),
                "seed {seed}; {run}"
            );
            assert!(
                !run.scene
                    .overlaps(run.capsule(&run.tuning), Filter::default()),
                "seed {seed}; {run}"
            );
        }
        modes.extend(run.modes());
    }
    assert_eq!(modes.len(), 8, "every mode was tried: {modes:?}");
}

/// How far apart a second's play ends in the yard and in a turned and moved copy of it.
fn gap_when_turned(preset: &str, rate: f32, seed: u64, blocks: usize) -> f32 {
    let (played, inputs) = playing(preset, rate, seed, blocks);
    let inputs: Vec<_> = inputs.take(rate as usize).collect();
    let random = &mut Pcg32::seed_from_u64(seed);
    let turned = Pose {
        rotation: any_turn(random),
        translation: vector(random, 50.0),
    };
    let [plain, turned] = [Pose::default(), turned].map(|pose| {
        let mut run = played.turned(pose);
        inputs.iter().for_each(|&input| run.tick(input));
        pose.inverse().apply(run.position)
    });
    plain.distance(turned)
}

#[test]
fn turning_or_moving_the_whole_level_changes_a_run_by_under_a_centimetre() {
    let cases = || (0..).zip((0..15).flat_map(|_| sweep(presets())));
    for (seed, (preset, rate)) in cases() {
        assert_near!(
            gap_when_turned(preset, rate, seed, 0),
            0.0,
            0.01,
            "{preset} at {rate} Hz, seed {seed}"
        );
    }
    // Among tumbled blocks a few runs graze an edge, where rounding decides what comes next.
    let parted = cases()
        .filter(|&(seed, (preset, rate))| gap_when_turned(preset, rate, seed, CLUTTER) >= 0.01)
        .count();
    assert!(parted * 100 <= cases().count(), "{parted} runs parted");
}

#[test]
fn steering_a_slide_never_adds_speed() {
    for (seed, (preset, rate)) in (0..).zip((0..8).flat_map(|_| sweep(["momentum", "blade"]))) {
        let slope = Site::default().slope(seed as f32 * 0.6 - 25.0).scene();
        let mut run = Run::new(preset, &slope, rate);
        run.hold(AHEAD.with(SPRINT), 1.0);
        run.tick(AHEAD.with(CROUCH));
        assert_eq!(run.mode, Mode::Sliding, "{run}");
        for input in inputs(seed, rate).take(rate as usize / 3) {
            run.forget();
            let mut unsteered = run.clone();
            unsteered.tick(IDLE.with(CROUCH));
            if run.mode == Mode::Sliding {
                run.tick(Input {
                    buttons: CROUCH,
                    ..input
                });
                assert_near!(
                    run.velocity.length(),
                    unsteered.velocity.length(),
                    1e-3,
                    "seed {seed}; {run}"
                );
            }
        }
    }
}

#[test]
fn standing_still_does_not_change_the_next_fall() {
    for (seed, (preset, rate)) in (0..).zip(sweep(presets())) {
        let [brief, long] = [0.1, 10.0].map(|seconds| {
            let mut run = Run::new(preset, &cliff(), rate).at([-1.0, 0.0, 0.0]);
            run.hold(IDLE, seconds);
            run.until_mode(AHEAD, "airborne");
            inputs(seed, rate)
                .take(rate as usize)
                .for_each(|input| run.tick(input));
            run
        });
        assert!(
            brief.position.abs_diff_eq(long.position, 1e-4),
            "{brief}, but {long}"
        );
    }
}

#[test]
fn pausing_or_restoring_a_snapshot_changes_nothing() {
    for (seed, (preset, rate)) in (0..).zip(sweep(presets())) {
        let (mut run, inputs) = playing(preset, rate, seed, CLUTTER);
        let mut paused = run.clone();
        for input in inputs.take(5 * rate as usize) {
            for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
                paused.dt = dt;
                paused.tick(AHEAD.with(Buttons::all()));
            }
            let snapshot = serde_json::to_string(&paused.character).unwrap();
            (paused.character, paused.dt) = (serde_json::from_str(&snapshot).unwrap(), run.dt);
            paused.tick(input);
            run.tick(input);
            assert_eq!(paused.character, run.character, "seed {seed}; {run}");
        }
        assert_eq!(paused.events, run.events);
    }
}

#[test]
fn up_can_change_in_the_middle_of_any_move() {
    for (seed, (preset, rate)) in (0..).zip(sweep(presets())) {
        let (mut run, mut inputs) = playing(preset, rate, seed, CLUTTER);
        let random = &mut Pcg32::seed_from_u64(seed);
        for up in [
            Vec3::X,
            -Vec3::Y,
            vector(random, 3.0),
            Vec3::ZERO,
            Vec3::NAN,
            Vec3::Z,
        ] {
            run.up = up;
            for input in inputs.by_ref().take(rate as usize / 2) {
                run.tick(input);
                assert!(
                    run.position.is_finite() && run.velocity.length() < 250.0,
                    "seed {seed}; {run}"
                );
                assert!(
                    !run.scene
                        .overlaps(run.capsule(&run.tuning), Filter::default()),
                    "seed {seed}; {run}"
                );
            }
        }
    }
}
