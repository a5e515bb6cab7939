//! Climbing ladders.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Contact};

use super::{ground, jump, surf};
use crate::maths::flat;
use crate::{Abilities, Buttons, Event, Flight, Mode, Step};

/// How far from the capsule a ladder may be and still be held, in metres.
const REACH: f32 = 0.1;

/// Looking down by more than this, in radians (30°), makes forward climb down.
const LOOKING_DOWN: f32 = 0.52;

/// Input must point at the ladder to within this cosine (60°) to take hold.
const TOWARD: f32 = 0.5;

/// After a jump off a ladder, none can be taken hold of for this many seconds.
const COOLDOWN: f32 = 0.4;

/// From inside a ladder's volume, its wall is looked for this far ahead, in metres.
const THICKEST: f32 = 2.0;

/// Sideways speed, and the speed of stepping off the top, as a share of the climbing speed.
const SHUFFLE: f32 = 0.6;

/// Climbing ladders: forward climbs; back, or forward while looking down, descends.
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
    let settings = step.ability(&step.tuning.climb, Abilities::CLIMB);
    if step.character.mode == Mode::Climbing {
        match settings.and_then(|climb| Some((climb, within_reach(step)?))) {
            None => ground::walk_off(step),
            Some((climb, ladder)) if step.pressed.contains(Buttons::JUMP) => {
                jump_off(step, climb, &ladder)
            }
            Some(_) => {}
        }
    } else if settings.is_some() && step.character.ladder_cooldown == 0.0 && takes_hold(step) {
        ground::refresh(step);
        step.character.ground = None;
        step.enter(Mode::Climbing);
    }
}

fn takes_hold(step: &Step) -> bool {
    let (mode, lift) = (step.character.mode, lift(step));
    if lift < 0.0 {
        // Stepping off the top, either way round.
        matches!(mode, Mode::Airborne(_)) && !step.is_rising() && within_reach(step).is_some()
    } else {
        let approaches = |out: Vec3| step.wish.normalize_or_zero().dot(out) < -TOWARD;
        lift > 0.0
            && (mode.is_free() || mode == Mode::Swimming)
            && at_chest(step).is_some_and(|ladder| outward(step, &ladder).is_none_or(approaches))
    }
}

/// Jumps along the view, mirrored in the ladder if it looks that way.
fn jump_off(step: &mut Step, climb: &Climb, ladder: &Contact) {
    let (up, facing) = (step.motor.up, step.facing);
    let wall = || step.motor.query.ray(step.centre(), facing * THICKEST);
    let outward = outward(step, ladder)
        .or_else(|| flat(wall()?.face, up).try_normalize())
        .unwrap_or(facing);
    let away = facing - outward * (2.0 * facing.dot(outward).min(0.0));
    step.character.velocity = Vec3::ZERO;
    step.character.push(away * climb.jump_off);
    step.character.ladder_cooldown = COOLDOWN;
    jump::take_off(step, climb.jump_off, Event::Jumped);
}

pub(crate) fn run(step: &mut Step) {
    let Some(climb) = &step.tuning.climb else {
        return;
    };
    let (lift, shuffle, chest) = (lift(step), climb.speed * SHUFFLE, at_chest(step));
    let (toward, lift) = match &chest {
        // Draw in, to just outside the volume, so that climbing at an angle does not drift off.
        Some(ladder) => {
            let speed = ((step.motor.body.radius - ladder.depth) / step.dt).max(0.0);
            let inward = -outward(step, ladder).unwrap_or_default();
            (inward * speed.min(shuffle * lift.abs()), lift)
        }
        // With the chest above the ladder, lean forward to step off its top.
        None if lift > 0.0 => {
            let rise = if is_over_the_top(step) { 0.0 } else { lift };
            (step.facing * (shuffle * lift), rise)
        }
        None => (Vec3::ZERO, lift),
    };
    let level = toward + step.facing.cross(step.motor.up) * (shuffle * step.input.right);
    step.character.pushed = Vec3::ZERO;
    step.set_velocity(level, lift * climb.speed);
    let flight = Flight {
        lands: lift < 0.0,
        ..surf::flight(step)
    };
    let report = step.fly(step.character.velocity * step.dt, flight);
    if ground::land(step, &report) || chest.is_some() {
        return;
    }
    if lift == 0.0 {
        step.motor.settle(step.character, step.motor.body.radius);
        if step.character.ground.is_some() {
            ground::stand_or_fall(step);
        }
    }
}

/// From −1 (down) to 1 (up).
fn lift(step: &Step) -> f32 {
    if step.character.pitch < -LOOKING_DOWN {
        -step.input.forward.abs()
    } else {
        step.input.forward
    }
}

/// Whether the feet are above the ladder with the way ahead open.
fn is_over_the_top(step: &Step) -> bool {
    let (motor, mut feet) = (&step.motor, step.character.position);
    within_reach(step).is_none_or(|ladder| (feet - ladder.point).dot(motor.up) > 0.0)
        && motor
            .sweep(&mut feet, step.facing * motor.body.radius)
            .is_none_or(|hit| motor.is_floor(hit.normal))
}

/// The level direction out from a ladder, which cannot be told from inside its volume.
fn outward(step: &Step, ladder: &Contact) -> Option<Vec3> {
    let is_outside = ladder.depth < step.motor.body.radius + REACH;
    is_outside.then(|| flat(ladder.normal, step.motor.up).try_normalize())?
}

/// The capsule is carried down past the feet, so that the ladder holds until they are over its top.
fn within_reach(step: &Step) -> Option<Contact> {
    ladder_above(step, step.character.position)
}

fn at_chest(step: &Step) -> Option<Contact> {
    ladder_above(step, step.centre())
}

fn ladder_above(step: &Step, a: Vec3) -> Option<Contact> {
    let capsule = step.motor.capsule(step.character.position).grown(REACH);
    step.motor.query.ladder(Capsule { a, ..capsule })
}
