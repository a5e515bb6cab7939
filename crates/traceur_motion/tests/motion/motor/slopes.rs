//! Slopes that can and cannot be stood on.

use glam::{Vec3, vec3};
use traceur_motion::SKIN;

use super::{GRAVITY, Runner};
use crate::assert_near;
use crate::fixture::{RATES, Site, heading};

#[test]
fn standing_on_a_slope_does_not_drift() {
    for (angle, rate) in [5.0, 30.0, 44.0, 45.0]
        .into_iter()
        .flat_map(|angle| RATES.map(|rate| (angle, rate)))
    {
        let scene = Site::default().slope(angle).scene();
        let mut runner = Runner::standing(&scene, Vec3::Y, rate);
        let start = runner.mover.position;
        assert!(
            runner
                .run(Vec3::ZERO, 60.0)
                .iter()
                .all(|tick| tick.grounded && tick.feet.distance(start) < 0.001)
        );
    }
}

#[test]
fn a_slope_past_the_limit_is_slid_down() {
    let scene = Site::default().slope(46.0).scene();
    for rate in RATES {
        let ticks = Runner::new(&scene, Vec3::Y * 0.2, rate).run(Vec3::ZERO, 3.0);
        assert!(
            ticks
                .iter()
                .all(|tick| !tick.grounded && tick.moved.y < 0.0)
        );
    }
}

#[test]
fn ramps_are_followed_up_over_and_down_at_full_speed() {
    for angle in [5.0, 30.0, 44.0_f32] {
        let ridge = |i: f32, j: f32| {
            vec3(
                5.0 * i,
                (1.0 - i.abs()).max(0.0) * 5.0 * angle.to_radians().tan(),
                50.0 * j,
            )
        };
        let scene = Site::default().grid([8, 1], ridge).scene();
        for (rate, speed, aim) in RATES
            .into_iter()
            .flat_map(|rate| [(rate, 8.0, 0.0), (rate, 30.0, 0.0), (rate, 8.0, 35.0)])
        {
            for tick in Runner::standing(&scene, Vec3::X * -7.0, rate)
                .run(heading(aim) * speed, 20.0 / speed)
            {
                assert!(
                    tick.grounded,
                    "{angle}° at {rate} Hz, {speed} m/s: {tick:?}"
                );
                assert_near!(
                    tick.advance() * rate / speed,
                    1.0,
                    0.01,
                    "{angle}° at {rate} Hz, {speed} m/s"
                );
            }
        }
    }
}

#[test]
fn pushing_into_the_foot_of_a_steep_face_stays_on_the_floor() {
    for angle in [47.0, 60.0, 80.0, 89.0] {
        let scene = Site::floor().slope(angle).scene();
        for (rate, aim) in RATES
            .into_iter()
            .flat_map(|rate| [0.0, 45.0, 80.0].map(|aim| (rate, aim)))
        {
            for tick in Runner::standing(&scene, Vec3::NEG_X, rate).run(heading(aim) * 8.0, 2.0) {
                assert!(tick.grounded, "{angle}° at {rate} Hz: {tick:?}");
                assert_near!(tick.feet.y, SKIN, 0.0005, "{angle}° at {rate} Hz");
                assert_near!(tick.moved.z * rate, 8.0 * heading(aim).z, 0.01);
            }
        }
    }
}

#[test]
fn jumping_at_a_steep_face_gains_no_height() {
    let jump = 8.0;
    for (angle, rate) in [50.0, 70.0, 85.0]
        .into_iter()
        .flat_map(|angle| RATES.map(|rate| (angle, rate)))
    {
        let scene = Site::floor().slope(angle).scene();
        for aim in [0.0, 50.0] {
            let (mut runner, mut jumps) = (Runner::standing(&scene, Vec3::X * -3.0, rate), 0);
            for _ in 0..10 * rate as usize {
                if runner.mover.ground.is_some() {
                    runner.jump(jump);
                    jumps += 1;
                }
                let tick = runner.tick(heading(aim) * 8.0);
                assert!(
                    !tick.grounded || tick.feet.y < 0.01,
                    "stood on {angle}°: {tick:?}"
                );
                // The runner's first tick has no gravity, which adds half a tick's rise.
                assert!(
                    tick.feet.y < jump * jump / (2.0 * GRAVITY) + jump / rate / 2.0 + 0.01,
                    "{angle}°: {tick:?}"
                );
            }
            assert!(jumps >= 5, "hung on {angle}° at {rate} Hz");
        }
    }
}

#[test]
fn running_off_the_top_of_a_ramp_always_keeps_its_rise() {
    for (rate, turn) in RATES
        .into_iter()
        .flat_map(|rate| (0..24).map(move |turn| (rate, turn as f32)))
    {
        let (along, across) = (heading(turn * 7.0), heading(turn * 7.0 + 90.0));
        let place = |corner: Vec3| {
            along * corner.x + across * corner.z + Vec3::Y * (corner.y + corner.x / 2.0)
        };
        let scene = Site::default()
            .shaped([-9.0, -9.0, -1.0], [0.0, 0.0, 1.0], place)
            .scene();
        let ticks =
            Runner::standing(&scene, along * (-1.0 - turn * 0.013), rate).run(along * 8.0, 0.5);
        let launch = ticks.iter().find(|tick| !tick.grounded).unwrap();
        assert_near!(launch.velocity.y, 4.0, 0.01, "turn {turn} at {rate} Hz");
    }
}
