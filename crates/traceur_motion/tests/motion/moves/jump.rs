//! Jumps and gravity.

use super::*;

/// The apex, from the parabola through the highest tick before it.
fn apex(run: &Run, gravity: f32) -> f32 {
    let last = run.path.iter().rfind(|past| past.velocity.y > 0.0).unwrap();
    last.position.y + last.velocity.y * last.velocity.y / (2.0 * gravity) - SKIN
}

#[test]
fn heights_and_times_are_exact_at_every_rate() {
    let cases = [
        ("platformer", Buttons::NONE, 15.0, 5.0, 1.449),
        ("platformer glide=false", JUMP, 15.0, 5.0, 1.449),
        (
            "blade",
            JUMP,
            36.0,
            5.556,
            20.0 / 36.0 + f32::sqrt(5.556 / 45.0),
        ),
        ("blade", Buttons::NONE, 90.0, 2.222, 4.0 / 9.0),
        (
            "momentum",
            Buttons::NONE,
            22.0,
            1.5,
            2.0 * f32::sqrt(3.0 / 22.0),
        ),
        ("puzzle", JUMP, 20.0, 1.3, 2.0 * f32::sqrt(2.6 / 20.0)),
    ];
    for ((preset, held, gravity, height, time), rate) in sweep(cases) {
        let mut run = Run::new(preset, &floor(), rate);
        run.tick(IDLE.with(JUMP));
        assert!(
            run.position.y > 2.0 * SKIN,
            "it leaves on the tick of the press; {run}"
        );
        let flown = run.dt + run.until_mode(IDLE.with(held), "grounded");
        assert_near!(apex(&run, gravity), height, 1e-3, "{run}");
        assert_near!(run.highest() - SKIN, height, 0.01, "{run}");
        assert_near!(flown, time, run.dt, "{run}");
        assert_eq!((run.count("jumped"), run.count("landed")), (1, 1), "{run}");
    }
}

#[test]
fn a_longer_hold_jumps_higher() {
    for (seconds, rate) in sweep([1.0 / 6.0, 1.0 / 3.0]) {
        let mut run = Run::new("blade", &floor(), rate);
        run.hold(IDLE.with(JUMP), seconds + run.dt);
        run.until_mode(IDLE, "grounded");
        let speed = 20.0 - 36.0 * seconds;
        let height = (20.0 + speed) / 2.0 * seconds + speed * speed / 180.0;
        assert_near!(apex(&run, 90.0), height, 1e-3, "{run}");
    }
}

#[test]
fn landing_reports_its_speed_and_falls_stop_speeding_up() {
    for (height, rate) in sweep([1.0, 20.0, 500.0]) {
        let mut run = Run::new("momentum", &floor(), rate).at(Vec3::Y * height);
        run.until_mode(IDLE, "grounded");
        let Event::Landed { speed } = run.events[0] else {
            panic!("{run}")
        };
        assert_near!(
            speed,
            f32::sqrt(44.0 * height).min(120.0),
            22.0 * run.dt + 0.02,
            "{run}"
        );
    }
}

#[test]
fn coyote_time_lasts_as_long_as_it_says() {
    for ((preset, time), rate) in sweep([("blade", 0.2), ("puzzle", 0.15), ("quake", 0.0)]) {
        let mut run = Run::new(preset, &cliff(), rate).at([-2.0, 0.0, 0.0]);
        run.until_mode(AHEAD, "airborne");
        let mut jumps = || {
            let mut late = run.clone();
            late.tick(AHEAD.with(JUMP));
            run.tick(AHEAD);
            late.count("jumped") == 1
        };
        let ticks = (0..100).take_while(|_| jumps()).count();
        assert_eq!(ticks as f32, (time * rate - 1e-3).ceil(), "{run}");
    }
}

#[test]
fn an_early_press_is_remembered_for_the_buffer_time() {
    for ((preset, time), rate) in sweep([("blade", 0.2), ("puzzle", 0.15)]) {
        let falling = Run::new(preset, &floor(), rate).at([0.0, 10.0, 0.0]);
        let landing = falling.clone().until_mode(IDLE, "grounded");
        for (early, jumps) in [
            (1.0 / rate, 1),
            (time - 1.0 / rate, 1),
            (time + 1.0 / rate, 0),
        ] {
            let mut run = falling.clone();
            run.hold(IDLE, landing - early);
            run.tick(IDLE.with(JUMP));
            run.hold(IDLE, 3.0);
            assert_eq!(run.count("jumped"), jumps, "{early} s early; {run}");
        }
    }
}

#[test]
fn hammering_jump_gives_exactly_the_allowed_jumps() {
    for (air_jumps, rate) in sweep([0, 1, 3]) {
        for from_coyote in [false, true] {
            let words = format!("momentum jump.air_jumps={air_jumps}");
            let mut run = Run::new(&words, &cliff(), rate).at([-2.0, 0.0, 0.0]);
            if from_coyote {
                run.until_mode(AHEAD, "airborne");
            }
            for _ in 0..(0.3 * rate) as usize {
                run.tick(IDLE.with(JUMP));
                run.tick(IDLE);
            }
            assert_eq!(
                (run.count("jumped"), run.count("air_jumped")),
                (1, air_jumps),
                "{run}"
            );
        }
    }
}

#[test]
fn an_air_jump_is_as_high_as_the_first_and_comes_back_on_landing() {
    for rate in RATES {
        let mut run = Run::new("platformer", &floor(), rate);
        for _ in 0..2 {
            run.forget();
            run.tick(IDLE.with(JUMP));
            run.until(IDLE, |character| character.velocity.y < -5.0);
            let from = run.position.y - SKIN;
            run.tick(IDLE.with(JUMP));
            run.until_mode(IDLE, "grounded");
            assert_near!(apex(&run, 15.0), from + 5.0, 1e-3, "{run}");
        }
    }
}

#[test]
fn holding_jump_hops_again_only_with_auto_hop_and_loses_no_speed() {
    for (auto_hop, rate) in sweep([false, true]) {
        let words = format!("momentum jump.auto_hop={auto_hop}");
        let mut run = Run::new(&words, &floor(), rate).moving([20.0, 0.0, 0.0]);
        run.hold(IDLE.with(JUMP), 2.0);
        let (jumps, speed) = if auto_hop { (3, 20.0) } else { (1, 0.0) };
        assert_eq!(
            (run.count("jumped"), run.count("air_jumped")),
            (jumps, 0),
            "{run}"
        );
        assert_near!(run.speed(), speed, 1e-4, "{run}");
    }
}

#[test]
fn a_ramps_rise_adds_to_the_jump_only_if_the_setting_says_so() {
    for (degrees, rate) in sweep([30.0_f32, 10.0, -30.0]) {
        for adds in [false, true] {
            let words = format!("momentum ground.speed=8 jump.adds_ramp_speed={adds}");
            let mut run = Run::new(&words, &Site::default().slope(degrees).scene(), rate);
            run.hold(AHEAD, 1.0);
            run.tick(AHEAD.with(JUMP));
            let ramp = if adds {
                8.0 * degrees.to_radians().tan().max(0.0)
            } else {
                0.0
            };
            assert_near!(
                run.velocity.y,
                66_f32.sqrt() + ramp - 22.0 * run.dt,
                1e-3,
                "{run}"
            );
            assert_near!(run.speed(), 8.0, 1e-3, "{run}");
        }
    }
}

#[test]
fn a_ceiling_ends_the_rise_and_the_fall_starts_from_rest() {
    let scene = Site::floor()
        .block([-9.0, 2.5, -9.0], [9.0, 3.0, 9.0])
        .scene();
    for (preset, rate) in sweep(presets()) {
        let mut run = Run::new(preset, &scene, rate);
        run.tick(IDLE.with(JUMP));
        run.until(IDLE, |character| character.velocity.y < 1e-4);
        let drop = 2.5 - run.tuning.body.height - 2.0 * SKIN;
        let time = run.until_mode(IDLE, "grounded");
        assert_near!(
            time,
            (2.0 * drop / run.tuning.gravity.falling).sqrt(),
            run.dt + 1e-4,
            "{run}"
        );
    }
}

#[test]
fn creeping_off_a_ledge_falls_without_hanging() {
    for (preset, rate) in sweep(presets()) {
        let mut run = Run::new(preset, &cliff(), rate).at([-0.2, 0.0, 0.0]);
        run.until_mode(IDLE.stick(0.2, 0.0), "airborne");
        run.forget();
        run.hold(IDLE, 0.7);
        assert_eq!(run.modes(), ["airborne"], "{run}");
        assert!(run.position.y < -2.0, "{run}");
    }
}

#[test]
fn the_jump_fires_with_the_axis_past_the_edge() {
    for (preset, rate) in sweep(presets()) {
        for past in [0.0, 0.1, 0.2] {
            let mut run = Run::new(preset, &cliff(), rate).at([past, 0.0, 0.0]);
            run.hold(IDLE, 1.0);
            run.tick(IDLE.with(JUMP));
            assert_eq!(run.count("jumped"), 1, "{past} m past; {run}");
        }
    }
}
