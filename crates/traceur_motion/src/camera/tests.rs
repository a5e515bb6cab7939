#![allow(clippy::disallowed_methods)]

use std::{f32::consts::LN_2, sync::Arc};

use glam::{Mat3, Quat, Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur_collide::{Scene, ShapeBuilder, Solid, Surface};

use super::{sample::Sample, spring::Spring, *};
use crate::{Character, Event, Tuning};

const TICK: f32 = 1.0 / 60.0;
const EYE_HEIGHT: f32 = 1.8 * 0.9;

/// A rig on a character whose state the test sets by hand.
struct Stage {
    rig: Rig,
    now: Sample,
    settings: Settings,
    look: Look,
    scene: Scene,
}

impl Stage {
    fn new(view: View) -> Self {
        Self::of(view, &Character::new(Vec3::ZERO, 0.0))
    }

    fn of(view: View, character: &Character) -> Self {
        Self {
            rig: Rig::new(character, &Tuning::default()),
            now: Sample::of(character, &Tuning::default()),
            settings: Settings {
                view,
                ..Settings::default()
            },
            look: Look::default(),
            scene: Scene::default(),
        }
    }

    /// A wall or ceiling: the plane through `point`, 100 m across.
    fn plane(&mut self, point: Vec3, normal: Vec3) {
        let (u, v) = normal.any_orthonormal_pair();
        let corners = [u + v, v - u, -u - v, u - v].map(|corner| point + corner * 50.0);
        let mut builder = ShapeBuilder::default();
        builder.mesh(
            &[[0, 1, 2], [0, 2, 3]].map(|face| face.map(|at| corners[at])),
            Surface::default(),
        );
        self.scene.insert(Solid::new(Arc::new(builder.build())));
    }

    fn tick(&mut self, events: &[Event]) {
        self.now.feet += self.now.velocity * TICK;
        self.rig.take(self.now, events);
    }

    fn frame(&mut self, blend: f32, dt: f32) -> Shot {
        self.rig.advance(&self.settings, blend, dt);
        self.rig
            .shoot(&self.settings, self.look, 16.0 / 9.0, &self.scene)
    }

    /// One frame a tick.
    fn run(&mut self, seconds: f32) -> Shot {
        let frames = (0..(seconds / TICK).round() as u32).map(|_| {
            self.tick(&[]);
            self.frame(1.0, TICK)
        });
        frames.reduce(|_, last| last).unwrap()
    }
}

#[track_caller]
fn near(found: f32, wanted: f32, tolerance: f32) {
    assert!(
        (found - wanted).abs() <= tolerance,
        "{found} is not {wanted} ± {tolerance}"
    );
}

/// Degrees by which the top of the picture leans toward `direction`.
fn lean_toward(shot: Shot, direction: Vec3) -> f32 {
    (shot.rotation * Vec3::Y).dot(direction).asin().to_degrees()
}

#[test]
fn a_mouse_count_is_a_tenth_of_a_degree_and_pitch_stops_at_89() {
    let (mut look, settings) = (Look::default(), LookSettings::default());
    look.turn_by_mouse(&settings, Vec2::new(3700.0, 50.0));
    near(look.yaw.to_degrees(), -10.0, 1e-3);
    near(look.pitch.to_degrees(), 5.0, 1e-4);
    for (invert, limit) in [(false, 89.0), (true, -89.0)] {
        look.turn_by_mouse(&LookSettings { invert, ..settings }, Vec2::Y * 5000.0);
        near(look.pitch.to_degrees(), limit, 1e-4);
    }
}

#[test]
fn the_spring_gives_its_stated_figures_at_any_frame_rate() {
    for frames in [1, 3, 10, 200] {
        for (time, wanted) in [(0.075, 0.47446), (0.2, -0.15234)] {
            let mut spring = Spring {
                lag: Vec3::Y,
                velocity: Vec3::ZERO,
            };
            for _ in 0..frames {
                spring.advance(&SpringSettings::default(), Vec3::ZERO, time / frames as f32);
            }
            near(spring.lag.y, wanted, 2e-5);
        }
    }
}

#[test]
fn the_spring_matches_small_steps_whatever_its_damping() {
    for ratio in [0.1, 0.5, 1.0, 3.0] {
        let (frequency, eye_speed) = (16.0, 5.0);
        let settings = SpringSettings {
            half_life: LN_2 / (ratio * frequency),
            frequency,
            ..Default::default()
        };
        let mut spring = Spring {
            lag: Vec3::X,
            velocity: Vec3::ZERO,
        };
        spring.advance(&settings, Vec3::X * eye_speed, 0.2);

        let (mut lag, mut speed, step) = (1.0, 0.0, 1e-5);
        for _ in 0..20_000 {
            speed -= f64::from(frequency)
                * (f64::from(frequency) * lag + 2.0 * f64::from(ratio) * speed)
                * step;
            lag += (speed - f64::from(eye_speed)) * step;
        }
        near(spring.lag.x, lag as f32, 1e-3);
        near(spring.velocity.x, speed as f32, 1e-2);
    }
}

#[test]
fn the_springs_lag_shifts_and_pitches_the_view_the_same_a_kilometre_up() {
    for height in [0.0, 1000.0] {
        let mut stage = Stage::of(View::FirstPerson, &Character::new(Vec3::Y * height, 0.0));
        stage.now.velocity = Vec3::NEG_Y * 10.0;
        let shot = stage.run(2.0);
        let lag = 10.0 * 2.0 * (LN_2 / 0.075) / (18.0 * 18.0);
        near(
            shot.position.y - stage.now.feet.y - EYE_HEIGHT,
            0.05 * lag,
            1e-3,
        );
        near(lean_toward(shot, Vec3::Z), 2.0 * lag, 0.01);
    }
}

#[test]
fn the_view_leans_back_from_planar_acceleration_up_to_a_cap() {
    for (acceleration, sliding, degrees) in
        [(20.0, false, 1.5), (20.0, true, 4.0), (900.0, false, 5.0)]
    {
        for direction in [Vec3::X, Vec3::NEG_Z] {
            let mut stage = Stage::new(View::FirstPerson);
            stage.now.acceleration = direction * acceleration + Vec3::NEG_Y * 22.0;
            stage.now.sliding = sliding;
            near(lean_toward(stage.run(6.0), -direction), degrees, 0.01);
        }
    }
}

#[test]
fn lean_has_separate_attack_and_decay_times() {
    let mut stage = Stage::new(View::FirstPerson);
    stage.now.acceleration = Vec3::X * 20.0;
    let risen = lean_toward(stage.run(0.5), Vec3::NEG_X);
    near(risen, 1.5 * (1.0 - (-1.0_f32).exp()), 0.005);
    stage.now.acceleration = Vec3::ZERO;
    near(
        lean_toward(stage.run(0.3), Vec3::NEG_X),
        risen * (-1.0_f32).exp(),
        0.005,
    );
}

#[test]
fn the_view_rolls_away_from_a_wall_without_moving_the_aim() {
    for (normal, yaw) in [(Vec3::X, 0.0), (Vec3::NEG_X, 0.0), (Vec3::X, -0.6_f32)] {
        let mut stage = Stage::new(View::FirstPerson);
        (stage.now.wall, stage.look.yaw) = (Some(normal), yaw);
        let (shot, aim) = (stage.run(2.0), Quat::from_rotation_y(yaw));
        near(lean_toward(shot, aim * normal), 10.0 * yaw.cos(), 0.01);
        assert!((shot.rotation * Vec3::Z).abs_diff_eq(aim * Vec3::Z, 1e-5));
    }
}

#[test]
fn the_lens_widens_with_speed_and_kicks() {
    for (speed, degrees) in [(5.0, 70.0), (14.5, 76.0), (100.0, 82.0)] {
        let mut stage = Stage::new(View::FirstPerson);
        stage.now.velocity = Vec3::X * speed;
        near(stage.run(2.0).field_of_view.to_degrees(), degrees, 0.01);
    }
    let causes: [fn(&mut Stage); 3] = [
        |stage| stage.tick(&[Event::Dashed]),
        |stage| stage.now.sliding = true,
        |stage| stage.now.wall = Some(Vec3::X),
    ];
    for cause in causes {
        let mut stage = Stage::new(View::FirstPerson);
        cause(&mut stage);
        assert!(stage.run(0.1).field_of_view.to_degrees() > 73.0);
        near(stage.run(3.0).field_of_view.to_degrees(), 70.0, 0.01);
    }
}

#[test]
fn every_effect_can_be_turned_off() {
    let mut stage = Stage::new(View::FirstPerson);
    let Settings {
        spring,
        lean,
        field_of_view,
        eye,
        ..
    } = &mut stage.settings;
    (
        spring.offset,
        spring.pitch,
        field_of_view.widen,
        field_of_view.kick,
    ) = Default::default();
    (
        lean.walking,
        lean.sliding,
        lean.wall_roll,
        eye.stair_half_life,
    ) = Default::default();
    (stage.now.velocity, stage.now.acceleration) = (Vec3::splat(20.0), Vec3::splat(50.0));
    (stage.now.sliding, stage.now.wall) = (true, Some(Vec3::X));
    stage.tick(&[Event::Dashed, Event::Stepped { height: 0.3 }]);
    let shot = stage.run(0.05);
    assert!(
        shot.position
            .abs_diff_eq(stage.now.feet + Vec3::Y * EYE_HEIGHT, 1e-5)
    );
    assert_eq!(
        (shot.rotation, shot.field_of_view),
        (Quat::IDENTITY, 70_f32.to_radians())
    );
}

#[test]
fn the_eye_eases_over_a_stair_and_into_a_crouch() {
    for (step, height) in [(0.4, 1.8), (-0.4, 1.8), (0.0, 1.0)] {
        let mut stage = Stage::new(View::FirstPerson);
        stage.settings.spring.offset = 0.0;
        (stage.now.feet.y, stage.now.height) = (step, height);
        stage.tick(&[Event::Stepped { height: step }]);
        let end = step + height * 0.9;
        for frame in 1..=40 {
            let shot = stage.frame(((frame - 1) % 4 + 1) as f32 / 4.0, TICK / 4.0);
            let left = 0.5_f32.powf(frame as f32 * TICK / 4.0 / 0.05);
            near(shot.position.y, end + (EYE_HEIGHT - end) * left, 1e-4);
            if frame % 4 == 0 {
                stage.tick(&[]);
            }
        }
    }
}

#[test]
fn the_easing_eye_stays_under_a_low_ceiling() {
    let mut stage = Stage::new(View::FirstPerson);
    stage.plane(Vec3::Y * 1.05, Vec3::NEG_Y);
    stage.now.height = 1.0;
    let shot = stage.run(TICK);
    assert!(
        shot.position.y + shot.near < 1.05 && shot.position.y > 0.9,
        "{shot:?}"
    );
}

#[test]
fn a_teleport_resets_every_effect() {
    for view in [View::FirstPerson, View::Orbit] {
        let mut stage = Stage::new(view);
        (stage.now.velocity, stage.now.acceleration) = (Vec3::splat(20.0), Vec3::splat(50.0));
        stage.now.wall = Some(Vec3::X);
        stage.run(0.3);
        let arrival = Character::new(Vec3::X * 5.0, 1.0);
        stage
            .rig
            .observe(&arrival, &Tuning::default(), &[Event::Teleported]);
        assert_eq!(
            stage.frame(0.3, 0.005),
            Stage::of(view, &arrival).frame(0.3, 0.005)
        );
    }
}

#[test]
fn a_spinning_orbit_keeps_its_near_plane_out_of_a_corner() {
    let mut random = Pcg32::seed_from_u64(69771);
    for (vertical, pitch) in [(70.0, 0.0), (70.0, 1.2), (110.0, -0.7), (110.0, 0.3)] {
        let mut stage = Stage::new(View::Orbit);
        let walls = [
            (Vec3::X * 0.41, Vec3::NEG_X),
            (Vec3::Z * 0.41, Vec3::NEG_Z),
            (Vec3::NEG_Y * 0.01, Vec3::Y),
        ];
        walls
            .iter()
            .for_each(|&(point, normal)| stage.plane(point, normal));
        (stage.settings.field_of_view.vertical, stage.look.pitch) = (vertical, pitch);
        for _ in 0..500 {
            let dt = random.random_range(0.004..0.02);
            stage.look.yaw += 720_f32.to_radians() * dt;
            let shot = stage.frame(1.0, dt);
            let half = (shot.field_of_view / 2.0).tan() * Vec2::new(16.0 / 9.0, 1.0);
            for corner in [
                half,
                -half,
                half * Vec2::new(1.0, -1.0),
                half * Vec2::new(-1.0, 1.0),
            ] {
                let corner = shot.position + shot.rotation * corner.extend(-1.0) * shot.near;
                assert!(
                    walls
                        .iter()
                        .all(|&(point, normal)| (corner - point).dot(normal) > -1e-4)
                );
            }
        }
        // Facing the corner from the open side, it backs out to its full distance.
        stage.look = Look {
            yaw: -135_f32.to_radians(),
            pitch: 0.0,
        };
        let from_pivot = stage.run(3.0).position - Vec3::Y * (EYE_HEIGHT + 0.3);
        near(from_pivot.length(), 4.0_f32.hypot(0.5), 0.01);
    }
}

#[test]
fn the_body_faces_its_travel_then_along_a_wall_then_away_from_it() {
    let mut stage = Stage::new(View::Orbit);
    let faces = |stage: &mut Stage, seconds, wanted: Vec3| {
        stage.run(seconds);
        let found = stage.rig.figure().rotation * Vec3::NEG_Z;
        assert!(
            found.angle_between(wanted) < 0.06,
            "{found} is not {wanted}"
        );
    };
    stage.now.velocity = Vec3::new(3.0, -9.0, 3.0);
    faces(&mut stage, 1.0, Vec3::new(1.0, 0.0, 1.0));
    stage.now.wall = Some(Vec3::NEG_X);
    faces(&mut stage, 1.0, Vec3::Z);
    stage.now.wall = None;
    stage.tick(&[Event::WallJumped {
        normal: Vec3::NEG_X,
    }]);
    faces(&mut stage, 0.28, Vec3::NEG_X);
    stage.now.velocity = Vec3::ZERO;
    faces(&mut stage, 1.0, Vec3::NEG_X);
}

#[test]
fn turning_up_turns_the_whole_shot() {
    let turned = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 2.5);
    for view in [View::FirstPerson, View::Orbit] {
        let [level, tilted] = [Quat::IDENTITY, turned].map(|turn| {
            let mut stage = Stage::new(view);
            stage.now.frame = Mat3::from_quat(turn);
            let first = stage.run(TICK);
            assert!(
                first.rotation.angle_between(Quat::IDENTITY) < 0.3,
                "the view snapped"
            );
            stage.run(3.0);
            (stage.now.velocity, stage.now.acceleration) =
                (turn * Vec3::new(9.0, 4.0, 2.0), turn * Vec3::splat(20.0));
            (stage.now.wall, stage.look) = (
                Some(turn * Vec3::X),
                Look {
                    yaw: 0.7,
                    pitch: -0.4,
                },
            );
            stage.run(0.2)
        });
        assert!((turned * level.position).abs_diff_eq(tilted.position, 1e-3));
        assert!((turned * level.rotation).angle_between(tilted.rotation) < 2e-3);
    }
}
