//! Being found in cover.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// Its cover point no longer hides it from its target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Flanked {}

impl Block for Flanked {
    const NAME: &str = "flanked";
    type State = ();
}

impl Condition for Flanked {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.enemy().cover().is_some_and(|cover| cover.flanked)
    }
}
