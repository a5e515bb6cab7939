//! The styles by which input changes the level velocity.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Step;
use crate::maths::{closing, flat};

/// The share of a move's entry speed that is enough, since a gait may only ever approach it.
pub(crate) const ENTRY_ALLOWANCE: f32 = 0.99;

/// A push slower than this, in m/s, is over.
const SPENT_PUSH: f32 = 0.01;

/// On a surface of half the usual friction, the instant style responds at this rate per second.
const SLIPPING_RESPONSE: f32 = 20.0;

/// Input has at least this much friction to work with, so that nobody is stranded on perfect ice.
const LEAST_TRACTION: f32 = 0.05;

/// How input moves a character on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GroundStyle {
    /// Input accelerates and only friction takes speed away, as in Quake.
    Accelerate(GroundAcceleration),
    /// The velocity closes on the one asked for.
    Approach(Approach),
    /// The velocity is the one asked for.
    Instant,
}

/// How input moves a character in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AirStyle {
    /// Input accelerates and nothing takes speed away, so strafing builds it, as in Quake.
    Accelerate(AirAcceleration),
    /// The velocity closes on the one asked for.
    Approach(Approach),
    /// The velocity is the one asked for.
    Instant,
    /// Input accelerates up to a cap, and above it only turns or brakes.
    Steer(Steer),
}

/// Acceleration against friction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct GroundAcceleration {
    /// Speed gained each second, in multiples of the speed asked for. At or below the friction,
    /// full speed is never reached.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub acceleration: f32,
    /// Speed lost each second, in multiples of the present speed. Too low feels like ice.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub friction: f32,
    /// Below this speed friction stops weakening, which ends a stop crisply. Too high and a slight
    /// tilt of the stick goes nowhere.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub stop_speed: f32,
}

impl Default for GroundAcceleration {
    fn default() -> Self {
        Self {
            acceleration: 10.0,
            friction: 6.0,
            stop_speed: 1.0,
        }
    }
}

/// Acceleration with no friction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct AirAcceleration {
    /// Speed gained each second, in multiples of the speed asked for.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub acceleration: f32,
    /// Input adds nothing once the speed in its direction is this much. Higher makes strafing gain
    /// faster.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub cap: Option<f32>,
}

impl Default for AirAcceleration {
    fn default() -> Self {
        Self {
            acceleration: 8.0,
            cap: Some(1.2),
        }
    }
}

/// Closing on the velocity asked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Approach {
    /// How fast the gap closes: 63% of it in 1 / response seconds.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub response: f32,
}

impl Default for Approach {
    fn default() -> Self {
        Self { response: 10.0 }
    }
}

/// Steering up to a cap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Steer {
    /// How hard input pulls.
    #[schemars(range(min = 0.0, max = 2000.0), extend("unit" = "m/s²"))]
    pub acceleration: f32,
    /// The speed that input alone can reach.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub cap: f32,
}

impl Default for Steer {
    fn default() -> Self {
        Self {
            acceleration: 70.0,
            cap: 15.0,
        }
    }
}

/// The level velocity after a tick of input on a surface with this much friction.
pub(crate) fn on_ground(step: &mut Step, speed: f32, response: Option<f32>, surface: f32) -> Vec3 {
    let (wish, dt) = (step.wish * speed, step.dt);
    let traction = surface.max(LEAST_TRACTION * step.wish.length());
    match step.tuning.ground.style {
        GroundStyle::Accelerate(style) => {
            let velocity = brake(
                with_momentum(step),
                style.friction * surface,
                style.stop_speed,
                dt,
            );
            accelerate(velocity, wish, style.acceleration, None, dt)
        }
        GroundStyle::Approach(style) => approach(
            step,
            wish,
            closing(response.unwrap_or(style.response) * traction, dt),
        ),
        GroundStyle::Instant if traction < 1.0 => approach(
            step,
            wish,
            closing(SLIPPING_RESPONSE * traction / (1.0 - traction), dt),
        ),
        GroundStyle::Instant => wish + take_push(step),
    }
}

/// The level velocity after a tick of input in the air.
pub(crate) fn in_air(step: &mut Step, speed: f32) -> Vec3 {
    let (wish, dt) = (step.wish * speed, step.dt);
    let style = match step.tuning.air.style {
        AirStyle::Approach(_) | AirStyle::Instant if step.character.is_thrown => {
            AirStyle::Accelerate(AirAcceleration::default())
        }
        style => style,
    };
    match style {
        AirStyle::Accelerate(style) => {
            accelerate(with_momentum(step), wish, style.acceleration, style.cap, dt)
        }
        AirStyle::Approach(style) => approach(step, wish, closing(style.response, dt)),
        AirStyle::Instant => wish + take_push(step),
        AirStyle::Steer(style) => {
            let velocity = with_momentum(step);
            let cap = style.cap * step.wish.length();
            (velocity + step.wish * (style.acceleration * dt))
                .clamp_length_max(velocity.length().max(cap))
        }
    }
}

/// The level velocity, for a move that keeps momentum and so has no need to set pushes apart.
pub(crate) fn with_momentum(step: &mut Step) -> Vec3 {
    step.character.pushed = Vec3::ZERO;
    step.level_velocity()
}

/// Friction, which weakens with the speed down to `stop_speed` and no further.
pub(crate) fn brake(velocity: Vec3, friction: f32, stop_speed: f32, dt: f32) -> Vec3 {
    let speed = velocity.length();
    let left = speed - speed.max(stop_speed) * friction * dt;
    if left > 0.0 {
        velocity * (left / speed)
    } else {
        Vec3::ZERO
    }
}

/// Only the speed along the wish is limited, so turning while strafing adds to the whole.
fn accelerate(velocity: Vec3, wish: Vec3, acceleration: f32, cap: Option<f32>, dt: f32) -> Vec3 {
    let (direction, speed) = wish.normalize_and_length();
    let room = cap.map_or(speed, |cap| cap.min(speed)) - velocity.dot(direction);
    if room > 0.0 {
        velocity + direction * room.min(acceleration * speed * dt)
    } else {
        velocity
    }
}

fn approach(step: &mut Step, wish: Vec3, share: f32) -> Vec3 {
    step.level_velocity().lerp(wish + take_push(step), share)
}

/// This tick's part of the pushes. They decay, so that they last a moment and not a tick.
fn take_push(step: &mut Step) -> Vec3 {
    let pushed = flat(std::mem::take(&mut step.character.pushed), step.motor.up);
    if pushed.length_squared() > SPENT_PUSH * SPENT_PUSH {
        step.character.pushed = pushed * libm::exp2f(-step.dt / step.tuning.air.push_half_life);
    }
    pushed
}
