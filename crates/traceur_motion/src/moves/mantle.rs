//! Climbing onto ledges.

use std::iter::successors;

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Hit, SolidId};

use super::ground;
use crate::maths::{count_down, flat};
use crate::{Abilities, Event, Flight, Mode, Report, SKIN, Step};

/// Input must point at the ledge to within this cosine (50°).
const TOWARD: f32 = 0.64;

/// How far in from the wall the ledge's top is looked for, in metres.
const GRIP: f32 = 0.02;

/// Surfaces tried, from the highest down, under a lintel or shelves. At the bound there is no ledge.
const MAX_TOPS: usize = 3;

/// How far past the lip the climb ends, in radii.
const FOOTHOLD: f32 = 0.25;

/// A climb, or one tick of it, that is this many times slower than it should be is blocked.
const PATIENCE: f32 = 3.0;

/// Climbing onto a ledge, from the air or from water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mantle {
    /// The highest ledge, above the feet.
    #[schemars(range(min = 0.1, max = 20.0), extend("unit" = "m"))]
    pub reach: f32,
    /// The speed of the climb.
    #[schemars(range(min = 0.5, max = 100.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// The share of the level speed that is kept on top.
    #[schemars(range(min = 0.0, max = 1.0))]
    pub keeps: f32,
}

impl Default for Mantle {
    fn default() -> Self {
        Self {
            reach: 2.2,
            speed: 7.0,
            keeps: 0.6,
        }
    }
}

/// A mantle in progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mantling {
    /// Where the feet will be.
    pub target: Vec3,
    ledge: SolidId,
    exit_velocity: Vec3,
    time_left: f32,
}

/// Begins a mantle if the wall in `report`, met at the level `velocity`, is the front of a ledge.
pub(crate) fn begin(step: &mut Step, report: &Report, velocity: Vec3) {
    let Some(settings) = step.ability(&step.tuning.mantle, Abilities::MANTLE) else {
        return;
    };
    let Some(state) = find_ledge(step, settings, report, velocity) else {
        return;
    };
    step.character.pushed = Vec3::ZERO;
    step.emit(Event::Mantled {
        height: (state.target - step.character.position).dot(step.motor.up),
    });
    step.enter(Mode::Mantling(state));
}

fn find_ledge(step: &Step, settings: &Mantle, report: &Report, velocity: Vec3) -> Option<Mantling> {
    let (motor, wall, feet) = (&step.motor, report.wall.as_ref()?, step.character.position);
    let (up, radius) = (motor.up, motor.body.radius);
    let inward = -flat(wall.normal, up).try_normalize()?;
    if step.wish.normalize_or_zero().dot(inward) < TOWARD {
        return None;
    }
    let top_below = |from: Vec3| {
        let depth = (from - feet).dot(up) - radius / 4.0;
        (depth > 0.0).then(|| motor.query.ray(from, -up * depth))?
    };
    // Try just past the lip, then farther in, for a wall that leans back or has a rounded top.
    let (top, target) = [GRIP, radius]
        .into_iter()
        .flat_map(|depth| {
            let above = feet + flat(wall.point - feet, up) + inward * depth + up * settings.reach;
            successors(top_below(above), |top| top_below(top.point - up * SKIN)).take(MAX_TOPS)
        })
        .filter(|top| motor.is_floor(top.face))
        .find_map(|top| Some((top, rehearse(step, &top, inward)?)))?;
    let distance = (target - feet).dot(up) + flat(target - feet, up).length();
    Some(Mantling {
        target,
        ledge: top.solid,
        exit_velocity: flat(velocity, up) * settings.keeps,
        time_left: PATIENCE * distance / settings.speed + step.dt,
    })
}

/// Where the feet would end up, if the climb passes through nothing and ends with headroom.
fn rehearse(step: &Step, top: &Hit, inward: Vec3) -> Option<Vec3> {
    let (motor, mut feet) = (&step.motor, step.character.position);
    let lift = motor.up * ((top.point - feet).dot(motor.up) + 2.0 * SKIN);
    let across = flat(top.point - feet, motor.up) + inward * (motor.body.radius * FOOTHOLD);
    let is_clear = motor.sweep(&mut feet, lift).is_none()
        && motor
            .sweep(&mut feet, across)
            .is_none_or(|hit| motor.is_floor(hit.normal));
    is_clear.then_some(feet)
}

pub(crate) fn run(step: &mut Step, mut state: Mantling) {
    let Some(settings) = step.ability(&step.tuning.mantle, Abilities::MANTLE) else {
        return give_up(step);
    };
    let (motor, start) = (step.motor, step.character.position);
    if let Some(motion) = motor.query.motion(state.ledge) {
        state.target = motion.apply(state.target);
        step.fly(motion.apply(start) - start, Flight::SKIMMING);
    }

    // Straight up, then straight in.
    let (from, stride) = (step.character.position, settings.speed * step.dt);
    let lift = (state.target - from).dot(motor.up).clamp(0.0, stride);
    let across = flat(state.target - from, motor.up).clamp_length_max(stride - lift);
    step.fly(motor.up * lift, Flight::SKIMMING);
    step.fly(across, Flight::SKIMMING);
    let feet = step.character.position;
    step.character.velocity = (feet - start) / step.dt;
    count_down(&mut state.time_left, step.dt);
    step.enter(Mode::Mantling(state));

    if flat(state.target - feet, motor.up).length() < SKIN {
        step.character.velocity = state.exit_velocity;
        motor.settle(step.character, motor.body.radius);
        ground::stand_or_fall(step);
    } else if state.time_left == 0.0 || feet.distance(from) * PATIENCE < stride {
        give_up(step);
    }
}

fn give_up(step: &mut Step) {
    step.character.velocity = Vec3::ZERO;
    step.enter(Mode::FALLING);
}
