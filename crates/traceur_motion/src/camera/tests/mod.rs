#![allow(clippy::disallowed_methods)]

mod first_person;
mod orbit;

use std::{f32::consts::LN_2, sync::Arc};

use glam::{Mat3, Quat, Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur_collide::{Scene, ShapeBuilder, Solid, Surface};

use super::{sample::Sample, spring::Spring, *};
use crate::{Character, Event, Input, Tuning};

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
        self.quad(point, u * 50.0, v * 50.0);
    }

    fn quad(&mut self, centre: Vec3, u: Vec3, v: Vec3) {
        let corners = [u + v, v - u, -u - v, u - v].map(|corner| centre + corner);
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
