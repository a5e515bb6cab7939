//! What a rig hands to the engine's camera.

use glam::{Mat3, Quat, Vec3};

/// The usual distance to the near plane, in metres.
const NEAR: f32 = 0.05;
/// The sphere round the near plane is at most this share of the body's radius, so that it starts
/// its sweep clear of any wall that the body touches.
const GUARD_SHARE: f32 = 0.75;

/// A camera's placing and lens for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where the camera is.
    pub position: Vec3,
    /// Turns −Z to the direction of view and +Y to the top of the picture.
    pub rotation: Quat,
    /// From the bottom of the picture to the top, in radians.
    pub field_of_view: f32,
    /// The distance to the near plane. Walls are kept off a plane at this distance and no further.
    pub near: f32,
    /// Whether the camera is far enough from the body for the body to be drawn.
    pub shows_body: bool,
}

/// The distance to the near plane, and the radius of the sphere round the camera that covers it.
pub(super) fn near_plane(field_of_view: f32, aspect: f32, body_radius: f32) -> (f32, f32) {
    let half_height = libm::tanf(field_of_view / 2.0);
    let to_corner = Vec3::new(half_height * aspect, half_height, 1.0).length();
    let radius = (NEAR * to_corner).min(body_radius * GUARD_SHARE);
    (radius / to_corner, radius)
}

/// The rotation about an axis that is scaled by radians.
pub(super) fn turn(axis: Vec3) -> Mat3 {
    let (sine, cosine) = libm::sincosf(axis.length() / 2.0);
    Mat3::from_quat(Quat::from_vec4(
        (axis.normalize_or_zero() * sine).extend(cosine),
    ))
}

/// The inverse of [`turn`], by the shorter way round.
pub(super) fn axis_of(rotation: Mat3) -> Vec3 {
    let quaternion = Quat::from_mat3(&rotation);
    let axis = quaternion.xyz() * quaternion.w.signum();
    axis.normalize_or_zero() * 2.0 * libm::atan2f(axis.length(), quaternion.w.abs())
}
