//! A fan of shots.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Layout, Shape, Slot};
use crate::Name;

/// Shots all at once, evenly across an arc that is centred on the aim.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spread {
    /// How many shots.
    #[schemars(range(min = 1))]
    count: u32,
    /// The angle between the outermost two.
    #[schemars(range(min = 0.0, max = 360.0), extend("unit" = "°"))]
    arc: f32,
    /// A pattern to fire in place of each shot.
    #[schemars(extend("names" = "pattern"))]
    of: Option<Name>,
}

impl Default for Spread {
    fn default() -> Self {
        Self {
            count: 5,
            arc: 40.0,
            of: None,
        }
    }
}

impl Shape for Spread {
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
        let spaces = self.count.saturating_sub(1) as f32;
        for index in 0..self.count {
            let yaw = self.arc * (index as f32 - spaces / 2.0) / spaces.max(1.0);
            layout.add(Slot::level(0.0, yaw), self.of.as_ref())?;
        }
        Ok(())
    }
}
