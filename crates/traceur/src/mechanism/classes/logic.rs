//! Combining signals.

use std::collections::VecDeque;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LONG;
use crate::Who;
use crate::mechanism::{Body, Cause, Mechanism, Signal, Turn};

/// The most changes that wait in one delay. Pulses beyond these are dropped.
const MOST_WAITING: usize = 256;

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
