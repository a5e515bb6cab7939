//! Stepping out of cover for a shot.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::run_to_cover::ARRIVAL;
use crate::enemy::{Block, Intent, Movement, Turn};

/// Steps from its cover point to the nearest place beside it from which its target is in sight, and
/// keeps the point. Behind a low wall, or with no cover, it stays where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Peek {
    /// Its top speed.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
}

impl Default for Peek {
    fn default() -> Self {
        Self { speed: 4.0 }
    }
}

impl Block for Peek {
    const NAME: &str = "peek";
    type State = ();
}

impl Movement for Peek {
    fn intend(&self, (): &mut (), turn: &mut Turn) -> Intent {
        if turn.is_glancing() && turn.target().is_some_and(|target| !target.seen) {
            turn.find_vantage();
        }
        let vantage = turn.enemy().cover().and_then(|cover| cover.vantage);
        vantage.map_or(Intent::Stay, |to| Intent::Go {
            to,
            speed: self.speed,
            within: ARRIVAL,
        })
    }
}
