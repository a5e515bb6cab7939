//! The engine-free world as a resource, and which entity is what in it.

mod lifecycle;
mod schedule;
mod tick;

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashMap, platform::collections::HashMap, prelude::*};
use traceur::{PlayerId, Who, collide::SolidId, level::Level, motion::Input};

pub use self::lifecycle::{Native, Simulated};
#[cfg(any(test, feature = "avian"))]
pub(crate) use self::schedule::Tick;
pub(crate) use self::schedule::{Edits, Loading, Phase};
pub use self::schedule::{SimulationPlugin, TraceurSystems};
pub use self::tick::{Happened, Host, WorldEvent};
use crate::solid::Lodgers;

/// The engine-free [`World`](traceur::World), which owns all the state. It begins with an empty
/// level, at 60 ticks a second.
///
/// Insert a new one to change the level. What the game spawned joins the new world, and what the old
/// one made is despawned. A [`Player`](crate::Player) takes over a player that the new world already
/// has, or else carries on from where it is.
///
/// To roll back, assign a clone of the same world through the dereference: `**simulation = earlier`.
#[derive(Resource, Deref, DerefMut)]
pub struct Simulation {
    #[deref]
    pub(crate) world: traceur::World,
    entities: HashMap<Who, Entity>,
    whos: EntityHashMap<Who>,
    /// Everything in the world when it was last seen to have an entity for each.
    roll: Vec<Who>,
    /// What the last tick was given, in order of id.
    pub(crate) inputs: Vec<(PlayerId, Input)>,
    /// The entities whose meshes are solids in the world's scene.
    pub(crate) meshes: Lodgers,
    /// The same for static colliders, once they have been looked for.
    pub(crate) colliders: Option<Lodgers>,
    /// Whether the entities have yet to be told of this world.
    pub(crate) fresh: bool,
}

impl Simulation {
    /// A world that ticks `rate` times a second. It sets `Time<Fixed>` to match.
    ///
    /// # Panics
    /// If `rate` is not a positive number.
    pub fn new(level: Level, rate: f32) -> Self {
        traceur::World::new(Arc::new(level), rate).into()
    }

    /// Ticks a second.
    pub fn rate(&self) -> f32 {
        self.options().rate
    }

    /// The entity of a player, a thing, an enemy, a [`Target`](crate::Target) or a collider.
    pub fn entity(&self, who: Who) -> Option<Entity> {
        match who {
            Who::Host(bits) => Entity::try_from_bits(bits),
            _ => self.entities.get(&who).copied(),
        }
    }

    /// What the world calls a player, a thing or an enemy.
    pub fn who(&self, entity: Entity) -> Option<Who> {
        self.whos.get(&entity).copied()
    }

    /// The world's id for a [`Player`](crate::Player) entity.
    pub fn id(&self, entity: Entity) -> Option<PlayerId> {
        match self.who(entity)? {
            Who::Player(id) => Some(id),
            _ => None,
        }
    }

    /// The entity of the solid that a hit or a character's `ground` names. A level's own geometry
    /// has none.
    pub fn solid_entity(&self, solid: SolidId) -> Option<Entity> {
        match (self.owner(solid), solid) {
            (None, SolidId::Scene(key)) => {
                (self.meshes.owner(key)).or_else(|| self.colliders.as_ref()?.owner(key))
            }
            (who, _) => self.entity(who?),
        }
    }

    /// What the last tick was given for this player, for a replay or the network.
    pub fn input(&self, id: PlayerId) -> Option<Input> {
        let place = self.inputs.binary_search_by_key(&id, |given| given.0);
        Some(self.inputs[place.ok()?].1)
    }

    /// Where the level says that a player begins.
    pub fn start(&self) -> Transform {
        let start = self.level().start;
        Transform::from_translation(start.position).with_rotation(Quat::from_rotation_y(start.yaw))
    }

    /// Makes `entity` stand for `who`, in place of whatever it stood for.
    pub(crate) fn link(&mut self, entity: Entity, who: Who) -> Simulated {
        self.dismiss(entity);
        self.entities.insert(who, entity);
        self.whos.insert(entity, who);
        Simulated(who)
    }

    /// Takes what `entity` stands for out of the world.
    pub(crate) fn dismiss(&mut self, entity: Entity) {
        let Some(who) = self.whos.remove(&entity) else {
            return;
        };
        self.entities.remove(&who);
        self.roll.clear();
        match who {
            Who::Player(id) => _ = self.despawn_player(id),
            Who::Enemy(id) => _ = self.despawn_enemy(id),
            Who::Thing(id) => _ = self.despawn(id),
            Who::Host(_) | Who::World => {}
        }
    }
}

impl From<traceur::World> for Simulation {
    fn from(world: traceur::World) -> Self {
        Self {
            world,
            entities: default(),
            whos: default(),
            roll: Vec::new(),
            inputs: Vec::new(),
            meshes: default(),
            colliders: None,
            fresh: true,
        }
    }
}

impl Default for Simulation {
    fn default() -> Self {
        traceur::World::with_options(default(), default()).into()
    }
}
