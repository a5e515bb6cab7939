//! From Bevy's transforms to the world's rigid poses.

use bevy::{math::Affine3A, prelude::*};
use traceur::{collide::Pose, level::COORDINATE_LIMIT_METRES};

/// Anything that goes further than this between two ticks was teleported; in metres.
const LONGEST_STRIDE: f32 = 4.0;

/// Two stretches that differ by less than this share are the same but for rounding.
const STRETCH_ROUNDING: f32 = 1e-4;

/// A transform, as a stretch that is built into geometry and then a pose that can change freely.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub pose: Pose,
    /// Scale, shear and mirroring. Moving or turning the transform leaves it as it is.
    pub stretch: Mat3,
}

impl Placement {
    pub fn new(transform: Affine3A) -> Result<Self, String> {
        let (matrix, translation) = (Mat3::from(transform.matrix3), transform.translation.into());
        check(matrix.is_finite(), translation)?;
        let across = matrix.x_axis.try_normalize();
        let up = across.and_then(|x| matrix.y_axis.reject_from_normalized(x).try_normalize());
        let (x, y) = (across.zip(up))
            .filter(|_| matrix.determinant() != 0.0)
            .ok_or("its transform has a scale of zero")?;
        let rotation = Mat3::from_cols(x, y, x.cross(y));
        Ok(Self {
            pose: Pose {
                rotation,
                translation,
            },
            stretch: rotation.transpose() * matrix,
        })
    }

    pub fn has_stretch(&self, other: Mat3) -> bool {
        (0..3).all(|axis| {
            let (ours, theirs) = (self.stretch.col(axis), other.col(axis));
            ours.distance(theirs) <= STRETCH_ROUNDING * ours.length()
        })
    }

    pub fn affine(&self) -> Affine3A {
        affine(self.pose) * Affine3A::from_mat3(self.stretch)
    }
}

pub fn affine(pose: Pose) -> Affine3A {
    Affine3A::from_mat3_translation(pose.rotation, pose.translation)
}

/// A character's feet and yaw.
pub fn stance(transform: &Transform) -> Result<(Vec3, f32), String> {
    check(transform.rotation.is_finite(), transform.translation)?;
    let (yaw, ..) = transform.rotation.to_euler(EulerRot::YXZ);
    Ok((transform.translation, yaw))
}

pub fn is_teleport(from: Vec3, to: Vec3) -> bool {
    from.distance_squared(to) > LONGEST_STRIDE * LONGEST_STRIDE
}

fn check(rest_is_finite: bool, translation: Vec3) -> Result<(), String> {
    if !rest_is_finite || !translation.is_finite() {
        Err("its transform is not finite".into())
    } else if translation.abs().max_element() > COORDINATE_LIMIT_METRES {
        Err(format!(
            "its transform is beyond the limit of ±{COORDINATE_LIMIT_METRES} m"
        ))
    } else {
        Ok(())
    }
}

/// An entity's place in the world now. `GlobalTransform` is as old as the last frame.
#[derive(bevy::ecs::system::SystemParam)]
pub struct Places<'w, 's> {
    pub parents: Query<'w, 's, &'static ChildOf>,
    transforms: Query<'w, 's, &'static Transform>,
}

impl Places<'_, '_> {
    /// The entity, and then its ancestors.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    pub fn global(&self, entity: Entity) -> Affine3A {
        let transforms = self.transforms.iter_many(self.lineage(entity));
        transforms.fold(Affine3A::IDENTITY, |inner, outer| {
            outer.compute_affine() * inner
        })
    }

    pub fn local(&self, entity: Entity) -> Transform {
        self.transforms.get(entity).copied().unwrap_or_default()
    }

    /// The place of its parent, or the origin.
    pub fn frame(&self, entity: Entity) -> Affine3A {
        let parent = self.parents.get(entity);
        parent.map_or(Affine3A::IDENTITY, |parent| self.global(parent.parent()))
    }
}
