//! Between our version of glam and Rapier's.

#![expect(
    clippy::disallowed_methods,
    reason = "Rapier's glam is built with scalar maths and libm, so it is the same on every platform"
)]

use glam::{Mat3, Quat, Vec3};
use rapier3d::math;
use traceur_collide::Pose;

pub fn vector(ours: Vec3) -> math::Vector {
    ours.to_array().into()
}

pub fn vec3(theirs: math::Vector) -> Vec3 {
    theirs.to_array().into()
}

pub fn placement(ours: Pose) -> math::Pose {
    let rotation = math::Matrix::from_cols_array(&ours.rotation.to_cols_array());
    let rotation = math::Rotation::from_mat3(&rotation).normalize();
    math::Pose::from_parts(vector(ours.translation), rotation)
}

/// The axis of a motion's turn, as long as its angle.
pub fn turn(ours: Pose) -> math::Vector {
    let rotation = placement(ours).rotation;
    // A quaternion and its negative are one rotation, but go round opposite ways.
    (rotation * rotation.w.signum()).to_scaled_axis()
}

pub fn pose(theirs: &math::Pose) -> Pose {
    Pose {
        rotation: Mat3::from_quat(Quat::from_array(theirs.rotation.normalize().to_array())),
        translation: vec3(theirs.translation),
    }
}
