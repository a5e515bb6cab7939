//! And, or and not.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::mechanism::{Body, Cause, Mechanism, Signal, Turn};

/// Holds its signals while all that it receives are held. A pulse passes if the others are held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct And {}

impl Mechanism for And {
    const CLASS: &str = "and";
    const BODY: Body = Body::POINT;
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        let Cause::Signal(changed, signal) = cause else {
            return;
        };
        let stands_in = signal == Signal::Pulse && !turn.world.is_held(&changed);
        let all = turn.signals_missing() == u32::from(stands_in);
        match signal {
            Signal::Pulse if all => turn.pulse(),
            Signal::Pulse => {}
            Signal::On | Signal::Off => _ = turn.switch(all),
        }
    }
}

/// Holds its signals while any that it receives is held, and passes pulses on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Or {}

impl Mechanism for Or {
    const CLASS: &str = "or";
    const BODY: Body = Body::POINT;
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        match cause {
            Cause::Signal(_, Signal::Pulse) => turn.pulse(),
            Cause::Signal(..) => _ = turn.switch(turn.is_signalled()),
            _ => {}
        }
    }
}

/// Holds its signals while none that it receives is held. A pulse flips it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Not {}

impl Mechanism for Not {
    const CLASS: &str = "not";
    const BODY: Body = Body::POINT;
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        if let Cause::Spawned | Cause::Signal(..) = cause {
            turn.switch(!turn.is_powered() || turn.entity.common.receives.is_empty());
        }
    }
}
