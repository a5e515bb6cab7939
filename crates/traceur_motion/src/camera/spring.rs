//! A damped spring that trails the eye.

use std::f64::consts::LN_2;

use glam::Vec3;

use super::SpringSettings;

/// The spring's state. It holds no position, so it behaves the same anywhere in the world.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spring {
    /// From the eye to the spring's end.
    pub lag: Vec3,
    /// The velocity of the spring's end.
    pub velocity: Vec3,
}

impl Spring {
    /// The exact solution for an eye that moves at `eye_velocity` throughout `dt`.
    pub fn advance(&mut self, settings: &SpringSettings, eye_velocity: Vec3, dt: f32) {
        let decay = LN_2 / f64::from(settings.half_life);
        let stiffness = f64::from(settings.frequency * settings.frequency);
        let (even, odd) = free_motion(decay, stiffness, f64::from(dt));
        let (decay, stiffness) = (decay as f32, stiffness as f32);

        // Behind a steady eye the lag settles where the spring's pull equals the damper's drag.
        let settled = -2.0 * decay / stiffness * eye_velocity;
        let (gap, rate) = (self.lag - settled, self.velocity - eye_velocity);
        self.lag = settled + gap * even + (rate + gap * decay) * odd;
        self.velocity = eye_velocity + rate * even - (rate * decay + gap * stiffness) * odd;
    }
}

/// e^(−decay t) × (cos ωt, sin ωt ÷ ω) with ω² = stiffness − decay², which are hyperbolic when the
/// spring is too damped to bounce.
fn free_motion(decay: f64, stiffness: f64, time: f64) -> (f32, f32) {
    let squared = stiffness - decay * decay;
    // At critical damping both forms tend to the same limit, so a tiny ω stands in for zero.
    let omega = squared.abs().sqrt().max(1e-6);
    let (even, odd) = if squared > 0.0 {
        let (sine, cosine) = libm::sincos(omega * time);
        let envelope = libm::exp(-decay * time);
        (envelope * cosine, envelope * sine)
    } else {
        let slow = libm::exp((omega - decay) * time);
        let fast = libm::exp((-omega - decay) * time);
        ((slow + fast) / 2.0, (slow - fast) / 2.0)
    };
    (even as f32, (odd / omega) as f32)
}
