//! Follows each player after a tick, and shows it between ticks.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use traceur::{
    Who,
    motion::{
        Event,
        camera::{Look, Rig},
    },
};

use super::{Aim, Motion, Player};
use crate::{PlayerCamera, Preferences, Simulated, Simulation};

/// A player's interpolation and camera state.
#[derive(Component, Deref, DerefMut)]
pub struct PlayerRig {
    #[deref]
    rig: Rig,
    /// The transform last written, by which a game's own write is told from it.
    pub(super) shown: Transform,
    /// Where the world last had the feet.
    pub(super) feet: Vec3,
    /// How far the ground turned the view in the last tick.
    turned: f32,
    /// After the tick before last, and after the last.
    recoil: [f32; 2],
    /// Those of the tick that has just run.
    events: Vec<Event>,
}

impl PlayerRig {
    pub(super) fn new(owned: &traceur::Player, shown: Transform) -> Self {
        Self {
            rig: Rig::new(&owned.character, &owned.tuning),
            shown,
            feet: owned.character.position,
            turned: 0.0,
            recoil: [owned.arms.recoil; 2],
            events: Vec::new(),
        }
    }

    /// Shows the player where it is now, with nothing kept from before.
    pub(super) fn cut(&mut self, owned: &traceur::Player, transform: &mut Transform) {
        *self = Self::new(owned, *transform);
        self.show(transform);
    }

    fn show(&mut self, transform: &mut Transform) {
        let figure = self.figure();
        (transform.translation, transform.rotation) = (figure.feet, figure.rotation);
        self.shown = *transform;
    }

    /// The view `blend` of the way through the last tick: the aim, with its recoil, less the part of
    /// the ground's turn that is yet to be shown.
    pub fn look(&self, aim: &Aim, blend: f32) -> Look {
        Look {
            yaw: aim.yaw - self.turned * (1.0 - blend),
            pitch: aim.pitch + self.recoil[0].lerp(self.recoil[1], blend),
        }
    }
}

pub fn mirror(
    simulation: Res<Simulation>,
    mut players: Query<(Entity, &Simulated, &mut Motion, &mut Aim, &mut PlayerRig)>,
    mut commands: Commands,
) {
    for event in simulation.events() {
        // A teleport is cut below, in the tick that it happens; the event comes with the next.
        if let Some(&motion) = event.motion().filter(|&&it| it != Event::Teleported)
            && let Some(entity) = simulation.entity(event.who)
            && let Ok((.., mut rig)) = players.get_mut(entity)
        {
            rig.events.push(motion);
        }
    }
    for (entity, simulated, mut motion, mut aim, mut rig) in &mut players {
        let Who::Player(id) = simulated.0 else {
            continue;
        };
        let Some(owned) = simulation.player(id) else {
            commands.entity(entity).queue_silenced(Simulated::retire);
            continue;
        };
        let (character, rig) = (&owned.character, &mut *rig);
        motion.bypass_change_detection().0.clone_from(character);
        rig.turned = 0.0;
        // The dead are given no input, so their view is theirs to turn.
        if owned.health.is_alive() && *aim != Aim::of(character) {
            let turned = (character.yaw - aim.yaw + PI).rem_euclid(TAU) - PI;
            rig.turned = if turned.is_finite() { turned } else { 0.0 };
            *aim = Aim::of(character);
        }
        if character.is_displaced() {
            *rig = PlayerRig::new(owned, rig.shown);
        } else {
            rig.rig.observe(character, &owned.tuning, &rig.events);
            rig.events.clear();
            rig.feet = character.position;
            rig.recoil = [rig.recoil[1], owned.arms.recoil];
        }
    }
}

pub fn interpolate(
    time: Res<Time>,
    clock: Res<Time<Fixed>>,
    cameras: Query<&PlayerCamera>,
    mut players: Query<(
        Entity,
        &Player,
        &Preferences,
        &mut PlayerRig,
        &mut Transform,
    )>,
    mut watched: Local<Vec<Entity>>,
) {
    let (blend, seconds) = (clock.overstep_fraction(), time.delta_secs());
    watched.clear();
    watched.extend(cameras.iter().map(|camera| camera.player));
    for (entity, player, preferences, mut rig, mut transform) in &mut players {
        if watched.contains(&entity) {
            rig.advance(&preferences.over(player.tuning.camera), blend, seconds);
        } else {
            rig.advance_figure(&player.tuning.camera, blend, seconds);
        }
        rig.show(&mut transform);
    }
}
