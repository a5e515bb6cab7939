//! Sliding down, or riding, faces that are too steep to stand on.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::maths::flat;
use crate::{Abilities, Flight, Report, Step};

/// A face still counts this many seconds after the last touch, since short ticks do not all touch.
const LINGER: f32 = 0.1;

/// A face that leans back by less than this sine (1°) is a plain wall.
const LEAST_LEAN: f32 = 0.017;

/// A contact whose normal is within this cosine (2.5°) of its face's is not on an edge.
const ON_FACE: f32 = 0.999;

/// Riding faces that are too steep to stand on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Surf {
    /// The speed along a steep ramp from which strafing into it holds height. Too low and players
    /// hang on steep slopes.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub least_speed: f32,
}

impl Default for Surf {
    fn default() -> Self {
        Self { least_speed: 4.0 }
    }
}

/// The steep face that an airborne character is on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ramp {
    normal: Vec3,
    /// Seconds since it was touched.
    age: f32,
}

impl Ramp {
    /// The face that this flight touched, or else the last one for a moment longer.
    pub fn after(step: &Step, report: &Report, last: Option<Self>) -> Option<Self> {
        let touched = report.wall.filter(|hit| {
            hit.normal.dot(step.motor.up) > LEAST_LEAN && hit.normal.dot(hit.face) > ON_FACE
        });
        let (normal, age) = touched
            .map(|hit| (hit.normal, 0.0))
            .or(last.map(|ramp| (ramp.normal, ramp.age + step.dt)))?;
        (age < LINGER).then_some(Self { normal, age })
    }

    /// The level velocity that input may make here, when it would make `wanted`.
    ///
    /// Unchecked, pushing at the face would cling to it, or climb it for nothing.
    pub fn limit(self, step: &Step, wanted: Vec3, rising: f32) -> Vec3 {
        let (up, velocity) = (step.motor.up, step.level_velocity());
        let (outward, sine) = flat(self.normal, up).normalize_and_length();
        let change = wanted - velocity;
        let inward = -change.dot(outward);
        if inward <= 0.0 {
            wanted
        } else if flat(velocity, outward).length() >= flight(step).surfs_from {
            // A surfer has the share of the change that holds the height, or that only turns.
            let holding = (velocity.dot(outward) - rising * sine / self.normal.dot(up)) / inward;
            let turning = -2.0 * velocity.dot(change) / change.length_squared();
            velocity + change * holding.max(turning).clamp(0.0, 1.0)
        } else if rising < 0.0 {
            wanted + outward * inward
        } else {
            wanted
        }
    }
}

/// Steep faces stop the speed that running can give, unless they are being surfed.
pub(crate) fn flight(step: &Step) -> Flight {
    let Some(surf) = step.ability(&step.tuning.surf, Abilities::SURF) else {
        return Flight::FALLING;
    };
    let sprinting = step.tuning.sprint.map_or(0.0, |sprint| sprint.speed);
    Flight {
        lands: true,
        absorbs: sprinting.max(step.tuning.ground.speed),
        surfs_from: surf.least_speed,
    }
}
