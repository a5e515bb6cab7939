//! Chasing on foot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Footing, Intent, Movement, Turn};

/// Walks to its target by the navmesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GroundChase {
    /// Its top speed.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// The gap at which it stops, if it can see its target from there.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub distance: f32,
}

impl Default for GroundChase {
    fn default() -> Self {
        Self {
            speed: 5.0,
            distance: 0.5,
        }
    }
}

impl Block for GroundChase {
    const NAME: &str = "ground_chase";
    type State = ();
}

impl Movement for GroundChase {
    const FOOTING: Footing = Footing::Ground;

    fn intend(&self, (): &mut (), turn: &mut Turn) -> Intent {
        super::chase(turn, self.speed, self.distance, 0.0)
    }
}
