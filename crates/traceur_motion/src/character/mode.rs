//! The one thing that a character is doing.

use serde::{Deserialize, Serialize};

use crate::moves::air::Airborne;
use crate::moves::dash::Dashing;
use crate::moves::mantle::Mantling;
use crate::moves::wall_run::WallRunning;

/// What a character is doing, with that move's own timers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    /// Standing, walking or running.
    Grounded,
    /// Jumping, falling, gliding or surfing.
    Airborne(Airborne),
    /// Sliding along the ground.
    Sliding,
    /// Running along a wall.
    WallRunning(WallRunning),
    /// Climbing onto a ledge.
    Mantling(Mantling),
    /// Dashing.
    Dashing(Dashing),
    /// Swimming.
    Swimming,
    /// On a ladder.
    Climbing,
    /// In a game's own [`Move`](crate::Move), by its place in the registry.
    Custom(usize),
}

impl Mode {
    /// In the air, with no coyote time.
    pub const FALLING: Self = Self::Airborne(Airborne::FALLING);

    /// The mode's name in traces and events.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Grounded => "grounded",
            Self::Airborne(_) => "airborne",
            Self::Sliding => "sliding",
            Self::WallRunning(_) => "wall_running",
            Self::Mantling(_) => "mantling",
            Self::Dashing(_) => "dashing",
            Self::Swimming => "swimming",
            Self::Climbing => "climbing",
            Self::Custom(_) => "custom",
        }
    }

    /// Whether it is grounded or sliding.
    pub fn is_on_ground(&self) -> bool {
        matches!(self, Self::Grounded | Self::Sliding)
    }

    /// Whether it is on the ground, in the air or on a wall, from where any move may begin.
    pub fn is_free(&self) -> bool {
        self.is_on_ground() || matches!(self, Self::Airborne(_) | Self::WallRunning(_))
    }
}
