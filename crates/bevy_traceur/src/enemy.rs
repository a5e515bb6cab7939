//! Enemies as components.

use bevy::prelude::*;
use traceur::{Who, combat::Section, enemy::EnemyId, motion::file::unknown};

use crate::{
    Fault, Simulated, Simulation,
    placement::{Placement, Places},
    simulation::Loading,
    track::Track,
};

/// An enemy, with its feet at the entity's `Transform`. Writing that teleports it.
///
/// Those that a level places have this too, so an observer of `On<Add, Enemy>` can give each a model.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
#[require(Transform)]
pub struct Enemy {
    /// The name of its definition. Changing it makes a new enemy in the same place.
    pub definition: String,
}

impl Enemy {
    /// An enemy of the definition of this name, such as `grunt`, `soldier`, `kamikaze`,
    /// `spiral_turret` or one from a game's own [`DefinitionFiles`](crate::DefinitionFiles).
    pub fn new(definition: impl Into<String>) -> Self {
        let definition = definition.into();
        Self { definition }
    }
}

type Unsettled = Or<(Changed<Enemy>, Without<Simulated>)>;

pub fn join(
    mut simulation: ResMut<Simulation>,
    loading: Res<Loading>,
    enemies: Query<(Entity, &Enemy), Unsettled>,
    places: Places,
    mut commands: Commands,
) {
    for (entity, enemy) in &enemies {
        let settled = match simulation.who(entity) {
            Some(Who::Enemy(id)) => name(&simulation, id).is_none_or(|it| it == enemy.definition),
            _ => loading.any(),
        };
        if settled {
            continue;
        }
        let spawned = Placement::new(places.global(entity)).and_then(|placement| {
            let pose = placement.pose;
            let id = simulation.spawn_enemy(&enemy.definition, pose.translation, pose.yaw());
            Ok((id.ok_or_else(|| refusal(&simulation, enemy))?, placement))
        });
        match spawned {
            Ok((id, placement)) => {
                let (shown, frame) = (places.local(entity), places.frame(entity));
                let track = Track::new(placement, shown, frame, simulation.tick());
                let simulated = simulation.link(entity, Who::Enemy(id));
                commands.entity(entity).insert((track, simulated));
            }
            Err(cause) => Fault::report(&mut commands, entity, cause),
        }
    }
}

pub fn adopt(simulation: &Simulation, id: EnemyId, entity: &mut EntityCommands) {
    let enemy = Enemy::new(name(simulation, id).unwrap_or_default());
    entity.insert((enemy, Track::native(simulation, Who::Enemy(id))));
}

fn name(simulation: &Simulation, id: EnemyId) -> Option<&str> {
    let kind = simulation.enemy(id)?.kind();
    Some(simulation.definitions().enemy_name(kind)?)
}

fn refusal(simulation: &Simulation, enemy: &Enemy) -> String {
    let definitions = simulation.definitions();
    match definitions.enemy_named(&enemy.definition) {
        Some(_) => "the world holds as many enemies as it can".to_owned(),
        None => unknown(
            "enemy",
            &enemy.definition,
            definitions.names(Section::Enemies),
        ),
    }
}
