//! The insides of solids, which their triangles alone do not give.

use std::ops::Range;

use glam::{DVec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Shape, bytes};
use crate::lanes::LANES;
use crate::tree::Tree;
use crate::{Aabb, Capsule, Contact, SolidId};

/// The parts of a shape that have an inside.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Interior {
    pub tree: Tree,
    /// One for each leaf.
    pub volumes: Vec<Volume>,
    /// Outward normals with their distances from the origin.
    pub planes: Vec<(Vec3, f32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Volume {
    /// A convex solid's planes. A closed mesh has none.
    pub planes: Range<u32>,
    pub surface: u32,
}

impl Interior {
    pub fn bytes(&self) -> usize {
        self.tree.bytes() + bytes(&self.volumes) + bytes(&self.planes)
    }

    fn planes(&self, volume: &Volume) -> &[(Vec3, f32)] {
        &self.planes[volume.planes.start as usize..volume.planes.end as usize]
    }
}

impl Shape {
    pub(crate) fn contains(&self, point: Vec3) -> bool {
        self.volume_at(point).is_some()
    }

    /// If the capsule's centre is inside the shape, the shortest way out of the part that holds it.
    pub(super) fn way_out(&self, capsule: Capsule, solid: SolidId) -> Option<Contact> {
        let centre = capsule.centre();
        let volume = self.volume_at(centre)?;
        let exit = |point, normal, surface| Contact {
            point,
            normal,
            depth: capsule.depth_behind(point, normal),
            solid,
            surface,
        };
        let shallower = |one: &Contact, other: &Contact| one.depth.total_cmp(&other.depth);
        if volume.planes.is_empty() {
            let reach = self.bounds.size().max_element();
            let directions = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let hits =
                directions.filter_map(|direction| self.ray(centre, direction * reach, solid));
            return hits
                .map(|hit| exit(hit.point, -hit.normal, hit.surface))
                .min_by(shallower);
        }
        let surface = self.surfaces[volume.surface as usize];
        let planes = self.interior.planes(volume).iter();
        planes
            .map(|&(normal, offset)| {
                exit(
                    centre + normal * (offset - normal.dot(centre)),
                    normal,
                    surface,
                )
            })
            .min_by(shallower)
    }

    fn volume_at(&self, point: Vec3) -> Option<&Volume> {
        let (mut convex, mut mesh) = (None, None);
        self.interior
            .tree
            .visit(self.level, Aabb::around([point]), Vec3::ZERO, &mut |leaf| {
                let volume = &self.interior.volumes[leaf];
                if volume.planes.is_empty() {
                    mesh = Some(volume);
                } else if self
                    .interior
                    .planes(volume)
                    .iter()
                    .all(|&(normal, offset)| normal.dot(point) <= offset)
                {
                    convex = Some(volume);
                }
            });
        convex.or_else(|| mesh.filter(|_| self.winding(point) > 0))
    }

    /// How many closed meshes hold `point`: the faces left, less those entered, going straight up.
    fn winding(&self, point: Vec3) -> i32 {
        let column = Aabb {
            min: point,
            max: point.with_y(f32::MAX),
        };
        let mut winding = 0;
        self.tree
            .visit(self.level, column, Vec3::ZERO, &mut |leaf| {
                let labels = self.labels[leaf * LANES..].iter().take(LANES);
                for (lane, _) in labels.enumerate().filter(|(_, label)| label.encloses) {
                    winding += crossing(self.packets[leaf].get(lane).0, point);
                }
            });
        winding
    }
}

/// 1 if the triangle is over `point` and faces up, −1 if it faces down, and otherwise 0.
fn crossing(corners: [Vec3; 3], point: Vec3) -> i32 {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3() - point.as_dvec3());
    let side = left_of(a.zx(), b.zx());
    let covers = side == left_of(b.zx(), c.zx()) && side == left_of(c.zx(), a.zx());
    if covers && a.dot(b.cross(c)) * f64::from(side) > 0.0 {
        side
    } else {
        0
    }
}

/// Which side of an edge the origin is on. Two triangles always get opposite answers for the edge
/// that they share: a tie is broken as if the origin had moved a hair.
fn left_of(from: DVec2, to: DVec2) -> i32 {
    let first = [from.perp_dot(to), from.y - to.y, to.x - from.x]
        .into_iter()
        .find(|&value| value != 0.0);
    first.map_or(0, |value| if value > 0.0 { 1 } else { -1 })
}
