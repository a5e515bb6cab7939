//! Sprinting, crouching and the body's size.

use traceur_motion::Gait;

use super::*;

#[test]
fn the_presets_bodies() {
    let bodies = [
        ("momentum", [0.4, 1.8, 1.0, 0.57, 46.0]),
        ("blade", [0.5, 2.0, 1.0, 0.5, 60.0]),
        ("platformer", [0.4, 1.8, 1.8, 0.45, 45.0]),
        ("puzzle", [0.4, 1.8, 1.8, 0.45, 45.0]),
        ("quake", [0.4, 1.8, 1.0, 18.0 / 32.0, 45.57]),
    ];
    for (preset, [radius, height, crouched, step, slope]) in bodies {
        let mut run = Run::new(preset, &floor(), 60.0);
        for (input, height) in [
            (IDLE, height),
            (IDLE.with(CROUCH), crouched),
            (IDLE, height),
        ] {
            run.tick(input);
            let Aabb { min, max } = run.capsule(&run.tuning).bounds();
            assert_near!(min.y, SKIN, 1e-3, "the feet stay put; {run}");
            assert!(
                (max - min).abs_diff_eq(vec3(2.0 * radius, height, 2.0 * radius), 1e-5),
                "{run}"
            );
        }
        for (over, passes) in [(0.0, true), (0.01, false)] {
            let ledge = Site::floor().block([2.0, 0.0, -9.0], [99.0, step + over, 9.0]);
            let ramp = Site::floor().slope(slope + 50.0 * over);
            for site in [ledge, ramp] {
                let mut run = Run::new(preset, &site.scene(), 60.0).at([-1.0, 0.0, 0.0]);
                run.hold(AHEAD, 2.0);
                assert_eq!(run.position.x > 3.0, passes, "{run}");
            }
        }
    }
}

#[test]
fn each_is_held_or_toggled() {
    let downs = [true, true, false, false, true, true, false];
    let toggled = [true, true, true, true, false, false, false];
    for (toggle, expected) in [(false, downs), (true, toggled)] {
        let words = format!("momentum sprint.toggle={toggle} crouch.toggle={toggle}");
        let mut run = Run::new(&words, &floor(), 60.0);
        for (down, on) in downs.into_iter().zip(expected) {
            run.tick(if down {
                IDLE.with(SPRINT | CROUCH)
            } else {
                IDLE
            });
            assert_eq!(
                (run.gait == Gait::Sprint, run.posture == Posture::Crouched),
                (on, on),
                "{run}"
            );
        }
        assert_eq!(run.count("crouched"), if toggle { 1 } else { 2 });
        assert_eq!(run.count("crouched"), run.count("stood"));
    }
}

#[test]
fn in_a_tunnel_it_stays_crouched_until_it_has_walked_out() {
    let tunnel = Site::floor()
        .block([1.0, 1.2, -9.0], [12.0, 3.0, 9.0])
        .scene();
    for (preset, rate) in sweep(["momentum", "blade", "quake", "quake3"]) {
        let mut run = Run::new(preset, &tunnel, rate);
        run.until(AHEAD.with(CROUCH), |character| character.position.x > 3.0);
        run.hold(IDLE.with(JUMP), 0.5);
        assert!(run.highest() < 0.2, "{run}");
        run.until(AHEAD, |character| character.posture == Posture::Standing);
        let clear = 12.0 + run.tuning.body.radius;
        assert!((clear..clear + 0.7).contains(&run.position.x), "{run}");
    }
}

#[test]
fn a_wall_at_the_shoulder_does_not_stop_it_standing() {
    for rate in RATES {
        let mut run = Run::new(
            "momentum",
            &wall().block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).scene(),
            rate,
        );
        run.hold(AHEAD.facing(70.0).with(CROUCH), 1.0);
        run.tick(AHEAD.facing(70.0));
        assert_eq!(run.posture, Posture::Standing, "{run}");
    }
}
