//! Where a player is looking.

use std::f32::consts::{PI, TAU};

use glam::{Mat3, Vec2, Vec3};

use super::{LookSettings, shot::turn};

/// Short of straight up and down, where yaw would lose its meaning.
const PITCH_LIMIT: f32 = 89.0_f32.to_radians();

/// A view direction in radians, relative to the character's up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// 0 faces −Z, and positive turns left.
    pub yaw: f32,
    /// Positive looks up.
    pub pitch: f32,
}

impl Look {
    /// Turns by mouse counts, right and forward. They are a distance, so frame time plays no part.
    pub fn turn_by_mouse(&mut self, settings: &LookSettings, counts: Vec2) {
        self.turn_by(settings, counts * settings.mouse);
    }

    /// Turns by a stick's tilt, right and forward, held for `dt`.
    pub fn turn_by_stick(&mut self, settings: &LookSettings, tilt: Vec2, dt: f32) {
        self.turn_by(settings, tilt * settings.stick * dt);
    }

    fn turn_by(&mut self, settings: &LookSettings, degrees: Vec2) {
        let rise = if settings.invert {
            -degrees.y
        } else {
            degrees.y
        };
        self.yaw = wrap(self.yaw - degrees.x.to_radians());
        self.pitch += rise.to_radians();
        *self = self.nodded(0.0);
    }

    /// The same look with more pitch, within the limit.
    pub(super) fn nodded(self, radians: f32) -> Self {
        let pitch = (self.pitch + radians).clamp(-PITCH_LIMIT, PITCH_LIMIT);
        Self { pitch, ..self }
    }

    /// Turns −Z to this direction, with +Y up.
    pub(super) fn rotation(self) -> Mat3 {
        turn(Vec3::Y * self.yaw) * turn(Vec3::X * self.pitch)
    }
}

/// The same angle within half a turn of zero, where an `f32` keeps its precision.
pub(super) fn wrap(angle: f32) -> f32 {
    if angle.abs() <= PI {
        angle
    } else {
        libm::remainderf(angle, TAU)
    }
}
