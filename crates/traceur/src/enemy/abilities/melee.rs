//! Striking at close quarters.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::Damage;
use crate::enemy::{Ability, Block, Effort, Event, Moment, Turn};

/// A swing begins within this share of its reach, so that a step back does not always avoid it.
const COMMITMENT: f32 = 0.7;

/// Stands, winds up and strikes. The blow misses a target that has got out of reach, and can be
/// parried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Melee {
    /// The damage of a blow.
    #[schemars(range(min = 0.0, max = 1e6))]
    pub damage: f32,
    /// The greatest gap across which a blow lands.
    #[schemars(range(min = 0.1, max = 50.0), extend("unit" = "m"))]
    pub reach: f32,
    /// The warning before each blow.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub wind_up: f32,
    /// The rest after each blow.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub interval: f32,
    /// The speed that a blow gives its target.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub knock_back: f32,
}

impl Default for Melee {
    fn default() -> Self {
        Self {
            damage: 15.0,
            reach: 1.3,
            wind_up: 0.4,
            interval: 0.8,
            knock_back: 5.0,
        }
    }
}

/// An enemy's arm.
#[derive(Default, Serialize, Deserialize)]
pub struct Swing {
    lands: Option<Moment>,
    ready: Moment,
}

impl Block for Melee {
    const NAME: &str = "melee";
    type State = Swing;
}

impl Ability for Melee {
    fn act(&self, swing: &mut Swing, turn: &mut Turn) -> Effort {
        swing.lands.take_if(|_| turn.was_interrupted());
        if swing.lands.is_none()
            && (turn.target_within(COMMITMENT * self.reach).is_none()
                || !turn.has_come(swing.ready))
        {
            return Effort::NONE;
        }
        let wind_up = turn.wind_up(&mut swing.lands, self.wind_up);
        if wind_up.is_none() {
            swing.ready = turn.after(self.interval);
            turn.emit(Event::Swung);
            self.strike(turn);
        }
        Effort {
            wind_up,
            stands: true,
        }
    }
}

impl Melee {
    fn strike(&self, turn: &mut Turn) {
        let Some(target) = turn.target_within(self.reach) else {
            return;
        };
        let (from, at) = (turn.enemy().eye(), target.capsule.centre());
        // Its last glance may be a moment old.
        if turn.is_clear(from, at) || turn.is_clear(from, target.eye()) {
            let away = (at - from).with_y(0.0).normalize_or(Vec3::Y);
            let damage = Damage {
                amount: self.damage,
                by: Some(turn.who()),
                push: away * self.knock_back,
                at,
            };
            turn.world.strike(turn.who(), target.who, damage);
        }
    }
}
