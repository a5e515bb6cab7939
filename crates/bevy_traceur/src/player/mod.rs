//! The components of a player.

mod edits;
mod rig;

use std::{
    mem,
    sync::{Arc, LazyLock},
};

use bevy::{prelude::*, reflect::reflect_remote};
use traceur::motion::{Buttons, Character, Input, Tuning, camera::Look};

pub(crate) use self::edits::{adopt, join, take_edits};
pub(crate) use self::rig::{PlayerRig, interpolate, mirror};
use crate::Preferences;

/// A character in the [`Simulation`](crate::Simulation), for as long as the entity has this. The
/// default moves by the `momentum` preset.
///
/// It starts with its feet at the entity's `Transform`, facing that way. From then on the transform
/// is the interpolated body's, and writing it teleports or turns the player. It cannot have a parent.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Default, Debug, Clone)]
#[require(Transform, Intent, Preferences)]
pub struct Player {
    /// How it moves. Replace it at any time.
    pub tuning: Arc<Tuning>,
}

impl Default for Player {
    fn default() -> Self {
        static MOMENTUM: LazyLock<Player> =
            LazyLock::new(|| Player::new(Tuning::preset("momentum").expect("it is built in")));
        MOMENTUM.clone()
    }
}

impl Player {
    /// A player that moves by `tuning`.
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning: Arc::new(tuning),
        }
    }
}

/// Puts a player at the level's start once that has loaded, and is then removed.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
pub struct AtStart;

/// A player's state after the last tick, added when it joins the simulation.
///
/// Write to it to teleport, push or switch abilities. Only such edits mark it as changed.
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Debug, Clone)]
pub struct Motion(pub Character);

impl Motion {
    /// The speed across the ground, leaving out rising and falling.
    pub fn ground_speed(&self) -> f32 {
        self.velocity.reject_from_normalized(self.up).length()
    }
}

/// Where a player looks, added when it joins the simulation. Cameras show it on the same frame.
///
/// Platforms, teleporters and respawns turn it too.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(Component, Default, Debug)]
pub struct Aim(#[reflect(remote = ReflectedLook)] pub Look);

#[reflect_remote(Look)]
struct ReflectedLook {
    yaw: f32,
    pitch: f32,
}

impl Aim {
    fn of(character: &Character) -> Self {
        Self(Look {
            yaw: character.yaw,
            pitch: character.pitch,
        })
    }
}

/// What a player is asked to do: by its `Controls`, a script or the network.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug)]
pub struct Intent {
    /// Right and forward, each from −1 to 1.
    pub movement: Vec2,
    #[reflect(ignore)]
    held: Buttons,
    /// What has been down since the last tick.
    #[reflect(ignore)]
    unseen: Buttons,
}

impl Intent {
    /// Sets the buttons that are down. One that is up again before the next tick still reaches it.
    pub fn hold(&mut self, buttons: Buttons) {
        self.unseen |= buttons - self.held;
        self.held = buttons;
    }

    /// The buttons that the coming tick sees. A game reads its own buttons here, in `FixedUpdate`.
    pub fn buttons(&self) -> Buttons {
        self.held | self.unseen
    }

    pub(crate) fn take(&mut self, aim: Look, locked: bool) -> Input {
        let buttons = self.held | mem::take(&mut self.unseen);
        let neutral = Input {
            yaw: aim.yaw,
            pitch: aim.pitch,
            ..default()
        };
        if locked {
            return neutral;
        }
        Input {
            right: self.movement.x,
            forward: self.movement.y,
            buttons,
            ..neutral
        }
    }
}

/// While a player has this, ticks go on with neutral input, and devices do not turn its view.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
pub struct InputLock;
