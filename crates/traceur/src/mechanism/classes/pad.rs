//! Jump pads and wind tunnels.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_motion::tuning::Gravity;

use super::{FAST, Whom};
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Event, Mechanism, Mention, Turn};
use crate::{Name, Placing, Who};

/// A marker less than this far above the feet is a place to land, and not the top of an arc; in metres.
const LEAST_ARC: f32 = 1.0;

/// A volume that throws whoever comes into it, and pulses its signals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pad {
    /// The velocity that it gives, along its own axes. Motion across that direction is kept.
    #[schemars(inner(range(min = -FAST, max = FAST)), extend("unit" = "m/s"))]
    pub velocity: [f32; 3],
    /// In place of a velocity, the marker at which the feet reach the top of their arc. They land on
    /// one that is less than 1 m higher.
    #[schemars(extend("names" = "marker"))]
    pub to: Option<Name>,
    /// Makes it a wind tunnel, which replaces the whole velocity on every tick.
    pub steady: bool,
    /// Whom it throws.
    pub by: Whom,
}

impl Default for Pad {
    fn default() -> Self {
        Self {
            velocity: [0.0, 15.0, 0.0],
            to: None,
            steady: false,
            by: Whom::Anything,
        }
    }
}

impl Mechanism for Pad {
    const CLASS: &str = "pad";
    const BODY: Body = Body::volume([2.0, 0.1, 2.0], Some(Colour::YELLOW));
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        match cause {
            Cause::Entered(who) if self.by.includes(who) => {
                self.throw(who, turn);
                turn.emit(Event::Launched);
                turn.pulse();
            }
            Cause::Tick => {
                let blown = turn.occupants().filter(|&who| self.by.includes(who));
                for who in blown.collect::<Vec<_>>() {
                    self.throw(who, turn);
                }
            }
            _ => {}
        }
        if self.steady && self.by.occupy(turn) {
            turn.keep_ticking();
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        self.to.clone().map(Mention::Marker).into_iter().collect()
    }
}

impl Pad {
    fn throw(&self, who: Who, turn: &mut Turn) {
        let Some(placing) = turn.world.locate(who) else {
            return;
        };
        let given = turn.entity.pose.rotation * Vec3::from(self.velocity);
        let apex = self.to.as_ref().and_then(|name| turn.marker(name));
        let way = apex.map(|apex| apex.translation - placing.position);
        if let (Some(way), Who::Player(id)) = (way, who)
            && let Some(player) = turn.world.player_mut(id)
        {
            return player.character.throw(arc(way, player.tuning.gravity));
        }
        let velocity = match way {
            Some(way) => arc(way, Gravity::default()),
            None if self.steady => given,
            None => {
                given
                    + placing
                        .velocity
                        .reject_from_normalized(given.normalize_or(Vec3::Y))
            }
        };
        turn.world.put(
            who,
            Placing {
                velocity,
                ..placing
            },
        );
    }
}

/// The velocity whose arc reaches a point so far away.
fn arc(to: Vec3, gravity: Gravity) -> Vec3 {
    let [rising, falling] = [gravity.rising, gravity.falling].map(|gravity| gravity.max(1.0));
    // A quarter of the range is the height of a throw at 45°.
    let lob = LEAST_ARC + to.with_y(0.0).length() / 4.0;
    let top = if to.y < LEAST_ARC { lob } else { to.y };
    let [up, down] = [2.0 * top / rising, 2.0 * (top - to.y) / falling].map(f32::sqrt);
    (to / (up + down)).with_y(rising * up)
}
