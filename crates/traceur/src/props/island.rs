//! Moves each group of props on by a tick, and puts those that are still to sleep.

use std::sync::Arc;

use glam::Vec3;
use traceur_collide::{Aabb, Layers, Pose, SolidKey};

use super::body::{self, Body, TOP_SPEED};
use super::walls::Walls;
use super::{Event, GRAVITY, Hull, announce, groups, home, physics};
use crate::cores;
use crate::{Host, World};

/// No part of a still prop moves faster than this, in m/s.
const STILL_SPEED: f32 = 0.03;

/// The least upward part of the direction in which a support pushes.
const LEAST_SUPPORT: f32 = 0.3;

/// A smaller change of velocity in one tick, in m/s, is not worth a sound.
const LEAST_BUMP: f32 = 2.0;

/// Fewer groups than this are not worth handing to another thread.
const GROUPS_PER_THREAD: usize = 8;

/// One tick's work for the physics.
#[cfg_attr(not(feature = "props"), expect(dead_code))]
pub struct Island {
    /// The body of whoever holds the one prop in it.
    pub holder: Option<SolidKey>,
    pub rigids: Vec<Rigid>,
    /// All that they may touch.
    pub reach: Aabb,
    pub gravity: Vec3,
    /// The velocity of the floor under them.
    pub carried: Vec3,
}

/// A prop as the physics has it.
#[cfg_attr(not(feature = "props"), expect(dead_code))]
pub struct Rigid {
    pub solid: SolidKey,
    pub hull: Arc<Hull>,
    pub mass: f32,
    pub friction: f32,
    pub bounce: f32,
    pub meets_characters: bool,
    /// Of its centre of mass.
    pub pose: Pose,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// What pushed on it, once it has been simulated.
    pub touches: Vec<Touch>,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub solid: SolidKey,
    /// What the prop was given, in N·s.
    pub impulse: Vec3,
}

impl Rigid {
    pub fn of(body: &Body, world: &World) -> Self {
        let settings = body.settings(world);
        Self {
            solid: body.solid,
            hull: body.hull.clone(),
            mass: settings.mass,
            friction: settings.friction,
            bounce: settings.bounce,
            meets_characters: !body.entangled,
            pose: Pose {
                translation: body.centre(world),
                ..body.thing(world).pose()
            },
            velocity: body.velocity,
            spin: body.spin,
            touches: Vec::new(),
        }
    }

    /// Where the prop's own origin is.
    pub fn origin(&self) -> Pose {
        Pose::from_translation(-self.hull.centre).then(&self.pose)
    }

    /// Whatever bears most of its weight.
    fn support(&self) -> Option<SolidKey> {
        let touches = self.touches.iter();
        let bearing = touches.filter(|at| at.impulse.y > LEAST_SUPPORT * at.impulse.length());
        let most = bearing.max_by(|one, other| one.impulse.y.total_cmp(&other.impulse.y));
        most.map(|touch| touch.solid)
    }
}

/// Moves the props that are awake on by a tick. Each group sees the world as it was before any
/// moved, so the number of threads changes nothing.
pub fn advance(world: &mut World, host: Host) {
    let groups = groups::awake(world);
    for &index in groups.iter().flatten() {
        prepare(world, index);
    }
    let simulated = cores::map(groups.len(), GROUPS_PER_THREAD, |at| {
        simulate(world, &groups[at])
    });
    for (members, rigids) in groups.iter().zip(simulated) {
        for (&index, rigid) in members.iter().zip(rigids) {
            confine(world, index, rigid, host);
        }
        settle(world, members);
    }
}

fn simulate(world: &World, members: &[usize]) -> Vec<Rigid> {
    let bodies = || members.iter().map(|&index| &world.props.0[index]);
    let mut island = Island {
        holder: None,
        rigids: bodies().map(|body| Rigid::of(body, world)).collect(),
        reach: bodies().fold(Aabb::EMPTY, |all, body| all.union(body.reach(world))),
        gravity: Vec3::NEG_Y * GRAVITY,
        carried: world.props.0[members[0]].carried,
    };
    physics::simulate(world, &mut island);
    island.rigids
}

/// Takes a prop as far as the walls allow, or home if it is lost in one.
fn confine(world: &mut World, index: usize, mut rigid: Rigid, host: Host) {
    let walls = Walls {
        world,
        host,
        holder: None,
    };
    let landed = walls.confine(&mut rigid, world.props.0[index].centre(world));
    if !rigid.origin().translation.is_finite() || walls.bury(&rigid) {
        home::rescue(world, index);
    } else {
        accept(world, index, &rigid, landed);
    }
}

/// Stops a group that is asleep, and notes the velocity of each one's floor.
fn settle(world: &mut World, members: &[usize]) {
    let asleep = (members.iter()).all(|&index| world.props.0[index].is_asleep());
    for &index in members {
        let carried = floor_velocity(world, index);
        let body = &mut world.props.0[index];
        // One that a level put on a moving platform is meant to be riding it already.
        let boards = body.carried == Vec3::ZERO && !body.home.disturbed;
        let rides = carried != Vec3::ZERO;
        if rides && boards || !rides && asleep {
            (body.velocity, body.spin) = (carried, Vec3::ZERO);
        }
        body.carried = carried;
    }
}

/// Friction alone would leave a prop behind a platform that starts at once, and a lift that stops
/// would throw it. So it takes on every change in its floor's velocity.
fn prepare(world: &mut World, index: usize) {
    let body = &world.props.0[index];
    let entangled = body.is_entangled(world);
    let floor = body.floor(world).and_then(|floor| world.scene.get(floor));
    let borne = floor.is_some_and(|floor| floor.layers().meets(Layers::SOLID));
    let carried = floor_velocity(world, index);
    let body = &mut world.props.0[index];
    if borne {
        body.velocity = (body.velocity + carried - body.carried).clamp_length_max(TOP_SPEED);
    }
    (body.carried, body.entangled) = (carried, entangled);
}

fn floor_velocity(world: &World, index: usize) -> Vec3 {
    let body = &world.props.0[index];
    let (floor, centre) = (body.floor(world), body.centre(world));
    let motion = floor.and_then(|floor| world.scene.motion(floor));
    motion.map_or(Vec3::ZERO, |motion| {
        (motion.apply(centre) - centre) / world.dt()
    })
}

/// Takes on what the physics made of a prop.
fn accept(world: &mut World, index: usize, rigid: &Rigid, landed: bool) {
    let (body, dt, pose) = (&world.props.0[index], world.dt(), rigid.origin());
    let floor = body.floor(world).and_then(|key| world.scene.motion(key));
    let carried_to = body.thing(world).pose().then(&floor.unwrap_or_default());
    let turned = pose.rotation - carried_to.rotation;
    let turned = turned.x_axis.length().max(turned.z_axis.length());
    let slip = rigid.pose.translation - carried_to.apply(body.hull.centre);
    let still = slip.length() + turned * body.hull.outer < STILL_SPEED * dt;
    // A character can walk out from under a prop without stirring it.
    let is_character = |key| (world.scene.get(key)).is_some_and(|solid| solid.as_shape().is_none());
    let mut bearers = rigid.touches.iter().filter(|touch| touch.impulse.y > 0.0);
    let leans = bearers.any(|touch| is_character(touch.solid));
    let support = rigid.support().filter(|&key| !is_character(key));
    let speed = (rigid.velocity - body.velocity + Vec3::Y * GRAVITY * dt).length();
    let bumped =
        speed > LEAST_BUMP + GRAVITY * dt && (body.support != support || support.is_none());

    let body = &mut world.props.0[index];
    (body.velocity, body.spin) = (rigid.velocity.clamp_length_max(TOP_SPEED), rigid.spin);
    body.support = support;
    body.elapse(still && !leans, dt);
    if !still {
        body.home.idle = 0.0;
    }
    let (id, lands) = (
        body.id,
        body.falling && (landed || still || support.is_some()),
    );
    // A still prop is left exactly where it is, so it neither creeps nor stirs its neighbours.
    if !still || floor.is_some() {
        world.move_thing(id, pose);
    }
    if lands {
        body::solidify(world, index);
    }
    if bumped {
        announce(world, index, None, Event::Bumped { speed });
    }
}
