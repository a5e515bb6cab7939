//! Axis-aligned boxes.

use glam::{BVec3, Vec3};
use serde::{Deserialize, Serialize};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// The box that holds nothing and overlaps nothing.
    pub const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
    };

    /// The least box that holds all the points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| {
            all.union(Self {
                min: point,
                max: point,
            })
        })
    }

    /// The least box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// This box with `margin` added on every side.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// All that this box passes through as it moves by `motion`.
    #[inline]
    pub fn swept(self, motion: Vec3) -> Self {
        self.union(Self {
            min: self.min + motion,
            max: self.max + motion,
        })
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The middle of the box.
    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The length of the box along each axis.
    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The box's faces, counter-clockwise seen from outside.
    pub fn triangles(self) -> [[Vec3; 3]; 12] {
        const FACES: [[usize; 4]; 6] = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let corners = self.corners();
        std::array::from_fn(|index| {
            let (face, half) = (FACES[index / 2], index % 2);
            [face[0], face[half + 1], face[half + 2]].map(|corner| corners[corner])
        })
    }

    pub(crate) fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            let high = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            Vec3::select(high, self.max, self.min)
        })
    }

    /// Half the surface area, which is in proportion to how often a query meets the box.
    pub(crate) fn area(self) -> f32 {
        let size = self.size();
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}
