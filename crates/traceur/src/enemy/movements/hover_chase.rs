//! Chasing through the air.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Footing, Intent, Movement, Turn};

/// Flies to its target: straight if the way is clear, and otherwise over the navmesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HoverChase {
    /// Its top speed.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// The gap at which it stops, if it can see its target from there.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub distance: f32,
    /// How high it holds its middle above its target's feet.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m"))]
    pub height: f32,
}

impl Default for HoverChase {
    fn default() -> Self {
        Self {
            speed: 6.0,
            distance: 0.5,
            height: 1.2,
        }
    }
}

impl Block for HoverChase {
    const NAME: &str = "hover_chase";
    type State = ();
}

impl Movement for HoverChase {
    const FOOTING: Footing = Footing::Air;

    fn intend(&self, (): &mut (), turn: &mut Turn) -> Intent {
        let lift = self.height - turn.definition().body.height / 2.0;
        super::chase(turn, self.speed, self.distance, lift.max(0.0))
    }
}
