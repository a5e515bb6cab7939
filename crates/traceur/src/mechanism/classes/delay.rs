//! Delays and timers.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LONG;
use crate::Who;
use crate::mechanism::{Body, Cause, Mechanism, Signal, Turn};

/// The most changes that wait in one delay. Pulses beyond these are dropped.
const MOST_WAITING: usize = 256;

/// Passes on what it receives, later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Delay {
    /// How much later.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub seconds: f32,
    /// Makes it a timer: whatever comes on or pulses, it holds its signals for this long.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub hold: Option<f32>,
}

impl Default for Delay {
    fn default() -> Self {
        Self {
            seconds: 1.0,
            hold: None,
        }
    }
}

impl Mechanism for Delay {
    const CLASS: &str = "delay";
    const BODY: Body = Body::POINT;
    /// The changes that are waiting, each with the tick on which it is due and who is behind it.
    type State = VecDeque<(u64, Signal, Option<Who>)>;

    fn react(&self, waiting: &mut Self::State, cause: Cause, turn: &mut Turn) {
        let (now, rate) = (turn.world.tick(), turn.world.options().rate);
        let ticks = |seconds: f32| (seconds * rate).round() as u64;
        let due = now + ticks(self.seconds);
        if let Cause::Signal(_, signal) = cause {
            match (signal, self.hold) {
                (Signal::Off, Some(_)) => {}
                (Signal::Off, None) if turn.is_signalled() => {}
                (Signal::Pulse, None) if waiting.len() >= MOST_WAITING => {}
                (_, None) => {
                    // A full queue keeps its last word true, at the cost of the one before.
                    waiting.truncate(MOST_WAITING);
                    waiting.push_back((due, signal, turn.by));
                }
                (_, Some(hold)) => {
                    // A timer that will still be running is only lengthened.
                    let runs_on = waiting.back().is_some_and(|&(end, ..)| end >= due);
                    if runs_on || waiting.len() >= MOST_WAITING {
                        waiting.pop_back();
                    } else {
                        waiting.push_back((due, Signal::On, turn.by));
                    }
                    waiting.push_back((due + ticks(hold).max(1), Signal::Off, turn.by));
                }
            }
        }
        while let Some((_, signal, by)) = waiting.pop_front_if(|&mut (due, ..)| due <= now) {
            turn.by = by;
            match signal {
                Signal::Pulse => turn.pulse(),
                _ => _ = turn.switch(signal == Signal::On),
            }
        }
        if !waiting.is_empty() {
            turn.keep_ticking();
        }
    }
}
