//! Pieces for building test scenes.

use std::sync::Arc;

use glam::{Mat3, Vec3, vec3};
use traceur_collide::{Aabb, Scene, ShapeBuilder, Solid, Surface};

/// The tick rates that scenarios are swept over, in Hz.
pub const RATES: [f32; 4] = [30.0, 60.0, 144.0, 240.0];

/// Asserts that two numbers agree to within a tolerance.
#[macro_export]
macro_rules! assert_near {
    ($actual:expr, $expected:expr, $tolerance:expr $(, $($context:tt)+)?) => {{
        let (actual, expected): (f32, f32) = ($actual, $expected);
        let context = String::new() $(+ &format!($($context)+))?;
        assert!((actual - expected).abs() <= $tolerance, "{} is {actual}, not {expected}; {context}", stringify!($actual));
    }};
}

/// A level under construction.
#[derive(Clone, Default)]
pub struct Site(pub ShapeBuilder);

impl Site {
    /// A wide floor whose top is at y = 0.
    pub fn floor() -> Self {
        Self::default().block([-500.0, -1.0, -500.0], [500.0, 0.0, 500.0])
    }

    /// Adds a box between two corners.
    pub fn block(self, min: [f32; 3], max: [f32; 3]) -> Self {
        self.shaped(min, max, |corner| corner)
    }

    /// Adds a box whose corners have been moved by `place`, which must leave it convex.
    pub fn shaped(mut self, min: [f32; 3], max: [f32; 3], place: impl Fn(Vec3) -> Vec3) -> Self {
        let triangles = Aabb {
            min: min.into(),
            max: max.into(),
        }
        .triangles();
        self.0.convex(
            &triangles.map(|corners| corners.map(&place)),
            Surface::default(),
        );
        self
    }

    /// Adds a wide face through the origin that rises toward +x by `degrees`.
    pub fn slope(self, degrees: f32) -> Self {
        let tilt = Mat3::from_rotation_z(degrees.to_radians());
        self.shaped([-200.0, -2.0, -200.0], [200.0, 0.0, 200.0], |corner| {
            tilt * corner
        })
    }

    /// Adds a shell of quads, `cells` each way from the middle, whose corner (i, j) is at `place`.
    pub fn grid(mut self, cells: [i32; 2], place: impl Fn(f32, f32) -> Vec3) -> Self {
        let at = |i: i32, j: i32| place(i as f32, j as f32);
        let quads = (-cells[0]..cells[0]).flat_map(|i| (-cells[1]..cells[1]).map(move |j| (i, j)));
        let triangles = quads.flat_map(|(i, j)| {
            [
                [at(i, j), at(i, j + 1), at(i + 1, j + 1)],
                [at(i, j), at(i + 1, j + 1), at(i + 1, j)],
            ]
        });
        self.0
            .mesh(&triangles.collect::<Vec<_>>(), Surface::default());
        self
    }

    /// The site as one solid.
    pub fn solid(self) -> Solid {
        Solid::new(Arc::new(self.0.build()))
    }

    /// A scene of the site alone, at rest.
    pub fn scene(self) -> Scene {
        let mut scene = Scene::default();
        scene.insert(self.solid());
        scene.settle();
        scene
    }
}

/// The level unit direction `degrees` from +x toward +z.
pub fn heading(degrees: f32) -> Vec3 {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    vec3(cosine, 0.0, sine)
}
