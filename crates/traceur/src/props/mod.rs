//! Loose props.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Host, Placing, PlayerId, Registry, ThingId, World};

/// Something about a loose prop.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// A player picked it up.
    Grabbed,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Props {}

pub(crate) fn register(registry: Registry) -> Registry {
    registry
}

/// After mechanisms have moved, and before characters do. Each active prop is reported to
/// `world.mechanisms.sensors.sense` on every tick, so that it holds plates.
pub(crate) fn step(_world: &mut World, _host: Host) {}

pub(crate) fn velocity(_world: &World, _id: ThingId) -> Vec3 {
    Vec3::ZERO
}

/// Does nothing to a thing that is not a loose prop.
pub(crate) fn put(_world: &mut World, _id: ThingId, _placing: Placing) {}

impl World {
    /// The prop that a player is holding.
    pub fn held(&self, _player: PlayerId) -> Option<ThingId> {
        None
    }

    /// Makes a player drop what it is holding.
    pub fn release(&mut self, _player: PlayerId) {}
}
