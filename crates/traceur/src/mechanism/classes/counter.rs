//! Counting signals.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::mechanism::{Body, Cause, Mechanism, Signal, Turn};

/// Holds its signals once those that it receives have come on or pulsed so many times.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Counter {
    /// How many times.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub count: u32,
    /// Whether it pulses instead, and begins to count again.
    pub repeats: bool,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            count: 2,
            repeats: false,
        }
    }
}

impl Mechanism for Counter {
    const CLASS: &str = "counter";
    const BODY: Body = Body::POINT;
    /// The count so far.
    type State = u32;

    fn react(&self, counted: &mut u32, cause: Cause, turn: &mut Turn) {
        if let Cause::Signal(_, Signal::On | Signal::Pulse) = cause {
            *counted = self.count.min(*counted + 1);
            if *counted == self.count && self.repeats {
                *counted = 0;
                turn.pulse();
            }
            turn.switch(*counted == self.count);
        }
    }
}
