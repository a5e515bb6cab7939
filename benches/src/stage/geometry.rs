//! A level's solids in the forms that the peers and the mesh files take.

use std::collections::HashMap;

use traceur::glam::{Mat3, Quat, Vec3};

/// Normals count as parallel, or at right angles, when within this many radians of it.
const SQUARE_TOLERANCE: f32 = 1e-3;

/// One of a peer's static shapes.
pub enum Collider {
    Cuboid(Cuboid),
    /// The convex hull of the mesh's corners.
    Hull(Mesh),
    Mesh(Mesh),
}

/// Our vector as a peer's.
pub fn convert<V: From<[f32; 3]>>(vector: Vec3) -> V {
    vector.to_array().into()
}

/// Triangles that share their corners, which lets a peer tell seams from real edges.
#[derive(Default)]
pub struct Mesh {
    pub corners: Vec<Vec3>,
    pub faces: Vec<[u32; 3]>,
}

impl Mesh {
    /// Joins the triangles wherever their corners are equal.
    pub fn weld(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        let mut corners = Vec::new();
        let mut known = HashMap::new();
        let mut index = |corner: Vec3| {
            // Adding zero turns −0 into 0.
            let bits = (corner + 0.0).to_array().map(f32::to_bits);
            *known.entry(bits).or_insert_with(|| {
                corners.push(corner);
                corners.len() as u32 - 1
            })
        };
        let faces = triangles
            .into_iter()
            .map(|triangle| triangle.map(&mut index))
            .collect();
        Self { corners, faces }
    }

    /// The corners as a peer's vectors.
    pub fn vertices<V: From<[f32; 3]>>(&self) -> Vec<V> {
        self.corners.iter().copied().map(convert).collect()
    }
}

/// A box at any angle.
pub struct Cuboid {
    pub centre: Vec3,
    pub rotation: Quat,
    pub half_size: Vec3,
}

impl Cuboid {
    /// The box that a convex solid's triangles form, if they form one.
    pub fn recognise(triangles: &[[Vec3; 3]]) -> Option<Self> {
        let normals = || {
            triangles
                .iter()
                .map(|&triangle| area_vector(triangle).normalize())
        };
        let x = normals().next()?;
        let y = normals().find(|normal| normal.dot(x).abs() < SQUARE_TOLERANCE)?;
        let z = x.cross(y).normalize();
        let axes = Mat3::from_cols(x, z.cross(x), z);
        let local = |vector: Vec3| axes.transpose() * vector;

        // The components of a unit vector sum to 1 only when it lies along an axis.
        if !normals().all(|normal| local(normal).abs().element_sum() < 1.0 + SQUARE_TOLERANCE) {
            return None;
        }
        let corners = triangles.iter().flatten().copied().map(local);
        let (min, max) = (
            corners.clone().reduce(Vec3::min)?,
            corners.reduce(Vec3::max)?,
        );
        Some(Self {
            centre: axes * min.midpoint(max),
            rotation: Quat::from_mat3(&axes).normalize(),
            half_size: (max - min) / 2.0,
        })
    }
}

/// A triangle's normal, as long as its area.
pub fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a) / 2.0
}
