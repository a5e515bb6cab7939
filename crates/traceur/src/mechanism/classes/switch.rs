//! Switches that are worked by hand or by a shot.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Pose};
use traceur_motion::maths::count_down;

use super::{FAR, FAST, LONG};
use crate::Who;
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Common, Event, Mechanism, Mention, Sensor, Signal, Turn};

/// How near a button a player must be to touch it, in metres.
const TOUCH: f32 = 0.06;

/// A switch that holds its signals for a while when it is pressed, by hand or by a signal. With
/// `once` it stays in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Button {
    /// How long it stays in.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub wait: f32,
    /// How it moves as it goes in, along its own axes.
    #[schemars(inner(range(min = -FAR, max = FAR)), extend("unit" = "m"))]
    pub slide: [f32; 3],
    /// How fast it moves.
    #[schemars(range(min = 0.001, max = FAST), extend("unit" = "m/s"))]
    pub speed: f32,
    /// Whether walking into it presses it.
    pub touch: bool,
    /// Whether a shot presses it.
    pub shootable: bool,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            wait: 1.0,
            slide: [0.0; 3],
            speed: 1.25,
            touch: false,
            shootable: false,
        }
    }
}

impl Mechanism for Button {
    const CLASS: &str = "button";
    const BODY: Body = Body::solid([0.4; 3], Colour::YELLOW);
    /// How far in it is, in metres, and for how many more seconds.
    type State = (f32, f32);

    fn react(&self, (depth, left): &mut (f32, f32), cause: Cause, turn: &mut Turn) {
        let (dt, slide) = (turn.world.dt(), Vec3::from(self.slide));
        let pressed = match cause {
            Cause::Used | Cause::Set(true) | Cause::Entered(Who::Player(_)) => true,
            Cause::Signal(_, signal) => signal != Signal::Off,
            Cause::Hit(..) => self.shootable,
            Cause::Crushed => {
                // Whoever is behind it holds it in.
                *depth = slide.length();
                turn.shift(Pose::from_translation(slide));
                turn.keep_ticking();
                false
            }
            Cause::Tick => {
                let goal = if turn.is_on() { slide.length() } else { 0.0 };
                if *depth != goal {
                    *depth = goal.clamp(*depth - self.speed * dt, *depth + self.speed * dt);
                    turn.shift(Pose::from_translation(slide.clamp_length_max(*depth)));
                    turn.keep_ticking();
                } else if !turn.entity.common.once {
                    time_out(left, turn);
                }
                false
            }
            _ => false,
        };
        if pressed && flip(true, turn) {
            *left = self.wait;
            turn.keep_ticking();
        }
    }

    fn sensor(&self, bounds: Aabb) -> Sensor {
        if self.touch {
            Sensor::Carried(bounds.grown(TOUCH))
        } else {
            Sensor::None
        }
    }

    fn usable(&self, _: &Common) -> bool {
        true
    }

    fn mentions(&self) -> Vec<Mention> {
        self.shootable
            .then_some(Mention::Shootable)
            .into_iter()
            .collect()
    }
}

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

/// A switch that holds its signals once it has been shot or cut.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Target {
    /// How long it stays on. Left out, for good.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub wait: Option<f32>,
}

impl Mechanism for Target {
    const CLASS: &str = "target";
    const BODY: Body = Body::solid([0.8, 0.8, 0.2], Colour::RED);
    /// For how many more seconds it is on.
    type State = f32;

    fn react(&self, left: &mut f32, cause: Cause, turn: &mut Turn) {
        match cause {
            Cause::Hit(..) | Cause::Set(true) => {
                flip(true, turn);
                if let Some(wait) = self.wait {
                    *left = wait;
                    turn.keep_ticking();
                }
            }
            Cause::Tick => time_out(left, turn),
            _ => {}
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        vec![Mention::Shootable]
    }
}

/// Switches a thing, audibly. Returns whether that changed anything.
pub(super) fn flip(on: bool, turn: &mut Turn) -> bool {
    let changed = turn.switch(on);
    if changed {
        turn.emit(Event::Switched { on });
    }
    changed
}

/// Spends a tick of a switch's time, and turns it off when none is left.
fn time_out(left: &mut f32, turn: &mut Turn) {
    if turn.is_on() {
        count_down(left, turn.world.dt());
        flip(*left > 0.0, turn);
        turn.keep_ticking();
    }
}
