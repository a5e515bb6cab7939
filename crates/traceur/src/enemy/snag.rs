//! Getting unstuck.
//!
//! The navmesh knows nothing of props, players, moving solids or other enemies. So one that makes no
//! headway goes some other way for a moment.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::Hit;

use super::drive::Stride;
use super::route::Route;

/// Headway is as far as an enemy wishes to go in this many seconds.
const HEADWAY: f32 = 0.06;
/// How long it leans on a solid before going along it, and how long it goes; in seconds.
const ALONG_SOLID: (f32, f32) = (0.25, 0.4);
/// How long it waits in a jam, at the least, before stepping back and aside, and for how long.
const OUT_OF_JAM: (f32, f32) = (0.6, 0.2);
/// The same behind those who have arrived, where there is less hurry.
const ROUND_PRESS: (f32, f32) = (1.5, 0.3);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Snag {
    /// Where it last made headway, and how many seconds ago.
    anchor: Vec3,
    stalled: f32,
    /// Where its last detour began, its direction, and the seconds left of it.
    began: Vec3,
    detour: Vec3,
    left: f32,
    tries: u8,
}

impl Snag {
    pub fn divert(&self, wish: Vec3) -> Vec3 {
        if self.left > 0.0 {
            self.detour * wish.length()
        } else {
            wish
        }
    }

    /// Takes note of a move that ended at `feet`.
    pub fn watch(&mut self, feet: Vec3, route: &Route, wall: Option<Hit>, stride: &Stride) {
        let wish = route.wish;
        if self.left > 0.0
            || feet.distance_squared(self.anchor) >= (wish * HEADWAY).length_squared()
        {
            (self.anchor, self.stalled, self.left) = (feet, 0.0, (self.left - stride.dt).max(0.0));
            return;
        }
        self.stalled += stride.dt;
        // Those in one jam wait different times and go different ways, so that it cannot form again.
        let whim = stride.seat.wrapping_add(self.tries.into());
        let waited = self.stalled / (1.0 + (whim % 4) as f32 / 2.0);
        let aside =
            |parity: u32| wish.cross(Vec3::Y) * if parity.is_multiple_of(2) { 1.0 } else { -1.0 };
        let queuing = stride.jostle.place_in_queue.is_some();
        let (direction, seconds) = match wall {
            Some(wall) if self.stalled >= ALONG_SOLID.0 => {
                let along = wall.normal.cross(Vec3::Y).normalize_or(Vec3::X);
                // It keeps to the side that it took before, so that it gets round something wide.
                let leaning = wish.normalize_or_zero() + self.detour;
                let side = if along.dot(leaning) < 0.0 {
                    -along
                } else {
                    along
                };
                (
                    if stride.hovers { side + Vec3::Y } else { side },
                    ALONG_SOLID.1,
                )
            }
            _ if !route.is_under_way() => return,
            // Those at the back of a press work their way round it, half of them each way.
            _ if queuing && waited >= ROUND_PRESS.0 => (aside(stride.seat), ROUND_PRESS.1),
            _ if !queuing && waited >= OUT_OF_JAM.0 => (aside(whim) - wish / 2.0, OUT_OF_JAM.1),
            _ => return,
        };
        // A side that leads nowhere is given up for the other.
        let fruitless =
            wall.is_some() && feet.distance_squared(self.began) < (wish * HEADWAY).length_squared();
        let turned = Vec3::new(-direction.x, direction.y, -direction.z);
        self.detour = if fruitless { turned } else { direction }.normalize_or_zero();
        (self.began, self.left, self.tries) = (feet, seconds, self.tries.wrapping_add(1));
    }
}
