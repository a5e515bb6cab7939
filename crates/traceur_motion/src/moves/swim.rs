//! Swimming.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ground, jump, mantle};
use crate::maths::closing;
use crate::{Abilities, Buttons, Event, Flight, Mode, Step};

/// Afloat, the surface is this share of the way from the waist to the top of the head.
const WATERLINE: f32 = 0.4;

/// Within this height of the waterline a swimmer is at the surface; in metres.
const AT_SURFACE: f32 = 0.3;

/// How fast a swimmer at the surface settles to the waterline, per second.
const BOB: f32 = 10.0;

/// Swimming begins this far below the waterline and wading above it, so they do not flicker; in
/// metres.
const OUT_OF_DEPTH: f32 = 0.05;

/// Swimming, in water that is too deep to wade.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Swim {
    /// Swimming speed, along the view. Jump swims up and crouch swims down.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How fast the water takes the speed of a dive, and a stroke takes effect.
    #[schemars(range(min = 0.1, max = 100.0), extend("unit" = "1/s"))]
    pub response: f32,
    /// How fast an idle swimmer floats up. Negative sinks.
    #[schemars(range(min = -20.0, max = 20.0), extend("unit" = "m/s"))]
    pub buoyancy: f32,
    /// How far above the surface the feet get in a hop out, with jump held.
    #[schemars(range(min = 0.0, max = 20.0), extend("unit" = "m"))]
    pub hop_height: f32,
}

impl Default for Swim {
    fn default() -> Self {
        Self {
            speed: 5.0,
            response: 4.0,
            buoyancy: 1.0,
            hop_height: 0.7,
        }
    }
}

/// Enters or leaves the water, or hops out of it.
pub(crate) fn begin(step: &mut Step) {
    let water = step
        .ability(&step.tuning.swim, Abilities::SWIM)
        .and_then(|swim| Some((swim, depth(step)?)));
    let mode = step.character.mode;
    match water {
        None if mode == Mode::Swimming => step.enter(Mode::FALLING),
        Some((swim, depth)) if mode == Mode::Swimming && jump::is_asked(step) => {
            hop(step, swim, depth)
        }
        // Someone on their way up and out is left to it.
        Some((_, depth))
            if mode.is_free()
                && depth > OUT_OF_DEPTH
                && (mode.is_on_ground() || !step.is_rising() || depth > AT_SURFACE) =>
        {
            ground::refresh(step);
            step.character.ground = None;
            step.enter(Mode::Swimming);
        }
        _ => {}
    }
}

pub(crate) fn run(step: &mut Step) {
    let (Some(swim), Some(under)) = (&step.tuning.swim, depth(step)) else {
        return;
    };
    let up = step.motor.up;
    let lift = f32::from(step.holds(Buttons::JUMP)) - f32::from(step.holds(Buttons::CROUCH));
    let stroke: Vec3 = step.character.looking() * step.input.forward
        + step.facing.cross(up) * step.input.right
        + up * lift;
    let stroke = stroke.clamp_length_max(1.0);
    let wanted = stroke * swim.speed + up * (swim.buoyancy * (1.0 - stroke.length()));
    let mut velocity = step
        .character
        .velocity
        .lerp(wanted, closing(swim.response, step.dt));

    // No stroke lifts a swimmer over the waterline, or up a steep bank; a blast can.
    let (at_surface, rising) = (under < AT_SURFACE, velocity.dot(up));
    if at_surface && rising <= swim.speed.max(swim.buoyancy) {
        velocity -= up * (rising - under * closing(BOB, step.dt) / step.dt).max(0.0);
    }
    let flight = if at_surface {
        Flight::FALLING
    } else {
        Flight {
            lands: true,
            ..Flight::SKIMMING
        }
    };
    step.character.pushed = Vec3::ZERO;
    step.character.velocity = velocity;
    let report = step.fly(velocity * step.dt, flight);

    if step.character.ground.is_some() && depth(step).is_none_or(|depth| depth < 0.0) {
        return ground::stand_or_fall(step);
    }
    step.character.ground = None;
    if at_surface && report.wall.is_some() {
        mantle::begin(step, &report, velocity);
        if step.character.mode == Mode::Swimming && step.holds(Buttons::JUMP) {
            hop(step, swim, under);
        }
    }
}

fn hop(step: &mut Step, swim: &Swim, depth: f32) {
    if depth < AT_SURFACE {
        let height = step.tuning.body.height * (1.0 + WATERLINE) / 2.0 + depth + swim.hop_height;
        jump::take_off(
            step,
            (2.0 * step.tuning.gravity.while_held() * height).sqrt(),
            Event::Jumped,
        );
    }
}

/// With the waist in water, how far the character is below where it would float. It is measured
/// as if standing, so that crouching neither starts nor ends a swim.
fn depth(step: &Step) -> Option<f32> {
    let (up, half) = (step.motor.up, step.tuning.body.height / 2.0);
    // Looking past the head tells deep water from the surface, however short the body.
    let reach = half + AT_SURFACE;
    let waist = step.character.position + up * half;
    Some(step.motor.query.water(waist, up * reach)? * reach - half * WATERLINE)
}
