//! Walking and running.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::air::Airborne;
use super::control::{self, GroundAcceleration, GroundStyle};
use super::wall::WallMemory;
use super::{slide, stance};
use crate::{Event, Mode, Report, Step};

/// Moving on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Walk {
    /// Walking speed, with the stick fully tilted.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How input changes the velocity.
    pub style: GroundStyle,
}

impl Default for Walk {
    fn default() -> Self {
        Self {
            speed: 7.0,
            style: GroundStyle::Accelerate(GroundAcceleration::default()),
        }
    }
}

pub(crate) fn run(step: &mut Step) {
    let (speed, response) = stance::pace(step);
    let surface = step
        .character
        .ground
        .map_or(1.0, |ground| ground.surface.friction);
    step.character.velocity = control::on_ground(step, speed, response, surface);
    step.walk(step.dt);
    if step.character.ground.is_none() {
        walk_off(step);
    }
}

/// Brings the mode into line with the ground, after a spawn, a teleport or a launch.
pub(crate) fn notice(step: &mut Step, teleported: bool) {
    let (on_ground, mode) = (step.character.ground.is_some(), step.character.mode);
    if on_ground && (matches!(mode, Mode::Airborne(_)) || teleported && !mode.is_on_ground()) {
        stand(step);
    } else if !on_ground && (mode.is_on_ground() || teleported) {
        step.enter(Mode::FALLING);
    }
}

/// Leaves the ground without a jump, which is what starts coyote time.
pub(crate) fn walk_off(step: &mut Step) {
    let coyote = step.tuning.jump.map_or(0.0, |jump| jump.coyote_time);
    step.enter(Mode::Airborne(Airborne {
        coyote,
        ..Airborne::FALLING
    }));
}

/// Lands, if the flight that gave this report came down. Returns whether it did.
pub(crate) fn land(step: &mut Step, report: &Report) -> bool {
    let Some(impact) = report.impact else {
        return false;
    };
    let normal = step
        .character
        .ground
        .map_or(step.motor.up, |ground| ground.normal);
    step.emit(Event::Landed {
        speed: (-impact.dot(normal)).max(0.0),
    });
    if !slide::begin_on_landing(step, impact) {
        step.enter(Mode::Grounded);
    }
    refresh(step);
    if step.character.ground.is_none() {
        walk_off(step);
    }
    true
}

/// Ends a move on the ground if there is any under it, and otherwise in the air.
pub(crate) fn stand_or_fall(step: &mut Step) {
    if step.character.ground.is_some() {
        stand(step)
    } else {
        step.enter(Mode::FALLING)
    }
}

/// Gives back all that is limited to so many uses between landings.
pub(crate) fn refresh(step: &mut Step) {
    step.character.jump.air_jumps = 0;
    step.character.dashes.in_air = 0;
    step.character.wall = WallMemory::default();
}

fn stand(step: &mut Step) {
    refresh(step);
    step.enter(Mode::Grounded);
}
