//! Abilities switched during play, and settings that contradict each other.

use traceur_motion::{Gait, Tuning};

use super::*;

/// An ability, a character about to use it, the input that does, and how to tell that it is in use.
type Use = (Abilities, Run, Input, fn(&Run) -> bool);

fn uses(rate: f32) -> [Use; Abilities::NAMED.len()] {
    let on = |scene: Scene| Run::new("momentum", &scene, rate);
    let fast = |scene: Scene| on(scene).moving([10.0, 0.0, 0.0]);
    let volume = |layers| with_volume(Site::default(), layers, [-9.0; 3], [9.0; 3]);
    let ledge = Site::default().block([0.41, -9.0, -9.0], [9.0, 2.0, 9.0]);
    let ramp = on(Site::default().slope(50.0).scene())
        .at([0.0, 0.235, 0.0])
        .moving([0.0, 0.0, 9.0]);
    let gliding = on(Scene::default()).moving([0.0, -9.0, 0.0]);
    let mut walled = on(wall().scene());
    walled.abilities -= Abilities::AIR_JUMP;
    let rises = |run: &Run| run.acceleration.y > 0.0;
    [
        (Abilities::JUMP, on(floor()), IDLE.with(JUMP), rises),
        (
            Abilities::AIR_JUMP,
            on(Scene::default()),
            IDLE.with(JUMP),
            rises,
        ),
        (Abilities::WALL_JUMP, walled, IDLE.with(JUMP), rises),
        (Abilities::SPRINT, on(floor()), AHEAD.with(SPRINT), |run| {
            run.gait == Gait::Sprint
        }),
        (Abilities::CROUCH, on(floor()), AHEAD.with(CROUCH), |run| {
            run.posture == Posture::Crouched
        }),
        (
            Abilities::SLIDE,
            fast(floor()).moving([20.0, 0.0, 0.0]),
            AHEAD.with(CROUCH),
            |run| run.mode == Mode::Sliding,
        ),
        (Abilities::WALL_RUN, fast(wall().scene()), AHEAD, |run| {
            run.wall().is_some()
        }),
        (Abilities::MANTLE, fast(ledge.scene()), AHEAD, |run| {
            run.mode.name() == "mantling"
        }),
        (Abilities::DASH, on(floor()), IDLE.with(DASH), |run| {
            run.mode.name() == "dashing"
        }),
        (Abilities::GLIDE, gliding, IDLE.with(GLIDE), |run| {
            run.velocity.y == -2.5
        }),
        (Abilities::SWIM, on(volume(Layers::WATER)), IDLE, |run| {
            run.mode == Mode::Swimming
        }),
        (Abilities::CLIMB, on(volume(Layers::LADDER)), AHEAD, |run| {
            run.mode == Mode::Climbing
        }),
        (Abilities::SURF, ramp, AHEAD, |run| {
            let mut later = run.clone();
            later.hold(AHEAD, 0.5);
            later.position.y > run.position.y - 0.5
        }),
    ]
}

#[test]
fn each_ability_is_refused_while_off_and_works_once_back_on() {
    for (ability, mut run, input, in_use) in RATES.into_iter().flat_map(uses) {
        run.abilities -= ability;
        run.tick(input);
        assert!(!in_use(&run), "{ability:?}; {run}");
        run.tick(Input {
            buttons: Buttons::NONE,
            ..input
        });
        run.abilities |= ability;
        assert!(
            (0..4).any(|_| {
                run.tick(input);
                in_use(&run)
            }),
            "{ability:?}; {run}"
        );
    }
}

#[test]
fn switching_one_off_or_changing_the_tuning_ends_it_at_once() {
    for (ability, mut run, input, in_use) in RATES.into_iter().flat_map(uses) {
        run.tick(input);
        assert!(in_use(&run), "{ability:?}; {run}");
        let mut retuned = run.clone();
        run.abilities -= ability;
        retuned.tuning = Tuning::default();
        for mut run in [run, retuned] {
            run.tick(input);
            assert!(!in_use(&run), "{ability:?}; {run}");
        }
    }
}

#[test]
fn a_teleport_ends_any_move_and_the_next_tick_starts_there() {
    for (ability, mut run, input, _) in uses(60.0) {
        run.tick(input);
        let there = vec3(-20.0, 30.0, -20.0);
        run.position = there;
        run.tick(input);
        assert_eq!(
            (run.mode.name(), run.count("teleported")),
            ("airborne", 1),
            "{ability:?}; {run}"
        );
        assert!(run.position.distance(there) < 0.5, "{ability:?}; {run}");
    }
}

#[test]
fn each_works_the_same_with_any_up() {
    let turns = [
        Mat3::from_rotation_z(std::f32::consts::PI),
        Mat3::from_rotation_x(1.57),
        Mat3::from_axis_angle(vec3(0.6, 0.0, 0.8), 2.4),
    ];
    for (rotation, rate) in sweep(turns) {
        let pose = Pose {
            rotation,
            translation: vec3(30.0, -20.0, 10.0),
        };
        for (ability, mut plain, input, _) in uses(rate) {
            let mut turned = plain.turned(pose);
            plain.hold(input, 1.0);
            turned.hold(input, 1.0);
            assert_eq!(plain.modes(), turned.modes(), "{ability:?}; {plain}");
            assert_near!(
                pose.apply(plain.position).distance(turned.position),
                0.0,
                0.01,
                "{ability:?}; {plain}"
            );
        }
    }
}

#[test]
fn contradictions_are_refused_by_their_keys() {
    let cases = [
        ("crouch.height=1.9", "body.height"),
        ("crouch.height=0.7", "body.radius"),
        ("body.step_height=2", "body.height"),
        ("gravity.held=30", "gravity.rising"),
        ("slide.end_speed=8", "slide.entry_speed"),
        ("wall_run.end_speed=7", "wall_run.entry_speed"),
        ("wall_run.speed.fixed=2", "wall_run.end_speed"),
        ("wall_run.speed.build.to=2", "wall_run.end_speed"),
        ("wall_run.speed.decay.to=40", "wall_run.speed.decay.from"),
        ("wall_run.entry_speed=false", "wall_run.on_sprint"),
    ];
    for (set, other) in cases {
        let error = Tuning::load("momentum", &[set.into()])
            .unwrap_err()
            .to_string();
        let (key, _) = set.split_once('=').unwrap();
        assert!(
            error.contains(key) && error.contains(other),
            "{set}: {error}"
        );
    }
}
