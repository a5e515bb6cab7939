//! Levers, which stay as they are put.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::switch::flip;
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Common, Mechanism, Signal, Turn};

/// A switch that stays as it is put, by hand or by a signal, and holds its signals while it is on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Lever {
    /// Whether it begins on.
    pub starts_on: bool,
}

impl Mechanism for Lever {
    const CLASS: &str = "lever";
    const BODY: Body = Body::solid([0.4, 1.2, 0.4], Colour::YELLOW);
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        match cause {
            Cause::Spawned => turn.switch(self.starts_on),
            Cause::Used | Cause::Signal(_, Signal::On | Signal::Pulse) => flip(!turn.is_on(), turn),
            Cause::Set(on) => flip(on, turn),
            _ => false,
        };
    }

    fn usable(&self, _: &Common) -> bool {
        true
    }
}
