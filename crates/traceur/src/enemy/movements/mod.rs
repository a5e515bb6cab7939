//! The built-in [`Movement`](super::Movement)s.

mod ground_chase;
mod hover_chase;
mod patrol;
mod peek;
mod run_to_cover;
mod stationary;

use glam::Vec3;

pub use self::ground_chase::GroundChase;
pub use self::hover_chase::HoverChase;
pub use self::patrol::{Patrol, Round};
pub use self::peek::Peek;
pub use self::run_to_cover::{RunToCover, Search};
pub use self::stationary::Stationary;
use super::{Intent, Moment, Turn};
use crate::Registry;

/// One that has not gone this many metres in this many seconds is held up. It is further than one
/// who is stuck shuffles about.
const HEADWAY: (f32, f32) = (2.5, 3.0);

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .with_movement::<GroundChase>()
        .with_movement::<HoverChase>()
        .with_movement::<Stationary>()
        .with_movement::<Patrol>()
        .with_movement::<RunToCover>()
        .with_movement::<Peek>()
}

/// Goes to `lift` above the target's feet, until it sees the target across a gap of `distance`.
fn chase(turn: &Turn, speed: f32, distance: f32, lift: f32) -> Intent {
    let Some(target) = turn.target() else {
        return Intent::Stay;
    };
    if turn.target_within(distance).is_some() {
        return Intent::Arrived;
    }
    let touching = turn.definition().body.radius + target.capsule.radius;
    Intent::Go {
        to: target.feet() + Vec3::Y * lift,
        speed,
        // It brakes so as to stop a little inside the gap, and out of sight it goes all the way.
        within: touching + if target.seen { distance * 0.9 } else { 0.0 },
    }
}

/// Whether the enemy has stopped making headway, as at a door that has shut. `headway` is the last
/// place at which it was, and when that will have been too long ago.
fn is_held_up(headway: &mut Option<(Vec3, Moment)>, speed: f32, turn: &mut Turn) -> bool {
    let enough = HEADWAY.0.min(speed * HEADWAY.1 / 4.0);
    let position = turn.enemy().position();
    headway.take_if(|(place, _)| place.distance(position) > enough || !turn.has_spent(HEADWAY.1));
    let (_, deadline) = *headway.get_or_insert((position, turn.after(HEADWAY.1)));
    turn.has_come(deadline)
}
