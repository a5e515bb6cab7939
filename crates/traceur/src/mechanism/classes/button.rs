//! Buttons, which stay in for a while.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Aabb, Pose};

use super::switch::{flip, time_out};
use super::{FAR, FAST, LONG};
use crate::Who;
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Common, Mechanism, Mention, Sensor, Signal, Turn};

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
