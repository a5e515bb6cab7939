//! The arithmetic of Quake, Quake III and Source, in their unit of 1/32 m.

use super::*;

const UNITS_PER_METRE: f32 = 32.0;

const GAMES: [(&str, f32); 3] = [("quake", 72.0), ("quake3", 125.0), ("source", 66.667)];

fn games() -> [Run; 3] {
    GAMES.map(|(preset, rate)| Run::new(preset, &Site::floor().scene(), rate))
}

#[test]
fn the_first_three_ticks_from_rest() {
    let speeds = [
        [44.44, 83.33, 122.22],
        [25.6, 46.4, 67.2],
        [48.0, 90.0, 132.0],
    ];
    for (mut run, speeds) in games().into_iter().zip(speeds) {
        for speed in speeds {
            run.tick(AHEAD);
            assert_near!(run.speed() * UNITS_PER_METRE, speed, 0.006, "{run}");
        }
    }
}

#[test]
fn stopping_from_full_speed() {
    for (run, (ticks, distance)) in games()
        .into_iter()
        .zip([(39, 63.75), (45, 42.84), (36, 63.45)])
    {
        let mut run = run.moving(Vec3::X * 320.0 / UNITS_PER_METRE);
        run.until(IDLE, |character| character.velocity == Vec3::ZERO);
        assert_eq!(run.path.len(), ticks, "{run}");
        assert_near!(run.position.x * UNITS_PER_METRE, distance, 0.006, "{run}");
    }
}

#[test]
fn the_best_air_strafe() {
    let cases = [
        (30.0, 10.0, 72, 408.90),
        (320.0, 1.0, 125, 553.52),
        (30.0, 10.0, 100, 438.63),
    ];
    for (run, (target, acceleration, ticks, speed)) in games().into_iter().zip(cases) {
        let mut run = run.at([0.0, 200.0, 0.0]).moving([10.0, 0.0, 0.0]);
        // The best wish leaves exactly one tick's acceleration of room below the target.
        let along = f32::max(target - acceleration * 320.0 * run.dt, 0.0) / UNITS_PER_METRE;
        for _ in 0..ticks {
            run.tick(AHEAD.facing(run.course() + (along / run.speed()).acos().to_degrees()));
        }
        assert_near!(run.speed() * UNITS_PER_METRE, speed, 0.01, "{run}");
    }
}

#[test]
fn a_jump_peaks_at_its_speed_squared_over_twice_the_gravity() {
    for ((preset, _), speed) in GAMES.into_iter().zip([270.0, 270.0, 268.33]) {
        for rate in RATES {
            let mut run = Run::new(preset, &Site::floor().scene(), rate);
            let time = run.until_mode(IDLE.with(Buttons::JUMP), "grounded");
            let apex = speed * speed / 1600.0 / UNITS_PER_METRE;
            assert_near!(run.highest() - SKIN, apex, 0.004, "{run}");
            assert_near!(time, speed / 400.0, run.dt + 1e-4, "{run}");
        }
    }
}

#[test]
fn they_only_jump_crouch_and_swim() {
    let wall = Site::floor()
        .block([-50.0, 0.0, 0.5], [50.0, 50.0, 1.0])
        .scene();
    for (preset, rate) in GAMES {
        let mut run = Run::new(preset, &wall, rate)
            .at(vec3(0.0, 20.0, 0.0))
            .moving([10.0, 0.0, 0.0]);
        run.hold(AHEAD.with(Buttons::all() - Buttons::CROUCH), 0.5);
        run.hold(AHEAD.with(Buttons::CROUCH), 3.0);
        assert_eq!(run.modes(), ["airborne", "grounded"], "{run}");
        assert_eq!(
            run.events.len(),
            3,
            "crouched, landed and one change of mode"
        );
    }
}
