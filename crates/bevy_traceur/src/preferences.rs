//! A person's own taste in cameras, which is no part of a tuning.

use bevy::prelude::*;
use traceur::motion::camera::Settings;

/// The narrowest and the widest lens, in degrees, that a preference may lead to.
const LENSES: (f32, f32) = (20.0, 110.0);

/// Changes the `camera` settings of whatever tuning its [`Player`](crate::Player) has. The simulation
/// never sees it, so replays and best times hold. The default changes nothing.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
pub struct Preferences {
    /// Scales the turn for a movement of the mouse.
    pub mouse: f32,
    /// Scales the rate of turn with a stick.
    pub stick: f32,
    /// Swaps looking up and looking down.
    pub invert: bool,
    /// Degrees to add to the field of view.
    pub field_of_view: f32,
    /// Scales the shift and the nod of jumps and landings.
    pub spring: f32,
    /// Scales the tilt from acceleration.
    pub lean: f32,
    /// Scales the roll away from a wall.
    pub wall_roll: f32,
    /// Scales how far speed widens the view.
    pub widen: f32,
    /// Scales how far a dash, a slide or a wall-run widens it.
    pub kick: f32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            mouse: 1.0,
            stick: 1.0,
            invert: false,
            field_of_view: 0.0,
            spring: 1.0,
            lean: 1.0,
            wall_roll: 1.0,
            widen: 1.0,
            kick: 1.0,
        }
    }
}

impl Preferences {
    /// A tuning's camera settings, as this person would have them.
    pub fn over(&self, mut camera: Settings) -> Settings {
        camera.look.mouse *= self.mouse;
        camera.look.stick *= self.stick;
        camera.look.invert ^= self.invert;
        camera.spring.offset *= self.spring;
        camera.spring.pitch *= self.spring;
        camera.lean.walking *= self.lean;
        camera.lean.sliding *= self.lean;
        camera.lean.limit *= self.lean;
        camera.lean.wall_roll *= self.wall_roll;
        let lens = &mut camera.field_of_view;
        lens.vertical = (lens.vertical + self.field_of_view).clamp(LENSES.0, LENSES.1);
        lens.widen *= self.widen;
        lens.kick *= self.kick;
        camera
    }
}
