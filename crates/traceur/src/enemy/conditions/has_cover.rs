//! Having somewhere to hide.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// It has reserved a cover point, whether or not it is there yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HasCover {}

impl Block for HasCover {
    const NAME: &str = "has_cover";
    type State = ();
}

impl Condition for HasCover {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.enemy().cover().is_some()
    }
}
