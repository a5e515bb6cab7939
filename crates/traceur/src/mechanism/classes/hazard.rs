//! Volumes that hurt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_motion::maths::count_down;

use super::crush::hurt;
use super::{LONG, Whom};
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Mechanism, Turn};

/// A volume that hurts whoever is in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Hazard {
    /// The health that it takes each time. Left out, it kills at a touch.
    #[schemars(range(min = 0, max = 1e6))]
    pub damage: Option<f32>,
    /// How often it hurts.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub every: f32,
    /// Whom it hurts.
    pub by: Whom,
}

impl Default for Hazard {
    fn default() -> Self {
        Self {
            damage: None,
            every: 1.0,
            by: Whom::Characters,
        }
    }
}

impl Mechanism for Hazard {
    const CLASS: &str = "hazard";
    const BODY: Body = Body::volume([2.0, 0.2, 2.0], Some(Colour::ORANGE));
    /// The seconds until it may hurt again.
    type State = f32;

    fn react(&self, left: &mut f32, cause: Cause, turn: &mut Turn) {
        match (cause, self.damage) {
            (Cause::Entered(who), None) if self.by.includes(who) => hurt(who, f32::INFINITY, turn),
            (cause @ (Cause::Entered(_) | Cause::Tick), Some(damage)) => {
                if cause == Cause::Tick {
                    count_down(left, turn.world.dt());
                }
                if *left <= 0.0 && self.by.occupy(turn) {
                    *left = self.every.max(turn.world.dt());
                    let victims = turn.occupants().filter(|&who| self.by.includes(who));
                    for victim in victims.collect::<Vec<_>>() {
                        hurt(victim, damage, turn);
                    }
                }
                if *left > 0.0 {
                    turn.keep_ticking();
                }
            }
            _ => {}
        }
    }
}
