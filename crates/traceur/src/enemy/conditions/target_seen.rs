//! Seeing the target.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// Its target is in sight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TargetSeen {}

impl Block for TargetSeen {
    const NAME: &str = "target_seen";
    type State = ();
}

impl Condition for TargetSeen {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.target().is_some_and(|target| target.seen)
    }
}
