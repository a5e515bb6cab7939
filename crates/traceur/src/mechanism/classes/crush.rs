//! What a moving solid does when someone is in its way and cannot give way.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Who;
use crate::combat::Damage;
use crate::mechanism::Turn;

/// How long a blocked solid stands still before it tries again, in seconds.
const RETRY: f32 = 0.25;

const HURT_DAMAGE: f32 = 25.0;

/// What a moving solid does on pressing a character against something. It never moves into them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Crush {
    /// Waits until the way is clear.
    Stop,
    /// Goes back the way that it came.
    #[default]
    Reverse,
    /// Waits, and hurts them.
    Hurt,
}

/// How far a solid has got, and what it needs to take back a move that crushed someone.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Blockable<T> {
    pub now: T,
    before: T,
    /// For how much longer it stands still, in seconds.
    blocked: f32,
}

impl<T: Copy + PartialEq> Blockable<T> {
    /// Begins a tick, and returns whether the solid may move in it.
    pub fn begin(&mut self, dt: f32) -> bool {
        self.before = self.now;
        traceur_motion::maths::count_down(&mut self.blocked, dt);
        self.blocked <= 0.0
    }

    /// Takes this tick's move back, and returns whether the solid should now turn round.
    pub fn crush(&mut self, crush: Crush, damage: Option<f32>, turn: &mut Turn) -> bool {
        let usual = if crush == Crush::Hurt {
            HURT_DAMAGE
        } else {
            0.0
        };
        let amount = damage.unwrap_or(usual);
        if let Some(victim) = turn.by.filter(|_| amount > 0.0) {
            hurt(victim, amount, turn);
        }
        // Several may be crushed at once, and one turn serves them all.
        let first = std::mem::replace(&mut self.now, self.before) != self.before;
        self.blocked = RETRY;
        turn.keep_ticking();
        first && crush == Crush::Reverse
    }
}

/// Has the thing hurt someone.
pub fn hurt(victim: Who, amount: f32, turn: &mut Turn) {
    let damage = Damage {
        amount,
        by: Some(Who::Thing(turn.id)),
        push: Vec3::ZERO,
        at: turn.world.locate(victim).unwrap_or_default().position,
    };
    turn.world.damage(victim, damage);
}
