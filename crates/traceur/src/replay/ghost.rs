//! The recorded path, which needs no level and no rules to show.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::Replay;
use crate::Player;

/// A path keeps this many parts of a metre or a radian.
const PARTS: f32 = 1000.0;

/// Faster than this, in m/s, is a teleport, which a ghost does not glide through.
const TELEPORT_SPEED: f32 = 200.0;

/// Where a recorded player was, to a millimetre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    /// The feet.
    pub position: Vec3,
    /// The view's heading in radians.
    pub yaw: f32,
    /// The capsule's height in metres, which is less while crouched.
    pub height: f32,
}

impl Footprint {
    pub(super) fn of(player: &Player) -> Self {
        let character = &player.character;
        let exact = Self {
            position: character.position,
            yaw: character.yaw,
            height: character.height(&player.tuning),
        };
        Self::from_parts(exact.to_parts())
    }

    pub(super) fn to_parts(self) -> [i32; 5] {
        let Vec3 { x, y, z } = self.position;
        [x, y, z, self.yaw, self.height].map(|value| (value * PARTS).round() as i32)
    }

    pub(super) fn from_parts(parts: [i32; 5]) -> Self {
        let [x, y, z, yaw, height] = parts.map(|parts| parts as f32 / PARTS);
        let position = Vec3::new(x, y, z);
        Self {
            position,
            yaw,
            height,
        }
    }
}

impl Replay {
    /// The player at the start, and after each tick.
    pub fn path(&self) -> &[Footprint] {
        &self.path
    }

    /// The player `seconds` into the run, between ticks. After the end it stays where it stopped.
    pub fn ghost(&self, seconds: f32) -> Footprint {
        let (ticks, last) = (seconds.max(0.0) * self.header.rate, self.path.len() - 1);
        let tick = (ticks as usize).min(last);
        let (from, to) = (self.path[tick], self.path[(tick + 1).min(last)]);
        let share = (ticks - tick as f32).min(1.0);
        if from.position.distance(to.position) * self.header.rate > TELEPORT_SPEED {
            return from;
        }
        let turn = (to.yaw - from.yaw + PI).rem_euclid(TAU) - PI;
        Footprint {
            position: from.position.lerp(to.position, share),
            yaw: from.yaw + turn * share,
            height: from.height + (to.height - from.height) * share,
        }
    }
}
