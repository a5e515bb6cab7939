//! Keeps one entity for everything in the world, whichever side spawns or despawns it.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use traceur::Who;

use super::Simulation;
use crate::{
    Enemy, Motion, Player, Thing, enemy,
    player::{self, PlayerRig},
    thing::{self, Described},
    track::Track,
};

/// What the world calls this [`Player`], [`Thing`] or [`Enemy`]. It is inserted when the entity
/// joins, and again whenever the world's copy is made anew.
///
/// When the world drops it, as when an enemy dies or a pickup is taken, the entity is despawned just
/// after that tick's observers. One that removes the `Enemy` or `Thing` keeps the entity.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque, Component, Debug, PartialEq, Clone)]
pub struct Simulated(pub Who);

/// On an entity that the level or the world made, and not the game. It goes when its world does.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
pub struct Native;

type Members = (With<Simulated>, Allow<Disabled>);

/// Lets go of a world that has been replaced.
pub(super) fn renew(
    simulation: Res<Simulation>,
    members: Query<(Entity, Has<Native>), Members>,
    mut commands: Commands,
) {
    for (entity, native) in members.iter().take_while(|_| simulation.fresh) {
        if native {
            commands.entity(entity).try_despawn();
        } else {
            commands.entity(entity).try_remove::<Simulated>();
        }
    }
}

fn everyone(world: &traceur::World) -> impl Iterator<Item = Who> {
    let things = world.things().map(|(id, _)| Who::Thing(id));
    let enemies = world.enemies().map(|(id, _)| Who::Enemy(id));
    let players = world.players().map(|(id, _)| Who::Player(id));
    things.chain(enemies).chain(players)
}

/// Gives an entity to whatever in the world has none.
pub(super) fn adopt(mut simulation: ResMut<Simulation>, mut commands: Commands) {
    simulation.fresh = false;
    if everyone(&simulation).eq(simulation.roll.iter().copied()) {
        return;
    }
    let roll: Vec<_> = everyone(&simulation).collect();
    for &who in &roll {
        if simulation.entity(who).is_some() {
            continue;
        }
        let mut entity = commands.spawn(Native);
        match who {
            Who::Thing(id) => thing::adopt(&simulation, id, &mut entity),
            Who::Enemy(id) => enemy::adopt(&simulation, id, &mut entity),
            Who::Player(id) => player::adopt(&simulation, id, &mut entity),
            Who::Host(_) | Who::World => {}
        }
        let simulated = simulation.link(entity.id(), who);
        entity.insert(simulated);
    }
    simulation.roll = roll;
}

pub(super) fn leave(
    removed: On<Remove, (Player, Thing, Enemy)>,
    simulation: Option<ResMut<Simulation>>,
    mut commands: Commands,
) {
    if let Some(mut simulation) = simulation {
        simulation.dismiss(removed.entity);
    }
    commands
        .entity(removed.entity)
        .try_remove::<(Simulated, Native, Motion, PlayerRig, Track, Described)>();
}

impl Simulated {
    /// Despawns an entity whose counterpart has gone, unless an observer has taken it out by then.
    pub(crate) fn retire(entity: EntityWorldMut) {
        if entity.contains::<Self>() {
            entity.despawn();
        }
    }
}
