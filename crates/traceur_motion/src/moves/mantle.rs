//! Climbing onto ledges.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::SolidId;

use super::ground;
use crate::maths::{count_down, flat};
use crate::{Abilities, Event, Flight, Mode, Report, SKIN, Step};

/// Input must point at the ledge to within this cosine (50°).
const TOWARD: f32 = 0.64;

/// How far in from the wall the ledge's top is looked for, in metres.
const GRIP: f32 = 0.05;

/// How far past the lip the climb ends, in radii.
const FOOTHOLD: f32 = 0.25;

/// A climb that takes this many times as long as it should is blocked.
const PATIENCE: f32 = 2.0;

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
    /// The share of the speed toward the ledge that is kept on top.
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
    // Try just past the lip, then farther in, for a wall that leans back or has a rounded top.
    let top = [GRIP, radius].into_iter().find_map(|depth| {
        let above = feet + flat(wall.point - feet, up) + inward * depth + up * settings.reach;
        motor
            .query
            .ray(above, -up * (settings.reach - radius / 4.0))
            .filter(|top| motor.is_floor(top.face))
    })?;

    // Rehearse the climb, so that it passes through nothing and ends with headroom.
    let (mut target, height) = (feet, (top.point - feet).dot(up) + 2.0 * SKIN);
    let across = flat(top.point - feet, up) + inward * (radius * FOOTHOLD);
    let is_clear = motor.sweep(&mut target, up * height).is_none()
        && motor
            .sweep(&mut target, across)
            .is_none_or(|hit| motor.is_floor(hit.normal));
    is_clear.then(|| Mantling {
        target,
        ledge: top.solid,
        exit_velocity: inward * (velocity.dot(inward).max(0.0) * settings.keeps),
        time_left: PATIENCE * (height + across.length()) / settings.speed + step.dt,
    })
}

pub(crate) fn run(step: &mut Step, mut state: Mantling) {
    let Some(settings) = step
        .ability(&step.tuning.mantle, Abilities::MANTLE)
        .filter(|_| state.time_left > 0.0)
    else {
        step.character.velocity = Vec3::ZERO;
        return step.enter(Mode::FALLING);
    };
    let (motor, start) = (step.motor, step.character.position);
    if let Some(motion) = motor.query.motion(state.ledge) {
        state.target = motion.apply(state.target);
        step.fly(motion.apply(start) - start, Flight::SKIMMING);
    }

    // Straight up, then straight in.
    let (to_go, stride) = (
        state.target - step.character.position,
        settings.speed * step.dt,
    );
    let lift = to_go.dot(motor.up).clamp(0.0, stride);
    let across = flat(to_go, motor.up).clamp_length_max(stride - lift);
    step.fly(motor.up * lift, Flight::SKIMMING);
    step.fly(across, Flight::SKIMMING);
    step.character.velocity = (step.character.position - start) / step.dt;
    count_down(&mut state.time_left, step.dt);
    step.enter(Mode::Mantling(state));

    if flat(state.target - step.character.position, motor.up).length() < SKIN {
        step.character.velocity = state.exit_velocity;
        motor.settle(step.character, motor.body.radius);
        ground::stand_or_fall(step);
    }
}
