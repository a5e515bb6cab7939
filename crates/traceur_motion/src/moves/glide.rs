//! Gliding.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Abilities, Buttons, Step};

/// Falling slowly while a button is held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Glide {
    /// The fastest fall while gliding.
    #[schemars(range(min = 0.05, max = 100.0), extend("unit" = "m/s"))]
    pub fall_speed: f32,
    /// Whether holding jump glides, as well as the glide button.
    pub on_jump: bool,
}

impl Default for Glide {
    fn default() -> Self {
        Self {
            fall_speed: 2.5,
            on_jump: false,
        }
    }
}

/// The limit on falling, if a glide is asked for. It is only a limit, so nothing ever hovers.
pub(crate) fn fall_speed(step: &Step) -> Option<f32> {
    let glide = step.ability(&step.tuning.glide, Abilities::GLIDE)?;
    (step.holds(Buttons::GLIDE) || glide.on_jump && step.holds(Buttons::JUMP))
        .then_some(glide.fall_speed)
}
