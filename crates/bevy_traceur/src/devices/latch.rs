//! From the buttons that are down to those that the simulation is given.

use bevy::prelude::*;
use traceur::motion::{Buttons, Tuning};

#[derive(Component, Default)]
pub(super) struct Latch {
    down: Buttons,
    /// Toggles that are on.
    on: Buttons,
    /// What went down on the last frame of a pause, and is still down. That press ended the pause.
    spent: Buttons,
}

impl Latch {
    /// Follows the buttons through a frame in which the game is paused.
    pub fn wait(&mut self, down: Buttons) {
        (self.spent, self.down) = (down - self.down, down);
    }

    /// The buttons to hold, when a press of any of `toggles` turns it on or off.
    pub fn pass(&mut self, down: Buttons, toggles: Buttons, tuning: &Tuning) -> Buttons {
        // A move that toggles by its tuning needs each press as it comes.
        let mut toggles = toggles;
        if tuning.sprint.as_ref().is_some_and(|sprint| sprint.toggle) {
            toggles -= Buttons::SPRINT;
        }
        if tuning.crouch.as_ref().is_some_and(|crouch| crouch.toggle) {
            toggles -= Buttons::CROUCH;
        }
        self.on = (self.on ^ (down - self.down)) & toggles;
        (self.spent, self.down) = (self.spent & down, down);
        (down - self.spent - toggles) | self.on
    }

    pub fn switch_off(&mut self) {
        self.on = Buttons::NONE;
    }
}
