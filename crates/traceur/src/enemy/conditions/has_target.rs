//! Being after somebody.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// It has a target, in sight or not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HasTarget {}

impl Block for HasTarget {
    const NAME: &str = "has_target";
    type State = ();
}

impl Condition for HasTarget {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.target().is_some()
    }
}
