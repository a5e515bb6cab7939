//! Loose props: crates and keys that stack, ride platforms, and are pushed, carried and thrown.
//!
//! They move only with the `props` feature. Without it a [`Prop`] is a fixed solid.

mod body;
mod class;
mod groups;
mod hands;
mod home;
mod island;
#[cfg_attr(feature = "props", path = "physics/mod.rs")]
#[cfg_attr(not(feature = "props"), path = "fixed.rs")]
mod physics;
mod push;
mod walls;

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::Pose;
use traceur_motion::Input;

use self::body::Body;
pub use self::class::Prop;
use self::physics::Hull;
pub(crate) use self::push::push;
use crate::snapshot::Sound;
use crate::{Host, Placing, PlayerId, Registry, Thing, ThingId, Who, World};

/// How fast props fall, in m/s².
pub const GRAVITY: f32 = 20.0;

/// Something about a loose prop.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A player picked it up.
    Grabbed,
    /// A player let go of it.
    Released,
    /// A player threw it.
    Thrown,
    /// It struck something.
    Bumped {
        /// The sudden change in its velocity, in m/s.
        speed: f32,
    },
    /// It went back to where it began.
    Returned,
}

/// A world's loose props, in the order of their ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Props(Vec<Body>);

impl Props {
    fn find(&self, id: ThingId) -> Option<usize> {
        self.0.binary_search_by_key(&id, |body| body.id).ok()
    }

    /// Whether the bodies are in order, and each is a prop's.
    pub fn is_sound(&self, world: &World) -> bool {
        let is_sound = |body: &Body| {
            let is_its = |thing: &Thing| {
                thing.solid() == Some(body.solid) && thing.entity().settings::<Prop>().is_some()
            };
            world.thing(body.id).is_some_and(is_its)
                && [body.velocity, body.spin, body.carried]
                    .iter()
                    .all(Sound::is_sound)
        };
        self.0.is_sorted_by(|one, next| one.id < next.id) && self.0.iter().all(is_sound)
    }
}

impl World {
    /// Every loose prop.
    pub fn props(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        let ids = self.props.0.iter().map(|body| body.id);
        ids.filter_map(|id| Some((id, self.thing(id)?)))
    }

    /// Whether no prop is held or moving.
    pub fn props_are_at_rest(&self) -> bool {
        self.props.0.iter().all(|body| !body.is_moving(self))
    }
}

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with_mechanism::<Prop>()
}

/// Moves the props that nobody holds: after mechanisms have moved, and before characters do.
pub(crate) fn step(world: &mut World, inputs: &[(PlayerId, Input)], host: Host) {
    if world.props.0.is_empty() {
        return;
    }
    push::by_players(world, inputs);
    body::watch(world);
    island::advance(world, host);
    for index in 0..world.props.0.len() {
        home::tend(world, index);
        body::report(world, index);
    }
}

/// Moves held props, once nothing else can move their holders.
pub(crate) fn end_tick(world: &mut World, host: Host) {
    for index in 0..world.props.0.len() {
        hands::carry(world, index, host);
    }
    body::watch(world);
}

pub(crate) fn velocity(world: &World, id: ThingId) -> Vec3 {
    let body = world.props.find(id).map(|index| &world.props.0[index]);
    body.map_or(Vec3::ZERO, |body| body.velocity)
}

/// Does nothing to a thing that is not a loose prop, or that is held.
pub(crate) fn put(world: &mut World, id: ThingId, placing: Placing) {
    let sane = placing.position.is_finite() && placing.yaw.is_finite();
    let Some(index) = world.props.find(id).filter(|_| sane) else {
        return;
    };
    let was = world.props.0[index].thing(world).pose();
    let body = &mut world.props.0[index];
    if body.hold.is_some() {
        return;
    }
    if body.velocity != placing.velocity {
        body.launch(placing.velocity);
    }
    if (placing.position, placing.yaw) != (was.translation, was.yaw()) {
        let pose = Pose {
            rotation: Pose::from_turn(Vec3::Y, placing.yaw - was.yaw(), Vec3::ZERO).rotation
                * was.rotation,
            translation: placing.position,
        };
        world.props.0[index].home.disturb();
        body::appear(world, index, pose);
    }
}

/// Works out again what a snapshot leaves out.
pub(crate) fn restore(world: &mut World) {
    for body in &mut world.props.0 {
        let shape = world
            .scene
            .get(body.solid)
            .and_then(|solid| solid.as_shape());
        body.hull = Arc::new(shape.and_then(|shape| Hull::of(shape)).unwrap_or_default());
    }
}

fn announce(world: &mut World, index: usize, by: Option<Who>, event: Event) {
    let body = &world.props.0[index];
    world.emit(Who::Thing(body.id), by, body.centre(world), event);
}
