//! What queries answer with.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::TOUCHING;

slotmap::new_key_type! {
    /// Names a solid in a [`Scene`](crate::Scene). The key of a removed solid names nothing.
    pub struct SolidKey;
}

/// Names a solid, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SolidId {
    /// A solid in a [`Scene`](crate::Scene).
    Scene(SolidKey),
    /// A body in a host's own physics, by whatever number the host likes.
    Host(u64),
}

/// What a face is like to touch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    /// The owner's own number for the material.
    pub material: u32,
    /// Scales friction: 1 is ordinary ground and 0.1 is ice.
    pub friction: f32,
    /// Whether the face can be run along as a wall.
    pub grip: bool,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            material: 0,
            friction: 1.0,
            grip: true,
        }
    }
}

/// Where a sweep or a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How much of the motion was clear, from 0 to 1.
    pub fraction: f32,
    /// The point touched, on the solid.
    pub point: Vec3,
    /// The unit direction from the solid toward the capsule.
    pub normal: Vec3,
    /// The touched face's own normal. It differs from `normal` on an edge or a corner.
    pub face: Vec3,
    /// How far the touched face is known to stretch all round `point`, in metres. It may always be
    /// given as 0. A character that stays within it need not look for its floor again.
    pub extent: f32,
    /// How far the capsule was already inside the solid, in metres; 0 if it started clear.
    pub depth: f32,
    /// The solid that was touched.
    pub solid: SolidId,
    /// The surface that was touched.
    pub surface: Surface,
}

impl Hit {
    /// The sooner of two answers to one query; the first if they tie.
    #[inline]
    pub fn earlier(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (&first, &second) {
            (Some(one), Some(other)) if other.fraction < one.fraction => second,
            (None, _) => second,
            _ => first,
        }
    }

    /// The fraction and starting depth of a sweep that is `depth` deep at `time`, sinking at `rate`.
    #[inline]
    pub(crate) fn back_to_touching(time: f32, depth: f32, rate: f32) -> (f32, f32) {
        let at_start = depth - rate * time;
        if at_start > 0.0 {
            (0.0, at_start)
        } else if at_start > -TOUCHING {
            (0.0, 0.0)
        } else if depth > 0.0 {
            (-at_start / rate, 0.0)
        } else {
            (time, 0.0)
        }
    }
}

/// An overlap between a capsule and a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The point on the solid's surface that the overlap is measured from.
    pub point: Vec3,
    /// The unit direction that moves the capsule out.
    pub normal: Vec3,
    /// How far to move it, in metres.
    pub depth: f32,
    /// The solid that overlaps.
    pub solid: SolidId,
    /// The surface at `point`.
    pub surface: Surface,
}

impl Contact {
    /// Keeps the deeper of this contact and the one in `deepest`.
    #[inline]
    pub fn keep_deepest(self, deepest: &mut Option<Self>) {
        if deepest.is_none_or(|so_far| self.depth > so_far.depth) {
            *deepest = Some(self);
        }
    }
}
