//! Enemies.

use serde::{Deserialize, Serialize};

use crate::{Host, Placing, Registry, World};

slotmap::new_key_type! {
    /// Names an enemy. The id of a despawned enemy names nobody, even after others are spawned.
    pub struct EnemyId;
}

/// An enemy's doing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// It found a target.
    Alerted,
}

/// What enemies are assembled from.
#[derive(Clone, Debug, Default)]
pub struct Blocks {}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Enemies {}

/// Adds the `enemy` and `cover` classes.
pub(crate) fn register(registry: Registry) -> Registry {
    registry
}

/// After the players. `world/player.rs` shows how a body deals with openings, crushes and sensors.
pub(crate) fn step(_world: &mut World, _host: Host) {}

pub(crate) fn locate(_world: &World, _id: EnemyId) -> Option<Placing> {
    None
}

pub(crate) fn put(_world: &mut World, _id: EnemyId, _placing: Placing) {}
