//! Turning triangles into a shape.

use std::collections::BTreeMap;

use fearless_simd::Level;
use glam::Vec3;

use super::closed::closed_parts;
use super::inside::{Interior, Volume};
use super::packet::Packet;
use super::{Label, Shape};
use crate::lanes::LANES;
use crate::tree::{Item, Tree, TreeBuilder};
use crate::{Aabb, Surface};

/// A convex solid with more triangles than this is quicker to treat as a closed mesh.
const MOST_CONVEX_TRIANGLES: usize = 512;

/// Normals that differ by less than this belong to one face.
const SAME_FACE: f32 = 1e-5;

/// Collects triangles for a [`Shape`]. Those with no area, or that are not finite, are left out.
#[derive(Clone, Debug, Default)]
pub struct ShapeBuilder {
    triangles: Vec<([Vec3; 3], Vec3, Label)>,
    surfaces: Vec<Surface>,
    surface_numbers: BTreeMap<(u32, u32, bool), u32>,
    volumes: Vec<(Aabb, Volume)>,
    planes: Vec<(Vec3, f32)>,
}

impl ShapeBuilder {
    /// Adds a convex solid from its faces, counter-clockwise seen from outside.
    pub fn convex(&mut self, triangles: &[[Vec3; 3]], surface: Surface) {
        self.convex_with(triangles, |_| surface);
    }

    /// As [`Self::convex`], with a surface for each triangle by its index.
    pub fn convex_with(&mut self, triangles: &[[Vec3; 3]], surface: impl Fn(usize) -> Surface) {
        if triangles.len() > MOST_CONVEX_TRIANGLES {
            return self.mesh_with(triangles, surface);
        }
        let (first_triangle, first_plane) = (self.triangles.len(), self.planes.len());
        for (index, &corners) in triangles.iter().enumerate() {
            self.add(corners, surface(index), false);
        }
        let added = &self.triangles[first_triangle..];
        let corners = || added.iter().flat_map(|triangle| triangle.0);
        for &(_, normal, _) in added {
            if !self.planes[first_plane..]
                .iter()
                .any(|plane| plane.0.abs_diff_eq(normal, SAME_FACE))
            {
                // Reaching every corner keeps a sliver's rough normal from cutting into the solid.
                self.planes.push((
                    normal,
                    corners()
                        .map(|corner| normal.dot(corner))
                        .fold(f32::MIN, f32::max),
                ));
            }
        }
        if let Some((_, _, label)) = added.first() {
            let planes = first_plane as u32..self.planes.len() as u32;
            self.volumes.push((
                Aabb::around(corners()),
                Volume {
                    planes,
                    surface: label.surface,
                },
            ));
        }
    }

    /// Adds any triangles. Closed parts that face outward are solid; the rest are two-sided shells.
    pub fn mesh(&mut self, triangles: &[[Vec3; 3]], surface: Surface) {
        self.mesh_with(triangles, |_| surface);
    }

    /// As [`Self::mesh`], with a surface for each triangle by its index.
    pub fn mesh_with(&mut self, triangles: &[[Vec3; 3]], surface: impl Fn(usize) -> Surface) {
        let (encloses, solids) = closed_parts(triangles);
        for (index, &corners) in triangles.iter().enumerate() {
            self.add(corners, surface(index), encloses[index]);
        }
        self.volumes.extend(solids.into_iter().map(|bounds| {
            (
                bounds,
                Volume {
                    planes: 0..0,
                    surface: 0,
                },
            )
        }));
    }

    /// Builds the trees.
    pub fn build(mut self) -> Shape {
        let (tree, items) = tree_over(
            self.triangles
                .iter()
                .map(|triangle| Aabb::around(triangle.0)),
            LANES,
        );
        let mut packets = vec![Packet::vacant(); items.len().div_ceil(LANES)];
        let mut labels = Vec::with_capacity(items.len());
        for (place, item) in items.iter().enumerate() {
            let (corners, normal, label) = self.triangles[item.index as usize];
            packets[place / LANES].set(place % LANES, (corners, normal));
            labels.push(label);
        }
        let bounds = items
            .iter()
            .fold(Aabb::EMPTY, |all, item| all.union(item.bounds));

        let (volume_tree, items) = tree_over(self.volumes.iter().map(|volume| volume.0), 1);
        let volumes = items
            .iter()
            .map(|item| self.volumes[item.index as usize].1.clone())
            .collect();
        self.planes.shrink_to_fit();
        self.surfaces.shrink_to_fit();
        let interior = Interior {
            tree: volume_tree,
            volumes,
            planes: self.planes,
        };
        Shape {
            tree,
            packets,
            labels,
            surfaces: self.surfaces,
            interior,
            bounds,
            level: Level::new(),
        }
    }

    fn add(&mut self, corners: [Vec3; 3], surface: Surface, encloses: bool) {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let Some(normal) = (b - a).cross(c - a).try_normalize() else {
            return;
        };
        let key = (surface.material, surface.friction.to_bits(), surface.grip);
        let surface = *self.surface_numbers.entry(key).or_insert_with(|| {
            self.surfaces.push(surface);
            self.surfaces.len() as u32 - 1
        });
        self.triangles
            .push((corners, normal.as_vec3(), Label { surface, encloses }));
    }
}

fn tree_over(bounds: impl Iterator<Item = Aabb>, leaf_size: usize) -> (Tree, Vec<Item>) {
    let mut items: Vec<Item> = bounds
        .zip(0..)
        .map(|(bounds, index)| Item { bounds, index })
        .collect();
    let mut tree = Tree::default();
    TreeBuilder::default().build(&mut tree, &mut items, leaf_size);
    tree.shrink_to_fit();
    (tree, items)
}
