//! Jumping off walls.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wall::{self, Search};
use super::{control, jump};
use crate::maths::flat;
use crate::{Abilities, Event, Step};

/// Jumping off a wall that is being run along, or is just beside the character.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WallJump {
    /// The upward speed that it gives.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub up: f32,
    /// The speed that it gives away from the wall. The speed along the wall is kept.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub out: f32,
    /// Whether it gives back air jumps and air dashes.
    pub refills: bool,
}

impl Default for WallJump {
    fn default() -> Self {
        Self {
            up: 7.5,
            out: 6.0,
            refills: true,
        }
    }
}

/// Returns whether there was a wall to jump off.
pub(crate) fn begin(step: &mut Step) -> bool {
    let Some(settings) = step.ability(&step.tuning.wall_jump, Abilities::WALL_JUMP) else {
        return false;
    };
    let memory = step.character.wall;
    let normal = step
        .character
        .wall()
        .or((memory.grace > 0.0).then_some(memory.last))
        .or_else(|| {
            // Without a run, each wall is good for one jump, so that it cannot be climbed.
            let is_new = |normal| !wall::is_same(normal, memory.jumped_from);
            Some(Search::of(step).nearest(step, is_new)?.normal)
        });
    let Some(normal) = normal else { return false };

    wall::rest(step, normal);
    step.character.wall.grace = 0.0;
    step.character.wall.jumped_from = normal;
    if settings.refills {
        step.character.jump.air_jumps = 0;
        step.character.dashes.in_air = 0;
    }
    let outward = flat(normal, step.motor.up).normalize_or_zero();
    let (velocity, rising) = (control::with_momentum(step), step.rising());
    step.character.velocity = flat(velocity, outward);
    step.character
        .push(outward * settings.out.max(velocity.dot(outward)));
    jump::take_off(step, settings.up.max(rising), Event::WallJumped { normal });
    true
}
