//! Being wounded.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// It has less than this share of its health left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HealthBelow(#[schemars(range(min = 0.0, max = 1.0))] pub f32);

impl Default for HealthBelow {
    fn default() -> Self {
        Self(0.5)
    }
}

impl Block for HealthBelow {
    const NAME: &str = "health_below";
    type State = ();
}

impl Condition for HealthBelow {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.enemy().health.share() < self.0
    }
}
