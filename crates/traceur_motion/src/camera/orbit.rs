//! The third-person camera's boom.

use std::f32::consts::LN_2;

use glam::{Mat3, Vec3};

use super::{OrbitSettings, ease::left_after};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orbit {
    /// From the eye to the damped point that the camera circles.
    lag: Vec3,
    /// The share of the boom that walls have taken.
    pulled_in: f32,
}

impl Orbit {
    /// Exact for an eye that moves at `eye_velocity` throughout `dt`, so uneven frames do not shake.
    pub fn advance(&mut self, settings: &OrbitSettings, eye_velocity: Vec3, dt: f32) {
        let settled = -eye_velocity * settings.follow_half_life / LN_2;
        self.lag = settled.lerp(self.lag, left_after(settings.follow_half_life, dt));
        self.pulled_in *= left_after(settings.recover_half_life, dt);
    }

    /// From the eye to where the camera would be with nothing in the way.
    pub fn boom(&self, settings: &OrbitSettings, up: Vec3, view: Mat3) -> Vec3 {
        // Any more lag, and a fast body would run out of the picture or through the camera.
        let lag = self.lag.clamp_length_max(settings.distance / 2.0);
        lag + up * settings.framing + view * Vec3::new(settings.shoulder, 0.0, settings.distance)
    }

    /// The share of the boom to use when `clear` of it is free.
    pub fn reach(&mut self, clear: f32) -> f32 {
        self.pulled_in = self.pulled_in.max(1.0 - clear);
        1.0 - self.pulled_in
    }
}
