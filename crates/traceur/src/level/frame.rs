//! Turns and frames, as every format uses them.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use traceur_collide::Pose;

use super::Piece;

/// A rotation by way of `libm`, so that a level has the same bits everywhere.
pub(super) fn turn(axis: DVec3, degrees: f64) -> DAffine3 {
    let (sine, cosine) = libm::sincos(degrees.to_radians() / 2.0);
    let rotation = DQuat::from_vec4((axis * sine).extend(cosine));
    DAffine3::from_mat3(DMat3::from_quat(rotation))
}

/// The part of a transform that neither scales nor mirrors. It keeps which way is up, and ahead.
pub(super) fn rigid(transform: DAffine3) -> Pose {
    let up = transform.matrix3.y_axis.normalize_or(DVec3::Y);
    let back = transform.matrix3.z_axis.reject_from_normalized(up);
    let back = back.normalize_or(up.any_orthonormal_vector());
    Pose {
        rotation: DMat3::from_cols(up.cross(back), up, back).as_mat3(),
        translation: transform.translation.as_vec3(),
    }
}

/// Moves pieces from the level's frame to that of an entity at `pose`.
pub(super) fn into_frame(mut pieces: Vec<Piece>, pose: Pose) -> Vec<Piece> {
    let triangles = pieces.iter_mut().flat_map(|piece| &mut piece.triangles);
    for corner in triangles.flatten() {
        *corner = pose.rotation.transpose() * (*corner - pose.translation);
    }
    pieces
}
