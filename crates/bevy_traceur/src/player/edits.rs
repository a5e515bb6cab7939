//! Takes players into the world, and then what a game does to them.

use bevy::prelude::*;
use traceur::{PlayerId, Who, motion::Character};

use super::{Aim, AtStart, Motion, Player, PlayerRig};
use crate::{Fault, Simulated, Simulation, placement::stance, simulation::Loading};

type Joining<'a> = (Entity, &'a Player, &'a Transform, Option<&'a Motion>);

pub fn join(
    mut simulation: ResMut<Simulation>,
    loading: Res<Loading>,
    joining: Query<Joining, Without<Simulated>>,
    mut commands: Commands,
) {
    if joining.is_empty() {
        return;
    }
    let ids = simulation.players().map(|(id, _)| id);
    let strays = ids.filter(|&id| simulation.entity(Who::Player(id)).is_none());
    let mut strays = strays.collect::<Vec<_>>().into_iter();
    for (entity, player, transform, motion) in &joining {
        if let Some(id) = strays.next() {
            let mut adopter = commands.entity(entity);
            adopt(&simulation, id, &mut adopter);
            adopter.insert(simulation.link(entity, Who::Player(id)));
            continue;
        }
        let (feet, yaw) = match stance(transform) {
            Ok(_) if loading.any() => continue,
            Ok(stance) => stance,
            Err(cause) => {
                Fault::report(&mut commands, entity, cause);
                continue;
            }
        };
        let id = simulation.spawn_player(player.tuning.clone(), feet, yaw);
        let simulated = simulation.link(entity, Who::Player(id));
        let start = simulation.level().start;
        let owned = simulation.player_mut(id).expect("it has just been spawned");
        if let Some(motion) = motion {
            // It has come from another world, whose ground and checkpoint mean nothing here.
            owned.character.mover.up = motion.up;
            owned.character.velocity = motion.velocity;
            (owned.character.yaw, owned.character.pitch) = (motion.yaw, motion.pitch);
            owned.checkpoint = (start.position, start.yaw);
        }
        let rig = PlayerRig::new(owned, *transform);
        commands
            .entity(entity)
            .insert_if_new(Aim::of(&owned.character))
            .insert((Motion(owned.character.clone()), rig, simulated));
    }
}

/// Makes an entity the image of a player that the world already has.
pub fn adopt(simulation: &Simulation, id: PlayerId, entity: &mut EntityCommands) {
    let Some(owned) = simulation.player(id) else {
        return;
    };
    let (character, tuning) = (&owned.character, owned.tuning.clone());
    let transform = Transform::from_translation(character.position)
        .with_rotation(Quat::from_rotation_y(character.yaw));
    entity.insert((
        Player { tuning },
        Motion(character.clone()),
        Aim::of(character),
        PlayerRig::new(owned, transform),
        transform,
    ));
}

type Edited<'a> = (
    (Entity, &'a Simulated, Ref<'a, Player>, Has<AtStart>),
    (&'a mut Motion, &'a mut Aim),
    (&'a mut Transform, &'a mut PlayerRig),
);

pub fn take_edits(
    mut simulation: ResMut<Simulation>,
    loading: Res<Loading>,
    mut players: Query<Edited>,
    mut commands: Commands,
) {
    let start = simulation.level().start;
    for (identity, (mut motion, mut aim), (mut transform, mut rig)) in &mut players {
        let (entity, &Simulated(Who::Player(id)), player, at_start) = identity else {
            continue;
        };
        let Some(owned) = simulation.player_mut(id) else {
            continue;
        };
        if player.is_changed() {
            owned.tuning = player.tuning.clone();
        }
        let mut edited = motion.is_changed() && motion.last_changed() != motion.added();
        if edited {
            if motion.position.is_finite() {
                owned.character = motion.0.clone();
            } else {
                Fault::report(&mut commands, entity, "its position is not finite");
            }
        }

        let (character, shown) = (&mut owned.character, rig.shown);
        let moved = transform.translation != shown.translation;
        let turned = transform.rotation != shown.rotation;
        if moved || turned {
            edited = true;
            match stance(&transform) {
                Ok((feet, yaw)) => {
                    character.position = if moved { feet } else { character.position };
                    if turned {
                        (character.yaw, aim.yaw) = (yaw, yaw);
                        rig.cut(owned, &mut transform);
                    }
                }
                Err(cause) => Fault::report(&mut commands, entity, cause),
            }
            (transform.translation, transform.rotation) =
                (rig.shown.translation, rig.shown.rotation);
        }
        if at_start && !loading.any() {
            owned.checkpoint = (start.position, start.yaw);
            owned.character.restart(start.position, start.yaw);
            *aim = Aim::of(&owned.character);
            commands.entity(entity).remove::<AtStart>();
        }

        // The world may also have been edited directly, or rolled back.
        let character = &owned.character;
        let displaced = character.position != rig.feet;
        if !edited && (character.yaw, character.pitch) != (motion.yaw, motion.pitch) {
            aim.set_if_neq(Aim::of(character));
        }
        let state = |it: &Character| (it.position, it.velocity, it.yaw, it.pitch);
        if edited || state(character) != state(&motion) {
            motion.bypass_change_detection().0 = character.clone();
        }
        if displaced {
            // A cut shows on this frame, even if it holds no tick.
            rig.cut(owned, &mut transform);
        }
    }
}
