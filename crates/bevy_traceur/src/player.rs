//! The components of a player.

use std::{mem, sync::Arc};

use bevy::prelude::*;
use traceur::motion::{Buttons, Character, Input, Tuning, camera::Look};

/// A character in the [`Simulation`](crate::Simulation), for as long as the entity has this.
///
/// It starts with its feet at the entity's `Transform`, facing that way. From then on the
/// transform is the interpolated body's, and writing its translation teleports the player.
#[derive(Component, Clone, Debug)]
#[require(Transform, Intent)]
pub struct Player {
    /// How it moves. Replace it at any time.
    pub tuning: Arc<Tuning>,
}

impl Player {
    /// A player that moves by `tuning`.
    pub fn new(tuning: Tuning) -> Self {
        Self {
            tuning: Arc::new(tuning),
        }
    }
}

/// A player's state after the last tick, added when it joins the simulation.
///
/// Write to it to teleport, push or switch abilities. Only such edits mark it as changed.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
pub struct Motion(pub Character);

impl Motion {
    /// The speed across the ground, leaving out rising and falling.
    pub fn ground_speed(&self) -> f32 {
        self.velocity.reject_from_normalized(self.up).length()
    }
}

/// Where a player looks, added when it joins the simulation. Cameras show it on the same frame.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct Aim(pub Look);

/// What a player is asked to do: by its [`Controls`](crate::Controls), a script or the network.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Right and forward, each from −1 to 1.
    pub movement: Vec2,
    held: Buttons,
    /// What has been down since the last tick.
    unseen: Buttons,
}

impl Intent {
    /// Sets the buttons that are down. One that is up again before the next tick still reaches it.
    pub fn hold(&mut self, buttons: Buttons) {
        self.unseen |= buttons - self.held;
        self.held = buttons;
    }

    /// The buttons that the coming tick sees. A game reads its own buttons here, in `FixedUpdate`
    /// before [`TraceurSystems::Step`](crate::TraceurSystems::Step).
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
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct InputLock;
