//! A prop's shape, as Rapier has it.

use glam::Vec3;
use rapier3d::prelude::{MassProperties, SharedShape};
use traceur_collide::{Aabb, Shape};

use super::convert::{vec3, vector};

/// Anything flatter than this, in metres, is simulated as a box this thick.
const THINNEST: f32 = 0.02;

/// A corner within this distance of a corner of the bounds, in metres, is that corner.
const SAME_CORNER: f32 = 1e-4;

/// The convex hull of a prop, about its centre of mass.
#[derive(Debug)]
pub struct Hull {
    pub(super) shape: SharedShape,
    /// How its mass is spread.
    pub(super) inertia: MassProperties,
    /// The centre of mass, in the prop's own space.
    pub centre: Vec3,
    /// The radius of the largest ball about the centre that it holds.
    pub inner: f32,
    /// The radius of the smallest that holds it.
    pub outer: f32,
}

impl Default for Hull {
    fn default() -> Self {
        Self::cuboid(Aabb::around([Vec3::ZERO]))
    }
}

impl Hull {
    pub fn of(shape: &Shape) -> Option<Self> {
        let (bounds, mut corners) = (shape.bounds(), Vec::new());
        shape.triangles_in(bounds, |triangle| corners.extend(triangle));
        if corners.is_empty() {
            return None;
        }
        let half = bounds.size() / 2.0;
        let octant = |corner: &Vec3| {
            let offset = *corner - bounds.centre();
            let extreme = offset.abs().abs_diff_eq(half, SAME_CORNER);
            u8::from(extreme) << offset.is_negative_bitmask()
        };
        let fills_bounds = corners.iter().fold(0, |all, at| all | octant(at)) == u8::MAX;
        let polyhedron = (!fills_bounds).then(|| Self::polyhedron(&corners, bounds.centre()));
        Some(polyhedron.flatten().unwrap_or_else(|| Self::cuboid(bounds)))
    }

    /// Boxes are the commonest props, and Rapier has quicker and steadier tests for them.
    fn cuboid(bounds: Aabb) -> Self {
        let half = bounds.size().max(Vec3::splat(THINNEST)) / 2.0;
        let shape = SharedShape::cuboid(half.x, half.y, half.z);
        Self {
            inertia: shape.mass_properties(1.0),
            shape,
            centre: bounds.centre(),
            inner: half.min_element(),
            outer: half.length(),
        }
    }

    fn polyhedron(corners: &[Vec3], middle: Vec3) -> Option<Self> {
        let about = |centre: Vec3| {
            let points: Vec<_> = corners.iter().map(|&at| vector(at - centre)).collect();
            SharedShape::convex_hull(&points)
        };
        let centre = middle + vec3(about(middle)?.mass_properties(1.0).local_com);
        let shape = centre.is_finite().then(|| about(centre))??;
        let solid = shape.as_convex_polyhedron()?;
        let points = || solid.points().iter();
        let faces = solid.faces().iter();
        let depths = faces.map(|face| points().map(|at| at.dot(face.normal)).fold(0.0, f32::max));
        let inner = depths.reduce(f32::min)?;
        let outer = points().map(|at| at.length()).fold(0.0, f32::max);
        (inner >= THINNEST / 2.0).then(|| Self {
            inertia: shape.mass_properties(1.0),
            shape,
            centre,
            inner,
            outer,
        })
    }
}
