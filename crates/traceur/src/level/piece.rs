//! The geometry of a level and what its surfaces are made of.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use traceur_collide::{Shape, ShapeBuilder, Surface};

use super::Colour;
use super::limits::shortened;
use crate::mechanism::Body;

/// One box, brush, patch or mesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// What it does to a character.
    pub role: Role,
    /// What may be assumed of its shape.
    pub form: Form,
    /// Its faces in world space, counter-clockwise seen from outside.
    pub triangles: Vec<[Vec3; 3]>,
    /// For each triangle, its index in the level's materials.
    pub materials: Vec<u32>,
}

impl Piece {
    /// Each triangle with its material, given the level's materials.
    pub fn faces<'a>(
        &'a self,
        materials: &'a [Material],
    ) -> impl Iterator<Item = (&'a [Vec3; 3], &'a Material)> {
        let materials = self.materials.iter().map(|&id| &materials[id as usize]);
        self.triangles.iter().zip(materials)
    }
}

/// The pieces as one shape to collide with.
pub(crate) fn shape<'a>(pieces: impl Iterator<Item = &'a Piece>, materials: &[Material]) -> Shape {
    let mut builder = ShapeBuilder::default();
    for piece in pieces {
        let surface = |index: usize| {
            let material = piece.materials[index];
            let Material { friction, grip, .. } = materials[material as usize];
            Surface {
                material,
                friction,
                grip,
            }
        };
        match piece.form {
            Form::Convex => builder.convex_with(&piece.triangles, surface),
            Form::Mesh => builder.mesh_with(&piece.triangles, surface),
        };
    }
    builder.build()
}

/// Perpendicular to a triangle's front, and as long as its area.
pub(super) fn area_vector([a, b, c]: [Vec3; 3]) -> DVec3 {
    let [a, b, c] = [a, b, c].map(|corner| corner.as_dvec3());
    (b - a).cross(c - a) / 2.0
}

/// Cuts a convex polygon into triangles.
pub(super) fn fan<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> {
    let edges = corners.windows(2).skip(1);
    edges.map(|edge| [corners[0], edge[0], edge[1]])
}

/// What a piece does to a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// Blocks it, on every face, whether drawn or not.
    #[default]
    Solid,
    /// Nothing: it is only drawn.
    Decor,
    /// A volume to swim in.
    Water,
    /// A volume to climb in. It blocks nothing.
    Ladder,
}

/// What may be assumed of a piece's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// A closed convex solid: inside is behind every triangle.
    Convex,
    /// Any triangles. Closed, outward-facing parts have an inside; the rest are two-sided shells.
    Mesh,
}

/// How a surface looks and feels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// The texture, material or colour name in the file.
    pub name: String,
    /// What to draw it in.
    pub colour: Colour,
    /// False for clip, caulk, sky and the like, which collide but are not drawn.
    pub visible: bool,
    /// Scales ground friction: 1 is normal and ice is near 0.
    pub friction: f32,
    /// False forbids wall-runs.
    pub grip: bool,
}

impl Material {
    /// An ordinary, visible surface that takes its colour from its name.
    pub(super) fn named(name: &str) -> Self {
        let name = shortened(name);
        Self {
            name: name.to_owned(),
            colour: Colour::for_material(name, false),
            visible: true,
            friction: 1.0,
            grip: true,
        }
    }

    /// As it looks in this role, and as a part of an entity that has this body. An imported surface
    /// with no name takes the colour of what it is, and a volume that is not meant to be seen is not.
    pub(super) fn used_as(mut self, role: Role, body: Option<Body>) -> Self {
        let usual = match role {
            Role::Water => Some(Colour::AZURE),
            Role::Ladder => Some(Colour::YELLOW),
            Role::Decor => None,
            Role::Solid => {
                self.visible &= body.is_none_or(|body| body.colour.is_some());
                body.and_then(|body| body.colour)
            }
        };
        if let Some(colour) = usual.filter(|_| self.name.is_empty()) {
            (self.name, self.colour) = (colour.with_name().0.to_owned(), colour);
        }
        self
    }
}
