//! What props run into and cannot move: the level, mechanisms and characters.

use glam::Vec3;
use rapier3d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, InteractionGroups, PhysicsWorld,
    RigidBodyBuilder,
};
use traceur_collide::{Aabb, Capsule, Pose, Shape, SolidKey};
use traceur_motion::SKIN;

use super::convert::{turn, vector};
use super::{CHARACTERS, labelled};
use crate::World;
use crate::props::island::{Island, Rigid};

/// The part of a solid that is within an island's reach, as it was when the tick began.
pub struct Obstacle {
    collider: ColliderBuilder,
    /// How it moves in this tick.
    motion: Option<Pose>,
}

impl Obstacle {
    /// `origin` is where Rapier's origin is in the scene.
    pub fn of(world: &World, island: &Island, key: SolidKey, origin: Vec3) -> Option<Self> {
        let solid = world.scene.get(key)?;
        let (collider, motion) = if let Some(shape) = solid.as_shape() {
            let (now, motion) = (solid.pose(), world.scene.motion(key));
            let before = motion.map_or(now, |motion| now.then(&motion.inverse()));
            (faces(shape, [before, now], island.reach, origin)?, motion)
        } else {
            // Characters have yet to move. One on the same platform is about to be carried with it.
            let carried = island.carried * world.dt();
            let motion = (carried != Vec3::ZERO).then(|| Pose::from_translation(carried));
            (character(solid.as_capsule()?, origin), motion)
        };
        let collider = labelled(collider.density(0.0), key);
        Some(Self { collider, motion })
    }

    /// The furthest that it moves in this tick where any of these props is, in metres.
    pub fn travel(&self, rigids: &[Rigid]) -> f32 {
        let Some(motion) = self.motion else {
            return 0.0;
        };
        let centres = rigids.iter().map(|rigid| rigid.pose.translation);
        let travels = centres.map(|centre| motion.apply(centre).distance(centre));
        travels.fold(0.0, f32::max)
    }

    pub fn add_to(self, rapier: &mut PhysicsWorld, origin: Vec3) {
        let Some(motion) = self.motion else {
            rapier.insert_collider(self.collider, None);
            return;
        };
        let dt = rapier.integration_parameters.dt;
        let body = RigidBodyBuilder::kinematic_velocity_based()
            .linvel(vector((motion.apply(origin) - origin) / dt))
            .angvel(turn(motion) / dt)
            // Rapier otherwise holds even a kinematic body to 45° a tick.
            .allow_fast_rotation(true);
        rapier.insert(body, self.collider);
    }
}

/// The triangles that are within `reach` at either pose, placed at the first.
fn faces(shape: &Shape, poses: [Pose; 2], reach: Aabb, origin: Vec3) -> Option<ColliderBuilder> {
    let [from, to] = poses.map(|pose| pose.inverse().apply_to_bounds(reach));
    let mut corners = Vec::new();
    shape.triangles_in(from.union(to), |triangle| {
        corners.extend(triangle.map(|corner| vector(poses[0].apply(corner) - origin)));
    });
    let firsts = (0..corners.len() as u32).step_by(3);
    let triangles = firsts.map(|at| [at, at + 1, at + 2]).collect();
    let mesh = ColliderBuilder::trimesh(corners, triangles).ok()?;
    let mesh = mesh.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    Some((mesh.friction(1.0)).friction_combine_rule(CoefficientCombineRule::Multiply))
}

fn character(capsule: Capsule, origin: Vec3) -> ColliderBuilder {
    let [a, b] = [capsule.a, capsule.b].map(|end| vector(end - origin));
    ColliderBuilder::capsule_from_endpoints(a, b, capsule.radius + SKIN)
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .collision_groups(InteractionGroups::all().with_memberships(CHARACTERS))
}
