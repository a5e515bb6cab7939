//! The motor alone: a set velocity, one jump and no other ability.

mod corners;
mod ground;
mod hosts;
mod movers;
mod seams;
mod slopes;
mod solids;
mod steps;

use glam::Vec3;
use traceur_collide::{Capsule, Scene};
use traceur_motion::{Body, Mover, Query};

const GRAVITY: f32 = 20.0;

/// A 0.4 × 1.8 m capsule with a 0.45 m step and a 45° slope limit.
struct Runner<'a> {
    mover: Mover,
    body: Body,
    query: &'a dyn Query,
    dt: f32,
}

/// What one tick did.
#[derive(Clone, Copy, Debug)]
struct Tick {
    feet: Vec3,
    moved: Vec3,
    velocity: Vec3,
    grounded: bool,
}

impl Tick {
    fn advance(&self) -> f32 {
        self.moved.with_y(0.0).length()
    }
}

impl<'a> Runner<'a> {
    fn new(query: &'a dyn Query, feet: Vec3, rate: f32) -> Self {
        Self {
            mover: Mover::new(feet),
            body: Body::default(),
            query,
            dt: 1.0 / rate,
        }
    }

    /// Dropped from `feet` and left to land.
    fn standing(scene: &'a Scene, feet: Vec3, rate: f32) -> Self {
        let mut runner = Self::new(scene, feet, rate);
        assert!(
            runner.run(Vec3::ZERO, 1.0).last().unwrap().grounded,
            "no floor under {feet}"
        );
        runner
    }

    fn tick(&mut self, level: Vec3) -> Tick {
        let (before, up) = (self.mover.position, self.mover.up);
        let pull = if self.mover.ground.is_some() {
            0.0
        } else {
            GRAVITY * self.dt
        };
        self.mover.velocity = level + up * (self.mover.velocity.dot(up) - pull);
        self.mover.advance(&self.body, self.dt, self.query);
        let Mover {
            position,
            velocity,
            ground,
            ..
        } = self.mover;
        Tick {
            feet: position,
            moved: position - before,
            velocity,
            grounded: ground.is_some(),
        }
    }

    fn run(&mut self, level: Vec3, seconds: f32) -> Vec<Tick> {
        (0..(seconds / self.dt).round() as usize)
            .map(|_| self.tick(level))
            .collect()
    }

    fn jump(&mut self, speed: f32) {
        self.mover.velocity += self.mover.up * speed;
    }

    fn is_clear(&self) -> bool {
        let Body { radius, height, .. } = self.body;
        self.query
            .deepest(Capsule::standing(
                self.mover.position,
                self.mover.up,
                radius,
                height,
            ))
            .is_none()
    }
}
