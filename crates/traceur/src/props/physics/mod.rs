//! One tick of rigid bodies, by Rapier.
//!
//! Rapier keeps nothing between ticks. Each call builds a small world from the props that are
//! moving together and the triangles within their reach. So a snapshot holds only poses and
//! velocities, the level is never copied, and any solid in the scene bears props with nothing to
//! keep in step. The price is that contacts start cold, which short substeps make up for.

mod convert;
mod hull;
mod obstacle;
mod seams;

use glam::Vec3;
use rapier3d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle, Group,
    IntegrationParameters, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};
use slotmap::{Key, KeyData};
use traceur_collide::{Aabb, Filter, Layers, Pose, SolidKey};

use self::convert::{placement, pose, vec3, vector};
pub use self::hull::Hull;
use self::obstacle::Obstacle;
use self::seams::Seams;
use super::body;
use super::island::{Island, Rigid, Touch};
use crate::World;

/// Substeps a second for a slow prop alone, and for a fast one or several. At the second, a stack
/// of twelve sinks under a centimetre.
const SUBSTEP_RATES: [f32; 2] = [240.0, 960.0];

/// How stiff contacts are, in hertz. Softer stacks sink, and stiffer ones tremble.
const STIFFNESS: f32 = 100.0;

/// How fast overlapping bodies come apart, in m/s. Faster, and a stack hops when it lands.
const PARTING_SPEED: f32 = 1.0;

/// The share of its spin that a prop loses each second, so that round ones come to rest.
const SPIN_DAMPING: f32 = 1.0;

/// Those that have not yet got clear of the characters round them pass through characters.
const CHARACTERS: Group = Group::GROUP_1;

/// Moves the island's props on by one tick, and lists what each one touched.
pub fn simulate(world: &World, island: &mut Island) {
    let Some(first) = island.rigids.first() else {
        return;
    };
    // Substeps are too small to add to coordinates that are far from zero.
    let (origin, scene) = (first.pose.translation, world.scene());
    let mut rapier = PhysicsWorld::new();
    rapier.gravity = vector(island.gravity);
    rapier.integration_parameters = parameters(&island.rigids, world.dt());
    let rigids = island.rigids.iter();
    let handles: Vec<_> = rigids
        .map(|rigid| add_prop(&mut rapier, rigid, origin))
        .collect();
    let obstacles = Filter::only(Layers::SOLID | Layers::CHARACTER | Layers::PROP);
    let mut furthest = 0.0_f32;
    scene.near(island.reach, obstacles, |key, _| {
        let passes = match island.holder {
            Some(holder) => world.is_open_to(holder, key),
            // Every prop that a loose one can touch is in its island.
            None => body::find(world, key).is_some(),
        };
        if !passes && let Some(obstacle) = Obstacle::of(world, island, key, origin) {
            furthest = furthest.max(obstacle.travel(&island.rigids));
            obstacle.add_to(&mut rapier, origin);
        }
    });
    rapier.integration_parameters.normalized_prediction_distance += furthest;
    rapier.step_with_events(&Seams { scene, origin }, &());

    for (rigid, (body, collider)) in island.rigids.iter_mut().zip(handles) {
        let body = &rapier.bodies[body];
        rigid.pose = shifted(pose(body.position()), origin);
        (rigid.velocity, rigid.spin) = (vec3(body.linvel()), vec3(body.angvel()));
        rigid.touches.extend(touches(&rapier, collider));
    }
}

fn parameters(rigids: &[Rigid], dt: f32) -> IntegrationParameters {
    let velocities = || rigids.iter().map(|rigid| rigid.velocity);
    let travel = velocities().map(Vec3::length).fold(0.0, f32::max) * dt;
    let closing = Aabb::around(velocities()).size().length() * dt;
    let is_hard = rigids.len() > 1 || travel > rigids[0].hull.inner;
    let substeps = SUBSTEP_RATES[usize::from(is_hard)] * dt;
    let mut settings = IntegrationParameters {
        dt,
        num_solver_iterations: substeps.round().clamp(4.0, 128.0) as usize,
        num_internal_pgs_iterations: 2,
        friction_in_bias_pass: true,
        normalized_max_corrective_velocity: PARTING_SPEED,
        // Rapier's sweeps would stop at seams, so contacts are looked for along the path instead.
        max_ccd_substeps: 0,
        // Clustering merges points by a share of that distance, which would leave a face with one.
        contact_clustering: false,
        contact_recycling: false,
        ..IntegrationParameters::default()
    };
    // This is the gap between two shapes, so it must allow for both moving.
    settings.normalized_prediction_distance += travel.max(closing);
    settings.contact_softness.natural_frequency = STIFFNESS;
    settings.static_contact_softness.natural_frequency = 2.0 * STIFFNESS;
    settings
}

fn add_prop(
    rapier: &mut PhysicsWorld,
    rigid: &Rigid,
    origin: Vec3,
) -> (RigidBodyHandle, ColliderHandle) {
    let body = RigidBodyBuilder::dynamic()
        .pose(placement(shifted(rigid.pose, -origin)))
        .linvel(vector(rigid.velocity))
        .angvel(vector(rigid.spin))
        .angular_damping(SPIN_DAMPING)
        .can_sleep(false);
    let mut inertia = rigid.hull.inertia;
    inertia.set_mass(rigid.mass, true);
    let mut groups = InteractionGroups::all().with_memberships(!CHARACTERS);
    groups.filter.set(CHARACTERS, rigid.meets_characters);
    let collider = ColliderBuilder::new(rigid.hull.shape.clone())
        .mass_properties(inertia)
        .friction(rigid.friction)
        .restitution(rigid.bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .collision_groups(groups);
    rapier.insert(body, labelled(collider, rigid.solid))
}

fn touches(rapier: &PhysicsWorld, own: ColliderHandle) -> impl Iterator<Item = Touch> {
    let pairs = rapier.narrow_phase.contact_pairs_with(own);
    pairs.filter_map(move |pair| {
        let (other, sign) = if pair.collider1 == own {
            (pair.collider2, -1.0)
        } else {
            (pair.collider1, 1.0)
        };
        let impulse = vec3(pair.total_impulse()) * sign;
        let solid = solid_of(&rapier.colliders[other]);
        (impulse != Vec3::ZERO).then_some(Touch { solid, impulse })
    })
}

fn shifted(pose: Pose, offset: Vec3) -> Pose {
    Pose {
        translation: pose.translation + offset,
        ..pose
    }
}

fn labelled(collider: ColliderBuilder, solid: SolidKey) -> ColliderBuilder {
    collider.user_data(solid.data().as_ffi().into())
}

fn solid_of(collider: &Collider) -> SolidKey {
    KeyData::from_ffi(collider.user_data as u64).into()
}
