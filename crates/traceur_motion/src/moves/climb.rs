//! Climbing ladders.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Contact};

use super::{air, ground, jump};
use crate::maths::flat;
use crate::{Abilities, Buttons, Event, Flight, Mode, Step};

/// How far from the capsule a ladder may be and still be held, in metres.
const REACH: f32 = 0.1;

/// Looking down by more than this, in radians (30°), makes forward climb down.
const LOOKING_DOWN: f32 = 0.52;

/// Input must point at the ladder to within this cosine (70°) to take hold.
const TOWARD: f32 = 0.34;

/// Sideways speed, and the speed of stepping off the top, as a share of the climbing speed.
const SHUFFLE: f32 = 0.6;

/// Climbing ladders: forward climbs, or descends when looking down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Climb {
    /// Climbing speed.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// The speed, out and up, of a jump off a ladder.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub jump_off: f32,
}

impl Default for Climb {
    fn default() -> Self {
        Self {
            speed: 4.5,
            jump_off: 5.0,
        }
    }
}

/// Takes hold of a ladder, lets go of it, or jumps off it.
pub(crate) fn begin(step: &mut Step) {
    let mode = step.character.mode;
    let climbing = mode == Mode::Climbing;
    if !climbing && (step.input.forward <= 0.0 || !(mode.is_free() || mode == Mode::Swimming)) {
        return;
    }
    let held = step
        .ability(&step.tuning.climb, Abilities::CLIMB)
        .and_then(|climb| Some((climb, ladder(step)?)));
    let Some((climb, ladder)) = held else {
        if climbing {
            ground::walk_off(step);
        }
        return;
    };
    // Deep in the volume there is no telling where the wall is, so it is taken to be ahead.
    let outward = Some(flat(ladder.normal, step.motor.up))
        .filter(|_| ladder.depth < step.motor.body.radius + REACH);
    let outward = outward
        .and_then(Vec3::try_normalize)
        .unwrap_or(-step.facing);

    if climbing && step.pressed.contains(Buttons::JUMP) {
        step.character.velocity = Vec3::ZERO;
        step.character.push(outward * climb.jump_off);
        jump::take_off(step, climb.jump_off, Event::Jumped);
    } else if !climbing {
        let approaches = step.wish.normalize_or_zero().dot(outward) < -TOWARD
            && step.level_velocity().dot(outward) < climb.jump_off / 4.0;
        let has_somewhere_to_go = !mode.is_on_ground() || lift(step) > 0.0;
        if approaches && has_somewhere_to_go && is_at_chest(step) {
            ground::refresh(step);
            step.character.ground = None;
            step.enter(Mode::Climbing);
        }
    }
}

pub(crate) fn run(step: &mut Step) {
    let Some(climb) = &step.tuning.climb else {
        return;
    };
    let lift = lift(step);
    // With the chest above the ladder, lean forward to step off its top.
    let lean = if lift > 0.0 && !is_at_chest(step) {
        step.facing * lift
    } else {
        Vec3::ZERO
    };
    let sideways = step.facing.cross(step.motor.up) * step.input.right;
    step.character.pushed = Vec3::ZERO;
    step.set_velocity(
        (sideways + lean) * (climb.speed * SHUFFLE),
        lift * climb.speed,
    );
    let report = step.fly(
        step.character.velocity * step.dt,
        Flight {
            lands: lift < 0.0,
            ..air::flight(step)
        },
    );
    ground::land(step, &report);
}

fn lift(step: &Step) -> f32 {
    if step.character.pitch < -LOOKING_DOWN {
        -step.input.forward
    } else {
        step.input.forward
    }
}

/// The capsule is carried down to the feet, so that the ladder holds until they are over its top.
fn ladder(step: &Step) -> Option<Contact> {
    let capsule = step.motor.capsule(step.character.position).grown(REACH);
    step.motor.query.ladder(Capsule {
        a: step.character.position,
        ..capsule
    })
}

fn is_at_chest(step: &Step) -> bool {
    let capsule = step.motor.capsule(step.character.position).grown(REACH);
    step.motor
        .query
        .ladder(Capsule {
            a: step.centre(),
            ..capsule
        })
        .is_some()
}
