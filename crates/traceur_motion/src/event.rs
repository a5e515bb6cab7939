//! What a character's step reports.

use glam::Vec3;
use serde::Serialize;
use traceur_collide::SolidId;

/// Something that happened to a character during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Jumped from the ground, within coyote time, off a ladder or out of water.
    Jumped,
    /// Jumped in mid-air.
    AirJumped,
    /// Jumped off a wall.
    WallJumped {
        /// The wall's normal.
        normal: Vec3,
    },
    /// Came down on the ground.
    Landed {
        /// The speed into the ground, in m/s.
        speed: f32,
    },
    /// Went up or down a step, which a camera should smooth.
    Stepped {
        /// The sudden part of the change in height, in metres; negative going down.
        height: f32,
    },
    /// Began a dash.
    Dashed,
    /// Began a slide.
    Slid {
        /// Whether it raised the speed.
        boosted: bool,
    },
    /// Began to climb onto a ledge.
    Mantled {
        /// The ledge's height above the feet, in metres.
        height: f32,
    },
    /// Began to glide.
    Glided,
    /// Crouched.
    Crouched,
    /// Stood up.
    Stood,
    /// Was put somewhere else between ticks, so nothing should be interpolated from before.
    Teleported,
    /// Is being pressed against one solid by another, which should stop, turn back or kill it.
    Crushed {
        /// The solid that is moving.
        by: SolidId,
    },
    /// Changed mode.
    ModeChanged {
        /// The [name](crate::Mode::name) of the mode that ended.
        from: &'static str,
        /// The name of the mode that began.
        to: &'static str,
    },
    /// Sent by a game's own move.
    Custom {
        /// Whatever the move calls it.
        name: &'static str,
    },
}
