//! Rigid placements.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Aabb, Capsule};

/// A rotation and then a translation.
///
/// The rotation is a matrix because matrix products give the same bits on every platform, and
/// quaternion products do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// A pure rotation: no scale and no mirroring.
    pub rotation: Mat3,
    /// Where the origin goes.
    pub translation: Vec3,
}

impl Pose {
    /// A pose that only moves.
    pub fn from_translation(translation: Vec3) -> Self {
        Self {
            rotation: Mat3::IDENTITY,
            translation,
        }
    }

    /// A pose that only turns, by `angle` radians about a unit `axis` through `pivot`.
    pub fn from_turn(axis: Vec3, angle: f32, pivot: Vec3) -> Self {
        let (sine, cosine) = libm::sincosf(angle);
        let turned = |from: Vec3| {
            let along = axis * axis.dot(from);
            along + (from - along) * cosine + axis.cross(from) * sine
        };
        let rotation = Mat3::from_cols(turned(Vec3::X), turned(Vec3::Y), turned(Vec3::Z));
        Self {
            rotation,
            translation: pivot - rotation * pivot,
        }
    }

    /// The heading of its −Z, in radians: 0 faces −Z and positive turns left.
    pub fn yaw(&self) -> f32 {
        libm::atan2f(self.rotation.z_axis.x, self.rotation.z_axis.z)
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.rotation * point + self.translation
    }

    /// The pose that undoes this one.
    #[inline]
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.transpose();
        Self {
            rotation,
            translation: -(rotation * self.translation),
        }
    }

    /// This pose followed by `next`.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self {
            rotation: next.rotation * self.rotation,
            translation: next.apply(self.translation),
        }
    }

    pub(crate) fn apply_to_capsule(&self, capsule: Capsule) -> Capsule {
        Capsule {
            a: self.apply(capsule.a),
            b: self.apply(capsule.b),
            ..capsule
        }
    }

    /// The least box that holds `bounds` once it is placed.
    pub fn apply_to_bounds(&self, bounds: Aabb) -> Aabb {
        if bounds == Aabb::EMPTY {
            return bounds;
        }
        Aabb::around(bounds.corners().map(|corner| self.apply(corner)))
    }
}
