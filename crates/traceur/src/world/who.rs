//! Naming, finding and moving anything in a world, whatever its kind.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::SolidId;

use crate::enemy::{self, EnemyId};
use crate::{PlayerId, ThingId, World, props};

/// Anything that can act or be acted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Who {
    /// A player.
    Player(PlayerId),
    /// An enemy.
    Enemy(EnemyId),
    /// A mechanism or a prop.
    Thing(ThingId),
    /// Something of the host's own, by the number that its solid has.
    Host(u64),
    /// Nobody in particular.
    World,
}

/// Where a character or a prop is, and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placing {
    /// A character's feet, or a thing's origin.
    pub position: Vec3,
    /// Its heading in radians.
    pub yaw: f32,
    /// In m/s.
    pub velocity: Vec3,
}

impl World {
    /// Whose a solid is, as a hit names it. The level's own geometry is nobody's.
    pub fn owner(&self, solid: SolidId) -> Option<Who> {
        match solid {
            SolidId::Scene(key) => self.owners.get(key).copied(),
            SolidId::Host(number) => Some(Who::Host(number)),
        }
    }

    /// Where a player, an enemy or a thing is.
    pub fn locate(&self, who: Who) -> Option<Placing> {
        match who {
            Who::Player(id) => self.player(id).map(|player| Placing {
                position: player.character.position,
                yaw: player.character.yaw,
                velocity: player.character.velocity,
            }),
            Who::Enemy(id) => enemy::locate(self, id),
            Who::Thing(id) => self.thing(id).map(|thing| Placing {
                position: thing.pose().translation,
                yaw: thing.pose().yaw(),
                velocity: props::velocity(self, id),
            }),
            Who::Host(_) | Who::World => None,
        }
    }

    /// Teleports, turns or launches a player, an enemy or a loose prop. Change only the parts of
    /// [`Self::locate`]'s answer that should differ.
    pub fn put(&mut self, who: Who, placing: Placing) {
        match who {
            Who::Player(id) => {
                if let Some(player) = self.players.get_mut(id) {
                    player.put(placing, &mut self.scene);
                }
            }
            Who::Enemy(id) => enemy::put(self, id, placing),
            Who::Thing(id) => props::put(self, id, placing),
            Who::Host(_) | Who::World => {}
        }
    }
}
