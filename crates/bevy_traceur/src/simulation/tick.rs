//! Steps the world, and passes on its events.

use std::marker::PhantomData;

use bevy::{ecs::system::SystemParam, prelude::*};
use traceur::Who;

use super::{Simulated, Simulation};
use crate::{Aim, InputLock, Intent};

/// The message for everything that happened in a tick: each jump, shot, door and death.
///
/// An entity that the event removed is gone by the time that this is read. Observe [`Happened`] to
/// see it first.
#[derive(Message, Clone, Debug)]
pub struct WorldEvent {
    /// Whom it happened to, or who did it alone.
    pub entity: Option<Entity>,
    /// Who brought it about.
    pub by: Option<Entity>,
    /// What, and where.
    pub event: traceur::Event,
}

/// A [`WorldEvent`] that has an entity, for observers.
#[derive(EntityEvent, Clone, Debug)]
pub struct Happened {
    /// Whom it happened to, or who did it alone.
    pub entity: Entity,
    /// Who brought it about.
    pub by: Option<Entity>,
    /// What, and where.
    pub event: traceur::Event,
}

/// The solids that are not in the [`Simulation`]'s own scene: Avian's moving colliders.
#[derive(SystemParam)]
pub struct Host<'w> {
    #[cfg(feature = "avian")]
    bodies: Option<Res<'w, crate::avian::Bodies>>,
    lifetime: PhantomData<&'w ()>,
}

impl Host<'_> {
    /// Them, if there are any, as [`surroundings`](traceur::World::surroundings) takes them.
    pub fn get(&self) -> traceur::Host<'_> {
        #[cfg(feature = "avian")]
        if let Some(bodies) = self.bodies.as_deref().filter(|bodies| !bodies.is_empty()) {
            return Some(bodies);
        }
        None
    }
}

pub(super) fn step(
    mut simulation: ResMut<Simulation>,
    host: Host,
    mut players: Query<(&Simulated, &mut Intent, &Aim, Has<InputLock>)>,
) {
    let Simulation { world, inputs, .. } = &mut *simulation;
    inputs.clear();
    for (simulated, mut intent, aim, locked) in &mut players {
        if let Who::Player(id) = simulated.0 {
            inputs.push((id, intent.take(aim.0, locked)));
        }
    }
    inputs.sort_by_key(|given| given.0);
    match host.get() {
        Some(host) => world.step_with(inputs, host),
        None => world.step(inputs),
    }
}

pub(super) fn report(
    simulation: Res<Simulation>,
    mut messages: MessageWriter<WorldEvent>,
    mut commands: Commands,
) {
    for event in simulation.events().iter().cloned() {
        let entity = simulation.entity(event.who);
        let by = event.by.and_then(|by| simulation.entity(by));
        if let Some(entity) = entity {
            let event = event.clone();
            commands.trigger(Happened { entity, by, event });
        }
        messages.write(WorldEvent { entity, by, event });
    }
}
