//! Running for cover.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Intent, Moment, Movement, Turn};

/// How near to its point counts as being there, in metres.
pub(super) const ARRIVAL: f32 = 0.1;

/// How long it waits to look again after finding no point, in seconds.
const RETRY: f32 = 1.0;

/// Reserves a point that hides it from its target and runs there, and on to another if it is
/// flanked. While there is no point it stands, and has not arrived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RunToCover {
    /// Its top speed.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How far off it looks for a point.
    #[schemars(range(min = 1.0, max = 200.0), extend("unit" = "m"))]
    pub reach: f32,
}

impl Default for RunToCover {
    fn default() -> Self {
        Self {
            speed: 6.0,
            reach: 20.0,
        }
    }
}

/// How an enemy's search for cover is going.
#[derive(Default, Serialize, Deserialize)]
pub struct Search {
    retry: Moment,
    headway: Option<(Vec3, Moment)>,
}

impl Block for RunToCover {
    const NAME: &str = "run_to_cover";
    type State = Search;
}

impl Movement for RunToCover {
    fn intend(&self, search: &mut Search, turn: &mut Turn) -> Intent {
        search.headway.take_if(|_| turn.enemy().has_arrived());
        let cut_off = super::is_held_up(&mut search.headway, self.speed, turn);
        let mut cover = turn
            .enemy()
            .cover()
            .filter(|cover| !cover.flanked && !cut_off);
        let may_look = turn.target().is_some() && turn.is_glancing() && turn.has_come(search.retry);
        if cover.is_none() && may_look {
            cover = turn.take_cover(self.reach);
            *search = Search {
                retry: turn.after(if cover.is_some() { 0.0 } else { RETRY }),
                headway: None,
            };
        }
        cover.map_or(Intent::Stay, |cover| Intent::Go {
            to: cover.point,
            speed: self.speed,
            within: ARRIVAL,
        })
    }
}
