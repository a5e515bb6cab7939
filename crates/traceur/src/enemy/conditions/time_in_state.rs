//! Waiting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// It has been in its state for this long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TimeInState(#[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))] pub f32);

impl Default for TimeInState {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Block for TimeInState {
    const NAME: &str = "time_in_state";
    type State = ();
}

impl Condition for TimeInState {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.has_spent(self.0)
    }
}
