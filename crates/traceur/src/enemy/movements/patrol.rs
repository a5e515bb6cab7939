//! Going round a route.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::enemy::{Block, Intent, Moment, Movement, Spawner, Turn};

/// How near to a waypoint counts as being there, in metres. Several may share a route.
const NEAR: f32 = 0.3;

/// Goes round the markers of its entity's `route`, whether or not it has a target. With no route it
/// paces to and fro.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Patrol {
    /// Its top speed.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How long it stops at each waypoint.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub wait: f32,
    /// With no route, how far ahead of where it began it turns back.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub length: f32,
}

impl Default for Patrol {
    fn default() -> Self {
        Self {
            speed: 2.5,
            wait: 0.5,
            length: 6.0,
        }
    }
}

/// How far round its route an enemy is.
#[derive(Default, Serialize, Deserialize)]
pub struct Round {
    leg: u32,
    /// When it goes on, once it has stopped.
    leaves: Option<Moment>,
    /// The last place at which it was making headway, and when it will give up on this leg.
    headway: Option<(Vec3, Moment)>,
}

impl Block for Patrol {
    const NAME: &str = "patrol";
    type State = Round;
}

impl Movement for Patrol {
    fn intend(&self, round: &mut Round, turn: &mut Turn) -> Intent {
        if let Some(leaves) = round.leaves {
            if !turn.has_come(leaves) {
                return Intent::Arrived;
            }
            *round = Round {
                leg: round.leg.wrapping_add(1),
                ..Round::default()
            };
        } else if turn.enemy().has_arrived()
            || super::is_held_up(&mut round.headway, self.speed, turn)
        {
            round.leaves = Some(turn.after(self.wait));
            turn.stay_awake();
            return Intent::Arrived;
        }
        Intent::Go {
            to: self.waypoint(round.leg as usize, turn),
            speed: self.speed,
            within: NEAR,
        }
    }
}

impl Patrol {
    fn waypoint(&self, leg: usize, turn: &Turn) -> Vec3 {
        let (world, enemy) = (&*turn.world, turn.enemy());
        let marker = || {
            let route = &world
                .thing(enemy.origin()?)?
                .entity()
                .settings::<Spawner>()?
                .route;
            let name = &route[leg.checked_rem(route.len())?];
            Some(world.thing(*world.named(name).first()?)?.pose().translation)
        };
        let (home, ahead) = enemy.home();
        let far_end = if leg.is_multiple_of(2) {
            self.length
        } else {
            0.0
        };
        marker().unwrap_or(home + ahead * far_end)
    }
}
