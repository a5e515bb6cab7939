//! Spreads the search for paths over time.
//!
//! One search, outward from a goal, serves all who are going there, and goes only as far as the
//! furthest of them. So the further off an enemy is, the later it asks: the search then grows by a
//! little on each tick. It also follows a moving goal less closely, so that far searches are rare.

use serde::{Deserialize, Serialize};

use crate::navigation::Spot;

/// The place that an enemy asks the way to, which may be where its goal was a while ago.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Beacon {
    lit: Option<Spot>,
    /// The one after, and the tick on which the goal was there.
    next: Option<(Spot, u64)>,
}

impl Beacon {
    /// `lag` is how many ticks the search is given to reach the enemy. There is no place until then.
    pub fn follow(&mut self, goal: Spot, lag: u64, tick: u64) -> Option<Spot> {
        if lag <= 1 {
            (self.lit, self.next) = (Some(goal), None);
            return self.lit;
        }
        if let Some((spot, _)) = self.next.take_if(|(_, since)| tick >= *since + lag) {
            self.lit = Some(spot);
        }
        // Enemies note the goal on the same ticks as each other, and so share a search.
        let due = |lit| lit != goal && tick.is_multiple_of(lag.next_power_of_two());
        if self.next.is_none() && self.lit.is_none_or(due) {
            self.next = Some((goal, tick));
        }
        self.lit
    }
}
