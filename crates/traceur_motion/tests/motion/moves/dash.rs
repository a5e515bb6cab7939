//! Both kinds of dash, with both budgets.

use super::*;

/// The times of the dashes that hammering the button gives in three seconds.
fn hammer(run: &mut Run) -> Vec<f32> {
    let mut times = Vec::new();
    for tick in 0..(3.0 / run.dt) as usize {
        run.forget();
        run.tick(if tick % 2 == 0 { IDLE.with(DASH) } else { IDLE });
        times.extend((run.count("dashed") == 1).then_some(tick as f32 * run.dt));
    }
    times
}

#[test]
fn a_timed_dash_covers_its_distance_level_at_every_rate() {
    for rate in [30.0, 47.0, 50.0, 60.0, 64.0, 125.0, 144.0, 240.0] {
        for (scene, stick, degrees) in [
            (floor(), 0.0, 25.0),
            (Scene::default(), 0.0, 25.0),
            (floor(), 0.3, 115.0),
        ] {
            let mut run = Run::new("platformer", &scene, rate);
            run.tick(IDLE.facing(25.0).pitched(60.0).stick(0.0, stick).with(DASH));
            let time = run.dt + run.until(IDLE, |character| character.mode.name() != "dashing");
            assert_near!(time, 0.15, run.dt, "{run}");
            assert_near!(run.position.y, 0.0, 2.0 * SKIN, "{run}");
            run.hold(IDLE, 1.0);
            assert!(
                run.position
                    .with_y(0.0)
                    .abs_diff_eq(heading(degrees) * 4.5, 1e-3),
                "{run}"
            );
        }
    }
}

#[test]
fn an_impulse_adds_speed_and_is_weightless_for_a_moment() {
    let cases = [
        ("blade", 0.0, 100.0, 0.3),
        ("blade", 50.0, 45.0, 0.3),
        ("momentum", 0.0, 10.0, 0.15),
        ("momentum", 50.0, 7.0, 0.15),
    ];
    for ((preset, height, added, weightless), rate) in sweep(cases) {
        let mut run = Run::new(preset, &floor(), rate)
            .at(Vec3::Y * height)
            .moving([0.0, -5.0, 3.0]);
        let time = run.until(IDLE.with(DASH), |character| {
            character.mode.name() != "dashing"
        });
        assert!(
            run.velocity.abs_diff_eq(vec3(added, 0.0, 3.0), 1e-3),
            "{run}"
        );
        assert_near!(time, weightless, run.dt, "{run}");
        assert_near!(run.position.y, height, 2.0 * SKIN, "{run}");
        assert_eq!(run.mode == Mode::Grounded, height == 0.0, "{run}");
    }
}

#[test]
fn an_impulse_from_the_ground_follows_the_slope_and_leaves_the_ground() {
    for (degrees, rate) in sweep([-30.0_f32, 20.0, 50.0]) {
        let mut run = Run::new("blade", &Site::default().slope(degrees).scene(), rate);
        run.hold(IDLE, 0.5);
        run.tick(IDLE.with(DASH));
        let (sine, cosine) = degrees.to_radians().sin_cos();
        assert!(
            run.velocity
                .abs_diff_eq(vec3(cosine, sine, 0.0) * 100.0, 0.05),
            "{run}"
        );
        assert!(run.ground.is_none(), "{run}");
    }
}

#[test]
fn charges_come_back_one_at_a_time() {
    for rate in RATES {
        let mut run = Run::new("blade", &Scene::default(), rate);
        let times = hammer(&mut run);
        assert_eq!(times.len(), 5, "{times:?}; {run}");
        for (time, expected) in times.into_iter().zip([0.0, 0.0, 0.75, 1.5, 2.25]) {
            assert_near!(time, expected, 2.01 * run.dt, "{run}");
        }
    }
}

#[test]
fn a_cooldown_spaces_dashes_and_allows_one_an_airtime() {
    for rate in RATES {
        let mut run = Run::new("platformer", &floor(), rate);
        let times = hammer(&mut run);
        assert_eq!(times.len(), 4, "{run}");
        for pair in times.windows(2) {
            assert_near!(pair[1] - pair[0], 0.75 + run.dt, 1.01 * run.dt, "{run}");
        }
        for _ in 0..2 {
            run.position.y = 200.0;
            assert_eq!(hammer(&mut run).len(), 1, "{run}");
            run.until_mode(IDLE, "grounded");
        }
    }
}

#[test]
fn from_a_wall_run_it_goes_along_the_facing_and_out_from_the_wall() {
    for (degrees, rate) in sweep([0.0_f32, 37.0, 90.0, 200.0]) {
        let mut scene = Scene::default();
        let rotation = Mat3::from_rotation_y(-degrees.to_radians());
        scene.insert(wall().solid().at(Pose {
            rotation,
            ..Pose::default()
        }));
        let (ahead, normal) = (AHEAD.facing(degrees).with(SPRINT), heading(degrees - 90.0));
        let mut run = Run::new("blade", &scene, rate);
        run.hold(ahead, 0.2);
        let along = run.velocity;
        run.velocity += normal * 1.5;
        run.tick(ahead.with(DASH));
        let expected = along + (heading(degrees) + normal * 0.3).normalize() * 45.0;
        // Input has turned it a little by the end of the tick.
        assert!(
            run.velocity.abs_diff_eq(expected, 15.0 * run.dt),
            "{expected}; {run}"
        );
    }
}

#[test]
fn from_a_wall_run_it_starts_the_walls_cooldown() {
    for rate in RATES {
        let mut run = Run::new("platformer", &wall().scene(), rate);
        run.hold(AHEAD.with(SPRINT), 0.2);
        run.tick(AHEAD.with(SPRINT | DASH));
        let time = run.until_mode(AHEAD.facing(55.0).with(SPRINT), "wall_running");
        assert_near!(time, 0.5, run.dt, "{run}");
    }
}

#[test]
fn a_jump_pressed_in_a_dash_is_never_lost() {
    for ((preset, speed), rate) in
        sweep([("momentum", 10.0), ("blade", 100.0), ("platformer", 0.0)])
    {
        let mut run = Run::new(preset, &floor(), rate);
        run.tick(IDLE.with(DASH));
        run.tick(IDLE.with(JUMP));
        run.hold(IDLE, 0.3);
        assert_eq!(
            (run.count("jumped"), run.mode.name()),
            (1, "airborne"),
            "{run}"
        );
        assert_near!(run.speed(), speed, 1e-3, "{run}");
    }
}

#[test]
fn no_dash_crosses_a_thin_wall() {
    let scene = Site::floor()
        .block([3.0, 0.0, -500.0], [3.02, 99.0, 500.0])
        .scene();
    for (preset, rate) in sweep(["momentum", "blade", "platformer"]) {
        for degrees in [0.0, 30.0] {
            let mut run = Run::new(preset, &scene, rate);
            run.hold(AHEAD.facing(degrees).with(DASH), 1.0);
            assert_near!(
                run.position.x,
                3.0 - run.tuning.body.radius - SKIN,
                1e-3,
                "{run}"
            );
        }
    }
}
