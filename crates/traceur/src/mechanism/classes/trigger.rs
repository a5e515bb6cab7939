//! Volumes that send while someone is there.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::Pose;
use traceur_motion::maths::count_down;

use super::{LONG, Whom};
use crate::Who;
use crate::mechanism::{Body, Cause, Mechanism, Turn};

/// An unseen volume that holds its signals while someone is in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Trigger {
    /// Whom it notices.
    pub by: Whom,
    /// In place of holding its signals, it pulses them this often.
    #[schemars(range(min = 0, max = LONG), extend("unit" = "s"))]
    pub every: Option<f32>,
    /// It notices only those who face within 90° of this direction, along its own axes.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub facing: Option<[f32; 3]>,
}

impl Default for Trigger {
    fn default() -> Self {
        Self {
            by: Whom::Players,
            every: None,
            facing: None,
        }
    }
}

impl Mechanism for Trigger {
    const CLASS: &str = "trigger";
    const BODY: Body = Body::volume([2.0; 3], None);
    /// The seconds until it may pulse again.
    type State = f32;

    fn react(&self, left: &mut f32, cause: Cause, turn: &mut Turn) {
        match cause {
            Cause::Tick => count_down(left, turn.world.dt()),
            Cause::Entered(_) | Cause::Left(_) => {}
            _ => return,
        }
        let counts = |&who: &Who| self.by.includes(who) && self.is_faced_by(who, turn);
        let sender = turn.occupants().find(counts);
        turn.by = sender.or(turn.by);
        match self.every {
            None => _ = turn.switch(sender.is_some()),
            Some(every) if sender.is_some() && *left <= 0.0 => {
                *left = every.max(turn.world.dt());
                turn.pulse();
            }
            Some(_) => {}
        }
        if *left > 0.0 || (self.facing.is_some() && self.by.occupy(turn)) {
            turn.keep_ticking();
        }
    }
}

impl Trigger {
    fn is_faced_by(&self, who: Who, turn: &Turn) -> bool {
        self.facing.is_none_or(|facing| {
            let yaw = turn.world.locate(who).unwrap_or_default().yaw;
            let ahead = Pose::from_turn(Vec3::Y, yaw, Vec3::ZERO).apply(Vec3::NEG_Z);
            ahead.dot(turn.entity.pose.rotation * Vec3::from(facing)) >= 0.0
        })
    }
}
