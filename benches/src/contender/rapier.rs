//! Rapier's `KinematicCharacterController`, with autostep and snap-to-ground.

use anyhow::{Context, Result};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::{
    Capsule, ColliderBuilder, ColliderSet, Pose, QueryFilter, QueryPipeline, RigidBodySet,
    Rotation, Vector,
};
use traceur::glam::Vec3;

use super::runner::Motor;
use super::{HEIGHT, RADIUS, SLOPE_LIMIT, STEP_HEIGHT, Stance, TICK_SECONDS};
use crate::stage::{Collider, Stage, convert};

/// The narrowest tread that it steps onto, in metres: as far as Jolt looks ahead for one.
const TREAD: f32 = 0.15;

pub struct Rapier {
    colliders: ColliderSet,
    bodies: RigidBodySet,
    tree: Bvh,
    controller: KinematicCharacterController,
    capsule: Capsule,
}

impl Rapier {
    /// The level, ready to be asked.
    pub fn queries(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        }
    }
}

impl Motor for Rapier {
    /// The feet.
    type Capsule = Vector;

    fn new(stage: &Stage) -> Result<Self> {
        let mut colliders = ColliderSet::new();
        for collider in &stage.colliders {
            let builder = match collider {
                Collider::Cuboid(cuboid) => {
                    let Vec3 { x, y, z } = cuboid.half_size;
                    let rotation = Rotation::from_array(cuboid.rotation.to_array());
                    ColliderBuilder::cuboid(x, y, z)
                        .position(Pose::from_parts(convert(cuboid.centre), rotation))
                }
                Collider::Hull(mesh) => {
                    ColliderBuilder::convex_hull(&mesh.vertices()).context("a brush has no hull")?
                }
                Collider::Mesh(mesh) => {
                    ColliderBuilder::trimesh(mesh.vertices(), mesh.faces.clone())?
                }
            };
            colliders.insert(builder);
        }
        // A tree built in one go is tighter than the one that the broad phase grows.
        let leaves = colliders
            .iter()
            .map(|(_, collider)| collider.compute_aabb());
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(leaves));

        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(STEP_HEIGHT),
                min_width: CharacterLength::Absolute(TREAD),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(CharacterLength::Absolute(STEP_HEIGHT)),
            max_slope_climb_angle: SLOPE_LIMIT,
            min_slope_slide_angle: SLOPE_LIMIT,
            ..KinematicCharacterController::default()
        };
        let capsule = Capsule::new_y(HEIGHT / 2.0 - RADIUS, RADIUS);
        Ok(Self {
            colliders,
            bodies: RigidBodySet::new(),
            tree,
            controller,
            capsule,
        })
    }

    fn spawn(&mut self, feet: Vec3) -> Result<Vector> {
        Ok(convert(feet))
    }

    fn advance(&mut self, feet: &mut Vector, velocity: Vec3) -> Result<Stance> {
        let movement = self.controller.move_shape(
            TICK_SECONDS,
            &self.queries(),
            &self.capsule,
            &Pose::from_translation(*feet + Vector::Y * (HEIGHT / 2.0)),
            convert(velocity * TICK_SECONDS),
            |_| {},
        );
        *feet += movement.translation;
        Ok(Stance {
            feet: Vec3::from_array(feet.to_array()),
            grounded: movement.grounded,
        })
    }
}
