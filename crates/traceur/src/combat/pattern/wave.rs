//! A swinging stream of shots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Layout, Shape, Slot};
use crate::Name;

/// Shots one after another, whose aim swings as a sine, to the left first.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Wave {
    /// How many shots.
    #[schemars(range(min = 1))]
    count: u32,
    /// The time from each shot to the next.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    interval: f32,
    /// How far the aim swings to each side.
    #[schemars(range(min = 0.0, max = 180.0), extend("unit" = "°"))]
    amplitude: f32,
    /// The time of one whole swing, there and back.
    #[schemars(range(min = 0.01, max = 600.0), extend("unit" = "s"))]
    period: f32,
    /// A pattern to fire in place of each shot.
    #[schemars(extend("names" = "pattern"))]
    of: Option<Name>,
}

impl Default for Wave {
    fn default() -> Self {
        Self {
            count: 16,
            interval: 0.1,
            amplitude: 25.0,
            period: 1.6,
            of: None,
        }
    }
}

impl Shape for Wave {
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
        for index in 0..self.count {
            let time = self.interval * index as f32;
            let yaw = self.amplitude * libm::sinf(std::f32::consts::TAU * time / self.period);
            layout.add(Slot::level(time, yaw), self.of.as_ref())?;
        }
        Ok(())
    }
}
