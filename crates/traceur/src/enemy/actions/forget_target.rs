//! Calming down.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Action, Block, Turn};

/// Forgets its target, until it next notices one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ForgetTarget {}

impl Block for ForgetTarget {
    const NAME: &str = "forget_target";
    type State = ();
}

impl Action for ForgetTarget {
    fn perform(&self, (): &mut (), turn: &mut Turn) {
        turn.world.calm(turn.id());
    }
}
