//! Turns coloured triangles into meshes for the flat material, finding the edges to ink.

use std::array;

use bevy::{
    asset::RenderAssetUsages, mesh::PrimitiveTopology, platform::collections::HashMap, prelude::*,
};
use traceur::level::{Material, Piece, Role};

use super::palette::srgb;

/// Neighbours whose normals have a dot product above this (about 25°) are one smooth surface.
const SMOOTH: f32 = 0.9;
/// Corners closer than this, in metres, are the same corner.
const WELD: f32 = 0.001;

#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    corners: [Vec3; 3],
    normal: Vec3,
    colour: Srgba,
    /// For each corner, whether the edge opposite it is inked.
    inked: [bool; 3],
}

impl Face {
    pub fn new(corners: [Vec3; 3], colour: Srgba) -> Self {
        let [a, b, c] = corners;
        Self {
            corners,
            normal: (b - a).cross(c - a).normalize_or(Vec3::Y),
            colour,
            inked: [true; 3],
        }
    }

    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// The edge opposite a corner, in the direction of winding.
    fn edge(&self, corner: usize) -> [IVec3; 2] {
        [1, 2].map(|next| {
            (self.corners[(corner + next) % 3] / WELD)
                .round()
                .as_ivec3()
        })
    }
}

/// Takes the ink off every edge across which the same surface carries on.
pub(super) fn find_creases(faces: &mut [Face]) {
    let mut owners = HashMap::<_, Vec<usize>>::new();
    for (index, face) in faces.iter().enumerate() {
        for corner in 0..3 {
            owners.entry(face.edge(corner)).or_default().push(index);
        }
    }
    for index in 0..faces.len() {
        let face = faces[index];
        faces[index].inked = array::from_fn(|corner| {
            let [from, to] = face.edge(corner);
            let mut across = owners
                .get(&[to, from])
                .into_iter()
                .flatten()
                .map(|&at| &faces[at]);
            !across
                .any(|other| other.colour == face.colour && other.normal.dot(face.normal) > SMOOTH)
        });
    }
}

/// Each vertex carries, in its texture coordinates and alpha, a coordinate for each edge of its
/// triangle that falls to zero on that edge if it is inked.
pub(super) fn mesh(faces: &[Face]) -> Mesh {
    let vertices = || {
        faces
            .iter()
            .flat_map(|face| (0..3).map(move |corner| (face, corner)))
    };
    let away = |face: &Face, corner, edge: usize| f32::from(corner == edge || !face.inked[edge]);
    let positions: Vec<_> = vertices()
        .map(|(face, corner)| face.corners[corner])
        .collect();
    let normals: Vec<_> = vertices().map(|(face, _)| face.normal).collect();
    let edges: Vec<_> = vertices()
        .map(|(face, at)| [0, 1].map(|edge| away(face, at, edge)))
        .collect();
    let colours: Vec<_> = vertices()
        .map(|(face, at)| face.colour.to_vec3().extend(away(face, at, 2)))
        .collect();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::RENDER_WORLD,
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, edges)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
}

/// The faces of a piece that are drawn.
pub(super) fn faces<'a>(
    piece: &'a Piece,
    materials: &'a [Material],
) -> impl Iterator<Item = Face> + 'a {
    // Editors hide ladder volumes behind textured rungs, and there are no textures here.
    let drawn =
        (piece.faces(materials)).filter(|face| face.1.visible || piece.role == Role::Ladder);
    drawn.map(|(&corners, material)| Face::new(corners, srgb(material.colour)))
}
