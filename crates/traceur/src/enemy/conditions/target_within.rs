//! Being near the target.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// The gap to its target, in sight or not, is no more than this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TargetWithin(#[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))] pub f32);

impl Default for TargetWithin {
    fn default() -> Self {
        Self(5.0)
    }
}

impl Block for TargetWithin {
    const NAME: &str = "target_within";
    type State = ();
}

impl Condition for TargetWithin {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.target()
            .is_some_and(|target| turn.gap_to(target.capsule) <= self.0)
    }
}
