//! Capsules, and the queries between two of them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Aabb, Contact, Hit, MAX_ADVANCES, PARALLEL, SolidId, Surface, TOLERANCE, TOUCHING};

/// All points within `radius` of the segment from `a` to `b`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    /// One end of the axis; the lower one of a standing capsule.
    pub a: Vec3,
    /// The other end. Where the whole side of a capsule touches a wall, this end is reported.
    pub b: Vec3,
    /// The radius, in metres.
    pub radius: f32,
}

impl Capsule {
    /// A capsule with no length.
    #[inline]
    pub fn sphere(centre: Vec3, radius: f32) -> Self {
        Self {
            a: centre,
            b: centre,
            radius,
        }
    }

    /// A capsule whose lowest point is `feet` and whose whole height is `height`.
    #[inline]
    pub fn standing(feet: Vec3, up: Vec3, radius: f32, height: f32) -> Self {
        Self {
            a: feet + up * radius,
            b: feet + up * (height - radius).max(radius),
            radius,
        }
    }

    /// This capsule moved by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        Self {
            a: self.a + offset,
            b: self.b + offset,
            ..self
        }
    }

    /// This capsule with `margin` added all round.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            radius: self.radius + margin,
            ..self
        }
    }

    /// The middle of the axis.
    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.a + self.b) * 0.5
    }

    /// The least box that holds the capsule.
    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb {
            min: self.a.min(self.b),
            max: self.a.max(self.b),
        }
        .grown(self.radius)
    }

    /// How deep the capsule reaches behind the plane through `point` that faces `normal`.
    pub(crate) fn depth_behind(self, point: Vec3, normal: Vec3) -> f32 {
        self.radius + normal.dot(point - self.a).max(normal.dot(point - self.b))
    }

    /// Where `other` is nearest. The depth is negative when they are apart.
    pub fn nearest(self, other: Self, solid: SolidId) -> Contact {
        let (axis, other_axis) = (self.b - self.a, other.b - other.a);
        let offset = self.a - other.a;
        let share = |along: f32, whole: f32| {
            if whole > 1e-12 {
                (along / whole).clamp(0.0, 1.0)
            } else {
                1.0
            }
        };
        // The nearest points of the two lines, then each clamped to its segment in turn.
        let across = axis.cross(other_axis);
        let ours = axis
            * share(
                across.cross(other_axis).dot(offset),
                across.length_squared(),
            );
        let theirs = other_axis * share(other_axis.dot(offset + ours), other_axis.length_squared());
        let ours = axis * share(axis.dot(theirs - offset), axis.length_squared());
        let apart = offset + ours - theirs;
        let distance = apart.length();
        let normal = if distance > TOUCHING {
            apart / distance
        } else {
            // The axes meet, so any direction square to both will part them.
            across.try_normalize().unwrap_or(
                axis.normalize_or(other_axis.normalize_or(Vec3::Y))
                    .any_orthonormal_vector(),
            )
        };
        Contact {
            point: other.a + theirs + normal * other.radius,
            normal,
            depth: self.radius + other.radius - distance,
            solid,
            surface: Surface {
                grip: false,
                ..Surface::default()
            },
        }
    }

    /// Sweeps against `other`, by the same Newton steps as against a triangle.
    pub fn sweep(self, motion: Vec3, other: Self, solid: SolidId) -> Option<Hit> {
        let least_rate = PARALLEL * motion.length();
        let (mut time, mut advances) = (0.0, 0);
        loop {
            let Contact {
                point,
                normal,
                depth,
                surface,
                ..
            } = self.moved(motion * time).nearest(other, solid);
            let rate = -normal.dot(motion);
            if rate <= least_rate || depth + rate * (1.0 - time) <= TOLERANCE {
                return None;
            }
            if depth > TOLERANCE - TOUCHING || advances == MAX_ADVANCES {
                let (fraction, depth) = Hit::back_to_touching(time, depth, rate);
                return Some(Hit {
                    fraction,
                    point,
                    normal,
                    face: normal,
                    extent: 0.0,
                    depth,
                    solid,
                    surface,
                });
            }
            time += (TOLERANCE - depth) / rate;
            advances += 1;
        }
    }
}
