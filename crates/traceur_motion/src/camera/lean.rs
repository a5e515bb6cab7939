//! The view's tilt back from acceleration and away from a wall.

use glam::Vec3;

use super::{
    LeanSettings,
    ease::{half_life_of, left_after},
    sample::Sample,
};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lean {
    /// Planar and smoothed.
    acceleration: Vec3,
    /// From 0 for walking to 1 for sliding.
    sliding: f32,
    /// Eases to the normal of the wall being run, and to zero off it.
    wall: Vec3,
}

impl Lean {
    pub fn advance(&mut self, settings: &LeanSettings, sample: &Sample, dt: f32) {
        let planar = sample.acceleration.reject_from_normalized(sample.up());
        let growing = planar.length_squared() > self.acceleration.length_squared();
        let time = if growing {
            settings.attack
        } else {
            settings.decay
        };
        self.acceleration = planar.lerp(self.acceleration, left_after(half_life_of(time), dt));

        let sliding = f32::from(sample.sliding);
        self.sliding = sliding + (self.sliding - sliding) * libm::expf(-settings.response * dt);

        let wall = sample.wall.unwrap_or_default();
        self.wall = wall.lerp(self.wall, left_after(settings.wall_half_life, dt));
    }

    /// The tilt, as an axis scaled by radians, of a view that faces `forward`.
    pub fn tilt(&self, settings: &LeanSettings, up: Vec3, forward: Vec3) -> Vec3 {
        let strength = settings.walking + (settings.sliding - settings.walking) * self.sliding;
        let back = (self.acceleration.cross(up) * strength).clamp_length_max(settings.limit);
        // Only the roll is kept, so that a wall never moves the aim.
        let away = up.cross(self.wall).project_onto_normalized(forward) * settings.wall_roll;
        (back + away) * 1.0_f32.to_radians()
    }
}
