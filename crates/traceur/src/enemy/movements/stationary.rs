//! Staying put.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Footing, Intent, Movement, Turn};

/// Stays where it is. An enemy that does nothing else cannot be pushed or knocked back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Stationary {}

impl Block for Stationary {
    const NAME: &str = "stationary";
    type State = ();
}

impl Movement for Stationary {
    const FOOTING: Footing = Footing::Still;

    fn intend(&self, (): &mut (), _: &mut Turn) -> Intent {
        Intent::Stay
    }
}
