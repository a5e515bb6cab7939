//! Hearing from the level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::enemy::{Block, Condition, Turn};

/// The signal of this name is held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SignalHeld(pub Name);

impl Block for SignalHeld {
    const NAME: &str = "signal_held";
    type State = ();
}

impl Condition for SignalHeld {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.world.is_held(&self.0)
    }
}
