//! Health, weapons and projectiles.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::mechanism::Cause;
use crate::{Host, PlayerId, Who, World};

/// A shot, a blow or a death.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// It ran out of health.
    Died,
}

/// The enemies, patterns and weapons that can be named.
#[derive(Clone, Debug, Default)]
pub struct Definitions {}

/// The kinds of shot pattern.
#[derive(Clone, Debug, Default)]
pub struct Patterns {}

/// A character's life and team. The default is a player's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Health {}

impl Health {
    /// Whether any is left.
    pub fn is_alive(&self) -> bool {
        true
    }
}

/// A player's weapons.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Arms {}

/// One blow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damage {
    /// The health that it takes. Infinity kills.
    pub amount: f32,
    /// Who dealt it.
    pub by: Option<Who>,
    /// The velocity that it adds, in m/s.
    pub push: Vec3,
    /// Where it landed.
    pub at: Vec3,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Combat {}

pub(crate) fn begin_tick(_world: &mut World) {}

/// After players and enemies have moved: players' weapons, projectiles, deaths and respawns.
pub(crate) fn step(_world: &mut World, _host: Host) {}

impl World {
    /// Hurts anything.
    pub fn damage(&mut self, target: Who, damage: Damage) {
        match target {
            Who::Thing(id) => self.tell(id, Cause::Hit(damage.at, damage.push), damage.by),
            Who::Player(id) if damage.amount >= 100.0 => self.respawn(id),
            _ => {}
        }
    }

    /// Gives back health. Returns whether any was missing.
    pub fn heal(&mut self, _who: Who, _amount: f32) -> bool {
        false
    }

    /// Gives a player the weapon of this name, if there is one.
    pub fn give_weapon(&mut self, _player: PlayerId, _name: &str) {}
}
