//! The lens widens with speed, and kicks.

use super::{FieldOfViewSettings, ease::left_after};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FieldOfView {
    /// How much of a kick is left, from 1 to 0.
    kick: f32,
    /// Degrees over the resting angle.
    extra: f32,
}

impl FieldOfView {
    /// Starts a kick. Kicks do not stack, so the lens has a widest angle.
    pub fn kick(&mut self) {
        self.kick = 1.0;
    }

    pub fn advance(&mut self, settings: &FieldOfViewSettings, speed: f32, dt: f32) {
        let pace = ((speed - settings.widen_from) / settings.widen_over).clamp(0.0, 1.0);
        let wanted = pace * settings.widen + self.kick * settings.kick;
        self.extra = wanted + (self.extra - wanted) * left_after(settings.half_life, dt);
        self.kick *= left_after(settings.kick_half_life, dt);
    }

    /// The vertical angle in radians.
    pub fn angle(&self, settings: &FieldOfViewSettings) -> f32 {
        (settings.vertical + self.extra).to_radians()
    }
}
