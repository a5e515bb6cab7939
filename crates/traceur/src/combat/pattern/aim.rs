//! Which way a pattern faces.

use glam::{Mat3, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::Body;
use crate::combat::projectile::Flight;

/// What a pattern's directions are measured from. A gun always aims along the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Where the target is as each shot goes.
    #[default]
    At,
    /// Where a straight shot would meet the target, if it kept its velocity.
    Ahead,
    /// The way that the shooter faced when the volley began.
    Fixed,
}

impl Aim {
    /// The rotation that takes −Z to the aim, with no roll.
    pub(in crate::combat) fn sights(
        self,
        from: Vec3,
        toward: Vec3,
        target: Option<Body>,
        flight: &Flight,
    ) -> Mat3 {
        let line = target.map_or(toward, |Body { capsule, velocity }| {
            let offset = capsule.centre() - from;
            match self {
                Self::Fixed => toward,
                Self::Ahead if flight.hitscan.is_none() => {
                    offset + velocity * meeting(offset, velocity, flight.speed).unwrap_or(0.0)
                }
                Self::At | Self::Ahead => offset,
            }
        });
        let ahead = line.normalize_or(toward);
        let right = ahead.cross(Vec3::Y).normalize_or(Vec3::X);
        Mat3::from_cols(right, right.cross(ahead), -ahead)
    }
}

/// The first time at which |offset + velocity × t| = speed × t, unless the target outruns the shot.
fn meeting(offset: Vec3, velocity: Vec3, speed: f32) -> Option<f32> {
    let (gap, leaving) = (offset.length_squared(), offset.dot(velocity));
    let gain = speed * speed - velocity.length_squared();
    // This form of the root holds when the speeds are equal, too.
    let time = gap / ((leaving * leaving + gain * gap).sqrt() - leaving);
    (time.is_finite() && time > 0.0).then_some(time)
}
