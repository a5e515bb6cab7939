//! Turns coloured triangles into meshes for the flat material, finding the edges to ink.

use std::hash::BuildHasher;

use bevy::{
    asset::RenderAssetUsages, mesh::PrimitiveTopology, platform::hash::FixedHasher, prelude::*,
};
use traceur::level::{Material, Piece, Role};

use super::palette::srgb;

/// Neighbours whose normals have a dot product above this (about 25°) are one smooth surface.
const SMOOTH: f32 = 0.9;
/// Corners closer than this, in metres, are the same corner.
const WELD: f32 = 0.001;
/// Only so many of the faces across an edge are looked at. If none of them carries on, it is inked.
const MOST_NEIGHBOURS: usize = 16;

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

    /// Its corners and colour, as a key.
    pub fn bits(&self) -> ([[u32; 3]; 3], [u8; 3]) {
        let corners = self.corners.map(|it| it.to_array().map(f32::to_bits));
        (corners, self.colour.to_u8_array_no_alpha())
    }
}

/// One face's side of an edge.
struct Side {
    /// A hash of its two ends, whichever comes first.
    edge: u64,
    is_reversed: bool,
    /// The face's corner that is opposite it.
    corner: u8,
    face: u32,
}

/// Takes the ink off every edge across which the same surface carries on.
pub(super) fn find_creases(faces: &mut [Face]) {
    let mut sides = Vec::with_capacity(3 * faces.len());
    for (index, face) in (0..).zip(&mut *faces) {
        let welded = face
            .corners
            .map(|it| (it / WELD).round().as_ivec3().to_array());
        for corner in 0..3 {
            let (from, to) = (welded[(corner + 1) % 3], welded[(corner + 2) % 3]);
            face.inked[corner] = from != to;
            sides.push(Side {
                edge: FixedHasher.hash_one([from.min(to), from.max(to)]),
                is_reversed: from > to,
                corner: corner as u8,
                face: index,
            });
        }
    }
    sides.sort_unstable_by_key(|side| (side.edge, side.is_reversed));
    for shared in sides.chunk_by(|a, b| a.edge == b.edge) {
        let (along, against) = shared.split_at(shared.partition_point(|side| !side.is_reversed));
        for side in shared {
            let face = faces[side.face as usize];
            let across = if side.is_reversed { along } else { against };
            let carries_on = across.iter().take(MOST_NEIGHBOURS).any(|other| {
                let other = &faces[other.face as usize];
                other.colour == face.colour && other.normal.dot(face.normal) > SMOOTH
            });
            faces[side.face as usize].inked[usize::from(side.corner)] &= !carries_on;
        }
    }
}

/// Each vertex carries, in its texture coordinates and alpha, a coordinate for each edge of its
/// triangle that falls to zero on that edge if it is inked.
pub(super) fn mesh(faces: &[Face]) -> Mesh {
    fn each<T>(faces: &[Face], value: impl Fn(&Face, usize) -> T) -> Vec<T> {
        let triples = faces.iter().map(|face| [0, 1, 2].map(|at| value(face, at)));
        triples.collect::<Vec<_>>().into_flattened()
    }
    let away = |face: &Face, corner, edge: usize| f32::from(corner == edge || !face.inked[edge]);
    let positions = each(faces, |face, at| face.corners[at].to_array());
    let normals = each(faces, |face, _| face.normal.to_array());
    let edges = each(faces, |face, at| [0, 1].map(|edge| away(face, at, edge)));
    let colours = each(faces, |face, at| {
        face.colour.with_alpha(away(face, at, 2)).to_f32_array()
    });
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

#[cfg(test)]
mod tests {
    use traceur::collide::Aabb;

    use super::*;

    #[test]
    fn only_creases_and_borders_of_colour_are_inked() {
        // Each of a cube's 12 edges has two sides. Where two cubes meet, four edges lose one each.
        for (second, inked) in [(Srgba::RED, 48 - 8), (Srgba::BLUE, 48)] {
            let cubes = [(Vec3::ZERO, Srgba::RED), (Vec3::X, second)].map(|(centre, colour)| {
                let triangles = Aabb::around([centre]).grown(0.5).triangles();
                triangles.map(|corners| Face::new(corners, colour))
            });
            let mut faces = cubes.concat();
            find_creases(&mut faces);
            let edges = faces.iter().flat_map(|face| face.inked);
            assert_eq!(edges.filter(|&is_inked| is_inked).count(), inked);
        }
    }
}
