//! Platforms that turn.

use std::f32::consts::TAU;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::Pose;

use super::crush::Blockable;
use super::{Crush, FAR, OFF_CENTRE};
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Mechanism, Turn};

/// A solid that turns while it is powered, and turns its riders with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Rotator {
    /// How fast it turns: to the left, when its axis is up.
    #[schemars(range(min = -3600, max = 3600), extend("unit" = "°/s"))]
    pub speed: f32,
    /// The direction of its axis, along its own axes.
    #[schemars(inner(range(min = -1, max = 1)))]
    pub axis: [f32; 3],
    /// A point on its axis, along its own axes. Left out, its origin, or its middle if the origin is
    /// only the middle of its base.
    #[schemars(inner(range(min = -FAR, max = FAR)), extend("unit" = "m"))]
    pub pivot: Option<[f32; 3]>,
    /// What it does on pressing a character against something.
    pub crush: Crush,
    /// The health that a crush takes, four times a second. Left out, 25 for `hurt` and else none.
    #[schemars(range(min = 0, max = 1e6))]
    pub damage: Option<f32>,
}

impl Default for Rotator {
    fn default() -> Self {
        Self {
            speed: 45.0,
            axis: [0.0, 1.0, 0.0],
            pivot: None,
            crush: Crush::Stop,
            damage: None,
        }
    }
}

/// What a [`Rotator`] remembers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct RotatorState {
    angle: Blockable<f32>,
    reversed: bool,
}

impl Mechanism for Rotator {
    const CLASS: &str = "rotator";
    const BODY: Body = Body::solid([6.0, 0.3, 6.0], Colour::BLUE);
    type State = RotatorState;

    fn react(&self, state: &mut RotatorState, cause: Cause, turn: &mut Turn) {
        if turn.is_powered() {
            turn.keep_ticking();
        }
        let dt = turn.world.dt();
        match cause {
            Cause::Tick if turn.is_powered() => {
                if state.angle.begin(dt) {
                    let speed = if state.reversed {
                        -self.speed
                    } else {
                        self.speed
                    };
                    state.angle.now = (state.angle.now + speed.to_radians() * dt) % TAU;
                }
            }
            Cause::Crushed => state.reversed ^= state.angle.crush(self.crush, self.damage, turn),
            _ => return,
        }
        let bounds = turn.entity.bounds();
        let is_base = bounds.centre().with_y(bounds.min.y).length() < OFF_CENTRE;
        let usual = if is_base { bounds.centre() } else { Vec3::ZERO };
        let pivot = self.pivot.map_or(usual, Vec3::from);
        let axis = Vec3::from(self.axis).normalize_or(Vec3::Y);
        turn.shift(Pose::from_turn(axis, state.angle.now, pivot));
    }
}
