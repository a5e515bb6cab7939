//! Being there.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// It has got to where its movement is taking it. It has not while its path is still unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Arrived {}

impl Block for Arrived {
    const NAME: &str = "arrived";
    type State = ();
}

impl Condition for Arrived {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.enemy().has_arrived()
    }
}
