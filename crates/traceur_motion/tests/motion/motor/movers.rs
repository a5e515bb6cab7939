//! Solids that carry, push and crush.

use glam::{Mat3, Vec3, vec3};
use traceur_collide::{Pose, Scene, SolidId, SolidKey};
use traceur_motion::{Buttons, Character, Event, Input, SKIN, Tuning};

use crate::assert_near;
use crate::fixture::{RATES, Site};

/// A character among fixed solids and one that moves.
struct Machine {
    scene: Scene,
    moving: SolidKey,
    character: Character,
    tuning: Tuning,
    dt: f32,
    crushed: bool,
}

impl Machine {
    fn new(fixed: Site, moving: Site, feet: Vec3, rate: f32) -> Self {
        let mut scene = fixed.scene();
        let moving = scene.insert(moving.solid());
        let (character, tuning) = (
            Character::new(feet, -90_f32.to_radians()),
            Tuning::preset("quake").unwrap(),
        );
        let mut machine = Self {
            scene,
            moving,
            character,
            tuning,
            dt: 1.0 / rate,
            crushed: false,
        };
        machine.tick(Vec3::ZERO, Buttons::NONE, 0.0);
        machine
    }

    fn pose(&mut self, pose: Pose, buttons: Buttons, forward: f32) -> Vec3 {
        self.scene.set_pose(self.moving, pose);
        let input = Input {
            buttons,
            forward,
            ..self.character.neutral_input()
        };
        let crush = Event::Crushed {
            by: SolidId::Scene(self.moving),
        };
        self.character
            .step(&self.tuning, input, self.dt, &self.scene, &mut |event| {
                self.crushed |= event == crush
            });
        self.scene.settle();
        self.character.position
    }

    /// Puts the moving solid at `place` and runs a tick, facing +x. Returns the feet.
    fn tick(&mut self, place: Vec3, buttons: Buttons, forward: f32) -> Vec3 {
        self.pose(Pose::from_translation(place), buttons, forward)
    }
}

/// The time at the end of each tick.
fn times(seconds: f32, rate: f32) -> impl Iterator<Item = f32> {
    (1..=(seconds * rate) as usize).map(move |tick| tick as f32 / rate)
}

fn slab() -> Site {
    Site::default().block([-5.0, -0.2, -5.0], [5.0, 0.0, 5.0])
}

fn wall(from: f32, to: f32) -> Site {
    Site::default().block([from, 0.0, -9.0], [to, 4.0, 9.0])
}

#[test]
fn a_rider_is_steady_on_a_platform_that_starts_and_reverses_at_once() {
    for velocity in [
        Vec3::Y * 2.0,
        Vec3::Y * -2.0,
        Vec3::Y * 8.0,
        Vec3::Y * -8.0,
        Vec3::X * 10.0,
        vec3(6.0, 20.0, -8.0),
    ] {
        for rate in RATES {
            let mut machine = Machine::new(Site::default(), slab(), Vec3::ZERO, rate);
            for place in times(2.0, rate).map(|time| velocity * time.min(2.0 - time)) {
                assert_near!(
                    machine
                        .tick(place, Buttons::NONE, 0.0)
                        .distance(place + Vec3::Y * SKIN),
                    0.0,
                    0.001,
                    "{velocity}"
                );
                assert!(machine.character.mode.is_on_ground() && !machine.crushed);
            }
        }
    }
}

#[test]
fn a_rider_keeps_its_radius_on_a_turntable() {
    for rate in RATES {
        let mut machine = Machine::new(Site::default(), slab(), Vec3::X * 3.0, rate);
        for rotation in times(60.0, rate).map(Mat3::from_rotation_y) {
            let feet = machine.pose(
                Pose {
                    rotation,
                    translation: Vec3::ZERO,
                },
                Buttons::NONE,
                0.0,
            );
            assert_near!(feet.distance(rotation * vec3(3.0, SKIN, 0.0)), 0.0, 0.01);
        }
    }
}

#[test]
fn a_jump_on_a_platform_comes_down_where_it_began() {
    for (rate, velocity) in RATES.into_iter().flat_map(|rate| {
        [Vec3::X * 10.0, vec3(3.0, 4.0, 0.0), Vec3::Y * -4.0].map(|velocity| (rate, velocity))
    }) {
        let (mut machine, mut peak) = (
            Machine::new(Site::default(), slab(), Vec3::ZERO, rate),
            0.0_f32,
        );
        for (tick, place) in times(2.0, rate).map(|time| velocity * time).enumerate() {
            let feet = machine.tick(
                place,
                if tick == 5 {
                    Buttons::JUMP
                } else {
                    Buttons::NONE
                },
                0.0,
            ) - place;
            peak = peak.max(feet.y);
            assert_near!(
                feet.x,
                0.0,
                velocity.x / rate + 0.001,
                "{velocity} at {rate} Hz"
            );
        }
        assert_near!(
            peak,
            8.4375 * 8.4375 / 50.0,
            0.015,
            "{velocity} at {rate} Hz"
        );
        assert!(machine.character.mode.is_on_ground());
    }
}

#[test]
fn a_rider_is_scraped_off_by_a_wall_and_crushed_by_a_ceiling() {
    for rate in RATES {
        let mut scraped = Machine::new(wall(1.0, 1.02), slab(), Vec3::ZERO, rate);
        let mut squashed = Machine::new(
            Site::default().block([-9.0, 3.0, -9.0], [9.0, 3.02, 9.0]),
            slab(),
            Vec3::ZERO,
            rate,
        );
        for travel in times(0.1, rate).map(|time| 40.0 * time) {
            assert!(scraped.tick(Vec3::X * travel, Buttons::NONE, 0.0).x < 0.6);
            if !squashed.crushed {
                assert!(squashed.tick(Vec3::Y * travel, Buttons::NONE, 0.0).y < 1.2);
                assert_eq!(squashed.crushed, travel > 1.2);
            }
        }
        assert!(!scraped.crushed && squashed.crushed);
    }
}

#[test]
fn a_thin_wall_pushes_an_idle_character_along_and_then_crushes_it() {
    for (rate, speed) in RATES
        .into_iter()
        .flat_map(|rate| [2.0, 20.0, 60.0].map(|speed| (rate, speed)))
    {
        let fixed = Site::floor().block([5.0, 0.0, -9.0], [5.02, 4.0, 9.0]);
        let mut machine = Machine::new(fixed, wall(-0.2, 0.0), Vec3::X, rate);
        for front in times(9.0, rate).map(|time| speed * time) {
            let feet = machine.tick(Vec3::X * front, Buttons::NONE, 0.0);
            assert_near!(
                feet.x,
                (front + 0.405).clamp(1.0, 4.595),
                0.001,
                "{speed} m/s at {rate} Hz"
            );
            assert_eq!(machine.crushed, front > 4.195, "{speed} m/s at {rate} Hz");
            if machine.crushed {
                break;
            }
        }
    }
}

#[test]
fn running_at_an_oncoming_wall_never_ends_behind_it() {
    for (rate, speed) in RATES
        .into_iter()
        .flat_map(|rate| [2.0, 20.0, 60.0].map(|speed| (rate, speed)))
    {
        let mut machine = Machine::new(Site::floor(), wall(6.0, 6.02), Vec3::ZERO, rate);
        machine.tuning.ground.speed = 60.0;
        for travel in times(1.0, rate).map(|time| speed * time) {
            let buttons = if travel > speed / 2.0 {
                Buttons::JUMP
            } else {
                Buttons::NONE
            };
            assert!(
                machine.tick(Vec3::NEG_X * travel, buttons, 1.0).x < 6.0 - travel - 0.4,
                "{speed} m/s at {rate} Hz"
            );
        }
    }
}
