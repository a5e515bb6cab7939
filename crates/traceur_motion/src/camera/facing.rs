//! Which way the drawn body turns.

use glam::Vec3;

use super::{ease::left_after, look::wrap, sample::Sample};

/// Below this speed, in m/s, a body keeps its facing and does not spin with every nudge.
const TURNING_SPEED: f32 = 0.5;
/// How long, in seconds, a body faces away from a wall that it jumped off.
const PUSH_OFF_TIME: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Facing {
    pub yaw: f32,
    wanted: f32,
    /// The normal of the wall last jumped off, and for how much longer it decides.
    push_off: (Vec3, f32),
}

impl Facing {
    pub fn new(yaw: f32) -> Self {
        Self {
            yaw,
            wanted: yaw,
            push_off: (Vec3::ZERO, 0.0),
        }
    }

    pub fn push_off(&mut self, normal: Vec3) {
        self.push_off = (normal, PUSH_OFF_TIME);
    }

    pub fn advance(&mut self, half_life: f32, sample: &Sample, dt: f32) {
        let heading = match (sample.wall, self.push_off) {
            (Some(wall), _) => sample.velocity.reject_from_normalized(wall),
            (None, (normal, left)) if left > 0.0 => normal,
            (None, _) => sample.velocity,
        };
        let heading = sample.frame.transpose() * heading;
        if sample.climbing {
            self.wanted = sample.yaw;
        } else if heading.with_y(0.0).length() > TURNING_SPEED {
            self.wanted = libm::atan2f(-heading.x, -heading.z);
        }
        self.push_off.1 -= dt;
        self.yaw = self.wanted + wrap(self.yaw - self.wanted) * left_after(half_life, dt);
    }
}
