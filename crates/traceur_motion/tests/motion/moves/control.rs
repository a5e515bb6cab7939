//! The styles of control, surface friction and pushes.

use super::*;

fn slippery(friction: f32) -> Scene {
    faced(
        [-500.0, -1.0, -500.0],
        [500.0, 0.0, 500.0],
        Surface {
            friction,
            ..Surface::default()
        },
    )
}

#[test]
fn each_gait_reaches_its_speed_in_any_direction_scaled_by_the_stick() {
    let gaits = [
        ("momentum", Buttons::NONE, 7.0),
        ("momentum", SPRINT, 10.0),
        ("momentum", CROUCH, 3.0),
        ("blade", Buttons::NONE, 15.0),
        ("blade", SPRINT, 30.0),
        ("blade", CROUCH, 7.0),
        ("platformer", Buttons::NONE, 5.0),
        ("platformer", SPRINT, 10.0),
        ("puzzle", Buttons::NONE, 6.0),
        ("quake3", Buttons::NONE, 10.0),
    ];
    let sticks = [
        (1.0, 0.0, 1.0, 0.0),
        (0.25, 0.0, 0.25, 0.0),
        (0.0, -0.5, 0.5, -90.0),
        (1.0, 1.0, 1.0, 45.0),
    ];
    for ((preset, buttons, speed), rate) in sweep(gaits) {
        for (forward, right, tilt, degrees) in sticks {
            let mut run = Run::new(preset, &floor(), rate);
            run.hold(
                IDLE.stick(forward, right)
                    .facing(20.0)
                    .pitched(70.0)
                    .with(buttons),
                1.5,
            );
            assert_near!(run.speed(), speed * tilt, 1e-3, "{run}");
            assert_near!(run.course(), 20.0 + degrees, 0.01, "{run}");
        }
    }
}

#[test]
fn approach_closes_the_gap_exponentially() {
    let cases = [
        ("blade", Buttons::NONE, 0.0, 15.0, 25.0),
        ("blade", SPRINT, 0.0, 30.0, 30.0),
        ("blade", CROUCH, 0.0, 7.0, 20.0),
        ("puzzle", Buttons::NONE, 0.0, 6.0, 10.0),
        ("puzzle", Buttons::NONE, 50.0, 6.0, 3.0),
    ];
    for ((preset, buttons, height, speed, response), rate) in sweep(cases) {
        let mut run = Run::new(preset, &floor(), rate).at(Vec3::Y * height);
        run.hold(AHEAD.with(buttons), 1.0 / 6.0);
        assert_near!(
            run.speed(),
            speed * (1.0 - f32::exp(-response / 6.0)),
            1e-3,
            "{run}"
        );
    }
}

#[test]
fn instant_starts_turns_and_stops_in_a_tick() {
    for (height, rate) in sweep([0.0, 50.0]) {
        let mut run = Run::new("platformer", &floor(), rate).at(Vec3::Y * height);
        for (input, velocity) in [
            (AHEAD, Vec3::X),
            (IDLE.stick(0.0, 1.0), Vec3::Z),
            (IDLE, Vec3::ZERO),
        ] {
            run.tick(input);
            assert!(
                run.velocity.with_y(0.0).abs_diff_eq(velocity * 5.0, 1e-5),
                "{run}"
            );
        }
    }
}

#[test]
fn steer_accelerates_to_its_cap_and_above_it_only_turns_or_brakes() {
    for rate in RATES {
        let falling = || Run::new("blade", &Scene::default(), rate);
        let mut run = falling();
        run.hold(AHEAD, 1.0 / 6.0);
        assert_near!(run.speed(), 70.0 / 6.0, 1e-3, "{run}");
        run.hold(AHEAD, 1.0);
        assert_near!(run.speed(), 15.0, 1e-3, "{run}");

        let mut run = falling().moving([40.0, 0.0, 0.0]);
        run.hold(AHEAD.facing(30.0), 3.0);
        assert_near!(run.speed(), 40.0, 1e-2, "{run}");
        assert_near!(run.course(), 30.0, 0.5, "{run}");
        run.hold(AHEAD.facing(run.course() + 180.0), 1.0 / 6.0);
        assert_near!(run.speed(), 40.0 - 70.0 / 6.0, 1e-2, "{run}");
    }
}

#[test]
fn air_strafing_in_hops_beats_sprinting() {
    for rate in RATES {
        let mut run = Run::new("momentum jump.auto_hop=true", &floor(), rate);
        run.hold(AHEAD.with(SPRINT), 1.0);
        let ticks = 3.0 * rate;
        for _ in 0..ticks as usize {
            // Strafing square to the velocity, with the view on it.
            run.tick(
                IDLE.stick(0.0, 1.0)
                    .facing(run.course())
                    .with(SPRINT | JUMP),
            );
        }
        let gain = f32::min(1.2, 8.0 * 10.0 / rate);
        assert_near!(
            run.speed(),
            (100.0 + ticks * gain * gain).sqrt(),
            0.01,
            "{run}"
        );
        assert!(
            run.speed() >= 1.3 * 10.0 && run.count("landed") >= 3,
            "{run}"
        );
    }
}

#[test]
fn a_surface_scales_friction_under_each_style() {
    for (surface, rate) in sweep([0.0, 0.1, 0.5]) {
        let kept = [
            ("momentum", (1.0 - 6.0 * surface / rate).powf(rate / 6.0)),
            ("puzzle", f32::exp(-10.0 * surface / 6.0)),
            (
                "platformer",
                f32::exp(-20.0 * surface / (1.0 - surface) / 6.0),
            ),
        ];
        for (preset, kept) in kept {
            let mut run = Run::new(preset, &slippery(surface), rate).moving([20.0, 0.0, 0.0]);
            run.hold(IDLE, 1.0 / 6.0);
            assert_near!(run.speed(), 20.0 * kept, 1e-3, "{surface} {run}");
        }
    }
}

#[test]
fn nobody_is_stranded_on_perfect_ice() {
    for preset in presets() {
        let mut run = Run::new(preset, &slippery(0.0), 60.0);
        run.hold(AHEAD, 2.0);
        assert!(run.position.x > 3.0, "{run}");
    }
}

#[test]
fn a_push_is_kept_whole_by_momentum_and_fades_by_its_half_life_otherwise() {
    for rate in RATES {
        for preset in ["momentum", "blade", "quake"] {
            let mut run = Run::new(preset, &Scene::default(), rate);
            run.push(Vec3::Z * 8.0);
            run.hold(IDLE, 0.5);
            assert_near!(run.velocity.z, 8.0, 1e-4, "{run}");
        }
        for scene in [floor(), Scene::default()] {
            let mut run = Run::new("platformer", &scene, rate);
            run.push(Vec3::Z * 8.0);
            run.tick(AHEAD);
            run.hold(AHEAD, 0.5);
            assert!(
                run.velocity
                    .with_y(0.0)
                    .abs_diff_eq(vec3(5.0, 0.0, 2.0), 1e-3),
                "{run}"
            );
        }
        let mut run = Run::new("puzzle", &floor(), rate);
        run.push(Vec3::Z * 8.0);
        run.hold(IDLE, 5.0);
        let distance = 8.0 * (0.25 / 2_f32.ln() + 1.0 / 10.0);
        assert_near!(run.position.z, distance, 0.02, "{run}");
    }
}

#[test]
fn a_push_into_a_wall_does_not_rebound_or_hold_the_character_there() {
    for (preset, rate) in sweep(["platformer", "puzzle"]) {
        let mut run = Run::new(preset, &wall().scene(), rate);
        run.push(Vec3::Z * 30.0);
        run.hold(IDLE, 0.1);
        assert_near!(run.position.z, 0.2 - SKIN, 1e-3, "{run}");
        run.tick(IDLE.stick(0.0, -1.0));
        assert!(run.velocity.z < 0.0, "{run}");
    }
}

#[test]
fn a_jump_pad_launches_from_any_gait() {
    for (preset, rate) in sweep(presets()) {
        for buttons in [SPRINT, CROUCH] {
            let mut run = Run::new(preset, &floor(), rate);
            run.hold(AHEAD.with(SPRINT), 0.5);
            run.tick(AHEAD.with(buttons));
            run.push(Vec3::Y * 9.0);
            run.until(AHEAD.with(buttons), |character| character.ground.is_some());
            let gravity = run.tuning.gravity.rising;
            let missed = gravity * run.dt * run.dt / 4.0 + 1e-3;
            assert_near!(
                run.highest() - SKIN,
                81.0 / (2.0 * gravity),
                missed,
                "{run}"
            );
        }
    }
}

#[test]
fn acceleration_is_in_metres_per_second_squared() {
    for rate in RATES {
        let mut run = Run::new("blade", &Scene::default(), rate);
        run.tick(AHEAD);
        assert!(
            run.acceleration.abs_diff_eq(vec3(70.0, -90.0, 0.0), 1e-2),
            "{run}"
        );
    }
}
