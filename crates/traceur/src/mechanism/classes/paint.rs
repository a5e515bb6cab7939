//! Setting the world's colour.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::level::Colour;
use crate::mechanism::{Body, Cause, Mechanism, Mention, Signal, Turn};
use crate::{Hue, Who};

/// Sets the world's colour when a signal comes on or pulses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Paint {
    /// The colour to show. Left out, none.
    pub world_colour: Option<Hue>,
}

impl Mechanism for Paint {
    const CLASS: &str = "paint";
    const BODY: Body = Body::POINT;
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        if let Cause::Signal(_, Signal::On | Signal::Pulse) = cause {
            turn.world.set_colour(self.world_colour, turn.by);
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        self.world_colour
            .map(Mention::ShowsColour)
            .into_iter()
            .collect()
    }
}

/// A volume that sets the world's colour as a player passes through, and pulses its signals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ColourGate {
    /// The colour to show. Left out, none.
    pub world_colour: Option<Hue>,
}

impl Mechanism for ColourGate {
    const CLASS: &str = "colour_gate";
    const BODY: Body = Body::volume([3.0, 3.0, 0.2], Some(Colour::WHITE));
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        if let Cause::Entered(Who::Player(_)) = cause {
            turn.world.set_colour(self.world_colour, turn.by);
            turn.pulse();
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        self.world_colour
            .map(Mention::ShowsColour)
            .into_iter()
            .collect()
    }
}
