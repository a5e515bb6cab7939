//! Shots one after another.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Layout, Shape, Slot};
use crate::Name;

/// Shots along the aim, one after another.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Burst {
    /// How many shots.
    #[schemars(range(min = 1))]
    count: u32,
    /// The time from each shot to the next.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    interval: f32,
    /// A pattern to fire in place of each shot.
    #[schemars(extend("names" = "pattern"))]
    of: Option<Name>,
}

impl Default for Burst {
    fn default() -> Self {
        Self {
            count: 3,
            interval: 0.1,
            of: None,
        }
    }
}

impl Shape for Burst {
    fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
        for index in 0..self.count {
            let time = self.interval * index as f32;
            layout.add(Slot::level(time, 0.0), self.of.as_ref())?;
        }
        Ok(())
    }
}
