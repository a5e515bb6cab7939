//! The third-person camera's boom.

use std::f32::consts::LN_2;

use glam::{Mat3, Vec3};
use traceur_collide::Capsule;

use super::{OrbitSettings, ease::left_after};
use crate::Query;

/// How far the boom's end may bend away from a wall, as a share of its length. Any more would take
/// the body far from the middle of the picture.
const BEND_SHARE: f32 = 0.35;
/// The time, in seconds, for the boom to bend halfway.
const BEND_HALF_LIFE: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orbit {
    /// From the eye to the damped point that the camera circles.
    lag: Vec3,
    /// How far the boom's end is moved to clear a wall, and how far it should be.
    bend: Vec3,
    wanted_bend: Vec3,
    /// The share of the boom that walls have taken.
    pulled_in: f32,
}

impl Orbit {
    /// Exact for an eye that moves at `eye_velocity` throughout `dt`, so uneven frames do not shake.
    pub fn advance(&mut self, settings: &OrbitSettings, eye_velocity: Vec3, dt: f32) {
        let settled = -eye_velocity * settings.follow_half_life / LN_2;
        self.lag = settled.lerp(self.lag, left_after(settings.follow_half_life, dt));
        self.bend = self
            .wanted_bend
            .lerp(self.bend, left_after(BEND_HALF_LIFE, dt));
        self.pulled_in *= left_after(settings.recover_half_life, dt);
    }

    /// From the eye to where the camera would be with nothing in the way.
    pub fn boom(&self, settings: &OrbitSettings, up: Vec3, view: Mat3) -> Vec3 {
        // Any more lag, and a fast body would run out of the picture or through the camera.
        let lag = self.lag.clamp_length_max(settings.distance / 2.0);
        lag + up * settings.framing + view * Vec3::new(settings.shoulder, 0.0, settings.distance)
    }

    /// As much of `boom` as the `camera` sphere can travel. The boom first bends away from what
    /// the wider `feeler` meets, or running beside a wall would pull the camera into the head.
    pub fn fit(&mut self, boom: Vec3, camera: Capsule, feeler: Capsule, query: &dyn Query) -> Vec3 {
        self.wanted_bend = query.sweep(feeler, boom).map_or(Vec3::ZERO, |hit| {
            let buried = -boom.dot(hit.normal) * (1.0 - hit.fraction);
            hit.normal * buried.min(boom.length() * BEND_SHARE)
        });
        let boom = boom + self.bend;
        if let Some(hit) = query.sweep(camera, boom) {
            self.pulled_in = self.pulled_in.max(1.0 - hit.fraction);
        }
        boom * (1.0 - self.pulled_in)
    }
}
