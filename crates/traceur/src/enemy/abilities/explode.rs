//! Blowing itself up.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::Blast;
use crate::enemy::{Ability, Block, Effort, Moment, Turn};

/// Lights a fuse when its target is near, and dies in the blast. Killed first, it does not go off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Explode {
    /// The gap at which it lights the fuse. Only a stagger or a change of state puts that out.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub trigger: f32,
    /// How long the fuse burns.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub fuse: f32,
    /// How far the blast reaches.
    #[schemars(range(min = 0.1, max = 100.0), extend("unit" = "m"))]
    pub radius: f32,
    /// The damage at the middle of the blast.
    #[schemars(range(min = 0.0, max = 1e6))]
    pub damage: f32,
    /// The speed that the middle of the blast gives.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub knock_back: f32,
}

impl Default for Explode {
    fn default() -> Self {
        Self {
            trigger: 1.5,
            fuse: 0.6,
            radius: 4.0,
            damage: 40.0,
            knock_back: 14.0,
        }
    }
}

impl Block for Explode {
    const NAME: &str = "explode";
    type State = Option<Moment>;
}

impl Ability for Explode {
    fn act(&self, ends: &mut Option<Moment>, turn: &mut Turn) -> Effort {
        ends.take_if(|_| turn.was_interrupted());
        if ends.is_none() && turn.target_within(self.trigger).is_none() {
            return Effort::NONE;
        }
        let wind_up = turn.wind_up(ends, self.fuse);
        if wind_up.is_none() {
            let Self {
                radius,
                damage,
                knock_back,
                ..
            } = *self;
            let (at, by) = (turn.enemy().capsule().centre(), Some(turn.who()));
            turn.world.explode(
                at,
                Blast {
                    radius,
                    damage,
                    knock_back,
                },
                by,
            );
            turn.world.kill_enemy(turn.id(), None);
        }
        Effort {
            wind_up,
            stands: false,
        }
    }
}
