//! Recovering.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Action, Block, Turn};

/// Gives back this share of its whole health.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Heal(#[schemars(range(min = 0.0, max = 1.0))] pub f32);

impl Default for Heal {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Block for Heal {
    const NAME: &str = "heal";
    type State = ();
}

impl Action for Heal {
    fn perform(&self, (): &mut (), turn: &mut Turn) {
        let health = &mut turn.enemy_mut().health;
        health.current = (health.current + self.0 * health.max).min(health.max);
    }
}
