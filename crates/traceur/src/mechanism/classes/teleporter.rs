//! Teleporters.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Pose};

use super::{FAST, Whom};
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Event, Mechanism, Mention, Turn};
use crate::{Name, Placing, Thing};

/// The radius and height within which an arrival may be touching a teleporter, in metres.
const ARRIVAL: [f32; 2] = [0.6, 2.0];

/// A volume that sends whoever comes into it somewhere else, and pulses its signals. One who
/// arrives in a teleporter must leave it before it works on them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Teleporter {
    /// The marker, or other teleporter, whose place and heading they are given.
    #[schemars(extend("names" = "marker"))]
    pub to: Option<Name>,
    /// Their speed along that heading. Left out, their velocity is kept and turns with them.
    #[schemars(range(min = 0, max = FAST), extend("unit" = "m/s"))]
    pub speed: Option<f32>,
    /// Whom it sends.
    pub by: Whom,
}

impl Mechanism for Teleporter {
    const CLASS: &str = "teleporter";
    const BODY: Body = Body::volume([2.0, 3.0, 0.4], Some(Colour::BLUE));
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        let Cause::Entered(who) = cause else {
            return;
        };
        let exit = self.to.as_ref().and_then(|name| turn.marker(name));
        let (Some(exit), Some(before), true) =
            (exit, turn.world.locate(who), self.by.includes(who))
        else {
            return;
        };
        let (position, yaw) = (exit.translation, exit.yaw());
        let (velocity, angle) = match self.speed {
            Some(speed) => (Vec3::NEG_Z * speed, yaw),
            None => (before.velocity, yaw - before.yaw),
        };
        let velocity = Pose::from_turn(Vec3::Y, angle, Vec3::ZERO).apply(velocity);
        turn.world.put(
            who,
            Placing {
                position,
                yaw,
                velocity,
            },
        );

        let mechanisms = &mut turn.world.mechanisms;
        let is_teleporter = |thing: &Thing| thing.entity().class() == Self::CLASS;
        let arrival = Capsule::standing(position, Vec3::Y, ARRIVAL[0], ARRIVAL[1]);
        (mechanisms.sensors).assume(who, arrival, |id| {
            mechanisms.things.get(id).is_some_and(is_teleporter)
        });
        turn.emit(Event::Warped);
        turn.pulse();
    }

    fn mentions(&self) -> Vec<Mention> {
        self.to.clone().map(Mention::Marker).into_iter().collect()
    }
}
