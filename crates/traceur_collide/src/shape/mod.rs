//! Triangle geometry that never changes, shared between any number of solids.

mod build;
mod closed;
mod contacts;
mod distance;
mod inside;
mod packet;
mod ray;
mod sweep;

use fearless_simd::Level;

pub use self::build::ShapeBuilder;
use self::inside::Interior;
use self::packet::Packet;
use crate::lanes::LANES;
use crate::tree::Tree;
use crate::{Aabb, Surface};

/// Triangles ready to be queried. Make one with a [`ShapeBuilder`].
#[derive(Clone)]
pub struct Shape {
    tree: Tree,
    packets: Vec<Packet>,
    /// For each triangle, in packet order.
    labels: Vec<Label>,
    surfaces: Vec<Surface>,
    interior: Interior,
    bounds: Aabb,
    level: Level,
}

/// What is known of a triangle besides its geometry.
#[derive(Clone, Copy, Debug)]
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
    fn normal(&self, triangle: usize) -> glam::Vec3 {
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
