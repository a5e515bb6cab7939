//! Telling the level.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::enemy::{Action, Block, Turn};
use crate::mechanism::Signal;

/// Sends a pulse on the signal of this name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pulse(pub Name);

impl Block for Pulse {
    const NAME: &str = "pulse";
    type State = ();
}

impl Action for Pulse {
    fn perform(&self, (): &mut (), turn: &mut Turn) {
        turn.world.signal(&self.0, Signal::Pulse);
    }
}
