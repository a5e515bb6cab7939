//! Being out of rounds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Condition, Turn};

/// It has fired its last volley, and has not yet reloaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MagazineEmpty {}

impl Block for MagazineEmpty {
    const NAME: &str = "magazine_empty";
    type State = ();
}

impl Condition for MagazineEmpty {
    fn holds(&self, (): &mut (), turn: &mut Turn) -> bool {
        turn.is_reloading()
    }
}
