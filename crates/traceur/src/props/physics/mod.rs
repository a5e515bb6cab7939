//! One tick of rigid bodies, by Rapier.
//!
//! Rapier keeps nothing between ticks. Each call builds a small world from the props that are
//! moving together and the triangles within their reach. So a snapshot holds only poses and
//! velocities, the level is never copied, and any solid in the scene bears props with nothing to
//! keep in step. The price is that contacts start cold, which short substeps make up for.

mod convert;
mod hull;
mod seams;

use glam::Vec3;
use rapier3d::prelude::{
    ActiveHooks, CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle, Group,
    IntegrationParameters, InteractionGroups, PhysicsWorld, RigidBodyBuilder,
};
use slotmap::{Key, KeyData};
use traceur_collide::{Filter, Layers, Pose, Solid, SolidKey};
use traceur_motion::SKIN;

use self::convert::{placement, pose, turn, vec3, vector};
pub use self::hull::Hull;
use self::seams::Seams;
use super::island::{Island, Rigid, Touch};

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
pub fn simulate(island: &mut Island) {
    let Some(first) = island.rigids.first() else {
        return;
    };
    // Substeps are too small to add to coordinates that are far from zero.
    let (origin, dt) = (first.pose.translation, island.walls.world.dt());
    let scene = island.walls.world.scene();
    let mut world = PhysicsWorld::new();
    world.gravity = vector(island.gravity);
    world.integration_parameters = parameters(&island.rigids, dt);
    let rigids = island.rigids.iter();
    let colliders: Vec<_> = rigids
        .map(|rigid| add_prop(&mut world, rigid, origin))
        .collect();
    let obstacles = Filter::only(Layers::SOLID | Layers::CHARACTER | Layers::PROP);
    scene.near(island.reach, obstacles, |key, solid| {
        let is_member = island.rigids.iter().any(|rigid| rigid.solid == key);
        if !is_member && !island.walls.is_open(key) {
            add_obstacle(&mut world, island, key, solid, origin);
        }
    });
    world.step_with_events(&Seams { scene, origin }, &());

    for (rigid, collider) in island.rigids.iter_mut().zip(colliders) {
        let Some(body) = world.colliders[collider].parent() else {
            continue;
        };
        let body = &world.bodies[body];
        rigid.pose = shifted(pose(body.position()), origin);
        (rigid.velocity, rigid.spin) = (vec3(body.linvel()), vec3(body.angvel()));
        rigid.touches.extend(touches(&world, collider));
    }
}

fn parameters(rigids: &[Rigid], dt: f32) -> IntegrationParameters {
    let travels = rigids.iter().map(|rigid| rigid.velocity.length() * dt);
    let travel = travels.fold(0.0, f32::max);
    let is_hard = rigids.len() > 1 || travel > rigids[0].hull.inner;
    let substeps = SUBSTEP_RATES[usize::from(is_hard)] * dt;
    let mut settings = IntegrationParameters {
        dt,
        num_solver_iterations: substeps.round().clamp(4.0, 128.0) as usize,
        num_internal_pgs_iterations: 2,
        friction_in_bias_pass: true,
        normalized_allowed_linear_error: 0.001,
        normalized_max_corrective_velocity: PARTING_SPEED,
        // Rapier's sweeps would stop at seams, so contacts are looked for along the path instead.
        max_ccd_substeps: 0,
        // Clustering merges points by a share of that distance, which would leave a face with one.
        contact_clustering: false,
        contact_recycling: false,
        ..IntegrationParameters::default()
    };
    settings.normalized_prediction_distance += travel;
    settings.contact_softness.natural_frequency = STIFFNESS;
    settings.static_contact_softness.natural_frequency = 2.0 * STIFFNESS;
    settings
}

fn add_prop(world: &mut PhysicsWorld, rigid: &Rigid, origin: Vec3) -> ColliderHandle {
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
    world.insert(body, labelled(collider, rigid.solid)).1
}

/// Adds the part of a solid that is within `reach`, as it was when the tick began, with its motion.
fn add_obstacle(
    world: &mut PhysicsWorld,
    island: &Island,
    key: SolidKey,
    solid: &Solid,
    origin: Vec3,
) {
    let (reach, dt) = (island.reach, island.walls.world.dt());
    let mut motion = island.walls.world.scene().motion(key);
    let collider = if let Some(shape) = solid.as_shape() {
        let now = solid.pose();
        let before = motion.map_or(now, |motion| now.then(&motion.inverse()));
        let [from, to] = [before, now].map(|pose| pose.inverse().apply_to_bounds(reach));
        let mut corners = Vec::new();
        shape.triangles_in(from.union(to), |triangle| {
            corners.extend(triangle.map(|corner| vector(before.apply(corner) - origin)));
        });
        let firsts = (0..corners.len() as u32).step_by(3);
        let triangles = firsts.map(|at| [at, at + 1, at + 2]).collect();
        let Ok(mesh) = ColliderBuilder::trimesh(corners, triangles) else {
            return;
        };
        mesh.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
            .friction(1.0)
            .friction_combine_rule(CoefficientCombineRule::Multiply)
    } else if let Some(capsule) = solid.as_capsule() {
        // Characters have yet to move. One on the same platform is about to be carried with it.
        let carried = island.carried * dt;
        motion = (carried != Vec3::ZERO).then(|| Pose::from_translation(carried));
        let [a, b] = [capsule.a, capsule.b].map(|end| vector(end - origin));
        ColliderBuilder::capsule_from_endpoints(a, b, capsule.radius + SKIN)
            .friction(0.0)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .collision_groups(InteractionGroups::all().with_memberships(CHARACTERS))
    } else {
        return;
    };
    let collider = labelled(collider.density(0.0), key);
    let Some(motion) = motion else {
        world.insert_collider(collider, None);
        return;
    };
    let travel = motion.apply(origin) - origin;
    let body = RigidBodyBuilder::kinematic_velocity_based()
        .linvel(vector(travel / dt))
        .angvel(turn(motion) / dt);
    world.integration_parameters.normalized_prediction_distance += travel.length();
    world.insert(body, collider);
}

fn touches(world: &PhysicsWorld, own: ColliderHandle) -> impl Iterator<Item = Touch> {
    let pairs = world.narrow_phase.contact_pairs_with(own);
    pairs.filter_map(move |pair| {
        let (other, sign) = if pair.collider1 == own {
            (pair.collider2, -1.0)
        } else {
            (pair.collider1, 1.0)
        };
        let impulse = vec3(pair.total_impulse()) * sign;
        let solid = solid_of(&world.colliders[other]);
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
