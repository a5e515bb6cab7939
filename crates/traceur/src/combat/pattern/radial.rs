//! A ring of shots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Layout, Shape, Slot};
use crate::Name;

/// Shots all at once, evenly round a circle, the first along the aim.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Radial {
    /// How many shots.
    #[schemars(range(min = 1))]
    count: u32,
    /// A pattern to fire in place of each shot.
    #[schemars(extend("names" = "pattern"))]
    of: Option<Name>,
}

impl Default for Radial {
    fn default() -> Self {
        Self {
            count: 12,
            of: None,
        }
    }
}

impl Shape for Radial {
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
        for index in 0..self.count {
            let yaw = 360.0 * index as f32 / self.count as f32;
            layout.add(Slot::level(0.0, yaw), self.of.as_ref())?;
        }
        Ok(())
    }
}
