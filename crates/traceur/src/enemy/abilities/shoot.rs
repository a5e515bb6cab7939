//! Firing a shot pattern.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::combat::Projectile;
use crate::enemy::{Ability, Block, Effort, Moment, Turn};

/// Winds up and fires a pattern at a target that it sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Shoot {
    /// The shot pattern of one volley.
    #[schemars(extend("names" = "pattern"))]
    pub pattern: Name,
    /// The greatest gap across which it fires.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub range: f32,
    /// The warning before each volley.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub wind_up: f32,
    /// The rest after each volley.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub interval: f32,
    /// The volleys between reloads. At 0 it never reloads.
    #[schemars(range(max = 10000))]
    pub magazine: u32,
    /// The rest after the last volley of a magazine, if it is longer than the interval.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub reload: f32,
    /// It fires only while it is among this many who are attacking its target. At 0 it never waits.
    #[schemars(range(max = 10000))]
    pub tokens: u32,
    /// What it fires, where that differs from the pattern's own.
    pub projectile: Projectile,
}

impl Default for Shoot {
    fn default() -> Self {
        Self {
            pattern: "single".into(),
            range: 30.0,
            wind_up: 0.4,
            interval: 0.8,
            magazine: 0,
            reload: 2.0,
            tokens: 3,
            projectile: Projectile::default(),
        }
    }
}

/// An enemy's gun.
#[derive(Default, Serialize, Deserialize)]
pub struct Gun {
    /// How many volleys it has fired, which is what spins a spiral.
    volleys: u32,
    /// When its wind-up ends.
    fires: Option<Moment>,
    /// When the volley in the air ends.
    ceases: Option<Moment>,
    ready: Moment,
}

impl Block for Shoot {
    const NAME: &str = "shoot";
    type State = Gun;
}

impl Ability for Shoot {
    fn act(&self, gun: &mut Gun, turn: &mut Turn) -> Effort {
        let aiming = turn.target_within(self.range).is_some();
        if turn.was_interrupted() || !aiming {
            gun.fires = None;
        }
        if let Some(ceases) = gun.ceases {
            if turn.has_come(ceases) || turn.was_interrupted() {
                self.rest(gun, turn);
            } else {
                turn.attack_token(self.tokens);
            }
            return Effort::NONE;
        }
        if !aiming || !turn.has_come(gun.ready) || !turn.attack_token(self.tokens) {
            gun.fires = None;
            return Effort::NONE;
        }
        let wind_up = turn.wind_up(&mut gun.fires, self.wind_up);
        if wind_up.is_none() {
            let seconds = turn.fire(&self.pattern, gun.volleys, &self.projectile);
            gun.volleys = gun.volleys.wrapping_add(1);
            gun.ceases = Some(turn.after(seconds));
            if seconds == 0.0 {
                self.rest(gun, turn);
            }
        }
        Effort {
            wind_up,
            stands: false,
        }
    }
}

impl Shoot {
    fn rest(&self, gun: &mut Gun, turn: &mut Turn) {
        (gun.ceases, gun.ready) = (None, turn.after(self.interval));
        turn.give_up_token();
        if gun.volleys.checked_rem(self.magazine) == Some(0) {
            turn.reload(self.reload);
            gun.ready = gun.ready.max(turn.after(self.reload));
        }
    }
}
