//! Plain calls on an entity: push it, hurt it, arm it, have it fire.

use bevy::prelude::*;
use traceur::{
    Placing, Who,
    combat::{Damage, Firing, Section},
    motion::file::unknown,
};

use crate::{Enemy, Fault, Player, Simulated, Simulation, Thing, placement::Places, track::Track};

/// Orders for the entity of a player, an enemy, a thing or a [`Target`](crate::Target), as in
/// `commands.entity(player).add_impulse(Vec3::Y * 12.0)`.
///
/// They take effect before the next tick, or wait for an entity that has yet to join the world. One
/// that cannot be obeyed is a [`Fault`].
pub trait Orders: Sized {
    /// Does anything to the world, given what it calls this entity and where that is.
    fn order(
        &mut self,
        order: impl FnOnce(&mut Simulation, Who, Vec3) -> Result<(), String> + Send + Sync + 'static,
    ) -> &mut Self;

    /// Adds to its velocity, in m/s, as a jump pad or a blast does.
    fn add_impulse(&mut self, velocity: Vec3) -> &mut Self {
        self.order(move |simulation, who, _| {
            if let Who::Player(id) = who
                && let Some(player) = simulation.player_mut(id).filter(|_| velocity.is_finite())
            {
                player.character.push(velocity);
                return Ok(());
            }
            launch(simulation, who, |now| now + velocity)
        })
    }

    /// Replaces its velocity, in m/s, and ends any move that would override that.
    fn set_velocity(&mut self, velocity: Vec3) -> &mut Self {
        self.order(move |simulation, who, _| launch(simulation, who, |_| velocity))
    }

    /// Takes this much of its health. An enemy turns on whoever it was `by`.
    fn damage(&mut self, amount: f32, by: Option<Entity>) -> &mut Self {
        self.order(move |simulation, who, at| {
            let (by, push) = (by.map(|by| call(simulation, by)), Vec3::ZERO);
            simulation.damage(
                who,
                Damage {
                    amount,
                    by,
                    push,
                    at,
                },
            );
            Ok(())
        })
    }

    /// Gives it back this much health.
    fn heal(&mut self, amount: f32) -> &mut Self {
        self.order(move |simulation, who, _| {
            simulation.heal(who, amount);
            Ok(())
        })
    }

    /// Gives a player the weapon of this name, such as `pistol` or `sword`.
    fn give_weapon(&mut self, weapon: impl Into<String>) -> &mut Self {
        let weapon = weapon.into();
        self.order(move |simulation, who, _| {
            let definitions = simulation.definitions();
            if definitions.weapon_named(&weapon).is_none() {
                return Err(unknown(
                    "weapon",
                    &weapon,
                    definitions.names(Section::Weapons),
                ));
            }
            let Who::Player(id) = who else {
                return Err("only a player can be given a weapon".into());
            };
            simulation.give_weapon(id, &weapon);
            Ok(())
        })
    }

    /// Fires the shot pattern of this name from the middle of its body, or from any entity's origin.
    fn fire(&mut self, pattern: impl Into<String>, toward: Vec3) -> &mut Self {
        let name = pattern.into();
        self.order(move |simulation, who, from| {
            let definitions = simulation.definitions();
            let pattern = (definitions.pattern_named(&name))
                .ok_or_else(|| unknown("pattern", &name, definitions.names(Section::Patterns)))?;
            let fired = simulation.fire(Firing::new(pattern, who, from, toward));
            fired.map_err(|refusal| refusal.to_string())
        })
    }
}

type Order = Box<dyn FnOnce(&mut Simulation, Who, Vec3) -> Result<(), String> + Send + Sync>;

#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub struct Unobeyed(Vec<Order>);

impl Orders for EntityCommands<'_> {
    fn order(
        &mut self,
        order: impl FnOnce(&mut Simulation, Who, Vec3) -> Result<(), String> + Send + Sync + 'static,
    ) -> &mut Self {
        self.queue_silenced(|mut entity: EntityWorldMut| _ = entity.order(order))
    }
}

impl Orders for EntityWorldMut<'_> {
    fn order(
        &mut self,
        order: impl FnOnce(&mut Simulation, Who, Vec3) -> Result<(), String> + Send + Sync + 'static,
    ) -> &mut Self {
        let mut unobeyed = self.take::<Unobeyed>().unwrap_or_default();
        unobeyed.0.push(Box::new(order));
        self.insert(unobeyed)
    }
}

fn call(simulation: &Simulation, entity: Entity) -> Who {
    (simulation.who(entity)).unwrap_or(Who::Host(entity.to_bits()))
}

fn launch(
    simulation: &mut Simulation,
    who: Who,
    change: impl Fn(Vec3) -> Vec3,
) -> Result<(), String> {
    let now = simulation.locate(who);
    let now = now.ok_or("only a player, an enemy or a prop has a velocity to change")?;
    let velocity = change(now.velocity);
    if !velocity.is_finite() {
        return Err("it was given a velocity that is not finite".into());
    }
    simulation.put(who, Placing { velocity, ..now });
    Ok(())
}

/// Has joined the world, or never will.
type Ready = Or<(
    With<Simulated>,
    (Without<Player>, Without<Thing>, Without<Enemy>),
)>;

pub fn obey(
    mut simulation: ResMut<Simulation>,
    mut ordered: Query<(Entity, &mut Unobeyed, Option<&Track>), Ready>,
    places: Places,
    mut commands: Commands,
) {
    for (entity, mut unobeyed, track) in &mut ordered {
        let who = call(&simulation, entity);
        // A thing comes to life in its first tick.
        if matches!(who, Who::Thing(_)) && track.is_some_and(|it| it.joined == simulation.tick()) {
            continue;
        }
        let centre = simulation.body(who).map(|body| body.capsule.centre());
        let place = centre.unwrap_or_else(|| places.global(entity).translation.into());
        for order in unobeyed.0.drain(..) {
            if let Err(cause) = order(&mut simulation, who, place) {
                Fault::report(&mut commands, entity, cause);
            }
        }
        commands.entity(entity).try_remove::<Unobeyed>();
    }
}
