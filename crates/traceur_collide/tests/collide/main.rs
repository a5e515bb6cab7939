//! Seeded random queries, checked against a slow and obvious twin in f64.
#![allow(
    clippy::disallowed_methods,
    reason = "test scenes may use the platform's trigonometry"
)]

mod insides;
mod queries;
mod scenes;
mod solver;
mod twin;

use std::sync::Arc;

use glam::{Mat3, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use traceur_collide::{Aabb, Capsule, Scene, Shape, ShapeBuilder, Solid, Surface};

struct Dice(rand_pcg::Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(SeedableRng::seed_from_u64(seed))
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    fn within(&mut self, reach: f32) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|_| self.between(-reach, reach)))
    }

    fn rotation(&mut self) -> Mat3 {
        Mat3::from_axis_angle(self.within(1.0).normalize(), self.between(0.0, 6.0))
    }

    /// Often along an axis, since exact parallels are where closed forms break.
    fn direction(&mut self) -> Vec3 {
        let any = self.within(1.0).normalize();
        self.pick(&[
            any,
            any,
            any.with_y(0.0).normalize(),
            Vec3::X,
            Vec3::NEG_Y,
            Vec3::Y,
            Vec3::NEG_Z,
        ])
    }

    fn capsule(&mut self, around: Vec3) -> Capsule {
        let a = around + self.within(4.0);
        let axis = self.direction() * self.pick(&[0.0, 0.2, 1.0, 1.0]);
        Capsule {
            a,
            b: a + axis,
            radius: self.pick(&[0.05, 0.4, 0.4, 1.0]),
        }
    }

    /// Small, huge, needle-thin and grid-aligned triangles.
    fn triangles(&mut self, around: Vec3) -> Vec<[Vec3; 3]> {
        let triangle = |kind: usize| {
            let (corner, reach) = (
                self.within(4.0),
                [0.05, 1.5, 1.5, 3.0][kind % 4] * if kind == 3 { 15.0 } else { 1.0 },
            );
            let [b, c] = [self.within(reach), self.within(reach)];
            match kind % 5 {
                0 => [corner, corner + b, corner + b * 0.5 + c * 0.002],
                1 => [Vec3::ZERO, Vec3::Y, vec3(1.0, 0.0, (kind % 2) as f32)]
                    .map(|offset| corner.round() + offset),
                _ => [corner, corner + b, corner + c],
            }
            .map(|corner| corner + around)
        };
        (0..70).map(triangle).collect()
    }
}

fn shells(triangles: &[[Vec3; 3]]) -> Shape {
    let mut builder = ShapeBuilder::default();
    builder.mesh_with(triangles, |index| Surface {
        material: index as u32,
        ..Surface::default()
    });
    builder.build()
}

fn scene_of(shape: Shape) -> Scene {
    let mut scene = Scene::default();
    scene.insert(Solid::new(Arc::new(shape)));
    scene
}

fn cube(half: f32) -> [[Vec3; 3]; 12] {
    Aabb {
        min: Vec3::splat(-half),
        max: Vec3::splat(half),
    }
    .triangles()
}
