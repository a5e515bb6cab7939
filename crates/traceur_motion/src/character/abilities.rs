//! Switching abilities on and off during play.

use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// A set of abilities. A character has those that are in its set and also in its tuning.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct Abilities: u32 {
        /// Jumping from the ground.
        const JUMP = 1;
        /// Jumping in mid-air.
        const AIR_JUMP = 1 << 1;
        /// Sprinting.
        const SPRINT = 1 << 2;
        /// Crouching.
        const CROUCH = 1 << 3;
        /// Sliding, which needs crouching too.
        const SLIDE = 1 << 4;
        /// Running along walls.
        const WALL_RUN = 1 << 5;
        /// Jumping off walls.
        const WALL_JUMP = 1 << 6;
        /// Climbing onto ledges.
        const MANTLE = 1 << 7;
        /// Dashing.
        const DASH = 1 << 8;
        /// Gliding.
        const GLIDE = 1 << 9;
        /// Swimming.
        const SWIM = 1 << 10;
        /// Climbing ladders.
        const CLIMB = 1 << 11;
        /// Riding steep ramps.
        const SURF = 1 << 12;
        // A game's own moves.
        const _ = !0;
    }
}

impl Abilities {
    /// The built-in abilities, by the names that files give them.
    pub const NAMED: [(&str, Self); 13] = [
        ("jump", Self::JUMP),
        ("air_jump", Self::AIR_JUMP),
        ("sprint", Self::SPRINT),
        ("crouch", Self::CROUCH),
        ("slide", Self::SLIDE),
        ("wall_run", Self::WALL_RUN),
        ("wall_jump", Self::WALL_JUMP),
        ("mantle", Self::MANTLE),
        ("dash", Self::DASH),
        ("glide", Self::GLIDE),
        ("swim", Self::SWIM),
        ("climb", Self::CLIMB),
        ("surf", Self::SURF),
    ];

    pub(crate) const fn custom(index: u32) -> Self {
        Self::from_bits_retain(crate::Buttons::custom(index).bits())
    }
}
