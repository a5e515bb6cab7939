//! A game's own entities, as something for enemies to fight.

use bevy::prelude::*;
use traceur::{collide::Capsule, combat::Team, enemy::HostTarget};

use crate::{
    Fault, Simulation,
    placement::{Placement, Places, is_teleport},
};

/// Lets enemies of other teams see, chase and hit an entity that the game moves itself. Its feet are
/// at its `Transform`.
///
/// The game keeps its health: each blow is a `Hurt` event on the entity. Remove this when it dies.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
#[require(Transform)]
pub struct Target {
    /// Its side. Players are on `players` and enemies on `enemies`, unless they are told otherwise.
    pub team: String,
    /// Its capsule's radius, in metres.
    pub radius: f32,
    /// Its capsule's whole height, in metres.
    pub height: f32,
}

impl Default for Target {
    fn default() -> Self {
        let body = traceur::motion::Body::default();
        Self {
            team: Team::players().0.to_string(),
            radius: body.radius,
            height: body.height,
        }
    }
}

pub fn follow(
    mut simulation: ResMut<Simulation>,
    targets: Query<(Entity, &Target)>,
    places: Places,
    mut commands: Commands,
) {
    for (entity, target) in &targets {
        let sound = target.radius > 0.0 && (target.radius + target.height).is_finite();
        let feet = match Placement::new(places.global(entity)) {
            Ok(placement) if sound => placement.pose.translation,
            other => {
                let cause = other
                    .err()
                    .unwrap_or("its target's size is not a positive number".into());
                Fault::report(&mut commands, entity, cause);
                continue;
            }
        };
        let capsule = Capsule::standing(feet, Vec3::Y, target.radius, target.height);
        let was = simulation.host_target(entity.to_bits());
        let from = (was.map(|was| was.capsule.a)).filter(|&from| !is_teleport(from, capsule.a));
        let team = was
            .map(|was| &was.team)
            .filter(|team| *team.0 == target.team);
        let target = HostTarget {
            capsule,
            velocity: from.map_or(Vec3::ZERO, |from| (capsule.a - from) / simulation.dt()),
            team: team
                .cloned()
                .unwrap_or_else(|| Team(target.team.as_str().into())),
        };
        simulation.set_host_target(entity.to_bits(), target);
    }
}

pub fn leave(removed: On<Remove, Target>, simulation: Option<ResMut<Simulation>>) {
    if let Some(mut simulation) = simulation {
        simulation.remove_host_target(removed.entity.to_bits());
    }
}
