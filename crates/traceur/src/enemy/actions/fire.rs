//! One volley.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::combat::Projectile;
use crate::enemy::{Action, Block, Turn};

/// Fires one volley of the pattern of this name, with no wind-up and no token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fire(#[schemars(extend("names" = "pattern"))] pub Name);

impl Default for Fire {
    fn default() -> Self {
        Self("radial".into())
    }
}

impl Block for Fire {
    const NAME: &str = "fire";
    type State = u32;
}

impl Action for Fire {
    fn perform(&self, volleys: &mut u32, turn: &mut Turn) {
        turn.fire(&self.0, *volleys, &Projectile::default());
        *volleys = volleys.wrapping_add(1);
    }
}
