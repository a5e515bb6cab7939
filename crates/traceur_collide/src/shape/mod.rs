//! Triangle geometry that never changes, shared between any number of solids.

mod build;
mod closed;
mod contacts;
mod distance;
mod inside;
mod packet;
mod ray;
mod soundness;
mod sweep;

use fearless_simd::Level;
use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::build::ShapeBuilder;
use self::inside::Interior;
use self::packet::Packet;
use crate::lanes::LANES;
use crate::tree::Tree;
use crate::{Aabb, Surface};

/// Triangles ready to be queried. Make one with a [`ShapeBuilder`].
#[derive(Clone, Serialize, Deserialize)]
pub struct Shape {
    tree: Tree,
    packets: Vec<Packet>,
    /// For each triangle, in packet order.
    labels: Vec<Label>,
    surfaces: Vec<Surface>,
    interior: Interior,
    bounds: Aabb,
    #[serde(skip, default = "Level::new")]
    level: Level,
}

/// What is known of a triangle besides its geometry.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Label {
    surface: u32,
    /// Whether it is part of a closed mesh.
    encloses: bool,
}

impl Shape {
    /// How many triangles the shape holds.
    pub fn triangles(&self) -> usize {
        self.labels.len()
    }

    /// Reports each triangle whose box meets `bounds`.
    pub fn triangles_in(&self, bounds: Aabb, mut report: impl FnMut([Vec3; 3])) {
        self.tree
            .visit(self.level, bounds, Vec3::ZERO, &mut |leaf| {
                let lanes = 0..LANES.min(self.triangles() - leaf * LANES);
                lanes
                    .map(|lane| self.packets[leaf].get(lane).0)
                    .filter(|&corners| Aabb::around(corners).overlaps(bounds))
                    .for_each(&mut report);
            });
    }

    /// The least box that holds the shape.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The memory that the shape holds, in bytes.
    pub fn bytes(&self) -> usize {
        self.tree.bytes()
            + bytes(&self.packets)
            + bytes(&self.labels)
            + bytes(&self.surfaces)
            + self.interior.bytes()
    }

    /// This shape limited to the instructions that every processor of its kind has.
    ///
    /// Its answers are the same to the bit, only slower; this is how to check that.
    pub fn with_baseline_instructions(self) -> Self {
        Self {
            level: Level::baseline(),
            ..self
        }
    }

    #[inline]
    fn surface(&self, triangle: usize) -> Surface {
        self.surfaces[self.labels[triangle].surface as usize]
    }

    #[inline]
    fn normal(&self, triangle: usize) -> Vec3 {
        self.packets[triangle / LANES].normal.get(triangle % LANES)
    }
}

impl std::fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Shape of {} triangles", self.triangles())
    }
}

fn bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
