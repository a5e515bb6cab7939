//! Steps and stairs.

use glam::{Vec3, vec3};
use traceur_collide::TOLERANCE;
use traceur_motion::SKIN;

use super::Runner;
use crate::assert_near;
use crate::fixture::{RATES, Site, heading};

/// `count` steps up toward +x from x = 0, and a landing.
fn stairs(count: usize, rise: f32, run: f32) -> Site {
    (0..count).fold(Site::floor(), |site, step| {
        site.block(
            [step as f32 * run, step as f32 * rise, -60.0],
            [60.0, (step + 1) as f32 * rise, 60.0],
        )
    })
}

#[test]
fn steps_up_to_the_limit_are_always_climbed_and_higher_ones_never() {
    for (limit, heights) in [
        (0.45, [0.05, 0.2, 0.405, 0.44, 0.45, 0.47, 0.6]),
        (0.3, [0.01, 0.12, 0.25, 0.29, 0.3, 0.32, 0.42]),
    ] {
        for height in heights {
            let scene = stairs(1, height, 0.0).scene();
            for (rate, speed) in RATES
                .into_iter()
                .flat_map(|rate| [0.5, 8.0, 20.0].map(|speed| (rate, speed)))
            {
                for aim in [0.0, 45.0, 75.0] {
                    let mut runner = Runner::standing(&scene, Vec3::NEG_X, rate);
                    runner.body.step_height = limit;
                    let ticks = runner.run(heading(aim) * speed, 3.0 / (speed * heading(aim).x));
                    let case = format!("{height} m of {limit} at {rate} Hz, {speed} m/s, {aim}°");
                    assert!(ticks.iter().all(|tick| tick.grounded), "{case}");
                    if height <= limit {
                        assert_near!(runner.mover.position.y, height + SKIN, 0.001, "{case}");
                        ticks.iter().for_each(|tick| {
                            assert_near!(
                                tick.advance(),
                                speed / rate,
                                0.02 * speed / rate + TOLERANCE,
                                "{case}"
                            )
                        });
                    } else {
                        assert!(
                            ticks
                                .iter()
                                .all(|tick| tick.feet.y < SKIN + 0.001 && tick.feet.x < 0.0),
                            "{case}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn stairs_beside_a_wall_are_run_up_and_down_without_leaving_the_ground() {
    for (rise, run) in [(0.18, 0.28), (0.25, 0.25), (0.125, 0.5), (0.3, 0.4)] {
        let scene = stairs(12, rise, run)
            .block([-60.0, 0.0, 0.0], [60.0, 9.0, 1.0])
            .scene();
        let (bottom, top) = (
            vec3(-1.0, 0.0, -0.5),
            vec3(12.0 * run + 1.0, 12.0 * rise, -0.5),
        );
        for (rate, speed) in RATES
            .into_iter()
            .flat_map(|rate| [0.5, 8.0, 20.0].map(|speed| (rate, speed)))
        {
            for (from, to, aim) in [
                (bottom, top, 0.0),
                (bottom, top, 30.0),
                (top, bottom, 180.0),
                (top, bottom, 150.0),
            ] {
                let mut runner = Runner::standing(&scene, from, rate);
                let case = format!("{rise} × {run} at {rate} Hz, {speed} m/s, {aim}°");
                for tick in runner.run(
                    heading(aim) * speed,
                    (to.x - from.x) / (speed * heading(aim).x),
                ) {
                    assert!(tick.grounded, "{case}: {tick:?}");
                    assert!(
                        tick.advance() * rate < speed * 1.01
                            && tick.velocity.length() < speed * 1.001,
                        "{case}: {tick:?}"
                    );
                    assert_near!(
                        tick.moved.x,
                        heading(aim).x * speed / rate,
                        0.02 * speed / rate + TOLERANCE,
                        "{case}: {tick:?}"
                    );
                }
                assert_near!(runner.mover.position.y, to.y + SKIN, 0.001, "{case}");
            }
        }
    }
}

#[test]
fn a_runner_can_stop_anywhere_on_stairs() {
    let scene = stairs(12, 0.25, 0.25).scene();
    for place in 0..40 {
        let mut runner = Runner::standing(&scene, vec3(place as f32 * 0.031 - 0.4, 2.0, 0.0), 60.0);
        assert!(
            runner
                .run(Vec3::ZERO, 1.0)
                .iter()
                .all(|tick| tick.grounded && tick.moved.length() < 1e-4)
        );
    }
}

#[test]
fn bevelled_thin_and_ridged_steps_are_climbed() {
    let bevel = Site::floor().shaped([0.0, 0.0, -9.0], [9.0, 0.4, 9.0], |corner| {
        corner + Vec3::X * corner.y * 0.6
    });
    let plank = Site::floor().block([0.0, 0.0, -9.0], [0.005, 0.3, 9.0]);
    let ridge = Site::floor().grid([1, 1], |i, j| vec3(0.25 * i, 0.4 - 0.4 * i.abs(), 9.0 * j));
    // 56° up to 0.3 m, and then 36°.
    let bank = Site::floor().grid([1, 1], |i, j| {
        [
            vec3(0.0, 0.0, 9.0 * j),
            vec3(0.2, 0.3, 9.0 * j),
            vec3(5.2, 3.93, 9.0 * j),
        ][(i + 1.0) as usize]
    });
    let open_riser = Site::floor().block([0.0, 0.38, -9.0], [9.0, 0.43, 9.0]);
    for (name, site) in [
        ("bevel", bevel),
        ("plank", plank),
        ("open riser", open_riser),
        ("ridge", ridge),
        ("bank", bank),
    ] {
        let scene = site.scene();
        for (rate, speed) in RATES
            .into_iter()
            .flat_map(|rate| [0.5, 8.0].map(|speed| (rate, speed)))
        {
            let mut runner = Runner::standing(&scene, Vec3::NEG_X, rate);
            runner.run(Vec3::X * speed, 4.0 / speed);
            assert_near!(
                runner.mover.position.x,
                3.0,
                0.1,
                "{name} at {rate} Hz, {speed} m/s"
            );
        }
    }
}

#[test]
fn mouldings_do_not_make_a_wall_a_ladder() {
    for (rise, run) in [(0.2, 0.03), (0.4, 0.03), (0.3, 0.08)] {
        let scene = stairs(12, rise, run).scene();
        for (rate, speed) in RATES
            .into_iter()
            .flat_map(|rate| [0.5, 8.0, 30.0].map(|speed| (rate, speed)))
        {
            let ticks = Runner::standing(&scene, Vec3::NEG_X, rate).run(Vec3::X * speed, 4.0);
            assert!(
                ticks.iter().all(|tick| tick.feet.y < 0.46),
                "{rise} × {run} at {rate} Hz, {speed} m/s"
            );
        }
    }
}

#[test]
fn a_step_under_a_lintel_is_climbed_only_if_there_is_headroom() {
    for (step, headroom) in [(0.05, 1.85), (0.3, 1.85), (0.05, 1.75), (0.3, 1.75)] {
        let scene = stairs(1, step, 0.0)
            .block([-3.0, step + headroom, -9.0], [9.0, 9.0, 9.0])
            .scene();
        for (rate, speed) in RATES
            .into_iter()
            .flat_map(|rate| [1.0, 8.0, 30.0].map(|speed| (rate, speed)))
        {
            let mut runner = Runner::standing(&scene, Vec3::X * -4.0, rate);
            let ticks = runner.run(Vec3::X * speed, 8.0 / speed);
            let case = format!("{step} under {headroom} at {rate} Hz, {speed} m/s");
            assert!(
                ticks.iter().all(|tick| tick.grounded) && runner.is_clear(),
                "{case}"
            );
            assert_eq!(runner.mover.position.x > 3.5, headroom > 1.8, "{case}");
        }
    }
}

#[test]
fn a_drop_of_a_step_is_walked_down_and_a_greater_one_is_fallen() {
    for (height, rate) in [0.2, 0.44, 0.5, 1.0]
        .into_iter()
        .flat_map(|height| RATES.map(|rate| (height, rate)))
    {
        let scene = stairs(1, height, 0.0).scene();
        let ticks = Runner::standing(&scene, vec3(1.0, height, 0.0), rate).run(Vec3::X * -4.0, 1.0);
        assert_eq!(
            ticks.iter().all(|tick| tick.grounded),
            height < 0.45,
            "{height} m at {rate} Hz"
        );
    }
}

#[test]
fn a_step_with_no_headroom_is_slid_along_like_a_wall() {
    for (height, lintel_end) in [(0.2, 60.0), (0.44, 60.0), (0.44, -0.1)] {
        let scene = stairs(1, height, 0.0)
            .block([-9.0, 1.9, -60.0], [9.0, 3.0, lintel_end])
            .scene();
        for (rate, aim) in RATES
            .into_iter()
            .flat_map(|rate| [89.6, 80.0, 45.0].map(|aim| (rate, aim)))
        {
            for tick in
                Runner::standing(&scene, Vec3::X * -0.405, rate).run(heading(aim) * 30.0, 0.5)
            {
                assert_near!(
                    tick.moved.z * rate / 30.0,
                    heading(aim).z,
                    0.05,
                    "{height} m at {rate} Hz, {aim}°"
                );
            }
        }
    }
}

#[test]
fn a_thin_shelf_above_the_limit_is_not_a_step() {
    let scene = Site::floor()
        .block([0.0, 0.43, -60.0], [9.0, 0.47, 60.0])
        .scene();
    for (rate, speed) in RATES
        .into_iter()
        .flat_map(|rate| [0.5, 8.0, 20.0].map(|speed| (rate, speed)))
    {
        for start in 0..20 {
            let mut runner = Runner::standing(&scene, vec3(-0.5, 0.0, start as f32 * 0.37), rate);
            let ticks = runner.run(heading(start as f32 * 3.0) * speed, 1.0);
            assert!(
                ticks.iter().all(|tick| tick.grounded && tick.feet.y < 0.01),
                "{speed} m/s at {rate} Hz"
            );
        }
    }
}
