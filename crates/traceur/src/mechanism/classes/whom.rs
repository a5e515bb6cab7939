//! Whom a volume or a plate notices.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Who;
use crate::mechanism::Turn;

/// Whom a volume or a plate notices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    /// Players.
    Players,
    /// Enemies.
    Enemies,
    /// Players and enemies.
    Characters,
    /// Loose props.
    Props,
    /// Characters and props.
    #[default]
    Anything,
}

impl Whom {
    /// Whether this one counts.
    pub fn includes(self, who: Who) -> bool {
        matches!(
            (self, who),
            (Self::Anything, _)
                | (Self::Players | Self::Characters, Who::Player(_))
                | (Self::Enemies | Self::Characters, Who::Enemy(_))
                | (Self::Props, Who::Thing(_))
        )
    }

    /// Whether any of them is in the thing's sensor.
    pub fn occupy(self, turn: &Turn) -> bool {
        turn.occupants().any(|who| self.includes(who))
    }
}
