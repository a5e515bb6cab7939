//! Faces too steep to stand on.

use super::*;

fn face(degrees: f32) -> Scene {
    Site::default().slope(degrees).scene()
}

/// Just above a face that rises toward +x, going along it toward +z.
fn on_face(words: &str, degrees: f32, speed: f32, rate: f32) -> Run {
    let run = Run::new(words, &face(degrees), rate);
    let height =
        (run.tuning.body.radius + SKIN) * (1.0 / degrees.to_radians().cos() - 1.0) + 2.0 * SKIN;
    run.at(Vec3::Y * height).moving(Vec3::Z * speed)
}

#[test]
fn strafing_into_a_ramp_holds_the_height_and_the_speed() {
    for (preset, rate) in sweep(["momentum", "quake", "source"]) {
        for (degrees, speed) in [(50.0, 8.0), (55.0, 30.0)] {
            let mut run = on_face(preset, degrees, speed, rate);
            let start = run.position.y;
            run.hold(IDLE.facing(90.0).stick(0.0, -1.0), 3.0);
            assert_near!(run.position.y, start, 0.3, "{degrees}° {run}");
            assert_near!(run.velocity.z, speed, 1e-2, "{degrees}° {run}");
            assert_eq!(run.modes(), ["airborne"], "{run}");
        }
    }
}

#[test]
fn a_surfer_trades_speed_for_height_by_turning_up_the_ramp() {
    for rate in RATES {
        let mut run = on_face("momentum", 50.0, 25.0, rate);
        for _ in 0..rate as usize {
            run.tick(IDLE.facing(run.course() - 3.0).stick(0.0, -1.0));
        }
        let energy = run.velocity.length_squared() / 2.0 + 22.0 * run.position.y;
        assert!(
            run.position.y > 2.0 && energy < 1.05 * 25.0 * 25.0 / 2.0,
            "{energy}; {run}"
        );
    }
}

#[test]
fn anyone_else_slides_down_as_gravity_says_however_they_push() {
    for (preset, rate) in sweep(presets()) {
        for (degrees, input) in [(62.0_f32, AHEAD), (75.0, AHEAD.with(SPRINT)), (62.0, IDLE)] {
            // Friction and drag have no part in it, so it falls at g sin² of the slope.
            let mut run = on_face(preset, degrees, 0.0, rate);
            run.hold(input, 1.0);
            let fall = run.tuning.gravity.falling * degrees.to_radians().sin().powi(2) / 2.0;
            assert_near!(-run.position.y / fall, 1.0, 0.15, "{degrees}° {run}");
        }
    }
}

#[test]
fn running_and_jumping_at_a_face_gains_no_height_across_jumps() {
    for (preset, rate) in sweep(presets()) {
        for (degrees, approach) in [
            (50.0, 0.0),
            (70.0, 0.0),
            (85.0, 0.0),
            (50.0, 20.0),
            (70.0, 40.0),
            (85.0, 50.0),
        ] {
            let mut run =
                Run::new(preset, &Site::floor().slope(degrees).scene(), rate).at([-3.0, 0.0, 0.0]);
            if degrees < run.tuning.body.slope_limit {
                continue;
            }
            run.abilities -= Abilities::GLIDE;
            // A wall-run that may regain height is meant to climb.
            if run
                .tuning
                .wall_run
                .is_some_and(|wall_run| wall_run.regains_height)
                && approach > 0.0
            {
                run.abilities -= Abilities::WALL_RUN;
            }
            let mut landings = Vec::new();
            for tick in 0..10 * rate as usize {
                run.tick(AHEAD.facing(approach).with(SPRINT).with(if tick % 2 == 0 {
                    JUMP
                } else {
                    Buttons::NONE
                }));
                if run.ground.is_some() {
                    assert_near!(run.position.y, SKIN, 1e-3, "grounded on {degrees}°; {run}");
                    landings.push(tick as f32 / rate);
                }
            }
            assert!(
                landings.last().is_some_and(|&time| time > 6.0),
                "{degrees}° {approach}° {run}"
            );
        }
    }
}
